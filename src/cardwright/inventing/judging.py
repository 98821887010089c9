"""Deciding whether one setting of the unknowns works."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from threading import get_ident
from typing import Literal, TypeAlias

from cardwright.engine.program import Play, Program
from cardwright.language.script import Script
from cardwright.prover import Attempt, NothingLeft, switched_off
from cardwright.support.budget import budget
from cardwright.support.limits import Limit, LimitReached
from cardwright.table.coercions import value_of
from cardwright.table.offers import Fork
from cardwright.table.values import Dropped, FalseClaim, Impossible, Plain

Setting: TypeAlias = tuple[Plain, ...]  # one value for each unknown, in the order written
Ruling: TypeAlias = Literal["proved", "refuted", "undecided", "unchecked"]

_FORMULA_SHARE = 0.25
_MOST_REMEMBERED = 24
_MOST_QUICK_STEPS = 5_000
_EFFORT_EACH = 30_000_000
SLICE_SECONDS = 0.25


class CutShort(LimitReached):
    """A limit that came in the middle of a batch, with the rulings made before it."""

    def __init__(self, limit: Limit, message: str, rulings: list[Ruling]) -> None:
        super().__init__(limit, message)
        self.rulings = rulings

    def __reduce__(self) -> tuple[object, ...]:
        return CutShort, (self.limit, str(self), self.rulings)


class Judge:
    """Most settings fail on a run that has already sunk another, so those are tried first.

    One that passes with a claim switched off is "unchecked". `idle` finds such claims.
    """

    def __init__(self, script: Script, idle: Callable[[Script], object] = switched_off) -> None:
        self.script, self.idle = script, idle
        self.names = list(script.unknowns)
        self.program = Program.as_written(script, settings={})
        # A run that is played badly tells nothing of a game, nor one with its moves left out.
        remembers = not (script.has_beliefs or script.gaps)
        self.hard_runs: deque[list[int]] = deque([[]], _MOST_REMEMBERED * remembers)

    def rule(self, setting: Setting, effort: int) -> Ruling:
        """A setting that needs more than `effort`, or too much memory, is left undecided."""
        self.program.stage.settings = dict(zip(self.names, map(value_of, setting), strict=True))
        attempt = None
        try:
            with budget.allowing(effort):
                if self._fails_a_hard_run():
                    return "refuted"
                return self._ruling(attempt := Attempt(self.script.solved(setting)), effort)
        except LimitReached as reached:
            if reached.limit == "time":
                raise
        with budget.share(_FORMULA_SHARE):
            if attempt and attempt.proof_by_formulas():
                return self._passed(attempt.script, effort)
        return "refuted" if attempt and attempt.has_failed else "undecided"

    def _ruling(self, attempt: Attempt, effort: int) -> Ruling:
        with suppress(NothingLeft):
            if (cases := attempt.failing_run()) is None:
                return self._passed(attempt.script, effort)
            self.hard_runs.appendleft(cases)
        return "refuted"

    def _passed(self, script: Script, effort: int) -> Ruling:
        with suppress(LimitReached), budget.allowing(effort):
            return "unchecked" if self.idle(script) else "proved"
        return "undecided"

    def _fails_a_hard_run(self) -> bool:
        for place, cases in enumerate(self.hard_runs):
            if self._fails(cases):
                del self.hard_runs[place]
                self.hard_runs.appendleft(cases)
                return True
        return False

    def _fails(self, cases: list[int]) -> bool:
        """The choices need not fit: whatever run they come to, its failure is a real one."""
        choices = iter(cases)

        def decide(fork: Fork) -> int:
            return next(choices, 0) % fork.offer.cases

        play = Play(self.program, decide)
        try:
            while not play.is_over and play.steps < _MOST_QUICK_STEPS:
                play.step()
        except (FalseClaim, Impossible):
            return True
        except Dropped:
            pass
        return False


@lru_cache(maxsize=2)
def _judge(search: str, script: Script) -> Judge:
    return Judge(script)


def rule_on(search: str, script: Script, settings: Sequence[Setting]) -> list[Ruling]:
    """A worker's task: rulings on as many of the settings as fit in a slice of time."""
    # A judge holds the state of a run, so each thread has its own.
    judge, rulings = _judge(f"{search} {get_ident()}", script), []
    slice_ends = time.monotonic() + SLICE_SECONDS
    with script.locating_errors():
        for setting in settings:
            try:
                rulings.append(judge.rule(setting, _EFFORT_EACH))
            except LimitReached as reached:
                raise CutShort(reached.limit, str(reached), rulings) from None
            if time.monotonic() > slice_ends:
                break
    return rulings
