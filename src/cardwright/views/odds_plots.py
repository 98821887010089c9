"""Pictures of odds: the reports of a trick, and the win rates in monte."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.engine.reports import value_behind
from cardwright.monte.game import PLAYERS, Monte, MonteTable
from cardwright.support.wording import percent, shortened
from cardwright.views.monte_words import WHO
from cardwright.views.odds_words import spreads
from cardwright.views.plotting import GOLD, GREEN, INK, RED, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cardwright.chances.odds import Odds

_MOST_REPORTS = 8
_MOST_LABELS = 52


def plot_odds(title: str, odds: Odds, path: Path) -> None:
    assert odds.probability is not None
    reports = [
        (name + among, shares)
        for spread, among in spreads(odds)
        for name, shares in list(spread.items())[:_MOST_REPORTS]
        if shares
    ]
    passing = "works" if odds._has_claim else "finishes"
    panels = reports or [("", {passing: odds.probability, "fails": 1 - odds.probability})]
    method = "exact" if odds.exact else f"sampled, {odds.samples:,} runs"
    with figure(path, 8, 1 + 3.2 * len(panels)) as drawing:
        drawing.suptitle(f"{shortened(title, 55)} ({method})")
        for number, (name, shares) in enumerate(panels, 1):
            _bars(drawing.add_subplot(len(panels), 1, number, xlabel=name), shares)


def _bars(axes: Axes, shares: Mapping[str, Fraction]) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    numbers = [n for n in map(value_behind, shares) if type(n) is int and abs(n) < 10**14]
    if len(numbers) == len(shares):
        bars = axes.bar(numbers, list(map(float, shares.values())), color=INK)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        if len(shares) > _MOST_LABELS:
            axes.set_title(f"the {_MOST_LABELS} likeliest of {len(shares):,} values", size=10)
            shares = dict(sorted(shares.items(), key=lambda entry: -entry[1])[:_MOST_LABELS])
        bars = axes.bar(range(len(shares)), list(map(float, shares.values())), color=INK)
        labels = [shortened(value, 24) for value in shares]
        axes.set_xticks(range(len(shares)), labels, rotation=90 * (len("".join(labels)) > 60))
    if len(shares) <= 12:
        axes.bar_label(bars, list(map(percent, shares.values())), size=9)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def plot_monte(table: MonteTable, path: Path) -> None:
    exact = sum(not row.estimated for row in table.rows)
    marker = "o" if len(table.rows) <= 40 else None
    with figure(path) as drawing:
        axes = drawing.add_subplot(ylabel="win rate")
        for player, color in zip(PLAYERS, (INK, GREEN, GOLD), strict=True):
            rates = [float(getattr(row, player)) for row in table.rows]
            sure = len(rates) if player == "follow" else exact
            axes.plot(
                rates[:sure], color=color, marker=marker, ms=4, label=f"{player}: {WHO[player]}"
            )
            axes.plot(range(sure - 1, len(rates)), rates[sure - 1 :], ":", color=color)
        if exact < len(table.rows):
            axes.plot([], [], ":", color="gray", label="estimated")
        _finish_monte(axes, table.game)


def plot_beliefs(game: Monte, beliefs: Sequence[Sequence[Fraction]], path: Path) -> None:
    with figure(path) as drawing:
        axes = drawing.add_subplot(ylabel="chance of the ace")
        for place, shares in enumerate(zip(*beliefs, strict=True), 1):
            axes.plot(list(map(float, shares)), marker="o", label=f"place {place}" * (place <= 10))
        _finish_monte(axes, game)


def _finish_monte(axes: Axes, game: Monte) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axes.axhline(float(game.break_even), color=RED, linestyle="--", label="break-even")
    axes.set(xlabel="swaps", ylim=(-0.02, 1.04))
    axes.set_title(f"Monte with {game.cards} cards and an eye of {percent(game.accuracy)}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
