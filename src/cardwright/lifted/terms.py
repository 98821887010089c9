"""Values that depend on unknown cards, as a circuit in which equal terms are one object.

Every gate is one of the engine's own functions, so a term means just what it means in a run.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import repeat, takewhile
from typing import Any, NamedTuple, TypeAlias

from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.operators import tidy_number
from cardwright.table.values import FALSE, TRUE, Truth

Lifted: TypeAlias = Any  # a term, or a value that is known

_SORTS: dict[type, type] = {Truth: Truth, int: Fraction, Fraction: Fraction}


class OutOfReach(Exception):
    """The script does something that this way of counting cannot follow."""


class Poison:
    """What a value comes to if working it out would end the run."""


STUCK, MISTAKE = Poison(), Poison()


@dataclass(frozen=True, eq=False)
class Source:
    """A free choice left open: some `items` in any order, or a set of so many `taken` from them.

    A chance is one of true and false, with the `odds` of true.
    """

    items: tuple[Hashable, ...]
    domain: tuple[Hashable, ...]  # the different items
    taken: int | None = None
    odds: Fraction | None = None


class Slot(NamedTuple):
    source: Source
    place: int


class Term:
    """`possible` covers its values, if they are few. It `is_sound` if none can be poison.

    `sort` is `Truth` or `Fraction` if every value but poison is a truth, or a number.
    """

    __slots__ = ("is_sound", "possible", "sort")

    def __init__(self, possible: tuple[Any, ...] | None, sort: type | None, is_sound: bool) -> None:
        self.possible, self.sort, self.is_sound = possible, sort, is_sound


class Row(Term):
    """A value for each item of a source's domain."""

    __slots__ = ("values",)

    def __init__(self, values: tuple[Any, ...]) -> None:
        super().__init__(*summary_of(values))
        self.values = values


class Lookup(Term):
    """It depends on one unknown card alone."""

    __slots__ = ("row", "slot")

    def __init__(self, slot: Slot, row: Row) -> None:
        super().__init__(row.possible, row.sort, row.is_sound)
        self.slot, self.row = slot, row


class Gate(Term):
    """`table` is looked up by the tuple of the operands' values."""

    __slots__ = ("arms", "negates", "operands", "table")
    operands: tuple[Term, ...]
    table: Memo[tuple[Any, ...], Any]
    arms: tuple[Lifted, Lifted] | None  # if its first operand only chooses between these
    negates: Term | None

    def settled(self, value_of: Callable[[Term], Any], unknown: object) -> Any:
        """Its value from those of the operands that it needs, any of which may be `unknown`."""
        if self.arms and (test := value_of(self.operands[0])) in (TRUE, FALSE):
            arm = self.arms[test is FALSE]
            return value_of(arm) if isinstance(arm, Term) else arm
        values = tuple(takewhile(lambda value: value is not unknown, map(value_of, self.operands)))
        return self.table[values] if len(values) == len(self.operands) else unknown


class Fold(Term):
    """Its `operands` merged in order, and then a known value, the `rest`."""

    __slots__ = ("monoid", "operands", "rest")
    monoid: Monoid
    operands: tuple[Term, ...]
    rest: Any


class Monoid:
    """A way to merge values whose order does not matter, unless it `stops` at the first to decide.

    Merged `anyhow`, poison always wins. So that gives the right value, or else poison.
    """

    def __init__(
        self, merge: Callable[[Any, Any], Any], unit: Any, sort: type | None, stops: bool = False
    ) -> None:
        self.unit, self.sort, self.stops, self._merge = unit, sort, stops, merge
        self.anyhow: Memo[tuple[Any, ...], Any] = Memo(self._anyhow, 200_000)
        self.in_order = Memo(lambda xs: xs[xs[0] is unit]) if stops else self.anyhow

    def _anyhow(self, pair: tuple[Any, ...]) -> Any:
        one, other = pair
        if one == self.unit or other == self.unit:
            return other if one == self.unit else one
        if type(one) is Poison or type(other) is Poison:
            return one if type(one) is Poison else other
        try:
            return self._merge(one, other)
        except ScriptError:
            return MISTAKE

    def repeated(self, times: Any, value: Any) -> Any:
        """`times` is a count, or a truth."""
        if type(times) is Poison:
            return times
        copies = int(times is TRUE) if isinstance(times, Truth) else times
        return reduce(lambda a, b: self.anyhow[a, b], [value] * copies, self.unit)


