"""A pile has its kinds in one known order, which is short or has few runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from cardwright.outline.equations import Equation, less
from cardwright.outline.guessing import LONGEST_READ, Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import Misfit, OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
)
from cardwright.outline.sketch import Sketch
from cardwright.support.wording import spans
from cardwright.table.values import Pile

_MOST_RUNS = 4


@dataclass(frozen=True)
class Reads(OfAspect):
    """A pile's cards are of just these kinds, from the top."""

    pile: Pile
    kinds: tuple[int, ...]

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        if len(cards := read(self.pile, table)) != len(self.kinds):
            raise Misfit
        amounts = (table.stage.amount[card, self.measures[0]] for card in cards)
        return (Equation(less(x, {}, kind)) for x, kind in zip(amounts, self.kinds, strict=True))

    @property
    def test(self) -> str:
        return f"[{self._number('c')} for c in {self.pile.name}] is {list(self.kinds)}"

    def words(self, say: Wording) -> str:
        pile = say.pile(self.pile)
        if self.aspect.name == "special":
            places = spans([at for at, kind in enumerate(self.kinds, 1) if kind], "and")
            return f"{self.aspect.code.name} are at positions {places} of {pile}"
        if len(runs := _runs(self.kinds)) <= min(_MOST_RUNS, len(self.kinds) // 3):
            blocks = [f"{n} that are {say.kind(self.aspect, kind, True)}" for kind, n in runs]
            return f"from the top, the cards in {pile} are {', then '.join(blocks)}"
        return (
            f"from the top, {pile} runs {', '.join(say.short(self.aspect, n) for n in self.kinds)}"
        )


def _runs(kinds: Sequence[int]) -> list[tuple[int, int]]:
    return [(kind, len([*some])) for kind, some in groupby(kinds)]


@guesser(60)
def _reads(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    for pile in seen.piles:
        runs = len(_runs(codes := seen.longest(pile, aspect)))
        if runs > 1 and (len(codes) <= LONGEST_READ or runs <= _MOST_RUNS):
            yield Reads(aspect, pile, tuple(codes))
