"""Totals over a pile that holds every card but one, and so fall short by just that card."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, product
from math import gcd
from typing import NamedTuple, cast

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.explaining.side_questions import holds, probe_value, sights
from cardwright.outline.columns import Columns
from cardwright.outline.outline import Outline
from cardwright.outline.quantities import piles_of
from cardwright.outline.stories import moves
from cardwright.table.stage import Stage

_GLANCES, _VARIED = 12, 4


class Shortfall(NamedTuple):
    """`whole` is what the `total` would be if no card were missing, but for any `modulus`."""

    total: s.Expression
    whole: int
    modulus: int = 0
    is_swollen: bool = False  # whether the total can be more than the cards are worth


def shortfall(outline: Outline) -> Shortfall | None:
    lab = outline.lab
    made = [part for part in lab.script.parts if isinstance(part, s.NewPile)]
    if not (len(made) == 1 and made[0] in lab.script.statements):
        return None
    faces, span = lab.pack.laid_out.get((made[0].id, made[0].name), ()), made[0].span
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
    return next(_kept_as_they_go(outline, every), None)


def _kept_as_they_go(outline: Outline, every: s.ListOf) -> Iterator[Shortfall]:
    """Numbers, however they are worked out, that come to the worth of all but a named card."""
    script, cards = outline.lab.script, [x.name for x in outline.stories.cards if x.name]
    for line, following in pairwise(script.statements):
        rows = outline.lab.samples[0].tables
        looks = (labels for step, _, labels in rows if step.outermost is line)
        if len(set[int]().union(*looks)) != len(every.items) - 1:
            continue  # any total that fits would do so by chance
        totals = {x.name for x in s.walk(line) if isinstance(x, s.Let)}
        for name, card, worth in product(sorted(totals), cards, ("value", "points")):
            total = s.Name(name, span=line.span)
            made_up = probe_value(f"n + {worth}(x)", n=total, x=card)
            seen = sights(script, {following.id: [total, made_up]}, _GLANCES)
            if len({n for n, _ in seen}) < _VARIED or {type(n) for n, _ in seen} != {int}:
                continue
            in_all = probe_value(f"sum({worth}(c) for c in cards)", cards=every)
            whole = cast(int, Expressions(Stage(())).constant(in_all))
            by = gcd(whole, *(n for _, n in seen)) % whole
            test = "(n - whole) mod m is 0" if by else "n is whole"
            fact = probe_value(test, n=made_up, whole=whole, m=by)
            if by != 1 and holds(script, {following.id: [fact]}):
                yield Shortfall(total, whole, by, any(n > whole for n, _ in seen))
