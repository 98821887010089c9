"""Finding a short condition that fits a table of settings. It proves nothing by itself."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import gcd
from typing import NamedTuple

from cardwright.prover.theorems.ranges import Setting
from cardwright.support.budget import budget

_OPPOSITES = {"is": "is not", "is not": "is", "<=": ">", ">": "<=", ">=": "<", "<": ">="}
_FLIPPED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}
_MODULI = (2, 3, 4, 5, 6, 8)
_BEAM = 6


class _Atom(NamedTuple):
    """A sum of multiples of the params, perhaps as a remainder, compared with a number."""

    cost: int
    times: Setting
    modulus: int | None
    sign: str
    number: int
    true_of: int  # the settings in the table, as bits
    slack: int = 0  # how far a bound could be drawn in and still fit the table

    def negated(self) -> _Atom:
        number = self.number + {"<": -self.slack, ">": self.slack}.get(self.sign, 0)
        return self._replace(sign=_OPPOSITES[self.sign], number=number)


def fitting(names: Sequence[str], works: Mapping[Setting, bool]) -> str:
    """A test in the trick language that is true of just those settings that work."""
    if len(set(works.values())) < 2:
        return str(all(works.values())).lower()
    good = sum(1 << place for place, ok in enumerate(works.values()) if ok)
    bad = (1 << len(works)) - 1 - good
    atoms = _atoms(list(works))
    ors = [[_written(names, atom) for atom in clause] for clause in _cover(atoms, good, bad)]
    ands = [[_written(names, a.negated()) for a in clause] for clause in _cover(atoms, bad, good)]
    texts = [_joined(ors, " or ", " and "), _joined(ands, " and ", " or ")]
    for sign, wanted in (("in", True), ("not in", False)) if len(names) == 1 else ():
        texts.append(f"{names[0]} {sign} {sorted(n for (n,), ok in works.items() if ok is wanted)}")
    return min(texts, key=len)


def _joined(clauses: list[list[str]], outer: str, inner: str) -> str:
    texts = [inner.join(clause) for clause in clauses]
    return outer.join(f"({text})" if inner in text and len(texts) > 1 else text for text in texts)


def _sums(count: int) -> Iterator[Setting]:
    most = 4 if count <= 3 else 2 if count <= 5 else 1
    for times in product(range(-most, most + 1), repeat=min(count, 8)):
        used = [n for n in times if n]
        if 0 < len(used) <= 3 and used[0] > 0 and gcd(*used) == 1:
            yield times + (0,) * (count - len(times))
    yield from (tuple(int(n == place) for n in range(count)) for place in range(8, count))


def _atoms(settings: list[Setting]) -> list[_Atom]:
    """The cheapest for each set of settings. A bound is as wide as the table allows."""
    everything = (1 << len(settings)) - 1
    best: dict[int, _Atom] = {}
    for times in _sums(len(settings[0])):
        budget.check(len(settings))
        weight = sum(2 + abs(n) for n in times if n)
        at: dict[int, int] = {}
        for place, setting in enumerate(settings):
            total = sum(n * value for n, value in zip(times, setting, strict=True))
            at[total] = at.get(total, 0) | 1 << place
        found: list[tuple[int, int | None, str, int, int]] = []
        below = 0
        totals = sorted(at)
        for number in totals:
            cost, above = weight + min(abs(number), 3), everything - below - at[number]
            found += [(cost, None, "<", number, below), (cost, None, ">", number, above)]
            found += [(cost + 1, None, "is", number, at[number])]
            found += [(cost + 2, None, "is not", number, below + above)]
            below += at[number]
        for modulus in _MODULI if weight <= 6 else ():
            for rest in range(modulus):
                bits = sum(these for number, these in at.items() if number % modulus == rest)
                found += [(weight + modulus + 2, modulus, "is", rest, bits)]
                found += [(weight + modulus + 3, modulus, "is not", rest, everything - bits)]
        for cost, by, sign, number, bits in found:
            if 0 < bits < everything and (bits not in best or cost < best[bits].cost):
                best[bits] = _Atom(
                    cost, times, by, sign, number, bits, _slack(totals, sign, number)
                )
    return sorted(best.values(), key=lambda atom: atom.cost)


def _slack(totals: list[int], sign: str, number: int) -> int:
    step = {"<": -1, ">": 1}.get(sign)
    return abs(totals[bisect_left(totals, number) + step] - number) - 1 if step else 0


def _cover(atoms: list[_Atom], wanted: int, unwanted: int) -> list[list[_Atom]]:
    """Clauses that between them take in all that is wanted, and nothing else."""
    clauses, left = [], wanted
    while left:
        pure = [[atom] for atom in atoms if atom.true_of & left and not atom.true_of & unwanted]
        starts = sorted(atoms, key=lambda atom: -_merit(atom.true_of, left, unwanted))[:_BEAM]
        grown = [_narrowed([start], atoms, left, unwanted) for start in starts]
        clause = max(pure + grown, key=lambda c: (_bits(c) & left).bit_count() / len(c) ** 0.7)
        clauses.append(clause)
        left &= ~_bits(clause)
    for clause in clauses[::-1]:
        others = 0
        for other in clauses:
            others |= 0 if other is clause else _bits(other)
        if not wanted & ~others:
            clauses.remove(clause)
    return clauses


def _narrowed(clause: list[_Atom], atoms: list[_Atom], wanted: int, unwanted: int) -> list[_Atom]:
    while wrong := _bits(clause) & unwanted:
        budget.check(len(atoms))
        right = _bits(clause) & wanted
        useful = (atom for atom in atoms if atom.true_of & right and wrong & ~atom.true_of)
        clause.append(max(useful, key=lambda atom: _merit(atom.true_of, right, wrong)))
    return clause


def _merit(bits: int, wanted: int, unwanted: int) -> float:
    right, wrong = (bits & wanted).bit_count(), (bits & unwanted).bit_count()
    return right / wanted.bit_count() - wrong / unwanted.bit_count() if right else -2


def _bits(clause: list[_Atom]) -> int:
    bits = -1
    for atom in clause:
        bits &= atom.true_of
    return bits


def _written(names: Sequence[str], atom: _Atom) -> str:
    times, modulus, sign, number = atom.times, atom.modulus, atom.sign, atom.number

    def side(direction: int) -> str:
        pairs = ((n * direction, name) for n, name in zip(times, names, strict=True))
        return " + ".join(name if n == 1 else f"{n} * {name}" for n, name in pairs if n > 0)

    left, right = side(1), side(-1)
    if modulus:
        total = f"{left} - {right}" if right else left
        return f"{f'({total})' if ' ' in total else total} mod {modulus} {sign} {number}"
    step = {"<": -1, ">": 1, "<=": 1, ">=": -1}.get(sign)
    if step and _roughness(number + step, right) < _roughness(number, right):
        sign, number = sign[0] + "=" * (len(sign) == 1), number + step
    if not right:
        return f"{left} {sign} {number}"
    right += f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""
    if not number and " " not in left and ("*" in right or sign not in _FLIPPED):
        return f"{right} {_FLIPPED.get(sign, sign)} {left}"
    return f"{left} {sign} {right}"


def _roughness(number: int, is_added: object) -> tuple[bool, int]:
    """n < 2000 reads better than n <= 1999, and k <= n than k < n + 1."""
    return (not is_added and number % 10 != 0), abs(number)
