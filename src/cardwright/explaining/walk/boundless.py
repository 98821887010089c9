"""Cases for letters whose ranges may have no end. Z3 decides each test; nothing is gone through."""

from __future__ import annotations

from copy import copy
from typing import Any, Self

import z3

from cardwright.budget import budget
from cardwright.explaining.walk.cases import Cases, Test
from cardwright.explaining.walk.letters import Letter, Lost, Row, Sum, in_order
from cardwright.solver import context, satisfiable


class Boundless(Cases):
    def __init__(self) -> None:
        super().__init__()
        self._tests: tuple[Test, ...] = ()
        self._context = context()

    def given(self, test: Test) -> Self:
        narrower = copy(self)
        narrower._tests += (test,)
        return narrower

    def always(self, test: Test) -> bool:
        if test.sum.fixed is not None:
            return test.passes(test.sum.constant)
        budget.check(1_000)
        tests = [*self._tests, test.opposite]
        letters = {letter for one in tests for letter in one.sum.letters}
        for letter in in_order(letters.union(*(letter.ancestors for letter in letters))):
            least, most = letter.bounds or (None, None)
            itself = Sum(((letter, 1),))
            tests += [
                Test(low - high) for low, high in ((least, itself), (itself, most)) if low and high
            ]
        solver = z3.Solver(ctx=self._context)
        solver.add(*map(self._formula, tests))
        return satisfiable(solver) is False

    def simplest(self, number: Sum) -> Sum:
        return number

    def _formula(self, test: Test) -> Any:
        terms = (z3.Int(str(t.serial), self._context) * times for t, times in test.sum.terms)
        total = sum(terms, z3.IntVal(test.sum.constant, self._context))
        passes = total == 0 if test.is_equation else total <= 0
        return passes if test.holds else z3.Not(passes)

    def _joint(self, letters: tuple[Letter, ...]) -> list[Row]:
        if letters:
            raise Lost
        return [()]
