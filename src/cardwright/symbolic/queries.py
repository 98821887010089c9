"""What can be asked of cards and piles on one layout."""

from __future__ import annotations

from typing import Any

from cardwright.cards.card import Card
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    either,
    slot_of,
)
from cardwright.symbolic.face_table import Pack
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout, Numbered, OnTable, Witness, whereabouts
from cardwright.symbolic.symbolic_values import (
    JOKER_SUIT,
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

    def called(self, name: str, arguments: list[Any]) -> Any:
        ledger, layout = self.ledger, self.layout
        match name, arguments:
            case "size", [source]:
                return self.row(source).length
            case "copy", [source]:
                return self.row(source)
            case "reversed", [source]:
                row = self.row(source)
                return Row(row.length, lambda i: row.at(row.length + 1 - i), row.holds)
            case "top" | "bottom", [source]:
                ledger.need((row := self.row(source)).length > 0)
                return row.at(1 if name == "top" else row.length)
            case "position", [card, Pile() | SomePile() as pile]:
                slot, position = whereabouts(layout, self.on_table(card))
                ledger.need(slot == pile.slot)
                return position
            case "holds", [Pile() | SomePile() as pile, card]:
                return truth_of(whereabouts(layout, self.on_table(card))[0] == pile.slot)
            case "pile_of", [card]:
                slot, _ = whereabouts(layout, self.on_table(card))
                ledger.need(slot != layout.stage.held.slot)
                return layout.stage.piles[slot] if isinstance(slot, int) else SomePile(slot)
            case "face_up", [card]:
                return truth_of(layout.place(self.on_table(card).number).face_up == 1)
            case "value" | "suit" | "color" | "rank" | "mate", [card]:
                return self._attribute(name, self.face(card))
            case "abs", [number]:
                return either((number := self.number(number)) < 0, -number, number)
            case "min" | "max", [first, second]:
                a, b = self.number(first), self.number(second)
                return either(a <= b if name == "min" else a >= b, a, b)
        raise Declined(f"{name}(…) of something that is not known")

    def _attribute(self, name: str, face: Face) -> Any:
        self.ledger.expect(face.suit != JOKER_SUIT if name == "value" else face.suit > 0)
        if name == "mate":
            return Face(face.value, (face.suit + 1) % 4 + 1)
        index = {"suit": face.suit - 1, "color": face.suit % 2, "rank": face.value - 1}
        return Word(name, index[name]) if name in index else face.value
