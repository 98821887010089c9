"""One end of a search, an order at a time. It serves in a browser, which has no NumPy."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from cardwright.budget import budget
from cardwright.limits import LimitReached

_OVERHEAD = 200  # bytes for each order, besides its cards
_SHARE = 0.2  # of the memory


class PlainEnd:
    def __init__(self, order: Sequence[int], steps: list[list[int]], megabytes: int) -> None:
        self._steps = ["".join(map(chr, sources)) for sources in steps]
        self._room = _SHARE * megabytes * 1e6 / (len(order) + _OVERHEAD)
        self._rim: dict[str, list[int]] = {"".join(map(chr, order)): []}
        self._seen = set(self._rim)

    @property
    def rim_size(self) -> int:
        return len(self._rim)

    def grow(self) -> None:
        if len(self._seen) + len(self._rim) * len(self._steps) > self._room:
            raise LimitReached("memory", "going further would take too much memory")
        inner, self._rim = self._rim, {}
        for order, trail in inner.items():
            budget.check(3 * len(self._steps))
            for number, step in enumerate(self._steps):
                if (after := step.translate(order)) not in self._seen:
                    self._seen.add(after)
                    self._rim[after] = [*trail, number]

    def meetings(
        self, other: PlainEnd, progress: Callable[[float], None]
    ) -> Iterator[tuple[list[int], list[int]]]:
        return ((trail, other._rim[at]) for at, trail in self._rim.items() if at in other._rim)
