"""Playing a few statements in a row, since forgetting costs more than most statements do."""

from __future__ import annotations

from typing import NoReturn, TypeAlias, cast

from cardwright.core import flow
from cardwright.counting.liveness.needs import Values
from cardwright.counting.plan import Laps, Plan
from cardwright.support.memo import Memo
from cardwright.table.legend import Mixture
from cardwright.table.offers import Fork
from cardwright.table.table import Table, Unseen
from cardwright.table.values import Dropped, Ending, Impossible

# The statement reached, or one of these two, or what stopped the very first statement.
FAILED, DROPPED = -1, -2
Outcome: TypeAlias = int | Fork | Unseen

COUNTERS = (flow.StartLoop, flow.NextLap, flow.Leave)
_LONGEST = 24


def is_for(statement: object) -> bool:
    return isinstance(statement, flow.NextLap) and statement.name is not None


class _MixturesRead(Unseen):
    """Like any look, it stops a stretch at the statement that makes it."""


class _AnyMixtures:
    """Stands in for the mixtures, to show that a block goes the same way whatever they are."""

    def _refuse(self, *arguments: object) -> NoReturn:
        raise _MixturesRead

    __bool__ = __len__ = __iter__ = __getitem__ = _refuse


class BasicBlocks:
    """Plays a table on to the next halt, and notes where runs have failed or been dropped."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.advance = plan.program.advance
        self.last_failing = 0  # the furthest statement at which a run has failed
        self.last_dropping = 0
        self.is_stuck = False  # whether a run has met a move that is impossible
        self._following = Memo(self._stretch)

    def play(self, start: int, table: Table) -> Outcome:
        index, obstacle = self.advance(table, start, self._following[start])
        if isinstance(obstacle, Dropped):
            self.last_dropping = index
            return DROPPED
        if isinstance(obstacle, Ending):
            self.last_failing = max(self.last_failing, index)
            self.is_stuck |= isinstance(obstacle, Impossible)
            return FAILED
        # A choice or a look further on waits until the states have merged there.
        return obstacle if obstacle is not None and index == start else index

    def play_with_any_mixtures(
        self, key: tuple[int, Laps, tuple[str, ...], Values]
    ) -> tuple[Outcome, Table] | None:
        """What `play` gives for all states that differ only in their mixtures, if they agree."""
        start, laps, piles, values = key
        mixtures = cast(tuple[Mixture, ...], _AnyMixtures())
        table = Table(self.plan.stage, list(piles), list(values), mixtures, laps)
        outcome = self.play(start, table)
        return None if isinstance(outcome, Fork | _MixturesRead) else (outcome, table)

    def _stretch(self, start: int) -> range:
        """The statements that may follow `start` without a halt to merge.

        Halts are at fixed places, so that runs which part ways meet again at the next one.
        """
        code = self.plan.code
        counts_laps = isinstance(code[start], COUNTERS) and not is_for(code[start])
        if counts_laps or not self.plan.shortcuts.play_on:
            return range(0)
        end = start + 1
        while end < len(code) and end % _LONGEST and not self._is_halt(end):
            end += 1
        return range(start + 1, end)

    def _is_halt(self, index: int) -> bool:
        statement = self.plan.code[index]
        if index in self.plan.meetings:
            return True
        if isinstance(statement, flow.Jump):
            return statement.to < index
        return isinstance(statement, COUNTERS) or self.plan.loops[index][-1:] == [index]
