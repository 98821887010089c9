"""The answer that `odds` gives."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from cardwright.support.notebook import Drawable

Z_99 = 2.5758293035489004  # 99% of a normal distribution lies within this many deviations


@dataclass(frozen=True)
class Odds(Drawable):
    """The probability that a run does not fail, and each report among the runs that do not.

    With `samples`, they are shares of so many random runs; `low` to `high` is a 99% interval.
    A trick that has no `probability` has a `reason` why. `failing_reports` must be asked for.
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
    _has_claim: bool = field(default=True, repr=False)


def wilson(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 99% score interval, which stays honest near 0 and 1."""
    centre = (wins + Z_99**2 / 2) / (runs + Z_99**2)
    reach = Z_99 * math.sqrt(wins * (runs - wins) / runs + Z_99**2 / 4) / (runs + Z_99**2)
    return 0.0 if wins == 0 else centre - reach, 1.0 if wins == runs else centre + reach
