"""A routine with several effects, of which only the first is left to choice."""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.explaining.side_questions import holds, probe_value
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.outline.experiments import Lab
from cardwright.outline.partial_cards import Faces
from cardwright.outline.steps import Step
from cardwright.table.values import Pile

_MOST_CARDS = 13


class Reunion(NamedTuple):
    """After that step the pile always begins with these cards, which the later effects need."""

    step: Step
    pile: Pile
    faces: Faces


def first_effect(script: Script) -> Script | None:
    """As far as the first claim, if the later ones come of moves that are not left to choice."""
    lines = script.statements
    end = next((at for at, x in enumerate(lines, 1) if isinstance(x, s.Claim)), len(lines))
    rest = [*s.walk(*lines[end:])]
    goes_on = {s.Move, s.Claim} <= {*map(type, rest)} and not any(map(is_free_choice, rest))
    return script.with_statements(lines[:end]) if goes_on else None


def reunion(script: Script) -> Reunion | None:
    """The first that is enough for the claims, along with the cards that the first one forces."""
    lab = Lab(script, {}, set())
    if not lab.forced:
        return None
    last = max((at for at, step in enumerate(lab.steps) if step.is_free), default=len(lab.steps))
    for step in (x for x in lab.steps[last + 1 : -1] if not x.turns):
        for pile in lab.piles_in_use(step):
            places = zip(*(table.piles[pile.slot] for table in lab.tables[step]), strict=False)
            fixed = takewhile(
                lambda x: not x[1:], (lab.pack.union(map(lab.pack.possible, x)) for x in places)
            )
            faces = tuple(face for (face,) in fixed)[:_MOST_CARDS]
            if faces[1:] and lab.needs_only((*lab.forced, *faces), step):
                cards = s.ListOf(
                    tuple(s.Literal(x, span=step.line.span) for x in faces), span=step.line.span
                )
                test = probe_value(f"[p[i] for i in 1..{len(faces)}] is x", p=pile.name, x=cards)
                return (
                    Reunion(step, pile, faces)
                    if holds(script, after={step.line.id: [test]})
                    else None
                )
    return None
