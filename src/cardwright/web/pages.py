"""The two pages: the served table, and monte alone in one file."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from xml.etree.ElementTree import Comment

from cardwright.cards.drawing import suit_symbols
from cardwright.cards.orders import TITLES
from cardwright.monte.game import HALF_CHI_SQUARED_99, Monte
from cardwright.support.errors import CardwrightError
from cardwright.support.markup import html, tag
from cardwright.views.frame import page
from cardwright.web import monte_jobs

STATIC = Path(__file__).with_name("static")

_MOST_CARDS = 7


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def table_page() -> str:
    titles = ((name, title[0].upper() + title[1:]) for name, title in TITLES.items())
    parts = {part: _read(f"{part}.html") for part in ("monte", "routes", "mixing")}
    parts["suits"] = html(suit_symbols())
    parts["orders"] = html(tag("option", title, value=name) for name, title in titles)
    return _filled(_read("index.html"), parts)


def _filled(frame: str, parts: Mapping[str, str]) -> str:
    """A comment that names one of the parts gives way to it. Parts may have such comments too."""
    for name, part in parts.items():
        frame = frame.replace(f"<!-- {name} -->", part)
    return frame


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
    frame = page(
        "Three-card monte",
        tag("style", _read("table.css"), _read("cards.css")),
        suit_symbols(),
        tag("header", tag("h1", "Three-card monte")),
        tag("main", Comment(" monte ")),
        tag("script", f"{code}monte.startAlone({json.dumps(figures)});"),
    )
    return _filled(frame, {"monte": _read("monte.html")})
