"""How often a trick works: exactly if that can be had, and otherwise by sampling."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from cardwright.chances.result import Odds as Odds
from cardwright.chances.result import wilson as wilson
from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.language.trick import Trick, script_of
from cardwright.prover import Attempt, Progress, answers_for, checked_claims, impossible_move
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, ScriptError
from cardwright.support.limits import LimitReached
from cardwright.table.stage import Answers

if TYPE_CHECKING:
    from cardwright.chances.sample import Sample

SAMPLES = 100_000
_EXACT_SHARE = 0.75
# Of the time limit, as effort. A sample that ended by the clock would not repeat with its seed.
_SAMPLING_SHARE = 0.15
_PATIENCE, _GLANCE = 0.3, 0.2  # seconds before an early answer is sampled, and spent on it
_GLANCE_EFFORT = _KNOWS_EFFORT = 500_000

_OPEN_ENDED = (
    "nothing says how many turns a spectator takes at `repeat any number of times`. "
    "Use `prove` to see whether it always works, or give the loop a count"
)
_UNKNOWABLE = (
    "a sample cannot tell how often a `knows` holds, since the runs that look the same may not be "
    "in it{}. Try `prove`, or the same trick with fewer cards"
)


def odds(
    trick: Trick,
    *,
    samples: int | None = None,
    seed: int = 0,
    failing: bool = False,
    play: Mapping[str, str] | None = None,
    timeout: float | None = limits.SECONDS,
    memory: int | None = limits.MEGABYTES,
    progress: Progress | None = None,
    sampling: Callable[[int, int], None] | None = None,
    early: Callable[[Odds], None] | None = None,
) -> Odds:
    """Exact odds or, if `samples` is given or exact work reaches a limit, sampled ones.

    Exact work has three quarters of the time; sampling stops at the limit with the runs it has.
    With `failing`, the reports among the runs that fail are given too.
    `play` states how to make each decision, in place of the best way: {"guess": "seen[1]"}.
    `progress` is as for `prove`; `sampling` is told how many runs have been made, and of how many.
    If exact work proves long, `early` is given a sampled answer to be going on with.
    """
    if samples is not None and samples < 1:
        raise CardwrightError(f"samples must be at least 1, not {samples}")
    script = script_of(trick)
    with budget.limited(timeout, memory), script.locating_errors():
        if script.is_open_ended:
            return Odds(
                False, None, {}, reason=_OPEN_ENDED, failing_reports={} if failing else None
            )
        question = _Question(script, seed, failing, sampling)
        answer = partial(
            _Question.answer, samples=samples, timeout=timeout, progress=progress, early=early
        )
        if not (script.has_beliefs or script.goal or play):
            return answer(question)
        from cardwright.chances.games import game_odds

        return game_odds(script, play, lambda played: answer(replace(question, script=played)))


def _answers_if_quick(script: Script) -> Answers | None:
    with suppress(LimitReached), budget.share(0.5), budget.allowing(_KNOWS_EFFORT):
        return answers_for(script)
    return None


@dataclass
class _Question:
    script: Script
    seed: int
    failing: bool
    sampling: Callable[[int, int], None] | None

    def answer(
        self,
        samples: int | None,
        timeout: float | None,
        progress: Progress | None,
        early: Callable[[Odds], None] | None,
    ) -> Odds:
        if samples is not None:
            return self.sampled(samples, _answers_if_quick(self.script))
        try:
            with budget.share(_EXACT_SHARE):
                return self.exact(self.glancing(progress, early) if early else progress)
        except LimitReached as reached:
            reason = f"exact work stopped because {reached}"
        effort = timeout * _SAMPLING_SHARE * 1e6 if timeout else math.inf
        return self.sampled(SAMPLES, None, effort, reason)

    def exact(self, progress: Progress | None) -> Odds:
        attempt = Attempt(self.script, progress, with_failures=self.failing)
        found = attempt.odds()
        if found[0] == 1:
            checked_claims(self.script)
        failures = attempt.failing_reports() if self.failing else None
        return Odds(
            True,
            *found,
            failing_reports=failures,
            impossible=impossible_move(self.script, False) if attempt.may_be_stuck else None,
            _has_claim=self.script.has(s.Claim),
        )

    def sampled(
        self, runs: int, answers: Answers | None, effort: float = math.inf, *reasons: str
    ) -> Odds:
        sample, tell = self._sample(answers), self.sampling
        most = budget.spent + effort
        try:
            with budget.reporting((lambda: tell(sample.runs, runs)) if tell else None):
                sample.grow(runs, lambda: budget.spent > most)
        except LimitReached as reached:
            if reached.limit == "steps" or not sample.runs:
                raise
            reasons += (f"sampling stopped early because {reached}",)
        if not sample.count(False):
            with suppress(LimitReached), budget.allowing(_KNOWS_EFFORT):
                checked_claims(self.script)
            return self._odds_in(sample, *reasons)
        return replace(
            self._odds_in(sample, *reasons), impossible=impossible_move(self.script, True)
        )

    def glancing(self, progress: Progress | None, early: Callable[[Odds], None]) -> Progress:
        """Exact work cannot be resumed, so the early sample is taken while it reports progress."""
        due = monotonic() + _PATIENCE

        def report(line: int, states: int) -> None:
            nonlocal due
            if monotonic() >= due:
                due = math.inf
                with budget.aside():
                    if found := self._glance():
                        early(found)
            if progress:
                progress(line, states)

        return report

    def _glance(self) -> Odds | None:
        """A mistake or an endless run is left for the final answer to tell of."""
        sample = None
        try:
            with budget.allowing(_GLANCE_EFFORT):
                sample, end = self._sample(None), monotonic() + _GLANCE
                sample.grow(SAMPLES // 10, lambda: monotonic() > end)
        except ScriptError:
            return None
        except LimitReached as reached:
            if reached.limit != "steps":
                raise
        return self._odds_in(sample) if sample and sample.runs and not sample.has_guessed else None

    def _sample(self, answers: Answers | None) -> Sample:
        from cardwright.chances.sample import Sample  # which an exact answer need not wait for

        return Sample(self.script, answers, self.seed)

    def _odds_in(self, sample: Sample, *reasons: str) -> Odds:
        wins = sample.count(True)
        runs = wins + sample.count(False)
        if sample.has_guessed:
            most = math.ceil(100 * wilson(wins, runs)[1])
            bound = f". It shows only that the trick very likely works at most {most}% of the time"
            reason = "; ".join([*reasons, _UNKNOWABLE.format(bound * (most < 100))])
            return Odds(False, None, {}, runs, seed=self.seed, reason=reason)
        return Odds(
            False,
            Fraction(wins, runs),
            sample.reports(True),
            runs,
            *wilson(wins, runs),
            self.seed,
            "; ".join(reasons) or None,
            sample.reports(False) if self.failing else None,
            _has_claim=self.script.has(s.Claim),
        )
