"""A cache that is looked up at the speed of a plain dictionary."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works out `memo[key]` on first use. With `most`, it starts afresh when that full.

    Unlike `functools.cache`, it can be handed to `str.translate`.
    """

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[K], V], most: int | None = None) -> None:
        self._work_out = work_out
        self._most = most

    def __missing__(self, key: K) -> V:
        if len(self) == self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
