"""Finding the earliest real run that ends a given way.

The run is played with real cards. At each free choice it takes the first option from which
that ending can still be reached, which is asked of the prover's own merged states.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from cardwright.counting.edges import Edges
from cardwright.counting.liveness.needs import State
from cardwright.counting.passes.shortcuts import Restart
from cardwright.counting.plan import Laps
from cardwright.engine.program import Play, past
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.table.offers import Fork, Mixing, Offer
from cardwright.table.table import Table
from cardwright.table.values import FalseClaim, Impossible


class Node(NamedTuple):
    at: int  # the instruction
    laps: Laps
    state: State
    turns: float  # how many more may be taken in loops with no fixed end


class SearchFailed(Exception):
    """No option led on, though the merged states said that one would."""


class Search:
    """Holds one run with real cards, and promises that it is the earliest to reach the goal."""

    def __init__(self, edges: Edges, is_goal: Callable[[Node], bool], last: int) -> None:
        """`last` is the last statement from which a run can reach the goal."""
        if edges.plan.counts_rising:  # a real order cannot go everywhere that its kind can
            raise Restart(count_rising=False)
        self.edges = edges
        self.is_goal = is_goal
        loops = edges.plan.loops
        # No run comes back from beyond the outermost loop around that statement.
        outermost = loops[last][:1]
        self.end = last + 1
        while outermost and loops[self.end][:1] == outermost:
            self.end += 1
        self.play = Play(edges.plan.program, self._decide)
        self._leads_there: dict[Node, bool] = {}
        self._turns = math.inf

    def cases(self, fewest_turns: bool) -> list[int]:
        """Where runs may be endless there is no earliest, except among the shortest."""
        play, plan = self.play, self.edges.plan
        if fewest_turns:
            self._turns = self._fewest_turns()
        with suppress(FalseClaim, Impossible):
            while not play.is_over:
                self._turns -= plan.is_turn(play.index)
                play.step()
        return play.cases

    def _fewest_turns(self) -> int:
        start = self.edges.state(self.play.table, 0)

        def is_enough(turns: int) -> bool:
            return self._can_end_so(Node(0, (), start, turns))

        most = 1
        while not is_enough(most):
            if (most := most * 2) > limits.STEPS:
                raise SearchFailed
        return bisect_left(range(most), True, lo=most // 2, key=is_enough)

    def _decide(self, fork: Fork) -> int:
        if isinstance(fork.offer, Mixing):
            # Alike cards make far fewer different orders, and leave the cases as they are.
            table = self.edges.plan.forgetting.evened(self.play.table, self.play.index)
            _, evened = self.play.program.advance(table, self.play.index)
            assert isinstance(evened, Fork) and isinstance(evened.offer, Mixing)  # noqa: PT018
            return self._earliest_order(table, evened, evened.offer)
        return self._earliest_option(fork, fork.offer)

    def _earliest_option(self, fork: Fork, offer: Offer) -> int:
        index, table = self.play.index, self.play.table
        for case in range(offer.cases):
            to = past(fork, after := table.copy(), index, offer.outcome(case))
            if self._can_end_so(Node(to, table.laps, self.edges.state(after, to), self._turns)):
                return case
        raise SearchFailed

    def _earliest_order(self, table: Table, fork: Fork, offer: Mixing) -> int:
        """Fixes the mixed cards from the top down, leaving the rest open each time."""
        case, top = 0, ""
        while offer.cases > 1 and not self._works(table, fork, top + offer.outcome(0), None):
            for card, rest in offer.branches():
                if self._works(table, fork, top + card, rest):
                    top, offer = top + card, rest
                    break
                case += rest.cases
            else:
                raise SearchFailed
        return case

    def _works(self, table: Table, fork: Fork, top: str, rest: Mixing | None) -> bool:
        index = self.play.index
        ways = self.edges.mixings(index, table, fork, rest) if rest else [(table.copy(), "", 1)]
        for after, order, _ in ways:
            fork.take(after, top + order)
            state = self.edges.state(after, index + 1)
            if self._can_end_so(Node(index + 1, table.laps, state, self._turns)):
                return True
        return False

    def _can_end_so(self, start: Node) -> bool:
        known, check = self._leads_there, budget.check
        path: list[Node] = []
        untried = [iter([start])]
        while untried:
            check(10)
            node = next(untried[-1], None)
            if node is None:
                untried.pop()
                del path[-1:]
            elif self.is_goal(node) or known.get(node):
                known.update(dict.fromkeys(path, True))
                return True
            elif 0 <= node.at < self.end and node not in known:
                known[node] = False
                path.append(node)
                untried.append(self._next(node))
        return False

    def _next(self, node: Node) -> Iterator[Node]:
        index, laps, state, turns = node
        turns -= self.edges.plan.is_turn(index)
        for (to, new_laps), after, _ in self.edges.at(index, laps)(state) if turns >= 0 else ():
            yield Node(to, laps if new_laps is None else new_laps, after, turns)
