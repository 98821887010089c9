"""What the formulas of a script show about its settings. Settings are whole numbers by name."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import z3

from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.support.solver import context
from cardwright.symbolic.all_runs import Runs
from cardwright.symbolic.arithmetic import Test, Whole, all_of, any_of, raw
from cardwright.symbolic.asking_z3 import example
from cardwright.symbolic.ledger import Powers
from cardwright.symbolic.loops import Player
from cardwright.symbolic.results import Declined, Invariant, Unsure

Setting = tuple[int, ...]

_SMALL = 30
_MOST_EXCLUDED = 16


class Theory:
    """Each method may raise `Declined` or `Unsure`. Tests are in the trick language.

    `names` are the params that are left unknown, and `within` is true of the settings to consider.
    """

    def __init__(
        self, script: Script, names: Sequence[str] = (), within: s.Expression | None = None
    ) -> None:
        if script.has_beliefs:
            raise Declined("it asks what a player would make of what is seen")
        self.script = script
        self._unknown: dict[str, Any] = {name: Whole(z3.Int(name, context())) for name in names}
        self._powers: Powers = {}
        self._within = self._test(within) if within else True
        self._runs = Runs(script, self._unknown, self._within, self._powers)
        self._always_works = self._runs.could_unroll and self._surely_never(self._runs.may_fail())
        if self._runs.could_unroll and not self._always_works:
            # What is guessed of a loop may not be enough, where its turns written out would be.
            self._runs = Runs(script, self._unknown, self._within, self._powers, unrolls=True)

    @property
    def invariants(self) -> tuple[Invariant, ...]:
        return tuple(self._runs.invariants)

    def all_have_the_same_offers(self) -> bool:
        return self._runs.all_have_the_same_offers()

    def may_fail(
        self,
        where: s.Expression | None = None,
        working: Sequence[Setting] = (),
        least: bool = False,
    ) -> Setting | None:
        """A setting that is not shown to work, nor known to be `working`; None if there is none."""
        if self._always_works:
            return None
        tests = [self._test(where) if where else True, self._none_of(working)]
        return self._small(partial(self._runs.example, *tests, self._runs.may_fail()), least)

    def may_work(
        self, where: s.Expression, failing: Sequence[Setting], is_thorough: bool
    ) -> Setting | None:
        """The same, the other way round. To work, a setting must have a run."""
        passing = [self._runs.some_run_may_pass()] * self.script.has(s.Assume)
        return self.may_not_fail(where, failing, is_thorough, *passing)

    def may_not_fail(
        self, where: s.Expression, failing: Sequence[Setting], is_thorough: bool, *more: Test
    ) -> Setting | None:
        """Two likely runs are tried, or all if it `is_thorough`."""
        tests = [self._test(where), self._none_of(failing), self._runs.extremes_may_work(), *more]
        tests += [self._runs.has_no_sure_failure()] * is_thorough
        return self._small(partial(example, *tests, has_quantifier=is_thorough))

    def surely_fails(self, where: s.Expression) -> bool:
        return example(self._test(where), self._runs.extremes_may_work()) is None

    def least(self, where: s.Expression) -> Setting | None:
        """The first setting of which a test is true, in the order of the names."""
        return self._small(partial(example, self._within, self._test(where)), least=True)

    def _none_of(self, settings: Sequence[Setting]) -> Test:
        """Leaving out a few spares the solver work, and leaving out many only makes more."""
        few, unknowns = settings if len(settings) <= _MOST_EXCLUDED else (), self._unknown.values()
        return all_of(*(any_of(*map(operator.ne, unknowns, setting)) for setting in few))

    def _surely_never(self, test: Test) -> bool:
        with suppress(Unsure, LimitReached), budget.share(0.8):
            return self._runs.example(test) is None
        return False

    def _small(self, ask: Callable[..., Any], least: bool = False) -> Setting | None:
        """Small settings are the quickest to try out, so each number is halved down in turn."""
        if (model := ask()) is None:
            return None
        fixed: list[Test] = []
        for unknown in self._unknown.values():
            low, high = None, model.eval(raw(unknown), True).as_long()
            while (least or high > _SMALL) and (low is None or low < high):
                middle = (
                    (high // 2 if high > 0 else 2 * high - 1) if low is None else (low + high) // 2
                )
                if (lower := ask(*fixed, unknown <= middle)) is None:
                    low = middle + 1
                else:
                    model, high = lower, lower.eval(raw(unknown), True).as_long()
            fixed.append(unknown == high)
        return tuple(model.eval(raw(n), True).as_long() for n in self._unknown.values())

    def _test(self, test: s.Expression) -> Test:
        player = Player(self.script, {}, {}, False)
        player.names |= self._unknown
        formula = player.reader.test(test)
        if player.ledger.unknowns:
            raise Declined("a range has more than arithmetic")
        self._powers = self._powers or player.ledger.powers
        return all_of(formula, *player.ledger.facts)
