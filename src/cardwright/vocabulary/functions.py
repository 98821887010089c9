"""How a function is declared, and what it may promise the prover.

A function that does not say what it `reads` is taken to read everything on the table, and one that
does not say what it `gives` may give anything. That is slow, but never wrong.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from cardwright.cards.orders import ORDERS
from cardwright.support.errors import ScriptError
from cardwright.table.table import NO_TABLE
from cardwright.table.values import Value

F = TypeVar("F", bound=Callable[..., Value])


_ASPECTS = "color", "suit", "value"


class Reads(Enum):
    """What is read of one argument."""

    FACES = auto()  # the faces of all its cards, in order
    HAND = auto()  # their faces, and the order makes no difference
    SIZE = auto()
    TOP = auto()  # nothing, but the first item is passed on
    BOTTOM = auto()
    PASSED = auto()  # nothing, but the items are passed on
    SORTED = auto()  # their faces, by which the items are put in order and passed on
    PLACE = auto()  # where the card lies
    FACING = auto()  # which way up it lies
    SOUGHT = auto()  # which card it is, to look for it in the argument that is AMONG or ALONG
    AMONG = auto()  # whether the card sought is there
    ALONG = auto()  # how far down it is


class Gives(Enum):
    WHOLE = auto()  # a whole number
    NUMBER = auto()
    FACE = auto()  # a written card
    PLAIN = auto()  # any one value that is no list, and no card on the table
    WHOLES = auto()  # a list of whole numbers
    FACES = auto()
    PLAINS = auto()
    ITEM = auto()  # an item of the first argument
    ITEMS = auto()  # a list of its items
    LISTS = auto()  # a list of lists of its items
    JOINED = auto()  # a list of the items of its items
    PILE = auto()


class PastSummary(Exception):
    """A total does not say enough about so many items, so they must be taken one by one."""


class Summary(NamedTuple):
    """How to work out a function of one list from running totals, kept in any order.

    No total is the empty list, which stands for no items at all.
    """

    of: Callable[[Any], Any]  # the total of one item
    merge: Callable[[Any, Any], Any]
    finish: Callable[[Any], Value] = lambda total: total


class Ranking(NamedTuple):
    """For a function that needs only the rank of each list: the greatest of some summaries."""

    summaries: tuple[Summary, ...]
    answer: Callable[..., Value]  # from a table and the ranks
    past: int = 0  # the size of list up to which the function's own summary serves


@dataclass(frozen=True, eq=False)
class Function:
    """`form` is like `rank(CARD[, LANGUAGE])`; with `…` the last argument may be repeated.

    `example` is a call and its value, where `pile p = [KD, 3S, AC]`. A function that is `by_faces`
    gives the same for a card on the table as for a written one. A `tally` is given its items one
    at a time, gives the same in any order, and takes no more once its answer is `final`.

    Its `rule` gives it as a formula, for proofs at every size: it takes an `Algebra`, and then
    values that may not be known. With None, such proofs go only as far as its arguments are known.
    """

    form: str
    work_out: Callable[..., Value]
    rule: Callable[..., Any] | None
    help: str = ""  # one without help is made by the parser, and no script can name it
    example: tuple[str, str] = ("", "")
    phrase: str = ""  # for a pupil, with {0} for the first argument, and [not ] where that would go
    reads: tuple[Reads, ...] | None = None  # the last goes for any further arguments too
    gives: Gives | None = None
    by_faces: bool = False
    tally: bool = False
    final: Value | None = None
    summary: Summary | None = None
    ranking: Ranking | None = None
    warnings: Callable[[str], list[str]] = lambda text: []  # about text written as its argument

    @cached_property
    def aspects(self) -> list[str]:
        """What it may read of a playing card, found by trying it on some."""
        if {Reads.HAND, Reads.SORTED} & {*(self.reads or ())}:
            return ["value"]
        if not (self.by_faces and self.takes(1)) or self.tally:
            return []
        try:
            answers = {face: self.work_out(NO_TABLE, face) for face in ORDERS["standard"]}
        except ScriptError:
            return []
        pairs = {
            name: {(getattr(face, name), x) for face, x in answers.items()} for name in _ASPECTS
        }
        return [name for name in _ASPECTS if len(pairs[name]) == len(dict(pairs[name]))][:1]

    def takes(self, arguments: int) -> bool:
        least = self.form.partition("[")[0].count(",") + 1
        return least <= arguments and ("…" in self.form or arguments <= self.form.count(",") + 1)


FUNCTIONS: dict[str, Function] = {}


def function(form: str, *, rule: Callable[..., Any] | None, **facts: Any) -> Callable[[F], F]:
    """Declares `work_out(table, *arguments)`, which must change nothing."""

    def declare(work_out: F) -> F:
        FUNCTIONS[form.partition("(")[0]] = Function(form, work_out, rule, **facts)
        return work_out

    return declare
