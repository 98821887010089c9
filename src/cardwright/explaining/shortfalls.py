"""Totals over a pile that holds every card but one, and so fall short by just that card."""

from __future__ import annotations

from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.outline.columns import Columns
from cardwright.outline.outline import Outline
from cardwright.outline.quantities import piles_of
from cardwright.outline.stories import moves
from cardwright.table.stage import Stage


class Shortfall(NamedTuple):
    """`whole` is what the `total` would be if no card were missing."""

    total: s.Call
    whole: int


def shortfall(outline: Outline) -> Shortfall | None:
    lab = outline.lab
    made = [part for part in lab.script.parts if isinstance(part, s.NewPile)]
    if not (len(made) == 1 and made[0] in lab.script.statements):
        return None
    faces, span = lab.pack.laid_out.get(made[0].id, ()), made[0].span
    every = s.ListOf(tuple(s.Literal(face, span=span) for face in faces), span=span)
    piles = {pile.name: pile for pile in piles_of(lab.pack)}
    for point in (x for x in outline.stories.points if not x.step.turns):
        for part in s.walk(point.step.line, *point.step.block):
            match part:
                case s.Call("sum", (s.Each(source=s.Name(name)) as each,)) if name in piles:
                    sizes = Columns.before(point, lab.pack).size(piles[name])
                    whole = s.changed(part, arguments=(s.changed(each, source=every),))
                    total = Expressions(Stage(())).constant(whole)
                    is_plain = not isinstance(point.step.line, s.Branch) and not moves(point)
                    if is_plain and {*(sizes or ())} == {len(faces) - 1} and type(total) is int:
                        return Shortfall(part, total)
    return None
