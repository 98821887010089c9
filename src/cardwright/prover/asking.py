"""Asking for a verdict on a trick, for one setting or for every one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import overload

from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.language.script import Script
from cardwright.language.trick import Trick, script_of
from cardwright.prover.attempt import Attempt, Progress
from cardwright.prover.proof import Proof
from cardwright.prover.theorems.theorem import Theorem
from cardwright.prover.vacuity import checked_claims, claims_of
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.limits import LimitReached


@overload
def prove(
    trick: Trick,
    *,
    timeout: float | None = ...,
    memory: int | None = ...,
    progress: Progress | None = ...,
    failing: bool = ...,
    every: None = None,
) -> Proof: ...


@overload
def prove(
    trick: Trick,
    *,
    timeout: float | None = ...,
    memory: int | None = ...,
    every: Mapping[str, str | range],
) -> Theorem: ...


def prove(
    trick: Trick,
    *,
    timeout: float | None = limits.SECONDS,
    memory: int | None = limits.MEGABYTES,
    progress: Progress | None = None,
    failing: bool = False,
    every: Mapping[str, str | range] | None = None,
) -> Proof | Theorem:
    """Whether `trick` works for every choice a spectator can make.

    `timeout` is in seconds and `memory` in megabytes; None lifts either limit. On long work,
    `progress` is told the line in hand and the number of states there, ten times a second.
    With `failing`, the reports of the runs that fail are worked out too. `every` gives ranges for
    params, as in {"n": "1..", "k": "1..n"}, and the answer is then a `Theorem` about them all.
    """
    script = script_of(trick)
    with budget.limited(timeout, memory):
        if every is None:
            return replace(decide(script, progress, failing), trick=trick)
        if failing:
            raise CardwrightError(
                "the reports of failing runs are for one setting, not for every one"
            )
        from cardwright.prover.theorems.seeking import theorem  # which needs Z3

        return replace(theorem(script, every), trick=trick)


def decide(script: Script, progress: Progress | None = None, failing: bool = False) -> Proof:
    """The verdict, within whatever limits hold already."""
    return with_claims(Attempt(script, progress, with_failures=failing).proof(), script)


def counted(script: Script) -> Proof:
    """By counting alone, and with its claims not yet looked into."""
    return Attempt(script, shortcuts=Shortcuts(use_formulas=False)).proof()


def can_fail(script: Script) -> bool:
    """By counting alone. No such run is looked for, which can take longer than the count."""
    return Attempt(script, shortcuts=Shortcuts(use_formulas=False)).fails()


def with_claims(proof: Proof, script: Script) -> Proof:
    """A trick is not proved until it is known that its claims check something."""
    if proof.verdict != "proved":
        return replace(proof, claims=claims_of(script))
    try:
        with script.locating_errors():
            return replace(proof, claims=checked_claims(script))
    except LimitReached as reached:
        reason = f"{reached} while looking for a run that puts each claim to the test"
        return Proof("undecided", limit=reached.limit, reason=reason, claims=claims_of(script))
