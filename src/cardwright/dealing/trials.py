"""Trying every packet size of an irregular pattern, many at a time, with NumPy."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardwright.dealing.rhythm import Rhythm
from cardwright.support.budget import budget

Numbers: TypeAlias = NDArray[np.int64]

_SHORT_SKIP = 100


def sizes_by_trial(rhythm: Rhythm, top: bool) -> Iterator[int]:
    """The card is followed by moves when laps are few, and otherwise by deals: see josephus.py."""
    low, skips, upcoming = 1, list[int](), rhythm.skips()
    while True:
        sizes = np.arange(low, low := low + max(64, low // 4))
        skips += islice(upcoming, len(sizes))
        starts = np.ones_like(sizes) if top else sizes
        follow = _by_moves if sum(skips) < _SHORT_SKIP * len(skips) else _by_deals
        yield from sorted(follow(skips, sizes, starts))


def _by_moves(skips: list[int], sizes: Numbers, moves: Numbers) -> Iterator[int]:
    deal_moves = np.cumsum(np.array(skips) + 1)
    while len(sizes):
        budget.check()
        deals_before = np.searchsorted(deal_moves, moves)
        is_dealt = deal_moves[deals_before] == moves
        yield from sizes[is_dealt & (deals_before + 1 == sizes)].tolist()
        sizes, moves = sizes[~is_dealt], (moves + sizes - deals_before)[~is_dealt]


def _by_deals(skips: list[int], sizes: Numbers, starts: Numbers) -> Iterator[int]:
    places = starts - 1
    for done, skip in enumerate(skips):
        budget.check()
        left = sizes - done
        fits = skip.bit_length() < 62
        places = ((places if fits else places.astype(object)) - (skip + 1)) % left
        if (is_dealt := places == left - 1).any():
            yield from sizes[is_dealt & (left == 1)].tolist()
            sizes, places = sizes[~is_dealt], places[~is_dealt]
