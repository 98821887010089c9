"""Working back from the end to the few patterns that each step needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardwright.core import syntax as s
from cardwright.outline.exploring import Point
from cardwright.outline.forms import Count, Score, fitting, is_parity
from cardwright.outline.patterns import Pattern
from cardwright.outline.step_proofs import StepProver
from cardwright.outline.steps import Cycle, Plan, Step, has_a_riffle, steps_of
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.support.memo import Memo

Facts: TypeAlias = tuple[Pattern, ...]

_EFFORT, _STALLED_EFFORT = 4_500_000, 2_500_000
_FURTHEST, _MOST_ALONE, _MOST_GUESSES, _MOST_ROUNDS = 8, 12, 60, 3
_MOST_SCORES, _MOST_TRIALS = 3, 4


class Link(NamedTuple):
    """If `before` holds at `start`, no run fails in the `steps`, and then `after` holds."""

    start: Point
    before: Facts
    steps: tuple[Step, ...]
    after: Facts


class Chain:
    """`links` lead to the end of the script, or to a `goal` after the step `last`.

    If it `is_whole`, the first of them needs nothing.
    """

    def __init__(self, prover: StepProver, goal: Facts = (), last: Step | None = None) -> None:
        self._prover, self.aspects = prover, prover.aspects
        self.explorer, self.lab = prover.explorer, prover.lab
        self.guesses: Memo[Point, list[Pattern]] = Memo(self._guesses)
        self._stuck: set[tuple[Step, Facts]] = set()
        self.links: list[Link] = []
        self._last_advance = budget.spent
        self.is_whole = False
        plan = self.lab.plan
        ends = [at for at, part in enumerate(plan, 1) if last and last in steps_of([part])]
        try:
            with budget.allowing(_EFFORT):
                found = self._back(
                    plan[: min(ends, default=len(plan))], self.explorer.start, goal, [], True
                )
                found = found and self._with_reasons_kept([*chain(*map(self._split, found))])
        except LimitReached:
            budget.check()
        else:
            self.is_whole, self.links = found is not None, self.links if found is None else found

    def _split(self, link: Link) -> list[Link]:
        """Facts that outlast a link's choices are the secret of it, and get a link of their own."""
        start, before, steps, after = link
        free = [at for at, step in enumerate(steps, 1) if step.is_free]
        is_turned = free and {type(x) for x in before if x.is_a_shape} - {*map(type, after)}
        for cut in range(len(steps) - 1, free[-1] - 1, -1) if is_turned else ():
            point, tables = (
                self.explorer.points.get(steps[cut - 1]),
                self.lab.tables[steps[cut - 1]],
            )
            if point and tables and all(x.holds(table) for x in before for table in tables):
                parts = (
                    Link(start, before, steps[:cut], before),
                    Link(point, before, steps[cut:], after),
                )
                return [*parts] if all(self._prover.leads(*x) for x in parts) else [link]
        return [link]

    def _with_reasons_kept(self, links: list[Link]) -> list[Link]:
        """The last facts may only restate the claim, so those that led to them are kept beside."""
        at = max((n for n, link in enumerate(links) if link.after), default=0)
        while at and links[at].before == links[at].after:  # as when a card is turned up to be seen
            at -= 1
        start, before, steps, after = links[at]
        tables = self.lab.tables[steps[-1]]
        kept = tuple(x for x in before if x not in after and all(map(x.holds, tables)))
        kept = tuple(x for x in kept if not x.is_a_shape or any(map(x.equations, tables)))
        is_a_reason = any(
            x.is_a_shape or (isinstance(x, Count) and x.parts[0][1].is_all) for x in kept
        )
        if not (is_a_reason and links[at + 1 :] and self._prover.leads(start, before, steps, kept)):
            return links
        both = (*kept, *after)
        return [
            *links[:at],
            links[at]._replace(after=both),
            links[at + 1]._replace(before=both),
            *links[at + 2 :],
        ]

    def _guesses(self, point: Point) -> list[Pattern]:
        tables = self.lab.tables[point.step]
        return fitting(point.step, tables, self.aspects) if tables else []

    def _back(
        self, plan: Plan, start: Point, goal: Facts, later: list[Link], is_outermost: bool
    ) -> list[Link] | None:
        """Links through the plan, from `start` to the goal, and then those that come `later`."""
        if is_outermost and len(later) > len(self.links):
            self.links, self._last_advance = later, budget.spent
        if not plan:
            return later
        if (
            is_outermost
            and plan[_FURTHEST:]
            and self._is_prepared(steps := (*steps_of(plan),), goal)
        ):
            return [Link(start, (), steps, goal), *later]
        if isinstance(last := plan[-1], Cycle):
            return self._round(last, plan[:-1], start, goal, later, is_outermost)
        if (last, goal) in self._stuck or budget.spent > self._last_advance + _STALLED_EFFORT:
            return None
        for cut, point, steps in self._starts(plan, start):
            if (facts := self._enough(point, steps, goal)) is not None:
                link = Link(point, facts, steps, goal)
                if found := self._back(plan[:cut], start, facts, [link, *later], is_outermost):
                    return found
            elif self._prover.was_too_hard and last.claims:
                break  # it would be no easier from further back
        self._stuck.add((last, goal))
        return None

    def _is_prepared(self, steps: Sequence[Step], goal: Facts) -> bool:
        """Whether these can go only one way, which has the facts, and so need no more reason."""
        if not goal or any(step.is_free for step in steps):
            return False
        points = [self.explorer.points.get(step) for step in steps]
        if not all(x and x.is_exact and len(x.states) == 1 and not x.failing for x in points):
            return False
        ((layout, _),) = self.explorer.points[steps[-1]].states
        return all(fact.holds(self.explorer.layouts.table(layout)) for fact in goal)

    def _starts(self, plan: Plan, start: Point) -> Iterator[tuple[int, Point, tuple[Step, ...]]]:
        """Where the last link might begin, the nearest first, with the steps from there."""
        steps: tuple[Step, ...] = ()
        tries = 0
        for cut in reversed(range(len(plan))):
            if not isinstance(step := plan[cut], Step) or tries >= _FURTHEST:
                return
            steps, earlier = (step, *steps), plan[cut - 1] if cut else None
            if isinstance(earlier, Cycle):
                if point := self.explorer.points.get(earlier.head):
                    yield cut, point, (earlier.leave, *steps)
            elif earlier is None:
                yield 0, start, steps
            elif (point := self.explorer.points.get(earlier)) and _is_a_station(earlier, steps):
                tries += 1
                yield cut, point, steps

    def _round(
        self,
        cycle: Cycle,
        plan: Plan,
        start: Point,
        goal: Facts,
        later: list[Link],
        is_outermost: bool,
    ) -> list[Link] | None:
        """The goal is for its head. It is made stronger until each turn keeps it."""
        for _ in range(_MOST_ROUNDS):
            if not (head := self.explorer.points.get(cycle.head)):
                return None
            if (turn := self._back([*cycle.body, cycle.head], head, goal, [], False)) is None:
                return None
            if set(turn[0].before) <= set(goal):
                return self._back([*plan, cycle.head], start, goal, turn + later, is_outermost)
            goal = tuple(dict.fromkeys(goal + turn[0].before))
        return None

    def _enough(self, point: Point, steps: Sequence[Step], goal: Facts) -> Facts | None:
        """Few patterns at the point that lead to the goal. Trials choose them, to save proofs."""
        for _ in range(_MOST_TRIALS):
            facts = self._likely(point, steps, goal)
            if facts is None or self._prover.leads(point, facts, steps, goal):
                return facts
        return None

    def _likely(self, point: Point, steps: Sequence[Step], goal: Facts) -> Facts | None:
        def leads(facts: Sequence[Pattern]) -> bool:
            return self._prover.leads(point, facts, steps, goal, is_a_trial=True)

        if leads(()):
            return ()
        if not point.before:
            return None
        tables = self.lab.tables[point.step]
        kept = tuple(fact for fact in goal if tables and all(map(fact.holds, tables)))
        if kept and leads(kept):
            return kept
        kin = {(type(fact), *fact.measures) for fact in goal}
        if any(has_a_riffle(*step.block) for step in steps):
            kept, kin = (), set()  # a riffle makes its facts out of others
        guesses = sorted(
            self.guesses[point], key=lambda x: (x not in kept, (type(x), *x.measures) not in kin)
        )
        scores = [fact for fact in guesses if isinstance(fact, Score)]  # each doubles the cases
        scores.sort(key=lambda x: (x not in kept, -len(x.piles), not x.team))
        guesses = [*scores[:1], *guesses] if any(isinstance(x, Score) for x in goal) else guesses
        facts = [x for x in dict.fromkeys(guesses) if x not in scores[_MOST_SCORES:]][
            :_MOST_GUESSES
        ]
        if not (facts and leads(facts)):
            return None
        for fact in facts[:_MOST_ALONE]:
            if leads(more := tuple(dict.fromkeys((*kept, fact)))):
                facts = list(more)
                break
        size = max(1, len(facts) // 2)
        while size:  # leaving out as many at once as will go, the least welcome first
            for end in range(len(facts), 0, -size):
                fewer = facts[: max(0, end - size)] + facts[end:]
                if fewer and leads(fewer):
                    facts = fewer
            size //= 2
        if sum(map(is_parity, facts)) > 2:  # one may follow from the rest, but is not to be missed
            widths = {x.parts[0][1].width for x in facts if is_parity(x)} - {0}
            return tuple(
                x
                for x in dict.fromkeys([*guesses, *facts])
                if x in facts
                or (
                    is_parity(x)
                    and (x.parts[0][1].width in widths or all(p.family for p in x.piles_named))
                )
            )
        return tuple(facts)


def _is_a_station(earlier: Step, steps: Sequence[Step]) -> bool:
    """Whether it is worth stating facts between these. In a long loop, once a turn is enough."""
    if earlier.is_bookkeeping and earlier.turns == steps[0].turns:
        return False
    is_late = any(turn > 2 for _, turn in earlier.turns[-1:]) and earlier.turns == steps[0].turns
    only_works_out = isinstance(earlier.line, s.Let) and not any(
        isinstance(part, s.Move) for step in steps for part in s.walk(*step.block)
    )
    return not (is_late or only_works_out)
