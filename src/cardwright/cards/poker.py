"""Ranking a poker hand of five playing cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from cardwright.cards.card import Card

HANDS = (
    "high card", "pair", "two pair", "three of a kind", "straight",
    "flush", "full house", "four of a kind", "straight flush",
)  # fmt: skip
_BY_COPIES = {
    (2, 1): "pair",
    (2, 2): "two pair",
    (3, 1): "three of a kind",
    (3, 2): "full house",
    (4, 1): "four of a kind",
    (5,): "four of a kind",  # from more than one deck
}
_ACE_LOW = [14, 5, 4, 3, 2]


@lru_cache(maxsize=1 << 16)
def best(hand: tuple[Card, ...]) -> tuple[int, list[int]]:
    """The strength of its best five cards."""
    return strength(hand) if len(hand) == 5 else max(map(best, combinations(hand, 5)))


def strength(hand: Sequence[Card]) -> tuple[int, list[int]]:
    """The place of the hand's kind in HANDS, and the values that break a tie."""
    copies = Counter(14 if card.value == 1 else card.value or 0 for card in hand)
    values = sorted(copies.elements(), key=lambda value: (copies[value], value), reverse=True)
    kinds = [_BY_COPIES.get(tuple(sorted(copies.values(), reverse=True)[:2]), "high card")]
    values = [5, 4, 3, 2, 1] if values == _ACE_LOW else values
    is_straight = len(copies) == 5 and values[0] - values[4] == 4
    is_flush = len({card.suit for card in hand}) == 1
    kinds += ["straight"] * is_straight + ["flush"] * is_flush
    kinds += ["straight flush"] * (is_straight and is_flush)
    return max(map(HANDS.index, kinds)), values
