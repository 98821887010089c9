"""A deck in a table with headings, upright or on its side."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from typing import TypeAlias

from cardwright.cards.card import Card
from cardwright.deckfiles.column_roles import (
    Column,
    card_sources,
    is_suit,
    is_value,
    letters_of,
    position_column,
    role_of,
    whole_number,
)
from cardwright.deckfiles.context import Cards, Reading, Row, Stack
from cardwright.deckfiles.lists import from_lines, ordered
from cardwright.deckfiles.scanning import (
    DeckError,
    Token,
    is_one_card,
    items_in,
    mentions_a_card,
    one_card,
)
from cardwright.deckfiles.titles import check_direction, is_comment, resembles_a_card
from cardwright.support.wording import shortened

Table: TypeAlias = Callable[[Reading], Cards]

_MOST_SIDEWAYS_ROWS = 60
_MOST_CELLS = 2_000_000
_RANKS_AS_NUMBERS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def sideways(rows: list[Row]) -> list[Row]:
    if len(rows) > _MOST_SIDEWAYS_ROWS:
        return []
    columns = zip_longest(*(cells for _, cells in rows), fillvalue="")
    return [(0, list(cells)) for cells in columns if any(cells)]


def headed_table(rows: list[Row]) -> Table | None:
    """A table in which a heading such as Card says where the cards are."""
    for grid, least_width in (rows, 2), (sideways(rows), 1):
        for at, (_, heading) in enumerate(grid):
            roles = set(map(role_of, heading))
            if len(heading) < least_width or not roles & {"card", "name", "rank", "value"}:
                continue
            if any(map(is_one_card, heading)) or sum(map(is_value, heading)) > 1:
                break
            below = (cell for _, cells in grid[at + 1 : at + 2] for cell in cells)
            if at + 1 == len(grid) and any(map(mentions_a_card, heading)):
                break
            if "card" in roles or "suit" in roles or any(map(_is_data, below)):
                return partial(_read, grid[:at], heading, grid[at + 1 :])
    return None


def guessed_table(rows: list[Row]) -> Table | None:
    """A table with headings of its own, one over each column."""
    for grid in rows, sideways(rows):
        start = next((at for at, (_, cells) in enumerate(grid) if _is_data_row(cells)), 0)
        if start < 1 or len(grid) - start < 2:
            continue
        heading, body = grid[start - 1][1], grid[start:]
        columns = _columns(heading, body)
        is_headed = all(
            column.counts_rows if not column.name else not resembles_a_card(column.name)
            for column in columns
        )
        has_words = any(letter.isalpha() for cell in heading for letter in cell)
        # A title such as "My stack, top first" has cells too.
        first, *rest = [column.name for column in columns if column.name] or [""]
        is_sentence = first[:1].isupper() and any(n[:1].islower() and " " in n for n in rest)
        is_sentence |= len(heading) > max(len(cells) for _, cells in body) and all(heading)
        if is_sentence and all(c.numbers or c.mostly(is_one_card) for c in columns):
            continue
        if len(columns) > 1 and is_headed and has_words and card_sources(columns):
            return partial(_read, grid[: start - 1], heading, body)
    return None


def _is_data(cell: str) -> bool:
    return is_one_card(cell) or is_suit(cell) or is_value(cell)


def _is_data_row(cells: list[str]) -> bool:
    return any(map(is_one_card, cells)) or sum(map(_is_data, cells)) > 1


def _columns(heading: list[str], body: list[Row]) -> list[Column]:
    if len(body) * max((len(cells) for _, cells in body), default=0) > _MOST_CELLS:
        raise DeckError("this table is too large to be a deck")
    across = zip_longest(heading, *(cells for _, cells in body), fillvalue="")
    columns = (Column(name.strip(), [cell.strip() for cell in cells]) for name, *cells in across)
    return [column for column in columns if any(column.cells) or column.role in ("card", "suit")]


def _read(above: list[Row], heading: list[str], body: list[Row], reading: Reading) -> Cards:
    for line, cells in above:
        text = " ".join(filter(None, cells))
        check_direction(text, line)
        if mentions_a_card(text) and not is_comment(text):
            if not any(isinstance(item, DeckError) for item in items_in(text)):
                hint = "Move it below them, or put '# ' before it."
                raise DeckError(f"'{shortened(text)}' is above the headings", hint, line)
            reading.warn(f"'{shortened(text)}' is above the headings, so it is not read", line)
    body = [row for row in body if row[1] != heading and not is_comment(row[1][0])]
    return from_columns(heading, body, reading)


def from_columns(heading: list[str], body: list[Row], reading: Reading) -> Cards:
    columns = _columns(heading, body)
    for names in (column for column in columns if column.names_stacks):
        groups: dict[str, list[Row]] = {}
        name = next(filter(None, names.cells))
        for row, cell in zip(body, names.cells, strict=True):
            groups.setdefault(name := cell or name, []).append(row)
        if len(groups) > 1:
            return reading.one_of(
                [Stack(name, partial(from_columns, heading, rows)) for name, rows in groups.items()]
            )
    sources = card_sources(columns)
    if not sources or _is_folded(columns, sources):
        return from_lines([(line, "; ".join(cells)) for line, cells in body], reading)
    return reading.one_of(list(_stacks(columns, sources, [line for line, _ in body])))


def _is_folded(columns: list[Column], sources: list[list[Column]]) -> bool:
    """Whether one list is laid out in several columns across."""
    last = sources[0][-1]
    spelt = letters_of if last.role else str.lower
    if sum(spelt(column.name) == spelt(last.name) for column in columns) > 1:
        return True
    numbered = [column.numbers for column in columns if column.numbers]
    numbers = [number for column in numbered for number in column]
    lists = sum(column.mostly(is_one_card) for column in columns)
    return len(numbered) == lists > 1 and len(set(numbers)) == len(numbers)


def _stacks(
    columns: list[Column], sources: list[list[Column]], lines: list[int]
) -> Iterator[Stack]:
    used = [column for source in sources for column in source]
    asides = [[c] for c in columns if c not in used and any(map(is_one_card, c.cells))]
    for source in sources + asides:
        others = [column for column in columns if column not in source]
        if len(sources) > 1:  # each may have its own positions, just before it
            before = columns[: columns.index(source[0])]
            others = [column for column in before if column.numbers][-1:] or others
        read = partial(_stack, source, others, lines, len(sources) > 1 or source in asides)
        yield Stack(
            source[0].name or f"column {columns.index(source[0]) + 1}", read, source in asides
        )


def _stack(
    source: list[Column], others: list[Column], lines: list[int], ragged: bool, reading: Reading
) -> Cards:
    """If `ragged`, the stack may end above the foot of the table."""
    whole = next((c for c in others if c.role in ("card", "name") and c.mostly(is_one_card)), None)
    signs = source + [c for c in others if c.role in ("position", "card", "name") and not ragged]
    rows = [at for at in range(len(lines)) if any(column.cells[at] for column in signs)]
    cards = [_card(source, whole, at, lines[at]) for at in rows]
    positions = position_column(others, cards)
    tokens: list[Token] = []
    for at, card in zip(rows, cards, strict=True):
        if positions:
            if (number := whole_number(cell := positions.cells[at])) is None:
                problem = f"'{cell[:30]}' is no position" if cell else "this row has no position"
                raise DeckError(problem, "Give it a whole number.", lines[at])
            tokens.append((number, lines[at]))
        tokens.append((card, lines[at]))
    if positions and not ragged:
        for at in sorted(set(range(len(lines))) - set(rows)):
            if positions.cells[at]:
                raise DeckError(f"position {positions.cells[at]} has no card", line=lines[at])
    return ordered(tokens)


def _card(source: list[Column], whole: Column | None, at: int, line: int) -> Card:
    first, *suit = (column.cells[at] for column in source)
    value = str(whole_number(first) or first)
    text = " ".join([_RANKS_AS_NUMBERS.get(value, value), *suit])
    # A card in full comes first, since a column of values may hold its points in some game.
    for written in whole.cells[at] if whole and suit else "", text, first:
        if is_one_card(written):
            return one_card(written, line)
    if not text.strip() or suit == [""]:
        raise DeckError(f"this row has no {'suit' if first else 'card'}", line=line)
    return one_card(text, line)
