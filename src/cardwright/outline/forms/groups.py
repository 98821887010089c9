"""Each group of cards holds one of each kind, as after Gilbreath's shuffle."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass

from cardwright.outline.equations import Equation, less
from cardwright.outline.guessing import Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
    Trait,
)
from cardwright.outline.sketch import Sketch
from cardwright.table.values import Pile


@dataclass(frozen=True)
class Groups(OfAspect):
    """Each group of `size` from the top has each kind equally often."""

    pile: Pile
    size: int

    @property
    def traits(self) -> list[Trait]:
        return list(self.aspect.traits or [self.aspect.code])

    @property
    def share(self) -> int:
        return self.size // max(2, len(self.traits))

    @property
    def measures(self) -> list[Measure]:
        return [trait.measure for trait in self.traits]

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = read(self.pile, table)
        for start in range(0, len(cards) - self.size + 1, self.size):
            for measure in self.measures:
                yield Equation(
                    less(table.sum(cards[start : start + self.size], measure), {}, self.share)
                )

    @property
    def test(self) -> str:
        pile, last = self.pile.name, self.size - 1
        counts = (
            f"count({x.test.format('c')} for c in {pile}[i..i + {last}]) is {self.share}"
            for x in self.traits
        )
        return f"all({' and '.join(counts)} for i in 1..size({pile}) - {last} by {self.size})"

    def words(self, say: Wording) -> str:
        group = "pair" if self.size == 2 else f"group of {self.size}"
        each = f"{'one' if self.share == 1 else self.share} of each {self.aspect.noun}"
        return f"each {group} from the top of {say.pile(self.pile)} holds {each}"


@guesser(41)
def _groups(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    size = max(2, len(aspect.traits))
    for pile in seen.piles if aspect.traits or aspect.code.test else ():
        if len(codes := seen.longest(pile, aspect)) >= size and len(set(codes)) > 1:
            yield Groups(aspect, pile, size)
