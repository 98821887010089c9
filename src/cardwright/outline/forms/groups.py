"""Each group of cards holds the same kinds, as after Gilbreath's shuffle."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import islice
from operator import mul

from cardwright.outline.equations import Equation, less
from cardwright.outline.guessing import LONGEST_READ, Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
    Trait,
)
from cardwright.outline.sketch import Sketch
from cardwright.support.wording import joined
from cardwright.table.values import Pile


@dataclass(frozen=True)
class Groups(OfAspect):
    """Each group from the top has its `shares` of the aspect's kinds."""

    pile: Pile
    size: int
    shares: tuple[int, ...]

    @property
    def traits(self) -> list[Trait]:
        return list(self.aspect.traits or [self.aspect.code])

    @property
    def measures(self) -> list[Measure]:
        """Values are added up too, so their total is a fact of its own."""
        totals = [self.aspect.code] * (self.aspect.name == "value" and not self.is_one_each)
        return [trait.measure for trait in (*self.traits, *totals)]

    @property
    def is_one_each(self) -> bool:
        return {*self.shares} == {1} and self.size == max(2, len(self.shares))

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards, worth = read(self.pile, table), sum(map(mul, self.aspect.kinds, self.shares))
        for start in range(0, len(cards) - self.size + 1, self.size):
            for measure, share in zip(self.measures, (*self.shares, worth), strict=False):
                group = table.sum(cards[start : start + self.size], measure)
                yield Equation(less(group, {}, share))

    @property
    def test(self) -> str:
        pile, last = self.pile.name, self.size - 1
        counts = (
            f"count({x.test.format('c')} for c in {pile}[i..i + {last}]) is {share}"
            for x, share in zip(self.traits, self.shares, strict=True)
        )
        return f"all({' and '.join(counts)} for i in 1..size({pile}) - {last} by {self.size})"

    def words(self, say: Wording) -> str:
        group, aspect = "pair" if self.size == 2 else f"group of {self.size}", self.aspect
        if self.is_one_each:
            held = f"one of each {aspect.noun}"
        elif aspect.traits:
            kinds = (
                x.name for x, n in zip(self.traits, self.shares, strict=True) for _ in range(n)
            )
            held = f"the {aspect.noun}s {joined([*kinds])}, in some order"
        else:
            held = f"just {self.shares[0]} of {aspect.code.cards}"
        return f"each {group} from the top of {say.pile(self.pile)} holds {held}"


@guesser(41)
def _groups(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    """One of each kind; or, if a riffle is to spoil their order, whatever the first few are."""
    traits = aspect.traits or [aspect.code] * bool(aspect.code.test)
    for pile in seen.piles if traits else ():
        if len({*(codes := seen.longest(pile, aspect))}) < 2:
            continue
        size, rows = (
            max(2, len(traits)),
            [max(seen.codes(pile, x) or [[]], key=len) for x in traits],
        )
        sizes = range(3, min(LONGEST_READ, len(codes) // 2) + 1) if seen.pack.is_riffled else ()
        guesses = [
            *[Groups(aspect, pile, size, (1,) * len(traits))] * (len(codes) >= size),
            *(Groups(aspect, pile, n, tuple(sum(x[:n]) for x in rows)) for n in sizes),
        ]
        yield from islice((x for x in guesses if all(map(x.holds, seen.tables))), 1)
