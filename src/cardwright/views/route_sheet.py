"""A route as HTML: for a notebook, for the card table and for printing."""

from __future__ import annotations

from cardwright.support.markup import Markup, tag
from cardwright.views import route_words
from cardwright.views.frame import page, styled, with_red_suits
from cardwright.views.route_words import Route

_ACROSS = 7  # as many as a phone shows


def route_article(route: Route) -> Markup:
    steps = [
        (tag("div.do", tag("b", f"{number}."), tag("span", text)), _chart(chart))
        for number, (text, chart) in enumerate(route_words.instructions(route), 1)
    ]
    first, last = (with_red_suits(" ".join(map(str, route.orders[end]))) for end in (0, -1))
    return styled(
        tag("h1", route_words.title(route.orders[0], route.orders[-1])),
        tag("p", tag("b", route_words.headline(route)), " ", " ".join(route_words.remarks(route))),
        tag("h2", "Before, from the top"),
        tag("p", first),
        steps and [tag("h2", "What to do"), tag("p", route_words.HOLD), steps],
        tag("h2", "After, from the top"),
        tag("p", last),
    )


def route_page(route: Route) -> str:
    return page(route_words.title(route.orders[0], route.orders[-1]), route_article(route))


def _chart(chart: list[tuple[str, int]]) -> Markup:
    rows = []
    for start in range(0, len(chart), _ACROSS):
        cards, piles = zip(*chart[start : start + _ACROSS], strict=True)
        rows += [
            tag("tr", tag("th", "card"), (tag("th", with_red_suits(card)) for card in cards)),
            tag("tr", tag("th", "pile"), (tag("td", tag("b", str(pile))) for pile in piles)),
        ]
    caption = tag("figcaption", f"The chart, row by row: {route_words.TABLE_KEY}.")
    return rows and tag("figure", caption, tag("table", rows))
