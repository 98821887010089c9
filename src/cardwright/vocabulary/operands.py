"""The kinds of value that a move takes. A move's parameters are annotated with these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from cardwright.support.errors import CardwrightError, ScriptError
from cardwright.support.wording import count_letters
from cardwright.table.coercions import (
    as_count,
    as_list,
    as_pile,
    as_piles,
    as_text,
    as_truth,
    as_whole,
)
from cardwright.table.handling import find_card
from cardwright.table.table import Table
from cardwright.table.values import At, Pile, Value


@dataclass(frozen=True, eq=False)
class Kind:
    label: str  # what stands for it in the reference
    convert: Callable[[Table, Value], object]
    rule: str = "sum"  # of the grammar
    is_destination: bool = False  # if so, a new name here starts as an empty pile


def _as_rhythm(table: Table, value: Value) -> object:
    from cardwright.dealing.notation import read_pattern  # few tricks need it

    text = as_text(table, value)
    try:
        return read_pattern(text)
    except CardwrightError as error:
        raise ScriptError(error.message, error.hint) from None


def _as_thing(table: Table, value: Value) -> At | Pile:
    return value if isinstance(value, Pile) else find_card(table, value)


COUNT = Kind("N", as_count)
POSITION = Kind("N", as_whole)
LETTERS = Kind("TEXT", lambda table, value: count_letters(as_text(table, value)))
RHYTHM = Kind('"UD"', _as_rhythm)
FACING = Kind("face up", lambda table, value: as_truth(value), "facing")
SOURCE = Kind("PILE", lambda table, value: as_pile(value))
TARGET = Kind("PILE", SOURCE.convert, is_destination=True)
SOURCES = Kind("PILE, PILE", lambda table, value: as_piles(value), "sources")
TARGETS = Kind("PILE, PILE", SOURCES.convert, "targets", is_destination=True)
THING = Kind("X", _as_thing)
OPTIONS = Kind("LIST", as_list, "value")
NAME = Kind("NAME", lambda table, value: value)

# An operand in [brackets] is None when it is left out.
Count: TypeAlias = Annotated[int, COUNT]
Position: TypeAlias = Annotated[int, POSITION]
Letters: TypeAlias = Annotated[int, LETTERS]  # text, which arrives as its number of letters
Rhythm: TypeAlias = Annotated[Any, RHYTHM]
Facing: TypeAlias = Annotated[bool | None, FACING]
Source: TypeAlias = Annotated[Pile, SOURCE]
Target: TypeAlias = Annotated[Pile, TARGET]
Sources: TypeAlias = Annotated[tuple[Pile, ...], SOURCES]
Targets: TypeAlias = Annotated[tuple[tuple[Pile, bool | None], ...], TARGETS]  # with facings
Thing: TypeAlias = Annotated[At | Pile, THING]  # a card, wherever it lies, or a whole pile
Choices: TypeAlias = Annotated[tuple[Any, ...], OPTIONS]
Slot: TypeAlias = Annotated[int, NAME]  # a new name, which arrives as its place in `table.values`
