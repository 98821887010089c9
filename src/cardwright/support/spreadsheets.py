"""Writing CSV in which every cell stays text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(map(_as_text, row) for row in rows)
    return output.getvalue()


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a cell as a formula."""
    looks_like_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if looks_like_formula and not re.fullmatch(r"-\d+", cell) else cell
