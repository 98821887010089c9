"""The named deck orders, top card first."""

from __future__ import annotations

from collections.abc import Iterable

from cardwright.cards.card import SUITS, Card
from cardwright.cards.spellings import card_of

_UP = range(1, 14)

# Juan Tamariz's stack.
_MNEMONICA = (
    "4C 2H 7D 3C 4H 6D AS 5H 9S 2S QH 3D QC 8H 6S 5S 9H KC 2D JH 3S 8S 6H TC 5D KD "
    "2C 3H 8D 5C KS JD 8C TS KH JC 7S TH AD 4S 7H 4D AC 9C JS QD 7C QS TD 6C AH 9D"
)
# Simon Aronson's stack.
_ARONSON = (
    "JS KC 5C 2H 9S AS 3H 6C 8D AC TS 5H 2D KD 7D 8C 3S AD 7S 5S QD AH 8S 3D 7H QH "
    "5D 7C 4H KH 4D TD JC JH TC JD 4S TH 6H 3C 2S 9H KS 6S 4C 8H 9C QS 6D QC 2C 9D"
)


def _listed(codes: str) -> tuple[Card, ...]:
    return tuple(card_of(*code) for code in codes.split())


def _suit(suit: str, values: Iterable[int]) -> tuple[Card, ...]:
    return tuple(Card(value, suit) for value in values)


def _rotating(values: list[int]) -> tuple[Card, ...]:
    """A cycle of thirteen values against the suits in CHaSeD order."""
    return tuple(Card(values[i % 13], SUITS[i % 4]) for i in range(52))


ORDERS: dict[str, tuple[Card, ...]] = {
    "standard": tuple(card for suit in SUITS for card in _suit(suit, _UP)),
    "new_deck": (
        *_suit("hearts", _UP),
        *_suit("clubs", _UP),
        *_suit("diamonds", reversed(_UP)),
        *_suit("spades", reversed(_UP)),
    ),
    # The order in which the Spanish maker packs a new deck.
    "fournier": (
        *_suit("spades", _UP),
        *_suit("hearts", _UP),
        *_suit("diamonds", reversed(_UP)),
        *_suit("clubs", reversed(_UP)),
    ),
    "si_stebbins": _rotating([3 * i % 13 + 1 for i in range(13)]),
    "eight_kings": _rotating([8, 13, 3, 10, 2, 7, 9, 5, 12, 4, 1, 6, 11]),
    "mnemonica": _listed(_MNEMONICA),
    "aronson": _listed(_ARONSON),
}

# As they are called in a sentence.
TITLES = {
    "standard": "suits in order",
    "new_deck": "a new Bicycle deck",
    "fournier": "a new Fournier deck",
    "si_stebbins": "Si Stebbins",
    "eight_kings": "Eight Kings",
    "mnemonica": "Mnemonica",
    "aronson": "Aronson",
}
