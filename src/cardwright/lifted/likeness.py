"""Which cards a term cannot tell apart, found by trying them rather than from its wording."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from typing import Any

from cardwright.lifted.schedule import Circuit
from cardwright.lifted.terms import Fold, Gate, Lookup, Row, Slot, Source, Term, below
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

Table = tuple[tuple[Any, ...], ...]


class Likeness:
    """A *pair* is a largest part of the term that reads just two cards. It is tried on every two.

    Items that agree in all of a source's `rows` are alike. A source is `symmetric` if its cards
    are only asked whether they are of one kind, so that no kind is special.
    """

    def __init__(self, circuit: Circuit) -> None:
        slots: dict[Term, Sequence[Slot]] = {}
        for term in circuit.everything:
            own = [term.slot] if isinstance(term, Lookup) else _slots_of(term, slots)
            slots[term] = own[:3]
        wide = [x for x in circuit.terms if len(slots[x]) > 2]
        parts = {x: 0 for term in wide for x in _operands(term) if len(slots[x]) <= 2}
        self.within_pairs: set[Hashable] = set()  # the registers that hold half a pair
        self.parts, self.pairs = [*parts], dict[Term, tuple[Slot, Slot, Table]]()
        self.rows: dict[Source, dict[Row, None]] = defaultdict(dict)
        self._tables: dict[Hashable, Table] = {}
        self._rows = Memo(Row)
        special, tables = set[Source](), defaultdict[Source, set[int]](set)
        for part in parts or [circuit.root]:
            if len(slots[part]) == 1:
                for leaf in (x for x in below(part) if isinstance(x, Lookup)):
                    self.rows[leaf.slot.source][leaf.row] = None
                    special.add(leaf.slot.source)
                continue
            first, second = slots[part]
            table = self._table(part, first, second)
            self.pairs[part] = first, second, table
            if id(table) not in tables[first.source] & tables[second.source]:
                self.rows[first.source][self._rows[table]] = None
                self.rows[second.source][self._rows[tuple(zip(*table, strict=True))]] = None
                is_plain = first.source is second.source and _only_compares(table)
                special |= set() if is_plain else {first.source, second.source}
            if first.source is second.source:
                tables[first.source].add(id(table))
            inside = below(part)
            self.within_pairs.update(inside[:-1], (("so far", term) for term in inside))
        self.symmetric = {x for x in self.rows if x not in special and len(tables[x]) == 1}

    def _table(self, pair: Term, first: Slot, second: Slot) -> Table:
        """Its value for each item in the first slot, and each in the second."""
        terms = below(pair)
        number = {term: n for n, term in enumerate(terms)}
        shape = first.source, second.source, *(_shape(x, first, number) for x in terms)
        if shape not in self._tables:
            leaves = [x for x in terms if isinstance(x, Lookup)]
            ones, others = (
                _alike([x for x in leaves if x.slot == slot]) for slot in (first, second)
            )
            value: Memo[tuple[int, int], Any] = Memo(
                lambda items: _value(terms, dict(zip((first, second), items, strict=True)))
            )
            self._tables[shape] = tuple(tuple(value[a, b] for b in others) for a in ones)
        return self._tables[shape]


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


def _alike(leaves: Iterable[Lookup]) -> list[int]:
    """For each item, the first that gives these look-ups the same values."""
    firsts: dict[Hashable, int] = {}
    columns = zip(*(leaf.row.values for leaf in leaves), strict=True)
    return [firsts.setdefault(column, item) for item, column in enumerate(columns)]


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
    firsts: dict[Hashable, int] = {}
    kinds = [firsts.setdefault(row, item) for item, row in enumerate(table)]
    cells = {
        (a == b, x)
        for a, row in zip(kinds, table, strict=True)
        for b, x in zip(kinds, row, strict=True)
    }
    return len(cells) == 2
