"""A dealing pattern, and the questions that can be put to it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from cardwright.dealing import card_names, dealt_order, josephus
from cardwright.dealing.arrangement import Arrangement
from cardwright.dealing.formulas import Formula, formula
from cardwright.dealing.notation import pattern_form, read_pattern
from cardwright.dealing.rhythm import Irregular, Repeating, Rhythm
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import grouped

T = TypeVar("T")


class Pattern:
    """How many cards go under before each deal. Positions and deals count from 1, from the top.

    It is made from text such as "UD" or "every:3", from a list of skips to be repeated, from an
    iterator of skips, or from a function that gives the skip before deal 1, 2, 3 …

    >>> Pattern("every:3").last(41)
    31
    >>> Pattern(lambda deal: deal**2).order(5)
    [2, 3, 4, 5, 1]
    """

    def __init__(self, pattern: str | Callable[[int], int] | Iterable[int]) -> None:
        self._given = pattern
        self._form = pattern_form(pattern)[0] if isinstance(pattern, str) else ""
        if self._form != "spell-name":  # which has no skips until its cards are known
            self._rhythm = _rhythm_of(pattern)

    @cached_property
    def _rhythm(self) -> Rhythm:
        return _rhythm_of(self._given)

    @property
    def _identity(self) -> object:
        return self._rhythm.identity if "_rhythm" in vars(self) else self._form

    def skips(self) -> Iterator[int]:
        """The number of unders before each deal, without end."""
        return self._rhythm.skips()

    def order(self, n: int) -> Arrangement:
        """The starting positions of n cards, in the order that they are dealt."""
        return dealt_order.order(self._rhythm, _cards(n))

    def stack(self, n: int) -> Arrangement:
        """How to arrange 1..n, from the top, so that they are dealt in order."""
        return dealt_order.stack(self._rhythm, _cards(n))

    def arrange(self, wanted: Iterable[T]) -> list[T]:
        """How to arrange these things, from the top, so that they are dealt in this order."""
        things = list(wanted)
        return [things[deal - 1] for deal in fitted(self, things).stack(len(things))]

    def last(self, n: int) -> int:
        """The starting position of the card that is dealt last."""
        return self.nth(n, n)

    def nth(self, n: int, j: int) -> int:
        """The starting position of the j-th card dealt."""
        return josephus.nth(self._rhythm, _cards(n), _one_of(n, j, "J"))

    def when(self, n: int, k: int) -> int:
        """Which deal takes the card that started at position k."""
        return josephus.when(self._rhythm, _cards(n), _one_of(n, k, "K"))

    def moves(self, n: int) -> int:
        """The number of unders and deals, up to the last deal."""
        return josephus.moves(self._rhythm, _cards(n))

    def formula(self) -> Formula:
        """The recurrence for the last card and any closed form, with their argument.

        >>> Pattern("UD").formula().closed_form
        'L(n) = 2n + 1 - P, where P is the least that is n + 1 or more among 1, 2, 4 …'
        """
        return formula(self._rhythm)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"Pattern({self._given!r})"

    def __str__(self) -> str:
        return self._given if isinstance(self._given, str) else repr(self)


def fitted(pattern: Pattern, wanted: Sequence[object]) -> Pattern:
    """The pattern that deals `wanted`: itself, unless it spells the cards' own names."""
    card_names.check_spelling(pattern._form, wanted)
    if pattern._form not in card_names.FORMS or not wanted:
        return pattern
    result = Pattern([card_names.skip_for(thing, pattern._form) for thing in wanted])
    result._given = pattern._given
    return result


def _rhythm_of(pattern: str | Callable[[int], int] | Iterable[int]) -> Rhythm:
    if isinstance(pattern, str):
        return read_pattern(pattern)
    if callable(pattern):
        return Irregular(lambda deal: _skip(pattern(deal)))
    if not isinstance(pattern, Iterable):
        raise CardwrightError(f"a pattern is text, a function or some skips, not {pattern!r}")
    if not isinstance(pattern, Collection) or isinstance(pattern, range):
        return Irregular(_remembering(iter(pattern)))
    if not len(pattern):
        raise CardwrightError("a pattern with no skips never deals")
    return Repeating([], list(map(_skip, pattern)))


def _remembering(skips: Iterator[int]) -> Callable[[int], int]:
    """An iterator can be read only once, and some questions read the skips backwards."""
    seen: list[int] = []

    def skip(deal: int) -> int:
        if deal > len(seen):
            seen.extend(map(_skip, islice(skips, deal - len(seen))))
        if deal > len(seen):
            raise CardwrightError(f"the skips ran out after {len(seen):,} deals")
        return seen[deal - 1]

    return skip


def _whole(number: Any, what: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise CardwrightError(f"{what} must be a whole number, not {number!r}") from None


def _skip(given: object) -> int:
    if (skip := _whole(given, "a skip")) < 0:
        raise CardwrightError(f"a skip cannot be negative, and one is {grouped(skip)}")
    return skip


def _cards(n: int) -> int:
    if (n := _whole(n, "N, the number of cards,")) < 1:
        raise CardwrightError(f"N, the number of cards, must be at least 1, not {grouped(n)}")
    return n


def _one_of(n: int, number: int, letter: str) -> int:
    if not 1 <= (number := _whole(number, letter)) <= n:
        raise CardwrightError(
            f"{letter} must be from 1 to the number of cards, {grouped(n)}, not {grouped(number)}"
        )
    return number
