"""One end of the search for a route, on NumPy.

The rim is never laid out: it is each of the orders just inside it, after each step. An order's key
is a weighted sum of its cards, so the keys of a whole rim are one product of matrices. Equal orders
have equal keys, so none is missed; and orders whose keys are equal are then compared card by card.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from cardwright.support.bidirectional import trail
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached

_KEY_BITS = 52  # so that floating point adds them up exactly
_AT_ONCE = 1 << 18  # keys
_MEETINGS_AT_ONCE = 64
# Shares of the memory, allowing for the copies that sorting makes.
_FOR_ORDERS, _FOR_KEYS = 0.15, 0.08


class Orders:
    """The orders that can be reached from one end, at first in no steps.

    Its rim holds every order that takes just as many steps as it has grown, and none that takes
    more. `progress` is told what share of the rim has been looked through.
    """

    def __init__(
        self,
        order: Sequence[int],
        steps: list[list[int]],
        megabytes: int,
        progress: Callable[[float], None],
    ) -> None:
        size, self._progress = len(order), progress
        self._bytes = megabytes * 1e6
        self._all_steps = np.array(steps, np.intp).reshape(-1, size)
        # The seed and the sum are the same at both ends.
        random = Random(0)
        heaviest = max(2, 2**_KEY_BITS // max(1, sum(order)))
        self._weights = np.array([random.randrange(heaviest) for _ in order], float)
        self._inner = np.array([order], np.min_scalar_type(max(order)))
        self._steps = np.arange(size)[None]
        self._seen, self._seen_keys = self._inner[:0], np.empty(0, np.int64)
        self._came_from: list[Any] = []  # for each growth, the places that became inner orders

    @property
    def cost(self) -> int:
        return len(self._inner) * len(self._steps)

    def grow(self) -> None:
        known, size = len(self._seen), self._inner.shape[1]
        if (known + self.cost) * (self._inner[0].nbytes + 16) > _FOR_ORDERS * self._bytes:
            raise LimitReached("memory", "going further would take too much memory")
        orders = np.concatenate([self._seen, self._inner.take(self._steps, 1).reshape(-1, size)])
        keys = np.concatenate([self._seen_keys, *(keys for _, keys in self._rim_keys())])
        places = _firsts(orders, keys)
        self._seen, self._seen_keys = orders[places], keys[places]
        self._came_from.append(new := places[places >= known] - known)
        self._inner, self._steps = self._seen[len(places) - len(new) :], self._all_steps

    def meetings(self, other: Orders) -> list[tuple[list[int], list[int]]]:
        """Keys that are too many to sort at once are taken in slices, by their lowest bits."""
        slices = 1
        while 8 * (self.cost + other.cost) > slices * _FOR_KEYS * self._bytes:
            slices *= 2
        for number in range(slices):
            self._progress(number / slices)
            shared = _shared(*(end._slice(number, slices) for end in (self, other)))
            for start in range(0, len(shared), _MEETINGS_AT_ONCE):
                keys = shared[start : start + _MEETINGS_AT_ONCE]
                mine, theirs = dict(self._having(keys)), dict(other._having(keys))
                if met := [order for order in mine if order in theirs]:
                    return [(self._trail(mine[at]), other._trail(theirs[at])) for at in met]
        return []

    def _rim_keys(self) -> Iterator[tuple[int, Any]]:
        """Some at a time, with the place of the first."""
        weights = self._weights[np.argsort(self._steps)].T
        rows = max(1, _AT_ONCE // len(self._steps))
        for start in range(0, len(self._inner), rows):
            keys = self._inner[start : start + rows].astype(float) @ weights
            budget.check(keys.size // 100)
            yield start * len(self._steps), keys.astype(np.int64).ravel()

    def _slice(self, number: int, slices: int) -> Iterator[Any]:
        for _, keys in self._rim_keys():
            yield keys.compress(keys & (slices - 1) == number) if slices > 1 else keys

    def _having(self, wanted: Any) -> Iterator[tuple[bytes, int]]:
        """The orders on the rim that have these keys, with their places."""
        is_likely = np.zeros(1 << 16, bool)  # a quick sieve, on bits that no slice shares
        is_likely[wanted >> 16 & 0xFFFF] = True
        for first, keys in self._rim_keys():
            likely = np.flatnonzero(is_likely[keys >> 16 & 0xFFFF])
            for place in (first + likely[np.isin(keys[likely], wanted)]).tolist():
                budget.check(3)
                inner, step = divmod(place, len(self._steps))
                yield self._inner[inner, self._steps[step]].tobytes(), place

    def _trail(self, place: int) -> list[int]:
        return trail(place, self._came_from, len(self._steps))


def _firsts(orders: Any, keys: Any) -> Any:
    """The numbers of the orders that do not repeat an earlier one, ascending."""
    by_key = np.argsort(keys, kind="stable")
    is_first = np.ones(len(keys), bool)
    again = np.flatnonzero(np.diff(keys[by_key]) == 0)
    for start in range(0, len(again), _AT_ONCE):
        earlier, later = (by_key[again[start : start + _AT_ONCE] + n] for n in (0, 1))
        budget.check(len(later) // 5)
        is_first[later] = (orders[earlier] != orders[later]).any(axis=1)
    return np.flatnonzero(is_first)


def _shared(mine: Iterator[Any], theirs: Iterator[Any]) -> Any:
    """The keys on both sides. A last bit marks the side, so that one sort brings them together."""
    marked = np.concatenate([*(2 * keys for keys in mine), *(2 * keys + 1 for keys in theirs)])
    marked.sort()
    return marked[:-1][marked[:-1] ^ marked[1:] == 1] // 2
