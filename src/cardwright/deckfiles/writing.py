"""A deck as text, in each format that `deck convert` offers."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence

from cardwright.cards.card import JOKER, Card
from cardwright.support.errors import CardwrightError
from cardwright.support.spreadsheets import csv_text


def _text(cards: Sequence[Card]) -> str:
    lines = (cards[start : start + 13] for start in range(0, len(cards), 13))
    return "".join(" ".join(card.code for card in line) + "\n" for line in lines)


def _csv(cards: Sequence[Card]) -> str:
    rows = ([str(n), card.code, card.name or ""] for n, card in enumerate(cards, 1))
    return csv_text([["position", "card", "name"], *rows])


def _stackview(cards: Sequence[Card]) -> str:
    if JOKER in cards:
        raise CardwrightError("a StackView file cannot hold a joker")
    if not all(card.suit for card in cards):
        raise CardwrightError("a StackView file cannot hold a value with no suit")
    if len(cards) != 52:
        message = f"StackView reads only files of 52 cards, and this deck has {len(cards):,}"
        raise CardwrightError(message, "Convert it to text, csv or json instead.")
    pairs = (f"{n}\r\n{card.code.replace('T', '10')}\r\n" for n, card in enumerate(cards, 1))
    return "".join(pairs) + "BackDesign=BicycleSolitaireBlue"


WRITERS: dict[str, Callable[[Sequence[Card]], str]] = {
    "text": _text,
    "csv": _csv,
    "json": lambda cards: json.dumps({"cards": [card.code for card in cards]}) + "\n",
    "svf": _stackview,
}
