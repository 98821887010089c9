"""The `monte` command."""

from __future__ import annotations

import math
import os
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import click

from cardwright.cli import output
from cardwright.cli.options import json_option, one_of, plot_option
from cardwright.cli.progress import waiting
from cardwright.cli.terminal import say, show_table
from cardwright.monte.amounts import read_record, read_swaps
from cardwright.monte.game import Monte, MonteTable
from cardwright.support import limits
from cardwright.support.errors import CardwrightError
from cardwright.support.files import read_text, write_file
from cardwright.support.wording import counted, percent, probability
from cardwright.views import monte_words, odds_plots
from cardwright.views.data import Data, exact, monte_data

_CHART_WIDTH = 20
_SWAPS = click.IntRange(0, limits.MONTE_SWAPS)


@click.command("monte")
@click.option("--accuracy", metavar="A", help="As 0.6, 60% or 3/5.  [default: 0.6]")
@click.option("--swaps", type=_SWAPS, metavar="N", help="Up to this many swaps.  [default: 10]")
@click.option("--cards", default=3, metavar="N", help="Cards in the row.  [default: 3]")
@click.option("--stake", default="5", metavar="S", help="What a round costs.  [default: 5]")
@click.option("--payout", default="10", metavar="P", help="What the ace pays.  [default: 10]")
@click.option("--sequence", metavar="2-3,1-2", help="Show the beliefs along these swaps.")
@click.option(
    "--break-even", type=_SWAPS, metavar="K", help="Find the accuracy needed after K swaps."
)
@click.option("--record", metavar="ROUNDS", help="Estimate accuracy from a file, or from 3w,5l,...")
@click.option("--simulate", type=int, metavar="ROUNDS", help="Play this many rounds of --swaps.")
@click.option("--seed", default=0, metavar="N", help="The seed for --simulate.  [default: 0]")
@click.option("--html", type=Path, metavar="FILE", help="Write the game as one page.")
@plot_option
@json_option
def monte_command(
    accuracy: str | None,
    swaps: int | None,
    cards: int,
    stake: str,
    payout: str,
    sequence: str | None,
    break_even: int | None,
    record: str | None,
    simulate: int | None,
    seed: int,
    html: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Three-card monte with an imperfect eye.

    Each swap that you think you saw really happened with probability A.
    """
    game = Monte("0.6" if accuracy is None else accuracy, cards, stake, payout)
    questions = {"sequence": sequence, "break-even": break_even, "record": record}
    question = one_of({k: v is not None for k, v in (questions | {"simulate": simulate}).items()})
    if plot and question not in (None, "sequence"):
        raise CardwrightError(f"--plot has nothing to draw for --{question}")
    if html:
        from cardwright.web.pages import monte_page

        with waiting("working out the curves"):
            write_file(html, monte_page(game))
    is_bare = accuracy is None and swaps is None
    swaps = 10 if swaps is None else swaps
    if sequence is not None:
        data = _beliefs(game, read_swaps(sequence), plot, as_json)
    elif break_even is not None:
        data = _accuracy_needed(game, break_even, as_json)
    elif record is not None:
        data = _estimate(game, record, as_json)
    elif simulate is not None:
        data = _simulation(game, swaps, simulate, seed, as_json)
    else:
        with waiting("following every sequence of swaps"):
            table = game.table(swaps)
        if plot:
            odds_plots.plot_monte(table, plot)
        data = monte_data(table)
        if not as_json:
            (_show_summary if is_bare else _show_table)(table)
    if as_json:
        output.print_json(data)


def _show_summary(table: MonteTable) -> None:
    game = table.game
    say("Can you win three-card monte?", style="bold")
    say(monte_words.terms(game))
    for one in table, Monte("0.8", game.cards, game.stake, game.payout).table(0):
        say(f"At accuracy {float(one.game.accuracy)}, {monte_words.turning_point(one, 'follow')}.")
    say("For the whole table: cardwright monte --accuracy 0.6", style="dim")


def _show_table(table: MonteTable) -> None:
    game = table.game
    say(f"Monte with an eye of {percent(game.accuracy)}", style="bold")
    say(monte_words.terms(game))
    say()
    charts = (_chart(row.follow, game.break_even) for row in table.rows)
    rows = [[*cells, chart] for cells, chart in zip(monte_words.cells(table), charts, strict=True)]
    show_table(rows, [*monte_words.HEADING, "follow; ┆ breaks even"], right=range(7))
    say()
    for line in monte_words.conclusions(table):
        say(line)


def _chart(rate: Fraction, break_even: Fraction) -> str:
    line = round(min(break_even, Fraction(1)) * _CHART_WIDTH)
    # Rounded away from the line, so that a bar is never on the wrong side of it.
    steps = (rate - break_even) * _CHART_WIDTH
    drawn = ("█" * (line + (math.ceil(steps) if steps > 0 else math.floor(steps)))).ljust(line)
    return f"{drawn[:line]}┆{drawn[line:]}"


def _beliefs(game: Monte, swaps: list[tuple[int, int]], plot: Path | None, quiet: bool) -> Data:
    beliefs = game.beliefs(swaps)
    if plot:
        odds_plots.plot_beliefs(game, beliefs, plot)
    if not quiet:
        labels = ["start", *(f"{i}-{j}" for i, j in swaps)]
        rows = [
            [label, *map(probability, belief), f"{float(game.gain(max(belief))):+.2f}"]
            for label, belief in zip(labels, beliefs, strict=True)
        ]
        places = [f"place {place}" for place in range(1, game.cards + 1)]
        show_table(rows, ["swap", *places, "best gain"], right=range(1, game.cards + 2))
    return {"beliefs": [list(map(exact, belief)) for belief in beliefs]}


def _accuracy_needed(game: Monte, swaps: int, quiet: bool) -> Data:
    needed = game.accuracy_needed(swaps)
    if not quiet:
        answer = "no accuracy is enough" if needed is None else f"you need {percent(needed)}"
        say(f"To break even by following the ace through {counted(swaps, 'swap')}, {answer}.")
    return {"swaps": swaps, "accuracy": exact(needed)}


def _estimate(game: Monte, record: str, quiet: bool) -> Data:
    text = read_text(Path(record), limits.TERMS) if os.path.isfile(record) else record
    found = game.estimate_accuracy(read_record(text))
    if not quiet:
        say(f"Estimated accuracy: {found.accuracy:.1%}, from {counted(found.rounds, 'round')}.")
        say(f"The 99% interval is {found.low:.1%} to {found.high:.1%}.")
    return asdict(found)


def _simulation(game: Monte, swaps: int, rounds: int, seed: int, quiet: bool) -> Data:
    with waiting("playing"):
        rates = game.simulate(swaps, rounds, seed)
    if not quiet:
        say(f"Sampled: {counted(rounds, 'round')} of {counted(swaps, 'swap')}, with seed {seed}.")
        for player, rate in rates.items():
            total = monte_words.money(game.gain(rate) * rounds)
            say(f"{player} won {percent(rate)} of them, for a gain of {total}.")
        say(f"Exactly, follow wins {probability(game.follow(swaps))}.")
    rows = {player: exact(rate) for player, rate in rates.items()}
    return {"exact": False, "swaps": swaps, "samples": rounds, "seed": seed, **rows}
