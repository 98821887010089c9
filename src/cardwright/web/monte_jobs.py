"""The jobs behind the Monte screen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from fractions import Fraction

from cardwright.monte.game import PLAYERS, Monte
from cardwright.support.wording import percent
from cardwright.views import monte_words
from cardwright.views.data import Data
from cardwright.web.request import Given

SWAPS = 10
_MOST_DRAWN = 200


def setting(game: Monte) -> Data:
    """What the screen needs before anything is played."""
    accuracies = sorted({game.accuracy, *(Fraction(step, 20) for step in range(21))})
    return {
        "cards": game.cards,
        "start": game.start,
        "stake": float(game.stake),
        "payout": float(game.payout),
        "breakEven": float(game.break_even),
        "terms": monte_words.terms(game),
        "swaps": SWAPS,
        "accuracies": [
            {"exact": str(a), "value": float(a), "label": percent(a)} for a in accuracies
        ],
        "chosen": accuracies.index(game.accuracy),
    }


def curves(game: Monte) -> Data:
    table = game.table(SWAPS)
    crossing = table.first_losing["follow"]
    reach = min(max(SWAPS, (crossing or 0) + 2), _MOST_DRAWN)
    rates = {p: [float(getattr(row, p)) for row in table.rows] for p in PLAYERS}
    notes = [f"Only following the ace is drawn past {SWAPS} swaps."] * (reach > SWAPS)
    notes += ["The other two curves are partly estimated."] * table.rows[-1].estimated
    notes += [f"The chart stops at {reach} swaps."] * ((crossing or 0) > reach)
    return {
        "curves": {**rates, "follow": [float(game.follow(k)) for k in range(reach + 1)]},
        "crossing": crossing,
        "estimated": table.rows[-1].estimated,
        "summary": f"At {percent(game.accuracy)}, {monte_words.turning_point(table, 'follow')}.",
        "note": " ".join(notes),
        "why": monte_words.why(table),
    }


def _beliefs(given: Given) -> Data:
    history = Monte(given.get("accuracy", str)).beliefs(given.pairs("swaps"))
    return {"beliefs": [list(map(float, belief)) for belief in history]}


JOBS: dict[str, Callable[[Given], Data]] = {
    "monte": lambda given: setting(Monte()),
    "monte-curves": lambda given: curves(Monte(given.get("accuracy", str))),
    "monte-beliefs": _beliefs,
    "monte-accuracy": lambda given: asdict(Monte().estimate_accuracy(given.pairs("rounds"))),
}
