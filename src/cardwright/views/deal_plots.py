"""Pictures of a deal: a sequence, a triangle, and the circle with its order of elimination."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from cardwright.dealing import Terms
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import counted, shortened, ten_to_the
from cardwright.views.plotting import INK, RED, figure

_MOST_IN_A_CIRCLE = 2_000
_MOST_LABELLED = 64
_MOST_LABELLED_ROWS = 20
_MOST_VECTOR_POINTS = 5_000


def plot_terms(found: Terms, path: Path) -> None:
    if len(found.rows()) > 1:
        _triangle(found, path)
    else:
        _sequence(found, path)


def _sequence(found: Terms, path: Path) -> None:
    from matplotlib.ticker import MaxNLocator

    terms, is_sizes = found.terms, found.quantity.endswith("-last")
    is_steep = (is_sizes or found.quantity == "period") and max(terms, default=0) > 1_000
    is_steep |= max(terms, default=0) > 10**100
    heights = [(math.log10(term) if term else math.nan) if is_steep else term for term in terms]
    with figure(path) as drawing:
        axes = drawing.add_subplot(title=found.title)
        axes.scatter(
            range(found.offset, found.offset + len(terms)),
            [float(height) for height in heights],
            s=max(1, min(24, 3000 / (len(terms) + 1))),
            color=INK,
            linewidths=0,
            rasterized=len(terms) > _MOST_VECTOR_POINTS,
        )
        axes.set_xlabel("term" if is_sizes or found.offset != 1 else "number of cards")
        axes.set_ylabel("number of cards" if is_sizes else found.quantity)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        if is_steep:
            axes.yaxis.set_major_formatter(lambda power, _: ten_to_the(round(power)))
        axes.grid(alpha=0.25)


def _triangle(found: Terms, path: Path) -> None:
    import numpy as np
    from matplotlib.ticker import MaxNLocator

    rows = found.rows()
    shades = np.full((len(rows), len(rows)), np.nan)
    for size, row in enumerate(rows, 1):
        shades[size - 1, : len(row)] = (np.array(row) - 1) / max(1, size - 1)
    is_stack, edge = found.quantity == "stack", len(rows) + 0.5
    with figure(path, 8, 7) as drawing:
        axes = drawing.add_subplot(title=found.title, ylabel="number of cards")
        axes.set_xlabel("position from the top" if is_stack else "deal")
        image = axes.imshow(shades, "viridis", vmin=0, vmax=1, extent=(0.5, edge, edge, 0.5))
        key = drawing.colorbar(image, shrink=0.5)
        key.set_ticks(
            [0, 1], labels=["dealt first", "dealt last"] if is_stack else ["top", "bottom"]
        )
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_locator(MaxNLocator(integer=True))
        for size, row in enumerate(rows if len(rows) <= _MOST_LABELLED_ROWS else [], 1):
            for place, term in enumerate(row, 1):
                color = "white" if shades[size - 1, place - 1] < 0.6 else "black"
                axes.text(place, size, str(term), color=color, ha="center", va="center")


def plot_circle(pattern: str, order: Sequence[int], path: Path) -> None:
    n = len(order)
    if n > _MOST_IN_A_CIRCLE:
        raise CardwrightError(f"--plot draws a circle of at most {_MOST_IN_A_CIRCLE:,} cards")
    # Clockwise from twelve o'clock, in the order dealt.
    points = [cmath.rect(1, math.pi / 2 - math.tau * (position - 1) / n) for position in order]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    width = min(30, 1100 / n)
    with figure(path, 7, 7.4) as drawing:
        axes = drawing.add_subplot(aspect="equal", xlim=(-1.25, 1.25), ylim=(-1.25, 1.25))
        axes.set_title(
            f"{shortened(pattern, 30)}, {counted(n, 'card')}: number {order[-1]} is last"
        )
        axes.set_axis_off()
        for a, b in pairwise(points):
            axes.plot([a.real, b.real], [a.imag, b.imag], color=INK, alpha=0.25, lw=width / 25)
        axes.scatter(xs, ys, width**2, range(n), cmap="viridis", linewidths=0, zorder=3)
        axes.scatter(xs[-1], ys[-1], (width + 6) ** 2, "none", edgecolors=RED, lw=2, zorder=4)
        caption = "Darker cards are dealt earlier."
        if n <= _MOST_LABELLED:
            caption = "Outside: the starting position. Inside: when it is dealt."
            for deal, (x, y, position) in enumerate(zip(xs, ys, order, strict=True), 1):
                centred = {"ha": "center", "va": "center", "size": min(12, width / 2.2)}
                axes.text(x, y, str(deal), centred, color="white" if deal <= 0.6 * n else "black")
                axes.text(1.15 * x, 1.15 * y, str(position), centred, color="dimgray")
        drawing.supxlabel(caption, color="dimgray", size=10)
