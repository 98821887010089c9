"""Values that depend on unknown faces, and the Z3 formulas behind them.

Z3 is loaded only when a value depends on more than one card, or the stack is not forced.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import product
from typing import Any

from cardwright.cards.card import Card
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.values import FALSE, TRUE, Term

STUCK = object()  # what an impossible move comes to


@dataclass(eq=False)
class OneCard:
    """What a value is, for each face that the card at `place` may have."""

    place: int
    values: Mapping[Card, Hashable]


@dataclass(eq=False)
class Several:
    """For each thing that a value may be, the formula for when it is that."""

    when: dict[Hashable, Any]


class Formulas:
    def __init__(self, faces: Counter[Card]) -> None:
        self.faces = faces
        self._one_card: dict[tuple[int, tuple[Hashable, ...]], dict[Hashable, Any]] = {}

    @cached_property
    def z3(self) -> Any:
        return import_module("z3")  # which a forced stack does without

    @cached_property
    def context(self) -> Any:
        """One of its own, so that which stacks come first does not hang on earlier searches."""
        from cardwright.support.solver import new_context

        return new_context()

    @cached_property
    def lies_at(self) -> list[dict[Card, Any]]:
        places = []
        for place in range(self.faces.total()):
            budget.check()
            places.append(
                {face: self.z3.Bool(f"{face.code}@{place}", self.context) for face in self.faces}
            )
        return places

    def combine(self, function: Callable[..., Hashable], *operands: Any) -> Any:
        budget.check()
        places = {part.place for part in operands if isinstance(part, OneCard)}
        if len(places) > 1 or any(isinstance(part, Several) for part in operands):
            results = defaultdict(list)
            for pairs in product(*(self._when(part).items() for part in operands)):
                budget.check(50)
                values, conditions = zip(*pairs, strict=True)
                results[function(*values)].append(self.z3.And(*conditions))
            return Several({value: self.z3.Or(*ways) for value, ways in results.items()})
        if not places:
            return function(*operands)
        table = {
            face: function(*(p.values[face] if isinstance(p, OneCard) else p for p in operands))
            for face in self.faces
        }
        return OneCard(places.pop(), table)

    def distinct(self, items: Iterable[Any]) -> Several:
        z3, holders = self.z3, defaultdict(list)
        stuck: list[Any] = []
        for part in items:
            budget.check(50)
            when = self._when(part)
            for value in (value for value in when if value is not STUCK):
                # The engine stops at the first repeat, so only what comes before trouble counts.
                reached = z3.And(when[value], z3.Not(z3.Or(*stuck))) if stuck else when[value]
                holders[_as_seen(value)].append(reached)
            stuck += [when[STUCK]] if STUCK in when else []
        differ = z3.And(
            *(z3.AtMost(*conditions, 1) for conditions in holders.values()), self.context
        )
        trouble = z3.Or(*stuck, False, self.context)
        return Several(
            {
                FALSE: z3.Not(differ),
                TRUE: z3.And(differ, z3.Not(trouble)),
                STUCK: z3.And(differ, trouble),
            }
        )

    def _when(self, value: Any) -> dict[Hashable, Any]:
        if isinstance(value, Several):
            return value.when
        if not isinstance(value, OneCard):
            return {value: self.z3.BoolVal(True, self.context)}
        if (key := (value.place, tuple(value.values.values()))) not in self._one_card:
            ways = defaultdict(list)
            for face, result in value.values.items():
                ways[result].append(self.lies_at[value.place][face])
            self._one_card[key] = {result: self.z3.Or(*each) for result, each in ways.items()}
        return self._one_card[key]

    def orders(self, demands: Sequence[Any]) -> Iterator[list[Card]]:
        """Every order in which all the demands are true."""
        from cardwright.support.solver import satisfiable

        z3, solver = self.z3, self.z3.SolverFor("QF_FD", self.context)
        for place in self.lies_at:
            budget.check()
            solver.add(z3.PbEq([(lies, 1) for lies in place.values()], 1))
        for face, copies in self.faces.items():
            budget.check()
            solver.add(z3.PbEq([(place[face], 1) for place in self.lies_at], copies))
        solver.add(*(self._when(demand).get(TRUE, False) for demand in demands))
        while found := satisfiable(solver):
            model = solver.model()
            order = [next(f for f, at in place.items() if model[at]) for place in self.lies_at]
            solver.add(z3.Or(*(~place[f] for place, f in zip(self.lies_at, order, strict=True))))
            yield order
        if found is None:
            raise LimitReached("memory", f"the solver gave up: {solver.reason_unknown()}")


def _as_seen(value: Hashable) -> Hashable:
    if isinstance(value, Card) and value.number is not None:
        return value.number
    return value.text if isinstance(value, Term) else value
