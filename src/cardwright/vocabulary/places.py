"""The terms in which a move says where it sends each card.

A move's `sends(table, card, *operands)` gives the place of `card` afterwards; a free choice also
gets its outcome. It may ask the table only for sizes, and it decides between numbers only through
`when`, so that it holds as a formula for sizes that are not known.
"""

from __future__ import annotations

from functools import singledispatch
from typing import NamedTuple, TypeVar

from cardwright.table.values import Pile

T = TypeVar("T")


class Place(NamedTuple):
    pile: Pile
    position: int  # from 1, the top
    face_up: int  # 0 or 1

    def to(self, pile: Pile, position: int) -> Place:
        return Place(pile, position, self.face_up)

    def down(self, cards: int) -> Place:
        return self.to(self.pile, self.position + cards)

    def beneath(self, pile: Pile, cards: int) -> Place:
        """Once so many cards have been laid on `pile`."""
        return self.down(cards) if self.pile is pile else self

    def turned(self, position: int) -> Place:
        return Place(self.pile, position, 1 - self.face_up)


@singledispatch
def when(condition: object, then: T, otherwise: T) -> T:
    return then if condition else otherwise


def least(one: int, other: int) -> int:
    return when(one <= other, one, other)


class Between(NamedTuple):
    """A free choice of a number. With none to choose from, it is impossible."""

    least: int
    most: int


class Mixes(NamedTuple):
    """A free choice of an order for `size` cards: any order, unless it is a riffle.

    `upper` is the size of a riffle's first packet, if that is not free too. One that `is_loose`
    allows only some of the orders that this says.
    """

    size: int
    is_riffle: bool = False
    upper: int | None = None
    is_loose: bool = False
