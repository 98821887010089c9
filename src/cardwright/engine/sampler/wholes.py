"""The engine's work on lists, less its checks of kind, for where the sorts are already known."""

from __future__ import annotations

from collections.abc import Iterable

from cardwright.support import limits
from cardwright.table.coercions import as_list, checked_length
from cardwright.table.operators import tidy_number
from cardwright.table.table import Table
from cardwright.table.values import Impossible, Value


def between(table: Table, first: int, last: int) -> Value:
    checked_length(last + 1 - first)
    return tuple(range(first, last + 1))


def items_at(table: Table, source: Value, positions: tuple[int, ...]) -> Value:
    """For a source with no lists inside it."""
    items = as_list(table, source)
    checked_length(len(positions))
    if positions and not 1 <= min(positions) <= max(positions) <= len(items):
        raise Impossible
    return tuple([items[position - 1] for position in positions])


def total(items: Iterable[int]) -> int:
    so_far = 0
    for item in items:
        if (so_far := so_far + item).bit_length() > limits.NUMBER_DIGITS:
            tidy_number(so_far)
    return so_far


def are_distinct(items: Iterable[Value]) -> bool:
    seen = set()
    for item in items:
        if item in seen:
            return False
        seen.add(item)
    return True
