"""A run in which a person makes each choice, replayed as far as the first not yet made.

A card that is only thought of is never asked for. Every run that it could be is played, and the
spectator is asked only what the performer would ask, when the runs would next look different.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.engine.record import Choice, TableCard
from cardwright.engine.replay import misfit
from cardwright.engine.reports import natural_order
from cardwright.language.trick import Trick
from cardwright.narrator.captions import aloud
from cardwright.narrator.english import capital
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import joined
from cardwright.table.values import Dropped
from cardwright.views.data import Data
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Names
from cardwright.web.questions import question
from cardwright.web.showing import Routine, Showing, Sight

_MOST_THOUGHTS = 54
_MOST_IN_VIEW = 13
_MOST_TRIES, _MOST_OWN_CHOICES = 200, 200
_THINK, _KEEP = "think", "keep "


class _Parting(NamedTuple):
    """The runs look alike for `steps` steps, and then each has its own one of the `answers`."""

    steps: int
    sentence: str
    answers: Sequence[str]
    shows: Sequence[int] = ()
    offered: Sequence[str] = ()  # in order, with any that it would be telling to leave out
    gives_it_away: bool = False
    touched: Mapping[str, Sequence[int]] = {}  # the cards that may be touched to give each


def spectate(trick: Trick, tokens: str, answer: str) -> Data:
    """The run so far, and what it is `asking`. Its `replay` has a token for each run in play.

    `answer` is that of an option, "random", or empty for none.
    """
    routine = Routine(trick)
    runs = _played_on(routine, tokens.split(), answer)
    # The performer's own choices are not the spectator's to make, nor is one that is no choice.
    for _ in range(_MOST_OWN_CHOICES):
        fork = None if _parting(runs) else runs[0].fork
        if not fork or (fork.offer.cases > 1 and _is_theirs(routine, runs[0])):
            break
        runs = _played_on(routine, [run.so_far.replay for run in runs], "random")
    data = _common(runs)
    if parting := _parting(runs):
        return {**data, "steps": data["steps"][: parting.steps], "asking": _asking(runs, parting)}
    first = runs[0]
    asking = first.fork and question(first, first.fork)
    if asking and len(runs) == 1 and not first.turn:
        asking |= _thinking(routine, first, asking)
    return {**data, "asking": asking}


def _is_theirs(routine: Routine, run: Showing) -> bool:
    """In a game, the decisions are the person's, and all else is left to chance."""
    return bool(run.turn) if routine.best else run.role in (None, "secret")


def _played_on(routine: Routine, tokens: list[str], answer: str) -> list[Showing]:
    """What is left to chance is done again if an `assume` rules it out."""
    for _ in range(_MOST_TRIES if answer == "random" else 1):
        with suppress(Dropped):
            return [Showing(routine, token) for token in _answered(routine, tokens, answer)]
    raise CardwrightError(
        "The trick does not allow that.", "Choose again, or take back an earlier choice."
    )


def _answered(routine: Routine, tokens: list[str], answer: str) -> list[str]:
    if answer.startswith(_KEEP):
        tokens = [token for n, token in enumerate(tokens) if str(n) in answer.split()]
        if not tokens:
            raise CardwrightError(
                "That does not fit your earlier answers.", "Look again, or take one of them back."
            )
    if not 0 < len(tokens) <= _MOST_THOUGHTS:
        raise misfit("it holds no run, or too many")
    if not answer or answer.startswith(_KEEP) or not (fork := Showing(routine, tokens[0]).fork):
        return tokens
    if answer == _THINK:
        return [f"{tokens[0]}.{case:x}" for case in range(min(fork.offer.cases, _MOST_THOUGHTS))]
    case = f"{fork.offer.random_case(Random()):x}" if answer == "random" else answer
    return [f"{token}.{case}" for token in tokens]


def _thinking(routine: Routine, run: Showing, asking: Data) -> Data:
    """What changes in a question whose answer is a card to think of."""
    move, *later = run.play.program.code[run.play.index :][:2]
    how = MOVES[move.form].traffic if isinstance(move, s.Move) else None
    if not isinstance(how, Names) or how.holds or routine.script.has(s.Assume):
        return {}
    is_card = bool(asking["shows"])
    is_secret = run.role == "secret"
    may_be_cards = is_card or is_secret or any(isinstance(x, s.Let | s.Cue) for x in later)
    if not (1 < len(asking["options"]) <= _MOST_THOUGHTS and may_be_cards):
        return {}
    try:
        runs = [Showing(routine, t) for t in _answered(routine, [run.so_far.replay], _THINK)]
    except CardwrightError:
        return {}  # it is told when the choice that leads to it is made
    groups = [_thought_of(one, len(run.steps)) for one in runs]
    in_mind = {
        "touch": "Keep it to yourself.",
        "options": [{"label": "I have it in mind", "answer": _THINK}],
        "random": None,
    }
    if not all(groups) or len({*map(tuple, groups)}) < len(groups):
        moves_no_card = len({repr(one.so_far.piles) for one in runs}) == 1
        return in_mind if is_secret and moves_no_card else {}
    shows, is_single = [card.id for group in groups for card in group], len(groups[0]) == 1
    labels = [joined([str(card.card) for card in group]) for group in groups]
    if not ((parting := _parting(runs)) and parting.gives_it_away):
        return {
            "sentence": "Think of any one of these cards."
            if is_single
            else f"Think of one of these: {'; '.join(labels)}.",
            "shows": shows,
            **in_mind,
        }
    if is_card or len(shows) > _MOST_IN_VIEW:
        return {}
    pairs = zip(asking["options"], labels, groups, strict=True)
    options = [
        {**option, "label": label, "cards": [c.id for c in group]} for option, label, group in pairs
    ]
    return {
        "sentence": "Which will you have?",
        "shows": shows,
        "options": options,
        "touch": "Touch it.",
    }


