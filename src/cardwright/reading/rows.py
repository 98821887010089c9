"""A script as rows of plain sentences, and the edits that move and wrap them.

The script is the only copy. Each edit gives a new one, in which all else is as it was.
"""

from __future__ import annotations

import re
from textwrap import dedent, indent
from typing import NamedTuple

from cardwright.language.script import logical_lines, read
from cardwright.reading.scene import HINT
from cardwright.reading.sentences import Slot, sentences_of
from cardwright.support.errors import CardwrightError, ScriptError

# A text that is being worked through stands at the foot of its script, as comments.
TO_DO, DONE = "#? ", "#✓ "

_HINTS = {"holding": "Pick up {}.", "aside": "Put {} aside."}
_STEP, _OPENS = "    ", re.compile(r":\s*(#.*)?$")


class Row(NamedTuple):
    """The lines from `first` to `last`. Its `kind` is "step", "heading", "note" or "script"."""

    first: int
    last: int
    depth: int
    kind: str
    parts: tuple[str | Slot, ...]


def rows_of(source: str) -> list[Row]:
    lines, told = source.splitlines(), _sentences(source)
    try:
        found = {numbers[0]: (numbers[-1], depth) for numbers, depth in logical_lines(source)}
    except ScriptError:
        found = {n: (n, 0) for n, x in enumerate(lines, 1) if x.strip()[:1] not in "#"}
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        hint = HINT.fullmatch(line.strip())
        if number in found:
            last, depth = found[number]
            text = "\n".join(lines[number - 1 : last]).strip()
            parts, is_a_heading = told.get(number, (text,)), bool(_OPENS.search(text))
            if rows and rows[-1].kind == "step" and depth > rows[-1].depth:
                rows[-1] = rows[-1]._replace(last=last)  # its sentence tells the whole block
            else:
                kind = "heading" if is_a_heading and str(parts[-1]).endswith(":") else "step"
                rows.append(Row(number, last, depth, kind if number in told else "script", parts))
        elif (
            (rows and number <= rows[-1].last) or not line.strip() or line.startswith((TO_DO, DONE))
        ):
            continue
        elif hint and hint[1] not in _HINTS and rows:
            rows[-1] = rows[-1]._replace(last=number)
        else:
            depth = next((d for n, (_, d) in found.items() if n > number and line[0].isspace()), 0)
            told_hint = hint and hint[1] in _HINTS and _HINTS[hint[1]].format(_pile(hint[2]))
            words = told_hint or line.strip(" #")
            rows.append(Row(number, number, depth, "step" if hint else "note", (words,)))
    return rows


def _pile(name: str) -> str:
    if numbered := re.fullmatch(r"pile(\d+)", name):
        return f"pile {numbered[1]}"
    return f"the {name}" + " pile" * (name not in ("deck", "packet"))


def _sentences(source: str) -> dict[int, tuple[str | Slot, ...]]:
    """Of a script with a mistake, those before it."""
    lines = source.splitlines(keepends=True)
    end = len(lines)
    while end:
        try:
            return dict(sentences_of(read("".join(lines[:end]), "")))
        except ScriptError as error:
            end = min(end, error._within(source, "").line or end) - 1
    return {}


