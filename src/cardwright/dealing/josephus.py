"""Questions about a single card, answered without dealing the rest.

There are two ways. *By moves*: the first n moves handle the cards as they started, and move
n + m handles the card of the m-th under, so a card can be followed a lap at a time in either
direction. *By deals*: each deal shifts a card's place in the shrinking circle by its skip.
"""

from __future__ import annotations

from itertools import count, islice

from cardwright.dealing.rhythm import Repeating, Rhythm
from cardwright.support import limits
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import grouped

_FAIR_TRY = 100
_IRREGULAR = "a pattern that does not repeat takes a step for each card"


def nth(rhythm: Rhythm, n: int, j: int) -> int:
    if repeating := _if_quicker_by_moves(rhythm, n, j):
        move = repeating.move_of_deal(j)
        while move > n:
            move = repeating.move_of_under(move - n)
        return move
    place, size = -1, n - j
    for skip in map(rhythm.skip, range(j, 0, -1)):
        size += 1
        place = (place + skip + 1) % size
    return place + 1


def when(rhythm: Rhythm, n: int, k: int) -> int:
    if isinstance(rhythm, Repeating):
        move = k
        for lap in count():
            deals, is_dealt = rhythm.deals_up_to(move)
            if is_dealt:
                return deals
            move += n - deals
            # A card may go early, so the worst case is weighed only after a fair try.
            if lap == _FAIR_TRY and not _if_quicker_by_moves(rhythm, n, n):
                break
    else:
        _check_effort(n, _IRREGULAR)
    place, size = k - 1, n
    for skip in rhythm.skips():
        place = (place - skip - 1) % size
        size -= 1
        if place == size:
            break
    return n - size


def moves(rhythm: Rhythm, n: int) -> int:
    if isinstance(rhythm, Repeating):
        return rhythm.move_of_deal(n)
    _check_effort(n, _IRREGULAR)
    return n + sum(islice(rhythm.skips(), n))


def _if_quicker_by_moves(rhythm: Rhythm, n: int, deals: int) -> Repeating | None:
    if not isinstance(rhythm, Repeating):
        _check_effort(deals, _IRREGULAR)
        return None
    # Each lap removes the share of the cards that the pattern deals. Long numbers cost more.
    halvings = n.bit_length() - (n - deals).bit_length() + 1
    laps = rhythm.lead.moves + (rhythm.loop.moves // rhythm.loop.deals + 1) * halvings
    laps = min(laps, rhythm.move_of_deal(deals) // (n - deals + 1))
    cost = 1 + n.bit_length() // 500
    _check_effort(min(laps, deals) * cost, "both the step and the number of cards are large")
    return rhythm if laps < deals else None


def _check_effort(steps: int, cause: str) -> None:
    if steps > limits.QUESTION_STEPS:
        raise CardwrightError(
            f"this would take {grouped(steps)} steps, and the limit is "
            f"{limits.QUESTION_STEPS:,}: {cause}"
        )
