"""Lists whose items, or whose length, depend on unknown cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, TypeAlias

from cardwright.cards.card import Card
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import (
    ALL,
    ANY,
    STUCK,
    SUM,
    UP_TO_TWO,
    Lifted,
    Lookup,
    Monoid,
    OutOfReach,
    Poison,
    Row,
    Source,
    Term,
    is_sound,
    possible,
    sort_of,
)
from cardwright.table.coercions import as_list, checked_list
from cardwright.table.legend import Undrawn
from cardwright.table.operators import OPERATORS, item
from cardwright.table.table import Table, Unseen
from cardwright.table.values import FALSE, TRUE, At, Named, Pile, Truth
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Function, PastSummary, Ranking, Summary

Entry: TypeAlias = tuple[Lifted, Lifted]  # whether it is there, or how many times; and an item
Entries: TypeAlias = Sequence[Entry]

UNPICKED = -1  # the place of a card in a pile that is only picked from
DERIVED = -1  # the mixture of a card whose face is a term

_MOST_OPERANDS = 16
_FOLDS = {"all": ALL, "any": ANY, "count": SUM, "sum": SUM}
_GREATEST = Monoid(max, (), None)


class Listed:
    """Its `bag` has the same items in no order. That is worth having if it tells no slots apart."""

    def __init__(
        self, entries: Callable[[], Entries], bag: Callable[[], Entries | None] = lambda: None
    ) -> None:
        self._entries, self._bag = entries, bag
        self.is_checked = False  # once a variable holds it, no doubt of it need be raised again

    @cached_property
    def entries(self) -> Entries:
        return self._entries()

    @cached_property
    def bag(self) -> Entries | None:
        return self._bag()


# The classes that a value may be of. A union would be built anew for every test.
LISTS, UNKNOWN, ON_THE_TABLE = (tuple, Pile, Listed), (Term, Listed, Poison), (At, Named)


class Lists:
    """Works on one table. A run that it describes is a true one only if all its `doubts` hold."""

    def __init__(self, terms: Terms, table: Table, sources: Sequence[Source]) -> None:
        self.terms, self.table, self.sources = terms, table, sources
        self.doubts: list[Lifted] = []

    def applied(
        self, function: Callable[..., Any], *operands: Lifted, sort: type | None = None
    ) -> Lifted:
        """By the engine if it can do without the unknown faces, and otherwise as a term."""
        operands = tuple(map(self.forced, operands))
        if not any(isinstance(part, UNKNOWN) for part in operands):
            try:
                return self.terms.attempt(function, self.table, *operands)
            except Unseen:
                pass
        return self.terms.apply(function, *map(self.single, operands), sort=sort)

    def single(self, value: Lifted) -> Lifted:
        """One term, or a known value, with faces for cards."""
        if isinstance(value, ON_THE_TABLE):
            return self.face_of(self.table.symbol_at(self.table.where(value)))
        if not isinstance(value, LISTS):
            return value
        parts = [part for guard, x in self.entries(value) for part in (guard, self.single(x))]
        if sum(isinstance(part, Term) for part in parts) > _MOST_OPERANDS:
            raise OutOfReach
        return self.terms.choose(_gathered, *parts)

    def face_of(self, symbol: str) -> Lifted:
        if not isinstance(face := self.table.stage.legend.meaning[symbol].face, Undrawn):
            return face
        if face.mixture == DERIVED:
            return self.terms.derived[face.place]
        if face.place == UNPICKED:
            raise OutOfReach
        return self.terms.unknown[self.sources[face.mixture], face.place]

    def listed(self, entries: Entries) -> Lifted:
        return self.forced(Listed(lambda: entries))

    def forced(self, value: Lifted) -> Lifted:
        """A list is worked out in full, and is a plain one if nothing in it is unknown."""
        if not isinstance(value, Listed) or value.is_checked:
            return value
        entries = [(guard, self.forced(x)) for guard, x in value.entries]
        for guard, x in entries:
            if not (is_sound(guard) and is_sound(x)):
                self.doubt(self.terms.when(guard, x if not isinstance(x, Listed) else TRUE, TRUE))
        if any(guard is not TRUE or isinstance(x, UNKNOWN) for guard, x in entries):
            value.entries = entries
            return value
        return self.terms.attempt(checked_list, tuple(x for _, x in entries))

    def doubt(self, value: Lifted) -> None:
        if not is_sound(value):
            self.doubts.append(self.terms.soundness(value))

    def entries(self, value: Lifted) -> Entries:
        if isinstance(value := self.forced(value), Listed):
            return value.entries
        if isinstance(value, Term):
            lists = [x for x in value.possible or [None] if type(x) is not Poison]
            if not all(isinstance(x, tuple) for x in lists):
                raise OutOfReach
            self.doubt(value)
            lengths = [len(x) for x in lists if x is not None] or [0]
            return self.spread(value, min(lengths), max(lengths))
        items = value if type(value) is Poison else self.terms.attempt(as_list, self.table, value)
        self.doubt(items)
        return [] if isinstance(items, Poison) else [(TRUE, x) for x in items]

    def spread(self, items: Lifted, shortest: int, longest: int) -> Entries:
        apply = self.terms.apply
        return [
            (
                TRUE if n <= shortest else apply(_reaches, items, n, sort=Truth),
                apply(item, items, n),
            )
            for n in range(1, longest + 1)
        ]

    def in_any_order(self, value: Lifted, is_lazy: bool = False) -> Entries:
        """A list that `is_lazy` is worked out only as far as it is read."""
        if not isinstance(value, Listed):
            return self.entries(value)
        if (bag := value.bag) is None:
            return value.entries if is_lazy else self.entries(value)
        for times, x in bag:
            if not isinstance(whole := self.forced(x), Listed):
                self.doubt(self.terms.when(self.is_there(times), self.single(whole), TRUE))
        return bag

    def or_none(self, entries: Entries) -> list[Lifted]:
        """Each item, or None where it is not there."""
        return [self.terms.when(there, self.single(x), None) for there, x in entries]

    def values_among(self, entries: Entries) -> list[Any]:
        """Every value that an item may have, if each rests on one card."""
        if any(isinstance(x, LISTS) for _, x in entries):
            return []
        items = self.or_none(entries)
        if not all(
            is_sound(x) and (isinstance(x, Lookup) or not isinstance(x, Term)) for x in items
        ):
            return []
        values = dict.fromkeys(value for x in items for value in possible(x) or ())
        return [value for value in values if value is not None]

    def by_value(self, entries: Entries) -> Entries:
        """How often each value is there, if every item rests on one card."""
        if any(sort_of(there) is not Truth for there, _ in entries):
            return entries
        if not (values := self.values_among(entries)):
            return entries
        items = self.or_none(entries)
        return [(self.how_many(items, frozenset([value])), value) for value in values]

    def how_many(self, items: Iterable[Lifted], values: frozenset[Any]) -> Lifted:
        return self.terms.fold(SUM, self.terms.one_if_in(values, items))

    def both(self, outer: Lifted, inner: Lifted) -> Lifted:
        """How often an item is there, if it is in a list that is in another."""
        if outer is TRUE or inner is TRUE:
            return inner if outer is TRUE else outer
        if sort_of(outer) is sort_of(inner) is Truth:
            return self.terms.when(outer, inner, FALSE)
        product = self.terms.choose(_product, outer, inner)
        return self.terms.typed(product, None, is_sound(outer) and is_sound(inner))

    def is_there(self, times: Lifted) -> Lifted:
        if sort_of(times) is Truth:
            return times
        return self.terms.typed(self.terms.apply(_is_some, times), Truth, is_sound(times))

    def is_any(self, entries: Entries) -> Lifted:
        return self.terms.fold(ANY, (self.is_there(times) for times, _ in entries))

    def size(self, entries: Entries) -> Lifted:
        return self.terms.fold(
            SUM, (1 if n is TRUE else self.terms.choose(SUM.repeated, n, 1) for n, _ in entries)
        )

    def either(self, test: Lifted, then: Lifted, otherwise: Lifted) -> Lifted:
        """Lists of one length are chosen between item by item."""
        rows = [self.row(then), self.row(otherwise)]
        if rows[0] is not None and type(otherwise) is Poison:
            rows[1] = [otherwise] * len(rows[0])
        if rows[0] and rows[1] and len(rows[0]) == len(rows[1]):
            items = [(TRUE, self.either(test, a, b)) for a, b in zip(rows[0], rows[1], strict=True)]
            return Listed(lambda: items)
        return self.terms.when(test, self.single(then), self.single(otherwise))

    def row(self, value: Lifted) -> list[Lifted] | None:
        """Its items, if it is a list whose length is known."""
        if not isinstance(value, LISTS):
            return None
        entries = value.entries if isinstance(value, Listed) else self.entries(value)
        return [x for _, x in entries] if all(guard is TRUE for guard, _ in entries) else None

    def equal(self, one: Lifted, other: Lifted) -> Lifted:
        one, other = self.forced(one), self.forced(other)
        if (xs := self.row(one)) is None or (ys := self.row(other)) is None:
            test = self.applied(OPERATORS["is"], one, other, sort=Truth)
            is_open = isinstance(test, Term) and not test.is_sound
            is_safe = is_open and all(_is_a_card(x, self) for x in (one, other))
            return self.terms.typed(test, Truth, True) if is_safe else test
        return self.terms.fold(ALL, map(self.equal, xs, ys)) if len(xs) == len(ys) else FALSE

    def contains(self, items: Lifted, sought: Lifted) -> Lifted:
        if not isinstance(items, LISTS) or self.is_written(items):
            return self.applied(OPERATORS["in"], sought, items, sort=Truth)
        self.doubt(sought := self.forced(sought))
        alike: dict[Row, Lifted] = {}

        def is_it(item: Lifted) -> Lifted:
            if not isinstance(item, Lookup) or not self.is_written(sought):
                return self.equal(sought, item)
            if item.row not in alike:
                alike[item.row] = self.equal(sought, item)
            return self.terms.moved(alike[item.row], item.slot)

        hits = [
            self.terms.when(self.is_there(n), is_it(x), FALSE) for n, x in self.in_any_order(items)
        ]
        for hit in hits:  # every item is compared, even after one is found
            self.doubt(hit)
        return self.terms.fold(ANY, hits)

    def is_written(self, value: Lifted) -> bool:
        if isinstance(value, tuple):
            return all(map(self.is_written, value))
        return not isinstance(value, At | Named | Pile | Term | Listed)

    def at(self, source: Lifted, position: Lifted) -> Lifted:
        source, position = self.forced(source), self.forced(position)
        is_several = any(isinstance(x, LISTS) for x in possible(position) or ())
        if (is_several and isinstance(position, Term | Listed)) or (
            is_several and isinstance(source, Listed)
        ):
            self.entries(source)  # which must be a list, even for no positions
            return self.listed([(there, self.at(source, n)) for there, n in self.entries(position)])
        if type(position) is int and isinstance(source, Listed) and (row := self.row(source)):
            return row[position - 1] if 0 < position <= len(row) else STUCK
        is_open = isinstance(source, tuple | Pile) and not self.is_written(source)
        if not (
            isinstance(source, Listed) or (is_open and isinstance(self.single(position), Term))
        ):
            return self.applied(item, source, position)
        self.doubt(position)
        places = self._places(entries := self.entries(source), position == 1)
        hits = (
            (self.terms.fold(ALL, [there, self.equal(position, n)]), x)
            for n, (there, x) in zip(places, entries, strict=True)
        )
        return self._first(list(hits))

    def position(self, sought: Lifted, items: Lifted) -> Lifted:
        self.doubt(sought := self.forced(sought))
        entries = self.entries(items)
        hits = [self.terms.when(there, self.equal(sought, x), FALSE) for there, x in entries]
        return self._first(list(zip(hits, self._places(entries, False), strict=True)))

    def _places(self, entries: Entries, is_first_enough: bool) -> list[Lifted]:
        if is_first_enough:
            return [1] * len(entries)
        return [self.size([*entries[:n], (TRUE, 0)]) for n in range(len(entries))]

    def _first(self, options: Entries) -> Lifted:
        found: Lifted = STUCK
        for test, value in reversed(options):
            if test is not FALSE:
                found = value if test is TRUE else self.either(test, value, found)
        return found

    def tally(self, function: Function, entries: Entries) -> Lifted:
        name, terms = function.form.partition("(")[0], self.terms
        if name == "distinct":
            return self._distinct(entries)
        monoid, total_of, finish = _summing(function)
        totals = (
            terms.truth(self.single(x))
            if monoid.stops
            else terms.apply(total_of, self.single(x), sort=monoid.sort)
            for _, x in entries
        )
        total = self.folded(monoid, zip((times for times, _ in entries), totals, strict=True))
        return terms.by_what_is_gone(total) if name in _FOLDS else terms.apply(finish, total)

    def rank(self, ranking: Ranking, entries: Entries) -> Lifted:
        terms, ranks = self.terms, []
        for monoid, total_of, finish in map(_ranking, ranking.summaries):
            totals = ((n, terms.apply(total_of, self.single(x))) for n, x in entries)
            ranks.append(terms.apply(finish, self.folded(monoid, totals)))
        return terms.fold(_GREATEST, ranks)

    def folded(self, monoid: Monoid, entries: Iterable[tuple[Lifted, Lifted]]) -> Lifted:
        terms = self.terms
        return terms.fold(
            monoid,
            (
                x
                if times is TRUE
                else terms.when(self.is_there(times), x, monoid.unit)
                if monoid.stops
                else terms.choose(monoid.repeated, times, x)
                for times, x in entries
                if x != monoid.unit or not is_sound(times)
            ),
        )

    def _distinct(self, entries: Entries) -> Lifted:
        terms, items = self.terms, [(times, self.single(x)) for times, x in entries]
        ranges = [possible(x) for _, x in items]
        values = list(dict.fromkeys(value for some in ranges for value in some or [STUCK]))
        if (
            not all(map(is_sound, values))
            or terms.apply(FUNCTIONS["distinct"].work_out, tuple(values)) is not TRUE
        ):
            return terms.fold(ALL, (self._is_new(items, n) for n in range(len(items))))
        times, faces = zip(*items, strict=True) if items else ((), ())
        hits = (zip(times, terms.one_if_in(frozenset([x]), faces), strict=True) for x in values)
        counts = (self.folded(UP_TO_TWO, some) for some in hits)
        return terms.fold(
            ALL,
            (
                terms.apply(
                    OPERATORS["<"], terms.among((0, 1, 2), n) if is_sound(n) else n, 2, sort=Truth
                )
                for n in counts
            ),
        )

    def _is_new(self, items: Entries, place: int) -> Lifted:
        """One by one, as the engine does, where an item may end the run or be of another kind."""
        if any(
            getattr(there, "sort", Truth) is not Truth or type(there) is int for there, _ in items
        ):
            raise OutOfReach
        terms, (there, x) = self.terms, items[place]
        unlike = (
            terms.when(was, terms.negated(self.equal(y, x)), TRUE) for was, y in items[:place]
        )
        return terms.when(there, terms.fold(ALL, [self.equal(x, x), *unlike]), TRUE)


def _is_a_card(value: Lifted, read: Lists) -> bool:
    """Whether it is one in every run, and so can be compared with any other."""
    faces = None if isinstance(value, LISTS) else possible(read.single(value))
    return faces is not None and all(type(face) is Card for face in faces)


@cache
def _summing(function: Function) -> tuple[Monoid, Callable[..., Any], Callable[..., Any]]:
    summary = function.summary
    assert summary

    def finish(table: Table, total: Any) -> Any:
        try:
            return function.work_out(table, ()) if total == () else summary.finish(total)
        except PastSummary:
            raise OutOfReach from None

    monoid = _FOLDS.get(function.form.partition("(")[0]) or Monoid(summary.merge, (), None)
    return monoid, lambda table, x: summary.of(x), finish


@cache
def _ranking(summary: Summary) -> tuple[Monoid, Callable[..., Any], Callable[..., Any]]:
    monoid = Monoid(summary.merge, (), None)
    return monoid, lambda table, x: summary.of(x), lambda table, total: summary.finish(total)


def _gathered(*parts: Any) -> Any:
    """A list, from whether each item is there and the item, in turn."""
    kept = [
        x if there is TRUE else there
        for there, x in zip(parts[::2], parts[1::2], strict=True)
        if there is not FALSE
    ]
    return next((x for x in kept if type(x) is Poison), tuple(kept))


def _reaches(table: Table, items: tuple[Any, ...], position: int) -> Truth:
    return TRUE if len(items) >= position else FALSE


def _is_some(table: Table, times: Any) -> Truth:
    return FALSE if times is FALSE or times == 0 else TRUE


def _product(outer: Any, inner: Any) -> Any:
    if type(outer) is Poison or outer is FALSE or outer == 0:
        return outer
    if outer is TRUE or type(inner) is Poison or inner is FALSE:
        return inner
    return outer if inner is TRUE else outer * inner
