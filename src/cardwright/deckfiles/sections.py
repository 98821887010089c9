"""A page or sheet cut at its headings, each of which may name a stack."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from cardwright.cards.orders import ORDERS
from cardwright.deckfiles.column_roles import is_suit, is_value, role_of
from cardwright.deckfiles.context import Cards, Reading, Row, Stack
from cardwright.deckfiles.scanning import (
    DeckError,
    is_face,
    items_in,
    mentions_a_card,
    mostly_cards,
)
from cardwright.deckfiles.titles import is_blank, is_comment, is_marked, is_title, resembles_a_card
from cardwright.support.wording import shortened

Reader: TypeAlias = Callable[[list[Row], Reading], Cards]

_SENTENCE = re.compile(r"([^\W\d]+,? ){5}.*\.")


class _Section(NamedTuple):
    heading: str
    rows: list[Row]

    @property
    def name(self) -> str:
        return self.heading.strip(' \t#:*=-[],;"')


def from_sections(rows: list[Row], read: Reader, reading: Reading) -> Cards:
    """`read` reads one stack. A line of text is a row of one cell."""
    sections = _sections(rows)

    def read_part(part: list[Row], reading: Reading) -> Cards:
        return read(_without_notes(part, reading), reading)

    stacks = [Stack(section.name, partial(read_part, section.rows)) for section in sections]
    if len(sections) < 2:
        if sections and reading.choices[:1] == [sections[0].name]:
            reading.choices.pop(0)
        return read_part(rows, reading)
    # "# " also starts a comment, and comments may mark off the parts of one whole deck.
    if all(is_comment(section.heading) for section in sections[1:]) and not reading.choices:
        with suppress(DeckError):
            cards = read_part(rows, Reading())
            if Counter(card for card in cards if card.suit) == Counter(ORDERS["standard"]):
                return read_part(rows, reading)
    return reading.one_of(stacks)


def _text(row: Row) -> str:
    return "; ".join(cell.strip() for cell in row[1] if cell.strip())


def _has_cards(row: Row) -> bool:
    text = _text(row)
    if _is_prose(text):
        return False
    return mostly_cards(text) or any(map(is_face, items_in(text))) or _has_card_cell(text)


def _has_card_cell(text: str) -> bool:
    cells = re.split(r"[,;|\t]", text)
    return any(mostly_cards(cell) or is_suit(cell) or is_value(cell) for cell in cells)


def _sections(rows: list[Row]) -> list[_Section]:
    """The headings that have cards under them. There are none if some cards have no heading."""
    sections: list[_Section] = []
    current, is_filled, in_quotes, after_gap = _Section("", []), False, False, True
    for row in rows:
        text = _text(row)
        heading, rest = ("", row) if in_quotes else _heading(row, after_gap)
        if heading and (is_filled or _is_better(heading, current.heading, after_gap)):
            current, is_filled = _Section(heading, [] if is_filled else current.rows), False
        current.rows.append(rest if heading and current.heading == heading else row)
        if not is_filled and _has_cards(rest):
            if not current.heading:
                return []
            sections.append(current)
            is_filled = True
        in_quotes ^= text.count('"') % 2 == 1
        after_gap = is_blank(text)
    if sections and not is_filled:  # what follows the last cards is not dropped unseen
        last = sections[-1].rows
        last += rows[sum(len(section.rows) for section in sections) :]
    return sections


def _is_better(heading: str, earlier: str, after_gap: bool) -> bool:
    """Of several titles above some cards, the name is the last that stands out."""
    new, old = ((text.startswith("#"), is_marked(text)) for text in (heading, earlier))
    return not earlier or (new >= old and (new[1] or (after_gap and not role_of(heading))))


def _heading(row: Row, after_gap: bool) -> tuple[str, Row]:
    """The heading that this row gives, if any, and what is left of the row."""
    text = _text(row).rstrip(",; \t")
    if sum(bool(role_of(cell)) for cell in re.split(r"[,;|\t]", text)) > 1:
        return "", row
    if is_comment(text):
        return text, row
    label, colon, rest = text.partition(":")
    if colon and mostly_cards(rest) and is_title(label) and not re.search(r"[,;|\t]", label):
        return f"{label}:", (row[0], [rest])
    is_one_cell = not re.search(r"[,;|\t]", text)
    if not is_title(text) or not (is_marked(text) or is_one_cell):
        return "", row
    if is_marked(text) or not (resembles_a_card(text) or (role_of(text) and not after_gap)):
        return text, (row[0], [text if is_marked(text) else f"{text}:"])
    return "", row


def _is_prose(text: str) -> bool:
    if _SENTENCE.fullmatch(text) and not mentions_a_card(text):
        return True
    is_entry = re.match(r"\W*\d+\b(?![-/])", text) or _has_card_cell(text)
    return is_blank(text) or is_comment(text) or (is_title(text) and not is_entry)


def _without_notes(rows: list[Row], reading: Reading) -> list[Row]:
    """Prose after the last card, if it is set off from it or is a whole sentence, is a note."""
    end = len(rows)
    while end and _is_prose(_text(rows[end - 1])):
        end -= 1
    ends = (is_blank(text) or _SENTENCE.fullmatch(text) for text in map(_text, rows[end:]))
    gap = next((at for at, is_set_off in enumerate(ends, end) if is_set_off), len(rows))
    notes = [(row[0], text) for row in rows[gap:] if not is_blank(text := _text(row))]
    notes = [(line, text) for line, text in notes if not is_comment(text)]
    is_prose = any(len(text.split()) > 1 or is_marked(text) for _, text in notes)
    if not end or not is_prose or any(resembles_a_card(text) for _, text in notes):
        return rows
    reading.warn(f"'{shortened(notes[0][1])}' is taken for a note, not a card", notes[0][0])
    return rows[:gap]
