"""A theorem about a number of rounds: the states after each round, until they come round again.

That settles any loop whose range closes in, or whose cards go round, if nothing else is left open.
"""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Shortcuts, with_enough_kept
from cardwright.counting.state_sets import StateSets
from cardwright.language.script import Script
from cardwright.prover.theorems.ranges import Ranges


def by_orbit(script: Script, ranges: Ranges) -> tuple[str, int | None] | None:
    """The condition and the first failure, if the one param is just the count of one `repeat`."""
    (name, *others), (first, *_) = ranges.names, next(iter(ranges))
    uses = [part for part in script.parts if isinstance(part, s.Name) and part.text == name]
    said = [x for line in script.parts if isinstance(line, s.Say) for x in s.walk(line)]
    uses = [use for use in uses if not any(use is x for x in said)]
    loops = [x for x in script.statements if isinstance(x, s.Loop) and uses and x.over is uses[0]]
    is_fixed = sum(s.bound_name(part) == name for part in script.parts) == 1
    if others or uses[1:] or not (loops and is_fixed) or first < 0 or ranges.is_finite:
        return None
    if loops[0].name or script.has_beliefs or _may_go_on(script):
        return None
    free = s.changed(loops[0], over=None)
    script = script.with_statements(free if x is loops[0] else x for x in script.statements)
    if not (found := with_enough_kept(lambda kept: _orbit(StateSets(script, kept)), Shortcuts())):
        return None
    works, start = found
    period = len(works) - start
    rounds = range(first, max(first, start) + period)
    outcomes = [works[n if n < start else start + (n - start) % period] for n in rounds]
    failing = (n for n, ok in zip(rounds, outcomes, strict=True) if not ok)
    return _condition(name, first, outcomes, period), next(failing, None)


def _may_go_on(script: Script) -> bool:
    """A set of states cannot tell whether a run that never fails ever ends."""
    return any(isinstance(part, s.Loop) and not part.over for part in script.parts)


def _orbit(sets: StateSets) -> tuple[list[bool], int] | None:
    """Whether each number of rounds works, and the round to which the next one comes back.

    What is observed is forgotten at each round. Whoever knows enough without it knows enough.
    """
    ((head, again),) = [(n, x) for n, x in enumerate(sets.code) if isinstance(x, flow.Again)]
    sets.meetings.add(head)
    seen, states = sets.stage.variable(flow.OBSERVED), sets.played(0, [sets.start], head)
    works: list[bool] = []
    may_drop = any(isinstance(line, s.Assume) for line in sets.code)
    rounds: dict[frozenset[object], int] = {}
    while states is not None:
        states = {
            x._replace(values=(*x.values[:seen], None, *x.values[seen + 1 :])) for x in states
        }
        if (now := frozenset(states)) in rounds:
            return None if sets.is_in_doubt else (works, rounds[now])
        rounds[now] = len(works)
        if may_drop:
            sets.safe.clear()
        if (ends := sets.played(again.to, states, len(sets.code))) == set() and may_drop:
            return None  # it has no run
        works.append(ends is not None)
        states = sets.played(head + 1, states, head)
    return None if sets.is_in_doubt else ([*works, False], len(works))


def _condition(name: str, first: int, works: Sequence[bool], period: int) -> str:
    """`works` is for each number from `first`, and its last `period` items repeat for ever."""
    tail = works[-period:]
    period = next(n for n in range(1, period + 1) if tail == [*tail[n:], *tail[:n]])
    start = len(works) - period
    while start and works[start - 1] == works[start - 1 + period]:
        start -= 1
    early = [n for n, ok in enumerate(works[:start], first) if ok]
    rests = sorted(
        n % period for n, ok in enumerate(works[start : start + period], first + start) if ok
    )
    tests = [f"{name} >= {first + start}"] * bool(start)
    others = sorted({*range(period)} - {*rests})
    if rests and others:
        what, is_most = f"{name} mod {period}", len(others) < len(rests)
        tests.append(_one_of(what, others, "not ") if is_most else _one_of(what, rests))
    is_a_run = len(early) > 1 and early[-1] == first + len(early) - 1
    ways = [f"{name} <= {early[-1]}" if is_a_run else _one_of(name, early)] if early else []
    ways += [" and ".join(tests) or "true"] if rests else []
    return " or ".join(ways) or "false"


def _one_of(what: str, numbers: list[int], no: str = "") -> str:
    return f"{what} {no}in {numbers}" if numbers[1:] else f"{what} is {no}{numbers[0]}"
