"""Proving a script: counting its cases, and finding a run that fails."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from cardwright.core import syntax as s
from cardwright.counting.basic_blocks import FAILED
from cardwright.counting.earliest_run import Search, SearchFailed
from cardwright.counting.passes.shortcuts import Restart, Shortcuts, with_enough_kept
from cardwright.counting.plan import Plan
from cardwright.counting.reachability import Reachability
from cardwright.counting.sweep import Endless, Sweep
from cardwright.counting.weights import Frontier, totals
from cardwright.engine.replay import token_for
from cardwright.engine.reports import tabulated
from cardwright.language.script import Script
from cardwright.prover.crib import crib
from cardwright.prover.growth import what_grows
from cardwright.prover.lifted_count import LiftedCount, lifted_count
from cardwright.prover.other_methods import proof_by_formulas, proof_by_outline
from cardwright.prover.proof import Counterexample, Proof
from cardwright.prover.refuting import (
    by_luck,
    counterexample,
    failing_cases,
    first_run_if_it_fails,
    keep_trying,
    replayed,
)
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.table.stage import Answers
from cardwright.table.values import Value

Progress = Callable[[int, int], None]

_SWEEP_SHARE = 0.9  # the rest of the time is for finding a failing run some other way
_LUCK_EFFORT, _EARLY_LUCK_EFFORT = 2_000_000, 20_000
_SEARCH_EFFORT = 2_000_000  # for the earliest run that fails
_LONG_EFFORT = 500_000  # after which formulas are tried, as they are with many states
# Once counting has had so much effort, formulas get so much. Z3 gets through it ten times as fast.
_TRIES = (6_000_000, math.inf), (400_000, 30_000_000), (-math.inf, 5_000_000)
# An outline is tried after this effort, unless a long script has few states; or with very many.
_PATIENCE, _SOME_STATES, _HOPELESS_STATES = 2_500_000, 2_000, 100_000
_MANY_STATES, _TOO_MANY_STATES = 10_000, 30_000  # at one statement
# How many worlds lifting may play side by side: at first, and again if the sweep is long.
_LIFTINGS = 16, 300


class NothingLeft(ScriptError):
    """An `assume` drops every run."""


class _Lifted(Exception):
    """The runs have been counted on unknown cards."""


class _Settled(Exception):
    """The verdict is known, and counting is not worth going on with."""

    def __init__(self, proof: Proof) -> None:
        self.proof = proof


def answers_for(script: Script) -> Answers:
    """What a single run needs to know about all the others, if the script reads minds."""
    if script.reads_minds:
        with suppress(_Lifted):
            return Attempt(script)._finished(may_lift=True).plan.stage.answers
    return {}


class Attempt:
    """Holds the sweep of one script as far as it has got, so that a limit need not lose it all."""

    def __init__(
        self,
        script: Script,
        progress: Progress | None = None,
        shortcuts: Shortcuts | None = None,
        with_failures: bool = False,
    ) -> None:
        self._as_written = script
        self._shortcuts = shortcuts or Shortcuts()
        self._with_failures = with_failures
        self._by_formulas: Proof | None = None
        self._by_outline: Proof | None = None
        self._may_outline = self._shortcuts.use_formulas
        self._reasoned = 0 if self._may_outline else math.inf  # the effort that was not enough
        self._aside = 0  # the effort that has gone on formulas, and not on counting
        self._sweep: Sweep | None = None
        self._lifted: LiftedCount | None = None
        self._liftings = [*_LIFTINGS] * self._shortcuts.lift
        self._wants_luck = False
        self._lucky: Counterexample | None = None
        self._report = (lambda: progress(*self._whereabouts())) if progress else None

    @cached_property
    def script(self) -> Script:
        if not self._as_written.has_beliefs:
            return self._as_written
        from cardwright.deciding.playing import as_played

        return as_played(self._as_written)

    @property
    def has_failed(self) -> bool:
        """Whether a failing run has been met so far."""
        is_refuted = self._by_formulas is not None and self._by_formulas.verdict == "refuted"
        is_refuted |= bool(self._lifted and self._lifted.probability < 1)
        return is_refuted or bool(self._sweep and self._sweep.failed)

    @property
    def may_be_stuck(self) -> bool:
        """Whether some run may have failed at a move that is impossible, and not at a claim."""
        if self._lifted:
            return self._lifted.may_be_stuck
        return bool(self._sweep and self._sweep.edges.blocks.is_stuck)

    def proof(self) -> Proof:
        if not self._as_written.has_beliefs:
            return self._proof()
        from cardwright.prover.games import with_beliefs

        return with_beliefs(self._as_written, self._proof, lambda: answers_for(self.script))

    def _proof(self) -> Proof:
        self._wants_luck = True
        with self.script.locating_errors():
            try:
                with budget.share(_SWEEP_SHARE):
                    sweep = self._finished(may_settle=True)
            except _Lifted:
                return self._lifted_verdict()
            except _Settled as settled:
                return settled.proof
            except LimitReached as reached:
                return self._cut_short(reached)
            return self._verdict(sweep)

    def odds(self) -> tuple[Fraction, dict[str, dict[str, Fraction]]]:
        """The probability of a run that does not fail, and the reports."""
        try:
            sweep = self._finished(may_settle=True)
        except _Lifted:
            assert self._lifted
            return self._lifted.probability, self._lifted.reports(True)
        except _Settled:
            return Fraction(1), {}
        if not sweep.counts:
            if sweep.failed or sweep.plan.program.report_slots:
                raise LimitReached("steps", "a run may go round a loop any number of times")
            return Fraction(1), {}
        (_, works), (_, fails) = totals(sweep.passed), totals(sweep.failed)
        return works / (works + fails), _distributions(sweep, sweep.passed)

    def failing_reports(self) -> dict[str, dict[str, Fraction]]:
        """What the runs that fail had reported, once an attempt `with_failures` has finished."""
        if self._lifted:
            return self._lifted.reports(False)
        assert self._sweep
        return _distributions(self._sweep, self._sweep.failed)

    def fails(self) -> bool:
        """Whether any run does, without counting them."""
        try:
            return bool(self._finished(stop_at_failure=True, may_settle=True).failed)
        except (_Lifted, _Settled):
            return self.has_failed

    def proof_by_formulas(self, effort: float = math.inf) -> Proof | None:
        """It is sought only while no run has failed, and again only with more effort."""
        if effort > self._reasoned and not (self.has_failed or self._by_formulas):
            start, self._reasoned = budget.spent, math.inf
            self._by_formulas = proof_by_formulas(self.script, effort)
            self._aside += (spent := budget.spent - start)
            self._reasoned = effort if spent >= effort else math.inf
        return None if self.has_failed else self._by_formulas

    def proof_by_outline(self) -> Proof | None:
        """Like that by formulas, it is sought only once."""
        if self._may_outline and not self.has_failed:
            self._may_outline = False
            self._by_outline = proof_by_outline(self.script)
        return self._by_outline

    def failing_run(self) -> list[int] | None:
        """The cases of some run that fails, without counting the others; None if it is proved."""
        if not self.fails():
            return None
        if self._lifted:
            return self._lifted.failing_run() or []
        assert self._sweep
        try:
            return failing_cases(self._sweep) if self._sweep.failed else []
        except (Restart, SearchFailed):  # which may lie in runs that the sweep never came to
            return []

    def earliest_that_counts(self) -> str:
        """The token of the first run that no `assume` drops."""
        self._shortcuts = replace(self._shortcuts, count_rising=False)
        sweep = self._finished()
        search = Search(sweep.edges, lambda node: node.at in (sweep.end, FAILED), sweep.end - 1)
        return token_for(search.cases(sweep.may_be_endless))

    def _finished(
        self, stop_at_failure: bool = False, may_settle: bool = False, may_lift: bool = False
    ) -> Sweep:
        """If it `may_settle` the verdict in another way, or only `may_lift`, it raises then."""
        if may_settle or may_lift:
            self._lift()
        long = budget.spent + _LONG_EFFORT

        def watch(states: int) -> None:
            if may_settle and (states > _MANY_STATES or budget.spent > long):
                self._lift()
                self._try_luck()
                counted = budget.spent - self._aside - long
                self._settle(states, counted, wants_counts=not stop_at_failure)

        def sweep_with(shortcuts: Shortcuts) -> Sweep:
            self._sweep = None
            plan = Plan(self.script, shortcuts, self._with_failures)
            with suppress(Endless):
                if not self.script.is_open_ended:
                    self._sweep = Sweep(plan)
                    self._sweep.run(stop_at_failure, watch)
                    return self._sweep
            self._sweep = Reachability(plan)
            self._sweep.run(stop_at_failure, watch)
            return self._sweep

        with budget.reporting(self._report):
            sweep = with_enough_kept(sweep_with, self._shortcuts)
        if not (sweep.passed or sweep.failed):
            raise NothingLeft(
                "`assume` drops every run, so there is nothing to prove",
                "Weaken the assumption.",
                sweep.plan.code[sweep.edges.blocks.last_dropping].span,
            )
        return sweep

    def _lift(self) -> None:
        if self._liftings:
            # A sweep that has its pools in arrays is quicker with many than places would be.
            is_patient = self._sweep is not None and not self._sweep.has_pooled
            self._lifted = lifted_count(
                self.script, self._with_failures, self._liftings, is_patient
            )
        if self._lifted:
            raise _Lifted

    def _lifted_verdict(self) -> Proof:
        assert self._lifted
        if (proof := self._lifted.proof()).verdict == "proved":
            return proof
        try:
            return replace(proof, counterexample=self._earliest_or_any(self._found_by_lifting))
        except LimitReached as reached:
            return replace(
                proof, limit=reached.limit, reason=f"{reached} while looking for a run that fails"
            )

    def _found_by_lifting(self) -> Counterexample:
        assert self._lifted
        # A sweep that is short does not count again for each card, as places would.
        if self._lifted.is_by_places and (found := self._found_soon(lift=False)):
            return found
        cases = self._lifted.failing_run()
        return self._found_plainly(lift=False) if cases is None else replayed(self.script, cases)

    def _earliest_or_any(self, earliest: Callable[[], Counterexample]) -> Counterexample:
        """A long search gives way to a random run, if one soon fails."""
        if self.script.reads_minds:  # which needs a second run to show
            return earliest()
        with suppress(LimitReached), budget.allowing(_SEARCH_EFFORT):
            return earliest()
        budget.check()
        with budget.allowing(_LONG_EFFORT):
            lucky = self._lucky or by_luck(self.script)[0]
        return lucky or earliest()

    def _try_luck(self) -> None:
        """A few random runs go first, since one long pause could use up the time kept for them."""
        if self._wants_luck:
            self._wants_luck = False
            with budget.allowing(_EARLY_LUCK_EFFORT):
                self._lucky, _ = by_luck(self.script)

    def _settle(self, states: int, counted: int, wants_counts: bool) -> None:
        """Counting goes on for what formulas cannot give: reports, and an uneven count.

        Their tries grow with the effort `counted`, so that neither method waits long on the other.
        """
        if wants_counts and self.script.has(s.Report):
            return
        with budget.share(0.6):
            proof = self.proof_by_formulas(next(most for wait, most in _TRIES if counted > wait))
        if self._by_formulas and not wants_counts:
            raise _Settled(self._by_formulas)
        if proof and (proof.cases or states > _TOO_MANY_STATES):
            raise _Settled(proof)
        is_slow = counted > _PATIENCE and states > _SOME_STATES
        if (is_slow or states > _HOPELESS_STATES) and not proof:
            with budget.share(0.6):
                proof = self.proof_by_outline()
            if proof:
                raise _Settled(proof)

    def _verdict(self, sweep: Sweep) -> Proof:
        verdict: Literal["proved", "refuted"] = "refuted" if sweep.failed else "proved"
        if sweep.counts:  # if not, a state's weight may even be nothing
            (passing, works), (failing, fails) = totals(sweep.passed), totals(sweep.failed)
            proof = Proof(verdict, passing + failing, failing, works / (works + fails))
        else:
            is_certain = not (sweep.failed or self.script.is_open_ended)
            proof = Proof(verdict, probability=Fraction(1) if is_certain else None)
        answers = sweep.plan.stage.answers
        claims = [p for p in self.script.statements if type(p) is s.Claim and p.id in answers]
        doing = "looking for a run that fails"
        try:
            if sweep.failed:
                found = self._earliest_or_any(lambda: self._counterexample(sweep))
                proof = replace(proof, counterexample=found)
            doing = "laying out the reports"
            proof = replace(proof, reports=_distributions(sweep, sweep.passed))
            if self._with_failures:
                proof = replace(proof, failing_reports=self.failing_reports())
            doing = "laying out the crib sheet"
            cribs = tuple(crib(self.script, claim, answers[claim.id]) for claim in claims)
            return replace(proof, cribs=cribs)
        except LimitReached as reached:
            return replace(proof, limit=reached.limit, reason=f"{reached} while {doing}")

    def _counterexample(self, sweep: Sweep) -> Counterexample:
        try:
            return counterexample(self.script, sweep)
        except Restart as restart:
            return self._found_plainly(**restart.lower)

    def _found_soon(self, **lower: Any) -> Counterexample | None:
        """The earliest run that fails, if a sweep with fewer shortcuts soon finds it."""
        plainer = Attempt(self.script, shortcuts=replace(self._shortcuts, **lower))
        with suppress(LimitReached, Restart), budget.allowing(_LONG_EFFORT):
            return counterexample(self.script, plainer._finished())
        return None

    def _found_plainly(self, **lower: Any) -> Counterexample:
        """That, or else any."""
        if found := self._found_soon(**lower):
            return found
        answers = self._sweep.plan.stage.answers if self._sweep else {}
        return first_run_if_it_fails(self.script, answers) or keep_trying(self.script, answers)

    def _cut_short(self, reached: LimitReached) -> Proof:
        """One failing run still refutes a trick, though the counting was not finished."""
        line, states = self._whereabouts()
        reason = f"{reached} at line {line}"
        if states > 1:
            reason += f", with {states:,} different states of the table"
        with budget.share(0.6):
            if proved := self.proof_by_formulas() or self.proof_by_outline():
                is_short = self.script.has(s.Report)
                return replace(proved, limit=reached.limit, reason=reason) if is_short else proved
        proof = Proof("undecided", limit=reached.limit, reason=reason)
        if sweep := self._sweep:
            proof = replace(proof, growing=what_grows(self.script, sweep))
            if sweep.failed and reached.limit != "memory":
                with suppress(LimitReached, SearchFailed, Restart), budget.share(0.5):
                    found = counterexample(self.script, sweep)
                    return replace(proof, verdict="refuted", counterexample=found)
        if reached.limit == "memory":
            self._sweep = sweep = None
        with nullcontext() if reached.limit == "time" else budget.allowing(_LUCK_EFFORT):
            lucky, runs = (self._lucky, 0) if self._lucky else by_luck(self.script)
        if lucky is None:
            return replace(proof, tried=runs)
        if sweep and sweep.may_be_endless and lucky.kind != "knows":
            sweep.edges.blocks.last_failing = sweep.end - 1
            with suppress(LimitReached, SearchFailed, Restart), budget.allowing(_LUCK_EFFORT):
                lucky = counterexample(self.script, sweep)
        return replace(proof, verdict="refuted", counterexample=lucky)

    def _whereabouts(self) -> tuple[int, int]:
        if self._sweep is None or not self._sweep.plan.code:
            return 1, 1
        return self.script.line(self._sweep.plan.code[self._sweep.index]), self._sweep.states


def _distributions(sweep: Sweep, ended: Frontier) -> dict[str, dict[str, Fraction]]:
    """Each report's values with their probabilities, among the runs that have `ended` so."""
    _, whole = totals(ended)
    reports = {}
    for name, slot in sweep.plan.program.report_slots.items() if sweep.counts else ():
        groups: dict[Value | None, Frontier] = {}
        for state, weight in ended.items():
            groups.setdefault(state.values[slot], {})[state] = weight
        shares = [(value, totals(group)[1] / whole) for value, group in groups.items()]
        reports[name] = tabulated(shares)
    return reports
