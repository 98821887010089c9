"""Places in a grid by their rows and columns, where a script works them out."""

from __future__ import annotations

from collections import defaultdict
from math import isqrt
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.explaining.side_questions import holds, probe_value, sights
from cardwright.language.script import Script
from cardwright.narrator.sums import formula, written
from cardwright.outline.fitting import Formula

_GLANCES = 12
_EFFORT = 500_000  # little, as only a wording hangs on it
_NEIGHBOURS: dict[tuple[int, ...], str] = {
    (1, 0): "its neighbour in the next row",
    (-1, 0): "its neighbour in the row before",
    (0, 1): "its neighbour on the right",
    (0, -1): "its neighbour on the left",
}


class Cell(NamedTuple):
    row: Formula
    column: Formula


def widths(script: Script) -> dict[str, int]:
    """Of what is always laid in the same rows, and of other piles that are enough for a square."""
    squares, laid = {}, defaultdict[str, set[int]](set)
    for line in script.parts:
        match line:
            case s.EmptyPile(name, s.Literal(int(n))) if n > 4 and isqrt(n) ** 2 == n:
                squares[name] = {isqrt(n)}
            case s.Cue((s.Name(name), width), "rows"):
                laid[name].add(getattr(width, "value", 0))
    return {name: min(x) for name, x in (squares | laid).items() if len(x) == 1 and min(x) > 1}


def cells(script: Script) -> dict[s.Expression, Cell]:
    """Some runs suggest where the rows begin. It is then proved that no column runs over."""
    found: dict[s.Expression, Cell] = {}
    wide, checks = widths(script), defaultdict[int, list[s.Expression]](list)
    for line in (x for x in script.parts if isinstance(x, s.Move | s.Let | s.Claim | s.Cue)):
        for part in () if any(isinstance(x, s.Each) for x in s.walk(line)) else s.walk(line):
            match part:
                case s.Index(s.Name(name), position) if width := wide.get(name):
                    if cell := found.get(part) or _cell(formula(position), width, line, script):
                        found[part] = cell
                        checks[line.id].append(
                            probe_value("c in 1..w", c=written(cell.column), w=width)
                        )
    return found if found and holds(script, checks, effort=_EFFORT) else {}


def neighbour(one: Cell | None, other: Cell | None) -> str:
    """What the second is to the first, if they share a side."""
    steps = (b.plus(a, -1) for a, b in zip(one or (), other or (), strict=False))
    return _NEIGHBOURS.get(tuple(x.constant for x in steps if not x.terms), "")


def _cell(place: Formula, width: int, line: s.Line, script: Script) -> Cell | None:
    rows = Formula(tuple((term, n // width) for term, n in place.terms if not n % width))
    column = place.plus(rows, -width)
    is_split = rows.terms or (column.terms and column.constant >= width)
    seen = is_split and sights(script, {line.id: [written(column)]}, _GLANCES)
    if not seen or type(seen[0][0]) is not int:
        return None
    above = (seen[0][0] - 1) // width
    return Cell(rows + (above + 1), column + -above * width)
