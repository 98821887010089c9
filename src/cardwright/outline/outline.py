"""The outline of a trick: its experiments, its exploration and its chain of patterns."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.outline.canonical import Layout
from cardwright.outline.chain import Chain, Link
from cardwright.outline.experiments import Lab, even_loops
from cardwright.outline.exploring import Explorer, Point, Uneven
from cardwright.outline.forms import Score, Steps, fitting
from cardwright.outline.letters import Lettering
from cardwright.outline.motions import habit
from cardwright.outline.partial_cards import Faces, TooHard
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import Aspect, aspects
from cardwright.outline.sampling import SampleExplorer
from cardwright.outline.sketch import FORGOTTEN
from cardwright.outline.step_proofs import StepProver
from cardwright.outline.steps import Step, sight_of
from cardwright.outline.stories import Stories, moves
from cardwright.support.errors import ScriptError

_EFFORT, _MOST_UNEXPLORED, _MOST_CHAINED, _FEW_FACES = 6_000_000, 6, 3_000, 9


@dataclass
class Outline:
    lab: Lab
    explorer: Explorer
    special: Faces
    aspects: list[Aspect]
    are_alike: bool = False  # whether the special faces count as one

    @cached_property
    def chain(self) -> Chain | None:
        """None if no face or facing matters, or if the explorer has left too much out."""
        points = self.explorer.points
        if (
            any(x.is_sampled or len(x.states) > _MOST_CHAINED for x in points.values())
            or len(self.lab.steps) > len(points) + _MOST_UNEXPLORED
        ):
            return None
        return Chain(self.prover) if self.aspects else None

    @cached_property
    def prover(self) -> StepProver:
        return StepProver(self.explorer, self.aspects)

    def goal(self, step: Step, is_wanted: Callable[[Pattern], bool]) -> tuple[Pattern, ...]:
        """The first such pattern that the runs show after that step, or all that go round."""
        tables = self.lab.tables[step]
        guesses = filter(is_wanted, fitting(step, tables, self.aspects) if tables else [])
        found = [x for x in guesses if not (isinstance(x, Score) and x.is_vacuous(tables))]
        rising = [x for x in found if isinstance(x, Steps) and x.ring and x.rise]
        return tuple(rising if rising and isinstance(found[0], Steps) else found[:1])

    def links_to(self, step: Step, is_wanted: Callable[[Pattern], bool]) -> list[Link]:
        """To that goal, if experiment shows that it is all that the later steps need."""
        goal = self.goal(step, is_wanted)
        piles = {pile for fact in goal for pile in fact.piles_named}
        is_enough = goal and self.lab.rests_on(lambda x: all(f.holds(x) for f in goal), piles, step)
        chain = Chain(self.prover, goal, step) if is_enough else None
        return chain.links if chain and chain.is_whole else []

    @property
    def is_swamped(self) -> bool:
        return self.explorer.is_swamped and not self.explorer.is_whole

    @property
    def is_blank(self) -> bool:
        """Whether the faces make no difference."""
        return len({*self.explorer.layouts.view.values()}) == 1

    @property
    def is_still(self) -> bool:
        """Whether the cards are laid out in one way, and not moved once a choice has been made."""
        ways = (
            {(*edge.was.piles, "", *edge.now.piles) for edge in x.edges}
            for x in self.stories.points
            if moves(x)
        )
        is_exact = all(x.is_exact for x in self.stories.points)
        return self.explorer.is_whole and is_exact and all(len(some) == 1 for some in ways)

    @property
    def is_a_sham(self) -> bool:
        """Whether choices move different cards, and yet always leave the kinds in one order."""
        points = self.stories.points
        return (
            self.explorer.is_a_proof
            and bool(self.aspects and self.explorer.layouts.view)
            and not (self.is_blank or (self.special and not self.are_alike))
            and all(
                x.is_exact and len({self._kinds(layout) for layout, _ in x.states}) == 1
                for x in points
            )
            and not any(map(self._works_out_a_variable, points))
            and any(
                moves(x) and len({tuple(edge.now.piles) for edge in x.edges}) > 1 for x in points
            )
        )

    def _works_out_a_variable(self, point: Point) -> bool:
        """Whether it sets a name to a number that varies, which the kinds do not account for."""
        line = point.step.line
        values = self.stories.columns[point].values if isinstance(line, s.Let) else {}
        return len({x for x in values.get(s.bound_name(line) or "", ()) if type(x) is int}) > 1

    def _kinds(self, layout: Layout) -> Hashable:
        """If some cards count as one, it makes no difference which of them has a name."""
        if not self.are_alike:
            return layout.piles
        pack, table = self.lab.pack, self.explorer.layouts.table(layout)
        piles = ("" if cards is FORGOTTEN else cards for cards in table.piles)
        return tuple(
            tuple((pack.possible(x), pack.legend.meaning[x].facing) for x in cards)
            for cards in piles
        )

    @cached_property
    def stories(self) -> Stories:
        return Stories(self.explorer, self.special)

    def ends_a_loop(self, step: Step, depth: int) -> bool:
        later = self.lab.steps[self.lab.steps.index(step) + 1 :]
        following = next((x for x in later if not x.is_bookkeeping), None)
        loops = [[loop for loop, _ in x.turns[depth : depth + 1]] for x in (step, following) if x]
        return (
            following is None
            or loops[0] != loops[1]
            or following.turns[:depth] != step.turns[:depth]
        )

    def last_moves_of_rounds(self, step: Step) -> list[Step]:
        """For each turn of the outermost loop round that step, the last step that moves cards."""
        points, loops = self.explorer.points, [loop for loop, _ in step.turns[:1]]
        inside = (x for x in self.lab.steps if x.turns and x.turns[0][0] in loops)
        return [*{x.turns[0][1]: x for x in inside if x in points and moves(points[x])}.values()]

    @property
    def is_settled(self) -> bool:
        """Whether it is proved, with only one table to speak of at each step."""
        return self.explorer.is_a_proof and all(
            len(x.states) == 1 for x in self.explorer.points.values()
        )

    @property
    def is_a_proof(self) -> bool:
        """Of every move and every claim, but for what is observed, reported or to be known."""
        holds = self.explorer.is_a_proof or bool(self.chain and self.chain.is_whole)
        return holds and not self.explorer.may_never_end


def outline_of(
    script: Script,
    lettering: Lettering = Lettering.NUMBERS,
    followed: Set[str] = frozenset(),
    effort: int = _EFFORT,
    special: Faces = (),
    are_alike: bool = False,
    is_sampled: bool = False,
) -> Outline | None:
    """None if no run could be played. The names `followed` are kept to the end, and so are
    the faces `special`, if they are given: each by itself, unless they `are_alike`.
    """
    with suppress(TooHard, ScriptError):
        even = even_loops(script)
        while True:
            lab = Lab(script, even, followed)
            view, few = (lab.view_of(special, are_alike), special) if special else lab.view
            if lab.marker and not special and (few or len({*view.values()}) == 1):
                view = lab.view_of(few := lab.pack.union([few, lab.marker]))
            # First, so that the explorer counts by their measures, and not by the opposites.
            kinds = list(aspects(script, lab.pack, view, few))
            try:
                explorer = (
                    SampleExplorer(lab, lettering, effort)
                    if is_sampled
                    else Explorer(lab, view, lettering, effort)
                )
                if view and len(lab.pack.faces) <= _FEW_FACES and _has_lost_too_much(explorer):
                    exact = Explorer(lab, {}, lettering, effort)
                    explorer = exact if exact.is_a_proof else explorer
                return Outline(lab, explorer, few, kinds, are_alike)
            except Uneven as uneven:
                del even[uneven.loop.id]
    return None


def _has_lost_too_much(explorer: Explorer) -> bool:
    """Whether faces were let go that turn out to matter, though nothing is shuffled."""
    habits = (habit(point) for point in explorer.points.values())
    is_lost = explorer.is_whole and not (explorer.is_a_proof or explorer.is_sampled)
    return is_lost and {"mix", "riffle"}.isdisjoint(habits)


def can_be_proved_by_outline(script: Script) -> bool:
    """An outline skips what is observed, which is safe if that is only a name."""
    sights = (x for x in script.parts if sight_of(x))
    is_safe = all(isinstance(x, s.Observe) and isinstance(x.value, s.Name) for x in sights)
    return is_safe and not (script.reads_minds or script.has(s.Find))


def is_proved_by_outline(script: Script) -> bool:
    return bool((outline := outline_of(script, Lettering.NOTHING)) and outline.is_a_proof)
