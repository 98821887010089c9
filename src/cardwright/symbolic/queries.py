"""What can be asked of cards and piles on one layout."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardwright.cards.card import Card
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    between,
    either,
    slot_of,
    tidy,
)
from cardwright.symbolic.face_table import Pack
from cardwright.symbolic.results import Declined
from cardwright.symbolic.sorting import Sort, sorted_out
from cardwright.symbolic.symbolic_table import Layout, Numbered, OnTable, Witness, whereabouts
from cardwright.symbolic.symbolic_values import (
    Face,
    Row,
    SomePile,
    Word,
    item_of,
    merged,
    truth_of,
    written_face,
)
from cardwright.table.values import Pile


class Cards:
    def __init__(self, pack: Pack, layout: Layout) -> None:
        self.pack, self.layout, self.ledger = pack, layout, layout.ledger

    def face(self, card: Any) -> Face:
        return self.pack.face(card.number) if isinstance(card, OnTable) else written_face(card)

    def number(self, value: Any) -> Number:
        if isinstance(value, int | Whole):
            return value
        if not isinstance(value, OnTable | Face | Card):
            raise Declined("something that is not a whole number")
        self.ledger.expect((face := self.face(value)).suit == 0)
        return face.value

    def is_number(self, value: Any, number: Number) -> Test:
        """A joker may be compared with a number, though it cannot be used as one."""
        if not isinstance(value, OnTable | Face | Card):
            return self.number(value) == number
        self.ledger.expect((face := self.face(value)).suit <= 0)
        return all_of(face.suit == 0, face.value == number)

    def look_alike(self, one: Any, other: Any) -> Test:
        if isinstance(one, OnTable) and isinstance(other, OnTable) and not self.pack.may_have_twins:
            return one.number == other.number
        a, b = self.face(one), self.face(other)
        return all_of(a.value == b.value, a.suit == b.suit)

    def on_table(self, card: Any) -> OnTable:
        """A written card is found only if it is known to be on the table just once."""
        if isinstance(card, OnTable):
            return card
        card = Card(card) if isinstance(card, int) else card
        faces = () if self.pack.may_have_twins else self.pack.faces or ()
        if not (isinstance(card, Card) and card in faces):
            raise Declined("finding a card by its face")
        return Numbered(faces.index(card) + 1)

    def piles(self, pile: Any) -> list[tuple[Test, Pile]]:
        if isinstance(pile, SomePile):
            return [(pile.slot == one.slot, one) for one in self.layout.stage.piles[2:]]
        if not isinstance(pile, Pile):
            raise Declined("something that is not a pile")
        return [(True, pile)]

    def row(self, value: Any) -> Row:
        layout = self.layout
        if isinstance(value, Row):
            return value
        if isinstance(value, tuple):
            return Row(len(value), lambda position: item_of(value, position))
        (_, last), *others = self.piles(value)

        def at(position: Number) -> Any:
            card: Any = Witness(layout, last, position)
            for test, pile in others:
                card = merged(test, Witness(layout, pile, position), card)
            return card

        size = layout.size(last)
        for test, pile in others:
            size = either(test, layout.size(pile), size)
        return Row(size, at, lambda card: slot_of(layout.place(card).pile) == value.slot)

    def held_once(self, row: Row, sample: Any) -> Callable[[Any], Test] | None:
        """A test of whether the row has an item like this sample, if it has none twice."""
        if (holds := row.holds) and isinstance(sample, OnTable) and not self.pack.may_have_twins:
            return lambda card: holds(card.number)
        if not row.is_range:
            return None
        first = row.at(1)
        step = tidy(row.at(2) - first)

        def is_in_range(item: Any) -> Test:
            value = self.face(item).value
            position = (value - first if step > 0 else first - value) // abs(step) + 1
            return all_of(between(1, position, row.length), self.look_alike(item, row.at(position)))

        return is_in_range

    def when(self, test: Test, then: Any, otherwise: Any) -> Any:
        return merged(test, then, otherwise)

    def need(self, test: Test) -> None:
        self.ledger.need(test)

    def truth(self, test: Test) -> Any:
        return truth_of(test)

    def listed(self, length: Number, at: Callable[[Number], Any], like: Any = None) -> Row:
        return Row(length, at, like and like.holds, bound=like and like.bound)

    def first_of(self, length: Number, items: tuple[Any, ...]) -> Row:
        return Row(length, self.row(items).at, bound=len(items))

    def each_of(self, items: Any) -> list[Any]:
        if not isinstance((row := self.row(items)).length, int):
            raise Declined("a hand whose size is not known")
        return [row.at(position) for position in range(1, row.length + 1)]

    def in_order(self, pile: Any, sort: Sort) -> Row:
        if not isinstance(pile, Pile):
            raise Declined("sorting a list that is not a pile")
        layout = sorted_out(self.pack, self.layout, pile, sort)
        return replace(Cards(self.pack, layout).row(pile), laid=(pile, self.layout, layout))

    def limit(self, test: Test, otherwise: str) -> None:
        self.ledger.limit(test, otherwise)

    def position_in(self, card: Any, pile: Any) -> Number:
        is_there, position = self._sought(card, pile)
        self.ledger.need(is_there)
        return position

    def holds(self, pile: Any, card: Any) -> Test:
        return self._sought(card, pile)[0]

    def _sought(self, card: Any, pile: Any) -> tuple[Test, Number]:
        if not isinstance(pile, Pile | SomePile):
            raise Declined("a search of a list that is not known")
        slot, position = whereabouts(self.layout, self.on_table(card))
        return slot == pile.slot, position

    def pile_of(self, card: Any) -> Pile | SomePile:
        slot, _ = whereabouts(self.layout, self.on_table(card))
        self.ledger.need(slot != self.layout.stage.held.slot)
        return self.layout.stage.piles[slot] if isinstance(slot, int) else SomePile(slot)

    def is_face_up(self, card: Any) -> Test:
        return self.layout.place(self.on_table(card).number).face_up == 1

    def is_playing_card(self, card: Any) -> Test:
        return self.face(card).suit > 0

    def attribute(self, name: str, card: Any) -> Any:
        face = self.face(card)
        self.ledger.expect(face.suit >= 0 if name == "value" else face.suit > 0)
        if name == "mate":
            return Face(face.value, (face.suit + 1) % 4 + 1)
        index = {"suit": face.suit - 1, "color": face.suit % 2, "rank": face.value - 1}
        return Word(name, index[name]) if name in index else face.value
