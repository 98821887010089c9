"""Variations on a script that take its decisions out, so that the rest of the prover serves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import cast

from cardwright.core import syntax as s
from cardwright.deciding.beliefs import Belief
from cardwright.language.script import Script
from cardwright.support.errors import Span
from cardwright.table.values import Value
from cardwright.vocabulary.decisions import LOOK_UP, Chart

MIND = s.own_name("the player", "belief")
_charts = count()


def with_lines(block: s.Block, change: Callable[[s.Line], Sequence[s.Node]]) -> s.Block:
    """Each line, at any depth, replaced by those that `change` gives for it."""

    def lines(line: s.Line) -> tuple[s.Node, ...]:
        return tuple(change(s.remade(line, lambda x: lines(x) if isinstance(x, s.Line) else x)))

    return cast("s.Block", tuple(new for line in block for new in lines(line)))


def listed(span: Span, *parts: s.Expression | int | str) -> s.ListOf:
    nodes = (s.Literal(x, span=span) if isinstance(x, int | str) else x for x in parts)
    return s.ListOf(tuple(nodes), span=span)


def chart(entries: Mapping[Value, Value]) -> Chart:
    """No two are equal, so that no cache takes one for another."""
    made = Chart(f"chart {next(_charts)}")
    made.entries = dict(entries)
    return made


def in_mind(span: Span, table: Chart, *more: s.Expression | int) -> s.Call:
    """What the chart has for the player's belief at this moment, and for `more`."""
    key = listed(span, s.Name(MIND, span=span), *more)
    return s.Call(LOOK_UP, (s.Literal(table, span=span), key), span=span)


def believing(script: Script, found: Sequence[Belief], until: int) -> s.Block:
    """Its statements, with a variable that follows the belief through the first `until`."""
    after = chart(
        {(one.number, x): to.number for one in found for x, (_, to) in one.sights.items()}
    )

    def noted(line: s.Line) -> list[s.Node]:
        if not isinstance(line, s.Observe):
            return [line]
        return [
            line,
            s.Note(MIND, in_mind(line.span, after, line.value), span=line.span, id=line.id),
        ]

    lines, span = script.statements, script.statements[0].span
    start = s.Note(MIND, s.Literal(found[0].number, span=span), span=span)
    return (start, *with_lines(lines[:until], noted), *lines[until:])
