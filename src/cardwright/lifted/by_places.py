"""The odds of a term, found by turning its cards up one at a time.

This serves where each card is read along with its neighbours. A state is split into its *control*,
the values that are still needed, and its *pool*, the count of each kind that is left, packed in one
integer. Each control is advanced once for each kind, and the result serves for all its pools.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import accumulate
from math import comb, prod
from typing import Any, TypeAlias

from cardwright.lifted.by_kinds import ByKinds, Kind, Odds, kinds_of
from cardwright.lifted.likeness import Likeness
from cardwright.lifted.schedule import OPEN, Circuit, Registers, Schedule, monoid_of
from cardwright.lifted.terms import Lookup, OutOfReach, Row, Slot, Source, Term
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

States: TypeAlias = dict[Registers, dict[int, int]]  # for each control, the ways to each pool
Tidying: TypeAlias = Memo[int, int] | None  # for each pool, one that is as good

_MOST_POOLS, _MOST_STATES, _MOST_CONTROLS, _FEW_CONTROLS = 100_000, 150_000, 2_500, 150


class ByPlaces:
    def __init__(self, circuit: ByKinds) -> None:
        self._circuit, self._likeness = circuit, Likeness(circuit)

    @property
    def is_practical(self) -> bool:
        """As far as can be told beforehand, which is by the number of pools."""
        pools = 1
        for source, kinds in self._kinds(True).items():
            drawn = sum(hand.size for hand in self._circuit.hands[source])
            if source in self._likeness.symmetric:
                most = max(kind.copies for kind in kinds)
                pools *= min(comb(len(kinds) + most, most), drawn**most)
            elif source.odds is None:
                some = comb(drawn + len(kinds) - 1, drawn)
                pools *= min(some, prod(kind.copies + 1 for kind in kinds))
        return self._circuit.has_whole_hands and pools <= _MOST_POOLS

    def _kinds(self, by_cases: bool) -> dict[Source, list[Kind]]:
        return {x: kinds_of(x, [*rows], by_cases) for x, rows in self._likeness.rows.items()}

    def odds(self, by_cases: bool) -> Odds:
        """Raises `OutOfReach` if the states grow too many."""
        kinds = self._kinds(by_cases)
        circuit, pool = Circuit(self._likeness.simplified(kinds)), _Pool(kinds)
        levels = _levels(circuit)
        schedule, left = Schedule(circuit, [*levels.values()]), Counter(x.source for x in levels)
        cards = {source: sum(kind.copies for kind in some) for source, some in kinds.items()}
        states: States = {(): {pool.full: 1}}
        odds: Odds = defaultdict(Fraction)
        whole = 1
        for (source, _), gifts in levels.items():
            effect_of, advance = schedule.next_level()
            whole *= cards[source]
            cards[source] -= 1
            left[source] -= 1
            effects = [effect_of(_given(gifts, kind)) for kind in kinds[source]]
            tidied = self._tidier(source, schedule, pool, not left[source])
            states, before = defaultdict(dict), states
            for control, pools in before.items():
                budget.check(len(effects) * (2 + len(schedule.held) + len(pools) // 3))
                for effect, shift in zip(effects, pool.shifts[source], strict=True):
                    if drawn := pool.drawn(pools, shift):
                        after, tidying = tidied(advance(control + effect))
                        _add(states[after], drawn, tidying)
            is_last = not left.total()
            for control in [*states] if is_last or len(states) <= _FEW_CONTROLS else ():
                known = dict(zip(schedule.held, control, strict=True))
                if (value := schedule.foreseen(circuit.root, known)) is not OPEN:
                    odds[value] += Fraction(sum(states.pop(control).values()), whole)
            if len(states) > _MOST_CONTROLS or sum(map(len, states.values())) > _MOST_STATES:
                raise OutOfReach
        return odds

    def _tidier(
        self, source: Source, schedule: Schedule, pool: _Pool, is_spent: bool
    ) -> Callable[[Registers], tuple[Registers, Tidying]]:
        """If no kind is special, those that are held are renamed 0, 1 …, and the rest sorted."""
        if is_spent or source not in self._likeness.symmetric:
            tidying = pool.tidying[source, None] if is_spent else None
            return lambda control: (control, tidying)
        held = enumerate(schedule.held)
        places = [at for at, x in held if isinstance(x, Lookup) and x.slot.source is source]

        def renamed(control: Registers) -> tuple[Registers, Tidying]:
            registers, names = [*control], dict[int, int]()
            for at in places:
                registers[at] = names.setdefault(control[at], len(names))
            return tuple(registers), pool.tidying[source, tuple(names)]

        return renamed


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
        self.tidying: Memo[tuple[Source, Sequence[int] | None], Tidying] = Memo(
            lambda key: Memo(partial(self._tidied, *key))
        )

    def _tidied(self, source: Source, first: Sequence[int] | None, pool: int) -> int:
        """With the counts of those kinds first, and the others sorted. With None, all are gone."""
        budget.check(4)
        shifts = self.shifts[source]
        counts = [pool >> shift & self._mask for shift in shifts]
        others = pool - sum(map(int.__lshift__, counts, shifts))
        if first is None:
            return others
        rest = sorted(count for kind, count in enumerate(counts) if kind not in first)
        return others + sum(map(int.__lshift__, [*(counts[kind] for kind in first), *rest], shifts))

    def drawn(self, pools: Mapping[int, int], shift: int) -> list[tuple[int, int]]:
        """The pools that have a card of this kind, less that card, and the ways to take one."""
        mask, one = self._mask, 1 << shift
        return [(x - one, ways * n) for x, ways in pools.items() if (n := x >> shift & mask)]


def _levels(circuit: Circuit) -> dict[Slot, dict[Term, list[Row]]]:
    """What each card gives to each leaf. They come by first use, so that a hand stays together."""
    lookups = (x for x in circuit.everything if isinstance(x, Lookup))
    levels: dict[Slot, dict[Term, list[Row]]] = {x.slot: {} for x in lookups}
    for term, leaves in circuit.leaves.items():
        for leaf in leaves:
            levels[leaf.slot].setdefault(term, []).append(leaf.row)
    return levels


def _add(into: dict[int, int], drawn: list[tuple[int, int]], tidying: Tidying) -> None:
    if tidying is not None:
        drawn = [(tidying[pool], ways) for pool, ways in drawn]
    so_far = into.get
    for pool, ways in drawn:
        into[pool] = so_far(pool, 0) + ways


def _given(gifts: Mapping[Term, Sequence[Row]], kind: Kind) -> Registers:
    def total(term: Term, rows: Sequence[Row]) -> Any:
        merge = monoid_of(term).anyhow
        return reduce(lambda a, b: merge[a, b], (row.values[kind.item] for row in rows))

    return tuple(total(term, rows) for term, rows in gifts.items())
