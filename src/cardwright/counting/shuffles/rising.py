"""Piles of which nothing is read but the number of rising sequences.

If such a pile starts in order, all orders with the same number stay equally likely through any
riffles and shuffles, whatever is read on the way. So one of them can stand for all.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.shuffles.eulerian import orders_by_rising, riffled_further
from cardwright.language.kinds import Shapes, places
from cardwright.support.budget import budget
from cardwright.table.coercions import as_number
from cardwright.table.table import Table
from cardwright.table.values import Pile
from cardwright.vocabulary.choices import CHOOSE
from cardwright.vocabulary.list_functions import rising

_MIXINGS = ("riffle {pile}", "shuffle {pile}")


def only_rising_is_read(code: flow.Code, shapes: Shapes, open_ended: set[int]) -> bool:
    """Whether every pile starts in order, and is only mixed, measured and read by `rising`."""

    def is_named(pile: object) -> bool:
        if isinstance(pile, s.Name | s.Literal):
            return {part[:2] for part in shapes.of(pile)} == {(0, "pile")}
        return False

    def is_harmless(part: s.Node) -> bool:
        match part:
            case s.Call("rising" | "size", (pile,)) | s.Let(_, pile) if is_named(pile):
                return True
            case s.Move(form, operands) if form != CHOOSE:
                return form in _MIXINGS and is_named(operands[0])
            case s.NewPile(_, faces):
                return _is_in_order(faces)
        reaches_cards = isinstance(part, s.Expression) and places(shapes.of(part))
        return not reaches_cards and all(map(is_harmless, s.children(part)))

    return (
        any(isinstance(part, s.Call) and part.function == "rising" for part in s.walk(*code))
        and all(map(is_harmless, code))
        and not any(isinstance(code[index], s.Move) for index in open_ended)
    )


def _is_in_order(faces: s.Expression) -> bool:
    numbers = faces.value if isinstance(faces, s.Literal) else None
    if not (isinstance(numbers, tuple) and all(type(number) is int for number in numbers)):
        return False
    return sorted(set(numbers)) in (list(numbers), list(numbers[::-1]))


def by_rising(table: Table, pile: Pile, riffles: int | None) -> Iterator[tuple[str, int, int]]:
    """An order for each number that the riffles can give, or else a shuffle.

    With each go its cases from all the orders that the pile now stands for, and how many those are.
    """
    places = sorted(table.cards_of(pile), key=lambda place: as_number(table, place))
    cards = "".join(map(table.symbol_at, places))
    alike = orders_by_rising(len(cards))
    if riffles:
        now = cast(int, rising(table, pile))
        each, among = riffled_further(len(cards), now, riffles), alike[now - 1]
    else:
        each, among = [1] * len(cards), 1
    for sequences, (ways, orders) in enumerate(zip(each, alike, strict=True), 1):
        budget.check(len(cards) // 4)
        if ways:
            yield cards[:sequences][::-1] + cards[sequences:], ways * orders, among
