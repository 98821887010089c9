"""Verdicts on scripts that decide or hide. The prover checks whatever `deciding` writes in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from cardwright.deciding.best_play import best_play
from cardwright.deciding.leaks import with_leaks
from cardwright.deciding.playing import as_played, played_best
from cardwright.deciding.strategy import Strategy
from cardwright.engine.program import Program
from cardwright.engine.replay import Replay
from cardwright.language.script import Script
from cardwright.prover.proof import Counterexample, Proof
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.stage import Answers


def with_beliefs(
    script: Script, prove_as_played: Callable[[], Proof], answers: Callable[[], Answers]
) -> Proof:
    try:
        with budget.share(0.8):
            as_played(script)
    except LimitReached as reached:
        reason = f"{reached} while working out what each sight would tell"
        return Proof("undecided", limit=reached.limit, reason=reason)
    proof = prove_as_played()
    if not script.is_a_game:
        return replace(proof, leak=with_leaks(script)[1])
    best = best_play(script, None)
    if found := proof.counterexample:  # whose token should hold the decisions too
        program = Program.as_written(script, answers())
        again = Counterexample._of(played_best(best, program, Replay(found.replay)))
        proof = replace(proof, counterexample=again)
    return replace(proof, strategy=Strategy(best))
