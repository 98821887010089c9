"""The odds of a term, found by turning its cards up one at a time.

This serves where each card is read along with its neighbours. A state is split into its *control*,
the values that are still needed, and its *pool*, the count of each kind that is left, packed in one
integer. Each control is advanced once for each kind, and the result serves for all its pools.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import comb, prod
from typing import Any, TypeAlias

from cardwright.lifted.by_kinds import ByKinds, Kind, Odds, kinds_of
from cardwright.lifted.likeness import Likeness
from cardwright.lifted.schedule import OPEN, Registers, Schedule, monoid_of
from cardwright.lifted.terms import Lookup, Row, Slot, Source, Term
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

States: TypeAlias = dict[Registers, dict[int, int]]  # for each control, the ways to each pool

_MOST_POOLS, _FEW_CONTROLS = 100_000, 150
_AS_IT_IS, _SORTED, _GONE = -1, -2, -3


class ByPlaces:
    def __init__(self, circuit: ByKinds) -> None:
        self._circuit, self._likeness = circuit, Likeness(circuit)
        # By their first use, so that the cards of a hand come together.
        lookups = (x for x in circuit.everything if isinstance(x, Lookup))
        self._gifts: dict[Slot, dict[Term, list[Row]]] = {x.slot: {} for x in lookups}
        for term, leaves in circuit.leaves.items():
            for leaf in leaves:
                self._gifts[leaf.slot].setdefault(term, []).append(leaf.row)

    @property
    def is_practical(self) -> bool:
        """As far as can be told beforehand, which is by the number of pools."""
        drawn, pools = Counter(slot.source for slot in self._gifts), 1
        for source, kinds in self._kinds(True).items():
            if source in self._likeness.symmetric:
                most = max(kind.copies for kind in kinds)
                pools *= min(comb(len(kinds) + most, most), drawn[source] ** most)
            elif source.odds is None:
                some = comb(drawn[source] + len(kinds) - 1, drawn[source])
                pools *= min(some, prod(kind.copies + 1 for kind in kinds))
        return self._circuit.has_whole_hands and pools <= _MOST_POOLS

    def _kinds(self, by_cases: bool) -> dict[Source, list[Kind]]:
        return {x: kinds_of(x, [*rows], by_cases) for x, rows in self._likeness.rows.items()}

    def odds(self, by_cases: bool) -> Odds:
        kinds, left = self._kinds(by_cases), Counter(slot.source for slot in self._gifts)
        pool, schedule = _Pool(kinds), Schedule(self._circuit, [*self._gifts.values()])
        cards = {source: sum(kind.copies for kind in some) for source, some in kinds.items()}
        states: States = {(): {pool.full: 1}}
        odds: Odds = defaultdict(Fraction)
        whole, last, is_sorted, in_pairs = 1, None, False, self._likeness.within_pairs
        for (source, _), gifts in self._gifts.items():
            effect_of, advance = schedule.next_level()
            whole, left[source] = whole * cards[source], left[source] - 1
            cards[source] -= 1
            was_sorted = is_sorted and source is last
            is_sorted = source in self._likeness.symmetric and in_pairs.isdisjoint(schedule.held)
            draws = []
            for number, shift in enumerate(pool.shifts[source]):
                # With nothing held against it, any card may be taken for one of the first kind.
                is_renamed = was_sorted and not is_sorted and bool(left[source])
                effect = effect_of(_given(gifts, kinds[source][0 if is_renamed else number]))
                order = number if is_renamed else _SORTED if is_sorted else _AS_IT_IS
                draws.append((effect, shift, pool.tidied[source, order if left[source] else _GONE]))
            states, before, last = defaultdict(dict), states, source
            for control, pools in before.items():
                budget.check(len(draws) * (2 + len(schedule.held) + len(pools) // 3))
                for effect, shift, tidy in draws:
                    if drawn := pool.drawn(pools, shift):
                        _add(states[advance(control + effect)], drawn, tidy)
            for control, value in [*self._settled(states, schedule)]:
                odds[value] += Fraction(sum(states.pop(control).values()), whole)
        return odds

    def _settled(self, states: States, schedule: Schedule) -> Iterator[tuple[Registers, Any]]:
        """The controls whose outcome no later card can change."""
        root, held = self._circuit.root, schedule.held
        for control in states if held == [root] or len(states) <= _FEW_CONTROLS else ():
            if (
                value := schedule.foreseen(root, dict(zip(held, control, strict=True)))
            ) is not OPEN:
                yield control, value


class _Pool:
    """How the counts are packed."""

    def __init__(self, kinds: Mapping[Source, Sequence[Kind]]) -> None:
        width = max(kind.copies for some in kinds.values() for kind in some).bit_length()
        starts = accumulate((width * len(some) for some in kinds.values()), initial=0)
        self.shifts = {
            source: range(start, start + width * len(some), width)
            for (source, some), start in zip(kinds.items(), starts, strict=False)
        }
        self._mask = (1 << width) - 1
        self.full = sum(
            kind.copies << shift
            for source, some in kinds.items()
            for kind, shift in zip(some, self.shifts[source], strict=True)
        )
        self.tidied: Memo[tuple[Source, int], Memo[int, int] | None] = Memo(self._tidied)

    def _tidied(self, key: tuple[Source, int]) -> Memo[int, int] | None:
        """With that source's counts gone, or sorted, or sorted after that of one kind."""
        shifts, first = self.shifts[key[0]], key[1]

        def tidied(pool: int) -> int:
            counts = [pool >> shift & self._mask for shift in shifts]
            others = pool - sum(map(int.__lshift__, counts, shifts))
            ahead = [counts.pop(first)] if first >= 0 else []
            counts = [] if first == _GONE else [*ahead, *sorted(counts)]
            return others + sum(map(int.__lshift__, counts, shifts))

        return None if first == _AS_IT_IS else Memo(tidied)

    def drawn(self, pools: Mapping[int, int], shift: int) -> list[tuple[int, int]]:
        """The pools that have a card of this kind, less that card, and the ways to take one."""
        mask, one = self._mask, 1 << shift
        return [(x - one, ways * n) for x, ways in pools.items() if (n := x >> shift & mask)]


def _add(into: dict[int, int], drawn: list[tuple[int, int]], tidy: Memo[int, int] | None) -> None:
    if tidy is not None:
        drawn = [(tidy[pool], ways) for pool, ways in drawn]
    so_far = into.get
    for pool, ways in drawn:
        into[pool] = so_far(pool, 0) + ways


def _given(gifts: Mapping[Term, Sequence[Row]], kind: Kind) -> Registers:
    def total(term: Term, rows: Sequence[Row]) -> Any:
        merge = monoid_of(term).anyhow
        return reduce(lambda a, b: merge[a, b], (row.values[kind.item] for row in rows))

    return tuple(total(term, rows) for term, rows in gifts.items())
