"""The `mix` command."""

from __future__ import annotations

from pathlib import Path

import click

from cardwright.chances.mixing import Mix, mix
from cardwright.cli import output
from cardwright.cli.options import json_option, plot_option, timeout_option
from cardwright.cli.progress import progress_bar
from cardwright.views import mix_words
from cardwright.views.data import mix_data


@click.command("mix")
@click.option("--cards", default=52, metavar="N", help="Cards in the deck.  [default: 52]")
@click.option("--riffles", default=12, metavar="N", help="Up to this many.  [default: 12]")
@timeout_option()
@plot_option
@json_option
def mix_command(
    cards: int, riffles: int, timeout: float | None, plot: Path | None, as_json: bool
) -> None:
    """How many riffles it takes to mix a deck."""
    with progress_bar() as update:
        found = mix(
            cards, riffles, timeout=timeout, progress=lambda n: update(f"riffle {n}", n / riffles)
        )
    if plot:
        mix_words.plot_mix(found, plot)
    if as_json:
        output.print_json(mix_data(found))
    else:
        _show(found)


def _show(found: Mix) -> None:
    from cardwright.cli.terminal import bar, say, show_table

    say(mix_words.headline(found), style="bold")
    say()
    bars = (bar(row.distance) for row in found.rows)
    rows = [(*cells, drawn) for cells, drawn in zip(mix_words.cells(found), bars, strict=True)]
    show_table(rows, (*mix_words.HEADING, "distance"), right=range(3))
    say()
    for line in mix_words.meanings(found):
        say(line)
    say(mix_words.CREDIT, style="dim")
