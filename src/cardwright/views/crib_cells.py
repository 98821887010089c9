"""A crib sheet as rows of text."""

from __future__ import annotations

from cardwright.engine.step_notes import spoken
from cardwright.prover import Crib
from cardwright.table.values import Plain


def _cell(value: Plain) -> str:
    if isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value):
        return " ".join(map(_cell, value))
    return value if isinstance(value, str) else spoken(value)


def crib_rows(crib: Crib) -> list[list[str]]:
    """The headings, then a row for each thing that can be seen."""
    width = len(crib.headings) - 1
    rows = [
        [*map(_cell, seen), *[""] * (width - len(seen)), _cell(value)] for seen, value in crib.rows
    ]
    return [list(crib.headings), *rows]
