"""Putting the argument for a trick together, as data."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cardwright import syntax as s
from cardwright.budget import budget
from cardwright.engine.record import Run
from cardwright.explaining.failures import failing_condition, one_failure
from cardwright.explaining.findings import Assumes, Finding, ForOneSetting, Stopped
from cardwright.explaining.leads import with_leads
from cardwright.explaining.principles.luck import how_often
from cardwright.explaining.probes import some_runs
from cardwright.explaining.reasoning import reasons, walked, walked_with_mates
from cardwright.explaining.routine import routine
from cardwright.explaining.scenes import Scene, scenes
from cardwright.explaining.tracing import Tracer, Variable
from cardwright.explaining.walk.walking import Walk
from cardwright.language.script import Script
from cardwright.limits import LimitReached
from cardwright.prover import Counterexample, Proof, Theorem, decide
from cardwright.prover.survey import Survey, surveyed

_QUICK_EFFORT = 1_000_000
_SPOT_CHECKS = 40
_SHARE = 0.8  # of the time left, for each stage, so that there is some to say what is known


@dataclass(frozen=True)
class Argument:
    """`complete` is false if the scenes stop before the script does."""

    script: Script
    proof: Proof
    findings: tuple[Finding, ...]
    letters: Mapping[str, Variable] = field(default_factory=dict)
    scenes: tuple[Scene, ...] = ()
    example: Run | None = None
    complete: bool = False
    walk: Walk | None = None
    theorem: Theorem | None = None


def argued(script: Script) -> Argument:
    with budget.share(_SHARE):
        proof = _verdict(script)
    try:
        return _argument(script, proof)
    except LimitReached as reached:
        return Argument(script, proof, (Stopped(str(reached)),))


def argued_in_general(script: Script, theorem: Theorem) -> Argument:
    """The steps are those of the script's own setting, and so is any argument that needs one."""
    from cardwright.explaining.in_general import in_general  # which needs Z3

    walk, findings, is_whole = in_general(script, theorem)
    one = replace(argued(script), theorem=theorem)
    if is_whole:
        return replace(one, findings=tuple(findings), walk=walk)
    params = (p for p in script.statements if isinstance(p, s.Param) and p.name in theorem.ranges)
    setting = ForOneSetting({param.name: param.value for param in params})
    return replace(one, findings=(*findings, setting, *one.findings))


def _verdict(script: Script) -> Proof:
    """A trick too large to count may still show a failing run at once, which spares the wait."""
    with budget.allowing(_QUICK_EFFORT):
        quick = decide(script)
    if quick.limit != "steps":
        return quick
    for performance in some_runs(script, range(_SPOT_CHECKS)):
        if not performance.ok:
            found = Counterexample._of(performance)
            return replace(quick, verdict="refuted", counterexample=found)
    return decide(script)


def _argument(script: Script, proof: Proof) -> Argument:
    found = proof.counterexample
    with budget.share(_SHARE):
        walk = walked(told := routine(script))
        walk = walked_with_mates(walk) if proof.verdict == "proved" else walk
        findings = list(reasons(walk, proof))
    led = with_leads(script) if proof.verdict == "proved" else script
    example = found.run if found else next(some_runs(script, range(1, 2)), None)

    def traced(survey: Survey) -> Tracer:
        tracer = Tracer(led, survey)
        with suppress(LimitReached), budget.share(_SHARE):
            tracer.trace()
        return tracer

    tracer = surveyed(led, traced)
    if found:
        is_split = tracer.is_complete and proof.probability != 0
        condition = failing_condition(told, tracer.beats, tracer.variables) if is_split else None
        answer = filter(None, (how_often(script, proof), condition))
        proviso = [one for one in findings if isinstance(one, Assumes)]
        findings = [*proviso, *answer, *findings[len(proviso) :], one_failure(told, found)]
    shown = tuple(scenes(tracer, example))
    return Argument(
        led, proof, tuple(findings), tracer.variables, shown, example, tracer.is_complete, walk
    )
