"""The values that a script computes with, and the ways a run can end early.

Values are hashable, and equal only if they behave alike, because the prover merges equal states.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TypeAlias

from cardwright.cards.card import COLORS, RANKS, SUITS, Card
from cardwright.cards.orders import ORDERS
from cardwright.cards.poker import HANDS


class Truth:
    """`true` or `false`. Python's own would merge with 1 and 0 in a key."""

    __slots__ = ()


TRUE, FALSE = Truth(), Truth()


class Term:
    """A suit, colour, rank, card name or poker hand: text that is compared only with its kind."""

    __slots__ = ("fellows", "kind", "text")

    def __init__(self, kind: str, text: str, fellows: dict[str, Term]) -> None:
        self.kind = kind
        self.text = text
        self.fellows = fellows  # every term of its kind


def terms_of(kind: str, texts: tuple[str, ...]) -> dict[str, Term]:
    terms: dict[str, Term] = {}
    terms.update((text, Term(kind, text, terms)) for text in texts)
    return terms


VOCABULARIES = {"suit": SUITS, "color": COLORS, "rank": RANKS, "poker hand": HANDS}
TERMS = {text: term for pair in VOCABULARIES.items() for text, term in terms_of(*pair).items()}


class Pile:
    """A place on the table. Its cards are `table.piles[pile.slot]`."""

    __slots__ = ("_places", "family", "name", "slot")

    def __init__(self, name: str, slot: int, family: str | None = None) -> None:
        self.name = name
        self.slot = slot
        self.family = family
        self._places: tuple[At, ...] = ()

    @property
    def number(self) -> int:
        """Which of its family it is."""
        return int(self.name.rpartition("[")[2][:-1])

    def places(self, size: int) -> tuple[At, ...]:
        if size > len(self._places):
            self._places += tuple(At(self, i) for i in range(len(self._places), size))
        return self._places[:size]

    def at(self, index: int) -> At:
        return self._places[index] if index < len(self._places) else self.places(index + 1)[-1]


class At:
    """The card now lying at `index` in `pile`. Good only until the next move."""

    __slots__ = ("index", "pile")

    def __init__(self, pile: Pile, index: int) -> None:
        self.pile = pile
        self.index = index


class Named:
    """The card that carries `tag`, wherever it goes."""

    __slots__ = ("tag",)

    def __init__(self, tag: int) -> None:
        self.tag = tag


class Reel:
    """A long list that a loop is going through. As one object, it costs nothing to hash."""

    __slots__ = ("items",)

    def __init__(self, items: tuple[Value, ...]) -> None:
        self.items = items


Number: TypeAlias = int | Fraction
OnTable: TypeAlias = At | Named
Value: TypeAlias = "Number | str | Term | Truth | Card | OnTable | Pile | Reel | tuple[Value, ...]"

# A value cut loose from the table, as results hand it to Python.
Plain: TypeAlias = "Number | bool | str | Card | tuple[Plain, ...]"

TEXT_CONSTANTS = (*COLORS, *SUITS)
CONSTANTS: dict[str, Value] = {
    "true": TRUE,
    "false": FALSE,
    **{text: text for text in TEXT_CONSTANTS},
    **ORDERS,
}


class Ending(Exception):
    """A run stops before the script does."""


class Impossible(Ending):
    """A move that cannot be made: the run fails."""


class FalseClaim(Ending):
    """A claim does not hold: the run fails."""


class Dropped(Ending):
    """An `assume` does not hold: the run does not count."""
