"""Proving, by formulas or by an outline, a trick whose states are too many to count."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from math import inf, prod
from random import Random

from cardwright.engine.program import Play, Program
from cardwright.language.script import Script
from cardwright.prover.proof import Proof
from cardwright.support.budget import budget, rare_garbage_collection
from cardwright.support.limits import LimitReached
from cardwright.symbolic.results import Declined, Unsure
from cardwright.table.offers import Fork
from cardwright.table.values import Dropped, Ending

_TRIALS, _OUTLINE_EFFORT, _COUNT_EFFORT = 30, 12_000_000, 15_000_000


def proof_by_formulas(script: Script, effort: float = inf) -> Proof | None:
    """None unless it is proved, or is refuted by the few random runs that go first."""
    most = budget.effort_left / 4
    with suppress(Declined, Unsure, LimitReached):
        with budget.allowing(min(effort, most)):
            try:
                if (cases := _cases_in_a_run(script)) is None:
                    return None
            except Ending:
                return Proof("refuted")
            from cardwright.symbolic.theory import Theory

            theory = Theory(script)
            if theory.may_fail() is not None:
                return None
        certain = None if script.is_open_ended else Fraction(1)
        with suppress(Unsure, LimitReached), budget.allowing(min(max(effort, _COUNT_EFFORT), most)):
            if theory.all_have_the_same_offers():
                return Proof(
                    "proved", cases, 0, certain, invariants=theory.invariants, by_formulas=True
                )
        return Proof("proved", None, None, certain, invariants=theory.invariants, by_formulas=True)
    return None


def proof_by_outline(script: Script, is_known: bool = False) -> Proof | None:
    """None unless it is proved, and some run is seen to count. Its outline may be known to hold."""
    from cardwright.outline.outline import can_be_proved_by_outline, is_proved_by_outline

    with (
        suppress(Ending, LimitReached),
        budget.allowing(_OUTLINE_EFFORT),
        rare_garbage_collection(),
    ):
        is_fit = can_be_proved_by_outline(script) and _cases_in_a_run(script) is not None
        if is_fit and (is_known or is_proved_by_outline(script)):
            certain = None if script.is_open_ended else Fraction(1)
            return Proof("proved", None, None, certain, by_outline=True)
    return None


def _cases_in_a_run(script: Script) -> int | None:
    """The product of the cases on offer in some run, if one is met that no `assume` drops."""
    program, random, cases = Program.as_written(script), Random(0), None
    offered: list[int] = []

    def decide(fork: Fork) -> int:
        offered.append(fork.offer.cases)
        return fork.offer.random_case(random)

    for _ in range(_TRIALS):
        budget.check()
        offered.clear()
        try:
            Play(program, decide).to_the_end()
        except Dropped:
            continue
        cases = prod(offered)
    return cases
