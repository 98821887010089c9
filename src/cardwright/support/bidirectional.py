"""Searching from both ends until they meet. Routes and invented moves are both found so."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, Self, TypeVar


class End(Protocol):
    """All that can be reached from one end. Its rim is what takes as many steps as it has grown."""

    @property
    def cost(self) -> int:
        """Of growing it, which is 0 once there is nothing more to reach."""

    def grow(self) -> None: ...

    def meetings(self, other: Self) -> Iterable[tuple[list[int], list[int]]]:
        """The `trail` on each side, for places where the two rims meet."""


E = TypeVar("E", bound=End)


def by_length(near: E, far: E) -> Iterator[Iterator[list[int]]]:
    """The ways of no steps, then those of one, and so on. `far` takes each step backwards."""
    while near.cost and far.cost:
        yield (out[::-1] + home for out, home in near.meetings(far))
        min(near, far, key=lambda end: end.cost).grow()


def trail(place: int, came_from: Sequence[Sequence[int]], steps: int) -> list[int]:
    """The steps that led to a place on the rim, the last first.

    A place is the number of its parent, times the steps, plus its own step. `came_from` has the
    places of the parents, for each growth.

    >>> trail(1 * 3 + 2, [[0], [0, 1]], 3)
    [2, 1]
    """
    taken = []
    for places in reversed(came_from):
        parent, step = divmod(int(place), steps)
        taken.append(step)
        place = places[parent]
    return taken
