"""A pile repeats, or goes up by a fixed step."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass

from cardwright.cards.card import SUITS
from cardwright.outline.equations import Equation, less
from cardwright.outline.guessing import Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import Misfit, OfAspect, Pattern, Wording, read
from cardwright.outline.quantities import (
    Aspect,
)
from cardwright.outline.sketch import Sketch
from cardwright.table.values import Pile


@dataclass(frozen=True)
class Steps(OfAspect):
    """Each card is `rise` more than the one `gap` places above it, perhaps round the `ring`."""

    is_a_shape = True
    pile: Pile
    gap: int
    rise: int
    ring: bool

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = read(self.pile, table)
        if self.ring and len(cards) < self.gap:
            raise Misfit
        pairs = zip(cards, cards[self.gap :] + cards[: self.gap * self.ring], strict=False)
        if not self.rise:
            return self._alike(table, pairs, wanted)
        amount, measure, modulus = table.stage.amount, self.measures[0], self.aspect.modulus
        return (
            Equation(less(amount[b, measure], amount[a, measure], self.rise), modulus)
            for a, b in pairs
        )

    @property
    def test(self) -> str:
        pile, size = self.pile.name, f"size({self.pile.name})"
        one = f"{pile}[i]"
        other = (
            f"{pile}[(i + {self.gap - 1}) mod {size} + 1]"
            if self.ring
            else f"{pile}[i + {self.gap}]"
        )
        rise = (
            f"({self._number(other)} - {self._number(one)}) mod {self.aspect.modulus} is "
            f"{self.rise}"
        )
        last = size if self.ring else f"{size} - {self.gap}"
        return f"all({rise if self.rise else self._same(one, other)} for i in 1..{last})"

    def words(self, say: Wording) -> str:
        aspect, pile = self.aspect, say.pile(self.pile)
        if aspect.modulus == 2 and (self.rise or self.gap == 2):
            return f"the cards in {pile} are {aspect.word(1)} and {aspect.word(0)} by turns"
        if not self.rise and aspect.name in ("face", "mate"):
            return f"the cards in {pile} match every {self.gap} places"
        if not self.rise and aspect.name == "special":
            return (
                f"{aspect.code.cards} lie in {pile} in a pattern that repeats every {self.gap} "
                "places"
            )
        if not self.rise:
            return f"the {aspect.noun}s in {pile} repeat every {self.gap} places"
        if aspect.name == "suit":
            order = [*dict.fromkeys(SUITS[n * self.rise % 4] for n in range(4))]
            listed = f" ({', '.join(order)})" * (len(order) == 4)
            return f"the suits in {pile} keep to one cycle{listed}"
        if aspect.name == "face" and self.rise == 1:
            return f"the cards in {pile} are in their starting order"
        is_falling = 2 * self.rise > aspect.modulus + 1
        step = f"down by {aspect.modulus - self.rise}" if is_falling else f"up by {self.rise}"
        return (
            f"the {aspect.numbers} in {pile} go {step} from card to card (counting round "
            f"{aspect.modulus})"
        )


@guesser(30)
def _steps(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    for pile in seen.piles:
        if len(codes := seen.longest(pile, aspect)) < 3 or len(set(codes)) < 2:
            continue
        rise = (codes[1] - codes[0]) % aspect.modulus
        gaps = (n for n in range(2, len(codes) // 2 + 1) if codes[n:] == codes[:-n])
        period = next(gaps, None)
        for ring in True, False:
            yield from [Steps(aspect, pile, period, 0, ring)] if period else ()
            yield from [Steps(aspect, pile, 1, rise, ring)] * (rise > 0)
