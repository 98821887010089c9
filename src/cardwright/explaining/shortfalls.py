"""Totals over a pile that holds every card but one, and so fall short by just that card."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.outline.columns import Columns
from cardwright.outline.outline import Outline
from cardwright.outline.quantities import piles_of
from cardwright.table.stage import Stage


def shortfalls(outline: Outline) -> Iterator[tuple[s.Call, int]]:
    """Each such total, with what it would be if no card were missing."""
    lab = outline.lab
    made = [part for part in lab.script.parts if isinstance(part, s.NewPile)]
    if not (outline.explorer.is_a_proof and len(made) == 1 and made[0] in lab.script.statements):
        return
    faces, span = lab.pack.laid_out.get(made[0].id, ()), made[0].span
    every = s.ListOf(tuple(s.Literal(face, span=span) for face in faces), span=span)
    piles = {pile.name: pile for pile in piles_of(lab.pack)}
    for point in outline.stories.points:
        line = point.step.line
        for part in s.walk(line) if isinstance(line, s.Let | s.Observe) else ():
            match part:
                case s.Call("sum", (s.Each(source=s.Name(name)) as each,)) if name in piles:
                    sizes = Columns.before(point, lab.pack).size(piles[name])
                    whole = s.changed(part, arguments=(s.changed(each, source=every),))
                    total = Expressions(Stage(())).constant(whole)
                    if {*(sizes or ())} == {len(faces) - 1} and type(total) is int:
                        yield part, total
