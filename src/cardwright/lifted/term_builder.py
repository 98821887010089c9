"""Making terms, each in its simplest form and only once.

Wordings that come to the same thing tend to come to the same term: a loop that keeps a total, a
`sum` over a pile and a chain of `+` are all one `Fold`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import Any, cast

from cardwright.lifted.terms import (
    ALL,
    ANY,
    MISTAKE,
    STUCK,
    SUM,
    Fold,
    Gate,
    Lifted,
    Lookup,
    Monoid,
    OutOfReach,
    Poison,
    Row,
    Slot,
    Source,
    Term,
    is_sound,
    parts_of,
    possible,
    sort_of,
    summary_of,
)
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.coercions import as_truth
from cardwright.table.operators import subtract
from cardwright.table.table import NO_TABLE, NotConstant
from cardwright.table.values import FALSE, TRUE, Impossible, Truth

_FEW_VALUES = 256

_DUAL = {ALL: ANY, ANY: ALL}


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
            SUM, (self.apply(subtract, 0, x, sort=Fraction) for x in parts_of(SUM, number))
        )

    def among(self, values: Iterable[Any], made: Lifted) -> Lifted:
        """Notes that a term can have no other values than these."""
        if isinstance(made, Term) and made.possible is None:
            made.possible, made.sort, made.is_sound = summary_of(values)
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
        one, other = (Counter(parts_of(monoid, value)) for value in (then, otherwise))
        shared = Counter({part: n for part, n in (one & other).items() if isinstance(part, Term)})
        if not shared:
            return []
        rests = (self.fold(monoid, [*(parts - shared).elements()]) for parts in (one, other))
        return [self.fold(monoid, [*shared.elements(), self.when(test, *rests)])]

    def fold(self, monoid: Monoid, values: Iterable[Lifted]) -> Lifted:
        terms: list[Term] = []
        rest = monoid.unit
        for part in (part for value in values for part in parts_of(monoid, value)):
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
                made.possible, _, made.is_sound = summary_of(merge[merge[x], rest] for x in pairs)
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
                Gate(*summary_of(map(table.__getitem__, mixes_)))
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
