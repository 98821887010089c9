"""Working backwards through a script to find what is still needed before each instruction."""

from __future__ import annotations

import heapq

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import NOTHING, Needs
from cardwright.counting.liveness.transfer import Transfer
from cardwright.language.kinds import Shapes
from cardwright.support.budget import budget


def live(code: flow.Code, shapes: Shapes, always: Needs, counts_cards: bool) -> list[Needs]:
    """Two tables that agree on its item i go on alike from instruction i.

    `always` is needed everywhere, and if it `counts_cards`, so is each size that counts towards the
    limit on cards.
    """
    reports = [flow.report_variable(p.name) for p in code if isinstance(p, s.Report)]
    before = [always] * len(code) + [always.joined(Needs({}, dict.fromkeys(reports, NOTHING)))]
    comes_from: list[list[int]] = [[] for _ in before]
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
        following, *others = flow.successors(code, index)
        needs = before[following].copy()
        Transfer(needs, shapes, lambda places: None, counts_cards).undo(code[index])
        # The jump out of a loop or past an arm skips whatever the instruction would have set.
        for successor in others:
            needs = needs.joined(before[successor])
        if (needs := before[index].joined(needs)) != before[index]:
            before[index] = needs
            for earlier in comes_from[index]:
                heapq.heappush(stale, -earlier)
    return before


def circles(code: flow.Code, shapes: Shapes) -> dict[str, frozenset[str]]:
    """For each place, those whose cards its own can ever join or be compared with."""
    found = {place: frozenset([place]) for place in shapes.all_places}

    def meet(company: set[str]) -> None:
        circle = frozenset().union(*(found[place] for place in company))
        found.update(dict.fromkeys(circle, circle))

    for line in code:
        budget.check(20)
        Transfer(Needs({}, {}), shapes, meet, False).undo(line)
    return found
