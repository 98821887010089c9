"""Counting the deals in which so many places get a card that is marked for them.

This is the rook polynomial of the marks, turned into hits by inclusion and exclusion.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import comb, perm
from typing import TypeVar

from cardwright.support.budget import budget

T = TypeVar("T", str, int)


def ways_by_hits(marked: Sequence[frozenset[T]], pool: Counter[T]) -> list[int]:
    """For 0, 1, 2 … hits, the ways to deal a card of `pool` to each place.

    >>> ways_by_hits([frozenset("a"), frozenset("b"), frozenset("c")], Counter("abc"))
    [2, 3, 0, 1]
    """
    if 2 * sum(map(len, marked)) > len(marked) * len(pool):
        return ways_by_hits([frozenset(pool) - kinds for kinds in marked], pool)[::-1]
    rooks, places, cards = _rooks(marked, pool), len(marked), pool.total()
    at_least = [rooks[m] * perm(cards - m, places - m) for m in range(places + 1)]
    return [
        sum((-1) ** (m - hits) * comb(m, hits) * at_least[m] for m in range(hits, places + 1))
        for hits in range(places + 1)
    ]


def _rooks(marked: Sequence[frozenset[T]], pool: Counter[T]) -> Counter[int]:
    """For each m, the ways to give m of the places different cards that are marked for them."""
    places = sorted(marked, key=lambda kinds: (len(kinds), sorted(kinds)))
    # Kinds that the remaining places mark alike are counted together: by their bits, lowest next.
    free: Counter[int] = Counter()
    for kind, copies in pool.items():
        free[sum(1 << n for n, kinds in enumerate(places) if kind in kinds)] += copies
    states = Counter([(0, frozenset(free.items()))])
    for _ in places:
        following: Counter[tuple[int, frozenset[tuple[int, int]]]] = Counter()
        for (placed, groups), ways in states.items():
            budget.check(len(groups))
            onward: Counter[int] = Counter()
            for bits, copies in groups:
                onward[bits >> 1] += copies
            del onward[0]
            following[placed, frozenset(onward.items())] += ways
            for bits, copies in groups:
                if bits & 1:
                    left = onward - Counter([bits >> 1])
                    following[placed + 1, frozenset(left.items())] += ways * copies
        states = following
    rooks: Counter[int] = Counter()
    for (placed, _), ways in states.items():
        rooks[placed] += ways
    return rooks
