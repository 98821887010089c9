"""Formulas in the spectator's choices, as trees. `views.algebra` writes them out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Sign: TypeAlias = Literal["is", "is not", "<=", ">"]
_OPPOSITES: dict[Sign, Sign] = {"is": "is not", "is not": "is", "<=": ">", ">": "<="}


@dataclass(frozen=True)
class Divided:
    inner: Formula
    operator: Literal["div", "mod"]
    by: int


Term: TypeAlias = str | Divided  # text is a letter


@dataclass(frozen=True)
class Formula:
    """Whole multiples of some terms, and a constant."""

    terms: tuple[tuple[int, Term], ...] = ()
    constant: int = 0

    @classmethod
    def of(cls, terms: Sequence[Term], coefficients: Sequence[int]) -> Formula:
        """The last coefficient is the constant."""
        *factors, constant = coefficients
        return cls(tuple(pair for pair in zip(factors, terms, strict=True) if pair[0]), constant)

    @property
    def letters(self) -> list[str]:
        """Each letter, as often as it is written."""
        inner = ([t] if isinstance(t, str) else t.inner.letters for _, t in self.terms)
        return [letter for letters in inner for letter in letters]

    @property
    def size(self) -> int:
        """How many letters and numbers it takes to write."""
        terms = (1 if isinstance(t, str) else 1 + t.inner.size for _, t in self.terms)
        return sum(terms) + sum(abs(c) != 1 for c, _ in self.terms) + bool(self.constant)


def alone(term: Term) -> Formula:
    return Formula(((1, term),))


@dataclass(frozen=True)
class Condition:
    left: Formula
    sign: Sign
    right: Formula

    @property
    def opposite(self) -> Condition:
        return Condition(self.left, _OPPOSITES[self.sign], self.right)


@dataclass(frozen=True)
class Amount:
    """A number, in every run that gets this far: a formula, (when, formula) cases, or neither."""

    possible: tuple[int, ...]
    formula: Formula | None = None
    cases: tuple[tuple[Condition, Formula], ...] = ()


@dataclass(frozen=True)
class Location:
    """Where a named card is. `piles` are those it may be in: none while it is held."""

    piles: tuple[str, ...]
    position: Amount
