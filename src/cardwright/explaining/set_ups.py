"""A set-up that hunts for cards, as the stack that it comes to: how it was made is no secret."""

from __future__ import annotations

from itertools import takewhile

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.explaining.side_questions import some_runs
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.outline.steps import fetched


@s.node
class Stacked(s.NewPile):
    """A pile as the set-up leaves it. It has the id of the set-up's last line."""


def stacked(script: Script) -> Script:
    """From the last line that hunts, it has the same tables as `script`."""
    early = [*takewhile(lambda x: _prepares(x, script), script.statements)]
    end = max((at for at, line in enumerate(early, 1) if _hunts(line)), default=0)
    run = next(some_runs(script.with_statements(early[:end]), range(bool(end))), None)
    if not (run and run.ok) or any(x.face_up for cards in run.piles.values() for x in cards):
        return script
    span, later = early[end - 1].span, script.statements[end:]
    piles = (
        Stacked(
            name,
            s.Literal(tuple(x.card for x in cards), span=span),
            span=span,
            id=early[end - 1].id,
        )
        for name, cards in run.piles.items()
    )
    kept = (x for x in early[:end] if isinstance(x, s.Let | s.Remark))
    return script.with_statements((*kept, *piles, *later))


def _prepares(line: s.Statement, script: Script) -> bool:
    """Whether it leaves nothing to chance, and nothing but piles and written values behind."""
    parts = [*s.walk(line)]
    if isinstance(line, s.Let):
        return not any(isinstance(x, s.Name) for x in parts)
    if any(
        is_free_choice(x) or isinstance(x, s.Let | s.Claim | s.Assume | s.Observe | s.Index)
        for x in parts
    ):
        return False
    is_secret = script.roles.get(line.id) == "beforehand" or bool(fetched(line))
    return not isinstance(line, s.EmptyPile) and (
        is_secret or isinstance(line, s.NewPile | s.Remark)
    )


def _hunts(line: s.Statement) -> bool:
    """Whether it moves cards by their faces."""
    parts = [*s.walk(line)]
    names_a_face = any(isinstance(getattr(x, "value", None), Card) for x in parts)
    is_sorting = any(
        isinstance(x, s.Branch | s.Each) or getattr(x, "function", "") == "cards" for x in parts
    )
    return (names_a_face or is_sorting) and any(isinstance(x, s.Move) for x in parts)
