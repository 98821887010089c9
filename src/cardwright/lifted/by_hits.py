"""The odds of a term that only counts the places which get a card marked for them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import perm
from typing import Any, NamedTuple

from cardwright.lifted.by_kinds import ByKinds, Odds
from cardwright.lifted.likeness import Likeness
from cardwright.lifted.rooks import ways_by_hits
from cardwright.lifted.terms import Fold, Gate, Lookup, Source, Term

_FEWEST_CALLS = 3


class ByHits(NamedTuple):
    """`calls` has, for each place that is read, what each item there would give the fold."""

    circuit: ByKinds
    fold: Fold
    source: Source
    calls: Sequence[Sequence[Any]]

    @property
    def hits(self) -> set[Any]:
        return {value for call in self.calls for value in call} - {self.fold.monoid.unit}

    def odds(self, by_cases: bool) -> Odds:
        (hit,), pool = self.hits, Counter(map(self.source.domain.index, self.source.items))
        marked = [frozenset(item for item in pool if call[item] == hit) for call in self.calls]
        odds: Odds = defaultdict(Fraction)
        for hits, ways in enumerate(ways_by_hits(marked, pool)):
            if ways:
                value = self._outcome(self.fold.monoid.repeated(hits, hit))
                odds[value] += Fraction(ways, perm(pool.total(), len(marked)))
        return odds

    def _outcome(self, total: Any) -> Any:
        values: dict[Term, Any] = {self.fold: self.fold.monoid.anyhow[total, self.fold.rest]}
        for term in self.circuit.terms:
            assert isinstance(term, Gate | Fold)
            if not all(part in values for part in term.operands):
                continue
            operands = tuple(values[part] for part in term.operands)
            if isinstance(term, Gate):
                values[term] = term.table[operands]
            else:
                values[term] = term.rest
                for operand in operands:
                    values[term] = term.monoid.anyhow[values[term], operand]
        return values[self.circuit.root]


def by_hits(circuit: ByKinds) -> ByHits | None:
    """If one fold reads all the cards, and each place can give it just one same thing."""
    is_shuffled = all(x.taken is None and x.odds is None for x in circuit.hands)
    found = is_shuffled and (_against_calls(circuit) or _against_a_deck(circuit))
    return found if found and len(found.hits) == 1 else None


def _against_calls(circuit: ByKinds) -> ByHits | None:
    (fold, *others) = (term for term, leaves in circuit.leaves.items() if leaves)
    (source, hands), *more = circuit.hands.items()
    if others or more or len(hands) < _FEWEST_CALLS or not isinstance(fold, Fold):
        return None
    leaves = [x for x in fold.operands if isinstance(x, Lookup)]
    is_flat = len({x.slot for x in leaves}) == len(fold.operands)
    return ByHits(circuit, fold, source, [x.row.values for x in leaves]) if is_flat else None


def _against_a_deck(circuit: ByKinds) -> ByHits | None:
    """If all of one deck is set against another, card for card, its own order makes no odds."""
    if len(circuit.hands) != 2 or circuit.lone_cards < 2 * _FEWEST_CALLS:
        return None
    likeness = Likeness(circuit)
    parts = {*likeness.parts}
    readers = [x for x in circuit.terms if not parts.isdisjoint(getattr(x, "operands", ()))]
    if len(readers) != 1 or not isinstance(fold := readers[0], Fold):
        return None
    if not all(part in likeness.pairs for part in fold.operands):
        return None
    firsts, seconds, tables = zip(*(likeness.pairs[x] for x in fold.operands), strict=True)
    if len({*map(id, tables)}) > 1 or len({*firsts, *seconds}) < 2 * len(tables):
        return None
    one, other, table = firsts[0].source, seconds[0].source, tables[0]
    for caller, source, rows in (one, other, table), (other, one, [*zip(*table, strict=True)]):
        if caller is not source and len(caller.items) == len(tables):
            return ByHits(
                circuit, fold, source, [rows[caller.domain.index(x)] for x in caller.items]
            )
    return None
