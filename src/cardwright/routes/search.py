"""The fewest steps between two orders, found by going out from both until they meet."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, Self

from cardwright.budget import budget
from cardwright.extras import is_installed
from cardwright.routes.handlings import Handling, repertoire

Trail = list[int]  # the numbers of some steps, from one end outwards


class End(Protocol):
    """The orders that can be reached from one end, at first in no steps.

    It promises that its rim holds every order that takes just as many steps as it has grown, and
    no order that takes more. It raises `LimitReached` rather than outgrow the memory.
    """

    @property
    def rim_size(self) -> int: ...

    def grow(self) -> None: ...

    def meetings(
        self, other: Self, progress: Callable[[float], None]
    ) -> Iterable[tuple[Trail, Trail]]:
        """Some trails from both ends to one order, if the two rims share any."""


class Search:
    """Holds what has been ruled out so far, so that a limit does not lose it."""

    def __init__(self, start: Sequence[int], goal: Sequence[int], kinds: Sequence[str]) -> None:
        """The orders have a small number for each face, and must differ."""
        self.start, self.goal, self.kinds = start, goal, kinds
        self.ruled_out = 0  # no route has this many steps, or fewer
        self._share_done = 0.0

    def shortest(
        self,
        megabytes: int,
        progress: Callable[[int, float], None] | None = None,
        most: float = math.inf,
    ) -> list[Handling] | None:
        """None if every route is over `most` steps. `progress` gets a length and the share done."""

        def report() -> None:
            if progress:
                progress(self.ruled_out + 1, self._share_done)

        with budget.reporting(report):
            steps = repertoire(self.kinds, len(self.start))
            handlings, onward = list(steps), list(steps.values())
            back = [sorted(range(len(one)), key=one.__getitem__) for one in onward]
            near, far = _end(self.start, onward, megabytes), _end(self.goal, back, megabytes)
            while self.ruled_out < most:
                self._share_done = 0
                (smaller := min(near, far, key=lambda end: end.rim_size)).grow()
                if not smaller.rim_size:
                    return None
                found = (out + home[::-1] for out, home in near.meetings(far, self._note))
                if routes := [[handlings[number] for number in route] for route in found]:
                    return min(routes, key=lambda route: sum(step.effort for step in route))
                self.ruled_out += 1
        return None

    def _note(self, share_done: float) -> None:
        self._share_done = share_done


def _end(order: Sequence[int], steps: list[list[int]], megabytes: int) -> End:
    kind: Any
    if is_installed("numpy"):
        from cardwright.routes.bulk import BulkEnd as kind
    else:
        from cardwright.routes.plain import PlainEnd as kind
    end: End = kind(order, steps, megabytes)
    return end
