"""A total that is the same in every run, because of which numbers are added up to make it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations_with_replacement, permutations
from operator import add
from typing import Any, NamedTuple, TypeAlias

from cardwright.core import syntax as s
from cardwright.outline.amounts import changes
from cardwright.outline.exploring import State
from cardwright.outline.partial_cards import TooHard
from cardwright.outline.quantities import Variable
from cardwright.outline.sketch import Split
from cardwright.outline.stories import Stories
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_list
from cardwright.table.values import Impossible

Numbers: TypeAlias = tuple[int, ...]  # in rising order

_FEWEST, _MOST_ROWS, _MOST_RUNS = 3, 6, 720


class Addends(NamedTuple):
    """Each number added is one of the `rows` plus one of the `columns`, and each is used once.

    If there are no rows, the same numbers are always added.
    """

    total: s.Expression
    rows: Numbers
    columns: Numbers


def addends(stories: Stories) -> Addends | None:
    if not stories.is_a_proof or not any(step.is_free for step in stories.lab.steps):
        return None
    for total, runs in chain(_of_running_totals(stories), _of_lists(stories)):
        if len({(len(x), sum(x)) for x in runs}) == 1 and len({*min(runs)}) >= _FEWEST:
            if len(runs) == 1 and isinstance(total, s.Name):
                return Addends(total, (), min(runs))
            if len(runs) > 1 and len(min(runs)) <= _MOST_ROWS and (table := _addition_table(runs)):
                return Addends(total, *table)
    return None


def _of_running_totals(stories: Stories) -> Iterator[tuple[s.Expression, set[Numbers]]]:
    """Those that start at nothing, and gain different numbers from run to run."""
    span = stories.lab.steps[0].line.span
    for name in sorted(stories.pack.totals & stories.asked):
        so_far: dict[State, set[Numbers]] = defaultdict(lambda: {()})
        is_varied = False
        for point in stories.points:
            gains = changes(Variable(name), point, stories) or [0] * len(point.edges)
            if point.step.is_cyclic or any(len(x) > _MOST_RUNS for x in so_far.values()):
                return
            is_varied |= len({*gains}) > 1
            later: dict[State, set[Numbers]] = defaultdict(set)
            for edge, gain in zip(point.edges, gains, strict=True):
                budget.check(len(earlier := so_far[edge.before]))
                later[edge.after] |= (
                    {tuple(sorted([*x, gain])) for x in earlier} if any(gains) else earlier
                )
            so_far = later
        columns = (stories.columns[x].variables.get(Variable(name)) for x in stories.points)
        if is_varied and not any(next(filter(None, columns), [1])):
            yield s.Name(name, span=span), set().union(*so_far.values())


def _of_lists(stories: Stories) -> Iterator[tuple[s.Expression, set[Numbers]]]:
    for point in stories.points[-3:]:
        line = point.step.line
        for part in s.in_scope(line) if isinstance(line, s.Let | s.Claim) else ():
            match part:
                case s.Call("sum", (items,)) if not point.step.turns:
                    with suppress(Split, TooHard, ScriptError, Impossible):
                        read = stories.lab.player.expressions.reader(items)
                        rows: list[Any] = [as_list(x.was, read(x.was)) for x in point.edges]
                        if all(type(n) is int for n in chain(*rows)):
                            yield part, {tuple(sorted(row)) for row in rows}


def _addition_table(runs: set[Numbers]) -> tuple[Numbers, Numbers] | None:
    """Its first row has the least of all the numbers, and that row's own part is nothing."""
    size, (least, *others) = len(min(runs)), sorted({*chain(*runs)})
    numbers = {least, *others}
    for rest in combinations_with_replacement(sorted(numbers), size - 1):
        budget.check(size * len(numbers) // 4)
        columns = least, *rest
        fitting = [
            n - least for n in sorted(numbers) if {x + n - least for x in columns} <= numbers
        ]
        for more in combinations_with_replacement(fitting, size - 1):
            budget.check(size)
            if sum(more) + sum(columns) == sum(min(runs)) and _gives((0, *more), columns, runs):
                return (0, *more), columns
    return None


def _gives(rows: Numbers, columns: Numbers, runs: set[Numbers]) -> bool:
    budget.check(10 * len(runs))
    return runs <= {tuple(sorted(map(add, rows, order))) for order in permutations(columns)}
