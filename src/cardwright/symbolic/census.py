"""How many cards of each origin lie in each pile, as formulas."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardwright.symbolic.arithmetic import Number, Test, all_of, either
from cardwright.symbolic.ledger import Ledger
from cardwright.table.values import Pile


class Kind(NamedTuple):
    """Some cards, and how many of them there are in the runs that `reached` the place."""

    holds: Callable[[Number], Test]
    size: Number
    reached: Test


class Census(NamedTuple):
    """Every card has just one of the `origins`. A pile's row has a count for each."""

    origins: Sequence[Kind]
    rows: Mapping[Pile, Sequence[Number]]

    def row(self, pile: Pile) -> Sequence[Number]:
        return self.rows.get(pile) or [0] * len(self.origins)

    def marks(self, card: Number, test: Test = True) -> list[Number]:
        """What one card adds to a row, if the test holds."""
        return [either(all_of(test, origin.holds(card)), 1, 0) for origin in self.origins]

    def with_new(self, pile: Pile, origins: Sequence[Kind]) -> Census:
        rows = {one: [*self.row(one), *[0] * len(origins)] for one in self.rows}
        rows[pile] = [*[0] * len(self.origins), *(origin.size for origin in origins)]
        return Census([*self.origins, *origins], rows)

    def traded(self, sizes: Mapping[Pile, Number], ledger: Ledger, reached: Test) -> Census:
        """After these piles have passed any cards among them, and come to these sizes."""
        rows = {pile: [ledger.number("count") for _ in self.origins] for pile in sizes}
        facts = [count >= 0 for row in rows.values() for count in row]
        facts += [sum(rows[pile]) == size for pile, size in sizes.items()]
        for n in range(len(self.origins)):
            facts.append(sum(rows[pile][n] - self.row(pile)[n] for pile in sizes) == 0)
        ledger.note(all_of(*facts), reached)
        return self._replace(rows={**self.rows, **rows})

    def having_moved(self, card: Number, source: Pile, ends: Mapping[Pile, Test]) -> Census:
        """After one card has gone to whichever pile passes its test."""
        rows = {**self.rows, source: plus(self.row(source), self.marks(card), -1)}
        rows |= {pile: plus(self.row(pile), self.marks(card, test)) for pile, test in ends.items()}
        return self._replace(rows=rows)

    def unless(self, test: Test, other: Census) -> Census:
        rows = {
            pile: [
                either(test, *pair) for pair in zip(other.row(pile), self.row(pile), strict=True)
            ]
            for pile in {**self.rows, **other.rows}
        }
        return self._replace(rows=rows)


def plus(row: Sequence[Number], other: Sequence[Number], times: int = 1) -> list[Number]:
    return [a + times * b for a, b in zip(row, other, strict=True)]
