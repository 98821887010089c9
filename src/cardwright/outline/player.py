"""Carrying out one step on a sketch: in every way that it can go, or in one at random."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.actions import Actions
from cardwright.engine.program import Obstacle, Program, past
from cardwright.language.script import Script
from cardwright.outline import shuffled
from cardwright.outline.partial_cards import Measure, Pack, TooHard
from cardwright.outline.sketch import Sketch, Split
from cardwright.outline.sketch_reader import SketchExpressions
from cardwright.outline.steps import Step
from cardwright.outline.termination import has_a_cycle
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.offers import Fork, Mixing
from cardwright.table.values import Dropped, Ending, FalseClaim, Impossible

CHOICE = 0  # the key under which a free choice is noted

_MOST_CASES = 6_000  # of one step, from one table
_MOST_LINES = 20_000  # in one step of one run


class Outcome(NamedTuple):
    table: Sketch
    trouble: Ending | None = None


class Player:
    def __init__(self, script: Script) -> None:
        self.pack = Pack(script)
        self.guessing: set[Step] = set()  # steps with outcomes that only some real tables have
        self.endless: set[Step] = set()  # steps with a `while` that may go round for ever
        self.expressions = SketchExpressions(self.pack)
        bare, actions = script.with_statements(()), Actions(self.expressions)
        self._blocks: dict[int, s.Block] = {}  # which keeps each id in use
        self._programs: Memo[tuple[int, ...], Program] = Memo(
            lambda key: Program(bare, flow.flatten(self._blocks[key[0]]), actions)
        )
        self._by_step: Memo[Step, tuple[Program, frozenset[int]]] = Memo(self._compiled)

    def _compiled(self, step: Step) -> tuple[Program, frozenset[int]]:
        """Its program, which all turns of a loop share, and where that need not pause."""
        key = tuple(map(id, step.block)) or (0,)
        self._blocks[key[0]] = step.block
        code = (program := self._programs[key]).code
        heads = {
            jump.to for at, jump in enumerate(code) if isinstance(jump, flow.Jump) and jump.to <= at
        }
        return program, frozenset(range(len(code))) - heads

    def prepare(self, steps: Sequence[Step]) -> Sketch:
        """An empty table, with room for all that these steps name."""
        for step in steps:
            self._by_step[step]
        pack = self.pack
        return Sketch(pack, [""] * len(pack.piles), list(map(pack.first_value, pack.variables)))

    def once(self, step: Step, table: Sketch, random: Random) -> None:
        """For a table whose cards are all known. It raises whatever ends the run."""
        program, onward = self._by_step[step]
        index = 0
        for _ in range(_MOST_LINES):
            if index == len(program.code):
                return
            budget.check(10)
            index, obstacle = program.advance(table, index, onward)
            if isinstance(obstacle, Fork):
                table.notes[CHOICE] = outcome = obstacle.offer.draw(random)[0]
                index = past(obstacle, table, index, outcome)
            elif obstacle:
                raise obstacle
        raise TooHard

    def outcomes(
        self,
        step: Step,
        table: Sketch,
        kept: Sequence[Measure] = (),
        forget: Callable[[Sketch], None] = lambda table: None,
    ) -> Iterator[Outcome]:
        """A shuffle keeps the totals of those `kept`. `forget` lets turns of a loop merge."""
        program, onward = self._by_step[step]
        pending: list[tuple[int, Sketch, Hashable]] = [(0, table.copy(), None)]
        sources: dict[Hashable, set[Hashable]] = {}  # of the tables at the heads of its loops
        for _ in range(_MOST_CASES):
            if not pending:
                if step.waits and has_a_cycle(sources):
                    self.endless.add(step)
                return
            index, table, source = pending.pop()
            if index == len(program.code):
                yield Outcome(table)
                continue
            budget.check(12 + len(table.piles))
            obstacle: Obstacle | None
            try:
                index, obstacle = program.advance(table, index, onward)
            except ScriptError as error:  # which may be one that no real run meets
                obstacle = Impossible(error.message)
            if isinstance(obstacle, Fork):
                ways = [(*way, source) for way in self._past(obstacle, table, index, kept, step)]
                pending += reversed(ways)
                self.guessing |= {step} if isinstance(obstacle.offer, Mixing) else set()
            elif isinstance(obstacle, Split):
                pending += ((index, case, source) for case in obstacle.cases())
                self.guessing.add(step)
            elif isinstance(obstacle, FalseClaim | Impossible):
                if table.is_possible():
                    yield Outcome(table, obstacle)
            elif isinstance(obstacle, Dropped):
                continue
            elif index == len(program.code):
                yield Outcome(table)
            else:
                forget(table)
                key = index, table.laps, tuple(table.piles), tuple(table.values), table.knowledge
                pending += [] if key in sources else [(index, table, key)]
                sources.setdefault(key, set()).add(source)
        raise TooHard

    def _past(
        self, fork: Fork, table: Sketch, index: int, kept: Sequence[Measure], step: Step
    ) -> Iterator[tuple[int, Sketch]]:
        offer = fork.offer
        if isinstance(offer, Mixing):
            for after, order in shuffled.orders(table, offer, kept, step.fetches):
                yield past(fork, after, index, order), after
            return
        if offer.cases > _MOST_CASES:
            raise TooHard
        for outcome in map(offer.outcome, range(offer.cases)):
            budget.check(8)
            after = table.copy()
            after.notes[CHOICE] = outcome
            yield past(fork, after, index, outcome), after
