"""Terms about the cards of a stack, as Z3 formulas.

Z3 is loaded only when a value depends on more than one card, or the stack is not forced.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial, reduce
from importlib import import_module
from itertools import product
from math import prod
from typing import Any, TypeAlias

from cardwright.cards.card import Card
from cardwright.lifted.terms import UP_TO_TWO, Fold, Gate, Lifted, Lookup, Term, below
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.values import TRUE

Cases: TypeAlias = dict[Hashable, Any]


_MOST_CASES = 5_000


def has_a_formula(value: Lifted) -> bool:
    """Whether none of its terms has so many cases that writing them out would take too long."""
    values: dict[Term, set[Hashable]] = {}
    for term in below(value) if isinstance(value, Term) else ():
        if isinstance(term, Lookup):
            values[term] = set(term.row.values)
        elif isinstance(term, Gate):
            parts = [values[x] for x in term.operands]
            if prod(map(len, parts)) > _MOST_CASES:
                return False
            values[term] = {term.table[mix] for mix in product(*parts)}
        elif isinstance(term, Fold):
            totals, *parts = [
                values[x] if isinstance(x, Term) else {x} for x in (*term.operands, term.rest)
            ]
            for part in parts:
                if len(totals) * len(part) > _MOST_CASES:
                    return False
                totals = {term.monoid.in_order[pair] for pair in product(totals, part)}
            values[term] = totals
    return True


class Formulas:
    """For each term, it has each value that it may take, with the formula for when it does."""

    def __init__(self, faces: Counter[Card]) -> None:
        self.faces = faces
        self._cases: dict[Term, Cases] = {}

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

    def _when(self, value: Lifted) -> Cases:
        if not isinstance(value, Term):
            return {value: self.z3.BoolVal(True, self.context)}
        for term in below(value) if value not in self._cases else ():
            if term not in self._cases:
                self._cases[term] = self._cases_of(term)
        return self._cases[value]

    def _cases_of(self, term: Term) -> Cases:
        if isinstance(term, Lookup):
            lies = self.lies_at[term.slot.place].values()
            return self._grouped(zip(term.row.values, lies, strict=True))
        assert isinstance(term, Gate | Fold)
        parts = [self._cases[part] for part in term.operands]
        if isinstance(term, Gate):
            return self._combined(term.table, *parts)
        if (
            term.monoid is UP_TO_TWO
            and term.is_sound
            and not term.rest
            and not any(2 in x for x in parts)
        ):
            ones = [part[1] for part in parts]
            none, few = self.z3.Not(self.z3.Or(*ones)), self.z3.AtMost(*ones, 1)
            return {0: none, 1: self.z3.And(few, self.z3.Not(none)), 2: self.z3.Not(few)}
        return reduce(
            partial(self._combined, term.monoid.in_order), [*parts, self._when(term.rest)]
        )

    def _combined(self, table: Mapping[tuple[Any, ...], Any], *operands: Cases) -> Cases:
        mixes = (zip(*pairs, strict=True) for pairs in product(*(x.items() for x in operands)))
        return self._grouped((table[values], self.z3.And(*tests)) for values, tests in mixes)

    def _grouped(self, ways: Iterable[tuple[Hashable, Any]]) -> Cases:
        found = defaultdict(list)
        for value, test in ways:
            budget.check(50)
            found[value].append(test)
        return {value: self.z3.Or(*tests) for value, tests in found.items()}

    def truth(self, parts: Sequence[Any]) -> Any:
        return self.z3.And(*(self._when(part).get(TRUE, False) for part in parts), self.context)

    def solver(self) -> Any:
        """One that knows only that each card lies somewhere."""
        z3, solver = self.z3, self.z3.SolverFor("QF_FD", self.context)
        for place in self.lies_at:
            budget.check()
            solver.add(z3.PbEq([(lies, 1) for lies in place.values()], 1))
        for face, copies in self.faces.items():
            budget.check()
            solver.add(z3.PbEq([(place[face], 1) for place in self.lies_at], copies))
        return solver

    def orders(self, parts: Sequence[Any]) -> Iterator[list[Card]]:
        """Every order in which all the parts are true."""
        (solver := self.solver()).add(self.truth(parts))
        while is_possible(solver):
            model = solver.model()
            order = [next(f for f, at in place.items() if model[at]) for place in self.lies_at]
            others = (~place[face] for place, face in zip(self.lies_at, order, strict=True))
            solver.add(self.z3.Or(*others))
            yield order


def is_possible(solver: Any, assuming: Sequence[Any] = ()) -> bool:
    from cardwright.support.solver import satisfiable

    if (found := satisfiable(solver, assuming=assuming)) is None:
        raise LimitReached("memory", f"the solver gave up: {solver.reason_unknown()}")
    return found
