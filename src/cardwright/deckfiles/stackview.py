"""StackView's files: a stack number and then a card, in deck order. The number is no position."""

from __future__ import annotations

import re

from cardwright.deckfiles.context import Cards, Line, Reading
from cardwright.deckfiles.lists import ordered
from cardwright.deckfiles.scanning import DeckError, is_one_card, one_card
from cardwright.deckfiles.titles import is_blank, is_comment, split_titles, warn_of_titles


def _entries(lines: list[Line]) -> list[Line]:
    """Without settings such as BackDesign=Blue."""
    return [
        (number, text.strip())
        for number, whole in lines
        for text in whole.splitlines()
        if not (is_blank(text) or is_comment(text) or re.match(r"\s*[A-Za-z]{3,}\w*\s*=", text))
    ]


def is_stackview(lines: list[Line], suffix: str) -> bool:
    if any(re.match(r"\s*backdesign\s*=", text, re.I) for _, text in lines):
        return True
    return suffix == ".svf" and any(text.isdigit() for _, text in _entries(lines))


def from_stackview(lines: list[Line], reading: Reading) -> Cards:
    heading, entries = split_titles(_entries(lines))
    for number, text in entries[::2]:
        if not text.isdigit():
            raise DeckError("a StackView file should have a stack number here", line=number)
    if len(entries) % 2:
        raise DeckError("this stack number has no card", line=entries[-1][0])
    for number, text in entries[1::2]:
        if not is_one_card(text):
            raise DeckError(f"'{text[:60]}' is not one card", line=number)
    cards = ordered([(one_card(text, number), number) for number, text in entries[1::2]])
    warn_of_titles(heading, cards, reading)
    return cards


def refuse_look_alike(lines: list[Line], cards: Cards) -> None:
    """Without its suffix or its last line, such a file looks just like a numbered list."""
    if sum(text.strip().isdigit() for _, text in lines) != len(cards):
        return
    try:
        is_ambiguous = from_stackview(lines, Reading()) != cards
    except DeckError:
        return
    if is_ambiguous:
        raise DeckError(
            "cannot tell whether these numbers are positions, or StackView's stack numbers",
            "For positions, put each on the line of its card. For StackView, end the name in .svf.",
        )
