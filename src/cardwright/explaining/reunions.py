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
    """Before the second claim, if too many cards matter for them all to be followed."""
    lab = Lab(script, {}, set())
    if any(lab.view):
        return None
    claims = [at for at, step in enumerate(lab.steps) if step.claims]
    chosen = max((at for at, step in enumerate(lab.steps, 1) if step.is_free), default=claims[-1])
    for step in (x for x in lab.steps[chosen : claims[:2][-1]] if not x.turns):
        for pile in lab.piles_in_use(step):
            top = _always_on_top(pile, step, lab)
            tops = (top[:n] for n in range(2, len(top) + 1))
            if faces := next((x for x in tops if lab.needs_only(x + lab.forced, step)), None):
                found = Reunion(step, pile, faces)
                return found if _is_proved(found, script) else None
    return None


def _always_on_top(pile: Pile, step: Step, lab: Lab) -> Faces:
    places = zip(*(table.piles[pile.slot] for table in lab.tables[step]), strict=False)
    seen = (lab.pack.union(map(lab.pack.possible, cards)) for cards in places)
    return tuple(face for (face,) in takewhile(lambda x: not x[1:], seen))[:_MOST_CARDS]


def _is_proved(found: Reunion, script: Script) -> bool:
    line = found.step.line
    tests = [
        probe_value("p[n] is x", p=found.pile.name, n=n, x=s.Literal(face, span=line.span))
        for n, face in enumerate(found.faces, 1)
    ]
    return holds(script, after={line.id: tests})
