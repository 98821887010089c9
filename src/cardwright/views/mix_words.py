"""How well riffles mix a deck, in words and as a plot."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from cardwright.chances.mixing import Mix
from cardwright.support.wording import counted, percent
from cardwright.views.plotting import GOLD, INK, RED, figure

HEADING = ("riffles", "distance", "separation")
CREDIT = (
    "Exact, by the formula of Bayer and Diaconis (1992), for riffles as people tend to do them."
)


def headline(found: Mix) -> str:
    if found.cards == 1:
        return "One card needs no mixing."
    are = "is" if found.enough == 1 else "are"
    return f"{counted(found.enough, 'riffle')} {are} enough for {found.cards:,} cards."


def meanings(found: Mix) -> list[str]:
    first = found._first_enough
    rising, chance, fair_chance = first._bet
    example = (
        f"After {counted(first.riffles, 'riffle')}, the best bet is that the deck has at most "
        f"{counted(rising, 'rising sequence')} (runs of cards still in their old order). It wins "
        f"{percent(chance)} of the time, against {percent(fair_chance)} with a perfect mix. The "
        f"gap is the distance, {shown(first.distance)}."
    )
    return [
        "The distance is the most that a gambler can gain, on any one bet, from the deck not being "
        "perfectly mixed. By custom, “enough” means that it is under one half.",
        *[example] * bool(rising),
        "The separation is stricter: it looks only at the rarest order. At 1, some order cannot "
        "come up at all; at 0.25, each comes up at least three quarters as often as it should.",
    ]


def shown(share: Fraction) -> str:
    """To three places, but never rounded to 0 or 1.

    >>> [shown(Fraction(n, 10**6)) for n in (10**6, 999_999, 334_000, 42, 0)]
    ['1', 'over 0.999', '0.334', '0.000042', '0']
    """
    if share.denominator == 1:
        return str(share)
    if share > Fraction(999, 1000):
        return "over 0.999"
    if share < Fraction(1, 1000):
        return f"{Decimal(f'{float(share):.2g}'):f}"
    return f"{float(share):.3f}"


def cells(found: Mix) -> list[tuple[str, str, str]]:
    return [(str(row.riffles), shown(row.distance), shown(row.separation)) for row in found.rows]


def plot_mix(found: Mix, path: Path) -> None:
    from matplotlib.ticker import MaxNLocator

    riffles = [row.riffles for row in found.rows]
    with figure(path) as drawing:
        axes = drawing.add_subplot(xlabel="riffles", ylabel="1 is unmixed, 0 perfectly mixed")
        for name, color in ("separation", GOLD), ("distance", INK):
            shares = [float(getattr(row, name)) for row in found.rows]
            axes.plot(riffles, shares, color=color, marker="o", ms=4, label=name)
        axes.axhline(0.5, color=RED, linestyle="--", label="one half")
        axes.set(title=headline(found), ylim=(-0.02, 1.04))
        axes.xaxis.set_major_locator(MaxNLocator(20, integer=True, min_n_ticks=1))
        axes.grid(alpha=0.25)
        axes.legend(frameon=False, reverse=True)
