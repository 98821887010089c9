"""What each column of a table holds, told by its heading or else by its cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardwright.cards.card import Card
from cardwright.cards.spellings import SUIT_SPELLINGS, VALUES, simplified
from cardwright.deckfiles.scanning import DeckError, is_one_card
from cardwright.support.wording import joined

_HEADINGS = {
    "position": "position pos # no nr number index order place stack stacknumber posicion platz",
    "card": "card cards code cardname karte carte carta",
    "name": "name nom nombre",
    "rank": "rank wert rang",
    "value": "value valeur valor",
    "suit": "suit farbe couleur palo",
}
_ROLE_OF = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_LIKELY_POSITION = re.compile("pos|slot|seq|idx|order|place|location|depth|^num|stackn")


def letters_of(heading: str) -> str:
    return re.sub(r"[^a-z#]", "", simplified(heading).lower())


def role_of(heading: str) -> str | None:
    return _ROLE_OF.get(letters_of(heading))


def whole_number(cell: str) -> int | None:
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?0?[0-5]", cell):  # as a spreadsheet may format it
        cell = f"{float(cell.replace(',', '.')):g}"
    number = re.fullmatch(r"[#*`' ]*([0-9]{1,6})([.,]0*|\)|st|nd|rd|th)?[*`]*", simplified(cell))
    return int(number[1]) if number else None


def is_suit(cell: str) -> bool:
    return simplified(cell).strip().lower() in SUIT_SPELLINGS


def is_value(cell: str) -> bool:
    return simplified(cell).strip().lower() in VALUES or whole_number(cell) in range(1, 14)


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]

    @cached_property
    def role(self) -> str | None:
        """What the heading says, unless it is a word such as Stack over something else."""
        role = role_of(self.name)
        if role == "position" and (self.mostly(is_one_card) or self.names_stacks):
            return None
        return None if role == "name" and not any(map(is_one_card, self.cells)) else role

    @cached_property
    def names_stacks(self) -> bool:
        is_named_so = letters_of(self.name) in ("stack", "deck", "stackname", "deckname")
        return is_named_so and self.mostly(
            lambda cell: not (whole_number(cell) is not None or is_one_card(cell) or is_value(cell))
        )

    @cached_property
    def numbers(self) -> list[int]:
        """Empty unless this is a column of whole numbers."""
        numbers = [whole_number(cell) for cell in self.cells if cell]
        found = [number for number in numbers if number is not None]
        return found if 2 * len(found) > len(numbers) else []

    @property
    def counts_rows(self) -> bool:
        """Whether it has each number from 1, or from 0, once."""
        size = len(self.numbers)
        return size > 0 and sorted(self.numbers) in (list(range(size)), list(range(1, size + 1)))

    @property
    def is_called_number(self) -> bool:
        """Such a heading is used both for positions and for values."""
        return letters_of(self.name) in ("number", "num", "no", "nr")

    def mostly(self, test: Callable[[str], bool]) -> bool:
        filled = [cell for cell in self.cells if cell]
        return bool(filled) and 2 * sum(map(test, filled)) >= len(filled)


def card_sources(columns: Sequence[Column]) -> list[list[Column]]:
    """For each stack, its column of cards or its columns of values and suits."""
    named = {column.role: column for column in reversed(columns)}
    whole = [column for column in columns if column.mostly(is_one_card)]
    value = named.get("rank") or named.get("value") or named.get("card")
    if "suit" in named and not (value or whole or any(map(_has_face, columns))):
        value = next((column for column in columns if column.is_called_number), None)
    if value and "suit" in named:
        return [[value, named["suit"]]]
    if whole:
        first = named.get("card") or named.get("name")
        return [[first]] if first else [[column] for column in whole]
    values = [value] if value else [c for c in columns if c.mostly(is_value) and not c.role]
    suit = named.get("suit") or next((c for c in columns if c.mostly(is_suit)), None)
    if not suit:
        return [[column] for column in values if value or not column.numbers or _has_face(column)]
    if len(values) > 1:
        values = [column for column in values if not column.counts_rows] or values
    if len(values) > 1 and len(lettered := list(filter(_has_face, values))) == 1:
        values = lettered
    if len(values) > 1:
        message = f"cannot tell which of {_names(values)} holds the cards' values"
        raise DeckError(message, "Call that one 'rank'.")
    return [[column, suit] for column in values]


def _has_face(column: Column) -> bool:
    return any(is_value(cell) and whole_number(cell) is None for cell in column.cells)


def position_column(columns: Sequence[Column], cards: Sequence[Card]) -> Column | None:
    """The column that gives the order, among those that do not hold the cards."""
    values = [card.value for card in cards]
    columns = [c for c in columns if c.numbers != values or (c.role and not c.is_called_number)]
    if plain := [column for column in columns if letters_of(column.name) in ("position", "pos")]:
        return plain[0]
    named = [column for column in columns if column.role == "position"]
    counting = [c for c in columns if c.counts_rows and len(c.numbers) == len(cards) and not c.role]
    likely = [column for column in counting if _LIKELY_POSITION.search(letters_of(column.name))]
    found = named or likely or counting
    orders = {_order(column) for column in found if column.counts_rows}
    if len(orders if named or likely else {*orders, tuple(range(len(cards)))}) > 1:
        raise DeckError(
            f"cannot tell whether the numbers under {_names(found)} give the order of the cards",
            "Call the column that does so 'position', or else take the numbers out.",
        )
    return next(iter(found), None)


def _order(column: Column) -> tuple[int, ...]:
    return tuple(sorted(range(len(column.numbers)), key=column.numbers.__getitem__))


def _names(columns: Sequence[Column]) -> str:
    return joined([f"'{column.name}'" for column in columns])
