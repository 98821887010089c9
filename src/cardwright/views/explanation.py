"""An explanation as users are handed it: in words, with formulas in the language's syntax."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardwright.explaining.scenes import Pictured
from cardwright.lesson.assembly import Lesson
from cardwright.lesson.checkpoints import Checkpoint
from cardwright.prover import Proof, Theorem
from cardwright.support.notebook import Drawable
from cardwright.support.wording import joined, ranges


@dataclass(frozen=True)
class Quantity:
    """A number, in every run that gets this far: a formula, (when, formula) cases, or neither."""

    possible: tuple[int, ...]
    formula: str | None = None
    cases: tuple[tuple[str, str], ...] = ()
    _letters: frozenset[str] = field(default=frozenset(), repr=False, compare=False)

    def __str__(self) -> str:
        if self.cases:
            (when, then), (_, otherwise) = self.cases
            return f"{then} if {when}, else {otherwise}"
        return self.formula or f"one of {ranges(self.possible)}"


@dataclass(frozen=True)
class Whereabouts:
    """Where a named card is. `piles` are those it may be in: none while it is held."""

    piles: tuple[str, ...]
    position: Quantity

    def __str__(self) -> str:
        if len(self.piles) == 1 and self.position.formula:
            return f"at {self.position} in {self.piles[0]}"
        return f"in {joined(self.piles, 'or')}, at {self.position}" if self.piles else "held"


@dataclass(frozen=True)
class Moment:
    """The table after one statement, or after a block in which runs go different ways.

    `loop` is the line of the outermost loop around it, and `lap` counts that loop's turns.
    """

    line: int
    statement: str
    sentence: str
    sizes: Mapping[str, Quantity]
    cards: Mapping[str, Whereabouts]
    loop: int | None = None
    lap: int | None = None
    fails: bool = False  # whether any run fails here
    is_statement: bool = True  # false for a whole block, or for naming a card to follow
    picture: Mapping[str, tuple[Pictured, ...]] = field(default_factory=dict, repr=False)
    _is_idle: bool = field(default=False, repr=False)  # it moves no card and makes no claim
    _letters: frozenset[str] = field(default=frozenset(), repr=False)  # those in the sentence


@dataclass(frozen=True)
class Explanation(Drawable):
    """`reasons` lead; `variables` say what the letters in the formulas stand for."""

    verdict: str
    reasons: tuple[str, ...]
    variables: Mapping[str, str]
    steps: tuple[Moment, ...] = field(repr=False)
    proof: Proof = field(repr=False)
    example: tuple[str, ...] = field(repr=False)  # the choices in the pictured run
    complete: bool = True  # false if the steps stop before the script does
    principles: tuple[str, ...] = ()  # the kinds of argument in the reasons
    theorem: Theorem | None = field(default=None, repr=False)  # if `every` was given
    idea: str | None = None  # at most three sentences
    outline: tuple[Checkpoint, ...] = field(default=(), repr=False)
    _lesson: Lesson = field(default=Lesson(), repr=False, compare=False)
