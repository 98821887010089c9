"""Writing a shorthand out in full, and knowing it again when it has been."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.language.parser import parse_script, parse_value
from cardwright.support.errors import ScriptError, Span
from cardwright.support.wording import counted
from cardwright.vocabulary.shorthands import SHORTHANDS, Shorthand


class Recognised(NamedTuple):
    """`is_as_written` unless the script spelt it out."""

    shorthand: Shorthand
    operands: dict[str, s.Expression]
    is_as_written: bool


@cache
def _template(short: Shorthand) -> s.Node:
    """The names that it gives are its own, so that they hide none of the script's."""

    def own(part: s.Node) -> s.Node:
        field = "text" if isinstance(part, s.Name) else "name"
        name, part = getattr(part, field, None), s.remade(part, own)
        is_own = name and name not in short.operands
        return s.changed(part, **{field: s.own_name("short", str(name))}) if is_own else part

    return own(parse_script(short.means)[0] if short.is_a_move else parse_value(short.means))


def written_in_full(short: Shorthand, arguments: Sequence[s.Expression], span: Span) -> s.Node:
    if len(arguments) != len(short.operands):
        wanted = f"takes {counted(len(short.operands), 'value')}, not {len(arguments)}"
        name = short.form.partition("(")[0]
        raise ScriptError(f"{name} {wanted}", f"Write it as {short.shown}.", span)
    given = dict(zip(short.operands, arguments, strict=True))

    def filled(part: s.Node) -> s.Node:
        if isinstance(part, s.Name) and part.text in given:
            return given[part.text]
        return s.changed(s.remade(part, filled), span=span)

    return filled(_template(short))


def recognised(node: s.Node) -> Recognised | None:
    for short in (
        SHORTHANDS.values() if isinstance(node, s.Move | s.Loop | s.Index | s.Each) else ()
    ):
        found: dict[str, s.Expression] = {}
        spans: set[Span] = set()
        if _matches(_template(short), node, short.operands, found, spans):
            return Recognised(short, found, len(spans) == 1)
    return None


def _matches(
    pattern: object,
    node: object,
    holes: list[str],
    found: dict[str, s.Expression],
    spans: set[Span],
) -> bool:
    if isinstance(pattern, s.Name) and pattern.text in holes:
        return isinstance(node, s.Expression) and found.setdefault(pattern.text, node) == node
    if isinstance(pattern, s.Node) and isinstance(node, type(pattern)):
        spans.add(node.span)
        pattern, node = pattern._meaning()[1:], node._meaning()[1:]
    if isinstance(pattern, tuple) and isinstance(node, tuple) and len(pattern) == len(node):
        return all(_matches(a, b, holes, found, spans) for a, b in zip(pattern, node, strict=True))
    return pattern == node
