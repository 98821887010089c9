"""The record of one run, step by step."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from cardwright.cards.card import Card
from cardwright.support.notebook import Drawable
from cardwright.table.values import Plain

Kind = Literal["claim", "move", "knows"]


@dataclass(frozen=True)
class TableCard:
    """A card as it lies. `id` tells two cards with the same face apart, all through a run."""

    card: Card
    face_up: bool
    id: int


@dataclass(frozen=True)
class Choice:
    """A free choice: the name that it was given, or else the move, and what came of it."""

    line: int
    name: str
    value: Plain
    told: str
    prompt: str | None = None  # the patter just before it


@dataclass(frozen=True)
class Step:
    """A statement that was carried out, and the table after it.

    `names` gives the `id` of each card that has a name; `held` are picked and not yet put back.
    """

    line: int
    statement: str
    note: str | None
    choice: Choice | None
    piles: Mapping[str, tuple[TableCard, ...]]
    held: tuple[TableCard, ...]
    names: Mapping[str, int]
    used_at: tuple[int, ...] = ()  # in a move of one's own, the lines that led here
    said: str | None = None  # patter, with its values filled in


@dataclass(frozen=True)
class Failure:
    """Why a run failed. `facts` say what lay on the table instead."""

    line: int
    kind: Kind
    statement: str
    facts: tuple[str, ...]


@dataclass(frozen=True)
class Run(Drawable):
    """One performance. `replay` is the token that repeats it."""

    ok: bool
    failure: Failure | None
    replay: str
    choices: tuple[Choice, ...] = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    piles: Mapping[str, tuple[TableCard, ...]] = field(repr=False)
    reports: Mapping[str, Plain] = field(repr=False)
