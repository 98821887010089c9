"""The `deal` commands."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

from cardwright.cli import deal_views, output
from cardwright.cli.options import (
    Command,
    QuoteMendingGroup,
    json_option,
    one_of,
    plot_option,
    reported,
    timeout_option,
)
from cardwright.cli.progress import waiting
from cardwright.dealing import Pattern, oeis, sequence
from cardwright.dealing.notation import read_number
from cardwright.dealing.pattern import fitted
from cardwright.deckfiles.loading import load_deck
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import digits
from cardwright.views import deal_plots

# So that a negative N reaches the message about N, and is not taken for an option.
_SETTINGS = {"ignore_unknown_options": True}


def _number(letter: str, required: bool = True) -> Callable[[Command], Command]:
    return click.argument(
        letter.lower(),
        required=required,
        callback=lambda ctx, param, text: None if text is None else read_number(text, letter),
    )


_pattern = click.argument("pattern", callback=lambda ctx, param, text: Pattern(text))
_csv = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a heading.")
_show = click.option("--show", is_flag=True, help="Walk through the deal, to check it by hand.")


@click.group("deal", cls=QuoteMendingGroup)
def deal_command() -> None:
    """Stack a packet for a dealing pattern, or ask about one.

    \b
    PATTERN is one of:
      UD, DUD, under-down  U puts a card under, D deals one; repeated
      DDU(UD)              the first part once, then the bracket repeated
      every:K              deal every K-th card (the Josephus problem)
      skips:3,1,4          that many under before each deal, repeated
      words:ace,two,three  one under for each letter, repeated
      ap                   1 under, deal, 2 under, deal, 3 ...
      spell-rank           spell each wanted card's value: J-A-C-K, deal
      spell-name           spell its whole name: jack of clubs, deal
      spell-down           spell numbers: one, deal, two, deal ...
      down-spell           deal, spell one, deal, spell two ...

    N, the number of cards, may be written 1000000, 1,000,000, 1e6 or 10**6.
    10^6 needs double quotes on Windows, where cmd.exe drops the ^ and leaves 106.
    """


@deal_command.command(context_settings=_SETTINGS)
@_pattern
@_number("N", required=False)
@click.option("--cards", "deck", metavar="DECK", help="A file, a named order, or the cards.")
@_show
@plot_option
@_csv
@json_option
def stack(
    pattern: Pattern,
    n: int | None,
    deck: str | None,
    show: bool,
    plot: Path | None,
    as_csv: bool,
    as_json: bool,
) -> None:
    """Arrange 1..N, or DECK, so that it is dealt in order."""
    style = one_of({"json": as_json, "csv": as_csv, "show": show})
    warnings: list[str] = []
    cards = () if deck is None else load_deck(deck, warnings.append)
    more = reported(warnings, as_json)
    pattern = fitted(pattern, cards)
    if cards and n not in (None, len(cards)):
        raise CardwrightError(f"N is {n}, but --cards gives {len(cards)}", "Leave N out.")
    if (size := len(cards) if cards else n) is None:
        raise CardwrightError("give a number of cards, or --cards DECK")
    with waiting("stacking"):
        stacked = pattern.arrange(cards) if cards else pattern.stack(size)
    if plot:
        deal_plots.plot_circle(str(pattern), pattern.order(size), plot)
    if show:
        deal_views.walk_through(pattern, stacked)
    else:
        deal_views.print_list("stack", ("position", "card"), stacked, style, more)


@deal_command.command(context_settings=_SETTINGS)
@_pattern
@_number("N")
@_show
@plot_option
@_csv
@json_option
def order(
    pattern: Pattern, n: int, show: bool, plot: Path | None, as_csv: bool, as_json: bool
) -> None:
    """The starting positions, in the order that they are dealt."""
    style = one_of({"json": as_json, "csv": as_csv, "show": show})
    with waiting("dealing"):
        positions = pattern.order(n)
    if plot:
        deal_plots.plot_circle(str(pattern), positions, plot)
    if show:
        deal_views.walk_through(pattern, range(1, n + 1))
    else:
        deal_views.print_list("order", ("deal", "position"), positions, style, {})


def _add_question(name: str, letters: str, about: str) -> None:
    def ask(pattern: Pattern, as_json: bool, **numbers: int) -> None:
        with waiting("counting"):
            answer = digits(getattr(pattern, name)(**numbers))
        if as_json:
            output.print_json({"value": answer})
        else:
            print(answer)

    command = json_option(ask)
    for letter in reversed(letters):
        command = _number(letter)(command)
    deal_command.command(name, help=about, context_settings=_SETTINGS)(_pattern(command))


_add_question("last", "N", "Where the last card dealt started.")
_add_question("nth", "NJ", "Where the J-th card dealt started.")
_add_question("when", "NK", "Which deal takes the card that started K-th.")
_add_question("moves", "N", "The number of unders and deals, up to the last deal.")


@deal_command.command()
@_pattern
@click.option("--latex", is_flag=True, help="Print it as LaTeX.")
@json_option
def formula(pattern: Pattern, latex: bool, as_json: bool) -> None:
    """The recurrence for the last card, and a closed form if there is one."""
    from cardwright.cli.terminal import say

    style, found = one_of({"json": as_json, "latex": latex}), pattern.formula()
    if style == "json":
        output.print_json(vars(found))
    elif style == "latex":
        print(found.latex)
    else:
        for line in *filter(None, [found.closed_form]), *found.recurrence:
            say(line, style="bold")
        for paragraph in found.argument:
            say()
            say(paragraph)


def _list_entries(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted:
        entries = [
            {"oeis": number, "pattern": entry.pattern, "quantity": entry.quantity}
            for number, entry in sorted((oeis.ENTRIES | oeis.ONE_SUIT).items())
        ]
        if ctx.params["as_json"]:
            output.print_json({"sequences": entries})
        else:
            print(*(f"{e['oeis']}  {e['quantity']:<12} {e['pattern']}" for e in entries), sep="\n")
        ctx.exit()


@deal_command.command("sequence")
@click.argument("pattern")
@click.argument("quantity", required=False)
@click.option("--terms", metavar="N", help="How many terms.  [default: 20, or 10 rows]")
@click.option("--bfile", is_flag=True, help="Print an OEIS b-file.")
@click.option(
    "--list",
    is_flag=True,
    expose_value=False,
    callback=_list_entries,
    help="List the A-numbers that are known.",
)
@plot_option
@timeout_option()
@_csv
@json_option
def sequence_command(
    pattern: str,
    quantity: str | None,
    terms: str | None,
    bfile: bool,
    plot: Path | None,
    timeout: float,
    as_csv: bool,
    as_json: bool,
) -> int:
    """A quantity for 1, 2, 3 ... cards, or an OEIS entry by its A-number.

    \b
    QUANTITY is one of:
      stack, order           triangles, by rows
      first                  which deal takes the top card
      last, moves            as those commands give them
      period                 deals until the order returns
      top-last, bottom-last  the sizes in which that card is dealt last
    """
    style = one_of({"json": as_json, "csv": as_csv, "bfile": bfile})
    wanted = None if terms is None else read_number(terms, "--terms")
    with waiting("working out terms"):
        found = sequence(pattern, quantity, terms=wanted, timeout=timeout, as_listed=bfile)
    if plot:
        deal_plots.plot_terms(found, plot)
    deal_views.print_terms(found, style)
    return output.DONE if found.complete else output.UNDECIDED
