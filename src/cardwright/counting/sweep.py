"""Carrying every state forward through the script, merging those that are equal."""

from __future__ import annotations

import heapq
from collections import defaultdict, deque
from collections.abc import Callable
from itertools import islice
from typing import TypeAlias

from cardwright.core import flow
from cardwright.counting.basic_blocks import DROPPED, FAILED
from cardwright.counting.edges import Edges
from cardwright.counting.liveness.needs import State
from cardwright.counting.passes.shortcuts import Restart
from cardwright.counting.plan import Laps, Plan, Point
from cardwright.counting.weights import Frontier, merged
from cardwright.support import limits
from cardwright.support.budget import budget, rare_garbage_collection
from cardwright.support.memo import Memo
from cardwright.table.table import Table
from cardwright.table.values import Value

Watch: TypeAlias = Callable[[int], None]

_BETWEEN_WATCHES = 64  # states
_STATES_TO_A_CONTROL = 2
_WORTH_POOLING, _POOLING_EFFORT = 200, 100_000  # states; and effort, to pay for importing NumPy


def divination(plan: Plan, state: State) -> tuple[Value, Value]:
    """What was observed and what must be known, in a state at a `knows`."""
    observed, value = (
        state.values[plan.stage.variable(name)] for name in (flow.OBSERVED, flow.DIVINED)
    )
    assert value is not None
    return observed or (), value


class Endless(Exception):
    """A run can come back to a state that it has been in, so there is no counting the cases."""


class Sweep:
    """Holds the states still under way and those that have ended. Each case is in just one."""

    counts = True

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.edges = Edges(plan)
        self.end = len(plan.code)
        self.passed: Frontier = {}
        self.failed: Frontier = {}
        self.dropped: Frontier = {}
        self.index = 0  # the statement in hand
        self.states = 0  # how many states reached it
        self.in_hand: Frontier = {}
        # The latest states to go round a loop with no fixed end, and the jump that sent each.
        self.turning: deque[tuple[int, State]] = deque(maxlen=100)
        self._is_finished = self.has_pooled = False
        self._watch: Watch = lambda states: None
        self._waves: dict[Point, tuple[int, set[State]]] = {}
        self._waiting: dict[Point, Frontier] = {}
        self._queue: list[tuple[list[int], Point]] = []
        start = plan.forgetting.state(Table.bare(plan.stage), 0)
        self._frontier((0, ()))[start] = (1, 1, 1)

    @property
    def may_be_endless(self) -> bool:
        return bool(self.plan.open_ended) and not (self.counts and self._is_finished)

    def run(self, stop_at_failure: bool = False, watch: Watch = lambda states: None) -> None:
        """`watch` is told how many states there are before each statement, and during it."""
        self._watch = watch
        with rare_garbage_collection():
            self._run(stop_at_failure, watch)
        self._is_finished = not self._queue

    def _run(self, stop_at_failure: bool, watch: Watch) -> None:
        steps, pooling_from = 0, budget.spent + _POOLING_EFFORT
        while self._queue and not (stop_at_failure and self.failed):
            if budget.spent > pooling_from and self._is_worth_pooling():
                start = budget.spent
                self._sweep_pools()
                # It waits twice as long again, in case that gained nothing.
                pooling_from = 3 * budget.spent - 2 * start + _POOLING_EFFORT
            _, point = heapq.heappop(self._queue)
            if not (frontier := self._waiting.pop(point)):
                continue
            self.index, self.states, self.in_hand = point[0], len(frontier), frontier
            watch(self.states)
            if self.plan.open_ended:
                self._watch_turns(point, frontier)
            if isinstance(line := self.plan.code[self.index], flow.Knows):
                self._learn(line, frontier)
            self._advance(point, frontier)
            if (steps := steps + 1) > limits.STEPS:
                raise limits.too_many_steps()

    def _is_worth_pooling(self) -> bool:
        frontier = self._waiting[self._queue[0][1]]
        if len(frontier) < _WORTH_POOLING or not (self.counts and self.plan.shortcuts.pool):
            return False
        some = list(islice(frontier, _WORTH_POOLING))
        controls = {(state.piles, state.values) for state in some}
        is_crowded = len(controls) * _STATES_TO_A_CONTROL <= len(some)
        return is_crowded and self.edges.may_be_pooled(self._queue[0][1][0], some[0])

    def _sweep_pools(self) -> None:
        from cardwright.counting.pools import Pools

        self.index, self.has_pooled = self._queue[0][1][0], True
        pools = Pools(self.edges, self._waiting)
        try:
            for point, state, weight in pools.swept():
                into = self._frontier(point)
                into[state] = merged(into[state], weight) if state in into else weight
        finally:
            self.states = max(self.states, pools.states)

    def _watch_turns(self, point: Point, frontier: Frontier) -> None:
        """If the very same states come round twice, each has come from one of the others.

        Every wave is compared with the last whose number was a power of two (Brent's method).
        """
        index = point[0]
        if not self.plan.is_back(index):
            return
        self._waves = {at: wave for at, wave in self._waves.items() if at[0] >= index}
        if self.plan.is_turn(index):
            self.turning.append((index, next(iter(frontier))))
            turn, earlier = self._waves.get(point, (1, set()))
            if self.counts and frontier.keys() == earlier:
                raise Endless
            self._waves[point] = turn + 1, set(frontier) if turn.bit_count() == 1 else earlier

    def _learn(self, knows: flow.Knows, frontier: Frontier) -> None:
        """In a loop, runs that look alike may come in different waves."""
        answers, met = self.plan.stage.answers.setdefault(knows.id, {}), defaultdict(set)
        for state in frontier:
            observed, value = divination(self.plan, state)
            met[observed].add(value)
        late: set[tuple[int, Value, Value]] = set()
        for observed, values in met.items():
            was_sure = len(known := answers.setdefault(observed, set())) == 1
            known |= values
            late.update((knows.id, observed, x) for x in known if was_sure and len(known) > 1)
        if late:
            raise Restart(doubts=self.plan.shortcuts.doubts | late)

    def _advance(self, point: Point, frontier: Frontier) -> None:
        index, laps = point
        statement = self.plan.code[index]
        if isinstance(statement, flow.Jump):
            into = self._frontier((statement.to, laps))
            for state, weight in frontier.items():
                into[state] = merged(into[state], weight) if state in into else weight
            return
        edges, check = self.edges.at(index, laps), budget.check
        frontiers: Memo[tuple[int, Laps | None], Frontier] = Memo(
            lambda to: self._frontier((to[0], laps if to[1] is None else to[1]))
        )
        for number, (state, whole) in enumerate(frontier.items(), 1):
            check(20)
            if not number % _BETWEEN_WATCHES:
                self._watch(self.states)
            cases, mass, scale = weight = whole
            last_share = None
            for to, after, share in edges(state):
                if share is not last_share and share:
                    ways, odds, among, spread = last_share = share
                    weight = cases * ways // among, mass * odds // among, scale * spread
                into = frontiers[to]
                there = into.get(after)
                into[after] = weight if there is None else merged(there, weight)

    def _frontier(self, point: Point) -> Frontier:
        ended = {self.end: self.passed, FAILED: self.failed, DROPPED: self.dropped}
        if point[0] in ended:
            return ended[point[0]]
        if point not in self._waiting:
            self._waiting[point] = {}
            heapq.heappush(self._queue, (self.plan.how_far(point), point))
        return self._waiting[point]
