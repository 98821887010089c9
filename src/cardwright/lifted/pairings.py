"""A total over every pair of cards in a hand, or in two, rests only on how many of each kind.

Such a fold is known by its pairs and their table of values, however the script came to make it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import Any, Literal, TypeAlias

from cardwright.lifted.likeness import PairTables, Table, firsts
from cardwright.lifted.rewriting import rewritten
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import (
    ALL,
    ANY,
    SUM,
    Fold,
    Lifted,
    Lookup,
    Monoid,
    Poison,
    Slot,
    Term,
    below,
    is_sound,
)
from cardwright.support.memo import Memo

Pairing: TypeAlias = Literal["across", "both ways", "one way"]

_FEWEST_PAIRS = 10


def by_pairings(root: Lifted, terms: Terms) -> Lifted:
    every = below(root) if isinstance(root, Term) else []
    if not any(map(_may_pair, every)):
        return root
    tables = PairTables(every)

    def rule(fold: Fold | Lookup, made: Memo[Term, Lifted]) -> Lifted | None:
        if not (isinstance(fold, Fold) and _may_pair(fold)):
            return None
        alike: dict[int, list[Term]] = defaultdict(list)
        for part in fold.operands:
            alike[id(tables.of(part)) if len(tables.slots[part]) == 2 else 0].append(part)
        parts = [made[part] for part in alike.pop(0, [])]
        if not (alike and all(map(is_sound, parts))):
            return None
        for some in alike.values():
            pairs, table = [tables.slots[part] for part in some], tables.of(some[0])
            if not (pairing := _pairing(pairs, table)):
                return None
            parts += _by_counts(fold.monoid, pairs, table, pairing, terms)
        return terms.fold(fold.monoid, [*parts, fold.rest])

    return rewritten(root, rule, terms)


def _may_pair(term: Term) -> bool:
    parts = term.operands if isinstance(term, Fold) and term.monoid in (ALL, ANY, SUM) else ()
    return sum(not isinstance(part, Lookup) for part in parts) >= _FEWEST_PAIRS


def _pairing(pairs: Sequence[Sequence[Slot]], table: Table) -> Pairing | None:
    """None unless each pair of its hands comes once, and none can end the run."""
    ones, others = ({*side} for side in zip(*pairs, strict=True))
    found, hand = {*map(tuple, pairs)}, ones | others
    if len(found) < len(pairs) or any(type(x) is Poison for row in table for x in row):
        return None
    if ones.isdisjoint(others):
        return "across" if found == {*product(ones, others)} else None
    if found == {*permutations(hand, 2)}:
        return "both ways"
    is_each_once = len({*map(frozenset, pairs)}) == len(pairs) == len([*combinations(hand, 2)])
    return "one way" if is_each_once and table == tuple(zip(*table, strict=True)) else None


def _by_counts(
    monoid: Monoid, pairs: Sequence[Sequence[Slot]], table: Table, pairing: Pairing, terms: Terms
) -> Iterator[Lifted]:
    ones, others = ([*dict.fromkeys(side)] for side in zip(*pairs, strict=True))
    kinds = firsts(table)
    if pairing != "across":
        ones = others = [*dict.fromkeys(ones + others)]
        kinds = firsts(zip(table, zip(*table, strict=True), strict=True))

    def count(hand: Sequence[Slot], is_in: Sequence[bool]) -> Lifted:
        total = terms.fold(SUM, (terms.looked_up(x, tuple(map(int, is_in))) for x in hand))
        return terms.among(range(len(hand) + 1), total)

    def given(value: Any, *counts: Lifted) -> Lifted:
        return terms.typed(terms.choose(_given, monoid, value, pairing, *counts), monoid.sort, True)

    for kind in dict.fromkeys(kinds):
        own, row = count(ones, [x == kind for x in kinds]), table[kind]
        if pairing != "across":
            yield from [given(row[kind], own)] * (row[kind] != monoid.unit)
            is_left = [x > kind if pairing == "one way" else x != kind for x in kinds]
            row = tuple(x if is_so else monoid.unit for x, is_so in zip(row, is_left, strict=True))
        for value in dict.fromkeys(x for x in row if x != monoid.unit):
            yield given(value, own, count(others, [x == value for x in row]))


def _given(monoid: Monoid, value: Any, pairing: Pairing, own: Any, other: Any = None) -> Any:
    """By so many cards of one kind, with so many `other`s, or else among themselves."""
    if poisons := [x for x in (own, other) if type(x) is Poison]:  # more than the hand can hold
        return poisons[0]
    within = own * (own - 1) // (2 if pairing == "one way" else 1)
    return monoid.repeated(within if other is None else own * other, value)
