"""A pile reads the same from either end."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass

from cardwright.outline.equations import Equation, less
from cardwright.outline.guessing import Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
)
from cardwright.outline.sketch import Sketch
from cardwright.table.values import Pile

_NUMBERED = "value", "face"  # the codes of other aspects mean nothing to a reader


@dataclass(frozen=True)
class Mirror(OfAspect):
    """Cards equally far from the two ends are alike, or add up to `sum`."""

    is_a_shape = True
    pile: Pile
    sum: int | None

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = read(self.pile, table)
        pairs = zip(cards[: (len(cards) + 1) // 2], reversed(cards), strict=False)
        if self.sum is None:
            return self._alike(table, pairs, wanted)
        sums = (table.sum(a + b, self.measures[0]) for a, b in pairs)
        return (Equation(less(one, {}, self.sum)) for one in sums)

    @property
    def test(self) -> str:
        pile = self.pile.name
        one, other = f"{pile}[i]", f"{pile}[size({pile}) + 1 - i]"
        adds_up = f"{self._number(one)} + {self._number(other)} is {self.sum}"
        return (
            f"all({self._same(one, other) if self.sum is None else adds_up} for i in "
            f"1..size({pile}))"
        )

    def words(self, say: Wording) -> str:
        how = f"the same {self.aspect.noun}"
        if self.sum is not None:
            adds_up = f"{self.aspect.numbers} that add up to {self.sum}"
            how = adds_up if self.aspect.name in _NUMBERED else f"different {self.aspect.noun}s"
        return f"any two cards equally far from the two ends of {say.pile(self.pile)} have {how}"


@guesser(40)
def _mirrors(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    for pile in seen.piles:
        if len(codes := seen.longest(pile, aspect)) > 3 and len(set(codes)) > 1:
            yield Mirror(aspect, pile, None)
            total = codes[0] + codes[-1]
            if aspect.name in _NUMBERED or (aspect.modulus, total) == (2, 1):
                yield Mirror(aspect, pile, total)
