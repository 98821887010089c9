"""What sort of thing each name and expression in a script stands for, as far as can be seen."""

from __future__ import annotations

from typing import Literal, TypeAlias

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.table.values import CONSTANTS
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.functions import Gives
from cardwright.vocabulary.traffic import Names

Sort: TypeAlias = Literal["card", "cards", "pile", "piles", "number", "numbers", "other"]

_ITEMS: dict[Sort, Sort] = {"cards": "card", "pile": "card", "piles": "pile", "numbers": "number"}
_LISTS: dict[Sort, Sort] = {"card": "cards", "pile": "piles", "number": "numbers"}
_NUMBERS = ("size", "position", "value", "count", "sum", "letters", "min", "max", "abs", "rising")


class Sorts:
    def __init__(self, script: Script) -> None:
        self.sorts: dict[str, Sort] = dict.fromkeys(script.implicit_piles, "pile")
        self.sorts |= {
            p.name: "piles" for p in script.parts if isinstance(p, s.EmptyPile) and p.count
        }
        for part in script.parts:
            if name := part.name if isinstance(part, s.Each) else s.bound_name(part):
                sort = self._given_by(part)
                # A name that changes its sort is just a name.
                is_steady = self.sorts.setdefault(name, sort) == sort or isinstance(part, s.Each)
                self.sorts[name] = self.sorts[name] if is_steady or sort == "other" else "other"
        faces = (p.faces for p in script.parts if isinstance(p, s.NewPile))
        self.has_suits = not any(self.sort(one) == "numbers" for one in faces)

    def sort(self, node: s.Expression) -> Sort:
        match node:
            case s.Name(text):
                is_stack = isinstance(CONSTANTS.get(s.as_written(text).lower()), tuple)
                return self.sorts.get(text, "cards" if is_stack else "other")
            case s.Literal(int()):
                return "number"
            case s.Literal(Card()):
                return "card"
            case s.Range():
                return "numbers"
            case s.ListOf((first, *_)):
                return _LISTS.get(self.sort(first), "other")
            case s.Each(body, name, source):
                self.sorts.setdefault(name, self.item_of(source))
                return _LISTS.get(self.sort(body), "other")
            case s.Index(source, position):
                item = self.item_of(source)
                return _LISTS.get(item, "other") if self.sort(position) == "numbers" else item
            case s.Arithmetic(operands):
                lists = [sort for sort in map(self.sort, operands) if sort in _ITEMS]
                return _LISTS[_ITEMS[lists[0]]] if lists else "number"
            case s.Call(function, _) if function in _NUMBERS:
                return "number"
            case s.Call("cards", _):
                return "cards"
            case s.Call(function, (first, *_)) if function in FUNCTIONS:
                item = self.item_of(first)
                gives: dict[Gives | None, Sort] = {
                    Gives.ITEM: item,
                    Gives.PILE: "pile",
                    Gives.ITEMS: _LISTS.get(item, "other"),
                }
                return gives.get(FUNCTIONS[function].gives, "other")
        return "other"

    def item_of(self, source: s.Expression) -> Sort:
        return _ITEMS.get(self.sort(source), "other")

    def _given_by(self, part: s.Node) -> Sort:
        match part:
            case s.NewPile() | s.EmptyPile(_, None):
                return "pile"
            case s.EmptyPile():
                return "piles"
            case s.Let(_, value):
                return self.sort(value)
            case s.For(_, source) | s.Each(_, _, source):
                return self.item_of(source)
            case s.Move(form) if isinstance(traffic := MOVES[form].traffic, Names):
                return self.item_of(*MOVES[form].operands(part)[traffic.options])
        return "other"
