"""Giving names to the cards that a trick ends on, when the script names none."""

from __future__ import annotations

from collections.abc import Container
from itertools import islice

from cardwright.core import syntax as s
from cardwright.engine.record import Run
from cardwright.explaining.side_questions import holds, is_proved, probe_value, sights, some_runs
from cardwright.language.names import free_names
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.support.errors import Span

_RUNS, _MOST_LISTED, _NAMES = 6, 4, "XYZWVU"

Spots = tuple[tuple[str, str, int], ...]  # for each name, a pile and a position


@s.node
class Follow(s.Let):
    """Names the card at `position` in `pile`, for the explanation's sake. It ends as `fate`."""

    pile: str
    position: int
    fate: Span | None


def with_leads(script: Script) -> Script:
    """The script with the cards of its last claim named, from as early as can be proved."""
    lines = script.statements
    end = max((i for i, line in enumerate(lines) if not isinstance(line, s.Say)), default=0)
    before, last = lines[:end], lines[end]
    taken = {*script.implicit_piles, *s.bound_names(*before)}
    if isinstance(last, s.Claim) and (listed := _with_a_list_named(script, last, taken)):
        return listed
    if not (isinstance(last, s.Claim) and isinstance(last.test, s.Compare)):
        return script
    ends = [side for side in (last.test.left, last.test.right) if _is_place(side)]
    if not (leads := dict(zip((n for n in _NAMES if n not in taken), ends, strict=False))):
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


def _with_a_list_named(script: Script, claim: s.Claim, taken: Container[str]) -> Script | None:
    """With a name for each card of a small pile that was noted for the claim's sake."""
    lines, read = script.statements, {name.text for name in free_names(claim.test)}
    for at, line in enumerate(lines, 1):
        match line:
            case s.Let(name, s.Call("copy", (s.Name(pile),)) as cards) if name in read:
                sizes = {len(seen) for (seen,) in sights(script, {line.id: [cards]}, _RUNS)}
                if len(sizes) == 1 and 0 < (size := sizes.pop()) <= _MOST_LISTED:
                    if not holds(script, {line.id: [probe_value(f"size(p) is {size}", p=pile)]}):
                        return None
                    names = islice((x for x in _NAMES if x not in taken), size)
                    follows = (_follow(x, pile, n, line) for n, x in enumerate(names, 1))
                    return script.with_statements((*lines[:at], *follows, *lines[at:]))
    return None


def _follow(name: str, pile: str, position: int, after: s.Line, fate: Span | None = None) -> Follow:
    stem = pile.partition("[")[0]
    card = probe_value(f"{pile}[{position}]", **{stem: stem})
    return Follow(name, card, pile, position, fate, span=after.span, id=after.id)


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
        follows.append(_follow(name, pile, position, lines[cut - 1], leads[name].span))
        # In a list, `position` looks for the very card, not for its face.
        arguments = s.Name(name, span=span), s.ListOf((leads[name],), span=span)
        checks.append(s.Observe(s.Call("position", arguments, span=span), span=span))
    if not is_proved(script.with_statements((*lines[:cut], *follows, *lines[cut:end], *checks))):
        return None
    return script.with_statements((*lines[:cut], *follows, *lines[cut:]))
