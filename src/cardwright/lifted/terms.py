"""Values that depend on unknown cards, as a circuit in which equal terms are one object.

Every gate is one of the engine's own functions, so a term means just what it means in a run.
Wordings that come to the same thing tend to come to the same term: a loop that keeps a total, a
`sum` over a pile and a chain of `+` are all one `Fold`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import product, repeat, takewhile
from math import prod
from typing import Any, NamedTuple, TypeAlias, cast

from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.coercions import as_truth
from cardwright.table.operators import subtract, tidy_number
from cardwright.table.table import NO_TABLE, NotConstant
from cardwright.table.values import FALSE, TRUE, Impossible, Truth

Lifted: TypeAlias = Any  # a term, or a value that is known

_FEW_VALUES = 256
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
        super().__init__(*_summary(values))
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
_DUAL = {ALL: ANY, ANY: ALL}
UP_TO_TWO = Monoid(lambda a, b: 2, 0, Fraction)


def sort_of(value: Lifted) -> type | None:
    if isinstance(value, Term):
        return value.sort
    return _SORTS.get(type(value))


def is_sound(value: Lifted) -> bool:
    return value.is_sound if isinstance(value, Term) else type(value) is not Poison


def possible(value: Lifted) -> tuple[Any, ...] | None:
    return value.possible if isinstance(value, Term) else (value,)


def _summary(values: Iterable[Any]) -> tuple[tuple[Any, ...], type | None, bool]:
    different = tuple(dict.fromkeys(values))
    types = {*map(type, different)}
    sorts = {_SORTS.get(one) for one in types - {Poison}}
    return different, sorts.pop() if len(sorts) == 1 else None, Poison not in types


class Terms:
    """Makes terms. It keeps the first `mistake` that any of them could come to."""

    def __init__(self) -> None:
        self.mistake: ScriptError | None = None
        self.seen: set[Slot] = set()
        self.unknown = Memo(self._unknown)  # the card at a place in a source
        self._rows = Memo(Row)
        self._domains: Memo[Source, Row] = Memo(lambda source: self._rows[source.domain])
        self._lookups: Memo[tuple[Slot, Row], Lookup] = Memo(lambda key: Lookup(*key))
        self.rests: set[Row] = set()  # those that have been totalled by what is gone
        self.has_twins = False  # whether some face has been laid out twice
        self.derived: list[Lifted] = []  # the faces of cards that are one or another
        self._negations = Memo(self._negated)
        self._negated_rows = Memo[Row, Row](
            lambda row: self._rows[tuple(map(Memo(self._negated).__getitem__, row.values))]
        )
        self.inverses: dict[Source, Source] = {}
        self._tables: dict[Hashable, Memo[tuple[Any, ...], Any]] = {}
        self._made: dict[Hashable, Lifted] = {}

    def _unknown(self, spot: tuple[Source, int]) -> Lifted:
        self.seen.add(slot := Slot(*spot))
        return self._lookup(slot, self._domains[slot.source])

    def looked_up(self, slot: Slot, values: tuple[Any, ...]) -> Lifted:
        """By the item that is in the slot."""
        return self._lookup(slot, self._rows[values])

    def moved(self, value: Lifted, slot: Slot) -> Lifted:
        """A value that rests on one card, as it would be for another."""
        return self._lookups[slot, value.row] if isinstance(value, Lookup) else value

    def apply(
        self, function: Callable[..., Any], *operands: Lifted, sort: type | None = None
    ) -> Lifted:
        """`function(table, *operands)`, which needs no table. Poison is passed on."""
        return self._gate(function, True, operands, sort)

    def choose(self, function: Callable[..., Any], *operands: Lifted) -> Lifted:
        """`function(*operands)`, which is given poison like any other value."""
        return self._gate(function, False, operands, None)

    def one_if_in(self, values: frozenset[Any], items: Iterable[Lifted]) -> Iterator[Lifted]:
        """For each item. Cards that are alike but for their slots are gone through only once."""
        marks = Memo[Row, Row](
            lambda row: self._rows[tuple([_one_if_in(x, values) for x in row.values])]
        )
        for x in items:
            yield (
                self._lookup(x.slot, marks[x.row])
                if isinstance(x, Lookup)
                else self.choose(_one_if_in, x, values)
            )

    def truth(self, value: Lifted) -> Lifted:
        return value if sort_of(value) is Truth else self.apply(_as_test, value, sort=Truth)

    def negated(self, test: Lifted) -> Lifted:
        return self._negations[test] if isinstance(test, Term) else self._negated(test)

    def _negated(self, test: Lifted) -> Lifted:
        if isinstance(test, Lookup):
            return self._lookup(test.slot, self._negated_rows[test.row])
        if isinstance(test, Fold) and test.is_sound and test.monoid in _DUAL and _is_flat(test):
            return self.fold(_DUAL[test.monoid], map(self.negated, test.operands))
        if isinstance(test, Gate) and test.negates:
            return test.negates
        return self.apply(_negation, test, sort=Truth)

    def negative(self, number: Lifted) -> Lifted:
        return self.fold(
            SUM, (self.apply(subtract, 0, x, sort=Fraction) for x in _parts(SUM, number))
        )

    def among(self, values: Iterable[Any], made: Lifted) -> Lifted:
        """Notes that a term can have no other values than these."""
        if isinstance(made, Term) and made.possible is None:
            made.possible, made.sort, made.is_sound = _summary(values)
        return made

    def soundness(self, value: Lifted) -> Lifted:
        return (
            TRUE if is_sound(value) else self.typed(self.choose(_is_no_poison, value), Truth, True)
        )

    def when(self, test: Lifted, then: Lifted, otherwise: Lifted) -> Lifted:
        if not isinstance(test, Term):
            return then if test is TRUE else otherwise if test is FALSE else test
        if test.is_sound and then == otherwise:
            return then
        sorts = {sort_of(then), sort_of(otherwise)}
        if sorts == {Truth} and is_sound(then) and is_sound(otherwise):
            if isinstance(then, Truth):
                test, then, otherwise = self.negated(test), otherwise, then
            if isinstance(otherwise, Truth):
                monoid = ALL if otherwise is FALSE else ANY
                return self.fold(monoid, [test if monoid is ALL else self.negated(test), then])
        if sorts in ({Truth}, {Fraction}) and (found := self._factored(test, then, otherwise)):
            return found[0]
        ways = possible(then), possible(otherwise)
        made = self.choose(_either, test, then, otherwise)
        if ways[0] and ways[1]:
            self.among([*ways[0], *ways[1], *[STUCK, MISTAKE] * (not test.is_sound)], made)
        are_sound = all(map(is_sound, (test, then, otherwise)))
        return self.typed(made, sorts.pop() if len(sorts) == 1 else None, are_sound)

    def _factored(self, test: Term, then: Lifted, otherwise: Lifted) -> list[Lifted]:
        """What both ways have in their totals is taken out: `if … : let n = n + 1`."""
        monoid = next((x.monoid for x in (then, otherwise) if isinstance(x, Fold)), SUM)
        are_sound = all(map(is_sound, (test, then, otherwise)))
        if monoid not in (SUM, ALL, ANY) or monoid.sort is not sort_of(then) or not are_sound:
            return []
        if monoid is SUM and isinstance(otherwise, Lookup):  # a step that was merged into it
            step = self.fold(SUM, [then, self.negative(otherwise)])
            if not isinstance(step, Term):
                return [self.fold(SUM, [otherwise, self.when(test, step, 0)])]
        one, other = (Counter(_parts(monoid, value)) for value in (then, otherwise))
        shared = Counter({part: n for part, n in (one & other).items() if isinstance(part, Term)})
        if not shared:
            return []
        rests = (self.fold(monoid, [*(parts - shared).elements()]) for parts in (one, other))
        return [self.fold(monoid, [*shared.elements(), self.when(test, *rests)])]

    def fold(self, monoid: Monoid, values: Iterable[Lifted]) -> Lifted:
        terms: list[Term] = []
        rest = monoid.unit
        for part in (part for value in values for part in _parts(monoid, value)):
            if isinstance(part, Term):
                terms.append(part)
            elif (rest := monoid.in_order[rest, part]) is not monoid.unit and monoid.stops:
                break
        budget.check(1 + len(terms) // 4)
        are_sound = all(term.is_sound for term in terms)
        if not terms or (are_sound and monoid.stops and rest is not monoid.unit):
            return rest
        if are_sound and monoid in _DUAL and (plainer := self._absorbed(monoid, terms)) != terms:
            return self.fold(monoid, plainer)
        operands = self._by_card(monoid, terms, are_sound)
        if not operands[1:] or not all(isinstance(part, Term) for part in operands):
            if operands[1:]:
                return self.fold(monoid, [*operands, rest])
            return operands[0] if rest == monoid.unit else self._merged(monoid, operands[0], rest)
        if (key := (monoid, rest, *operands)) not in self._made:
            made = self._made[key] = Fold(None, monoid.sort, are_sound and is_sound(rest))
            made.monoid, made.operands, made.rest = monoid, tuple(operands), rest
            if monoid.sort is Truth and made.is_sound:
                made.possible = TRUE, FALSE
            elif len(operands) == 2 and (pairs := _mixes(operands)):
                merge = monoid.in_order
                made.possible, _, made.is_sound = _summary(merge[merge[x], rest] for x in pairs)
        return self._made[key]

    def by_what_is_gone(self, total: Lifted) -> Lifted:
        """A total over the rest of a shuffled deck is that of the whole, less the cards dealt."""
        if not (isinstance(total, Fold) and total.monoid is SUM and total.is_sound):
            return total
        leaves = [x for x in total.operands if isinstance(x, Lookup)]
        if len(leaves) < len(total.operands) or len({(x.slot.source, x.row) for x in leaves}) > 1:
            return total
        (source, _), row = leaves[0].slot, leaves[0].row
        gone = len(source.items) - len(leaves)
        is_the_rest = {x.slot.place for x in leaves} == {*range(gone, len(source.items))}
        if not (is_the_rest and source.taken is None) or (
            gone > len(leaves) and row not in self.rests
        ):
            return total
        self.rests.add(row)
        self.seen.update(slots := [Slot(source, place) for place in range(gone)])
        whole = sum(row.values[source.domain.index(item)] for item in source.items)
        less = (self.negative(self._lookups[slot, row]) for slot in slots)
        return self.fold(SUM, [whole, total.rest, *less])

    def _absorbed(self, monoid: Monoid, terms: list[Term]) -> list[Lifted]:
        """`a and (not a or b)` is `a and b`, as when a flag guards the test that lowers it."""
        plain = {term for term in terms if isinstance(term, Lookup)}
        return [
            self.fold(term.monoid, (x for x in term.operands if self.negated(x) not in plain))
            if plain and isinstance(term, Fold) and term.monoid is _DUAL[monoid] and _is_flat(term)
            else term
            for term in terms
        ]

    def _by_card(self, monoid: Monoid, terms: list[Term], may_reorder: bool) -> list[Lifted]:
        """With all that depends on the same one card merged."""
        groups: dict[Hashable, Lifted] = {}
        for number, term in enumerate(terms):
            key = term.slot if isinstance(term, Lookup) else number
            if key in groups and not (may_reorder or key == next(reversed(groups))):
                key = number
            groups[key] = self._merged(monoid, groups[key], term) if key in groups else term
        return list(groups.values())

    def _merged(self, monoid: Monoid, one: Lifted, other: Lifted) -> Lifted:
        if isinstance(one, Term) and not isinstance(one, Lookup):
            if (key := (monoid, other, one)) not in self._made:
                made = self._made[key] = Fold(None, monoid.sort, one.is_sound and is_sound(other))
                made.monoid, made.operands, made.rest = monoid, (one,), other
            return self._made[key]
        return self.choose(_in_order, monoid, one, other)

    def typed(self, made: Lifted, sort: type | None, is_surely_sound: bool) -> Lifted:
        if isinstance(made, Gate):
            made.sort, made.is_sound = made.sort or sort, made.is_sound or is_surely_sound
            if made.sort is Truth and made.is_sound:
                made.possible = made.possible or (TRUE, FALSE)
        return made

    def _gate(
        self,
        function: Callable[..., Any],
        is_strict: bool,
        given: Sequence[Lifted],
        sort: type | None,
    ) -> Lifted:
        budget.check(3)
        terms = tuple([part for part in given if isinstance(part, Term)])
        pattern = tuple([Term if isinstance(part, Term) else part for part in given])
        if (table := self._tables.get((function, pattern))) is None:
            table = Memo(partial(self._work_out, function, is_strict, pattern), 500_000)
            self._tables[function, pattern] = table
        if not terms:
            return table[()]
        slot = getattr(terms[0], "slot", None)
        if slot and (not terms[1:] or all(getattr(x, "slot", None) == slot for x in terms)):
            rows = [cast(Lookup, term).row for term in terms]
            if (row := self._made.get(key := (id(table), *rows))) is None:
                mixes = zip(*[row.values for row in rows], strict=True)
                row = self._made[key] = self._rows[tuple(map(table.__getitem__, mixes))]
            return self._lookup(slot, row)
        if (key := (id(table), *terms)) not in self._made:
            mixes_ = _mixes(terms)
            made = (
                Gate(*_summary(map(table.__getitem__, mixes_)))
                if mixes_
                else Gate(None, sort, False)
            )
            made.operands, made.table = terms, table
            made.negates = terms[0] if function is _negation and terms[0].sort is Truth else None
            made.arms = (
                (given[1], given[2]) if function is _either and given[0] is terms[0] else None
            )
            self._made[key] = made.possible[0] if made.possible and not made.possible[1:] else made
        return self._made[key]

    def _lookup(self, slot: Slot, row: Row) -> Lifted:
        return self._lookups[slot, row] if row.possible and row.possible[1:] else row.values[0]

    def _work_out(
        self,
        function: Callable[..., Any],
        is_strict: bool,
        pattern: Sequence[Any],
        values: Sequence[Any],
    ) -> Any:
        budget.check()
        operands = values
        if len(values) < len(pattern):
            unknown = iter(values)
            operands = [next(unknown) if part is Term else part for part in pattern]
        if not is_strict:
            return function(*operands)
        for operand in operands:
            if type(operand) is Poison:
                return operand
        try:
            return self.attempt(function, NO_TABLE, *operands)
        except NotConstant:
            raise OutOfReach from None

    def attempt(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Impossible:
            return STUCK
        except ScriptError as mistake:
            self.mistake = self.mistake or mistake
            return MISTAKE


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
            some, others = _parts(monoid, fewer), _parts(monoid, more)
            if {*some} <= {*others}:
                return True
            pairs = (_parts(monoid, one), _parts(monoid, other))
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


def _parts(monoid: Monoid, value: Lifted) -> Sequence[Lifted]:
    is_alike = isinstance(value, Fold) and value.monoid is monoid
    return (*value.operands, value.rest) if is_alike else (value,)


def _is_flat(fold: Fold) -> bool:
    return all(isinstance(part, Lookup) for part in fold.operands)


def _mixes(terms: Sequence[Term]) -> list[tuple[Any, ...]]:
    """Every mix of their values, if those are few."""
    ranges = [term.possible or () for term in terms]
    return list(product(*ranges)) if prod(map(len, ranges)) <= _FEW_VALUES else []


def _as_test(table: object, value: Any) -> Truth:
    return TRUE if as_truth(value) else FALSE


def _negation(table: object, value: Any) -> Truth:
    return FALSE if as_truth(value) else TRUE


def _is_no_poison(value: Any) -> Truth:
    return FALSE if type(value) is Poison else TRUE


def _either(test: Any, then: Any, otherwise: Any) -> Any:
    return then if test is TRUE else otherwise if test is FALSE else test


def _in_order(monoid: Monoid, one: Any, other: Any) -> Any:
    return monoid.in_order[one, other]


def _one_if_in(value: Any, values: frozenset[Any]) -> Any:
    return value if type(value) is Poison else int(value in values)
