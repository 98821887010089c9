"""What is printed on a card."""

from __future__ import annotations

from dataclasses import dataclass

from cardwright.support.wording import digits

RANKS = (
    "ace", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip
SUITS = ("clubs", "hearts", "spades", "diamonds")
COLORS = ("red", "black")

RANK_LETTERS = "A23456789TJQK"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♥♠♦", strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    """A face: a playing card, a numbered card (no suit) or the joker (no value either).

    >>> ten = Card(10, "hearts")
    >>> ten.code, str(ten), ten.name, ten.color
    ('TH', '10♥', 'ten of hearts', 'red')
    """

    value: int | None
    suit: str | None = None

    @property
    def number(self) -> int | None:
        """The number of a numbered card."""
        return None if self.suit else self.value

    @property
    def rank(self) -> str | None:
        return RANKS[self.value - 1] if self.suit and self.value else None

    @property
    def color(self) -> str | None:
        if self.suit is None:
            return None
        return "red" if self.suit in ("hearts", "diamonds") else "black"

    @property
    def name(self) -> str | None:
        if self.value is None:
            return "joker"
        return f"{self.rank} of {self.suit}" if self.suit else None

    @property
    def code(self) -> str:
        """The card as a script writes it."""
        if self.value is None:
            return "JOKER"
        if self.suit is None:
            return digits(self.value)
        return RANK_LETTERS[self.value - 1] + self.suit[0].upper()

    def __str__(self) -> str:
        if self.suit is None:
            return self.code
        return self.code[0].replace("T", "10") + SUIT_SYMBOLS[self.suit]


JOKER = Card(None)


@dataclass(frozen=True, slots=True)
class Labelled(Card):
    """A card with only a name on it, such as a "land"."""

    label: str = ""

    @property
    def name(self) -> str:
        return self.label

    @property
    def code(self) -> str:
        return f'"{self.label}"'

    def __str__(self) -> str:
        return self.label


class Suitless(Card):
    """A value with no suit, as magicians print stacks. Scripts get a numbered card for it.

    >>> [str(Suitless(value)) for value in (1, 10, 12)], Suitless(12).name
    (['A', '10', 'Q'], 'queen')
    """

    __slots__ = ()

    @property
    def number(self) -> None:
        return None

    @property
    def rank(self) -> str:
        return RANKS[(self.value or 0) - 1]

    @property
    def name(self) -> str:
        return self.rank

    @property
    def code(self) -> str:
        return RANK_LETTERS[(self.value or 0) - 1].replace("T", "10")


def for_scripts(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(Card(card.value) if isinstance(card, Suitless) else card for card in cards)
