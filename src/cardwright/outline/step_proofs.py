"""Proving that some steps lead from some patterns to others.

A step is proved on every table that has the patterns before it, whatever else is so of the faces.
Its sizes and numbers are those that the explorer met there with no face known.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from itertools import chain, islice, product

from cardwright.outline.canonical import Layout
from cardwright.outline.exploring import Explorer, Point
from cardwright.outline.partial_cards import TooHard
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import Aspect
from cardwright.outline.sketch import FORGOTTEN, Sketch
from cardwright.outline.steps import Step
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.support.memo import Memo

_TRY_EFFORT, _FEW = 200_000, 4


class StepProver:
    def __init__(self, explorer: Explorer, aspects: Sequence[Aspect]) -> None:
        self.explorer, self.lab, self.aspects = explorer, explorer.lab, aspects
        self._tables: Memo[Point, list[Layout]] = Memo(
            lambda point: list(dict.fromkeys(explorer.layouts.wiped(x) for x, _ in point.states))
        )
        self._frames: Memo[Point, set[Layout]] = Memo(lambda point: set(self._tables[point]))
        self._proved: set[Hashable] = set()
        self.was_too_hard = False  # whether the last proof failed only for want of effort

    def leads(
        self,
        point: Point,
        facts: Sequence[Pattern],
        steps: Sequence[Step],
        goal: Sequence[Pattern],
        is_a_trial: bool = False,
    ) -> bool:
        """A trial proves nothing. It takes a few tables, and first those that sank a proof."""
        if not (facts or goal or any(self._may_fail(step) for step in steps)):
            return True
        measures = list(dict.fromkeys(m for fact in (*facts, *goal) for m in fact.measures))
        layouts, last = self._tables[point], steps[-1]
        if (question := (point, (*facts,), (*steps,), (*goal,))) in self._proved:
            return True
        moves = (step for step in steps if step in self.lab.looking and not step.claims)
        may_stray = last in self.explorer.points and last is not self.lab.steps[-1] and any(moves)

        def follow(table: Sketch, steps: Sequence[Step]) -> bool:
            if not steps:
                budget.check(25 * len(goal))
                is_right = all(fact.holds(table, wanted) for fact in goal)
                is_right = is_right and (not may_stray or self._is_expected(table, last))
                return is_right or not table.is_possible()
            outcomes = self.lab.player.outcomes(steps[0], table, measures)
            return all(not trouble and follow(after, steps[1:]) for after, trouble in outcomes)

        wanted = {trait.measure for aspect in self.aspects for trait in aspect.traits} & {*measures}
        self.was_too_hard = False
        with suppress(TooHard):
            for at in _a_few(len(layouts)) if is_a_trial else range(len(layouts)):
                layout = layouts[at]
                table = self.explorer.layouts.table(layout)
                for ways in product(*(fact.ways(table, wanted) for fact in facts)):
                    budget.check(20 + 6 * sum(map(len, ways)))
                    case = table.assuming(chain.from_iterable(ways))
                    if case and not self._within_effort(follow, case, steps):
                        layouts.insert(0, layouts.pop(at))  # as it may well sink the next try too
                        return False
            if len(_a_few(len(layouts))) == len(layouts) or not is_a_trial:
                self._proved.add(question)
            return True
        self.was_too_hard = True
        return False

    def _within_effort(
        self, follow: Callable[[Sketch, Sequence[Step]], bool], table: Sketch, steps: Sequence[Step]
    ) -> bool:
        try:
            with budget.allowing(_TRY_EFFORT):
                return follow(table, steps)
        except LimitReached:
            budget.check()
            self.was_too_hard = True
            return False

    def _may_fail(self, step: Step) -> bool:
        point = self.explorer.points.get(step)
        return point is None or bool(point.failing) or step in self.lab.looking

    def _is_expected(self, table: Sketch, step: Step) -> bool:
        """Whether its sizes and numbers are among those that the next step starts from."""
        layouts, frames = self.explorer.layouts, self._frames[self.explorer.points[step]]
        piles = (frame.piles for frame in islice(frames, 1))
        forgotten = {n for some in piles for n, cards in enumerate(some) if cards is FORGOTTEN}
        return layouts.wiped(layouts.layout(table, step).without(forgotten)) in frames


def _a_few(count: int) -> list[int]:
    return sorted({*range(min(count, _FEW)), *range(count - 1, 0, -(1 + count // _FEW))})
