"""Putting unknown items in order: as one fold, by counting, or by a sorting network."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb
from operator import getitem
from typing import Any

from cardwright.lifted.lists import Entries, Lists
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import (
    STUCK,
    SUM,
    Lifted,
    Monoid,
    OutOfReach,
    is_sound,
    possible,
    sort_of,
)
from cardwright.table.operators import OPERATORS
from cardwright.table.table import NO_TABLE, Table
from cardwright.table.values import FALSE, TRUE, Truth
from cardwright.vocabulary import FUNCTIONS

_FEW_ORDERS, _FEW_TO_SORT, _LARGEST_NETWORK = 20_000, 5, 16
_in_order = FUNCTIONS["sorted"].work_out
_SORTING = Monoid(
    lambda a, b: (
        tuple(sorted(a + b)) if {*map(type, a + b)} == {int} else _in_order(NO_TABLE, a + b)
    ),
    (),
    None,
)


def in_order(entries: Entries, read: Lists) -> Entries:
    terms, items = read.terms, [(there, read.single(x)) for there, x in entries]
    if not all(sort_of(there) is Truth for there, _ in items):
        raise OutOfReach
    least = sum(there is TRUE for there, _ in items)
    every = {value: 0 for _, x in items for value in possible(x) or [None]}
    values = tuple(filter(is_sound, every))
    is_sortable = None not in every and is_sound(terms.apply(_in_order, values))
    if not is_sortable or comb(len(values) + len(items), len(items)) <= _FEW_ORDERS:
        alone = [(there, terms.apply(_alone, x)) for there, x in items]
        read.doubt(whole := read.folded(_SORTING, alone))
        return read.spread(whole, least, len(items))
    row = read.or_none(items)
    if len(row) > _FEW_TO_SORT and (own := read.values_among(items)):
        return _counting_sort(row, terms.apply(_in_order, tuple(own)), least, read)
    return _network(row, [*every], least, terms)


def _counting_sort(
    row: Sequence[Lifted], values: Sequence[Any], least: int, read: Lists
) -> Entries:
    """The nth item is past each value that fewer than n are at most. No card is told apart."""
    terms = read.terms
    counts = (read.how_many(row, frozenset(values[:n])) for n in range(1, len(values) + 1))
    *some, size = (terms.among(range(len(row) + 1), count) for count in counts)
    entries = []
    for n in range(1, len(row) + 1):
        passed = terms.fold(SUM, (terms.choose(_one_if_fewer, count, n) for count in some))
        nth = terms.choose(getitem, tuple(values), terms.among(range(len(values)), passed))
        there = TRUE if n <= least else terms.apply(OPERATORS[">="], size, n, sort=Truth)
        entries.append((there, terms.when(there, nth, STUCK)))
    return entries


def _network(row: list[Lifted], values: Sequence[Any], least: int, terms: Terms) -> Entries:
    if len(row) > _LARGEST_NETWORK:
        raise OutOfReach
    for n in (n for end in range(1, len(row)) for n in range(end, 0, -1)):
        pair = (terms.choose(_ranked, rank, row[n - 1], row[n]) for rank in (0, 1))
        row[n - 1 : n + 1] = (terms.among([*values, *[None] * (least < len(row))], x) for x in pair)
    are_there = [TRUE if n < least else terms.choose(_is_an_item, x) for n, x in enumerate(row)]
    return [
        (
            there,
            x if least == len(row) else terms.among([*values, STUCK], terms.choose(_or_stuck, x)),
        )
        for there, x in zip(are_there, row, strict=True)
    ]


def _alone(table: Table, value: Any) -> Any:
    return _in_order(table, (value,))


def _ranked(rank: int, *pair: Any) -> Any:
    """None stands for an item that is not there, and comes last."""
    for value in filter(lambda value: not is_sound(value), pair):
        return value
    items: Any = _in_order(NO_TABLE, tuple(x for x in pair if x is not None))
    return items[rank] if rank < len(items) else None


def _one_if_fewer(count: int, than: int) -> int:
    return int(count < than)


def _is_an_item(value: Any) -> Truth:
    return FALSE if value is None else TRUE


def _or_stuck(value: Any) -> Any:
    return STUCK if value is None else value
