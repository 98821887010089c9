"""The terms in which a function gives its rule. `symbolic` supplies them, with Z3 behind.

Numbers add and compare as usual, but a rule decides between values only through `when`. Whatever
the algebra cannot take, it declines, so a rule need not check its arguments.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol


class Algebra(Protocol):
    def when(self, test: Any, then: Any, otherwise: Any) -> Any: ...

    def need(self, test: Any) -> None:
        """The run fails unless this holds."""

    def limit(self, test: Any, otherwise: str) -> None:
        """The rule is right only where this holds."""

    def equal(self, a: Any, b: Any) -> Any: ...

    def truth(self, test: Any) -> Any:
        """A test, as a value of the language."""

    def number(self, value: Any) -> Any: ...

    def attribute(self, name: str, card: Any) -> Any:
        """Its value, rank, suit, color or mate."""

    def is_playing_card(self, card: Any) -> Any: ...

    def row(self, items: Any) -> Any:
        """A list or a pile, with its `length`, and the item `at` any position."""

    def listed(self, length: Any, at: Callable[[Any], Any], like: Any = None) -> Any:
        """A new list. It may have just the items of a row that it is `like`."""

    def first_of(self, length: Any, items: tuple[Any, ...]) -> Any:
        """A list of so many of these items."""

    def each_of(self, items: Any) -> list[Any]:
        """The items of a list whose length is known."""

    def in_order(self, pile: Any, sort: Callable[[tuple[Any, ...]], Any]) -> Any:
        """Its cards, in the order that `sort` gives to any known ones."""

    def same(self, one: Any, other: Any) -> Any:
        """Whether two lists have the same cards or numbers, in any order."""

    def position(self, sought: Any, items: Any) -> Any: ...

    def holds(self, pile: Any, card: Any) -> Any: ...

    def pile_of(self, card: Any) -> Any: ...

    def is_face_up(self, card: Any) -> Any: ...

    def tally(self, name: str, items: Any) -> Any:
        """The all, any, distinct, count or sum of a tally's one argument."""
