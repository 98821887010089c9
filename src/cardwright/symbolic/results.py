"""What reasoning in formulas hands back. It stands apart so that naming these does not load Z3."""

from __future__ import annotations

from dataclasses import dataclass


class Declined(Exception):
    """The script says something that has no formula. The message names it."""


class Unsure(Exception):
    """The solver gave up."""


@dataclass(frozen=True)
class Invariant:
    """Something that stays true through the loop at `line`. It is `about` piles or a variable.

    A "size" or "counter" changes by `step` each turn. The other kinds speak of any card that goes
    from the first pile to the last, or of any two that stay in one. Where a loop multiplies or
    closes in, `step` is the factor.
    """

    line: int
    kind: str
    about: tuple[str, ...]
    step: int | None = None
