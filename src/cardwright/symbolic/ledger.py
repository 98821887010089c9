"""All that is written down about the runs of a script, for the solver to read.

Every real run gives values to the unknowns that make all the `facts` true, and make one of the
`failures` true just if it fails. Values with none of the `doubts` true are those of a real run.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

import z3

from cardwright.support.budget import budget
from cardwright.support.solver import context
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    either,
    implies,
    key,
    no,
    raw,
    tidy,
)
from cardwright.symbolic.results import Declined, Invariant

_MOST_FACTS, _SMALL_POWERS = 20_000, 13

Offers = list[tuple[Test, Number]]
Powers = dict[int, tuple[tuple[Number, Number], ...]]  # for each base, exponents and values


@dataclass
class Guess:
    """An invariant that facts may rely on while `trusted`, until one of `breaches` can happen."""

    invariant: Invariant
    trusted: Test
    breaches: list[Test] = field(default_factory=list)


class Ledger:
    def __init__(self, powers: Powers | None = None) -> None:
        self.reached: Test = True  # whether the run has come this far
        self.facts: list[Test] = []
        self.failures: list[Test] = []
        self.drops: list[Test] = []
        self.doubts: list[Test] = []
        self.limits: list[tuple[Test, str]] = []
        self.where = ""  # the line in hand, in its author's words
        self.guesses: list[Guess] = []
        self.unknowns: list[Any] = []
        # Where each free choice is met, and the numbers that settle how many cases it has.
        self.offers: Offers = []
        # Two likely ways to fail: each choice, and each card that a claim is tried on, low or high.
        self.extremes: list[list[Test]] = []
        self.is_uneven = False  # whether runs may differ in which free choices they meet
        self.powers = dict(powers or {})
        self._is_quiet = False

    def number(self, name: str) -> Number:
        self.unknowns.append(z3.Int(f"{name}!{len(self.unknowns)}", context()))
        return Whole(self.unknowns[-1])

    def truth(self, name: str) -> Test:
        self.unknowns.append(z3.Bool(f"{name}!{len(self.unknowns)}", context()))
        return self.unknowns[-1]

    def power(self, base: int, exponent: Number) -> Number:
        """Of an exponent that is not negative. Large ones are known only by how they compare."""
        if isinstance(exponent := tidy(exponent), int) and exponent >= 0:
            return base**exponent
        term = z3.Function(f"{base}^", *[z3.IntSort(context())] * 2)(raw(exponent))
        value, met = Whole(term), self.powers.get(base, ())
        if any(key(value) == key(other) for _, other in met):
            self.doubt()
            return value
        facts = [implies(exponent == n, value == base**n) for n in range(_SMALL_POWERS)]
        facts.append(implies(exponent >= _SMALL_POWERS, value >= base**_SMALL_POWERS))
        facts.append(
            implies(exponent > 0, all_of(value % base == 0, (value - 1) % (base - 1) == 0))
        )
        for other in met:
            for (m, low), (n, high) in permutations([other, (exponent, value)]):
                facts.append(implies(all_of(m >= 0, n == m + 1), high == base * low))
                facts.append(implies(all_of(m >= 0, n > m + 1), high >= base**2 * low))
        self.powers[base] = (*met, (exponent, value))
        self.note(all_of(*facts), True)
        self.doubt()
        return value

    def note(self, fact: Test, where: Test | None = None) -> None:
        budget.check(100)
        if len(self.facts) > _MOST_FACTS:
            raise Declined("so many cards at once")
        self.facts.append(implies(self.reached if where is None else where, fact))

    def need(self, test: Test) -> None:
        """The run fails here unless the test holds."""
        if not (self._is_quiet or test is True):
            self.failures.append(all_of(self.reached, no(test)))
            self.reached = all_of(self.reached, test)

    def expect(self, test: Test) -> None:
        """Otherwise the script has a mistake, which bars a proof but is no failing run."""
        if not (self._is_quiet or test is True):
            self.doubts.append(all_of(self.reached, no(test)))
            self.need(test)

    def limit(self, test: Test, otherwise: str) -> None:
        """The formulas follow only runs in which the test holds, so that must be all of them."""
        self.limits.append((all_of(self.reached, no(test)), f"{self.where} has {otherwise}"))

    def assume(self, test: Test) -> None:
        self.drops.append(all_of(self.reached, no(test)))
        self.reached, self.is_uneven = all_of(self.reached, test), True

    def doubt(self) -> None:
        """From here the formulas allow more than real runs can do."""
        self.doubts.append(self.reached)

    @contextmanager
    def one_way_to_offer(self, ways: list[Offers]) -> Iterator[None]:
        """Sets aside in `ways` what a move offers if its operands mean certain piles."""
        before, self.offers = self.offers, []
        yield
        ways.append(self.offers)
        self.offers = before

    def offer_any(self, ways: list[Offers]) -> None:
        """They are one choice, so its cases must be compared from one way to another."""
        for (reached, amount), *others in zip(*ways, strict=True):
            for there, other in others:
                reached, amount = any_of(reached, there), either(there, other, amount)
            self.offers.append((reached, amount))

    @contextmanager
    def only_if(self, test: Test) -> Iterator[None]:
        before = self.reached
        self.reached = within = all_of(before, test)
        yield
        is_whole = self.reached is within
        self.reached = before if is_whole else any_of(self.reached, all_of(before, no(test)))

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """For working out again something whose failures have been noted already."""
        before, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = before
