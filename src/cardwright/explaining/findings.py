"""What is found about a trick besides its outline: why it fails, or why there is no argument."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple


class Principle(StrEnum):
    """A label that an argument's facts earn."""

    CANCELLING = auto()
    NARROWING = auto()
    DIGITS = auto()
    COUNTING = auto()
    GILBREATH = auto()
    PARITY = auto()
    CYCLIC = auto()
    MIRROR = auto()
    MODULAR = auto()
    CODE = auto()


class Finding:
    """`views.why.mishaps` puts each kind into words."""


class When(NamedTuple):
    line: int
    turn: int  # of the outermost loop, or 0


@dataclass(frozen=True)
class Stopped(Finding):
    reason: str
