"""What is known of a trick over whole ranges of settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from cardwright.language.trick import Trick
from cardwright.prover.proof import Claim, Counterexample
from cardwright.support.notebook import Drawable
from cardwright.symbolic.results import Invariant


@dataclass(frozen=True)
class Theorem(Drawable):
    """`condition` is proved to be true of just the settings that work. A `guess` is not.

    `first_failure` is only the first that was found, unless it `is_first`. `reason` says why there
    is no condition. The `invariants` are those that the proof found of each loop.
    """

    verdict: Literal["proved", "refuted", "undecided"]
    condition: str | None = None
    first_failure: Mapping[str, int] | None = None
    guess: str | None = None
    reason: str | None = None
    is_first: bool = field(default=True, repr=False)
    counterexample: Counterexample | None = field(default=None, repr=False)
    checked: tuple[tuple[Mapping[str, int], str], ...] = field(default=(), repr=False)
    invariants: tuple[Invariant, ...] = field(default=(), repr=False)
    ranges: Mapping[str, str] = field(default_factory=dict, repr=False)
    trick: Trick | None = field(default=None, repr=False, compare=False)
    claims: tuple[Claim, ...] = field(default=(), repr=False)
