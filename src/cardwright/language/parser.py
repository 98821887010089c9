"""Parsing a script, a logical line at a time."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from lark import UnexpectedCharacters, UnexpectedToken

from cardwright.core import syntax as s
from cardwright.language.builder import Builder
from cardwright.language.diagnosis import lacks_brackets, syntax_error
from cardwright.language.grammar import lark
from cardwright.language.layout import Line, outline, too_deep
from cardwright.language.own_words import OwnMove, Staged, Written
from cardwright.language.statements import forms
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError, Span


def parse_script(source: str) -> Written:
    return _Parser(source).block(outline(source))


def parse_value(text: str) -> s.Expression:
    return _Parser(text).value(Span(0, len(text)))


def check_depth(root: s.Node, most: int = limits.NESTING + 2) -> None:
    level = [root]
    for _ in range(most):
        level = [child for parent in level for child in s.children(parent)]
        if not level:
            return
    raise too_deep(level[0].span)


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.own_moves: set[str] = set()

    def value(self, span: Span) -> s.Expression:
        value: s.Expression = self._parse(span, "value")
        return value

    def block(self, lines: list[Line]) -> Written:
        statements: list[Any] = []
        for line in lines:
            parsed = self._with_body(self._line(line.span), line)
            if isinstance(parsed, s.Arm):
                statements.append(_continued(statements.pop() if statements else None, parsed))
            else:
                statements += parsed if isinstance(parsed, tuple) else [parsed]
        return tuple(statements)

    def _line(self, span: Span) -> Any:
        """A move of one's own hides any statement of that name, so no new word can displace it."""
        text = self.source[span.start : span.end]
        use = re.fullmatch(r"(\w+)\s*\(.*\)", text, re.DOTALL)
        if use and use[1] in self.own_moves:
            with suppress(ScriptError):
                return self._parse(span, "use")
        try:
            return self._parse(span, "line")
        except ScriptError:
            if slip := lacks_brackets(text, self.own_moves, span):
                raise slip from None
            if use is None or use[1].lower() in forms():
                raise
        return self._parse(span, "use")

    def _with_body(self, heading: Any, line: Line) -> Any:
        if isinstance(heading, s.Branch):
            return s.changed(heading, arms=(self._with_body(heading.arms[0], line),))
        if not isinstance(heading, s.Loop | s.Arm | OwnMove | Staged):
            if line.body:
                raise ScriptError(
                    "this line is indented, but the line above opens no block",
                    "Line it up with the line above.",
                    line.body[0].span,
                )
            return heading
        if not line.body:
            hint = "Indent the lines that belong to it."
            raise ScriptError("this block is empty", hint, line.span)
        heading = s.changed(heading, body=self.block(line.body))
        if isinstance(heading, Staged):
            start, end = (s.Remark(kind, "", span=heading.span) for kind in (heading.role, "end"))
            return start, *heading.body, end
        if isinstance(heading, OwnMove):
            self.own_moves.add(heading.name)
        return heading

    def _parse(self, span: Span, start: str) -> Any:
        text = self.source[span.start : span.end]
        budget.check(10 * len(text))
        try:
            tree = lark().parse(text, start=start)
        except UnexpectedToken as error:
            offset = len(text) if error.token.type == "$END" else error.token.start_pos
            raise syntax_error(text, offset or 0, error.expected, span.start) from None
        except UnexpectedCharacters as error:
            raise syntax_error(text, error.pos_in_stream or 0, error.allowed, span.start) from None
        parsed = Builder(span.start, self.value).build(tree)
        for part in parsed if isinstance(parsed, tuple) else [parsed]:
            check_depth(part)
        return parsed


def _continued(previous: object, arm: s.Arm) -> s.Branch:
    if not isinstance(previous, s.Branch) or previous.arms[-1].test is None:
        raise ScriptError(
            "this 'else' follows no 'if' or 'chance'",
            "Line it up with the 'if' or 'chance' that it belongs to.",
            arm.span,
        )
    return s.changed(previous, arms=(*previous.arms, arm))
