"""Two piles are in the same order, or in opposite orders."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import combinations, product

from cardwright.outline.equations import Equation
from cardwright.outline.guessing import LONGEST_READ, MOST_PAIRED, Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import Misfit, OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
)
from cardwright.outline.sketch import Sketch
from cardwright.support.wording import counted
from cardwright.table.values import Pile


@dataclass(frozen=True)
class Match(OfAspect):
    """Two piles are in the same order, or in opposite orders, once `other` is cut at `cut`."""

    is_a_shape = True
    pile: Pile
    other: Pile
    is_reversed: bool
    cut: int

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards, others = read(self.pile, table), read(self.other, table)
        if len(cards) != len(others) or self.cut >= max(1, len(cards)):
            raise Misfit
        others = others[self.cut :] + others[: self.cut]
        return self._alike(
            table, zip(cards, others[:: -1 if self.is_reversed else 1], strict=True), wanted
        )

    @property
    def test(self) -> str:
        pile, other, size = self.pile.name, self.other.name, f"size({self.pile.name})"
        place = f"{size} + 1 - i" if self.is_reversed else "i"
        place = f"({place} + {self.cut - 1}) mod {size} + 1" if self.cut else place
        same = self._same(f"{pile}[i]", f"{other}[{place}]")
        return f"size({other}) is {size} and all({same} for i in 1..{size})"

    def words(self, say: Wording) -> str:
        one, other, cut = say.pile(self.pile), say.pile(self.other), self.cut
        order = "opposite orders" if self.is_reversed else "the same order"
        if cut:
            order += f", once {counted(cut, 'card')} of {other} {'go' if cut > 1 else 'goes'} under"
        order += " (so their top cards match)" * (self.is_reversed and cut == 1)
        if self.aspect.name in ("face", "mate"):
            return f"{one} and {other} hold matching cards in {order}"
        return f"{one} and {other} have their {self.aspect.noun}s in {order}"


@guesser(42)
def _matches(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    for pile, other in combinations(seen.piles if len(seen.piles) <= MOST_PAIRED else (), 2):
        size = len(seen.longest(pile, aspect))
        if size == len(seen.longest(other, aspect)):
            ways = product(range(size if size <= LONGEST_READ else 1), (False, True))
            yield from (Match(aspect, pile, other, is_reversed, cut) for cut, is_reversed in ways)
