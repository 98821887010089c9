"""A pile is made of sets of like cards, one after another."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import groupby
from math import gcd

from cardwright.outline.equations import Equation
from cardwright.outline.guessing import Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import Aspect
from cardwright.outline.sketch import Sketch
from cardwright.table.values import Pile


@dataclass(frozen=True)
class Sets(OfAspect):
    """Each group of `size` from the top is all of one kind."""

    is_a_shape = True
    pile: Pile
    size: int

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = read(self.pile, table)
        pairs = ((cards[at - 1], cards[at]) for at in range(len(cards)) if at % self.size)
        return self._alike(table, pairs, wanted)

    @property
    def test(self) -> str:
        pile = self.pile.name
        same = self._same(f"{pile}[i]", f"{pile}[i + 1]")
        return f"all({same} for i in 1..size({pile}) - 1 if i mod {self.size} > 0)"

    def words(self, say: Wording) -> str:
        group = "pair" if self.size == 2 else f"group of {self.size}"
        alike = "match" if self.aspect.name == "face" else f"have the same {self.aspect.noun}"
        return f"the cards in each {group} from the top of {say.pile(self.pile)} {alike}"


@guesser(43)
def _sets(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    for pile in seen.piles:
        runs = [
            len([*run]) for row in seen.codes(pile, aspect.code) or () for _, run in groupby(row)
        ]
        if 1 < (size := gcd(*runs)) <= len(seen.longest(pile, aspect)) // 3:
            yield Sets(aspect, pile, size)
