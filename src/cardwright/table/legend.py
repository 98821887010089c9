"""How cards are stored: a pile is a string, one symbol a card, and a legend gives the meanings.

Strings slice, join, hash and compare at C speed. In a real run every symbol stands for one
whole card. The prover also uses symbols for cards it has partly forgotten or not yet drawn.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from cardwright.cards.card import Card
from cardwright.support.limits import LimitReached
from cardwright.support.memo import Memo
from cardwright.table.values import Value

# Facings. The last two are for undrawn cards. Each flips to its partner by `^ 1`.
DOWN, UP, AS_DRAWN, TURNED = range(4)


class Question:
    """Something that a script asks about a face, such as its suit or whether it is an ace."""

    __slots__ = ("answers", "ask")

    def __init__(self, ask: Callable[[Card], Value]) -> None:
        self.ask = ask
        self.answers: dict[str, Value] = {}


# All that is remembered of a face: its answers to some questions.
Blur: TypeAlias = frozenset[tuple[Question, Value]]
BLANK: Blur = frozenset()


class Undrawn(NamedTuple):
    """A place that will be filled from a mixture when something looks at it."""

    mixture: int
    place: int


class CardState(NamedTuple):
    face: Card | Blur | Undrawn
    facing: int | None  # None once forgotten
    tag: int | None  # set while a name refers to this very card


def drawn_as(place: CardState, card: CardState) -> CardState:
    """`card`, arriving at an undrawn `place` that may have been turned or named meanwhile."""
    facing = place.facing
    if facing in (AS_DRAWN, TURNED):
        facing = card.facing if card.facing is None else card.facing ^ (facing == TURNED)
    return CardState(card.face, facing, card.tag if place.tag is None else place.tag)


class Mixture(NamedTuple):
    """Mixed cards whose order is still open.

    A shuffle has one row, in no order. A riffle has two rows for each open stretch, to be
    interleaved into the places from the matching entry of `starts` onwards.
    """

    rows: tuple[str, ...]
    starts: tuple[int, ...] | None = None


class Forgotten(Exception):
    """Something was read that the prover had let go: a fault in it, never a verdict."""


class Legend:
    def __init__(self) -> None:
        self.meaning: dict[str, CardState] = {}
        self.symbol: Memo[CardState, str] = Memo(self._new_symbol)
        self.tags_in: Memo[str, dict[int, int]] = Memo(self._tags_in, most=20_000)
        self.undrawn_in: Memo[str, list[tuple[str, Undrawn]]] = Memo(self._undrawn_in, most=20_000)
        # By mixture and facing, the symbol of each undrawn place.
        self.undrawn: Memo[tuple[int, int | None], Memo[int, str]] = Memo(
            lambda key: Memo(lambda n: self.symbol[CardState(Undrawn(key[0], n), key[1], None)])
        )
        # By the facing of an unnamed undrawn place, what each card becomes on arriving there.
        self.arriving: Memo[int | None, Memo[int, str]] = Memo(
            lambda facing: self.translation(partial(drawn_as, CardState(BLANK, facing, None)))
        )
        # By an undrawn place and a card of its mixture, what lies there once that card is drawn.
        self.landing: Memo[tuple[str, str], str] = Memo(
            lambda key: self.symbol[drawn_as(self.meaning[key[0]], self.meaning[key[1]])], 50_000
        )
        self._flipped = self.translation(
            lambda card: card if card.facing is None else card._replace(facing=card.facing ^ 1)
        )
        self._facing = {
            True: self.translation(lambda card: card._replace(facing=UP)),
            False: self.translation(lambda card: card._replace(facing=DOWN)),
        }

    def translation(self, change: Callable[[CardState], CardState]) -> Memo[int, str]:
        """A table for `str.translate` that applies `change` to every card."""
        return Memo(lambda code: self.symbol[change(self.meaning[chr(code)])])

    def turned_over(self, cards: str) -> str:
        return cards[::-1].translate(self._flipped)

    def facing(self, cards: str, face_up: bool | None) -> str:
        return cards if face_up is None else cards.translate(self._facing[face_up])

    def answer(self, symbol: str, question: Question) -> Value | None:
        """The card's answer, or None if the card is not yet drawn."""
        if (answer := question.answers.get(symbol)) is not None:
            return answer
        face = self.meaning[symbol].face
        if isinstance(face, Undrawn):
            return None
        answer = question.ask(face) if isinstance(face, Card) else dict(face).get(question)
        if answer is None:
            raise Forgotten
        question.answers[symbol] = answer
        return answer

    def _new_symbol(self, card: CardState) -> str:
        if len(self.meaning) > sys.maxunicode:
            raise LimitReached("memory", "there were too many different cards to keep track of")
        symbol = chr(len(self.meaning))
        self.meaning[symbol] = card
        return symbol

    def _tags_in(self, cards: str) -> dict[int, int]:
        meaning = self.meaning
        return {tag: i for i, card in enumerate(cards) if (tag := meaning[card].tag) is not None}

    def _undrawn_in(self, cards: str) -> list[tuple[str, Undrawn]]:
        faces = ((card, self.meaning[card].face) for card in cards)
        return [(card, face) for card, face in faces if isinstance(face, Undrawn)]
