"""The verdict on a trick."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from cardwright.core import syntax as s
from cardwright.engine.record import Choice, Failure, Run
from cardwright.language.trick import Trick
from cardwright.prover.crib import Crib
from cardwright.support.limits import Limit
from cardwright.support.notebook import Drawable
from cardwright.symbolic.results import Invariant

if TYPE_CHECKING:
    from cardwright.deciding.leaks import Leak
    from cardwright.deciding.strategy import Strategy


@dataclass(frozen=True)
class Counterexample(Failure):
    """A run that fails. It has been replayed with real cards; `run` is that replay."""

    choices: tuple[Choice, ...]
    replay: str
    run: Run = field(repr=False)
    look_alike: Run | None = field(
        default=None, repr=False
    )  # for `knows`: same sights, other value
    # The places in `choices` of those whose outcome plays no part.
    idle: frozenset[int] = field(default=frozenset(), repr=False)

    @classmethod
    def _of(cls, run: Run) -> Counterexample:
        if run.failure is None:
            raise AssertionError(f"the counterexample {run.replay} does not fail with real cards")
        return cls(**vars(run.failure), choices=run.choices, replay=run.replay, run=run)


@dataclass(frozen=True)
class Claim:
    """One thing that a script claims. It is not `checked` if no run ever puts it to the test."""

    line: int
    test: str
    checked: bool
    _test: s.Expression = field(repr=False, compare=False)


@dataclass(frozen=True)
class Growth:
    """A part of the table that takes too many forms. A pile or a variable has a `name`."""

    kind: Literal["order", "cards", "value", "total", "observed", "mixing"]
    name: str | None = None


@dataclass(frozen=True)
class Proof(Drawable):
    """The verdict, with exact counts. `probability` is that of a run that does not fail.

    If a `limit` was reached, `reason` says where, and what was not worked out is None.
    Runs that may go on for any number of turns have no count, and no reports.
    With decisions, all this is under the `strategy` that fails least.
    """

    verdict: Literal["proved", "refuted", "undecided"]
    cases: int | None = None
    failing: int | None = None
    probability: Fraction | None = None
    reports: Mapping[str, Mapping[str, Fraction]] = field(default_factory=dict)
    counterexample: Counterexample | None = None
    limit: Limit | None = None
    reason: str | None = None
    cribs: tuple[Crib, ...] = field(default=(), repr=False)
    trick: Trick | None = field(default=None, repr=False, compare=False)
    failing_reports: Mapping[str, Mapping[str, Fraction]] | None = field(default=None, repr=False)
    growing: tuple[Growth, ...] = field(default=(), repr=False)
    tried: int = field(default=0, repr=False, compare=False)  # random runs, none of which failed
    by_formulas: bool = field(default=False, repr=False)  # and not by counting states
    by_outline: bool = field(default=False, repr=False)
    invariants: tuple[Invariant, ...] = field(default=(), repr=False)
    claims: tuple[Claim, ...] = field(default=(), repr=False)
    strategy: Strategy | None = field(default=None, repr=False, compare=False)
    leak: Leak | None = field(default=None, repr=False)
    _large_cribs: Callable[[], tuple[Crib, ...]] | None = field(
        default=None, repr=False, compare=False
    )

    def with_cribs(self) -> Proof:
        """With its crib sheets, even if they were too large to be made unasked."""
        return (
            replace(self, cribs=self._large_cribs(), _large_cribs=None)
            if self._large_cribs
            else self
        )
