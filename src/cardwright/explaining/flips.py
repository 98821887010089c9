"""A number that every free choice changes from odd to even, or from even to odd."""

from __future__ import annotations

from itertools import dropwhile, pairwise
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.outline.columns import Columns, Subject
from cardwright.outline.outline import Outline
from cardwright.outline.quantities import Variable
from cardwright.outline.steps import Step


class Flips(NamedTuple):
    """`possible` has its values when it is first set, and after each of the other steps."""

    variable: Variable
    possible: dict[Step, list[int]]


def flips(outline: Outline) -> Flips | None:
    stories = outline.stories
    for name in sorted(stories.asked) if outline.explorer.is_whole else ():
        variable = Variable(name)
        points = [x for x in stories.points if name in s.bound_names(*x.step.block)]
        values = {x.step: sorted(_numbers(stories.columns[x], name)) for x in points}
        values = dict(dropwhile(lambda pair: not pair[1], values.items()))
        kinds = [{n % 2 for n in some} for some in values.values()]
        alternates = all(len(a) == len(b) == 1 and a != b for a, b in pairwise(kinds))
        is_free = sum(len(some) > 1 for some in values.values()) > 2
        if alternates and is_free and not any(step.is_cyclic for step in values):
            return Flips(variable, values)
    return None


def _numbers(columns: Columns, name: str) -> set[int]:
    """A card counts as its position."""
    positions = (spot.position for spot in columns.spots(Subject(name)) or ())
    return {*columns.variables.get(Variable(name), positions)}
