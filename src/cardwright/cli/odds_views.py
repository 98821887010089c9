"""Odds on the terminal, and the early answer that stands in for them."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from rich.console import Console

from cardwright.chances.result import Odds
from cardwright.cli.progress import Update
from cardwright.cli.terminal import say, text
from cardwright.cli.trick_views import show_cribs, show_reports, show_title
from cardwright.language.trick import Trick
from cardwright.support.wording import digits
from cardwright.views import odds_words


def show_odds(trick: Trick, found: Odds) -> None:
    show_title(trick)
    if odds_words.leads_with_reports(found):
        _show_spreads(found)
        say()
        for line in odds_words.odds_lines(found):
            say(line)
        return
    for number, line in enumerate(odds_words.odds_lines(found)):
        say(line, style="" if number else "bold")
    share = found.probability
    if found.exact and found._has_claim and share and 10**15 <= share.denominator < 10**200:
        say(f"Exactly: {digits(share)}", style="dim")
    if found.strategy is not None:
        from cardwright.views.cribs import play_cribs

        show_cribs(play_cribs(found))
    _show_spreads(found)


def _show_spreads(found: Odds) -> None:
    for reports, among in odds_words.spreads(found):
        show_reports(reports, among + " (sampled)" * (not found.exact), found)


@contextmanager
def standing_in(trick: Trick, found: Odds) -> Iterator[Update]:
    """Shows an answer with the progress under it, and wipes both out afterwards."""
    from rich.live import Live

    with redirect_stdout(io.StringIO()) as shown:
        show_odds(trick, found)
    screen = Console(file=sys.stdout)
    # Only what stays on the screen can be wiped out.
    lines = text(shown.getvalue().rstrip()).wrap(screen, screen.width)
    answer = text("\n").join(lines[: max(1, screen.height - 3)])
    with Live(answer, console=screen, transient=True, auto_refresh=False) as live:

        def update(doing: str, done: float) -> None:
            live.update(answer + text(f"\n\nStill working: {doing}", "dim"), refresh=True)

        yield update
