"""Reading the values that monte takes, as people write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from itertools import chain
from typing import TypeAlias

from cardwright.deckfiles import delimited
from cardwright.deckfiles.column_roles import whole_number
from cardwright.deckfiles.context import Line, Row
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import shortened

Amount: TypeAlias = str | int | float | Fraction
_Layout: TypeAlias = tuple[int, int, int]  # the first round's row; the swaps' and results' columns

_AMOUNT = re.compile(r"(-?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20}|\d{1,20}/0*[1-9]\d{0,19})) ?(%?)")
_WON = {"w": True, "won": True, "win": True, "yes": True, "y": True, "true": True, "1": True}
_WON |= dict.fromkeys(["l", "lost", "loss", "lose", "no", "n", "false", "0"], False)
_SWAPS, _RESULT = r"(?P<swaps>\d{1,9})(\.0+)?", f"(?P<result>{'|'.join(_WON)})"
_HEADINGS = {"swaps", "swap", "moves", "result", "rounds"}
_SWAP_HEADINGS = ("swaps", "swap", "moves", "switches")
_RESULT_HEADINGS = ("result", "outcome", "won", "win", "correct")
_GAP = r"[\s,;:=\"']"
_ROUNDS = (
    re.compile(rf"{_SWAPS}({_GAP}+|(?=[a-z])){_RESULT}\b{_GAP}*"),
    re.compile(rf"{_RESULT}{_GAP}+{_SWAPS}\b{_GAP}*"),
)


def read_amount(given: Amount, name: str, is_share: bool = False) -> Fraction:
    """A share from 0 to 1, or a sum of money above 0."""
    text = shortened(str(given).strip())
    if isinstance(given, float) and abs(given) < 1e15:
        amount = Fraction(text)
    elif (match := _AMOUNT.fullmatch(text)) and (is_share or not match[4]):
        amount = Fraction(match[1].replace(",", ".")) / (100 if match[4] else 1)
    else:
        examples = "0.6, 0,6, 60% or 3/5" if is_share else "5 or 2.50"
        raise CardwrightError(f"cannot read '{text}' as the {name}", f"Write it like {examples}.")
    if is_share and not 0 <= amount <= 1:
        hint = f"For a percentage, write {text}%." if 2 <= amount <= 100 else None
        raise CardwrightError(f"the {name} must be from 0 to 1, not {text}", hint)
    if not is_share and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise CardwrightError(f"the {name} {text} could mean two things", "Leave out the comma.")
    if not is_share and amount <= 0:
        raise CardwrightError(f"the {name} must be more than 0, not {text}")
    return amount


def within(number: int, name: str, least: int, most: int) -> int:
    if not (isinstance(number, int) and least <= number <= most):
        raise CardwrightError(
            f"{name} must be a whole number from {least} to {most:,}, not {number}"
        )
    return number


def read_swaps(text: str) -> list[tuple[int, int]]:
    swaps = []
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", text)):
        if not (match := re.fullmatch(r"(\d{1,9})-(\d{1,9})", word)):
            raise CardwrightError(
                f"cannot read '{shortened(word)}' in the sequence", "Write swaps like 2-3,1-2."
            )
        swaps.append((int(match[1]), int(match[2])))
    return swaps


def read_record(text: str) -> list[tuple[int, bool]]:
    """Rounds such as `3w 5l`, or a table with columns of swaps and results among others."""
    lines = delimited.lines_of(unicodedata.normalize("NFKC", text).lower())
    lines = [(number, line) for number, line in lines if not line.lstrip().startswith("# ")]
    if (rounds := _from_table(lines, _named_columns)) is not None:
        return rounds
    try:
        return _from_words(lines)
    except CardwrightError:
        if (rounds := _from_table(lines, _evident_columns)) is None:
            raise
        return rounds


def _from_table(
    lines: list[Line], find: Callable[[list[Row]], _Layout | None]
) -> list[tuple[int, bool]] | None:
    for mark in delimited.DELIMITERS + " ":
        rows = delimited.split(lines, mark)
        if layout := find(rows):
            delimited.check_quotes(lines, rows, mark)
            start, swaps, result = layout
            heading = rows[start - 1][1] if start else None
            return [_round(row, swaps, result) for row in rows[start:] if row[1] != heading]
    return None


def _cell(row: Row, column: int) -> str:
    return row[1][column].strip(" '*\n").rstrip(".") if column < len(row[1]) else ""


def _round(row: Row, swaps: int, result: int) -> tuple[int, bool]:
    cell = _cell(row, swaps)
    if (number := int(cell) if re.fullmatch(r"\d{1,9}", cell) else whole_number(cell)) is None:
        raise _unreadable(cell, row[0], "Each round needs its number of swaps.")
    if _cell(row, result) not in _WON:
        raise _unreadable(_cell(row, result), row[0], "Each round needs its result: won or lost.")
    return number, _WON[_cell(row, result)]


def _unreadable(text: str, line: int, hint: str) -> CardwrightError:
    what = f"'{shortened(text, 30)}'" if text else "an empty cell"
    return CardwrightError(f"cannot read {what} on line {line} of the record", hint)


def _named_columns(rows: list[Row]) -> _Layout | None:
    """Headings for the swaps and the result, above every round and over more columns than those."""
    for start, (_, cells) in enumerate(rows, 1):
        if any(re.fullmatch(r"\d+[a-z]?", cell) for cell in cells):
            return None
        swaps, results = (_headed(cells, names) for names in (_SWAP_HEADINGS, _RESULT_HEADINGS))
        is_wide = sum(map(bool, cells)) > 2 or any(len(row[1]) > 2 for row in rows[start:])
        below = rows[start : start + 1]
        if not (is_wide and below and len(swaps) == len(results) == 1 and swaps != results):
            continue
        if _cell(below[0], results[0]) in _WON or len(below[0][1]) == len(cells):
            return start, swaps[0], results[0]
    return None


def _headed(cells: list[str], names: tuple[str, ...]) -> list[int]:
    """The columns with the likeliest of these names, alone or else in a phrase."""
    words = [re.findall(r"[a-z]+", cell) for cell in cells]
    exact = ([at for at, found in enumerate(words) if found == [name]] for name in names)
    partly = ([at for at, found in enumerate(words) if name in found] for name in names)
    return next(filter(None, chain(exact, partly)), [])


def _evident_columns(rows: list[Row]) -> _Layout | None:
    """One column of results in words, and one of numbers that do not just count the rounds."""
    numbered = (any(whole_number(cell) is not None for cell in cells) for _, cells in rows)
    start = next((at for at, has_number in enumerate(numbered) if has_number), 0)
    body = rows[start:]
    if not body or any(_ROUNDS[0].match(cell) for _, cells in rows for cell in cells):
        return None
    columns = [[_cell(row, at) for row in body] for at in range(min(len(body[0][1]), 100))]
    results = [at for at, cells in enumerate(columns) if _mostly(cells, rf"(?!\d){_RESULT}")]
    numbers = [at for at, cells in enumerate(columns) if _mostly(cells, r"\d+([.,]0+)?|.*\de\+\d+")]
    heading = rows[start - 1][1] if start else []
    counting = [str(number) for number in range(1, len(body) + 1)]
    if len(numbers) > 1:
        named = [at for at in _headed(heading, _SWAP_HEADINGS) if at in numbers]
        numbers = named or [at for at in numbers if columns[at] != counting or len(body) < 3]
    if len(results) != 1 or not numbers or any(len(row[1]) > len(columns) for row in body):
        return None
    if len(numbers) > 1 or (columns[numbers[0]] == counting and len(columns) > 2 and not heading):
        raise CardwrightError(
            "cannot tell which column of the record holds the swaps",
            "Add a first line of headings, with 'swaps' and 'result' among them.",
        )
    is_round_above = any(cell in _WON for row in rows[:start] for cell in row[1][results[0] :][:1])
    return None if is_round_above else (start, numbers[0], results[0])


def _mostly(cells: list[str], pattern: str) -> bool:
    return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > len(cells)


def _from_words(lines: list[Line]) -> list[tuple[int, bool]]:
    """Rounds such as `3w 5l`, or lines such as `3,won`, perhaps under a title and a heading."""
    rounds: list[tuple[int, bool]] = []
    for number, line in ((n, part) for n, whole in lines for part in whole.splitlines()):
        rest = line.strip(" \t,;\"'")
        words = set(re.findall(r"\w+", rest))
        is_data = re.search(r"\d", rest) or (words & _WON.keys() and not words & _HEADINGS)
        if not (rounds or is_data):
            continue
        while rest:
            if not (match := _ROUNDS[0].match(rest) or _ROUNDS[1].match(rest)):
                raise _unreadable(
                    rest,
                    number,
                    "Write each round as its swaps and its result: 3w, 5l, or 3,won on a line.",
                )
            rounds.append((int(match["swaps"]), _WON[match["result"]]))
            rest = rest[match.end() :]
    return rounds
