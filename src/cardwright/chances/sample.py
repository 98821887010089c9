"""Counting how random runs end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from typing import TypeAlias

from cardwright.engine.reports import tabulated
from cardwright.engine.sampler import Outcome, Sampler
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.table.stage import Answers
from cardwright.table.values import Value

Reports: TypeAlias = dict[str, dict[str, Fraction]]


class Sample:
    """The runs so far, so that a limit need not lose them. Dropped runs are drawn again.

    With no `answers`, each `knows` is judged from these runs alone.
    """

    def __init__(self, script: Script, answers: Answers | None, seed: int) -> None:
        self._sampler = Sampler(script, answers, Random(seed))
        self._outcomes: Counter[Outcome] = Counter()
        self.runs = 0

    @property
    def has_guessed(self) -> bool:
        """Whether a run passed a `knows` only because no other run here contradicts it."""
        return any(outcome.doubts for outcome, _ in self._judged())

    def grow(self, runs: int, is_enough: Callable[[], bool]) -> None:
        run, outcomes = self._sampler.run, self._outcomes
        while self.runs < runs and not (self.runs and is_enough()):
            outcome = run()
            if outcome.works is not None or outcome.doubts:
                outcomes[outcome] += 1
                self.runs += outcome.works is not None

    def count(self, works: bool) -> int:
        return sum(runs for outcome, runs in self._judged() if outcome.works is works)

    def reports(self, works: bool) -> Reports:
        """Each report among the runs that work, or among those that fail."""
        found = [(one.reports, runs) for one, runs in self._judged() if one.works is works]
        total, reports = sum(runs for _, runs in found), {}
        for place, name in enumerate(self._sampler.report_names):
            values: Counter[Value | None] = Counter()
            for reported, runs in found:
                values[reported[place]] += runs
            budget.check_output(len(values))
            reports[name] = tabulated((v, Fraction(runs, total)) for v, runs in values.items())
        return reports

    def _judged(self) -> Iterator[tuple[Outcome, int]]:
        """A run fails at a `knows` even if the run that looks the same came after it."""
        answers = self._sampler.answers
        for outcome, runs in self._outcomes.items():
            for claim, seen, reports in outcome.doubts:
                if len(answers[claim][seen]) > 1:
                    outcome = Outcome(False, reports)
                    break
            yield outcome, runs
