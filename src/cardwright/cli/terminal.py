"""Text for people: coloured on a terminal, plain when piped. None of it is read as markup."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cardwright.support.budget import budget
from cardwright.support.wording import harmless, percent

_RED_CARD = re.compile(r"(10|[2-9AJQK])[♥♦]")
_BAR_WIDTH = 30


def console() -> Console:
    return _console_for(sys.stdout)


@lru_cache(maxsize=1)
def _console_for(file: TextIO) -> Console:
    return Console(file=file, markup=False, emoji=False, highlight=False)


def text(words: str, style: str = "") -> Text:
    styled = Text(harmless(words), style=style)
    styled.highlight_regex(_RED_CARD, "red")
    return styled


def say(*parts: Text | str, style: str = "") -> None:
    """Prints one line, leaving the terminal to wrap it, so that commands can be copied whole."""
    line = Text.assemble(*(text(part, style) if isinstance(part, str) else part for part in parts))
    line.rstrip()
    budget.check_output(len(line) + 20)
    if sys.stdout.isatty():
        console().print(line, soft_wrap=True)
    else:
        print(line.plain)


def say_hanging(label: Text, body: Text) -> None:
    """Prints `body` wrapped to the right of `label`."""
    room = max(20, console().width - label.cell_len)
    for number, line in enumerate([body] if body.cell_len <= room else body.wrap(console(), room)):
        say(" " * label.cell_len if number else label, line)


def show_table(
    rows: Iterable[Sequence[str]], heading: Sequence[str] = (), right: Iterable[int] = ()
) -> None:
    """Columns lined up; those numbered in `right` are lined up at their ends."""
    lines, right = [*filter(None, [heading]), *rows], set(right)
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for number, (cell, width) in enumerate(zip(line, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if number in right else cell + padding)
        say("  ".join(cells), style="bold" if line is heading else "")


def show_columns(entries: Sequence[Sequence[str]], columns: int = 4) -> None:
    """A long list in columns, to be read downwards. The first cell of each entry is its number."""
    height, cells = -(-len(entries) // columns), len(entries[0])
    padded = [*entries, *[[""] * cells] * (height * columns - len(entries))]
    rows = ([cell for entry in padded[row::height] for cell in entry] for row in range(height))
    show_table(rows, right=range(0, cells * columns, cells))


def bar(share: Fraction | float, width: int = _BAR_WIDTH) -> str:
    return "█" * round(share * width) or ("▏" if share else "")


def show_distribution(shares: Mapping[str, Fraction], exact: bool = True, most: int = 120) -> None:
    tallest = max(shares.values())
    show_fractions = exact and all(share.denominator < 10**9 for share in shares.values())
    rows = [
        ["", value, *[str(share)] * show_fractions, percent(share), bar(share / tallest)]
        for value, share in list(shares.items())[:most]
    ]
    show_table(rows, right=range(3 + show_fractions))
    if len(shares) > most:
        say(f"  … and {len(shares) - most:,} more values; --json gives them all.", style="dim")
