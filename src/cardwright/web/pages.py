"""The two pages: the served table, and monte alone in one file."""

from __future__ import annotations

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from cardwright.cards.drawing import DEFINITIONS
from cardwright.cards.orders import TITLES
from cardwright.monte.game import HALF_CHI_SQUARED_99, Monte
from cardwright.support.errors import CardwrightError
from cardwright.views.frame import page
from cardwright.web import monte_jobs

STATIC = Path(__file__).with_name("static")

_MOST_CARDS = 7


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def table_page() -> str:
    html = _read("index.html").replace("<!-- suits -->", DEFINITIONS)
    for part in "monte", "routes", "mixing":
        html = html.replace(f"<!-- {part} -->", _read(f"{part}.html"))
    orders = (f'<option value="{n}">{t[0].upper()}{t[1:]}</option>' for n, t in TITLES.items())
    return html.replace("<!-- orders -->", "".join(orders))


def monte_page(game: Monte) -> str:
    """With no server to ask, it carries the library's figures for every stop of its slider."""
    if game.cards > _MOST_CARDS:
        raise CardwrightError(f"--html has room for {_MOST_CARDS} cards")
    setting = monte_jobs.setting(game)
    swaps = range(monte_jobs.SWAPS + 1)
    figures = {
        "setting": setting,
        "curves": {
            a["exact"]: monte_jobs.curves(replace(game, accuracy=a["exact"]))
            for a in setting["accuracies"]
        },
        "follow": [
            [float(replace(game, accuracy=Fraction(step, 100)).follow(k)) for k in swaps]
            for step in range(101)
        ],
        "reach": HALF_CHI_SQUARED_99,
    }
    code = _read("built/monte-alone.js")
    return page(
        "Three-card monte",
        f"<style>{_read('table.css')}{_read('cards.css')}</style>{DEFINITIONS}"
        f"<header><h1>Three-card monte</h1></header><main>{_read('monte.html')}</main>"
        f"<script>{code}monte.startAlone({json.dumps(figures)});</script>",
    )
