"""Some cards are all of one kind."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import chain

from cardwright.outline.equations import Equation, less
from cardwright.outline.guessing import Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
    Cards,
)
from cardwright.outline.sketch import Sketch


@dataclass(frozen=True)
class Alike(OfAspect):
    """These cards are all of one `kind`, or of any one kind if that is None."""

    cards: Cards
    kind: int | None

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = read(self.cards, table)
        if self.kind is None:
            return self._alike(table, ((cards[0], card) for card in cards[1:]), wanted)
        amounts = (table.stage.amount[card, self.measures[0]] for card in cards)
        return (Equation(less(amount, {}, self.kind)) for amount in amounts)

    @property
    def test(self) -> str:
        cards, code = self.cards.text, self.aspect.code
        card = cards if self.cards.is_one else "c"
        if self.kind is None:
            test = self._same(card, f"top({cards})")
        elif code.test:
            test = code.test.format(card) if self.kind else f"not ({code.test.format(card)})"
        else:
            test = f"{self._number(card)} is {self.kind}"
        return test if self.cards.is_one else f"all({test} for c in {cards})"

    def words(self, say: Wording) -> str:
        cards, is_one = say.cards(self.cards), self.cards.is_one
        if self.kind is None:
            return f"all {cards} have the same {self.aspect.noun}"
        kind = say.kind(self.aspect, self.kind, not is_one)
        return f"{cards} is {kind}" if is_one else f"all {cards} are {kind}"


@guesser(10)
def _alike(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    beside = (Cards(which, name=x) for x in seen.named for which in ("named", "above", "below"))
    for cards in *(Cards("all", (pile,)) for pile in seen.piles), *beside:
        rows = seen.codes(cards, aspect.code) or []
        if len(kinds := set(chain(*rows))) == 1:
            yield Alike(aspect, cards, kinds.pop())
        elif kinds and not cards.name and max(map(len, rows)) > 1:
            yield Alike(aspect, cards, None)