class Edits:
    """Each gives the new script, and the line of the row that is then in hand."""

    def __init__(self, source: str, line: int) -> None:
        self._lines = source.splitlines()
        self._rows = rows_of(source)
        self._row = next((row for row in reversed(self._rows) if row.first <= line), None)

    def _end(self, row: Row) -> int:
        """The last line of a row, with all that is under it."""
        last = row.last
        for later in (x for x in self._rows if x.first > row.first and x.kind != "note"):
            if later.depth <= row.depth:
                break
            last = later.last
        return last

    def _opens_a_block(self, row: Row) -> bool:
        return bool(_OPENS.search(self._lines[row.last - 1])) and row.kind != "note"

    def _margin(self, row: Row) -> str:
        line = self._lines[row.first - 1]
        return line[: len(line) - len(line.lstrip())]

    def _inner_margin(self, row: Row) -> str:
        inner = next((x for x in self._rows if x.first > row.last and x.kind != "note"), None)
        is_under = inner and inner.depth > row.depth
        return self._margin(inner) if inner and is_under else self._margin(row) + _STEP

    def _spliced(self, first: int, last: int, text: str, margin: str) -> tuple[str, int]:
        lines = [
            *self._lines[: first - 1],
            *indent(dedent(text), margin).splitlines(),
            *self._lines[last:],
        ]
        return "\n".join(lines) + "\n", first

    def _text(self, first: int, last: int) -> str:
        return "\n".join(self._lines[first - 1 : last])

    @property
    def place(self) -> tuple[int, int]:
        """The line after which a new step goes, and its depth."""
        return (self._end(self._row), self._row.depth) if self._row else (0, 0)

    def _in_hand(self) -> Row:
        if self._row is None:
            raise CardwrightError("There is no step to change.")
        return self._row

    def added(self, text: str) -> tuple[str, int]:
        after, margin = self.place[0], self._margin(self._row) if self._row else ""
        source, first = self._spliced(after + 1, after, text, margin)
        return source, first + max(
            n for n, x in enumerate(dedent(text).splitlines()) if not n or x[:1] != " "
        )

    def appended(self, text: str) -> tuple[str, int]:
        after = self._rows[-1].last if self._rows else 0
        return self._spliced(after + 1, after, text, "")[0], after + 1

    def wrapped(self, heading: str) -> tuple[str, int]:
        row = self._in_hand()
        first, last = row.first, self._end(row)
        text = f"{heading}\n{indent(dedent(self._text(first, last)), _STEP)}"
        return self._spliced(first, last, text, self._margin(row))

    def deleted(self) -> tuple[str, int]:
        """A heading leaves its steps behind. The last step of a block takes its heading with it."""
        row = self._in_hand()
        if self._opens_a_block(row):
            return self._spliced(
                row.first,
                self._end(row),
                self._text(row.last + 1, self._end(row)),
                self._margin(row),
            )
        first, last = row.first, row.last
        while (
            (outer := self._around(row))
            and row.kind != "note"
            and self._end(outer) == last
            and outer.last + 1 == first
        ):
            first, row = outer.first, outer
        return self._spliced(first, last, "", "")[0], first - 1

    def _around(self, row: Row) -> Row | None:
        earlier = (x for x in reversed(self._rows) if x.first < row.first and x.kind != "note")
        return next((x for x in earlier if x.depth < row.depth), None)

    def moved(self, is_down: bool) -> tuple[str, int]:
        """By one place, which may be into a block or out of it."""
        row = self._in_hand()
        last, outer = self._end(row), self._around(row)
        text, rest = (
            self._text(row.first, last),
            [x for x in self._rows if not row.first <= x.first <= last],
        )
        later, earlier = (
            [x for x in rest if x.first > last],
            [x for x in rest if x.first < row.first],
        )
        leaves = outer and (self._end(outer) == last if is_down else earlier[-1] is outer)
        if outer and leaves and earlier[-1] is outer and self._end(outer) == last:
            return self._spliced(outer.first, last, text, self._margin(outer))
        if outer and leaves:
            after, margin = last if is_down else outer.first - 1, self._margin(outer)
        elif is_down and later:
            is_into = self._opens_a_block(later[0])
            after, margin = (
                later[0].last,
                self._inner_margin(later[0]) if is_into else self._margin(row),
            )
        elif not is_down and earlier:
            is_into = earlier[-1].depth > row.depth
            after, margin = (
                (row.first - 1, self._margin(earlier[-1]))
                if is_into
                else (earlier[-1].first - 1, self._margin(row))
            )
        else:
            return self._spliced(row.first, last, text, self._margin(row))
        after -= (last - row.first + 1) * (after >= last)
        del self._lines[row.first - 1 : last]
        return self._spliced(after + 1, after, text, margin)

    def left_to_the_spectator(self, source: str, slot: Slot, name: str) -> tuple[str, int]:
        row = self._in_hand()
        most = max(2, int(source[slot.start : slot.end]))
        self._lines = (source[: slot.start] + name + source[slot.end :]).splitlines()
        return self._spliced(
            row.first, row.first - 1, f"choose {name} from 1..{most}", self._margin(row)
        )
