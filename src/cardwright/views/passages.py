"""An explanation's steps, folded for reading."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from cardwright.language.script import as_parsed
from cardwright.language.trick import Trick, script_of
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.wording import joined
from cardwright.views import sentences, theorem_words
from cardwright.views.claims import what_is_proved
from cardwright.views.explanation import Explanation, Moment

CUT_SHORT = "From here on there are too many different states to follow in formulas."
_MOST_LAPS = 5
_STEP_AND_LINE = re.compile(r"(in step [\d.]+), at line \d+")
_ONLY_WORDS = re.compile(r'\s*(say|trick|credit|effect)\s+"[^"]*"\s*')


@dataclass(frozen=True)
class Passage:
    """One or more steps. The facts are those that differ from the passage before."""

    line: int
    step: str  # its number among the instructions, if it has one
    sentence: str
    sizes: tuple[str, ...]
    cards: tuple[str, ...]
    last: Moment
    letters: frozenset[str]


def passages(explanation: Explanation) -> Iterator[Passage]:
    known: set[str] = set()
    for line, sentence, moment in _folded(_whole_turns(explanation)):
        sizes, cards = _facts(moment)
        new_sizes, new_cards = (
            tuple(f for f in facts if f not in known) for facts in (sizes, cards)
        )
        known = {*sizes, *cards} or known
        if moment.lap and sentence.endswith(":") and not (new_sizes or new_cards):
            new_sizes, new_cards = tuple(sizes), tuple(cards)  # turns are told by where they end
        if new_sizes or new_cards or moment.fails or not moment._is_idle or line != moment.line:
            numbers = [*moment.sizes.values(), *(p.position for p in moment.cards.values())]
            shown = (
                n._letters
                for n, f in zip(numbers, sizes + cards, strict=True)
                if f in new_sizes + new_cards
            )
            letters = frozenset().union(*shown, moment._letters if line == moment.line else ())
            yield Passage(
                line,
                explanation._lesson.numbers.get(line, ""),
                sentence,
                new_sizes,
                new_cards,
                moment,
                letters,
            )


def _whole_turns(explanation: Explanation) -> Sequence[Moment]:
    """Later turns are told by where they end, so one that was cut short is left out."""
    moments = explanation.steps
    if explanation.complete or not moments or (moments[-1].lap or 0) < 2:
        return moments
    last = moments[-1]
    return [x for x in moments if (x.loop, x.lap) != (last.loop, last.lap)]


def _folded(moments: Sequence[Moment]) -> Iterator[tuple[int, str, Moment]]:
    """A loop's first turn is told in full, and the others by where they end."""
    for loop, inside in groupby(moments, lambda moment: moment.loop):
        first, *later = (list(lap) for _, lap in groupby(inside, lambda moment: moment.lap))
        for number, (sentence, moment) in enumerate(_without_repeats(first)):
            yield moment.line, "Turn 1: " * bool(later and not number) + sentence, moment
        assert loop or not later
        numbered = list(enumerate(later, 2))
        # Turns that end alike are told together, and so are all but the first few.
        for _, alike in groupby(
            numbered, lambda entry: entry[0] < _MOST_LAPS and _facts(_ending(entry[1]))
        ):
            (start, _), *_ = laps = list(alike)
            end, last = laps[-1][0], _ending(laps[-1][1])
            fails = any(moment.fails for _, lap in laps for moment in lap)
            turns = (
                f"turn {end}" if start == end or start >= _MOST_LAPS else f"turns {start} to {end}"
            )
            yield loop or 0, f"After {turns}:{' (some runs fail on the way)' * fails}", last


def _without_repeats(lap: Sequence[Moment]) -> Iterator[tuple[str, Moment]]:
    """An inner loop that says the same each time is told once, by where it ends."""
    for (_, sentence), alike in groupby(lap, lambda moment: (moment.line, moment.sentence)):
        *earlier, last = alike
        yield sentence + f" After {len(earlier) + 1} turns:" * bool(earlier), last


def _ending(lap: Sequence[Moment]) -> Moment:
    """A claim inside a block says nothing of the table."""
    return next((moment for moment in reversed(lap) if moment.sizes), lap[-1])


def _facts(moment: Moment) -> tuple[list[str], list[str]]:
    budget.check_output(len(moment.sizes) + len(moment.cards))
    return (
        [f"{pile} has {size}" for pile, size in moment.sizes.items()],
        [f"{name} is {place}" for name, place in moment.cards.items()],
    )


def in_brief(explanation: Explanation) -> Iterator[Passage]:
    """Only what the instructions do not say, and nothing after an idea, which says it better."""
    for one in () if explanation.idea else passages(explanation):
        is_more = one.last.fails or one.sentence.startswith("After turn")
        if is_more or one.sizes or one.cards:
            yield replace(one, sentence=f"{one.sentence} " * is_more)


def legend(explanation: Explanation, some: Iterable[Passage] | None = None) -> Iterator[str]:
    """What must be known to read the algebra, or `some` of it."""
    if explanation._lesson.is_any_order:
        yield "The trick works with the cards in any order, but this is worked for a new deck."
    for name, meaning in _used_variables(explanation, some).items():
        yield f"{name} is {meaning}."


def _used_variables(explanation: Explanation, some: Iterable[Passage] | None) -> dict[str, str]:
    told = passages(explanation) if some is None else some
    words = frozenset[str]().union(*(passage.letters for passage in told))
    return {
        name: _STEP_AND_LINE.sub(r"\1", meaning)
        for name, meaning in explanation.variables.items()
        if name in words
    }


def title(explanation: Explanation) -> str:
    trick = explanation.proof.trick
    if not trick or trick.title:
        return (trick and trick.title) or ""
    return Path(trick.path).stem.strip("<>").replace("-", " ").replace("_", " ").capitalize()


def headline(explanation: Explanation) -> str:
    """The verdict, with the claims that it is about."""
    theorem, proof = explanation.theorem, explanation.proof
    verdict = theorem_words.headline(theorem) if theorem else sentences.headline(proof)
    claims = (
        what_is_proved(theorem or proof, cites=False)
        if (theorem or proof).verdict == "proved"
        else ()
    )
    return " ".join([verdict, *dict.fromkeys(claims)])


def settings(explanation: Explanation) -> list[str]:
    """A sentence about the params that were changed, if any were."""
    trick = explanation.proof.trick
    changed = [f"{name} = {value}" for name, value in script_of(trick).settings] if trick else []
    return [f"This is the trick with {joined(changed)}."] if changed else []


def why(explanation: Explanation) -> str:
    if explanation.proof.strategy is not None:
        return "The best play"
    if explanation.theorem and explanation.theorem.verdict == "refuted":
        return "When it works, and why"
    return {"proved": "Why it works", "refuted": "Why it fails"}.get(
        explanation.verdict, "What is known"
    )


def script(trick: Trick) -> str:
    """With its settings written in, and without the words that a handout has given already."""
    source = script_of(trick).finished_source()
    lines = [line for line in source.splitlines() if line.strip()[:1] not in ("", "#")]
    brief = "\n".join(line for line in lines if not _ONLY_WORDS.fullmatch(line))
    try:
        as_parsed(brief)
    except ScriptError:  # a block held nothing else
        return "\n".join(lines)
    return brief
