"""The order in which a whole packet is dealt, and the stack that undoes it."""

from __future__ import annotations

from array import array

from cardwright.dealing.arrangement import Arrangement
from cardwright.dealing.rhythm import Repeating, Rhythm, dealt
from cardwright.support import limits
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import grouped

# Up to here, plain Python is done before NumPy would have loaded.
SMALL = 2_000
# Laps take time in proportion to the moves per deal; past this, ranks are quicker.
_MOST_MOVES_PER_DEAL = 200
_LONGEST_WORD = 1_000_000


def order(rhythm: Rhythm, n: int) -> Arrangement:
    if n <= SMALL:
        return Arrangement(array("i", dealt(rhythm.skips(), list(range(1, n + 1)))))
    by_laps = isinstance(rhythm, Repeating) and _suits_laps(rhythm)
    most = limits.ORDER_CARDS if by_laps else limits.IRREGULAR_ORDER_CARDS
    if n > most:
        raise CardwrightError(
            f"a whole order of {grouped(n)} cards is too large for memory: "
            f"the limit for this pattern is {most:,}",
            "Single questions (last, nth, when) need no memory.",
        )
    from cardwright.dealing import bulk

    if by_laps and isinstance(rhythm, Repeating):
        return Arrangement(bulk.order_by_laps(rhythm, n))
    return Arrangement(bulk.order_by_ranks(rhythm.skips(), n))


def stack(rhythm: Rhythm, n: int) -> Arrangement:
    positions = order(rhythm, n)
    if n > SMALL:
        from cardwright.dealing import bulk

        return Arrangement(bulk.inverse(positions))
    cards = array("i", [0]) * n
    for card, position in enumerate(positions, 1):
        cards[position - 1] = card
    return Arrangement(cards)


def _suits_laps(rhythm: Repeating) -> bool:
    is_short = rhythm.lead.moves + rhythm.loop.moves <= _LONGEST_WORD
    return is_short and rhythm.loop.moves <= _MOST_MOVES_PER_DEAL * rhythm.loop.deals
