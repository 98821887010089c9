"""The three kinds of picture that a lesson has, each as HTML and as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from math import cos, sin, tau
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from cardwright.cards import drawing
from cardwright.support.markup import Markup, tag

# Fill and ink. The first is for cards that play no part, and the second for those followed.
_TONES = [
    ("#eef1f5", "#39424e"), ("#ffd75e", "#1b1b1b"),
    ("#bfe3c9", "#1b1b1b"), ("#f6c1b8", "#1b1b1b"), ("#cfd9f7", "#1b1b1b"), ("#e3cdf0", "#1b1b1b"),
    ("#fbe0a8", "#1b1b1b"), ("#b5e6ea", "#1b1b1b"), ("#d9d2c0", "#1b1b1b"), ("#ffffff", "#1b1b1b"),
]  # fmt: skip
PLAIN, MARKED = range(2)
_WIDTH, _BAR, _ROW, _LETTER = 480, 22, 44, 6.6


class Block(NamedTuple):
    text: str
    tone: int = PLAIN
    length: float = 1


class Table(NamedTuple):
    """The first row and the first column are headings."""

    caption: str
    rows: Sequence[Sequence[str]]


class Strip(NamedTuple):
    """Piles laid on their side, with the top card on the left."""

    caption: str
    rows: Sequence[tuple[str, Sequence[Block]]]


class Ring(NamedTuple):
    """A pile read as a circle, clockwise from the top."""

    caption: str
    cards: Sequence[Block]


Picture: TypeAlias = Table | Strip | Ring


def colour(number: int) -> int:
    """A tone for one of many classes."""
    return 2 + number % (len(_TONES) - 2)


def figure(picture: Picture) -> Markup:
    if isinstance(picture, Table):
        head, *rows = picture.rows
        lines = [tag("tr", tag("th", first), (tag("td", x) for x in rest)) for first, *rest in rows]
        body = tag("table", tag("tr", (tag("th", text) for text in head)), lines)
    else:
        width, height, shapes = _strip(picture) if isinstance(picture, Strip) else _ring(picture)
        body = drawing.picture(width, height, "; ".join(as_text(picture)), 12, shapes)
    return tag("figure", body, tag("figcaption", picture.caption))


def _folded(rows: Sequence[Sequence[str]], room: int) -> list[str]:
    """Columns that do not fit go below the others, with the headings again."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    count = max(1, sum(first + used <= room for used in accumulate(n + 2 for n in widths)))
    lines = [
        "  ".join([a.ljust(first), *map(str.rjust, rest[:count], widths)]) for a, *rest in rows
    ]
    others = [[a, *rest[count:]] for a, *rest in rows]
    return [*lines, "", *_folded(others, room)] if widths[count:] else lines


def _with_wrapped_head(rows: Sequence[Sequence[str]], room: int) -> list[Sequence[str]]:
    head, *body = rows
    if sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True)) - 2 <= room:
        return [*rows]
    widths = [max(map(len, column)) for column in zip(*body, strict=True)]
    spare = max(0, (room - sum(widths)) // len(head) - 2)
    pairs = zip(head, widths, strict=False)
    lines = (wrap(x, max(width + spare, 12), break_long_words=False) for x, width in pairs)
    return [*zip_longest(*lines, fillvalue=""), *body]


def word(block: Block) -> str:
    return f"[{block.text or '■'}]" if block.tone == MARKED else block.text or "·"


def as_text(picture: Picture, room: int = 100) -> list[str]:
    if isinstance(picture, Table):
        return _folded(_with_wrapped_head(picture.rows, room), room)

    def line(blocks: Sequence[Block]) -> str:
        return " ".join(map(word, blocks))

    if isinstance(picture, Ring):
        return [f"{line(picture.cards)} (and then the first again)"]
    is_counted = any(block.length != 1 for _, blocks in picture.rows for block in blocks)
    rows = [
        (label, " | ".join(line([b]) for b in blocks) if is_counted else line(blocks))
        for label, blocks in picture.rows
    ]
    return [text for label, cards in rows for text in (f"{label}:", f"  {cards}")]


def _block(block: Block, x: float, y: float, width: float) -> Markup:
    (fill, ink), text = _TONES[block.tone], block.text
    size = max(6, (width - 1) / len(text) * 1.75) if len(text) * _LETTER > width - 1 else 12
    outline = {"rx": 2, "stroke": "#55606e", "stroke_width": 0.6}
    return (
        tag("rect", x=x, y=y, width=width, height=_BAR, fill=fill, **outline),
        tag(
            "text", text, x=x + width / 2, y=y + 15, text_anchor="middle", fill=ink, font_size=size
        ),
    )


def _strip(strip: Strip) -> tuple[int, int, Markup]:
    longest = max(sum(block.length for block in blocks) for _, blocks in strip.rows)
    unit, shapes = min(34, (_WIDTH - 2) / longest), list[Markup]()
    for number, (label, blocks) in enumerate(strip.rows):
        x, y = 1.0, number * _ROW
        is_even = all(block.length == 1 for block in blocks) and len(blocks) > 5
        widths = [
            unit if is_even else max(b.length * unit, len(b.text) * _LETTER + 8) for b in blocks
        ]
        squeeze = min(1, (_WIDTH - 2) / sum(widths))
        shapes.append(tag("text", label, x=1, y=y + 12, fill="currentColor"))
        for block, width in zip(blocks, widths, strict=True):
            shapes.append(_block(block, x, y + 17, width * squeeze))
            x += width * squeeze
    return _WIDTH, len(strip.rows) * _ROW - 3, shapes


def _ring(ring: Ring) -> tuple[int, int, Markup]:
    width = max(26, *(len(card.text) * _LETTER + 8 for card in ring.cards))
    radius = max(42, len(ring.cards) * (width + 3) / tau)
    across, down = radius + width / 2 + 2, radius + _BAR / 2 + 2
    shapes: list[Markup] = [
        tag("circle", cx=across, cy=down, r=radius, fill="none", stroke="#55606e")
    ]
    for number, card in enumerate(ring.cards):
        angle = tau * number / len(ring.cards)
        x, y = across + radius * sin(angle), down - radius * cos(angle)
        shapes.append(_block(card, x - width / 2, y - _BAR / 2, width))
    return round(2 * across), round(2 * down), shapes
