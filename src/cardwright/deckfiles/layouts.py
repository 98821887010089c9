"""A deck from text, however it is laid out. docs/decks.md lists what is understood."""

from __future__ import annotations

import re
from contextlib import suppress

from cardwright.cards.card import for_scripts
from cardwright.deckfiles import delimited, objects, stackview, tables
from cardwright.deckfiles.card_ranges import check_size
from cardwright.deckfiles.column_roles import is_suit, whole_number
from cardwright.deckfiles.context import Cards, Line, Reading, Row
from cardwright.deckfiles.lists import from_lines
from cardwright.deckfiles.scanning import DeckError, mentions_a_card, mostly_cards
from cardwright.deckfiles.sections import from_sections
from cardwright.support.wording import shortened

# Quoted text is matched only to be kept. Between two cards, // is a separator.
_COMMENT = re.compile(r"""(?ms)"[^"\n]*"|/\*.*?\*/|(?:^|(?<=[\[\]{},"']))[ \t]*//[^\n]*""")
_REMARK = re.compile(r"\s#\s+(?=[^\W\d])")
_LABEL = re.compile(r"(?i)^\s*(card|position)\s+(?=\d+\s*:)")
_SOURCE_CODE = re.compile(
    r"\s*((const|let|var|export|public|private|static|final|pile)\s[^,;]*=|(def|function|fn)\s+\w+\("
    r"|(import|package)\s+[\w.{*]+.*;|from\s+[\w.]+\s+import\s|#include\b|<\?php"
    r"|[\w.$]+(:[^=]+)?\s*=\s*[\[({])"
)


def read_cards(text: str) -> Cards:
    """The cards in `text`, top first, for a script: values with no suits become 1 to 13.

    >>> [card.code for card in read_cards("2. Herz Dame  1. 10♠")]
    ['TS', 'QH']
    """
    return for_scripts(from_text(text, Reading()))


def from_text(text: str, reading: Reading) -> Cards:
    # Long before the layout is known. A table may name each card several times.
    check_size(len(re.findall(r"\b(?:10|[2-9ATJQK])[CHSD]\b", text)) // 5)
    lines = _without_front_matter(_without_comments(delimited.lines_of(text)), reading)
    _refuse_source_code(lines)
    lines = [(number, _bare(line)) for number, line in lines]
    if stackview.is_stackview(lines, reading.suffix):
        return stackview.from_stackview(lines, reading)
    if (data := objects.parsed("\n".join(line for _, line in lines))) is not None:
        return objects.from_json(data, from_sheet, reading)
    return from_sections([(number, [line]) for number, line in lines], _from_page, reading)


def from_sheet(rows: list[Row], reading: Reading) -> Cards:
    return from_sections(rows, _from_grid, reading)


def _without_comments(lines: list[Line]) -> list[Line]:
    """Those of JSON and of lists copied from a program, which may well name cards."""

    def blanked(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith('"') else "\n" * found[0].count("\n")

    text = _COMMENT.sub(blanked, "\n".join(line for _, line in lines))
    pairs = zip(lines, text.split("\n"), strict=False)
    return [(number, new) for (number, old), new in pairs if new.strip() or not old.strip()]


def _bare(line: str) -> str:
    """Without the word before a position, or a remark after its cards."""
    line = _LABEL.sub("", line)
    entry, *remark = _REMARK.split(line, maxsplit=1)
    return entry if remark and mostly_cards(entry) and not mostly_cards(remark[0]) else line


def _refuse_source_code(lines: list[Line]) -> None:
    for number, line in lines:
        if _SOURCE_CODE.match(line):
            hint = "Copy just the cards into a file of their own, or save them as JSON or CSV."
            raise DeckError("this is the source of a program, and not a deck", hint, number)


def _without_front_matter(lines: list[Line], reading: Reading) -> list[Line]:
    """The settings between two lines of --- or +++ at the top of a Markdown file."""
    filled = [(number, line.strip()) for number, line in lines if line.strip()]
    if len(filled) < 3 or filled[0][1] not in ("---", "+++"):
        return lines
    end = next((n for n, line in filled[1:] if line in (filled[0][1], "...")), None)
    if end is None or not re.match(r"[A-Za-z][\w -]*[:=]", filled[1][1]):
        return lines
    settings = [(number, line) for number, line in filled[1:] if number < end]
    if end == filled[-1][0]:
        return settings
    for number, line in settings:
        if mentions_a_card(line):
            reading.warn(f"'{shortened(line)}' is front matter, so it is not read", number)
    return [(number, line) for number, line in lines if number > end]


def _from_page(page: list[Row], reading: Reading) -> Cards:
    lines = [(number, cells[0]) for number, cells in page]
    # JSON may follow a title, as it does in a fenced block.
    start = next((at for at, (_, line) in enumerate(lines) if line.startswith(("[", "{"))), 0)
    if start and not any(mentions_a_card(line) for _, line in lines[:start]):
        data = objects.parsed("\n".join(line for _, line in lines[start:]))
        if data is not None:
            return objects.from_json(data, from_sheet, reading)
    grids = {mark: delimited.split(lines, mark) for mark in delimited.DELIMITERS}
    grids = {mark: rows for mark, rows in grids.items() if any(len(row[1]) > 1 for row in rows)}
    for find in tables.headed_table, tables.guessed_table:
        for mark, rows in grids.items():
            if table := find(rows):
                delimited.check_quotes(lines, rows, mark)
                return table(reading)
    broken = [(number, part) for number, line in lines for part in line.splitlines() or [""]]
    cards = _from_list(broken, list(grids.values()), reading)
    stackview.refuse_look_alike(lines, cards)
    return cards


def _from_grid(rows: list[Row], reading: Reading) -> Cards:
    filled = [row for row in rows if any(row[1])]
    if table := tables.headed_table(filled) or tables.guessed_table(filled):
        return table(reading)
    return _from_list(_joined(rows), [filled], reading)


def _from_list(lines: list[Line], grids: list[list[Row]], reading: Reading) -> Cards:
    """Across the rows; or down the columns, if a whole row is positions or suits."""
    try:
        return from_lines(lines, reading)
    except DeckError:
        for rows in grids:
            if len(rows) > 1 and any(_is_all_one_kind(cells) for _, cells in rows):
                with suppress(DeckError):
                    return from_lines(_joined(tables.sideways(rows) or rows), reading)
        raise


def _is_all_one_kind(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    numbers = list(map(whole_number, filled[1:]))
    return len(filled) > 1 and (None not in numbers or all(map(is_suit, filled)))


def _joined(rows: list[Row]) -> list[Line]:
    return [(number, "; ".join(filter(None, cells))) for number, cells in rows]
