"""The `deck` commands."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from cardwright.cards.card import Card
from cardwright.cli import output
from cardwright.cli.options import QuoteMendingGroup, json_option, reported
from cardwright.deckfiles.loading import load_deck, named_order
from cardwright.deckfiles.writing import WRITERS
from cardwright.support.files import write_file
from cardwright.support.wording import counted
from cardwright.views.data import Data


@click.group("deck", cls=QuoteMendingGroup)
def deck_command() -> None:
    """Read a deck however it was written, and write it out again.

    DECK is a file, a named order such as mnemonica, or the cards themselves,
    such as "4C 2H 7D" or AS..KS. For one of several stacks in a file, write FILE#NAME.
    """


def _deck_data(cards: tuple[Card, ...], warnings: list[str]) -> Data:
    return {
        "cards": [card.code for card in cards],
        "order": named_order(cards),
        "warnings": warnings,
    }


@deck_command.command()
@click.argument("deck")
@json_option
def show(deck: str, as_json: bool) -> None:
    """Show DECK from the top, and say if it is a known order."""
    warnings: list[str] = []
    cards = load_deck(deck, warnings.append)
    reported(warnings, as_json)
    if as_json:
        output.print_json(_deck_data(cards, warnings))
        return
    from cardwright.cli.terminal import say, show_columns

    order = named_order(cards)
    say(counted(len(cards), "card") + (f": {order}" if order else ""), style="bold")
    show_columns([(f"{n}.", str(card)) for n, card in enumerate(cards, 1)])


@deck_command.command()
@click.argument("deck")
@click.option("--to", "form", required=True, type=click.Choice(list(WRITERS), case_sensitive=False))
@click.option("--output", "-o", "path", type=Path, metavar="FILE", help="Write it here.")
@json_option
def convert(deck: str, form: str, path: Path | None, as_json: bool) -> None:
    """Write DECK in another format."""
    warnings: list[str] = []
    cards = load_deck(deck, warnings.append)
    text = WRITERS[form](cards)
    reported(warnings, as_json)
    if path:
        write_file(path, text)
    if as_json:
        output.print_json({**_deck_data(cards, warnings), "text": text})
    elif not path:
        # As bytes, so that no system changes the line ends that a format asks for.
        sys.stdout.buffer.write(text.encode())
