"""The fewest demands that no stack can meet together.

Whatever clashes must take in one of the demands that are left over when as many as can be are met.
So smaller sets are tried that take in one from each such remainder, until there are none
(Ignatiev, Previti, Liffiton and Marques-Silva, 2015).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import z3

from cardwright.inventing.constraints import Formulas, is_possible


def ever_smaller(formulas: Formulas, demands: Sequence[Sequence[Any]]) -> Iterator[list[int]]:
    """Clashes with no demand to spare, by their numbers. If they end, the last is a smallest."""
    stacks, sets = formulas.solver(), z3.SolverFor("QF_FD", formulas.context)
    asked = [z3.Bool(f"demand {n}", formulas.context) for n in range(len(demands))]
    numbers = {is_asked.get_id(): n for n, is_asked in enumerate(asked)}
    for is_asked, parts in zip(asked, demands, strict=True):
        stacks.add(z3.Implies(is_asked, formulas.truth(parts)))

    def left_over(met: list[Any], others: list[Any]) -> list[Any]:
        """Adds to `met` as many of the others as it can, by halves."""
        if is_possible(stacks, met + others):
            met += others
            return []
        if (half := len(others) // 2) == 0:
            return others
        return left_over(met, others[:half]) + left_over(met, others[half:])

    def irreducible(clash: list[Any]) -> list[Any]:
        for one in clash[::-1]:
            if not is_possible(stacks, fewer := [other for other in clash if other is not one]):
                clash = fewer
        return clash

    tried = asked
    while True:
        if not is_possible(stacks, tried):
            clash = sorted(numbers[one.get_id()] for one in irreducible([*stacks.unsat_core()]))
            yield clash
            sets.add(z3.AtMost(*asked, len(clash) - 1))
        else:
            chosen = {one.get_id() for one in tried}
            others = [one for one in asked if one.get_id() not in chosen]
            sets.add(z3.Or(*left_over(tried, others), formulas.context))
        if not is_possible(sets):
            return
        model = sets.model()
        tried = [one for one in asked if model[one]]
