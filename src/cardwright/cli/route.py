"""The `route` command."""

from __future__ import annotations

from pathlib import Path

import click

from cardwright.cli import output
from cardwright.cli.options import MendsQuotes, json_option, memory_option, reported, timeout_option
from cardwright.cli.progress import progress_bar
from cardwright.routes.route import PILES, read_deck, read_ends, route
from cardwright.support.files import write_file
from cardwright.support.wording import counted
from cardwright.views import route_words
from cardwright.views.data import route_data


@click.command("route", cls=MendsQuotes)
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="TO")
@click.option(
    "--moves",
    metavar="LIST",
    help="Any of cut, run, weave, faro and antifaro.  [default: cut,run,weave,faro]",
)
@click.option("--piles", type=int, metavar="K", help="Only deal, into at most this many piles.")
@click.option("--write", type=Path, metavar="FILE", help="Save the route as a script.")
@click.option("--html", type=Path, metavar="FILE", help="Write it as a page to print.")
@timeout_option()
@memory_option
@json_option
def route_command(
    start: str,
    goal: str,
    moves: str | None,
    piles: int | None,
    write: Path | None,
    html: Path | None,
    timeout: float | None,
    memory: int,
    as_json: bool,
) -> None:
    """The fewest steps from one order of a deck to another.

    FROM and TO are files, named orders such as new_deck, or the cards themselves. If the search
    finds no route, it gives one by dealing. Try: cardwright route fournier mnemonica
    """
    warnings: list[str] = []
    decks = read_ends(read_deck, start, goal, warnings.append)
    noted = reported(warnings, as_json)
    with progress_bar() as update:
        found = route(
            *decks,
            moves=moves,
            piles=piles,
            timeout=timeout,
            memory=memory,
            progress=lambda steps, done: update(f"trying {counted(steps, 'step')}", done),
        )
    if write:
        write_file(write, found.script)
    if html:
        from cardwright.views.route_sheet import route_page

        write_file(html, route_page(found))
    if as_json:
        output.print_json(route_data(found) | noted)
    else:
        _show(found)


def _show(found: route_words.Route) -> None:
    from cardwright.cli.terminal import say, say_hanging, text

    say(route_words.headline(found), style="bold")
    for line in route_words.remarks(found):
        say(line)
    if found.steps:
        say()
        say(route_words.HOLD)
    for number, (sentence, table) in enumerate(route_words.instructions(found), 1):
        say_hanging(text(f"{number:>2}. ", "bold"), text(sentence))
        if table:
            _show_table(table)
    if other := route_words.other_way(found):
        say()
        say(f"{other} Add --piles {PILES} for that.", style="dim")


def _show_table(table: list[tuple[str, int]]) -> None:
    from cardwright.cli.terminal import say, show_columns

    say()
    say(f"    The chart, down each column: {route_words.TABLE_KEY}.", style="dim")
    show_columns([(f"{n:>6}.", card, f"→ {pile}") for n, (card, pile) in enumerate(table, 1)])
    say()
