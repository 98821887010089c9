"""All the runs of a script as formulas, and the questions that can be put about them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

import z3

from cardwright.language.script import Script
from cardwright.support.solver import context
from cardwright.symbolic.arithmetic import Number, Test, all_of, any_of, no, raw
from cardwright.symbolic.asking_z3 import Reasoner
from cardwright.symbolic.cardinalities import add_up
from cardwright.symbolic.ledger import Powers
from cardwright.symbolic.loops import Player
from cardwright.symbolic.results import Declined, Invariant

_MOST_HISTORY = 12


class Runs:
    """`given` is what holds of the `unknown` params. It may raise `Declined` or `Unsure`."""

    def __init__(
        self,
        script: Script,
        unknown: Mapping[str, Number],
        given: Test,
        powers: Powers | None = None,
        unrolls: bool = False,
    ) -> None:
        stirs: dict[int, set[str]] = {}
        while True:
            known = sum(map(len, stirs.values()))
            player = Player(script, unknown, stirs, unrolls, powers)
            try:
                player.play(script.statements)
                if known == sum(map(len, stirs.values())):
                    self._finish(player, given)
                    break
            except Declined as declined:
                if known == sum(map(len, stirs.values())):
                    raise Declined(f"{player.ledger.where} has {declined}") from None
        for is_past, what in self.ledger.limits:
            if is_past is not False and self.example(is_past) is not None:
                raise Declined(what)

    def _finish(self, player: Player, given: Test) -> None:
        self.could_unroll, self.ledger = player.could_unroll, player.ledger
        self._passes = self.ledger.reached
        self._reasoner = reasoner = Reasoner(self.ledger, given)
        self.example = reasoner.example
        reasoner.weed()
        self.invariants: list[Invariant] = [guess.invariant for guess in reasoner.kept]
        self.invariants += [counts.note(reasoner) for counts in player.running_counts]
        if (tallies := player.tallies).kinds:
            tallies.is_closed, self.ledger.reached = True, True
            kinds = player.pack.origins + tallies.kinds
            with suppress(Declined):
                if len(tallies.history) <= _MOST_HISTORY:
                    add_up(self.ledger, reasoner, player.pack, kinds + tallies.history)
                    return
            add_up(self.ledger, reasoner, player.pack, kinds)

    def may_fail(self) -> Test:
        """If the facts rule this out, no run fails."""
        return any_of(*self.ledger.failures)

    def may_not_fail(self) -> Test:
        """If the facts rule this out, every run fails."""
        return any_of(self._passes, *self.ledger.drops)

    def some_run_may_pass(self) -> Test:
        return all_of(*self._reasoner.facts, self._passes)

    def extremes_may_work(self) -> Test:
        """If this is ruled out, one of the two runs at the ledger's `extremes` fails."""
        ledger, runs = self.ledger, []
        for end in 0, 1:
            pinned = (choice[end] for choice in ledger.extremes)
            run = z3.And(
                z3.BoolVal(True, context()), *self._reasoner.facts, *pinned, self.may_not_fail()
            )
            twins = [(one, z3.Const(f"{one}/{end}", one.sort())) for one in ledger.unknowns]
            runs.append(z3.substitute(run, *twins))
        return all_of(*runs)

    def has_no_sure_failure(self) -> Test:
        """A test of the params alone. Where it is false, a real run fails."""
        ledger = self.ledger
        fails = all_of(*ledger.facts, self.may_fail(), no(any_of(*ledger.doubts)))
        if isinstance(fails, bool) or not ledger.unknowns:
            return no(fails)
        return z3.ForAll(ledger.unknowns, z3.Not(fails))

    def all_have_the_same_offers(self) -> bool:
        """If so, the number of cases is the product of those met in any one run."""
        if self.ledger.is_uneven:
            return False
        for reached, amount in self.ledger.offers:
            model = None if isinstance(amount, int) else self.example(reached)
            if model is not None:
                usual = model.eval(raw(amount), True).as_long()
                if self.example(reached, amount != usual) is not None:
                    return False
        return True
