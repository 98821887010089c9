"""Codes in which the order of some cards that are seen picks out a card that is not."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, cast

from cardwright.cards.card import RANKS, SUITS, Card
from cardwright.explaining.decoding import Rows
from cardwright.support.budget import budget
from cardwright.table.values import Plain

_RANKINGS = ("suit", "value"), ("value", "suit")


def orders_of(rows: Rows) -> tuple[int, int] | None:
    """If some cards are seen, and their order picks the answer: how many, and from how many."""
    answers: dict[frozenset[Plain], set[Plain]] = {}
    for seen, answer in rows:
        budget.check(2)
        cards = seen[0] if len(seen) == 1 and isinstance(seen[0], tuple) else ()
        if not (cards and all(isinstance(x, Card) for x in cards)) or answer in cards:
            return None
        answers.setdefault(frozenset(cards), set()).add(answer)
    sizes, most = {*map(len, answers)}, max(map(len, answers.values()), default=0)
    is_one_card = isinstance(rows[0][1], Card)
    return (min(sizes), most) if is_one_card and len(sizes) == 1 and most > 1 else None


class Signal(NamedTuple):
    """The answer is of the suit of the card seen `at` one place, and further on in value.

    `gaps` says how far, for each way in which the other cards rank when they are sorted `by` that.
    """

    at: int
    by: tuple[str, str]
    gaps: Mapping[tuple[int, ...], int]


def signal(rows: Rows) -> Signal | None:
    """For rows that have `orders_of`."""
    cases = cast("list[tuple[tuple[Card, ...], Card]]", [(seen[0], x) for seen, x in rows])
    size = len(cases[0][0])
    for at, by in product(range(size) if size in (3, 4) else (), _RANKINGS):
        budget.check(len(cases))
        if all(cards[at].suit == answer.suit is not None for cards, answer in cases):
            pairs = {
                (_ranking([*cards[:at], *cards[at + 1 :]], by), _gap(cards[at], answer))
                for cards, answer in cases
            }
            if len(dict(pairs)) == len(pairs):
                return Signal(at, by, dict(sorted(pairs, key=lambda pair: pair[1])))
    return None


def _gap(card: Card, later: Card) -> int:
    return ((later.value or 0) - (card.value or 0)) % len(RANKS)


def _ranking(cards: Sequence[Card], by: tuple[str, str]) -> tuple[int, ...]:
    numbers = ({"suit": SUITS.index(x.suit or SUITS[0]), "value": x.value or 0} for x in cards)
    keys = [(one[by[0]], one[by[1]]) for one in numbers]
    return tuple(sorted(keys).index(key) for key in keys)
