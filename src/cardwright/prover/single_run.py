"""One performance of a trick, at random or from a replay token."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from random import Random

from cardwright.engine.performance import perform, replay_run
from cardwright.engine.program import Program
from cardwright.engine.record import Run
from cardwright.engine.replay import Replay
from cardwright.language.script import Script
from cardwright.language.trick import Trick, script_of
from cardwright.prover import Attempt, answers_for
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.limits import LimitReached
from cardwright.table.values import Dropped

_MOST_TRIES, _EFFORT_A_TRY = 1_024, 2_000


def run(
    trick: Trick,
    *,
    seed: int | None = None,
    replay: str | None = None,
    timeout: float | None = limits.SECONDS,
    memory: int | None = limits.MEGABYTES,
) -> Run:
    """Performs `trick` once with real cards. It raises `LimitReached` if the run will not end.

    The spectator chooses at random, the same way for the same `seed`, or as in a `replay` token.
    """
    if seed is not None and replay is not None:
        raise CardwrightError("a run takes a seed or a replay token, not both")
    script = script_of(trick)
    with budget.limited(timeout, memory), script.locating_errors():
        if script.has_beliefs:
            from cardwright.deciding.playing import as_shown

            script = as_shown(script)
        if replay is not None:
            return replay_run(script, replay, answers_for(script))
        return random_run(script, Random(seed))


def random_run(script: Script, random: Random) -> Run:
    """Any decisions are the best ones."""
    program, performed = Program.as_written(script, answers_for(script)), partial(perform, script)
    if script.is_a_game:
        from cardwright.deciding.best_play import best_play
        from cardwright.deciding.playing import played_best

        best = best_play(script, script.goal)
        script, performed = best.script, partial(played_best, best)
    tries = 0
    while True:
        tries += 1
        with suppress(Dropped):
            return performed(program, lambda fork: fork.offer.random_case(random))
        # The `assume` may be too rare to meet by luck, or never hold. The prover may soon tell.
        if tries >= _MOST_TRIES and tries.bit_count() == 1:
            with suppress(LimitReached), budget.allowing(_EFFORT_A_TRY * tries):
                return performed(program, Replay(Attempt(script).earliest_that_counts()))
        budget.check()
