"""What to say about a game of monte."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from cardwright.monte.game import PLAYERS, Monte, MonteTable
from cardwright.support import limits
from cardwright.support.wording import counted, ordinal, percent

HEADING = ("swaps", "follow", "gain", "best", "gain", "worst", "gain")
WHO = {
    "follow": "pointing where the ace seemed to go",
    "best": "pointing at the likeliest place",
    "worst": "the likeliest place, against the dealer's best swaps",
}


def money(amount: Fraction) -> str:
    return str(amount) if amount.denominator == 1 else f"{float(amount):.2f}"


def terms(game: Monte) -> str:
    needed = f"you must win {percent(game.break_even)} of the time"
    return (
        f"{game.cards} cards; stake {money(game.stake)}, paid {money(game.payout)} for the ace, "
        f"so {needed if game.break_even <= 1 else 'even a win loses money'}."
    )


def cells(table: MonteTable) -> Iterator[list[str]]:
    for row in table.rows:
        line = [str(row.swaps)]
        for player in PLAYERS:
            rate = getattr(row, player)
            mark = "≈" if row.estimated and player != "follow" else ""
            line += [f"{mark}{float(rate):.2%}", f"{mark}{float(table.game.gain(rate)):+.2f}"]
        yield line


def turning_point(table: MonteTable, player: str) -> str:
    first = table.first_losing[player]
    if first is None and player == "follow":
        return "the bet never turns bad"
    if first is None:
        return f"the bet does not turn bad within {counted(table.rows[-1].swaps, 'swap')}"
    if first == 0:
        return "the bet is bad from the start"
    guess = " (estimated)" if player != "follow" and table.rows[first].estimated else ""
    return f"the bet turns bad on the {ordinal(first)} swap{guess}"


def why(table: MonteTable) -> tuple[str, str, str]:
    """How following the ace fares: the reason, the formula, and what comes of it."""
    game, first = table.game, table.first_losing["follow"]
    guess = Fraction(1, game.cards)
    kept = (game.follow(1) - guess) / (1 - guess)
    factor = f"({kept})" if kept < 0 or kept.denominator > 1 else str(kept)
    reason = (
        f"A blind guess wins {guess} of the time. At first you are certain, which is a lead of "
        f"{1 - guess} over guessing. A swap that you get wrong can part your finger from the ace, "
        "or by luck bring the two together again. On balance, each swap multiplies your lead by "
        f"{kept}. So after k swaps, following the ace wins with chance"
    )
    upshot = f"You need {percent(game.break_even)} to break even"
    if first is None:
        upshot += ", and this never falls below that."
    elif 0 < first <= limits.MONTE_SWAPS:
        before, after = (percent(game.follow(k)) for k in (first - 1, first))
        upshot += (
            f". You have {before} after {counted(first - 1, 'swap')}, but {after} after {first}."
        )
    else:
        upshot += "."
    return reason, f"{guess} + {1 - guess} × {factor}ᵏ", upshot


def conclusions(table: MonteTable) -> Iterator[str]:
    for player in PLAYERS:
        yield f"{player} ({WHO[player]}): {turning_point(table, player)}."
    if table.rows[-1].estimated:
        yield "≈ marks an estimate: best is sampled, and worst is the lowest that a search found."
