"""Following a few odd cards through several riffles in a row, which are one a-shuffle.

After k riffles, a = 2^k (Bayer and Diaconis). Give each final position one of a labels: the
cards, in their old order, fill the positions with the lowest label first, top down. So for the odd
cards to land at given positions, the right number of others must come between each two of them in
that order. Once the odd cards' labels are fixed, each other position can come in each gap by as
many labels as lie between theirs, give or take one for a tie, which depends on where it is. That
makes a product of linear forms, and the sum over labels is a linear function of its terms.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from math import comb, factorial
from typing import Any

import numpy as np

from cardwright.support.budget import budget


def riffled(cards: str, riffles: int) -> Counter[str]:
    """Each order that can come of the riffles, with its number of cases."""
    common, _ = Counter(cards).most_common(1)[0]
    odd = [index for index, card in enumerate(cards) if card != common]
    gaps = [later - earlier - 1 for earlier, later in pairwise([-1, *odd, len(cards)])]
    orders: Counter[str] = Counter()
    for ranks in permutations(range(len(odd))):  # the odd cards as they will lie, from the top
        falls = [ranks.index(k) > ranks.index(k + 1) for k in range(len(odd) - 1)]
        sums = _label_sums(gaps, [0, *falls, 1], 2**riffles, len(cards))
        for spaces, ways in _landings(sums, ranks, len(cards) - len(odd)):
            tops = (common * n + cards[odd[k]] for n, k in zip(spaces, ranks, strict=True))
            orders["".join(tops).ljust(len(cards), common)] += ways
    return +orders


def _label_sums(gaps: Sequence[int], least: Sequence[int], labels: int, degree: int) -> Any:
    """Entry t counts the labellings in which ties have already filled t[k] of each gap k.

    The widths between the odd cards' labels add up to `labels`, and each is at `least` so much.
    """
    weights = _as_small_shuffles(labels, degree)
    most = max(weights)

    def powers(k: int, width: int) -> Any:
        return np.array([width ** (gaps[k] - t) for t in range(gaps[k] + 1)], object)

    so_far = {width: powers(0, width) for width in range(least[0], most + 1)}
    for k in range(1, len(gaps) - 1):
        wider: dict[int, Any] = {}
        for width in range(least[k], most + 1):
            row = powers(k, width)
            for used in range(least[0], most - width + 1):
                if used in so_far:
                    budget.check(so_far[used].size * row.size // 10)
                    wider[used + width] = wider.get(used + width, 0) + np.multiply.outer(
                        so_far[used], row
                    )
        so_far = wider
    sums = np.zeros([gap + 1 for gap in gaps], object)
    for used, head in so_far.items():
        budget.check(sums.size // 10)
        tails = (w * powers(-1, a - used) for a, w in weights.items() if a - used >= least[-1])
        sums += np.multiply.outer(head, sum(tails, np.zeros(gaps[-1] + 1, object)))
    # The other positions can be shared among the gaps in any way.
    left = np.indices(sums.shape)
    left = np.array(gaps).reshape(-1, *[1] * len(gaps)) - left
    factorials = np.array([factorial(n) for n in range(sum(gaps) + 1)], object)
    return sums * (factorials[left.sum(axis=0)] // factorials[left].prod(axis=0))


def _as_small_shuffles(labels: int, degree: int) -> dict[int, int]:
    """Every count is a polynomial in the number of labels, so a few small ones give any other."""
    if labels <= degree + 1:
        return {labels: 1}
    return {
        a: (-1) ** (degree + 1 - a) * comb(labels - 1, a - 1) * comb(labels - a - 1, degree + 1 - a)
        for a in range(1, degree + 2)
    }


def _landings(sums: Any, ranks: Sequence[int], others: int) -> Iterator[tuple[list[int], int]]:
    """The number of other cards directly above each odd one, with the ways that they can be."""
    if not ranks:
        yield [], sums.flat[0]
        return
    # A position above the odd card k wins a tie with it, and so falls in gap k and not k + 1.
    ties = [(gap in ranks) - (gap - 1 in ranks) for gap in range(sums.ndim)]
    sums = sums[tuple(slice(None if {gap, gap - 1} & {*ranks} else 1) for gap in range(sums.ndim))]
    for above in range(others + 1):
        budget.check(5 + sums.size // 5)
        for spaces, ways in _landings(sums, ranks[1:], others - above):
            yield [above, *spaces], ways
        before, sums = sums, sums.copy()
        for axis, tie in enumerate(ties):
            if tie:
                lower, upper = (
                    (slice(None),) * axis + (slice(-1),),
                    (slice(None),) * axis + (slice(1, None),),
                )
                sums[lower] += before[upper] if tie > 0 else -before[upper]
