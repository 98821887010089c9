"""Giving names to the cards that a trick ends on, when the script names none."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.engine.record import Run
from cardwright.explaining.side_questions import is_proved, probe_value, some_runs
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.support.errors import Span

_RUNS = 6

Spots = tuple[tuple[str, str, int], ...]  # for each name, a pile and a position


@s.node
class Follow(s.Let):
    """Names the card at `position` in `pile`, for the explanation's sake. It ends as `fate`."""

    pile: str
    position: int
    fate: Span


def with_leads(script: Script) -> Script:
    """The script with the cards of its last claim named, from as early as can be proved."""
    lines = script.statements
    end = max((i for i, line in enumerate(lines) if not isinstance(line, s.Say)), default=0)
    before, last = lines[:end], lines[end]
    if not (isinstance(last, s.Claim) and isinstance(last.test, s.Compare)):
        return script
    taken = {*script.implicit_piles, *s.bound_names(*before)}
    ends = [side for side in (last.test.left, last.test.right) if _is_place(side)]
    if not (leads := dict(zip((n for n in "XYZWVU" if n not in taken), ends, strict=False))):
        return script
    marks = [s.Let(name, side, span=last.span) for name, side in leads.items()]
    runs = list(some_runs(script.with_statements((*before, *marks)), range(_RUNS)))
    if sum(one.ok and one.steps[-1].names.keys() == leads.keys() for one in runs) < _RUNS:
        return script
    for cut in range(1, end):
        budget.check(end)
        spots = {_spots(one, script.line(before[cut])) for one in runs if not before[cut].span.via}
        if len(spots) == 1 and (guess := spots.pop()):
            return _if_proved(script, cut, end, guess, leads) or script
    return script


def _is_place(side: s.Expression) -> bool:
    return isinstance(side, s.Index) or (
        isinstance(side, s.Call) and side.function in ("top", "bottom")
    )


def _spots(one: Run, line: int) -> Spots | None:
    """Where the cards that end up named lay, just before `line`."""
    earlier = [step for step in one.steps if (step.line, *step.used_at)[-1] < line]
    where = {
        lying.id: (pile, position)
        for pile, cards in (earlier[-1].piles if earlier else {}).items()
        for position, lying in enumerate(cards, 1)
    }
    names = one.steps[-1].names
    if not set(names.values()) <= set(where):
        return None
    return tuple((name, *where[card]) for name, card in names.items())


def _if_proved(
    script: Script, cut: int, end: int, guess: Spots, leads: dict[str, s.Expression]
) -> Script | None:
    lines = script.statements
    span, follows, checks = lines[cut - 1].span, [], []
    for name, pile, position in guess:
        card = probe_value(
            f"{pile}[{position}]", **{pile.partition("[")[0]: pile.partition("[")[0]}
        )
        follows.append(
            Follow(name, card, pile, position, leads[name].span, span=span, id=lines[cut - 1].id)
        )
        # In a list, `position` looks for the very card, not for its face.
        arguments = s.Name(name, span=span), s.ListOf((leads[name],), span=span)
        checks.append(s.Observe(s.Call("position", arguments, span=span), span=span))
    if not is_proved(script.with_statements((*lines[:cut], *follows, *lines[cut:end], *checks))):
        return None
    return script.with_statements((*lines[:cut], *follows, *lines[cut:]))
