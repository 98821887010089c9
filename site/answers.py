"""Prints what the static site is built from: the page, and answers for what it opens with."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from html import unescape
from re import search

from cardwright import catalogue
from cardwright.routes.handlings import USUAL
from cardwright.routes.route import PILES
from cardwright.support import limits
from cardwright.web import pages
from cardwright.web.jobs import answer
from cardwright.web.request import Given


def answered(request: tuple[str, dict[str, object]]) -> list[object]:
    job, given = request
    found = answer(job, Given(given, lambda text, **more: None))
    if "error" in found:
        sys.exit(f"{job}: {found['error']['message']}")
    return [job, given, found["result"]]


def requests(page: str) -> list[tuple[str, dict[str, object]]]:
    """Each exactly as the page will ask it."""
    pattern, cards = (
        search(r'id="pattern".*?value="(.*?)"', page),
        search('id="wanted".*?>(.*?)<', page),
    )
    assert pattern
    assert cards
    asked: list[tuple[str, dict[str, object]]] = [("gallery", {}), ("library", {}), ("monte", {})]
    asked.append(("deal", {"pattern": unescape(pattern[1]), "cards": unescape(cards[1])}))
    route = {"start": "fournier", "goal": "mnemonica", "moves": list(USUAL)}
    asked += [("route", {**route, "dealing": False, "piles": PILES}), ("mix", {"cards": 52})]
    for accuracy in answer("monte", Given({}, print))["result"]["accuracies"]:
        asked.append(("monte-curves", {"accuracy": accuracy["exact"]}))
        asked.append(("monte-beliefs", {"accuracy": accuracy["exact"], "swaps": []}))
    for source in (catalogue.load(name).source for name in catalogue.tricks()):
        subject = {"source": source, "settings": {}}
        asked += [("check", {"source": source}), ("spectate", {**subject, "replay": "r1"})]
        asked += [(job, subject) for job in ("run", "prove", "explain")]
    return asked


if __name__ == "__main__":
    page = pages.table_page()
    with ProcessPoolExecutor() as pool:
        answers = list(pool.map(answered, requests(page)))
    made = {"page": page, "answers": answers, "seconds": limits.SECONDS}
    json.dump(made, sys.stdout)
