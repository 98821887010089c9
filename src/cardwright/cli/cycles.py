"""The `cycles` command."""

from __future__ import annotations

import click

from cardwright.cli import output
from cardwright.cli.options import json_option, timeout_option
from cardwright.cli.progress import waiting
from cardwright.views.data import cycles_data


@click.command("cycles")
@click.argument("moves", nargs=-1, required=True, metavar="MOVE...")
@click.option("--cards", default=52, metavar="N", help="Cards in the deck.  [default: 52]")
@timeout_option()
@json_option
def cycles_command(
    moves: tuple[str, ...], cards: int, timeout: float | None, as_json: bool
) -> None:
    """What a move does when repeated, or several together.

    A MOVE is a fixed one on deck, such as "monge deck", or a dealing pattern, such as UD.
    """
    from cardwright.routes.cycles import cycles

    with waiting("following the cards"):
        found = cycles(*moves, cards=cards, timeout=timeout)
    if as_json:
        output.print_json(cycles_data(found))
        return
    from cardwright.cli.terminal import say, say_hanging, text
    from cardwright.views import cycle_words

    say(cycle_words.headline(found), style="bold")
    for line in cycle_words.remarks(found):
        say(line)
    for line in cycle_words.cycle_lines(found):
        say_hanging(text("  "), text(line, "cyan"))
