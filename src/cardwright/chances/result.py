"""The answer that `odds` gives."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from cardwright.engine.record import Failure
from cardwright.engine.reports import mean_of, value_behind
from cardwright.support.notebook import Drawable

if TYPE_CHECKING:
    from cardwright.deciding.strategy import Strategy

Z_99 = 2.5758293035489004  # 99% of a normal distribution lies within this many deviations
_ENOUGH_RUNS = 30


@dataclass(frozen=True)
class Odds(Drawable):
    """The probability that a run does not fail, and each report among the runs that do not.

    With `samples`, they are shares of so many random runs; `low` to `high` is a 99% interval.
    A trick that has no `probability` has a `reason` why. `failing_reports` must be asked for.
    `impossible` is a move that cannot be made in some run.

    With decisions, all this is under the best `strategy`, and `value` is the mean that it makes
    best. Under a `stated_play` instead, it is only a bound on what the best play can do.
    """

    exact: bool
    probability: Fraction | None
    reports: Mapping[str, Mapping[str, Fraction]] = field(repr=False)
    samples: int | None = None
    low: float | None = None
    high: float | None = None
    seed: int | None = None
    reason: str | None = None
    failing_reports: Mapping[str, Mapping[str, Fraction]] | None = field(default=None, repr=False)
    impossible: Failure | None = field(default=None, repr=False)
    value: Fraction | None = None
    strategy: Strategy | None = field(default=None, repr=False, compare=False)
    stated_play: str | None = None
    _minimizes: bool = field(default=False, repr=False)
    _has_claim: bool = field(default=True, repr=False)

    @property
    def means(self) -> dict[str, Fraction]:
        """The mean of each report whose values are all numbers."""
        found = {name: mean_of(shares) for name, shares in self.reports.items() if shares}
        return {name: value for name, value in found.items() if value is not None}

    @property
    def mean_intervals(self) -> dict[str, tuple[Fraction, Fraction]]:
        """A 99% interval for each sampled mean, given enough runs for the normal approximation."""
        runs = int((self.samples or 0) * (self.probability or 0))
        intervals = {}
        for name, centre in self.means.items() if runs >= _ENOUGH_RUNS else ():
            shares = self.reports[name].items()
            spread = sum((cast("int", value_behind(x)) - centre) ** 2 * p for x, p in shares)
            root = Fraction(math.isqrt(int(spread * 10**24 / (runs - 1))), 10**12)
            intervals[name] = centre - Fraction(Z_99) * root, centre + Fraction(Z_99) * root
        return intervals


def wilson(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 99% score interval, which stays honest near 0 and 1."""
    centre = (wins + Z_99**2 / 2) / (runs + Z_99**2)
    reach = Z_99 * math.sqrt(wins * (runs - wins) / runs + Z_99**2 / 4) / (runs + Z_99**2)
    return 0.0 if wins == 0 else centre - reach, 1.0 if wins == runs else centre + reach
