"""Counting the laps of `repeat` and `for`."""

from __future__ import annotations

from collections.abc import Callable

from cardwright.table.table import Table
from cardwright.table.values import At, Named, Reel, Value

# Longer lists are not shortened lap by lap, which would take quadratic time.
_LONGEST_TRIMMED = 1_000


def start_laps(table: Table, count: int) -> None:
    table.laps += (count,)


def start_for(table: Table, store: int, items: tuple[Value, ...]) -> None:
    kept = table.keep(items)
    is_long_and_plain = len(items) > _LONGEST_TRIMMED and {At, Named, tuple}.isdisjoint(
        map(type, items)
    )
    table.values[store] = table.stage.reels[items] if is_long_and_plain else kept
    start_laps(table, len(items))


def next_lap(table: Table) -> int:
    """How many laps were left. The loop is closed if there were none."""
    left = table.laps[-1]
    table.laps = (*table.laps[:-1], left - 1) if left else table.laps[:-1]
    return left


def next_item(slot: int, store: int, done: int) -> Callable[[Table], int | None]:
    def advance(table: Table) -> int | None:
        if not (left := next_lap(table)):
            return done
        items = table.values[store]
        items = items.items if isinstance(items, Reel) else items
        assert isinstance(items, tuple)
        table.values[slot] = items[-left]
        # Letting go of the cards already seen lets the prover merge more.
        if len(items) <= _LONGEST_TRIMMED:
            table.values[store] = items[len(items) - left + 1 :]
        return None

    return advance


def leave(table: Table, to: int) -> int:
    table.laps = table.laps[:-1]
    return to
