"""Which claims check nothing. One that no run reaches is true, and proves nothing of the trick."""

from __future__ import annotations

from collections.abc import Set
from contextlib import suppress
from random import Random

from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.language.script import Script
from cardwright.prover.attempt import Attempt, NothingLeft
from cardwright.prover.claim_probes import YES, Place, Probes, claimed
from cardwright.prover.proof import Claim
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError, Span
from cardwright.support.limits import LimitReached
from cardwright.table.values import Ending

_RUNS, _RUN_EFFORT = 20, 200_000
_MANY_RUNS, _LONG_EFFORT = 5_000, 2_000_000


def claims_of(script: Script, idle: Set[Place] = frozenset()) -> tuple[Claim, ...]:
    return tuple(
        Claim(script.line(test), script.text(test), place not in idle, test)
        for place, test in claimed(*script.statements).items()
    )


def checked_claims(script: Script) -> tuple[Claim, ...]:
    """The claims of a script in which no run fails. It is refused if they all check nothing."""
    claims = claims_of(script, idle_claims(script))
    if claims and not any(claim.checked for claim in claims):
        raise nothing_checked(script)
    return claims


def nothing_checked(script: Script) -> ScriptError:
    return ScriptError(
        "this claim checks nothing: no run comes to it, or what it goes through is always empty",
        "Look for a pile that gets no cards, a test that is never true, or a range like 5..1. "
        "To count down, write 5..1 by -1.",
        Span(*next(iter(claimed(*script.statements)))),
    )


def idle_claims(script: Script) -> set[Place]:
    """A few random runs clear most claims, and the prover decides the rest."""
    probes = Probes(script := Attempt(script).script)
    doubted = claimed(*script.statements).keys() - probes.certain()
    doubted -= _met_at_random(probes, doubted) if doubted else set()
    with suppress(LimitReached), budget.allowing(_RUN_EFFORT):
        return {place for place in doubted if not _can_be_met(probes, place)}
    doubted -= _met_at_random(probes, doubted, _MANY_RUNS, _LONG_EFFORT)
    return {place for place in doubted if not _can_be_met(probes, place)}


def switched_off(script: Script) -> set[Place]:
    """The idle claims, but for those in an arm of an `if` whose other arm claims instead."""
    idle = idle_claims(script)
    for branch in (part for part in script.parts if idle and isinstance(part, s.Branch)):
        arms = [claimed(arm).keys() for arm in branch.arms]
        if any(arm - idle for arm in arms):
            idle -= {place for arm in arms if arm <= idle for place in arm}
    return idle


def _met_at_random(
    probes: Probes, places: Set[Place], runs: int = _RUNS, effort: int = _RUN_EFFORT
) -> set[Place]:
    def noting(place: Place, probe: s.Expression) -> s.Statement | None:
        span = Span(*place)
        arm = s.Arm(probe, False, (s.Report(str(place), YES, span=span),), span=span)
        return s.Branch((arm,), span=span) if place in places else None

    program, random, met = Program.as_written(probes.script_with(noting)), Random(0), set[Place]()
    with suppress(LimitReached), budget.allowing(effort):
        for _ in range(runs):
            play = Play(program, lambda fork: fork.offer.random_case(random))
            with suppress(Ending, ScriptError):
                play.to_the_end()
            noted = program.reports(play.table.values)
            met.update(place for place in places if noted[str(place)])
            if met == places:
                break
    return met


def _can_be_met(probes: Probes, place: Place) -> bool:
    try:
        return Attempt(probes.failing_at(place)).fails()
    except ScriptError as error:  # a probe may look at more than its claim would have
        return not isinstance(error, NothingLeft)
