"""Random runs of one script, one after another."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, NoReturn

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.actions import Action
from cardwright.engine.program import Play, Program
from cardwright.engine.replay import token_for
from cardwright.engine.sampler.real_table import RealTable
from cardwright.engine.sampler.source import Unsure
from cardwright.engine.sampler.statement_code import compiled
from cardwright.language.script import Script
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.offers import Fork, Mixing, Offer
from cardwright.table.stage import Answers
from cardwright.table.table import Table
from cardwright.table.values import Dropped, Ending, Value

_MOST_PARTS = 10_000  # Python's compiler cannot be interrupted, so it gets nothing larger


class Outcome(NamedTuple):
    """How a run ended.

    `doubts` has an entry for each `knows` that a learning sampler let it pass: the claim's id, what
    had been observed, and the reports by then.
    """

    works: bool | None  # None if an `assume` dropped it
    reports: tuple[Value | None, ...]
    doubts: tuple[tuple[int, Value, tuple[Value | None, ...]], ...] = ()


class Sampler:
    """With no `answers` for its `knows`, it learns them from the runs that it plays."""

    def __init__(self, script: Script, answers: Answers | None, random: Random) -> None:
        self._program = program = Program.as_written(script, answers)
        self._random = random
        self._slots = list(program.report_slots.values())
        self._draws: list[Any] = []
        self._doubts: list[tuple[int, Value, tuple[Value | None, ...]]] = []
        self.answers = program.stage.answers
        self.report_names = list(program.report_slots)
        for index, line in enumerate(program.code):
            if answers is None and isinstance(line, flow.Knows):
                program.actions[index] = self._learning(line, program.actions[index])
        self._start, rest = _opening(program, script.statements)
        self._table = RealTable(self._start.table)
        self._steps = limits.STEPS - self._start.steps - len(program.code)
        self._quickly: Callable[[int], None] | None = None
        if self._steps > 0 and sum(1 for _ in s.walk(*rest)) <= _MOST_PARTS:
            # Python refuses blocks or brackets that go too deep, with any of the last three.
            with suppress(Unsure, ScriptError, SyntaxError, RecursionError, MemoryError):
                self._quickly = compiled(program, rest, self._start.table, self._table, self._draw)

    def run(self) -> Outcome:
        self._draws.clear()
        self._doubts.clear()
        if self._quickly:
            try:
                self._quickly(self._steps)
                return self._outcome(True, self._table)
            except Ending as ending:
                return self._outcome(None if isinstance(ending, Dropped) else False, self._table)
            except (Unsure, ScriptError, OverflowError):
                pass
        works, play = self._plainly()
        return self._outcome(works, play.table)

    def token(self) -> str:
        """The replay token of the last run."""
        return token_for(self._plainly()[1].cases)

    def _plainly(self) -> tuple[bool | None, Play]:
        """Plays the run in hand from the start, with the choices that it has made so far."""

        def decide(fork: Fork) -> int:
            if len(play.cases) == len(self._draws):
                self._draw(fork.offer)
            return fork.offer.case_drawn(self._draws[len(play.cases)])

        self._doubts.clear()
        play = self._start.branch(decide)
        budget.check()
        try:
            play.to_the_end()
        except Ending as ending:
            return None if isinstance(ending, Dropped) else False, play
        return True, play

    def _draw(self, offer: Offer) -> Any:
        if isinstance(offer, Mixing):
            budget.check(len(offer.cards) // 4)
        outcome, draw = offer.draw(self._random)
        self._draws.append(draw)
        return outcome

    def _outcome(self, works: bool | None, table: Table) -> Outcome:
        return Outcome(works, self._reports(table), tuple(self._doubts))

    def _reports(self, table: Table) -> tuple[Value | None, ...]:
        return tuple(map(table.values.__getitem__, self._slots))

    def _learning(self, knows: flow.Knows, judge: Action) -> Action:
        observed, divined = map(self._program.stage.variable, (flow.OBSERVED, flow.DIVINED))
        met = self.answers.setdefault(knows.id, {})

        def learn(table: Table) -> None:
            seen, value = table.values[observed] or (), table.values[divined]
            assert value is not None
            met.setdefault(seen, set()).add(value)
            judge(table)
            self._doubts.append((knows.id, seen, self._reports(table)))

        return learn


def _opening(program: Program, block: s.Block) -> tuple[Play, s.Block]:
    """Plays the statements that are the same in every run, and returns those that are left."""

    def refuse(fork: Fork) -> NoReturn:
        raise Unsure

    play = Play(program, refuse)
    for number, statement in enumerate(block):
        before, lines = play.branch(refuse), flow.flatten((statement,))
        try:
            while play.index < before.index + len(lines):
                if isinstance(program.code[play.index], flow.Knows):
                    raise Unsure
                play.step()
        except (Unsure, Ending):
            return before, block[number:]
    return play, ()
