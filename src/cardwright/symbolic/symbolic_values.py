"""The values of a script, where they may not be known. A known one is as in a real run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import z3

from cardwright.cards.card import SUITS, Card, Labelled
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    either,
    looked_up,
    no,
)
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout, Numbered, OnTable
from cardwright.table.values import FALSE, TERMS, TRUE, VOCABULARIES, Pile, Term, Truth

JOKER_SUIT, NAMED_SUIT = -1, -2


@dataclass(frozen=True, eq=False)
class Face:
    """Suits count from 1, in the order of `SUITS`. A numbered card has 0."""

    value: Number
    suit: Number


@dataclass(frozen=True, eq=False)
class Word:
    """A suit, colour, rank or poker hand, as its place in `VOCABULARIES`, from 0."""

    kind: str
    index: Number


@dataclass(frozen=True, eq=False)
class SomePile:
    slot: Number


@dataclass(frozen=True, eq=False)
class Row:
    """A list. `at` counts from 1, and gives something of no meaning outside the list.

    A list of all the cards of a pile can say whether it `holds` the card with some number. One that
    is made of `stretches` gives the length of each and the period with which it repeats. A length
    that is not known may have a `bound`. A pile in another order says how it would be `laid`:
    which pile, and the table before and after.
    """

    length: Number
    at: Callable[[Number], Any]
    holds: Callable[[Number], Test] | None = None
    stretches: tuple[tuple[Number, int], ...] | None = None
    is_range: bool = False
    bound: int | None = None
    laid: tuple[Pile, Layout, Layout] | None = None

    @property
    def longest(self) -> int | None:
        return self.length if isinstance(self.length, int) else self.bound


@dataclass(frozen=True, eq=False)
class Family:
    """So many piles, where that is not known. `hints` are what a quotient by it may well be."""

    count: Number
    hints: list[Number]


def is_known(value: Any) -> bool:
    """Whether a real run could work with it and no table."""
    if isinstance(value, tuple):
        return all(map(is_known, value))
    unknown = Whole, z3.BoolRef, Face, Word, SomePile, Family, Row, OnTable, Pile
    return not isinstance(value, unknown)


def is_truth(value: Any) -> bool:
    return isinstance(value, Truth | z3.BoolRef)


def test_of(value: Any) -> Test:
    if not is_truth(value):
        raise Declined("a test that is not true or false")
    return value is TRUE if isinstance(value, Truth) else value


def truth_of(test: Test) -> Any:
    return (TRUE if test else FALSE) if isinstance(test, bool) else test


def written_face(card: Card | Face | Number) -> Face:
    if isinstance(card, Face):
        return card
    if isinstance(card, int | Whole):
        return Face(card, 0)
    if not isinstance(card, Card):
        raise Declined("something that is not a card")
    if isinstance(card, Labelled):
        return named_face(card.label)
    if card.value is None:
        return Face(0, JOKER_SUIT)
    return Face(card.value, SUITS.index(card.suit) + 1 if card.suit else 0)


def named_face(text: str) -> Face:
    return Face(int.from_bytes(b"\1" + text.encode(errors="surrogatepass")), NAMED_SUIT)


def word_of(value: Any) -> Word | None:
    term = TERMS.get(value) if isinstance(value, str) else value
    if isinstance(term, Term) and term.kind in VOCABULARIES:
        return Word(term.kind, VOCABULARIES[term.kind].index(term.text))
    return value if isinstance(value, Word) else None


def merged(test: Test, one: Any, other: Any) -> Any:
    """The first value if the test holds, and otherwise the second."""
    if isinstance(test, bool) or one is other:
        return other if test is False else one

    def both(kind: Any) -> bool:
        return isinstance(one, kind) and isinstance(other, kind)

    if both(int | Whole):
        return either(test, one, other)
    if is_truth(one) and is_truth(other):
        return truth_of(any_of(all_of(test, test_of(one)), all_of(no(test), test_of(other))))
    if both(Card | Face):
        a, b = written_face(one), written_face(other)
        return Face(either(test, a.value, b.value), either(test, a.suit, b.suit))
    if both(OnTable):
        return Numbered(either(test, one.number, other.number))
    if both(Pile | SomePile):
        return SomePile(either(test, one.slot, other.slot))
    if both(tuple) and len(one) == len(other):
        return tuple(merged(test, a, b) for a, b in zip(one, other, strict=True))
    if (first := word_of(one)) and (second := word_of(other)) and first.kind == second.kind:
        return Word(first.kind, either(test, first.index, second.index))
    raise Declined("a choice between values of that kind")


def item_of(items: Sequence[Any], position: Number) -> Any:
    if not items:
        raise Declined("an item of an empty list")
    if isinstance(position, int):
        return items[min(max(position, 1), len(items)) - 1]
    if all(type(item) is int for item in items):
        return looked_up(list(items), position - 1)
    if all(isinstance(item, Card) for item in items):
        faces = list(map(written_face, items))
        values, suits = [f.value for f in faces], [f.suit for f in faces]
        return Face(looked_up(values, position - 1), looked_up(suits, position - 1))
    result = items[-1]
    for number in range(len(items) - 1, 0, -1):
        result = merged(position == number, items[number - 1], result)
    return result
