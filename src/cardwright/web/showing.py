"""A run for the table: played as far as its replay token goes, and put into plain words."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.deciding.best_play import best_play
from cardwright.deciding.games import Turn
from cardwright.deciding.playing import Player, as_shown
from cardwright.engine.acting import Acting
from cardwright.engine.performance import Pause
from cardwright.engine.program import Play, Program
from cardwright.engine.record import Failure
from cardwright.engine.replay import Replay
from cardwright.language.trick import Trick, script_of
from cardwright.narrator.captions import Captions
from cardwright.narrator.english import capital
from cardwright.narrator.run_words import RunWords
from cardwright.prover import answers_for
from cardwright.support.errors import ScriptError
from cardwright.table.offers import Fork
from cardwright.table.values import Impossible
from cardwright.views.data import Data, run_data
from cardwright.views.strategy_words import verdict_on
from cardwright.web.setting import Setting

_MOST_STEPS, _MOST_SLIPS = 1_500, 2
_MOST_CARDS_SENT = 200_000


class Sight(NamedTuple):
    """What the audience gets of a step. With None, it is as the handout has it."""

    words: str | None = None
    shows: Sequence[int] = ()  # cards that are turned up for a moment
    noticed: Sequence[str] = ()  # the names of those that the spectator must remember
    is_secret: bool | None = None
    outcome: str | None = None
    waits: bool = False  # until the spectator has taken it in


class Routine:
    """What all the showings of one trick share."""

    def __init__(self, trick: Trick) -> None:
        with script_of(trick).locating_errors():
            self.script = script = as_shown(script_of(trick))
            self.program = Program.as_written(script, answers_for(script))
        self.best = best_play(script, script.goal) if script.is_a_game else None
        self.captions = Captions(self.script)


class Showing(Acting):
    """`fork` is the first choice that the token does not hold, if the run comes to one."""

    def __init__(self, routine: Routine, token: str) -> None:
        super().__init__(routine.script, Play(routine.program, self._decide))
        self.captions = routine.captions
        self.narrator = self.words = RunWords(self.script, self.play, self.captions)
        self.sights: dict[int, Sight] = {}  # by the index of their step
        self.lines: dict[int, flow.Instruction] = {}
        self._setting = Setting(self.words)
        self._settings: dict[int, Data] = {}
        self.fork: Fork | None = None
        self.player = Player(routine.best) if routine.best else None
        self.turn: Turn | None = None  # if the latest choice is a decision
        self._slips: list[str] = []
        self._earlier = Replay(token)
        with self.script.locating_errors():
            self.so_far = self.run()

    @property
    def role(self) -> s.Role | None:
        """Of the line that is to be played next."""
        return self.script.roles.get(self.play.program.code[self.play.index].id)

    def _decide(self, fork: Fork) -> int:
        self.turn = self.player.turn(self.play) if self.player else None
        if self._earlier.is_used_up:
            self.fork = fork
            raise Pause
        case = self._earlier(fork)
        return self.player.take(self.turn, case) if self.player and self.turn else case

    def _step(self) -> None:
        line, count, seen = self.play.program.code[self.play.index], len(self.steps), None
        if isinstance(line, s.Move) and count < _MOST_STEPS:
            with suppress(Impossible, ScriptError):  # which the step itself will meet
                seen = self.words.as_seen(line, self.operands(line, self.table))
        role = self.role
        super()._step()
        if len(self.steps) > count:
            self.lines[count] = line
            self.sights[count] = _in_role(self._sight(line, seen), line, role)
            self._settings[count] = self._setting.after(line, self.steps[-1], role)

    def _sight(self, line: flow.Instruction, seen: str | None) -> Sight:
        step, last = self.steps[-1], self.steps[-2] if self.steps[1:] else None
        theirs = self.captions.spectators(step.names)
        fresh = [n for n in theirs if not last or last.names.get(n) != step.names[n]]
        match line:
            case s.Move() if self.player and self.turn and self.turn.move.id == line.id:
                said = verdict_on(self.player.best, self.turn, pick := self.play.cases[-1])
                self._slips += [said] * (pick not in self.player.best.picks[self.turn])
                return Sight(said, is_secret=False, outcome="")
            case s.Goal():
                return Sight("The result:", is_secret=False)
            case s.Cue():
                return self._of_cue(line)
            case s.Say(parts) if not self.script.is_staged:
                return Sight(shows=[c for part in parts for c in self.words.cards_named(part, {})])
            case s.Let() if fresh and not self.script.is_staged:
                return Sight("", noticed=fresh, is_secret=False, waits=True)
            case s.Move(name=name):
                is_idle = (
                    last and not step.choice and (last.piles, last.held) == (step.piles, step.held)
                )
                is_secret = bool(is_idle) and not self.events.get(len(self.steps) - 1)
                # A choice that is left to a `show` is not shown twice.
                fresh = [n for n in fresh if n not in self.captions.shown]
                words = "" if name else seen
                return Sight(
                    words, (), fresh, is_secret or bool(name and not fresh), waits=bool(fresh)
                )
            case flow.Leave():
                return Sight(is_secret=True)
            case flow.Again() | flow.Unless(by_chance=True):
                return Sight("", is_secret=False)
            case s.Claim(value) if not self.script.is_staged:
                shows = list(self.words.cards_read(value, {}))
                if shows and not any(
                    isinstance(p, s.Name) and p.text in theirs for p in s.walk(value)
                ):
                    return Sight("Look at the cards.", shows, is_secret=False)
            case s.Observe(value) if self.player and not isinstance(line, s.Learn):
                shows = list(self.words.cards_read(value, {}))
                return Sight("You see:", shows, is_secret=False, outcome=step.note)
            case s.Observe(value) if last and last.said and not self.script.is_staged:
                shows = list(self.words.cards_read(value, {}))
                return Sight("The answer:", shows, is_secret=False)
        return Sight()

    def _of_cue(self, cue: s.Cue) -> Sight:
        step, value = self.steps[-1], cue.parts[0]
        cards = self.words.cards_named(value, {})
        what = self.words.as_announced(value, len(cards))
        match cue.kind:
            case "show":
                names = [x.text for x in s.walk(value) if isinstance(x, s.Name)]
                noticed = [name for name in names if step.names.get(name) in cards]
                return Sight("For your eyes only:", cards, noticed, False, what, waits=True)
            case "predict":
                return Sight("The prediction is sealed.", is_secret=False, outcome="")
            case "reveal":
                return Sight("", cards, is_secret=False, outcome=what)
        return Sight(is_secret=True)

    def data(self) -> Data:
        """A very long run is sent without its middle."""
        run, captions = self.so_far, self.captions
        cards, count = sum(map(len, run.piles.values())), len(run.steps)
        half = min(_MOST_STEPS, _MOST_CARDS_SENT // (cards + 1)) // 2
        kept = [n for n in range(count) if not half <= n < count - half]
        data = run_data(replace(run, steps=tuple(run.steps[n] for n in kept)))
        # Piles are seated in the order in which they first get cards.
        seats = [*dict.fromkeys(name for n in kept for name, c in run.steps[n].piles.items() if c)]
        setting = self._setting.at_first
        for n, sent in zip(kept, data["steps"], strict=True):
            piles, sight = sent["piles"], self.sights.get(n, Sight(is_secret=True))
            sent |= captions.of(sent["line"], sent["statement"])
            follows_on = n != count - half or len(kept) == count
            sent |= (setting := self._settings.get(n, setting)) | {
                "piles": {name: piles[name] for name in seats if name in piles} | piles,
                "seen": sent["sentence"] if sight.words is None else sight.words,
                "secret": sent["secret"] if sight.is_secret is None else sight.is_secret,
                "shows": sorted({*sight.shows}),
                "noticed": list(sight.noticed),
                "waits": sight.waits,
                "outcome": captions.outcome(run.steps[n])
                if sight.outcome is None
                else sight.outcome,
                "events": [event._asdict() for event in self.events.get(n, ()) if follows_on],
            }
        script = self.script
        telling = [x for x in script.statements if isinstance(x, s.Claim) or not script.is_staged]
        noticed = {name for sight in self.sights.values() for name in sight.noticed}
        called = captions.spectators(dict.fromkeys(x for n in kept for x in run.steps[n].names))
        return {
            **data,
            "called": {x: words for x, words in called.items() if x in noticed},
            "labels": {name: captions.label(name) for name in seats if not name.isidentifier()},
            "skipped": count - len(kept),
            "staged": self.script.is_staged,
            "claims": any(isinstance(x, s.Claim | flow.Knows) for x in self.lines.values()),
            "facings": any(getattr(p, "function", "") == "face_up" for p in s.walk(*telling)),
            "play": self.player
            and " ".join(self._slips[-_MOST_SLIPS:] or ["That was the best play."]),
            "mishap": run.failure and mishap(run.failure),
        }


def _in_role(sight: Sight, line: flow.Instruction, role: s.Role | None) -> Sight:
    if role == "beforehand":
        return Sight(is_secret=True)
    if role == "secret" and not (isinstance(line, s.Say) or sight.waits):
        return sight._replace(words="Done, and nobody saw how.", outcome="")
    return sight


def mishap(failure: Failure) -> str:
    first, *others = failure.facts or ["it cannot go on"]
    lead = "You " if failure.kind == "move" and first.startswith("cannot") else ""
    return " ".join(f"{capital(fact)}." for fact in [lead + first, *others])
