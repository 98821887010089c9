"""A verdict from playing the script once on unknown cards, where that can be done."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING

from cardwright.core import syntax as s
from cardwright.engine.reports import tabulated
from cardwright.language.script import Script
from cardwright.prover.crib import Crib, crib
from cardwright.prover.proof import Proof
from cardwright.table.values import Value
from cardwright.vocabulary import MOVES

if TYPE_CHECKING:
    from cardwright.lifted.census import Census, Counted


def lifted_count(
    script: Script, with_failures: bool, liftings: list[int], is_patient: bool
) -> LiftedCount | None:
    """It is tried if the script mixes evenly, picks many cards or takes chances, and has a count.

    It uses up the first of the `liftings`, or all if more worlds would not help.
    """
    most_worlds = liftings.pop(0)
    moves = (MOVES[part.form].traffic for part in script.parts if isinstance(part, s.Move))
    looped = s.walk(*(part for part in script.parts if isinstance(part, s.Loop)))
    picks = (MOVES[part.form].traffic for part in looped if isinstance(part, s.Move))
    is_mixed = any(getattr(x, "evenly", False) for x in moves)
    is_mixed = is_mixed or any(getattr(x, "holds", False) for x in picks)
    is_risky = any(isinstance(part, s.Arm) and part.by_chance for part in script.parts)
    if (
        not (is_mixed or is_risky)
        or script.is_open_ended
        or script.unknowns
        or script.has(s.MustKnow)
    ):
        return None
    from cardwright.lifted.census import Census

    counted = (census := Census(script, with_failures, most_worlds, is_patient)).count()
    if census.is_spent:
        liftings.clear()
    return LiftedCount(census, counted, with_failures) if counted and counted.cases else None


class LiftedCount:
    def __init__(self, census: Census, counted: Counted, with_failures: bool) -> None:
        self._census, self._counted, self._with_failures = census, counted, with_failures
        self.may_be_stuck = census.may_be_stuck and counted.has_failed
        self.is_by_places = census.is_by_places
        # As whole numbers, which add up several times faster than fractions.
        scale = lcm(*(share.denominator for share in counted.shares.values()))
        self._weights = {
            outcome: share.numerator * (scale // share.denominator)
            for outcome, share in counted.shares.items()
        }
        self.probability = Fraction(self._weight(True), sum(self._weights.values()))

    def _weight(self, works: bool) -> int:
        return sum(weight for outcome, weight in self._weights.items() if outcome.works is works)

    def reports(self, works: bool) -> dict[str, dict[str, Fraction]]:
        """Among the runs that work, or among those that fail."""
        whole, reports = self._weight(works), {}
        for place, name in enumerate(self._census.program.report_slots):
            totals: Counter[Value | None] = Counter()
            for outcome, weight in self._weights.items():
                if outcome.works is works:
                    totals[outcome.reports[place]] += weight
            reports[name] = tabulated((x, Fraction(n, whole)) for x, n in totals.items())
        return reports

    def failing_run(self) -> list[int] | None:
        return self._census.earliest_failure()

    def _cribs(self) -> tuple[Crib, ...]:
        script, minds = self._census.script, self._census.minds
        assert minds
        return tuple(crib(script, one.claim, minds.answers(one)) for one in minds.divinations)

    def proof(self) -> Proof:
        """Without its counterexample."""
        cases, minds = self._counted.cases, self._census.minds
        failing = sum(number for outcome, number in cases.items() if not outcome.works)
        return Proof(
            "refuted" if failing else "proved",
            cases.total(),
            failing,
            self.probability,
            self.reports(True),
            failing_reports=self.reports(False) if self._with_failures else None,
            cribs=self._cribs() if minds and minds.is_small else (),
            _large_cribs=self._cribs if minds and not minds.is_small else None,
        )
