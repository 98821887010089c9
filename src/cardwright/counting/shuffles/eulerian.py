"""What riffles do to the rising sequences of a packet, after Bayer and Diaconis (1992).

After k riffles of a packet in order, an order's chance depends only on how many it has.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import comb

from cardwright.support.budget import budget


@lru_cache(maxsize=8)
def orders_by_rising(cards: int) -> tuple[int, ...]:
    """How many orders have 1, 2, 3 … rising sequences: the Eulerian numbers.

    >>> orders_by_rising(4)
    (1, 11, 11, 1)
    """
    row = [1]
    for size in range(2, cards + 1):
        budget.check(size * (1 + size // 1_000))
        padded = [0, *row]
        half = [r * padded[r] + (size + 1 - r) * padded[r - 1] for r in range(1, (size + 3) // 2)]
        row = half + half[: size // 2][::-1]
    return tuple(row)


def ways_to_riffle(cards: int, riffles: int) -> Iterator[int]:
    """For 1, 2, 3 … rising sequences, how many cases of the riffles give any one such order.

    >>> list(ways_to_riffle(3, 2))
    [20, 10, 4]
    """
    top = 2**riffles + cards - 1
    ways = comb(top, cards)
    for above in range(top, top - cards, -1):
        yield ways
        ways = ways and ways * (above - cards) // above


def riffled_further(cards: int, rising: int, riffles: int) -> list[int]:
    """The same, starting once from each order that has `rising` sequences.

    >>> riffled_further(3, 2, 1)
    [4, 6, 4]
    """
    if rising == 1:
        return list(ways_to_riffle(cards, riffles))
    # Each riffle multiplies by Holte's matrix of carries.
    binomials = [comb(cards + 1, k) for k in range(cards + 2)]
    ways = {rising: 1}
    for _ in range(riffles):
        budget.check(cards * len(ways) // 4)
        ways = {
            to: sum(
                n * binomials[2 * r - to] for r, n in ways.items() if 0 <= 2 * r - to <= cards + 1
            )
            for to in range(1, cards + 1)
        }
    return list(ways.values())
