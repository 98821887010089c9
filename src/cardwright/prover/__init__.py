"""Following every run of a trick at once. docs/prover.md says how, and why it is sound.

This is all of it that other packages may use, with `survey` for those that look on step by step.
"""

from cardwright.prover.asking import can_fail, counted, decide, prove, with_claims
from cardwright.prover.attempt import Attempt, NothingLeft, Progress, answers_for
from cardwright.prover.crib import Crib
from cardwright.prover.impossible import impossible_move
from cardwright.prover.other_methods import proof_by_formulas, proof_by_outline
from cardwright.prover.proof import Claim, Counterexample, Proof
from cardwright.prover.theorems.theorem import Theorem
from cardwright.prover.vacuity import checked_claims, idle_claims, switched_off

__all__ = [
    "Attempt",
    "Claim",
    "Counterexample",
    "Crib",
    "NothingLeft",
    "Progress",
    "Proof",
    "Theorem",
    "answers_for",
    "can_fail",
    "checked_claims",
    "counted",
    "decide",
    "idle_claims",
    "impossible_move",
    "proof_by_formulas",
    "proof_by_outline",
    "prove",
    "switched_off",
    "with_claims",
]
