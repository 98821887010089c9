"""Sums that a loop keeps steady, such as its count plus the red cards that are still to come.

They are the linear relations that hold of what every turn changes. The solver is asked for a turn
that breaks one, which is then eliminated, until there is none (Karr, 1976; Reps, Sagiv and Yorsh,
2004).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import gcd

from cardwright.symbolic.arithmetic import Number, Test, all_of, any_of, raw, tidy
from cardwright.symbolic.asking_z3 import Reasoner
from cardwright.symbolic.census import plus
from cardwright.symbolic.invariants import Loop, Turn
from cardwright.symbolic.results import Invariant
from cardwright.symbolic.symbolic_table import Witness
from cardwright.table.values import Pile


class RunningCounts:
    """A turn that `is_through` leads from `before` to `after`. The loop may go `over` a pile."""

    def __init__(
        self, loop: Loop, before: Turn, after: Turn, is_through: Test, last: Turn, over: Pile | None
    ) -> None:
        self._loop, self._is_through = loop, is_through
        start, ledger = loop.start, loop.ledger
        passed: list[Sequence[Number]] = [()] * 4
        if over:
            census = start.layout.census()
            so_far = [ledger.number("passed") for _ in census.origins]
            card = Witness(start.layout, over, after.number)
            passed = [
                [0] * len(so_far),
                so_far,
                plus(so_far, census.marks(card.number)),
                census.row(over),
            ]
        turns = start, before, after, last
        first, was, now, final = (
            [*self._amounts(turn), *more] for turn, more in zip(turns, passed, strict=True)
        )
        self._change = plus(now, was, -1)
        self._since_start = [(before, plus(was, first, -1)), (last, plus(final, first, -1))]

    def _amounts(self, turn: Turn) -> Iterator[Number]:
        yield turn.number
        yield from map(turn.names.__getitem__, self._loop.counters)
        for pile in self._loop.piles if self._loop.piles[1:] else ():
            yield from turn.layout.census().row(pile)

    def note(self, reasoner: Reasoner) -> Invariant:
        size = len(self._change)
        steady = [[int(m == n) for m in range(size)] for n in range(size)]
        while (
            model := reasoner.example(
                self._is_through, any_of(*(_dot(row, self._change) != 0 for row in steady))
            )
        ) is not None:
            change = [
                x if isinstance(x, int) else model.eval(raw(x), True).as_long()
                for x in self._change
            ]
            steady = _eliminated(steady, change)
        for turn, change in self._since_start:
            facts = (_dot(row, change) == 0 for row in steady)
            self._loop.ledger.note(all_of(*facts), turn.layout.reached)
        about = *(pile.name for pile in self._loop.piles), *self._loop.counters
        return Invariant(self._loop.line, "running count", about)


def _dot(row: Sequence[int], amounts: Sequence[Number]) -> Number:
    return tidy(sum(times * amount for times, amount in zip(row, amounts, strict=True) if times))


def _eliminated(rows: list[list[int]], change: list[int]) -> list[list[int]]:
    """A basis for those mixtures of the rows that this change leaves as they were.

    >>> _eliminated([[1, 0], [0, 1]], [2, 4])
    [[-2, 1]]
    """
    pivot = next(row for row in rows if _dot(row, change))
    mixed = (
        plus([x * _dot(pivot, change) for x in row], pivot, -_dot(row, change))
        for row in rows
        if row is not pivot
    )
    return [[x // gcd(*row) for x in row] for row in mixed]
