"""Following a real run through the beliefs of its game."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from cardwright.core import flow
from cardwright.deciding.best_play import BestPlay, best_play
from cardwright.deciding.games import Turn
from cardwright.deciding.leaks import with_leaks
from cardwright.engine.performance import Performance
from cardwright.engine.program import Play, Program
from cardwright.engine.record import Run
from cardwright.language.checks import is_decision
from cardwright.language.script import Script
from cardwright.table.offers import Fork
from cardwright.table.values import Value


def as_played(script: Script, for_its_goal: bool = False) -> Script:
    """A script that any back end can follow: with its best play, or its leaks, written in."""
    if script.is_a_game:
        return best_play(script, script.goal if for_its_goal else None).script
    return as_shown(script)


def as_shown(script: Script) -> Script:
    """One that can be performed, though its decisions are still open."""
    return with_leaks(script)[0] if script.has_beliefs and not script.is_a_game else script


class Player:
    """Holds the belief of the player in one run, whether or not the best is played."""

    def __init__(self, best: BestPlay) -> None:
        self.best = best
        self._belief, self._heard = best.game.beliefs[0], 0

    def turn(self, play: Play) -> Turn | None:
        """The decision that the run has come to, if it is at one."""
        if not is_decision(line := play.program.code[play.index]):
            return None
        slot = play.program.stage.variables.get(flow.OBSERVED)
        sights = cast("tuple[Value, ...]", slot is not None and play.table.values[slot]) or ()
        for sight in sights[self._heard :]:
            _, self._belief = self._belief.sights[sight]
        self._heard = len(sights)
        return self.best.game.turns[self._belief][line.id]

    def take(self, turn: Turn, pick: int) -> int:
        self._belief = turn.after[pick]
        return pick


def played_best(best: BestPlay, program: Program, otherwise: Callable[[Fork], int]) -> Run:
    """One recorded run, in which all that is not a decision is left to `otherwise`."""

    def decide(fork: Fork) -> int:
        turn = player.turn(play)
        return player.take(turn, best.pick(turn)) if turn else otherwise(fork)

    player, play = Player(best), Play(program, decide)
    return Performance(best.game.script, play).run()
