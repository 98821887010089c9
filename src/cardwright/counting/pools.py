"""Sweeping many states at once, when they differ only in what is left of one shuffle.

A state is split into its *control*, the piles and values, and its *pool*, a count of each kind of
card packed in one integer. The script is played once for each control and kind, on a pool that has
every kind, and the result is applied to all that control's pools as a NumPy array.

A state's cases, divided by the number of orders of its pool, do not change when a card is drawn. So
those quotients are only ever added, and in their common unit they mostly fit in a machine word.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import factorial, gcd, prod
from typing import Any, NamedTuple

import numpy as np

from cardwright.counting.edges import Edges
from cardwright.counting.liveness.needs import State
from cardwright.counting.plan import Point
from cardwright.counting.weights import Frontier, Weight
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.legend import Mixture, Undrawn

_WORD = 62  # bits
_MOST_PARTS = 64


class Batch(NamedTuple):
    pools: Any
    weights: Any


class Control(NamedTuple):
    """`state` has the pool with every kind, or none. `odds` is the probability of each case."""

    state: State
    odds: Fraction


class Pools:
    """It takes the states that it can out of the `waiting` frontiers."""

    def __init__(self, edges: Edges, waiting: Mapping[Point, Frontier]) -> None:
        self.edges, self.plan = edges, edges.plan
        alike: dict[object, list[tuple[Point, State, Counter[str]]]] = defaultdict(list)
        detail = Memo(self._detail)
        for point, frontier in waiting.items():
            for state in filter(self._has_a_pool, frontier):
                pool = Counter(state.mixtures[0].rows[0])
                alike[frozenset(map(detail.__getitem__, pool))].append((point, state, pool))
        found = max(alike.values(), key=len, default=[])
        budget.check(10 * len(found))
        most: Counter[str] = Counter()
        for _, _, pool in found:
            most |= pool
        self.kinds = "".join(sorted(most))
        # It stands for any pool, so it has cards for every place, and no draw uses up a kind.
        self._whole = Mixture(("".join((most[kind] + 1) * kind for kind in self.kinds),))
        self._widths = [most[kind].bit_length() for kind in self.kinds]
        self._shifts = [0, *accumulate(self._widths)]
        self._factorials = np.array([factorial(n) for n in range(most.total() + 1)], object)
        self._waiting: dict[Point, dict[Control, list[Batch]]] = {}
        self._queue: list[tuple[list[int], Point]] = []
        self._left: dict[tuple[Point, Control], list[Batch]] = defaultdict(list)
        self._turns: set[object] = set()
        self.states, self._merged = 0, _Merger()
        fits = len(self.kinds) > 1 and self._shifts[-1] <= _WORD
        self._unit = self._take(found if fits else [], waiting)

    def _detail(self, kind: str) -> object:
        """What is remembered of it. Kinds can share a pool only if that is the same."""
        face, facing, _ = self.plan.stage.legend.meaning[kind]
        return isinstance(face, frozenset) and frozenset(dict(face)), facing is None

    def _has_a_pool(self, state: State) -> bool:
        if len(state.mixtures) != 1 or state.mixtures[0].starts:
            return False
        cards = map(self.plan.stage.legend.meaning.__getitem__, set(state.mixtures[0].rows[0]))
        return all(card.tag is None and not isinstance(card.face, Undrawn) for card in cards)

    def _take(
        self, found: list[tuple[Point, State, Counter[str]]], waiting: Mapping[Point, Frontier]
    ) -> int:
        groups: dict[tuple[Point, Control], dict[int, int]] = defaultdict(dict)
        for point, state, pool in found:
            cases, mass, scale = waiting[point].pop(state)
            control = Control(
                state._replace(mixtures=(self._whole,)), Fraction(mass, scale * cases)
            )
            packed = sum(
                pool[kind] << shift for kind, shift in zip(self.kinds, self._shifts, strict=False)
            )
            weight = cases * prod(map(factorial, pool.values())) // factorial(pool.total())
            groups[point, control][packed] = groups[point, control].get(packed, 0) + weight
        unit = gcd(*(weight for group in groups.values() for weight in group.values()))
        for (point, control), group in groups.items():
            weights = [weight // unit for weight in group.values()]
            kind = np.int64 if max(weights).bit_length() <= _WORD else object
            self._send(
                point, control, [Batch(np.array([*group], np.int64), np.array(weights, kind))]
            )
        return unit

    def swept(self) -> Iterator[tuple[Point, State, Weight]]:
        """Each state at the point where it has no more use for its pool, or cannot go on so."""
        while self._queue:
            point = heapq.heappop(self._queue)[1]
            controls = self._waiting.pop(point)
            self.states = sum(len(batch.pools) for parts in controls.values() for batch in parts)
            for control, parts in controls.items():
                budget.check(30)
                if not self._advance(point, control, parts):
                    self._left[point, control] += parts
        for (point, (state, odds)), parts in self._left.items():
            for one, cases in self._unpacked(state, self._merged(parts)):
                yield point, one, (cases, cases * odds.numerator, odds.denominator)

    def _advance(self, point: Point, control: Control, parts: list[Batch]) -> bool:
        (index, laps), state = point, control.state
        draws = self.edges.draws_from_any_pool(index, laps, state)
        if draws is None or index in self.plan.meetings or self._goes_round(point, control, parts):
            return False
        edges, pools = self.edges.at(index, laps)(state), self._whole.rows[0]
        rests = [pools.replace(kind, "", 1) for kind in self.kinds] if draws else [pools]
        if len(edges) != len(rests) or any(
            after.mixtures not in ((), (Mixture((rest,)),))
            for (_, after, _), rest in zip(edges, rests, strict=True)
        ):
            return False
        batch = self._merged(parts) if draws else None
        for kind, ((to, new_laps), after, _) in enumerate(edges):
            if batch:
                shift, mask = self._shifts[kind], (1 << self._widths[kind]) - 1
                there = (batch.pools & mask << shift).astype(bool)
                left = batch.pools.compress(there)
                left -= 1 << shift
                parts = [Batch(left, batch.weights.compress(there))]
            if len(parts[0].pools):
                onward = after._replace(mixtures=(self._whole,) * len(after.mixtures))
                self._send(
                    (to, laps if new_laps is None else new_laps),
                    Control(onward, control.odds),
                    parts,
                )
        return True

    def _goes_round(self, point: Point, control: Control, parts: list[Batch]) -> bool:
        """Whether these pools may have been here before, which is for the sweep to look into."""
        if not self.plan.is_turn(point[0]):
            return False
        parts[:] = [batch := self._merged(parts)]
        is_again = (wave := (point, control, hash(batch.pools.tobytes()))) in self._turns
        self._turns.add(wave)
        return is_again

    def _send(self, point: Point, control: Control, parts: list[Batch]) -> None:
        if not (control.state.mixtures and 0 <= point[0] < len(self.plan.code)):
            there = self._left[point, control]
        else:
            if point not in self._waiting:
                self._waiting[point] = defaultdict(list)
                heapq.heappush(self._queue, (self.plan.how_far(point), point))
            there = self._waiting[point][control]
        there += parts
        if len(there) > _MOST_PARTS:
            there[:] = [self._merged(there)]

    def _copies(self, pools: Any, kind: int) -> Any:
        return pools >> self._shifts[kind] & (1 << self._widths[kind]) - 1

    def _unpacked(self, state: State, batch: Batch) -> Iterator[tuple[State, int]]:
        counts = np.array([self._copies(batch.pools, kind) for kind in range(len(self.kinds))])
        if not state.mixtures:  # so pools with the same counts, of whatever kinds, are one
            counts.sort(axis=0)
            widths = sorted(self._widths)
            places = np.array([0, *accumulate(widths)][:-1])[:, None]
            batch = self._merged([Batch((counts << places).sum(axis=0), batch.weights)])
            counts = batch.pools >> places & (1 << np.array(widths)[:, None]) - 1
        budget.check(counts.size)
        orders = self._factorials[counts.sum(axis=0)] // self._factorials[counts].prod(axis=0)
        cases = orders * batch.weights.astype(object) * self._unit
        if not state.mixtures:
            yield state, cases.sum()
            return
        for pool, number in zip(counts.T.tolist(), cases, strict=True):
            budget.check(5)
            yield (
                state._replace(mixtures=(Mixture(("".join(map(str.__mul__, self.kinds, pool)),)),)),
                number,
            )


class _Merger:
    """It keeps its working arrays, since the system is slow to hand out fresh memory."""

    def __init__(self) -> None:
        self._room = np.empty((2, 0), np.int64)

    def __call__(self, parts: list[Batch]) -> Batch:
        """Each different pool with its total weight."""
        budget.check((size := sum(len(part.pools) for part in parts)) // 20)
        if size > self._room.shape[1]:
            self._room = np.empty((2, size + size // 4), np.int64)
        pools = np.concatenate([part.pools for part in parts], out=self._room[0, :size])
        are_words = all(part.weights.dtype != object for part in parts)
        room = self._room[1, :size] if are_words else None
        weights = np.concatenate([part.weights for part in parts], out=room)
        bits = _WORD if weights.dtype == object else int(weights.max()).bit_length()
        if bits + len(weights).bit_length() > _WORD:
            is_small = bits < _WORD and weights.sum(dtype=float) < 2.0**_WORD
            weights = weights if is_small else weights.astype(object)
        if bits + int(pools.max()).bit_length() <= _WORD and weights.dtype != object:
            pools <<= bits  # to sort them as one word is twice as quick
            pools |= weights
            pools.sort()
            np.bitwise_and(pools, (1 << bits) - 1, out=weights)
            pools >>= bits
        else:
            order = np.argsort(pools, kind="stable")
            pools, weights = pools.take(order), weights.take(order)
        firsts = np.flatnonzero(np.concatenate([[True], pools[1:] != pools[:-1]]))
        return Batch(pools.take(firsts), np.add.reduceat(weights, firsts))
