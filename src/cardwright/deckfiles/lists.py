"""A deck written as a list, with or without numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardwright.cards.card import Card, Suitless
from cardwright.deckfiles import scanning, titles
from cardwright.deckfiles.card_ranges import check_size, written_out
from cardwright.deckfiles.context import Cards, Line, Reading
from cardwright.deckfiles.scanning import DeckError, Token, scan
from cardwright.support.wording import shortened


def from_lines(lines: list[Line], reading: Reading) -> Cards:
    heading, body = titles.split_titles(lines)
    readings, errors = set[Cards](), []
    for names in scanning.RANK_FIRST, scanning.SUIT_FIRST:
        tokens = [token for number, text in body for token in scan(text, number, names)]
        try:
            readings.add(_from_tokens(tokens, body))
        except DeckError as error:
            errors.append(error)
    if len(readings) > 1:
        raise DeckError("a number here could be a rank or a position", "Add a row of headings.")
    if not readings:
        raise max(errors, key=lambda error: error.line or 0)
    titles.warn_of_titles(heading, cards := readings.pop(), reading)
    return cards


def _from_tokens(tokens: list[Token], lines: list[Line]) -> Cards:
    for item, _ in tokens:
        if isinstance(item, DeckError):
            raise item
    tokens = written_out(tokens)
    has_suits = any(isinstance(item, Card) and item.suit for item, _ in tokens)
    if has_suits or not tokens:
        return ordered(tokens)
    if not any(item in (0, 1) for item, _ in tokens):  # every numbered list has one of these
        if len(tokens) == 1 and isinstance(tokens[0][0], int):
            raise DeckError(f"{tokens[0][0]} is a number, not a deck", "Write cards like AS..KS.")
        if marked := next((n for n, text in lines if re.match(r"\s*\d+[.)]\s+\w+$", text)), 0):
            raise DeckError("position 1 is missing", line=marked)
        return ordered([_as_value(token) for token in tokens])
    if len(tokens) == 2 and all(isinstance(item, int) for item, _ in tokens):
        raise DeckError(
            f"'{shortened(lines[0][1].strip())}' could be a number, a run of cards or one card",
            "Write a number like 1000, and a run like 1..8 or AS..8S.",
        )
    return _numbered_values(tokens)


def _numbered_values(tokens: list[Token]) -> Cards:
    """Values and positions alternate, and the 1 is a position unless both count from 1."""
    numbers = [item for item, _ in tokens if isinstance(item, int)]
    if len(numbers) == len(tokens) and numbers[::2] == sorted(numbers[1::2]):
        return ordered([(Card(n) if at % 2 else n, 0) for at, n in enumerate(numbers)])
    side = next(at for at, (item, _) in enumerate(tokens) if item in (0, 1)) % 2
    try:
        return ordered([t if at % 2 == side else _as_value(t) for at, t in enumerate(tokens)])
    except DeckError as error:
        error.hint = "Number every card, or none. Values are written A 2 3 … 10 J Q K."
        raise


def _as_value(token: Token) -> Token:
    item, line = token
    if isinstance(item, int) and not 2 <= item <= 10:
        raise DeckError(f"{item} is not a card", "Values are written A 2 3 … 10 J Q K.", line)
    return (Suitless(item), line) if isinstance(item, int) else token


def ordered(tokens: Sequence[Token]) -> Cards:
    """If the cards are numbered, the numbers decide the order."""
    cards = [item for item, _ in tokens if isinstance(item, Card)]
    numbers = [(item, line) for item, line in tokens if isinstance(item, int)]
    check_size(len(cards))
    if any(card.suit for card in cards):
        for item, line in tokens:
            if isinstance(item, Suitless):
                raise DeckError(f"{item} has no suit", "Give every card a suit, or none.", line)
    if not numbers:
        return tuple(cards)
    for start in range(0, len(tokens), 2):
        pair = tokens[start : start + 2]
        is_number = [isinstance(item, int) for item, _ in pair]
        if len(set(is_number)) < 2 or is_number[0] != isinstance(tokens[0][0], int):
            culprit, line = pair[0] if len(numbers) * 2 > len(cards) else numbers[0]
            problem = "has no position" if isinstance(culprit, Card) else "goes with no card"
            raise DeckError(f"{culprit} {problem}", "Number every card, or none.", line)
    by_position: dict[int, Card] = {}
    for (number, line), card in zip(numbers, cards, strict=True):
        if number in by_position:
            raise DeckError(f"position {number} comes twice", line=line)
        by_position[number] = card
    positions = range(first := min(1, *by_position), first + len(cards))
    if missing := [position for position in positions if position not in by_position]:
        raise DeckError(f"position {missing[0]} is missing")
    return tuple(by_position[position] for position in positions)
