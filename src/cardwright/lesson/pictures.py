"""The three kinds of picture that a lesson has, each as HTML and as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import accumulate
from math import cos, sin, tau
from typing import NamedTuple, TypeAlias

# Fill and ink. The first is for cards that play no part, and the second for those followed.
_TONES = [
    ("#eef1f5", "#39424e"), ("#ffd75e", "#1b1b1b"), ("#1f3a5f", "#ffffff"),
    ("#bfe3c9", "#1b1b1b"), ("#f6c1b8", "#1b1b1b"), ("#cfd9f7", "#1b1b1b"), ("#e3cdf0", "#1b1b1b"),
    ("#fbe0a8", "#1b1b1b"), ("#b5e6ea", "#1b1b1b"), ("#d9d2c0", "#1b1b1b"), ("#ffffff", "#1b1b1b"),
]  # fmt: skip
PLAIN, MARKED, DARK = range(3)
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
    return 3 + number % (len(_TONES) - 3)


def as_html(picture: Picture) -> str:
    if isinstance(picture, Table):
        head, *rows = picture.rows
        lines = ["".join(f"<th>{escape(text)}</th>" for text in head)]
        lines += [
            f"<th>{escape(a)}</th>" + "".join(f"<td>{escape(x)}</td>" for x in rest)
            for a, *rest in rows
        ]
        body = f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
    else:
        width, height, shapes = _strip(picture) if isinstance(picture, Strip) else _ring(picture)
        body = (
            f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img" font-size="12" '
            'font-family="sans-serif" '
            f'aria-label="{escape("; ".join(as_text(picture)))}">{shapes}</svg>'
        )
    return f"<figure>{body}<figcaption>{escape(picture.caption)}</figcaption></figure>"


def _folded(rows: Sequence[Sequence[str]], room: int) -> list[str]:
    """Columns that do not fit go below the others, with the headings again."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    count = max(1, sum(first + used <= room for used in accumulate(n + 2 for n in widths)))
    lines = [
        "  ".join([a.ljust(first), *map(str.rjust, rest[:count], widths)]) for a, *rest in rows
    ]
    others = [[a, *rest[count:]] for a, *rest in rows]
    return [*lines, "", *_folded(others, room)] if widths[count:] else lines


def as_text(picture: Picture, room: int = 100) -> list[str]:
    if isinstance(picture, Table):
        return _folded(picture.rows, room)

    def word(block: Block) -> str:
        return f"[{block.text or '■'}]" if block.tone == MARKED else block.text or "·"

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


def _block(block: Block, x: float, y: float, width: float) -> str:
    fill, ink = _TONES[block.tone]
    room = (
        f' font-size="{max(6, (width - 1) / len(block.text) * 1.75):.1f}"'
        if len(block.text) * _LETTER > width - 1
        else ""
    )
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{_BAR}" rx="2" fill="{fill}" '
        f'stroke="#55606e" stroke-width=".6"/><text x="{x + width / 2:.1f}" y="{y + 15:.1f}" '
        f'text-anchor="middle" fill="{ink}"{room}>{escape(block.text)}</text>'
    )


def _strip(strip: Strip) -> tuple[int, int, str]:
    longest = max(sum(block.length for block in blocks) for _, blocks in strip.rows)
    unit, shapes = min(34, (_WIDTH - 2) / longest), []
    for number, (label, blocks) in enumerate(strip.rows):
        x, y = 1.0, number * _ROW
        is_even = all(block.length == 1 for block in blocks) and len(blocks) > 5
        widths = [
            unit if is_even else max(b.length * unit, len(b.text) * _LETTER + 8) for b in blocks
        ]
        squeeze = min(1, (_WIDTH - 2) / sum(widths))
        shapes.append(f'<text x="1" y="{y + 12}" fill="currentColor">{escape(label)}</text>')
        for block, width in zip(blocks, widths, strict=True):
            shapes.append(_block(block, x, y + 17, width * squeeze))
            x += width * squeeze
    return _WIDTH, len(strip.rows) * _ROW - 3, "".join(shapes)


def _ring(ring: Ring) -> tuple[int, int, str]:
    width = max(26, *(len(card.text) * _LETTER + 8 for card in ring.cards))
    radius = max(42, len(ring.cards) * (width + 3) / tau)
    across, down = radius + width / 2 + 2, radius + _BAR / 2 + 2
    shapes = [
        f'<circle cx="{across:.1f}" cy="{down:.1f}" r="{radius:.1f}" fill="none" stroke="#55606e"/>'
    ]
    for number, card in enumerate(ring.cards):
        angle = tau * number / len(ring.cards)
        x, y = across + radius * sin(angle), down - radius * cos(angle)
        shapes.append(_block(card, x - width / 2, y - _BAR / 2, width))
    return round(2 * across), round(2 * down), "".join(shapes)
