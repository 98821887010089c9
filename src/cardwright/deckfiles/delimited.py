"""Lines of CSV, TSV or a Markdown table, split into cells."""

from __future__ import annotations

import csv
import re

from cardwright.deckfiles.context import Line, Row
from cardwright.deckfiles.scanning import DeckError, is_one_card

DELIMITERS = "\t;,|"
_FENCE = re.compile(r"\s*(`{3,}|~{3,}) ?[\w+-]*\s*")


def lines_of(text: str) -> list[Line]:
    """Unlike `splitlines`, this leaves a vertical tab or the like inside its cell."""
    text = text.removeprefix("\ufeff")
    lines = re.split(r"\r\n?|\n", text) if re.search(r"[\r\n].", text) else text.splitlines()
    # The rule under a Markdown heading says nothing, and a fence counts as an empty line.
    return [
        (number, "" if _FENCE.fullmatch(line) else line)
        for number, line in enumerate(lines, 1)
        if not ("-" in line and re.search("[|+]", line) and re.fullmatch(r"[\s|:+-]+", line))
    ]


def split(lines: list[Line], delimiter: str) -> list[Row]:
    """The rows with anything in them, each with the line that it starts on."""
    reader = csv.reader(
        (f"{line}\n" for _, line in lines), delimiter=delimiter, skipinitialspace=True
    )
    rows, done = [], 0
    try:
        for cells in reader:
            rows.append((lines[done][0], [cell.strip(" \t") for cell in cells]))
            done = reader.line_num
    except csv.Error:
        return []
    return [row for row in rows if "".join(row[1]).strip()]


def check_quotes(lines: list[Line], rows: list[Row], delimiter: str) -> None:
    """A quote left open swallows the rows after it, up to the next quote or the end."""
    text_of = dict(lines)
    for start, cells in rows:
        breaks = sum(cell.count("\n") for cell in cells)
        spanned = [text_of.get(n, "").rstrip() for n in range(start, start + breaks + 1)]
        if not any(spanned[1:]):
            continue
        # A cell that is meant to span lines is closed properly, and holds no whole row.
        has_a_row = any(
            len(parts := text.partition('"')[0].split(delimiter)) >= len(cells) > 1
            and any(part.strip().isdigit() or is_one_card(part) for part in parts)
            for text in spanned[1:]
        )
        if has_a_row or not _is_well_formed(spanned, delimiter):
            message = "a quotation mark on this line is not closed, and hides the rows after it"
            raise DeckError(message, 'Add the closing ", or take this one out.', start)


def _is_well_formed(lines: list[str], delimiter: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