def _thought_of(run: Showing, choice: int) -> list[TableCard]:
    """The cards that the spectator notices at that step, or before any is moved."""
    if choice == len(run.steps):
        return []
    table = run.steps[choice].piles
    cards = {card.id: card for pile in table.values() for card in pile}
    still = takewhile(lambda n: run.steps[n].piles == table, range(choice, len(run.steps)))
    ids = [run.steps[n].names[x] for n in still for x in run.sights.get(n, Sight()).noticed]
    return [cards[tag] for tag in ids if tag in cards]


def _common(runs: list[Showing]) -> Data:
    """The first run, less all that would tell it from the others."""
    data = runs[0].data()
    for sent, *steps in zip(data["steps"], *(run.steps for run in runs), strict=False):
        if len(runs) > 1 and not data["skipped"]:
            names = sent["names"].items()
            sent["names"] = {n: c for n, c in names if all(p.names.get(n) == c for p in steps)}
            if len({step.note for step in steps}) > 1 or {*sent["noticed"]} - {*sent["names"]}:
                sent |= {"note": None, "choice": None, "outcome": "", "shows": [], "noticed": []}
                sent |= {"secret": True, "waits": False}
    return {**data, "replay": " ".join(run.so_far.replay for run in runs)}


def _parting(runs: list[Showing]) -> _Parting | None:
    if len(runs) == 1:
        return None

    def is_heard(run: Showing, n: int) -> bool:
        line = run.lines.get(n)
        return isinstance(line, s.Observe) or (isinstance(line, s.Cue) and line.kind == "reveal")

    def look(run: Showing, n: int) -> Hashable:
        if n == len(run.steps):
            return repr(question(run, run.fork)) if run.fork else id(run)  # an ending tells all
        step = run.steps[n]
        heard = step.note if is_heard(run, n) else step.said
        return step.line, heard, step.held, tuple(pile for pile in step.piles.items() if pile[1])

    for n in range(min(len(run.steps) for run in runs) + 1):
        if len(set(looks := [look(run, n) for run in runs])) > 1:
            if by_pile := _by_pile(runs, n, looks):
                return by_pile
            if all(is_heard(run, n) for run in runs):
                return _heard(n, [str(run.steps[n].note) for run in runs])
            return _by_thought(runs, n)
    return None


def _heard(count: int, answers: list[str]) -> _Parting:
    return _Parting(count, "What is your answer?", answers, (), sorted(answers, key=natural_order))


def _by_pile(runs: list[Showing], count: int, looks: list[Hashable]) -> _Parting | None:
    """If the card's pile settles what comes next, it is asked for where the patter does."""
    first, name = runs[0], _thoughts(runs)[0].name

    def piles(n: int) -> list[str]:
        where = {card.id: pile for pile, cards in first.steps[n].piles.items() for card in cards}
        return [where.get(run.steps[n].names.get(name, 0), "") for run in runs]

    answers = piles(count - 1)
    if not all(answers) or len(set(zip(answers, looks, strict=True))) > len(set(answers)):
        return None
    for n in reversed(range(count)):
        if piles(n) != answers or first.steps[n].choice:
            break
        if first.steps[n].said:
            count = n + 1
            break
    table = first.steps[count - 1].piles
    words = {
        pile: capital(first.captions.names.pile(pile))
        for pile, cards in table.items()
        if pile in answers or (cards and all(card.face_up for card in cards))
    }
    touched = {called: [card.id for card in table[pile]] for pile, called in words.items()}
    shows, said = [c for cards in touched.values() for c in cards], [words[x] for x in answers]
    return _Parting(count, "Where is your card?", said, shows, [*touched], touched=touched)


def _by_thought(runs: list[Showing], count: int) -> _Parting:
    answers = [aloud(thought.value) for thought in _thoughts(runs)]
    if len(set(answers)) < len(answers):
        answers = [f"{answer} ({n})" for n, answer in enumerate(answers, 1)]
    return _Parting(count, "Now tell me: which was it?", answers, gives_it_away=True)


def _thoughts(runs: list[Showing]) -> list[Choice]:
    """The one choice in which the runs differ."""
    cases = zip(*(run.play.cases for run in runs), strict=False)
    if (at := next((n for n, one in enumerate(cases) if len(set(one)) > 1), None)) is None:
        raise misfit("it holds the same run twice")
    return [run.so_far.choices[at] for run in runs]


def _asking(runs: list[Showing], parting: _Parting) -> Data:
    groups: dict[str, list[str]] = {answer: [] for answer in parting.offered}
    for n, answer in enumerate(parting.answers):
        groups.setdefault(answer, []).append(str(n))
    step = runs[0].steps[parting.steps - 1]
    return {
        "line": step.line,
        "statement": step.statement,
        "sentence": parting.sentence,
        "prompt": step.said or parting.sentence,
        "shows": list(parting.shows),
        "options": [
            {"label": a, "answer": _KEEP + " ".join(ns), "cards": list(parting.touched.get(a, ()))}
            for a, ns in groups.items()
        ],
        "random": None,
    }
