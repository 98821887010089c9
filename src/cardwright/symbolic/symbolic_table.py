"""A table whose sizes are formulas, and on which only the cards asked about are followed.

Cards are numbered in the order in which they were laid out. One that is asked about is a
*witness*: its number is an unknown, and each layout can give its place as a formula.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, cached_property

from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    all_of,
    between,
    implies,
    is_zero,
    key,
    slot_of,
    tidy,
)
from cardwright.symbolic.census import Census
from cardwright.symbolic.ledger import Ledger
from cardwright.table.stage import Stage
from cardwright.table.values import Pile
from cardwright.vocabulary.places import Place


class Layout:
    """The table at one moment. It is a real one in the runs that `reached` that moment."""

    def __init__(
        self,
        ledger: Ledger,
        stage: Stage,
        sizes: Mapping[Pile, Number],
        place: Callable[[Number], Place],
        census: Callable[[], Census] = lambda: Census((), {}),
    ) -> None:
        self.ledger, self.stage, self.reached = ledger, stage, ledger.reached
        tidied = {pile: tidy(size) for pile, size in sizes.items()}
        self.sizes = {pile: size for pile, size in tidied.items() if not is_zero(size)}
        self._place, self.census = place, cache(census)
        self._known: dict[object, tuple[Number, Place]] = {}

    def then(
        self,
        sizes: Mapping[Pile, Number],
        place: Callable[[Number], Place],
        census: Callable[[], Census] | None = None,
    ) -> Layout:
        """Only the piles whose `sizes` are given may have gained or lost a card."""
        ledger, reached = self.ledger, self.ledger.reached

        def traded() -> Census:
            return self.census().traded(sizes, ledger, reached) if sizes else self.census()

        return Layout(ledger, self.stage, {**self.sizes, **sizes}, place, census or traded)

    def size(self, pile: Pile) -> Number:
        return self.sizes.get(pile, 0)

    def place(self, card: Number) -> Place:
        """Its `pile` is the number of a slot. A card not yet laid out is away."""
        if key(card) not in self._known:
            place = self._place(card)
            self._known[key(card)] = card, place._replace(pile=slot_of(place.pile))
        return self._known[key(card)][1]

    def piles_for(self, slot: Number) -> list[tuple[Test, Pile]]:
        """Each pile that a card in this slot may be in, after the test for it."""
        tests = ((slot == pile.slot, pile) for pile in self.sizes)
        return [(test, pile) for test, pile in tests if test is not False]


class Witness:
    """The card that lay at a position in a layout. It costs nothing until it must be followed."""

    def __init__(self, layout: Layout, pile: Pile, position: Number) -> None:
        self.layout, self.pile, self.position = layout, pile, position

    @cached_property
    def number(self) -> Number:
        layout, number = self.layout, self.layout.ledger.number("card")
        place = layout.place(number)
        is_there = all_of(slot_of(place.pile) == self.pile.slot, place.position == self.position)
        is_card = between(1, self.position, layout.size(self.pile))
        layout.ledger.note(implies(is_card, is_there), layout.reached)
        return number


class Numbered:
    """The card with a given number."""

    def __init__(self, number: Number) -> None:
        self.number = number


OnTable = Witness | Numbered


def whereabouts(layout: Layout, card: OnTable) -> tuple[Number, Number]:
    """Its slot and position."""
    if isinstance(card, Witness) and card.layout is layout:
        return card.pile.slot, card.position
    return layout.place(card.number)[:2]
