"""Working backwards through a script to find what is still needed before each instruction."""

from __future__ import annotations

import heapq

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import NOTHING, Needs
from cardwright.counting.liveness.transfer import Transfer
from cardwright.language.kinds import Shapes
from cardwright.support.budget import budget


class Liveness:
    """Promises that two tables which agree on `before[i]` go on alike from instruction i.

    It also holds the `circle` of each place: those whose cards its own can ever join or be
    compared with. `always` is needed everywhere, and if it `counts_cards`, so is each size that
    counts towards the limit on cards.
    """

    def __init__(self, code: flow.Code, shapes: Shapes, always: Needs, counts_cards: bool) -> None:
        self.shapes, self.counts_cards = shapes, counts_cards
        self.circle = {place: frozenset([place]) for place in shapes.all_places}
        reports = [flow.report_variable(p.name) for p in code if isinstance(p, s.Report)]
        at_the_end = always.joined(Needs({}, dict.fromkeys(reports, NOTHING)))
        self.before = [always] * len(code) + [at_the_end]
        self._settle(code)

    def _settle(self, code: flow.Code) -> None:
        comes_from: list[list[int]] = [[] for _ in self.before]
        for index in range(len(code)):
            for successor in flow.successors(code, index):
                comes_from[successor].append(index)
        # Latest first, as needs flow backwards; a heap of negated indexes gives that order.
        stale = list(range(1 - len(code), 1))
        while stale:
            budget.check(20)
            index = -heapq.heappop(stale)
            if stale and stale[0] == -index:
                continue
            needs = self.before[index].joined(self._needs_before(code, index))
            if needs != self.before[index]:
                self.before[index] = needs
                for earlier in comes_from[index]:
                    heapq.heappush(stale, -earlier)

    def _needs_before(self, code: flow.Code, index: int) -> Needs:
        following, *others = flow.successors(code, index)
        needs = self.before[following].copy()
        Transfer(needs, self.shapes, self._meet, self.counts_cards).undo(code[index])
        # The jump out of a loop or past an arm skips whatever the instruction would have set.
        for successor in others:
            needs = needs.joined(self.before[successor])
        return needs

    def _meet(self, company: set[str]) -> None:
        circle = frozenset().union(*(self.circle[place] for place in company))
        self.circle.update(dict.fromkeys(circle, circle))
