"""NumPy programs that are each written for one trick, and so show what the machine can do."""

from collections import defaultdict
from fractions import Fraction
from itertools import chain, combinations
from math import perm, prod

import numpy as np


def fitch_cheney():
    cards = chain.from_iterable(combinations(range(52), 5))
    hands = np.fromiter(cards, np.int8).reshape(-1, 5)
    rows, suits, values = np.arange(len(hands)), hands // 13, hands % 13
    base, hidden = np.zeros((2, len(hands)), int)
    for a in reversed(range(5)):
        for b in reversed(range(5)):
            gap = (values[:, b] - values[:, a]) % 13
            fits = (suits[:, a] == suits[:, b]) & (gap >= 1) & (gap <= 6)
            base[fits], hidden[fits] = a, b
    is_left = np.ones(hands.shape, bool)
    is_left[rows, base] = is_left[rows, hidden] = False
    orders = np.array([[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
    gap = (values[rows, hidden] - values[rows, base]) % 13
    x, y, z = np.take_along_axis(hands[is_left].reshape(-1, 3), orders[gap - 1], 1).T
    code = 2 * ((x > y).astype(int) + (x > z)) + (y > z) + 1
    works = (values[rows, base] + code - values[rows, hidden]) % 13 == 0
    return [Fraction(int(works.sum()), len(hands))]


def kruskal(ranks=8, starts=10):
    """For each place of the two counters: the counts of kinds drawn, and the sequences to each."""
    size = 4 * ranks
    waiting = defaultdict(list)
    for start in range(1, starts + 1):
        waiting[1, start].append((np.zeros(1, np.int64), np.ones(1, np.int64)))
    met = []
    while waiting:
        behind, ahead = min(waiting)
        drawn, ways = _merged(waiting.pop((behind, ahead)))
        if behind == ahead:
            met.append((drawn, ways))
            continue
        for kind in range(ranks):
            is_left = (drawn >> 3 * kind) & 7 < 4
            if (to := behind + kind + 1) <= size and is_left.any():
                after = drawn[is_left] + (1 << 3 * kind), ways[is_left]
                waiting[min(to, ahead), max(to, ahead)].append(after)
    by_looks = defaultdict(int)
    for drawn, ways in zip(*(column.tolist() for column in _merged(met)), strict=True):
        counts = [(drawn >> 3 * kind) & 7 for kind in range(ranks)]
        by_looks[sum(counts)] += ways * prod(perm(4, count) for count in counts)
    total = sum(Fraction(ways, perm(size, looks)) for looks, ways in by_looks.items())
    return [total / starts]


def _merged(parts):
    drawn, ways = (np.concatenate(column) for column in zip(*parts, strict=True))
    order = np.argsort(drawn, kind="stable")
    drawn, ways = drawn[order], ways[order]
    firsts = np.flatnonzero(np.r_[True, drawn[1:] != drawn[:-1]])
    return drawn[firsts], np.add.reduceat(ways, firsts)
