"""The jobs behind the Routes and Mixing screens."""

from __future__ import annotations

from collections.abc import Callable

from cardwright.chances.mixing import mix
from cardwright.deckfiles.loading import Warn, deck_from_text, numbered_cards
from cardwright.language.trick import parse
from cardwright.narrator.english import capital
from cardwright.routes.cycles import cycles
from cardwright.routes.route import read_ends, route
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import counted
from cardwright.views import mix_words, route_words
from cardwright.views.data import Data
from cardwright.views.html import fragment
from cardwright.views.route_sheet import route_page
from cardwright.web.deal_jobs import MOST_CARDS
from cardwright.web.request import Given
from cardwright.web.showing import Routine, Showing

_RIFFLES_PAST_ENOUGH = 5


def _order(text: str, warn: Warn) -> route_words.Cards:
    if not text.strip():
        raise CardwrightError("there are no cards yet", "Type them from the top, as in AS 2H 10D.")
    return numbered_cards(text) or deck_from_text(text, warn)


def _route(given: Given) -> Data:
    warnings: list[str] = []

    def warn(warning: str) -> None:
        warnings.append(f"{capital(warning).rstrip('.')}.")

    ends = read_ends(_order, given.get("start", str), given.get("goal", str), warn)
    is_dealing = given.get("dealing", bool)
    try:
        found = route(
            *ends,
            moves=None if is_dealing else list(map(str, given.get("moves", list))),
            piles=given.get("piles", int) if is_dealing else None,
            memory=given.megabytes,
            progress=lambda steps, done: given.progress(f"Trying {counted(steps, 'step')}…"),
        )
    except CardwrightError as error:  # a warning may well say why the cards differ
        error.hint = " ".join([*filter(None, [error.hint]), *warnings]) or None
        raise
    return {
        "title": route_words.title(*ends),
        "headline": route_words.headline(found),
        "remarks": list(route_words.remarks(found)),
        "other_way": route_words.other_way(found),
        "warnings": warnings,
        "hold": route_words.HOLD,
        "steps": [step._asdict() for step in route_words.instructions(found)],
        "ends": [list(map(str, cards)) for cards in ends],
        "script": found.script,
        "sheet": route_page(found),
        "played": _played(found) if len(ends[0]) <= MOST_CARDS else None,
    }


def _played(found: route_words.Route) -> Data:
    """The table at the start and after each move, with the number of its step."""
    run = Showing(Routine(parse(found.script)), "r1").data()
    frames: list[Data] = []
    step = 0
    for one in run["steps"]:
        step += "said" in one
        piles = {name: cards for name, cards in one["piles"].items() if cards}
        if piles and (not frames or piles != frames[-1]["piles"]):
            frames.append({"step": step, "piles": piles, "events": one["events"]})
    return {"frames": frames, "labels": run["labels"]}


def _mix(given: Given) -> Data:
    cards = given.get("cards", int)
    found = mix(cards, mix(cards, 1).enough + _RIFFLES_PAST_ENOUGH)
    return {
        "headline": mix_words.headline(found),
        "meanings": mix_words.meanings(found),
        "credit": mix_words.CREDIT,
        "enough": found.enough,
        "cells": [mix_words.HEADING, *mix_words.cells(found)],
        "distance": [float(row.distance) for row in found.rows],
        "separation": [float(row.separation) for row in found.rows],
    }


def _cycles(given: Given) -> Data:
    moves = [line.strip() for line in given.get("moves", str).splitlines() if line.strip()]
    return {"html": fragment(cycles(*moves, cards=given.get("cards", int)))}


JOBS: dict[str, Callable[[Given], Data]] = {"route": _route, "mix": _mix, "cycles": _cycles}
