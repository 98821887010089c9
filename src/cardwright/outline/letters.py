"""Numbers that steps chose or worked out, remembered so that formulas can speak of them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from cardwright.core import syntax as s
from cardwright.outline.fitting import linear
from cardwright.outline.player import CHOICE
from cardwright.outline.steps import Step
from cardwright.support.budget import budget
from cardwright.table.values import At, Term

_FEW_STATES = 300


class Lettering(Enum):
    """What gets a letter. The last adds the position of a card when it is chosen."""

    NOTHING, NUMBERS, POSITIONS = range(3)


@dataclass(frozen=True, eq=False)
class Letter:
    """That of a free choice has no `source`. Its values are whole numbers, or else all text."""

    step: Step
    source: s.Expression | None

    @property
    def name(self) -> str:
        """What the script calls it, if anything."""
        line = self.step.line
        is_own = line.value is self.source if isinstance(line, s.Let) else self.source is None
        return (s.bound_name(line) or "") if is_own else ""


def with_new_letters(
    old: dict[Letter, list[Any]],
    step: Step,
    notes: Sequence[Mapping[int, Any]],
    sources: Mapping[int, s.Expression],
    with_positions: bool,
) -> dict[Letter, list[Any]]:
    """A column of values for each letter, with a row for each way through the step."""
    columns = dict(old)
    is_simple = not isinstance(step.line, s.Loop | s.Branch | s.Claim | s.Assume)
    laps = step.line.over if isinstance(step.line, s.Loop) and not step.is_bookkeeping else None
    counts = {*map(id, s.walk(laps))} if laps else set()  # of a loop that is one step
    for key in (key for key in notes[0] if is_simple or key in counts):
        column = [plain(one.get(key), with_positions) for one in notes]
        if None in column or len(set(column)) < 2:
            continue
        numbers: dict[Hashable, list[Any]] = {k: x for k, x in columns.items() if type(x[0]) is int}
        is_number = all(type(value) is int for value in column)
        earlier = [xs for x, xs in old.items() if key != CHOICE and x.source is sources[key]]
        is_again = bool(earlier) and column not in earlier  # as in each round before
        if key == CHOICE or (is_number and (is_again or not linear(column, numbers))):
            letter = Letter(step, None if key == CHOICE else sources[key])
            columns[letter] = column if is_number else list(map(str, column))
    return columns


def worth_keeping(columns: dict[Letter, list[Any]], tables: Sequence[Hashable]) -> list[Letter]:
    """All while that makes few states, and otherwise those that the table itself gives away."""
    numbers: dict[Hashable, int] = {}
    rows = [numbers.setdefault(table, len(numbers)) for table in tables]
    budget.check(len(rows) * len(columns) // 4)
    if len(set(zip(rows, *columns.values(), strict=True))) <= _FEW_STATES:
        return list(columns)
    return [k for k, xs in columns.items() if len(set(zip(rows, xs, strict=True))) == len(numbers)]


def plain(value: object, with_positions: bool) -> Any:
    if isinstance(value, At) and with_positions:
        return value.index + 1
    if isinstance(value, Term):
        return value.text
    return value if type(value) is int or type(value) is str else None
