"""How well riffles mix a deck, in words and as a plot."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from cardwright.chances.mixing import Mix
from cardwright.views.plotting import GOLD, INK, RED, figure
from cardwright.wording import counted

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
    return [
        "The distance is the most that any bet on the order can gain from the deck not being "
        "perfectly mixed. “Enough” means that it is under one half.",
        f"After {counted(first.riffles, 'riffle')} it is {shown(first.distance)}: the chance of "
        f"winning a bet is out by at most about {float(100 * first.distance):.0f} in 100.",
        "The separation is stricter. It is the share of its fair chance that the rarest order "
        "still lacks, and is 1 for as long as some order cannot come up at all.",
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
