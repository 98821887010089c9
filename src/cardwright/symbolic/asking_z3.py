"""Asking Z3 about a ledger. Its "unknown" is never taken for an answer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import z3

from cardwright.support.budget import budget
from cardwright.support.solver import context, satisfiable
from cardwright.symbolic.arithmetic import Test, any_of
from cardwright.symbolic.ledger import Guess, Ledger
from cardwright.symbolic.results import Unsure

_LONGEST = 60  # seconds for one question, if there is no limit


def example(*tests: Test, has_quantifier: bool = False) -> Any:
    """A model, or None if there is none. A second solver has any time that is left."""
    tries: list[tuple[Callable[..., Any], float]] = [(partial(z3.SolverFor, "LIA"), 0.8)]
    if not has_quantifier:
        # Now and then Z3 takes a hundred times its usual time, and a fresh start cures that.
        tries = [(partial(_by_simplex, 0), 0.4), (partial(_by_simplex, 1), 1)]
    for make, share in *tries, (z3.Solver, 1):
        budget.check()
        solver = make(ctx=context())
        solver.add(*tests)
        if (found := satisfiable(solver, share * min(budget.seconds_left, _LONGEST))) is not None:
            return solver.model() if found else None
    raise Unsure


def _by_simplex(seed: int, ctx: Any) -> Any:
    """Z3's older arithmetic is several times quicker on positions, but gives up on products."""
    solver = z3.SimpleSolver(ctx)
    solver.set("arith.solver", 2)
    solver.set("random_seed", seed)
    return solver


class Reasoner:
    """Holds the facts of a ledger, and the guesses that have not been shown wrong."""

    def __init__(self, ledger: Ledger, given: Test) -> None:
        self.ledger, self.given = ledger, given
        self.kept: list[Guess] = []

    @property
    def facts(self) -> list[Test]:
        kept = set(map(id, self.kept))
        guesses = [g.trusted if id(g) in kept else z3.Not(g.trusted) for g in self.ledger.guesses]
        return [self.given, *self.ledger.facts, *guesses]

    def example(self, *tests: Test) -> Any:
        """Values that make the facts and these tests true, or None if there are none."""
        return example(*self.facts, *tests)

    def weed(self) -> None:
        """Keeps the most guesses that hold one another up (Flanagan and Leino's Houdini)."""
        self.kept = list(self.ledger.guesses)
        while self.kept:
            breaches = [z3.Or(*guess.breaches, False, context()) for guess in self.kept]
            if (model := self.example(any_of(*breaches))) is None:
                return
            pairs = zip(self.kept, breaches, strict=True)
            self.kept = [guess for guess, b in pairs if not z3.is_true(model.eval(b, True))]
