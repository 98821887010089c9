"""How far a riffled deck is from being perfectly mixed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from itertools import count, takewhile
from math import comb, factorial
from typing import NamedTuple

from cardwright.counting.shuffles.eulerian import orders_by_rising, ways_to_riffle
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.notebook import Drawable


class Bet(NamedTuple):
    """The bet that gains most: that the deck has at most so many rising sequences."""

    rising: int
    chance: Fraction
    fair_chance: Fraction


@dataclass(frozen=True)
class MixRow:
    """Both are 0 for a deck that is perfectly mixed.

    `distance`, the total variation, is the most by which the chance of any event is out.
    `separation` is the largest share of its fair chance that any one order lacks.
    """

    riffles: int
    distance: Fraction
    separation: Fraction
    _bet: Bet = field(repr=False)


@dataclass(frozen=True)
class Mix(Drawable):
    """`enough` is the first number of riffles with a distance under 1/2, even beyond the rows."""

    cards: int
    enough: int
    rows: tuple[MixRow, ...] = field(repr=False)
    _first_enough: MixRow = field(repr=False)


def mix(
    cards: int = 52,
    riffles: int = 12,
    *,
    timeout: float | None = limits.SECONDS,
    progress: Callable[[int], None] | None = None,
) -> Mix:
    """The exact distances after each riffle, by Bayer and Diaconis's formula.

    >>> found = mix()
    >>> found.enough, round(float(found.rows[6].distance), 3)
    (7, 0.334)
    """
    bounds = ("cards", cards, limits.MIX_CARDS), ("riffles", riffles, limits.MIX_RIFFLES)
    for name, number, most in bounds:
        if type(number) is not int or not 1 <= number <= most:
            raise CardwrightError(f"the {name} must be from 1 to {most:,}, not {number}")
    row = cache(partial(_row, cards, progress))
    with budget.limited(timeout, None):
        rows = tuple(map(row, range(1, riffles + 1)))
        enough = next(one for one in map(row, count(1)) if one.distance < Fraction(1, 2))
    return Mix(cards, enough.riffles, rows, enough)


def _row(cards: int, progress: Callable[[int], None] | None, riffles: int) -> MixRow:
    if progress:
        progress(riffles)
    cases, orders = 2 ** (cards * riffles), factorial(cards)
    # The event that is furthest out holds the orders that are too likely: those that rise least.
    too_likely = takewhile((cases // orders).__lt__, ways_to_riffle(cards, riffles))
    rising = its_cases = its_orders = 0
    for ways, alike in zip(too_likely, orders_by_rising(cards), strict=False):
        budget.check(1 + cards * cards * riffles // 20_000)
        rising, its_cases, its_orders = rising + 1, its_cases + ways * alike, its_orders + alike
    bet = Bet(rising, Fraction(its_cases, cases), Fraction(its_orders, orders))
    ways_to_reverse = comb(2**riffles, cards)  # the order that is least likely
    separation = 1 - Fraction(ways_to_reverse * orders, cases)
    return MixRow(riffles, bet.chance - bet.fair_chance, separation, bet)
