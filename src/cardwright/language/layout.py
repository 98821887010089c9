"""Splitting a script into logical lines, nested by their indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardwright.support import limits
from cardwright.support.errors import ScriptError, Span

# Between braces, text holds a value, which may have quotes of its own.
TEXT = r'"(?:\{[^{}\n]*\}|[^"\n])*+"|[“„](?:\{[^{}\n]*\}|[^"“”\n])*+[”“]'

_PIECE = re.compile(rf"{TEXT}|#[^\n]*|\n|\S")
_CLOSERS = {"(": ")", "[": "]"}


@dataclass
class Line:
    """A statement, which runs on while a bracket is open, and the lines indented under it."""

    span: Span
    indent: str
    body: list[Line] = field(default_factory=list)


def outline(source: str) -> list[Line]:
    top: list[Line] = []
    open_blocks = [top]
    for line in _logical_lines(source):
        if top and _is_deeper(line, open_blocks[-1][-1]):
            open_blocks.append(open_blocks[-1][-1].body)
            if len(open_blocks) > limits.NESTING + 1:
                raise too_deep(line.span)
        while open_blocks[-1] and open_blocks[-1][-1].indent != line.indent:
            open_blocks.pop()
            if not open_blocks:
                raise ScriptError(
                    "this line is not lined up with any line before it",
                    "Indent the lines of a block equally, all with spaces or all with tabs.",
                    line.span,
                )
        open_blocks[-1].append(line)
    return top


def too_deep(span: Span) -> ScriptError:
    return ScriptError(f"this is nested more than {limits.NESTING} deep", span=span)


def _is_deeper(line: Line, above: Line) -> bool:
    return line.indent != above.indent and line.indent.startswith(above.indent)


def _logical_lines(source: str) -> Iterator[Line]:
    brackets: list[re.Match[str]] = []
    start, end = None, 0
    for piece in _PIECE.finditer(source + "\n"):
        text = piece[0]
        if text == "\n":
            if start is not None and not brackets:
                margin = source[source.rfind("\n", 0, start) + 1 : start]
                yield Line(Span(start, end), margin.replace("\xa0", " "))
                start = None
        elif not text.startswith("#"):
            start, end = piece.start() if start is None else start, piece.end()
            _follow_brackets(piece, brackets)
    if brackets:
        opener = brackets[-1]
        raise ScriptError(
            f"this '{opener[0]}' is never closed",
            f"Add a '{_CLOSERS[opener[0]]}'.",
            Span(*opener.span()),
        )


def _follow_brackets(piece: re.Match[str], brackets: list[re.Match[str]]) -> None:
    text = piece[0]
    if text in _CLOSERS:
        brackets.append(piece)
        if len(brackets) > limits.NESTING:
            raise too_deep(Span(*piece.span()))
    elif text in _CLOSERS.values():
        wanted = _CLOSERS[brackets.pop()[0]] if brackets else None
        if text != wanted:
            hint = f"Did you mean '{wanted}'?" if wanted else "Remove it, or add its partner."
            raise ScriptError(f"this '{text}' closes nothing", hint, Span(*piece.span()))
    elif text in '"“„”':
        raise ScriptError(
            "these quotes do not pair up",
            'Text starts and ends with " on one line.',
            Span(*piece.span()),
        )
