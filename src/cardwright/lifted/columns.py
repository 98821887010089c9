"""The odds of a term whose cases are all different, worked out as columns of NumPy arrays.

A column holds small codes for a term's values. Each gate is looked up in a table of codes, which
the engine fills in only for the mixes of values that turn up.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from math import comb, perm, prod
from typing import TYPE_CHECKING, Any

from cardwright.lifted.by_kinds import ByKinds, Odds, kinds_of
from cardwright.lifted.terms import Fold, Gate, Lifted, Lookup, Source, Term, below
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

if TYPE_CHECKING:
    from cardwright.lifted.arrays import Coded

_AT_ONCE = 1 << 15
_MOST_WORK = 4 * 10**9
_IMPORT_EFFORT = 50_000  # about what NumPy takes to load


class Columns:
    """It has the whole column of each term that is `kept`, once it has found the odds."""

    def __init__(self, root: Lifted, kept: Sequence[Term] = ()) -> None:
        self.root = root
        self.terms = [*{x: 0 for one in (root, *kept) if isinstance(one, Term) for x in below(one)}]
        self._kept: dict[Term, list[Coded]] = {term: [] for term in kept}
        self.lookups: dict[Source, list[Lookup]] = {}
        for term in self.terms:
            if isinstance(term, Lookup):
                self.lookups.setdefault(term.slot.source, []).append(term)
        self.places = {
            source: sorted({x.slot.place for x in some}) for source, some in self.lookups.items()
        }
        self._hands = _whole_hands(root)
        self._layouts = {source: self._layout(source) for source in self.lookups}
        self.rows = prod(rows for rows, _ in self._layouts.values())

    @property
    def work(self) -> int:
        """About how many cells it fills."""
        gates = sum(len(getattr(term, "operands", ())) for term in self.terms)
        return self.rows * (gates + sum(len(places) ** 2 for places in self.places.values()))

    @property
    def head_start(self) -> int:
        """The effort that another method is worth first. It often makes short work of orders."""
        has_orders = any(layout == "orders" for _, layout in self._layouts.values())
        return _IMPORT_EFFORT + self.work // (1_000 if has_orders else 10_000)

    @property
    def is_practical(self) -> bool:
        is_within = all(
            source.taken is None or places[-1] < source.taken
            for source, places in self.places.items()
        )
        weight = prod(map(self._total_weight, self.places))
        return is_within and self.work <= _MOST_WORK and weight < 2**62

    def _total_weight(self, source: Source) -> int:
        """At least that of all its rows, and of any one on the way."""
        (rows, layout), size = self._layouts[source], len(self.places[source])
        cards = source.odds.denominator if source.odds else len(source.items)
        if layout == "multisets":
            return comb(cards, min(size, cards // 2)) * cards
        return int(cards**size) if layout == "kinds" else rows

    def _kinds(self, source: Source, by_cases: bool) -> Any:
        return kinds_of(source, list({x.row: 0 for x in self.lookups[source]}), by_cases)

    def _layout(self, source: Source) -> tuple[int, str]:
        """How many rows it takes, with the way that takes fewest: see `arrays`."""
        cards, size = len(source.items), len(self.places[source])
        if source.taken is not None:
            return comb(cards, source.taken), "sets"
        kinds = len(self._kinds(source, True))
        ways = [(kinds**size, "kinds")]
        if source.odds is None and not self._kept:  # a sweep reads minds sooner than these would
            ways += [(perm(cards, size), "orders")]
            if source in self._hands:
                ways += [(comb(cards, size), "sets"), (comb(kinds + size - 1, size), "multisets")]
        return min(ways)

    def odds(self, by_cases: bool) -> Odds:
        from cardwright.lifted import arrays

        coders: Memo[Hashable, arrays.Coder] = Memo(lambda key: arrays.Coder())
        kinds = {source: self._kinds(source, by_cases) for source in self.lookups}
        totals: Counter[Any] = Counter()
        for start in range(0, self.rows, _AT_ONCE):
            numbers, weights = arrays.numbered(start, min(self.rows, start + _AT_ONCE))
            columns: dict[Term, Coded] = {}
            for source, lookups in self.lookups.items():
                (rows, layout), places = self._layouts[source], self.places[source]
                numbers, own = divmod(numbers, rows)
                if layout == "kinds":
                    drawn = arrays.sequences(own, kinds[source], places, weights)
                elif layout == "multisets":
                    drawn = arrays.multisets(own, kinds[source], places, weights)
                elif layout == "orders":
                    drawn = arrays.orders(own, source, places)
                else:
                    drawn = arrays.sets(
                        own, source, range(source.taken) if source.taken else places
                    )
                columns |= {
                    x: coders[x.row].looked_up(x.row.values, drawn[x.slot.place]) for x in lookups
                }
            budget.check(len(weights) // 200)
            if not (can_happen := weights > 0).any():
                continue
            if not can_happen.all():  # a gate is not worked out for a card that is drawn twice
                numbers, weights = numbers[can_happen], weights[can_happen]
                columns = {x: y._replace(codes=y.codes[can_happen]) for x, y in columns.items()}
            for term in self.terms:
                budget.check(len(weights) // 200)
                if isinstance(term, Gate):
                    columns[term] = coders[term].applied(
                        term.table, [columns[x] for x in term.operands]
                    )
                elif isinstance(term, Fold):
                    columns[term] = _folded(term, [columns[x] for x in term.operands], coders)
            outcomes = columns.get(self.root) or arrays.Coded(0 * numbers, [self.root])
            totals.update(arrays.weighed(outcomes, weights))
            for term, chunks in self._kept.items():
                chunks.append(arrays.in_runs(columns[term], outcomes))
        whole = totals.total()
        return {value: Fraction(ways, whole) for value, ways in totals.items() if ways}

    def different(self, terms: Sequence[Term]) -> Any:
        """The number of a row for each different mix of these terms' values."""
        from cardwright.lifted import arrays

        return arrays.first_rows([self._kept[term] for term in terms])

    def values(self, term: Term, rows: Any) -> Iterator[Any]:
        from cardwright.lifted import arrays

        codes, values = arrays.whole(self._kept[term])
        return map(values.__getitem__, codes[rows].tolist())


def _whole_hands(root: Lifted) -> set[Source]:
    """The shuffles whose cards are all read alike."""
    hands = ByKinds(root).hands if isinstance(root, Term) else {}
    return {
        source
        for source, (hand, *others) in hands.items()
        if source.odds is None and not others and all(row.is_sound for _, row in hand.rows)
    }


def _folded(fold: Fold, parts: Sequence[Coded], coders: Any) -> Coded:
    merge, total = fold.monoid.in_order, parts[0]
    for number, part in enumerate(parts[1:]):
        total = coders[fold, number].applied(merge, [total, part])
    if fold.rest == fold.monoid.unit:
        return total
    last: Coded = coders[fold].applied(Memo(lambda so_far: merge[so_far[0], fold.rest]), [total])
    return last
