"""What a player can come to believe: the states that share a history of sights, with their odds.

Beliefs that are in proportion have the same future, so they are one. That is why the stopping game
has hundreds of them, and not 2^52.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from math import gcd, lcm
from typing import Literal, NamedTuple, TypeAlias, cast

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.basic_blocks import FAILED
from cardwright.counting.liveness.needs import NOTHING, Needs, State
from cardwright.counting.passes.shortcuts import Shortcuts, with_enough_kept
from cardwright.counting.plan import Plan, Point
from cardwright.counting.sweep import Endless, Sweep, divination
from cardwright.counting.weights import Frontier, Weight, merged, totals
from cardwright.language.kinds import Shapes
from cardwright.language.script import Script
from cardwright.support.budget import budget, rare_garbage_collection
from cardwright.support.limits import LimitReached
from cardwright.table.values import Value

_States: TypeAlias = "dict[tuple[Point, State], Weight]"
_ENDLESS = "a run may go round a loop any number of times"


class End(NamedTuple):
    """How a run ends and, if it passes, the value of the script's goal."""

    how: Literal["passed", "failed", "dropped"]
    value: Value | None = None


@dataclass(eq=False)
class Belief:
    """How likely it is that each sight comes next, or that the run ends first in each way."""

    number: int
    sights: dict[Value, tuple[Fraction, Belief]] = field(default_factory=dict)
    ends: dict[End, Fraction] = field(default_factory=dict)


def beliefs(script: Script, shortcuts: Shortcuts | None = None) -> list[Belief]:
    """Each comes after all that lead to it. The first is that of someone who has seen nothing."""
    try:
        if script.is_open_ended:
            raise Endless
        with rare_garbage_collection():
            found = with_enough_kept(lambda kept: _explored(script, kept), shortcuts or Shortcuts())
        after = {one: [later for _, later in one.sights.values()] for one in found}
        return list(TopologicalSorter(after).static_order())[::-1]
    except (Endless, CycleError):
        raise LimitReached("steps", _ENDLESS) from None


def _explored(script: Script, shortcuts: Shortcuts) -> list[Belief]:
    sweep = _UntilASight(_Watched(script, shortcuts))
    known: dict[Hashable, Belief] = {}
    waiting: list[tuple[Belief, _States]] = []

    def belief_in(states: _States) -> Belief:
        if (key := _in_lowest_terms(states)) not in known:
            known[key] = Belief(len(known))
            waiting.append((known[key], states))
        return known[key]

    belief_in(sweep.start)
    while waiting:
        budget.check(100)
        belief, states = waiting.pop()
        sweep.resume(states)
        _, whole = totals(states)
        for end, mass in sweep.ends():
            belief.ends[end] = belief.ends.get(end, 0) + mass / whole
        for sight, later in sweep.seen.items():
            belief.sights[sight] = totals(later)[1] / whole, belief_in(later)
    return list(known.values())


def _in_lowest_terms(states: _States) -> Hashable:
    scale = lcm(*(weight[2] for weight in states.values()))
    masses = [mass * (scale // own) for _, mass, own in states.values()]
    unit = gcd(*masses)
    return frozenset(zip(states, [mass // unit for mass in masses], strict=True))


class _Watched(Plan):
    def __init__(self, script: Script, shortcuts: Shortcuts) -> None:
        super().__init__(script, shortcuts)
        self.meetings |= {n for n, line in enumerate(self.code, 1) if isinstance(line, s.Observe)}

    def always_needed(self, shapes: Shapes) -> Needs:
        needs = super().always_needed(shapes)
        needs.ask(flow.OBSERVED, NOTHING)
        return needs


class _UntilASight(Sweep):
    """Carries one belief forward, and sets each state aside as soon as something is observed."""

    def __init__(self, plan: Plan) -> None:
        self._observed = plan.stage.variable(flow.OBSERVED)
        super().__init__(plan)
        self.start = {(at, x): w for at, held in self._waiting.items() for x, w in held.items()}
        self.seen: dict[Value, _States] = {}

    def resume(self, states: _States) -> None:
        """The weights must be as the sweep left them, since later draws divide them exactly."""
        self.seen, self.passed, self.failed, self.dropped = defaultdict(dict), {}, {}, {}
        self._waiting, self._queue, self._waves = {}, [], {}
        for (point, state), weight in states.items():
            self._frontier(point)[state] = weight
        self._run(False, self._watch)
        self.passed = self._unseeing((self.end, ()), self.passed)

    def ends(self) -> Iterator[tuple[End, Fraction]]:
        slots = self.plan.program.report_slots.values()
        for state, (_, mass, scale) in self.passed.items():
            yield End("passed", *[state.values[slot] for slot in slots]), Fraction(mass, scale)
        for end, states in (End("failed"), self.failed), (End("dropped"), self.dropped):
            if states:
                yield end, totals(states)[1]

    def _learn(self, knows: flow.Knows, frontier: Frontier) -> None:
        """What is known is judged within the belief, as it advances."""

    def _advance(self, point: Point, frontier: Frontier) -> None:
        index, laps = point
        frontier = self._unseeing(point, frontier) if index in self.plan.meetings else frontier
        if not isinstance(self.plan.code[index], flow.Knows):
            super()._advance(point, frontier)
            return
        is_known = len({divination(self.plan, state) for state in frontier}) == 1
        into = self._frontier((index + 1 if is_known else FAILED, laps))
        for state, weight in frontier.items():
            into[state] = merged(into[state], weight) if state in into else weight

    def _unseeing(self, point: Point, frontier: Frontier) -> Frontier:
        """The states that have seen nothing new."""
        rest, slot = {}, self._observed
        for state, weight in frontier.items():
            values = state.values
            if not (sights := cast("tuple[Value, ...]", values[slot])):
                rest[state] = weight
                continue
            (sight,) = sights
            key = point, state._replace(values=(*values[:slot], None, *values[slot + 1 :]))
            into = self.seen[sight]
            into[key] = merged(into[key], weight) if key in into else weight
        return rest
