"""The fewest steps between two orders, found by going out from both until they meet."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from cardwright.routes.handlings import Handling, repertoire
from cardwright.support.bidirectional import by_length
from cardwright.support.budget import budget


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

        from cardwright.routes.frontier import Orders  # which needs NumPy

        def report() -> None:
            if progress:
                progress(self.ruled_out + 1, self._share_done)

        with budget.reporting(report):
            steps = repertoire(self.kinds, len(self.start))
            handlings, onward = list(steps), list(steps.values())
            back = [sorted(range(len(one)), key=one.__getitem__) for one in onward]
            near = Orders(self.start, onward, megabytes, self._note)
            far = Orders(self.goal, back, megabytes, self._note)
            for length, ways in enumerate(by_length(near, far)):
                if routes := [[handlings[number] for number in way] for way in ways]:
                    return min(routes, key=lambda route: sum(step.effort for step in route))
                self.ruled_out, self._share_done = length, 0
                if length >= most:
                    break
        return None

    def _note(self, share_done: float) -> None:
        self._share_done = share_done
