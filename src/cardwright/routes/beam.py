"""A longer route by hand: a beam search back from the goal, by how many neighbours are right.

The first steps are all tried, since it is only after a few faros are undone that anything looks
right. From there, each run or cut can join two more cards, as in sorting pancakes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from cardwright.routes.handlings import Handling, repertoire
from cardwright.support.bidirectional import trail
from cardwright.support.budget import budget

MOST_STEPS = 20
_CARDS_AT_ONCE = 30_000_000


def by_neighbours(
    start: Sequence[int], goal: Sequence[int], kinds: Sequence[str]
) -> list[Handling] | None:
    size, steps = len(start), repertoire(kinds, len(start))
    handlings, back = list(steps), np.argsort(np.array(list(steps.values())))
    faces = max(start) + 1
    are_neighbours = np.zeros((faces, faces), bool)
    are_neighbours[start[:-1], start[1:]] = are_neighbours[start[1:], start[:-1]] = True
    weights = np.random.default_rng(0).integers(2**62, size=size)
    width = max(1, _CARDS_AT_ONCE // back.size)
    beam, seen = np.array([goal], np.min_scalar_type(faces)), np.empty(0, np.int64)
    came_from: list[Any] = [[0]]
    for left in range(MOST_STEPS, 0, -1):
        budget.check(len(beam) * back.size // 100)
        orders = beam.take(back, 1).reshape(-1, size)
        apart = (
            size
            - are_neighbours[orders[:, :-1], orders[:, 1:]].sum(1)
            - (orders[:, -1] == start[-1])
        )
        best = np.argsort(apart, kind="stable")[: 8 * width]
        keys, firsts = np.unique(orders[best] @ weights, return_index=True)
        places = best[np.sort(firsts[~np.isin(keys, seen)])[:width]]
        if not len(places) or (len(came_from) > 2 and apart[places[0]] > 2 * left):
            return None
        beam, seen = orders[places], np.union1d(seen, orders[places] @ weights)
        for place in places[(beam == start).all(1)][:1]:
            return [handlings[step] for step in trail(place, came_from, len(handlings))]
        came_from.append(places)
    return None
