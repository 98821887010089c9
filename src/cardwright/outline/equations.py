"""Linear equations and congruences about cards that have not been looked at."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

# The multiple of each unknown, with the constant under None. No entry is zero.
Sum: TypeAlias = dict[Hashable, int]


class Equation(NamedTuple):
    """The sum is zero, or with a `modulus`, a multiple of that."""

    sum: Sum
    modulus: int = 0


def total(parts: Iterable[tuple[int, Sum]], modulus: int = 0) -> Sum:
    """So many times each of these sums."""
    result: Sum = {}
    for times, part in parts:
        for unknown, multiple in part.items():
            result[unknown] = result.get(unknown, 0) + times * multiple
    return _tidied(result, modulus)


def _tidied(result: Sum, modulus: int) -> Sum:
    if modulus:
        return {unknown: left for unknown, n in result.items() if (left := n % modulus)}
    return {x: n for x, n in result.items() if n} if 0 in result.values() else result


def less(one: Sum, other: Sum, constant: int = 0) -> Sum:
    result = dict(one)
    for unknown, n in (*other.items(), (None, constant)) if constant else other.items():
        result[unknown] = result.get(unknown, 0) - n
    return _tidied(result, 0)


def constant_of(number: Sum) -> int | None:
    return number.get(None, 0) if number.keys() <= {None} else None


ONE: Sum = {None: 1}


class _System:
    """Gaussian elimination. An equation with no unit to pivot on is left out, which is safe."""

    def __init__(self, modulus: int) -> None:
        self.modulus = modulus
        self.solved: dict[Hashable, Sum] = {}
        self.free: set[Hashable] = set()

    def copy(self, modulus: int) -> _System:
        twin = _System(modulus)
        twin.solved, twin.free = dict(self.solved), set(self.free)
        return twin

    def reduced(self, number: Sum, modulus: int) -> Sum:
        solved = self.solved
        while not solved.keys().isdisjoint(number):
            result: Sum = {}
            for unknown, times in number.items():  # `total`, written out for the inner loop
                if unknown in solved:
                    for other, n in solved[unknown].items():
                        result[other] = result.get(other, 0) + times * n
                else:
                    result[unknown] = result.get(unknown, 0) + times
            number = result
        return _tidied(dict(number), modulus)

    def add(self, number: Sum) -> bool:
        """False if it contradicts the others."""
        row = self.reduced(number, self.modulus)
        units = [x for x, n in row.items() if x is not None and n in (1, -1, self.modulus - 1)]
        if not units:
            return not constant_of(row)
        pivot = next((x for x in reversed(units) if x not in self.free), units[-1])
        value = total([(-row.pop(pivot), row)], self.modulus)
        self.solved[pivot] = value
        self.free.update(value)
        return True


class Knowledge:
    """Some equations. It never changes, so that the cases of a step can share it."""

    def __init__(self) -> None:
        self._systems = {0: _System(0)}

    def given(self, equations: Iterable[Equation]) -> Knowledge | None:
        """With these too, or None if they cannot all hold."""
        more = Knowledge()
        systems = more._systems = {m: system.copy(m) for m, system in self._systems.items()}
        for number, modulus in equations:
            if modulus not in systems:
                systems[modulus] = systems[0].copy(modulus)
            for system in [systems[modulus]] if modulus else systems.values():
                if not system.add(number):
                    return None
        return more

    def reduced(self, number: Sum, modulus: int = 0) -> Sum:
        """The same number, in as few of the unknowns as the equations allow."""
        if not modulus:
            return self._systems[0].reduced(number, 0)
        multiples = (m for m in sorted(self._systems) if m and m % modulus == 0)
        return self._systems[next(multiples, 0)].reduced(number, modulus)

    def implies(self, equation: Equation) -> bool:
        return not self.reduced(*equation)

    def could_be(self, unknown: Hashable, numbers: Iterable[int]) -> list[int]:
        """Those of the numbers that no equation rules out for it."""
        left = list(numbers)
        for modulus, system in self._systems.items():
            if (
                unknown in system.solved
                and (n := constant_of(system.reduced({unknown: 1}, modulus))) is not None
            ):
                left = [x for x in left if ((x - n) % modulus if modulus else x - n) == 0]
        return left

    def concerns(self, unknown: Hashable) -> bool:
        return any(unknown in s.solved or unknown in s.free for s in self._systems.values())

    @property
    def solved(self) -> dict[Hashable, Sum]:
        return {x: self.reduced(value) for x, value in self._systems[0].solved.items()}


NOTHING_KNOWN = Knowledge()
