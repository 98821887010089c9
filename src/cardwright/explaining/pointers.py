"""A *pointer* is a number that keeps in step with a loop's moves, and so follows one card."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, product
from typing import Any

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.explaining.few_cases import every_row
from cardwright.explaining.side_questions import holds, probe_value, sights
from cardwright.outline.columns import Subject
from cardwright.outline.experiments import Sample
from cardwright.outline.outline import Outline
from cardwright.outline.quantities import Cards, Variable, piles_of
from cardwright.outline.steps import Step
from cardwright.table.values import Pile

_FOLLOWED = s.own_name("the probe", "followed")
_GLANCES = 60


@dataclass(frozen=True)
class Pointer:
    """Each of the `cases` is the pile before the loop, the card pointed to, and those `chosen`.

    Each of the `arrivals` is a round's choice, and the card that it brings to the old place.
    """

    name: str
    pile: Pile
    steps: list[Step]
    chosen: list[Subject]
    cases: list[tuple[Any, ...]]
    arrivals: list[tuple[Any, ...]]
    face: Card | None  # of the card that it follows, if that is always the same


def pointer(outline: Outline) -> Pointer | None:
    """Of the last loop with free choices that has one."""
    lab = outline.lab
    loops = groupby(lab.steps, lambda step: step.turns[0][0] if step.turns else None)
    for loop, steps in reversed([(loop, list(steps)) for loop, steps in loops]):
        if not loop or not any(step.is_free for step in steps):
            continue
        earlier = s.bound_names(*(x for x in lab.script.statements if x.id < loop.id))
        for name, pile in product(sorted(s.bound_names(*loop.body) & earlier), piles_of(lab.pack)):
            seen = [[*_pointed_at(sample, steps, name, pile)] for sample in lab.samples]
            moves = any(len({at for at, _ in some}) > 1 for some in seen)
            follows = all(len({label for _, label in some}) == 1 for some in seen)
            if moves and follows and _is_proved(outline, loop, name, pile):
                arrivals = _arrivals(outline, loop, name, pile)
                cases = _cases(outline, loop, name, pile)
                return Pointer(
                    name, pile, steps, *cases, arrivals, _face(outline, loop, name, pile)
                )
    return None


def _pointed_at(
    sample: Sample, steps: list[Step], name: str, pile: Pile
) -> Iterator[tuple[int, int]]:
    """Its value, and the label of that card, before the loop and after it."""
    inside = [at for at, (step, _, _) in enumerate(sample.tables) if step in steps]
    for at in (inside[0] - 1, inside[-1]) if inside else ():
        table = sample.tables[at][1]
        cards = Cards("all", (pile,)).read(table) or ""
        position = Variable(name).read(table) or 0
        yield (
            position,
            table.stage.label(cards[position - 1]) if 0 < position <= len(cards) else -at,
        )


def _is_proved(outline: Outline, loop: s.Loop, name: str, pile: Pile) -> bool:
    if pile.family or any(s.breaks(loop.body)):
        return False
    card = probe_value("p[n]", p=pile.name, n=name)
    is_same = probe_value("position(x, p) is n", x=_FOLLOWED, p=pile.name, n=name)
    return holds(
        outline.lab.script,
        {loop.id: [s.Let(_FOLLOWED, card, span=loop.span)]},
        {loop.body[-1].id: [is_same]},
    )


def _face(outline: Outline, loop: s.Loop, name: str, pile: Pile) -> Card | None:
    script, card = outline.lab.script, probe_value("p[n]", p=pile.name, n=name)
    for (face,) in sights(script, {loop.id: [card]}, 1):
        is_so = probe_value("a is b", a=card, b=s.Literal(face, span=loop.span))
        return face if holds(script, {loop.id: [is_so]}) else None
    return None


def _cases(
    outline: Outline, loop: s.Loop, name: str, pile: Pile
) -> tuple[list[Subject], list[tuple[Any, ...]]]:
    script = outline.lab.script
    asked = s.walk(*(x for x in script.statements if isinstance(x, s.Claim)))
    earlier = s.bound_names(*(x for x in script.statements if x.id < loop.id))
    names = {x.text for x in asked if isinstance(x, s.Name)} & earlier
    chosen = [card for card in outline.stories.cards if card.name in names]
    values = [probe_value(text, p=pile.name, n=name) for text in ("copy(p)", "p[n]")]
    return chosen, every_row(script, loop, [*values, *(probe_value("x", x=x.name) for x in chosen)])


def _arrivals(outline: Outline, loop: s.Loop, name: str, pile: Pile) -> list[tuple[Any, ...]]:
    """If a round has one choice, and no two of its numbers bring the same card."""
    chosen = [x.name for x in s.walk(*loop.body) if isinstance(x, s.Move) and x.name]
    update = next(x for x in loop.body if name in s.bound_names(x))
    if len(chosen) != 1:
        return []
    script, pair = outline.lab.script, probe_value("[x, p[n]]", x=chosen[0], p=pile.name, n=name)
    rows = [*{row: 0 for (row,) in sights(script, {update.id: [pair]}, _GLANCES)}]
    if not all(type(n) is int for n, _ in rows) or len({card for _, card in rows}) < len(rows):
        return []
    is_all = probe_value("a in b", a=pair, b=s.Literal(tuple(rows), span=loop.span))
    return (
        sorted(rows)
        if len(dict(rows)) == len(rows) and holds(script, {update.id: [is_all]})
        else []
    )