ALL = Monoid(lambda a, b: FALSE, TRUE, Truth, stops=True)
ANY = Monoid(lambda a, b: TRUE, FALSE, Truth, stops=True)
SUM = Monoid(lambda a, b: tidy_number(a + b), 0, Fraction)
UP_TO_TWO = Monoid(lambda a, b: 2, 0, Fraction)


def sort_of(value: Lifted) -> type | None:
    if isinstance(value, Term):
        return value.sort
    return _SORTS.get(type(value))


def is_sound(value: Lifted) -> bool:
    return value.is_sound if isinstance(value, Term) else type(value) is not Poison


def possible(value: Lifted) -> tuple[Any, ...] | None:
    return value.possible if isinstance(value, Term) else (value,)


def summary_of(values: Iterable[Any]) -> tuple[tuple[Any, ...], type | None, bool]:
    different = tuple(dict.fromkeys(values))
    types = {*map(type, different)}
    sorts = {_SORTS.get(one) for one in types - {Poison}}
    return different, sorts.pop() if len(sorts) == 1 else None, Poison not in types


def below(root: Term) -> list[Term]:
    """Every term that `root` rests on, each after its operands."""
    done: dict[Term, None] = {}
    stack = [(root, False)]
    while stack:
        term, is_ready = stack.pop()
        if is_ready or isinstance(term, Lookup):
            done[term] = None
        elif term not in done and isinstance(term, Gate | Fold):
            stack += [(term, True), *zip(reversed(term.operands), repeat(False))]
    return list(done)


def plainly_implies(one: Lifted, other: Lifted) -> bool:
    """Whether their shapes show it, as when one asks for the same thing among fewer cards."""
    if one is other or not (is_sound(one) and is_sound(other)):
        return one is other
    if isinstance(one, Gate) and isinstance(other, Gate):
        return bool(one.negates and other.negates) and plainly_implies(other.negates, one.negates)
    for monoid, fewer, more in (ANY, one, other), (ALL, other, one):
        if isinstance(more, Fold) and more.monoid is monoid:
            some, others = parts_of(monoid, fewer), parts_of(monoid, more)
            if {*some} <= {*others}:
                return True
            pairs = (parts_of(monoid, one), parts_of(monoid, other))
            if len(some) == len(others) and all(map(plainly_implies, *pairs)):
                return True
    return False


def unshuffled(value: Lifted) -> Any:
    """What it comes to in the run in which every source keeps its first order."""
    found: dict[Term, Any] = {}
    for term in below(value) if isinstance(value, Term) else ():
        if isinstance(term, Lookup):
            source, place = term.slot
            found[term] = term.row.values[source.domain.index(source.items[place])]
        elif isinstance(term, Gate):
            found[term] = term.table[tuple(found[x] for x in term.operands)]
        elif isinstance(term, Fold):
            merge, parts = term.monoid.in_order, (*(found[x] for x in term.operands), term.rest)
            found[term] = reduce(lambda a, b: merge[a, b], parts)
    return found[value] if found else value


def equality(value: Any, other: Any) -> Truth:
    return TRUE if value == other else FALSE


def parts_of(monoid: Monoid, value: Lifted) -> Sequence[Lifted]:
    is_alike = isinstance(value, Fold) and value.monoid is monoid
    return (*value.operands, value.rest) if is_alike else (value,)
