"""A route as HTML: for a notebook, for the card table and for printing."""

from __future__ import annotations

from html import escape

from cardwright.views import route_words
from cardwright.views.frame import page, styled
from cardwright.views.route_words import Route

_ACROSS = 13


def route_article(route: Route) -> str:
    steps = "".join(
        f'<div class="do"><b>{number}.</b><span>{escape(text)}</span></div>{_table(table)}'
        for number, (text, table) in enumerate(route_words.instructions(route), 1)
    )
    first, last = (" ".join(map(_card, map(str, route.orders[end]))) for end in (0, -1))
    return styled(
        f"<h1>{escape(route_words.title(route.orders[0], route.orders[-1]))}</h1>"
        f"<p><b>{route_words.headline(route)}</b> "
        f"{escape(' '.join(route_words.remarks(route)))}</p><h2>Before, from the "
        f"top</h2><p>{first}</p>"
        + f"<h2>What to do</h2><p>{route_words.HOLD}</p>{steps}" * bool(steps)
        + f"<h2>After, from the top</h2><p>{last}</p>"
    )


def route_page(route: Route) -> str:
    return page(route_words.title(route.orders[0], route.orders[-1]), route_article(route))


def _table(table: list[tuple[str, int]]) -> str:
    rows = ""
    for start in range(0, len(table), _ACROSS):
        cards, piles = zip(*table[start : start + _ACROSS], strict=True)
        rows += f"<tr><th>card</th>{''.join(f'<th>{_card(card)}</th>' for card in cards)}</tr>"
        rows += f"<tr><th>pile</th>{''.join(f'<td><b>{pile}</b></td>' for pile in piles)}</tr>"
    caption = f"<figcaption>The chart, row by row: {route_words.TABLE_KEY}.</figcaption>"
    return rows and f"<figure>{caption}<table>{rows}</table></figure>"


def _card(name: str) -> str:
    return f'<span class="red">{name}</span>' if name[-1] in "♥♦" else name
