"""A loop that rearranges a pile in one fixed way, until every card has been round its *circuit*."""

from __future__ import annotations

from itertools import groupby, pairwise
from typing import NamedTuple

from cardwright.outline.outline import Outline
from cardwright.outline.steps import Step


class Circuits(NamedTuple):
    """Each has the positions that one card goes through. Their lengths all go into `rounds`."""

    steps: list[Step]
    rounds: int
    circuits: list[list[int]]


def circuits(outline: Outline) -> Circuits | None:
    """Such moves do the same in every run, so one run shows what they do."""
    rows, pack = outline.lab.samples[0].tables, outline.lab.pack
    inside = [at for at, (step, _, _) in enumerate(rows) if step.turns]
    steps = [rows[at][0] for at in inside]
    if not inside or len({id(step.turns[0][0]) for step in steps}) > 1:
        return None
    if not all(x.is_bookkeeping or x.is_blind for x in steps) or any(x.is_cyclic for x in steps):
        return None
    if not (start := outline.explorer.points.get(rows[inside[0] - 1][0])) or start.is_sampled:
        return None
    columns = outline.stories.columns[start]
    read = {name for step in steps for name in step.reads}
    numbers = [*columns.sizes.values(), *(xs for x, xs in columns.values.items() if x in read)]
    if any(len(set(column)) > 1 for column in numbers):
        return None
    ends = [[*some][-1] for _, some in groupby(inside, lambda at: rows[at][0].turns[0][1])]
    tables = [rows[at][1] for at in (inside[0] - 1, *ends)]
    orders = [max(table.piles, key=len).translate(pack.labels) for table in tables]
    sends = {tuple(map(now.find, was)) for was, now in pairwise(orders)}
    if len(sends) > 1 or orders[0] != orders[-1] or orders[0] == orders[1]:
        return None
    goes_to, found = sends.pop(), list[list[int]]()
    for first in range(len(goes_to)):
        if not any(first + 1 in circuit for circuit in found):
            found.append([first + 1])
            while (position := goes_to[found[-1][-1] - 1] + 1) != first + 1:
                found[-1].append(position)
    return Circuits(steps, len(ends), found)
