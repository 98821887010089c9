"""A choice in a loop that only settles how fast the cards go the one way that they can."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple, cast

from cardwright.core import syntax as s
from cardwright.explaining.side_questions import holds, pile_names, probe_value, sights
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.vocabulary.choices import CHOOSE


class IdleChoice(NamedTuple):
    """As a round begins, the `piles` are as in one of the `rows`, which the `plain` choice gives.

    A first round with the `other` choice goes as far as so many `rounds` of that.
    """

    line: s.Move
    plain: s.Expression
    other: s.Expression
    rounds: int
    piles: list[str]
    rows: list[tuple[Any, ...]]


def idle_choice(script: Script) -> IdleChoice | None:
    """If it is the only choice, and is between a few things that are written out."""
    match [x for x in script.parts if is_free_choice(x)]:
        case [s.Move(form, (_, options)) as line] if form == CHOOSE:
            found = (_if_idle(script, line, *pair) for pair in permutations(_few(options), 2))
            return next(filter(None, found), None)
    return None


def _few(options: s.Node | None) -> list[s.Expression]:
    match options:
        case s.ListOf(items):
            return [*items[:3]]
        case s.Range(first, s.Literal() as last):
            return [first, last]
    return []


def _if_idle(
    script: Script, line: s.Move, plain: s.Expression, other: s.Expression
) -> IdleChoice | None:
    if not (piles := pile_names(script)):
        return None
    copies = tuple(probe_value("copy(p)", p=name) for name in piles)
    rows, others = (
        sights(script.with_statements(_made(script, line, x)), {line.id: copies}, 1)
        for x in (plain, other)
    )
    table, known = s.ListOf(copies, span=line.span), s.Literal(tuple(rows), span=line.span)
    if not (others[1:] and others[1] in rows[2:]):
        return None
    is_so = holds(script, {line.id: [probe_value("a in b", a=table, b=known)]})
    return IdleChoice(line, plain, other, rows.index(others[1]), piles, rows) if is_so else None


def _made(script: Script, line: s.Move, option: s.Expression) -> Iterator[s.Statement]:
    """The statements, with that option always taken."""

    def made(part: s.Node) -> s.Node:
        let = s.Let(line.name or "", option, span=line.span, id=line.id)
        return let if part is line else s.remade(part, made)

    return (cast("s.Statement", made(x)) for x in script.statements)
