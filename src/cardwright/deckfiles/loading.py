"""A deck given as a file, a named order or the cards themselves; and what may be wrong with it."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from cardwright.cards.card import JOKER, Card
from cardwright.cards.orders import ORDERS
from cardwright.cards.spellings import unquoted
from cardwright.deckfiles.context import Cards, Reading
from cardwright.deckfiles.layouts import from_text
from cardwright.deckfiles.scanning import DeckError
from cardwright.support import limits
from cardwright.support.errors import CardwrightError, did_you_mean
from cardwright.support.files import decoded, read_bytes
from cardwright.support.wording import joined, ranges, shortened

Warn: TypeAlias = Callable[[str], None]

_MOST_BYTES = 20 * limits.DECK_CHARACTERS
_NEARLY_FULL = 48
_MOST_SLIPS = 6


def load_deck(deck: str, warn: Warn | None = None) -> Cards:
    is_file = os.path.exists(_file_and_choices(deck)[0])
    return read_deck_file(deck, warn) if is_file else deck_from_text(deck, warn)


def read_deck_file(name: str, warn: Warn | None = None) -> Cards:
    """FILE, or FILE#STACK for one of several stacks in it."""
    file, *choices = _file_and_choices(name)
    return deck_from_bytes(read_bytes(Path(file), _MOST_BYTES), file, choices, warn)


def deck_from_bytes(data: bytes, file: str, choices: list[str], warn: Warn | None = None) -> Cards:
    reading = Reading(file, choices, Path(file).suffix.lower())
    if reading.suffix in (".xlsx", ".xlsm"):
        from cardwright.deckfiles.workbooks import from_workbook

        cards = from_workbook(data, reading)
    else:
        cards = from_text(decoded(data, file, limits.DECK_CHARACTERS), reading)
    if reading.choices:
        message = f"there is no stack called '{shortened(reading.choices[0])}' in {reading.file}"
        raise DeckError(message, "It holds one deck, so leave out the # and the name.")
    return _checked(cards, file, reading, warn)


def card_text_warnings(text: str) -> list[str]:
    """What is odd about `cards(text)`. Text that cannot be read gets its error elsewhere."""
    warnings: list[str] = []
    with suppress(DeckError):
        _checked(from_text(text, reading := Reading()), text, reading, warnings.append)
    return warnings


def _file_and_choices(name: str) -> list[str]:
    """A file's own name may have a # in it, so the longest name that exists is taken."""
    name = name if os.path.exists(name) else unquoted(name)
    parts = name.split("#")
    for end in range(min(len(parts), 10), 0, -1):
        if os.path.isfile(file := "#".join(parts[:end])):
            return [file, *filter(None, parts[end:])]
    return [name]


def deck_from_text(deck: str, warn: Warn | None = None) -> Cards:
    deck, reading = unquoted(deck), Reading()
    if order := ORDERS.get(deck.strip().lower().replace("-", "_").replace(" ", "_")):
        return order
    try:
        return _checked(from_text(deck, reading), deck, reading, warn)
    except DeckError as error:
        guess = did_you_mean(deck, ORDERS)
        if guess or re.fullmatch(r".*\w\.[a-z]{2,4}(#.*)?", deck):
            message = f"'{shortened(deck)}' is not a file, a named order or some cards"
            raise CardwrightError(message, guess) from None
        error.line = error.line if "\n" in deck else None
        raise


def numbered_cards(text: str) -> Cards:
    """Whole numbers and runs of them, as numbered cards. Anything else gives none.

    >>> [card.value for card in numbered_cards("2, 1..3")], numbered_cards("1 AS")
    ([2, 1, 2, 3], ())
    """
    numbers: list[int] = []
    for word in text.replace(",", " ").split():
        if not (run := re.fullmatch(r"([0-9]{1,7})(?:\.\.([0-9]{1,4}))?", word)):
            return ()
        first, last = int(run[1]), int(run[2] or run[1])
        numbers += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        if len(numbers) > limits.LIST_ITEMS:
            return ()
    return tuple(map(Card, numbers))


def one_to_n(text: str) -> Cards:
    """The same, but only for the numbers from 1 up in some order, which can mean nothing else."""
    cards = numbered_cards(text)
    return cards if {card.value for card in cards} == {*range(1, len(cards) + 1)} else ()


def _checked(cards: Cards, name: str, reading: Reading, warn: Warn | None) -> Cards:
    if not cards:
        raise DeckError(f"there are no cards in '{shortened(name)}'")
    if warn:
        for warning in (*reading.warnings, *deck_warnings(cards)):
            warn(warning)
    return cards


def named_order(cards: Sequence[Card]) -> str | None:
    """Which named order this is, perhaps cut or read from the other end."""
    plain = tuple(card for card in cards if card != JOKER)
    for name, order in ORDERS.items():
        for how, read in ("", plain), (", reversed", plain[::-1]):
            cut = order.index(read[0]) if read and read[0] in order else 0
            if read == order[cut:] + order[:cut]:
                return name + f", cut at {cut}" * bool(cut) + how
    return None


def deck_warnings(cards: Sequence[Card]) -> Iterator[str]:
    counts = Counter(card for card in cards if card.suit)
    if not _NEARLY_FULL <= counts.total() <= 104 - _NEARLY_FULL:
        return
    repeats = [card.code for card, copies in counts.items() if copies > 1]
    lacks = [card.code for card in ORDERS["standard"] if card not in counts]
    faults = [
        f"{verb} {joined(codes)}"
        for verb, codes in (("repeats", repeats), ("lacks", lacks))
        if codes
    ]
    if faults and len(repeats) <= _MOST_SLIPS:
        yield f"this deck {' and '.join(faults)}"
    for name, order in ORDERS.items():
        slips = [n for n, (a, b) in enumerate(zip(cards, order, strict=False), 1) if a != b]
        if 0 < len(slips) <= _MOST_SLIPS:
            wanted = joined([order[n - 1].code for n in slips])
            yield f"it is nearly {name}, which has {wanted} at position {ranges(slips)}"
