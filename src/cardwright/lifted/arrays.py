"""The NumPy behind `columns`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np

from cardwright.lifted.by_kinds import Kind
from cardwright.lifted.terms import Source
from cardwright.support.budget import budget

_LARGEST_TABLE = 1 << 23


class Coded(NamedTuple):
    """A column: row i holds `values[codes[i]]`."""

    codes: Any
    values: Sequence[Any]


class Coder:
    """Holds the codes of one term's values, and its table of them, from one chunk to the next."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._codes: dict[Any, int] = {}
        self._table: Any = None

    def _code(self, value: Any) -> int:
        if (code := self._codes.setdefault(value, len(self.values))) == len(self.values):
            self.values.append(value)
        return code

    def looked_up(self, values: Sequence[Any], items: Any) -> Coded:
        return Coded(np.array(list(map(self._code, values)), np.int32).take(items), self.values)

    def applied(self, gate: Mapping[tuple[Any, ...], Any], operands: Sequence[Coded]) -> Coded:
        shape = tuple(1 << (len(x.values) - 1).bit_length() for x in operands)  # with room to grow
        if prod(shape) > _LARGEST_TABLE:
            mixes, which = np.unique(
                np.stack([x.codes for x in operands]), return_inverse=True, axis=1
            )
            return Coded(self._worked_out(gate, operands, mixes)[which.ravel()], self.values)
        if self._table is None:
            self._table = np.full(shape, -1, np.int32)
        elif self._table.shape != shape:
            growth = [(0, new - old) for new, old in zip(shape, self._table.shape, strict=True)]
            self._table = np.pad(self._table, growth, constant_values=-1)
        keys, table = operands[0].codes, self._table.reshape(-1)
        for size, operand in zip(shape[1:], operands[1:], strict=True):
            keys = keys * size + operand.codes
        if (codes := table.take(keys)).min() < 0:
            new = np.unique(keys[codes < 0])
            table[new] = self._worked_out(gate, operands, np.unravel_index(new, shape))
            codes = table.take(keys)
        return Coded(codes, self.values)

    def _worked_out(self, gate: Mapping[Any, Any], operands: Sequence[Coded], mixes: Any) -> Any:
        budget.check(len(mixes[0]))
        values = (
            map(x.values.__getitem__, codes.tolist())
            for x, codes in zip(operands, mixes, strict=True)
        )
        return np.array([self._code(gate[mix]) for mix in zip(*values, strict=True)], np.int32)


def numbered(start: int, stop: int) -> tuple[Any, Any]:
    """The numbers of some rows, and a weight of 1 for each."""
    return np.arange(start, stop), np.ones(stop - start, np.int64)


def sequences(
    numbers: Any, kinds: Sequence[Kind], places: Sequence[int], weights: Any
) -> dict[int, Any]:
    """An item for each place. `weights` are multiplied by the ways to draw those in turn."""
    items, copies = map(np.array, zip(*kinds, strict=True))
    drawn: dict[int, Any] = {}
    for place in places:
        numbers, kind = divmod(numbers, len(kinds))
        weights *= np.maximum(
            0, copies[kind] - sum(earlier == items[kind] for earlier in drawn.values())
        )
        drawn[place] = items[kind]
    return drawn


def orders(numbers: Any, source: Source, places: Sequence[int]) -> dict[int, Any]:
    """An item for each place, none twice, by the Lehmer code."""
    items, digits = np.array(list(map(source.domain.index, source.items))), []
    for left in range(len(items), len(items) - len(places), -1):
        numbers, digit = divmod(numbers, left)
        digits.append(digit)
    for earlier in reversed(range(len(digits))):
        for digit in digits[earlier + 1 :]:
            digit += digit >= digits[earlier]
    return {place: items[digit] for place, digit in zip(places, digits, strict=True)}


def _combinations(numbers: Any, among: int, size: int) -> Iterator[Any]:
    """The members of each, from the greatest down, by the combinatorial number system."""
    for count in range(size, 0, -1):
        firsts = np.array([min(comb(n, count), 2**62) for n in range(among)])
        yield (at := np.searchsorted(firsts, numbers, "right") - 1)
        numbers = numbers - firsts[at]


def sets(numbers: Any, source: Source, places: Sequence[int]) -> dict[int, Any]:
    """The items of each set that is taken."""
    items = np.array(list(map(source.domain.index, source.items)))
    members = _combinations(numbers, len(items), len(places))
    return {place: items[at] for place, at in zip(reversed(places), members, strict=True)}


def multisets(
    numbers: Any, kinds: Sequence[Kind], places: Sequence[int], weights: Any
) -> dict[int, Any]:
    """So many of each kind, by stars and bars. `weights` are multiplied by the sets like that."""
    items, copies = map(np.array, zip(*kinds, strict=True))
    stars = _combinations(numbers, len(kinds) + len(places) - 1, len(places))
    drawn, last, alike = {}, -1, np.zeros_like(numbers)
    for before, star in zip(reversed(range(len(places))), stars, strict=True):
        kind = star - before
        alike = np.where(kind == last, alike + 1, 0)
        weights *= np.maximum(0, copies[kind] - alike)
        weights //= alike + 1
        drawn[places[before]], last = items[kind], kind
    return drawn


def weighed(column: Coded, weights: Any) -> dict[Any, int]:
    totals = np.zeros(len(column.values), np.int64)
    np.add.at(totals, column.codes, weights)
    return {column.values[code]: int(totals[code]) for code in np.flatnonzero(totals).tolist()}


def whole(chunks: Sequence[Coded]) -> Coded:
    return Coded(np.concatenate([chunk.codes for chunk in chunks]), chunks[-1].values)


def first_rows(columns: Sequence[Sequence[Coded]]) -> Any:
    keys: Any = np.zeros(1, np.int64)
    for codes, values in map(whole, columns):
        budget.check(len(codes) // 20)
        if int(keys.max(initial=0)) * len(values) >= 2**62:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * len(values) + codes
    return np.unique(keys, return_index=True)[1]


def in_runs(column: Coded, outcomes: Coded) -> Coded:
    """Only the rows that have an outcome."""
    counts = np.array([outcome is not None for outcome in outcomes.values])
    return column._replace(codes=column.codes[counts[outcomes.codes]])
