"""A deck in an Excel workbook."""

from __future__ import annotations

import re
import warnings
from contextlib import closing
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from cardwright.deckfiles.column_roles import is_suit
from cardwright.deckfiles.context import Cards, Reading, Row, Stack, cell_text
from cardwright.deckfiles.layouts import from_sheet
from cardwright.deckfiles.scanning import DeckError, mentions_a_card, mostly_cards
from cardwright.support import limits
from cardwright.support.errors import CardwrightError

_MOST_CELLS = 5_000_000
# Stands for the unknown value of a formula. It is neither a card nor a title.
_UNKNOWN = "\N{OBJECT REPLACEMENT CHARACTER}"


class _Sheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: list[Row]
    unknown: list[str]  # the cells whose formulas have no stored value


def from_workbook(data: bytes, reading: Reading) -> Cards:
    sheets = [sheet for sheet in _sheets(data, reading.file) if sheet.rows]
    with_cards = [sheet for sheet in sheets if sheet.unknown or _mentions_cards(sheet)]
    if not with_cards:  # for the message about what is there instead
        with_cards = sorted(sheets, key=lambda sheet: sheet.is_hidden)[:1]
    shown = [sheet for sheet in with_cards if not sheet.is_hidden]
    main = [sheet for sheet in shown if _is_mostly_cards(sheet)] or shown[:1]
    stacks = [Stack(sheet.name, partial(_read, sheet), sheet not in main) for sheet in with_cards]
    return reading.one_of(stacks) if stacks else ()


def _mentions_cards(sheet: _Sheet) -> bool:
    cells = (cell for _, row in sheet.rows for cell in row if cell)
    return any(mentions_a_card(cell) or mostly_cards(cell) or is_suit(cell) for cell in cells)


def _is_mostly_cards(sheet: _Sheet) -> bool:
    """As against a page of notes that names a card or two."""
    rows = [cells for _, cells in sheet.rows if any(cells)]
    counts = [sum(mostly_cards(cell) or is_suit(cell) for cell in cells if cell) for cells in rows]
    return 2 * sum(counts) >= len(rows)


def _read(sheet: _Sheet, reading: Reading) -> Cards:
    if not sheet.unknown:
        return from_sheet(sheet.rows, reading)
    problem = f"the formula in cell {sheet.unknown[0]} of '{sheet.name}' has no stored value"
    try:
        cards = from_sheet(sheet.rows, reading)
    except DeckError as error:
        if _UNKNOWN not in error.message:
            raise
        raise DeckError(problem, "Open the file in a spreadsheet program and save it.") from None
    reading.warn(f"{problem}, so it is not read; a spreadsheet program stores one on saving")
    return cards


def _sheets(data: bytes, name: str | None) -> list[_Sheet]:
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > 20 * limits.DECK_CHARACTERS:
                raise CardwrightError(f"{name} is too large to be a deck")
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(BytesIO(data), read_only=True)) as formulas,
        ):
            return list(map(_sheet, values.worksheets, formulas.worksheets))
    except CardwrightError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise CardwrightError(f"cannot read {name} as a workbook: {error}") from None


def _sheet(values: Any, formulas: Any) -> _Sheet:
    """Every cell, however far out. Empty columns go, and each run of empty rows becomes one."""
    too_large = DeckError(f"the sheet '{values.title}' is too large to be a deck")
    filled: dict[int, dict[int, str]] = {}
    unknown, seen = [], 0
    for sheet in values, formulas:
        sheet.reset_dimensions()  # some programs record them wrongly
    for row, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        if (seen := seen + len(row) + 1) > _MOST_CELLS:
            raise too_large
        for cell, source in zip(row, written, strict=True):
            text = re.sub(r"_x00[01][0-9A-F]_", " ", cell_text(cell.value)).strip()
            # A formula that gave empty text has the type "str".
            if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                text = _UNKNOWN
                unknown.append(source.coordinate)
            if text:
                filled.setdefault(source.row, {})[source.column] = text
    columns = sorted({column for cells in filled.values() for column in cells})
    if len(columns) * len(filled) > _MOST_CELLS:
        raise too_large
    rows: list[Row] = []
    for number, cells in filled.items():
        if rows and rows[-1][0] < number - 1:
            rows.append((number - 1, [""]))
        rows.append((number, [cells.get(column, "") for column in columns]))
    return _Sheet(values.title, values.sheet_state != "visible", rows, unknown)
