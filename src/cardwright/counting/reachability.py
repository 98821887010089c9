"""Meeting every state of a script whose runs can go round a loop for as long as they like."""

from __future__ import annotations

from typing import TypeAlias

from cardwright.counting.liveness.needs import State
from cardwright.counting.plan import Plan, Point
from cardwright.counting.sweep import Sweep, Watch
from cardwright.counting.weights import Frontier
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached

_Node: TypeAlias = "tuple[Point, State]"


class Reachability(Sweep):
    """A sweep that follows each state only once, and so ends when no new ones come.

    It tells which endings are possible, but its weights mean nothing.
    """

    counts = False

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._met: set[_Node] = set()
        self._sources: dict[_Node, list[_Node]] = {}
        self._ways_out: list[_Node] = []

    def run(self, stop_at_failure: bool = False, watch: Watch = lambda states: None) -> None:
        super().run(stop_at_failure, watch)
        if not self.failed and (trapped := self._trapped()):
            self.index, self.states = min(point[0] for point, _ in trapped), 1
            raise LimitReached("steps", "a run can never leave the loop")

    def _advance(self, point: Point, frontier: Frontier) -> None:
        index, laps = point
        if index not in self.plan.open_ended:
            super()._advance(point, frontier)
            return
        edges = self.edges.at(index, laps)
        for state in frontier:
            budget.check(20)
            if (node := (point, state)) in self._met:
                continue
            self._met.add(node)
            for (to, new_laps), after, _ in edges(state):
                there = to, laps if new_laps is None else new_laps
                self._frontier(there)[after] = (1, 1, 1)
                if to in self.plan.open_ended:
                    self._sources.setdefault((there, after), []).append(node)
                else:
                    self._ways_out.append(node)

    def _trapped(self) -> set[_Node]:
        """The states from which no choices lead out."""
        trapped, free = set(self._met), self._ways_out
        while free:
            budget.check()
            if (node := free.pop()) in trapped:
                trapped.remove(node)
                free += self._sources.get(node, ())
        return trapped
