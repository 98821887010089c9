"""Three-card monte with an imperfect eye.

The model is from "Can you win 3-card monte?" by George, Fang and Yu; see docs/odds.md.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import islice
from random import Random

from cardwright.monte import beliefs
from cardwright.monte.amounts import Amount, read_amount, within
from cardwright.support import limits
from cardwright.support.errors import CardwrightError
from cardwright.support.notebook import Drawable

PLAYERS = ("follow", "best", "worst")

_GRID = 10_000  # estimates are given to one part in this
HALF_CHI_SQUARED_99 = 3.3174483005106072


@dataclass(frozen=True)
class MonteRow:
    """Win rates after so many swaps. `follow` is exact even when the other two are `estimated`."""

    swaps: int
    follow: Fraction
    best: Fraction
    worst: Fraction
    estimated: bool = False


@dataclass(frozen=True)
class MonteTable(Drawable):
    game: Monte
    rows: tuple[MonteRow, ...]
    first_losing: Mapping[str, int | None]


@dataclass(frozen=True)
class AccuracyEstimate:
    """The likeliest accuracy, and a 99% likelihood interval."""

    accuracy: float
    low: float
    high: float
    rounds: int


@dataclass(frozen=True, init=False)
class Monte:
    """A game in which each swap that you think you saw really happened with chance `accuracy`.

    >>> Monte("60%").table(4).first_losing
    {'follow': 3, 'best': 3, 'worst': 2}
    """

    accuracy: Fraction
    cards: int
    stake: Fraction
    payout: Fraction

    def __init__(
        self, accuracy: Amount = "0.6", cards: int = 3, stake: Amount = 5, payout: Amount = 10
    ) -> None:
        vars(self).update(
            accuracy=read_amount(accuracy, "accuracy", is_share=True),
            cards=within(cards, "cards", 2, limits.MONTE_CARDS),
            stake=read_amount(stake, "stake"),
            payout=read_amount(payout, "payout"),
        )

    @property
    def break_even(self) -> Fraction:
        return self.stake / self.payout

    @property
    def start(self) -> int:
        """Where the ace starts: in the middle, or just left of it."""
        return (self.cards + 1) // 2

    def gain(self, win_rate: Fraction) -> Fraction:
        return win_rate * self.payout - self.stake

    def beliefs(self, swaps: Iterable[tuple[int, int]]) -> tuple[tuple[Fraction, ...], ...]:
        """The chance of the ace in each place, at the start and after each of these swaps."""
        belief = [Fraction(place == self.start) for place in range(1, self.cards + 1)]
        history = [tuple(belief)]
        for i, j in swaps:
            if i == j or not (1 <= i <= self.cards and 1 <= j <= self.cards):
                raise CardwrightError(
                    f"a swap in the sequence needs two places from 1 to {self.cards}, not {i}-{j}"
                )
            within(len(history), "the length of the sequence", 0, limits.MONTE_SWAPS)
            moved = self.accuracy * (belief[j - 1] - belief[i - 1])
            belief[i - 1] += moved
            belief[j - 1] -= moved
            history.append(tuple(belief))
        return tuple(history)

    def follow(self, swaps: int) -> Fraction:
        """The win rate of a player who points where the ace seemed to go."""
        guess = Fraction(1, self.cards)
        return guess + (1 - guess) * self._fade ** within(swaps, "swaps", 0, limits.MONTE_SWAPS)

    @property
    def _fade(self) -> Fraction:
        """What each swap leaves of a player's lead over guessing."""
        return 1 - 2 * (1 - self.accuracy) / (self.cards - 1)

    def table(self, swaps: int = 10) -> MonteTable:
        within(swaps, "swaps", 0, limits.MONTE_SWAPS)
        exact = islice(beliefs.exact(self.accuracy, self.cards), swaps + 1)
        rows = [MonteRow(k, self.follow(k), *rates) for k, rates in enumerate(exact)]
        if len(rows) <= swaps:
            floor = Fraction(1, self.cards)
            for lead, least in beliefs.estimated(
                float(self.accuracy), self.cards, len(rows), swaps
            ):
                follow = self.follow(len(rows))
                best = max(follow, floor, _rounded(follow + Fraction(lead)))
                worst = max(floor, min(best, _rounded(Fraction(least))))
                rows.append(MonteRow(len(rows), follow, best, worst, estimated=True))
        first_losing = {
            player: next((r.swaps for r in rows if getattr(r, player) < self.break_even), None)
            for player in PLAYERS
        }
        return MonteTable(self, tuple(rows), {**first_losing, "follow": self._follow_turns_bad()})

    def _follow_turns_bad(self) -> int | None:
        fade, needed = self._fade, self._lead_needed
        if needed > 1 or fade < needed:
            return int(needed <= 1)
        if needed <= 0 or fade == 1:
            return None
        with localcontext(prec=120):
            logs = [(Decimal(x.numerator) / x.denominator).ln() for x in (needed, fade)]
            swaps = round(ratio := logs[0] / logs[1])
        # Only a small power can land exactly on break-even, and that is checked exactly.
        is_losing = fade**swaps < needed if swaps <= limits.MONTE_SWAPS else swaps > ratio
        return swaps if is_losing else swaps + 1

    @property
    def _lead_needed(self) -> Fraction:
        return (self.break_even * self.cards - 1) / (self.cards - 1)

    def accuracy_needed(self, swaps: int) -> Fraction | None:
        """The least accuracy, in steps of 0.01%, from which following never loses money.

        None if even a perfect eye loses.
        """
        for step in range(_GRID + 1):
            # Bisection would do but for two cards, where the win rate may fall and rise again.
            accuracy = Fraction(_GRID - step, _GRID)
            if self._is_losing_with(accuracy, swaps):
                return accuracy + Fraction(1, _GRID) if step else None
        return Fraction(0)

    def _is_losing_with(self, accuracy: Fraction, swaps: int) -> bool:
        margin = self._follow_rate(float(accuracy), swaps) - float(self.break_even)
        if abs(margin) > 1e-9:
            return margin < 0
        return Monte(accuracy, self.cards).follow(swaps) < self.break_even

    def _follow_rate(self, accuracy: float, swaps: int) -> float:
        within(swaps, "swaps", 0, limits.MONTE_SWAPS)
        fade = 1 - 2 * (1 - accuracy) / (self.cards - 1)
        return (1 + (self.cards - 1) * fade**swaps) / self.cards

    def estimate_accuracy(self, rounds: Iterable[tuple[int, bool]]) -> AccuracyEstimate:
        """A following player's accuracy, from each round's swaps and whether it was won."""
        record = Counter((swaps, bool(won)) for swaps, won in rounds if swaps)
        if not record:
            raise CardwrightError("the record needs a round with at least one swap")

        def log_likelihood(accuracy: float) -> float:
            total = 0.0
            for (swaps, won), times in record.items():
                rate = self._follow_rate(accuracy, swaps)
                chance = rate if won else 1 - rate
                total += times * math.log(chance) if chance > 0 else -math.inf
            return total

        scores = [log_likelihood(step / _GRID) for step in range(_GRID + 1)]
        top = max(scores)
        near = [step for step, score in enumerate(scores) if score >= top - HALF_CHI_SQUARED_99]
        likeliest, low, high = (step / _GRID for step in (scores.index(top), near[0], near[-1]))
        return AccuracyEstimate(likeliest, low, high, record.total())

    def simulate(self, swaps: int, rounds: int, seed: int = 0) -> dict[str, Fraction]:
        """The share of these rounds of actual play that `follow` and `best` each won."""
        within(swaps, "swaps", 0, limits.MONTE_SWAPS)
        within(rounds, "the rounds to simulate", 1, limits.TERMS)
        if rounds > (most := limits.MONTE_STEPS // (swaps + self.cards)):
            message = f"{rounds:,} rounds of {swaps:,} swaps would take too long to play"
            raise CardwrightError(message, f"Ask for at most {most:,} rounds.")
        random, accuracy, wins = Random(seed), float(self.accuracy), Counter[str]()
        for _ in range(rounds):
            ace = pointed = self.start - 1
            belief = [float(place == ace) for place in range(self.cards)]
            for _ in range(swaps):
                i = random.randrange(self.cards)
                j = (i + random.randrange(1, self.cards)) % self.cards
                partner = {i: j, j: i}
                pointed = partner.get(pointed, pointed)
                if random.random() < accuracy:
                    ace = partner.get(ace, ace)
                moved = accuracy * (belief[j] - belief[i])
                belief[i], belief[j] = belief[i] + moved, belief[j] - moved
            wins["follow"] += pointed == ace
            wins["best"] += belief.index(max(belief)) == ace
        return {player: Fraction(won, rounds) for player, won in wins.items()}


def _rounded(share: Fraction) -> Fraction:
    return Fraction(round(share * _GRID), _GRID)
