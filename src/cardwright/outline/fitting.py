"""The shortest formula that gives one column of numbers from some others, in every row."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import gcd
from operator import itemgetter, mul
from typing import NamedTuple, TypeAlias

from cardwright.support.budget import budget

Column: TypeAlias = Sequence[int]
Columns: TypeAlias = Mapping[Hashable, Column]  # the most welcome first

_MOST_COLUMNS, _MOST_DIVISOR, _HEAVIEST_CASES = 10, 13, 12


class Divided(NamedTuple):
    """(term + shift) div `by`, or mod `by`."""

    term: Hashable
    shift: int
    operator: str
    by: int

    def of(self, number: int) -> int:
        whole, left = divmod(number + self.shift, self.by)
        return left if self.operator == "mod" else whole


@dataclass(frozen=True)
class Formula:
    terms: tuple[tuple[Hashable, int], ...] = ()
    constant: int = 0

    def plus(self, other: Formula, times: int = 1) -> Formula:
        terms = dict(self.terms)
        for term, n in other.terms:
            terms[term] = terms.get(term, 0) + times * n
        kept = tuple((term, n) for term, n in terms.items() if n)
        return Formula(kept, self.constant + times * other.constant)

    def __add__(self, more: int) -> Formula:
        return Formula(self.terms, self.constant + more)

    def __neg__(self) -> Formula:
        return Formula().plus(self, -1)

    @property
    def letters(self) -> list[Hashable]:
        return [term.term if isinstance(term, Divided) else term for term, _ in self.terms]

    @property
    def shape(self) -> tuple[int, ...]:
        """Its numbers, whatever its letters."""
        return self.constant, *(n for _, n in self.terms)

    @property
    def weight(self) -> int:
        """How hard it is to take in."""
        return sum(2 + (abs(n) > 1) + 3 * isinstance(term, Divided) for term, n in self.terms)


ONE = Formula((), 1)


def linear(target: Column, columns: Columns) -> Formula | None:
    """With whole coefficients, and as few terms as can be."""
    if len(set(target)) == 1:
        return Formula((), target[0])
    names = [name for name, column in columns.items() if len(set(column)) > 1]
    if (best := _solved(target, columns, names)) is None:
        return None
    for size in range(1, min(len(best.terms), 3)):
        for some in combinations(names[:_MOST_COLUMNS], size):
            if found := _solved(target, columns, some):
                return found
    return best


def with_division(target: Column, columns: Columns) -> Formula | None:
    """Linear in one column, and in one quotient or remainder of that or of another."""
    varying = {name: column for name, column in columns.items() if len(set(column)) > 1}
    for other in [None, *list(varying)[:4]]:
        for name, column in list(varying.items())[:4]:
            pairs = zip(column, varying[other] if other else column, target, strict=True)
            rows = list(dict.fromkeys(pairs))
            if len({row[:2] for row in rows}) < len(rows):
                continue
            xs, ys, wanted = zip(*rows, strict=True)
            for divided in _divisions(name, xs):
                some: dict[Hashable, Column] = {divided: list(map(divided.of, xs))}
                some |= {other: ys} if other else {}
                if found := _solved(wanted, some, list(some)):
                    return found
    return None


class TwoCases(NamedTuple):
    """`then` if `test` comes to at most nothing, which is the rarer case, and else `otherwise`."""

    test: Formula
    then: Formula
    otherwise: Formula
    is_on_the_edge: bool  # whether `test` is never less than nothing


def in_two_cases(target: Column, columns: Columns) -> TwoCases | None:
    names = list(columns)[:3]
    signs = sorted(product((0, 1, -1), repeat=len(names)), key=lambda x: -x.count(0))
    for terms in (tuple(filter(itemgetter(1), zip(names, x, strict=True))) for x in signs):
        if not terms or terms[0][1] < 0:
            continue
        budget.check(len(target))
        sums = [sum(n * columns[name][at] for name, n in terms) for at in range(len(target))]
        for most in dict.fromkeys((min(sums), max(sums) - 1, 0)):
            sides = [[at for at, n in enumerate(sums) if (n <= most) is x] for x in (True, False)]
            if not all(sides) or len(set(sums)) < 4:
                continue
            then, otherwise = (
                linear(
                    [target[at] for at in rows], {k: [columns[k][at] for at in rows] for k in names}
                )
                for rows in sides
            )
            if not (then and otherwise and then.weight + otherwise.weight <= _HEAVIEST_CASES):
                continue
            if any(abs(n) > 2 for _, n in then.terms + otherwise.terms):
                continue
            if len(sides[0]) > len(sides[1]):
                return TwoCases(
                    Formula((), most + 1).plus(Formula(terms), -1),
                    otherwise,
                    then,
                    most + 1 == max(sums),
                )
            return TwoCases(Formula(terms, -most), then, otherwise, most == min(sums))
    return None


def _divisions(name: Hashable, numbers: Column) -> Iterator[Divided]:
    span = max(numbers) - min(numbers)
    if not 4 < len(set(numbers)) > span // _MOST_DIVISOR:
        return  # some division or other would fit so few
    powers = {base**n for base in (2, 3, 4, 5) for n in range(2, 7)}
    for by in sorted({*range(2, _MOST_DIVISOR + 1), *powers}):
        for operator, shifts in ("div", (0, -1, 1, by - 1)), ("mod", (0, -1)):
            if by <= span:
                yield from (Divided(name, shift, operator, by) for shift in dict.fromkeys(shifts))


def multiplied(target: Column, column: Column, modulus: int) -> tuple[int, int] | None:
    """a and b such that the target is a × column + b, apart from multiples of the modulus."""
    pairs = sorted(set(zip(column, target, strict=True)))
    (x, y), (next_x, next_y) = pairs[0], pairs[min(1, len(pairs) - 1)]
    if modulus < 2 or gcd(next_x - x, modulus) > 1:
        return None
    a = (next_y - y) * pow(next_x - x, -1, modulus) % modulus
    a -= modulus * (2 * a > modulus + 1)
    b = (y - a * x) % modulus
    return (a, b) if all((a * x + b - y) % modulus == 0 for x, y in pairs) else None


def congruent(target: Column, columns: Columns, modulus: int) -> Formula | None:
    """A sum of the earliest columns that gives the target, but for multiples of the modulus."""
    rows = [[*row] for row in zip([1] * len(target), *columns.values(), target, strict=True)]
    pivots: dict[int, list[int]] = {}
    for at in range(len(columns) + 1):
        budget.check(len(rows) * len(columns) // 4)
        if pivot := next((row for row in rows if gcd(row[at], modulus) == 1), None):
            rows.remove(pivot)
            pivot = [n * pow(pivot[at], -1, modulus) % modulus for n in pivot]
            for row in *rows, *pivots.values():
                row[:] = [(a - row[at] * b) % modulus for a, b in zip(row, pivot, strict=True)]
            pivots[at] = pivot
    if any(row[-1] for row in rows):
        return None
    constant, *times = (pivots[at][-1] if at in pivots else 0 for at in range(len(columns) + 1))
    signed = (-1 if n == modulus - 1 > 1 else n for n in times)
    if terms := tuple((name, n) for name, n in zip(columns, signed, strict=True) if n):
        return Formula(terms, constant - modulus * (2 * constant > modulus))
    return Formula((), target[0] if len({*target}) == 1 else constant)


def _solved(target: Column, columns: Columns, names: Sequence[Hashable]) -> Formula | None:
    """Solves for a few rows, and takes in one more each time that it is wrong about any."""
    used = [columns[name] for name in names]
    rows: dict[int, list[int]] = {}  # in echelon form, by the place of their first number
    wrong = 0
    while True:
        budget.check(5 * len(used) + 5)
        row = [1, *(column[wrong] for column in used), target[wrong]]
        for at, other in sorted(rows.items()):
            if row[at]:
                row = [other[at] * a - row[at] * b for a, b in zip(row, other, strict=True)]
        first = next(at for at, n in enumerate([*row, 1]) if n)
        if first == len(row) - 1:
            return None
        if first < len(row):
            common = gcd(*row)  # or the numbers would double in length with each row
            rows[first] = [n // common for n in row]
        found, scale = [0] * (len(used) + 1), 1  # numerators, as fractions are slow
        for at, row in sorted(rows.items(), reverse=True):
            left = row[-1] * scale - sum(map(mul, row, found))
            found, scale = [n * row[at] for n in found], scale * row[at]
            found[at] = left
        constant, terms = found[0], [(n, x) for n, x in zip(found[1:], used, strict=True) if n]
        misses = (
            at
            for at, y in enumerate(target)
            if y * scale != constant + sum([n * x[at] for n, x in terms])
        )
        if (wrong := next(misses, -1)) < 0:
            budget.check(len(target) * len(terms) // 4)
            pairs = tuple((name, n // scale) for name, n in zip(names, found[1:], strict=True) if n)
            return None if any(n % scale for n in found) else Formula(pairs, constant // scale)
