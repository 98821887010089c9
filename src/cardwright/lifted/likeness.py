"""Which cards a term cannot tell apart, found by trying them rather than from its wording."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial, reduce
from typing import Any, cast

from cardwright.lifted.by_kinds import Kind
from cardwright.lifted.schedule import Circuit
from cardwright.lifted.terms import Fold, Gate, Lifted, Lookup, Row, Slot, Source, Term, below
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

Table = tuple[tuple[Any, ...], ...]


class PairTables:
    """`slots` has the first three that each term reads. Pairs of one shape share one table."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.slots: dict[Term, Sequence[Slot]] = {}
        self._tables: dict[Hashable, Table] = {}
        for term in terms:
            own = [term.slot] if isinstance(term, Lookup) else _slots_of(term, self.slots)
            self.slots[term] = own[:3]

    def of(self, pair: Term) -> Table:
        """Its value for each item in the first slot, and each in the second."""
        terms, (first, second) = below(pair), self.slots[pair]
        number = {term: n for n, term in enumerate(terms)}
        shape = first.source, second.source, *(_shape(x, first, number) for x in terms)
        if shape not in self._tables:
            leaves = [x for x in terms if isinstance(x, Lookup)]
            ones, others = (
                _alike(x.row for x in leaves if x.slot == slot) for slot in (first, second)
            )
            value: Memo[tuple[int, int], Any] = Memo(
                lambda items: _value(terms, dict(zip((first, second), items, strict=True)))
            )
            self._tables[shape] = tuple(tuple(value[a, b] for b in others) for a in ones)
        return self._tables[shape]


class Likeness:
    """A *pair* is a largest part of the term that reads just two cards. It is tried on every two.

    Items that agree in all of a source's `rows` are alike. A source is `symmetric` if its cards
    are only asked whether they are of one kind, so that no kind is special.
    """

    def __init__(self, circuit: Circuit) -> None:
        slots = (tables := PairTables(circuit.everything)).slots
        self._root, self._wide = circuit.root, [x for x in circuit.terms if slots[x][2:]]
        self.parts = [*{x: 0 for term in self._wide for x in _operands(term) if not slots[x][2:]}]
        self.pairs: dict[Term, tuple[Slot, Slot, Table]] = {}
        self.rows: dict[Source, dict[Row, None]] = defaultdict(dict)
        special = set[Source]()
        for part in self.parts or [circuit.root]:
            if slots[part][1:]:
                first, second = slots[part]
                self.pairs[part] = first, second, tables.of(part)
            for leaf in () if part in self.pairs else below(part):
                if isinstance(leaf, Lookup):
                    self.rows[leaf.slot.source][leaf.row] = None
                    special.add(leaf.slot.source)
        rows = Memo(Row)
        for one, other, table in {
            id(x): (a.source, b.source, x) for a, b, x in self.pairs.values()
        }.values():
            self.rows[one][rows[table]] = None
            self.rows[other][rows[tuple(zip(*table, strict=True))]] = None
            if not (one is other and _only_compares(table)):
                special |= {one, other}
        self.symmetric = {
            source
            for source, some in self.rows.items()
            if source not in special and len({tuple(firsts(x.values)) for x in some}) == 1
        }

    def simplified(self, kinds: Mapping[Source, Sequence[Kind]]) -> Term:
        """The term with each pair as one gate, which reads the numbers of its cards' kinds."""
        numbers = {
            source: Row(tuple(_numbered([*self.rows[source]], some)))
            for source, some in kinds.items()
        }
        lookups: Memo[Slot, Lookup] = Memo(lambda slot: Lookup(slot, numbers[slot.source]))
        new: dict[Lifted, Lifted] = {}
        tables: dict[int, Memo[tuple[Any, ...], Any]] = {}
        for pair, (first, second, table) in self.pairs.items():
            new[pair] = gate = Gate(pair.possible, pair.sort, pair.is_sound)
            cell = partial(_cell, table, kinds[first.source], kinds[second.source])
            gate.operands, gate.arms, gate.negates = (lookups[first], lookups[second]), None, None
            gate.table = tables.setdefault(id(table), Memo(cell))
        for term in self._wide:
            new[term] = twin = copy(term)
            assert isinstance(twin, Gate | Fold)
            twin.operands = tuple(new.get(part, part) for part in twin.operands)
            if isinstance(twin, Gate) and twin.arms:
                twin.arms = new.get(twin.arms[0], twin.arms[0]), new.get(twin.arms[1], twin.arms[1])
        return cast(Term, new.get(self._root, self._root))


def _operands(term: Term) -> Sequence[Term]:
    return term.operands if isinstance(term, Gate | Fold) else ()


def _slots_of(term: Term, slots: dict[Term, Sequence[Slot]]) -> list[Slot]:
    return [*dict.fromkeys(slot for part in _operands(term) for slot in slots[part])]


def _shape(term: Term, first: Slot, number: dict[Term, int]) -> Hashable:
    """The same for two pairs that differ only in their slots."""
    if isinstance(term, Lookup):
        return term.row, term.slot == first
    how = (term.monoid, term.rest) if isinstance(term, Fold) else id(getattr(term, "table", None))
    return how, *map(number.get, _operands(term))


def firsts(values: Iterable[Hashable]) -> list[int]:
    """For each, the index of the first that is equal to it."""
    seen: dict[Hashable, int] = {}
    return [seen.setdefault(value, at) for at, value in enumerate(values)]


def _alike(rows: Iterable[Row]) -> list[int]:
    return firsts(zip(*(row.values for row in rows), strict=True))


def _numbered(rows: Sequence[Row], kinds: Sequence[Kind]) -> Iterable[int]:
    return map([kind.item for kind in kinds].index, _alike(rows))


def _cell(table: Table, ones: Sequence[Kind], others: Sequence[Kind], at: Sequence[int]) -> Any:
    return table[ones[at[0]].item][others[at[1]].item]


def _value(terms: Sequence[Term], items: dict[Slot, int]) -> Any:
    budget.check(len(terms))
    values: dict[Term, Any] = {}
    for term in terms:
        operands = [values[part] for part in _operands(term)]
        if isinstance(term, Lookup):
            values[term] = term.row.values[items[term.slot]]
        elif isinstance(term, Gate):
            values[term] = term.table[tuple(operands)]
        elif isinstance(term, Fold):
            merge = term.monoid.anyhow
            values[term] = reduce(lambda a, b, merge=merge: merge[a, b], operands, term.rest)  # type: ignore[misc]
    return values[terms[-1]]


def _only_compares(table: Table) -> bool:
    """Whether it has one value for items that are alike, and one for all others."""
    kinds = firsts(table)
    cells = {
        (a == b, x)
        for a, row in zip(kinds, table, strict=True)
        for b, x in zip(kinds, row, strict=True)
    }
    return len(cells) == 2
