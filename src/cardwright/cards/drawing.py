"""Cards as SVG. The suits are drawn, not typed, so they look the same everywhere."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from cardwright.cards.card import Card
from cardwright.support.markup import Markup, tag

# Each in a box 20 units square.
SUIT_PATHS = {
    "hearts": "M10 19C6 14 1 11 1 6.2 1 1 8 0 10 5.4 12 0 19 1 19 6.2 19 11 14 14 10 19Z",
    "diamonds": "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0Z",
    "spades": "M10 0C7 5 1 8 1 12.4 1 17 7 17.5 9 14 9 17 8 19 6 20H14C12 19 11 17 11 14 13 17.5"
    " 19 17 19 12.4 19 8 13 5 10 0Z",
    "clubs": "M7 8.2A4.4 4.4 0 1 1 13 8.2 4.4 4.4 0 1 1 11 14C11 17 12 19 14 20H6C8 19 9 17 9"
    " 14A4.4 4.4 0 1 1 7 8.2Z",
}

_WIDTH, _HEIGHT, _SHOWING = 30, 42, 14
_MOST_DRAWN = 60


def suit_symbols() -> Element:
    """A page with any pile on it holds these once."""
    symbols = (
        tag("symbol", tag("path", d=path), id=f"cw-{suit}", viewBox="0 0 20 20")
        for suit, path in SUIT_PATHS.items()
    )
    return tag("svg", symbols, width=0, height=0, display="block", aria_hidden="true")


def picture(width: int, height: int, label: str, font_size: int, *shapes: Markup) -> Element:
    frame = {"viewBox": f"0 0 {width} {height}", "width": width, "font_family": "sans-serif"}
    return tag("svg", shapes, role="img", aria_label=label, font_size=font_size, **frame)


def spread(cards: Sequence[Card]) -> Element:
    """A pile spread face up, with its top card on the left."""
    shown, more = cards[:_MOST_DRAWN], len(cards) - _MOST_DRAWN
    width = _SHOWING * (len(shown) - 1) + _WIDTH + 2 + (90 if more > 0 else 0)
    shapes = [_card(1 + _SHOWING * i, card) for i, card in enumerate(shown)]
    shapes += [tag("text", f"and {more:,} more", x=width - 80, y=26)] * (more > 0)
    return picture(width, _HEIGHT + 2, " ".join(map(str, shown)), 10, shapes)


def _card(x: int, card: Card) -> Element:
    ink = "#c62828" if card.color == "red" else "#1b1b1b"
    index = "Jk" if card.value is None else str(card)[:-1] if card.suit else str(card)
    squeeze = {"textLength": 11, "lengthAdjust": "spacingAndGlyphs"} if len(index) > 1 else {}
    return tag(
        "g",
        tag("rect", y=1, width=_WIDTH, height=_HEIGHT, rx=3, fill="#fff", stroke="#55606e"),
        tag("text", index, x=7, y=13, text_anchor="middle", fill=ink, **squeeze),
        card.suit and tag("use", href=f"#cw-{card.suit}", x=2, y=16, width=10, height=10, fill=ink),
        transform=f"translate({x})",
    )
