"""The packet sizes in which the top card, or the bottom one, is dealt last."""

from __future__ import annotations

import heapq
from collections.abc import Iterator

from cardwright.dealing.rhythm import Repeating, Rhythm
from cardwright.support.budget import budget

LARGEST_SIZE = 10**1000


def sizes(rhythm: Rhythm, top: bool) -> Iterator[int]:
    """In increasing order. It ends only if there are no more below `LARGEST_SIZE`."""
    if isinstance(rhythm, Repeating):
        return _by_leaps(rhythm, top)
    from cardwright.dealing.trials import sizes_by_trial

    return sizes_by_trial(rhythm, top)


def _before(skips: tuple[int, ...], size: int, place: int) -> tuple[int, int]:
    """The size of the circle and a card's place in it, from 0, before these deals were made."""
    for skip in reversed(skips):
        size += 1
        place = (place + skip + 1) % size
    return size, place


def _by_leaps(rhythm: Repeating, top: bool) -> Iterator[int]:
    """Adding one period's worth of cards moves the survivor down by one period's worth of moves.

    That holds until it would drop off the bottom, so all the sizes in between can be leapt over.
    """
    lead, loop = rhythm.lead, rhythm.loop
    for size in range(1, lead.deals + 1):
        if _before(lead.skips[:size], 0, -1)[1] == (0 if top else size - 1):
            yield size
    # One strand for each remainder of the size after the lead-in, modulo the deals in a period.
    strands = [_before(loop.skips[:size], 0, -1) for size in range(1, loop.deals + 1)]
    while strands and strands[0][0] < LARGEST_SIZE:
        budget.check()
        size, place = heapq.heappop(strands)
        whole_size, whole_place = _before(lead.skips, size, place)
        if whole_place == (0 if top else whole_size - 1):
            yield whole_size
        elif not loop.unders and whole_size > lead.moves + 1:
            continue  # with no more unders, larger packets all end the same way
        can_leap = loop.unders and whole_place >= lead.moves and whole_size >= loop.moves
        if leaps := can_leap and (whole_size - 1 - whole_place) // loop.unders:
            heapq.heappush(strands, (size + leaps * loop.deals, place + leaps * loop.moves))
        else:
            heapq.heappush(strands, _before(loop.skips, size, place))
