"""How many cases a state stands for, and how likely they are."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any, TypeAlias

from cardwright.counting.liveness.needs import State

# (cases, mass, scale): so many cases, with probability mass/scale. Plain integers are several
# times faster than Fractions, and states that meet nearly always share a scale.
Weight: TypeAlias = tuple[int, int, int]
Frontier: TypeAlias = "dict[State, Weight]"


def merged(one: Weight, other: Weight) -> Weight:
    if one[2] == other[2]:
        return one[0] + other[0], one[1] + other[1], one[2]
    scale = lcm(one[2], other[2])
    return one[0] + other[0], one[1] * (scale // one[2]) + other[1] * (scale // other[2]), scale


def totals(frontier: Mapping[Any, Weight]) -> tuple[int, Fraction]:
    """The number of cases in a frontier, and their probability."""
    total = (0, 0, 1)
    for weight in frontier.values():
        total = merged(total, weight)
    return total[0], Fraction(total[1], total[2])
