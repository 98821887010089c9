"""Whole numbers and truths that may not be known. What is known stays a plain `int` or `bool`."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

import z3

from cardwright.table.values import Pile
from cardwright.vocabulary.places import Place, when

Test: TypeAlias = Any  # a bool or a z3.BoolRef
Number: TypeAlias = Any  # an int or a Whole


def raw(number: Number) -> Any:
    return number.term if isinstance(number, Whole) else number


def _sum(work_out: Callable[[Any, Any], Any], unit: int | None = None) -> Any:
    def method(self: Whole, other: Number) -> Whole:
        is_idle = isinstance(other, int) and other == unit
        return self if is_idle else Whole(work_out(self.term, raw(other)))

    return method


def _comparison(holds: Callable[[Any, Any], Any]) -> Any:
    return lambda self, other: holds(self.term, raw(other))


class Whole:
    """An unknown whole number. It divides as Python does, by anything above zero."""

    def __init__(self, term: Any) -> None:
        self.term = term

    __add__ = __radd__ = _sum(operator.add, 0)
    __mul__ = __rmul__ = _sum(operator.mul, 1)
    __sub__, __rsub__ = _sum(operator.sub, 0), _sum(lambda a, b: b - a)
    __rfloordiv__ = _sum(lambda a, b: b / a)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __neg__(self) -> Whole:
        return Whole(-self.term)

    def __floordiv__(self, other: Number) -> Number:
        if isinstance(other, int) and other > 0 and (parts := _multiple_and_rest(self, other)):
            return parts[0] + parts[1] // other
        return Whole(self.term / raw(other))

    def __mod__(self, other: Number) -> Number:
        return remainder(self, other)

    def __rmod__(self, other: Number) -> Number:
        return remainder(other, self)

    def __bool__(self) -> bool:
        raise TypeError("an unknown number can be tested only through `when`")


def _multiple_and_rest(number: Whole, divisor: int) -> tuple[Number, int] | None:
    """3h + 2 is h threes and 2 over. The solver is slow to see that for itself."""
    term = z3.simplify(number.term, som=True)
    multiple, rest = 0, 0
    for part in term.children() if z3.is_add(term) else [term]:
        times, unknown = 1, part
        if z3.is_mul(part) and z3.is_int_value(part.arg(0)):
            times, unknown = part.arg(0).as_long(), reduce(operator.mul, part.children()[1:])
        if z3.is_int_value(part):
            rest += part.as_long()
        elif times % divisor:
            return None
        else:
            multiple += Whole(unknown) * (times // divisor)
    return multiple, rest


def remainder(number: Number, size: Number) -> Number:
    """By an unknown size it is not linear, except within one turn of the pile, as is usual."""
    if isinstance(size, int):
        parts = _multiple_and_rest(number, size) if size > 0 else None
        return parts[1] % size if parts else Whole(raw(number) % size)
    result = Whole(raw(number) % size.term)
    for turns in 1, -1, 0:
        less = number - turns * size
        result = either(between(0, less, size - 1), less, result)
    return result


def tidy(number: Number) -> Number:
    if isinstance(number, int):
        return number
    term = z3.simplify(number.term, som=True)
    return term.as_long() if z3.is_int_value(term) else Whole(term)


def is_zero(number: Number) -> bool:
    """Whether that is plain to see, without a solver."""
    return isinstance(number, int) and number == 0


def key(number: Number) -> object:
    """The same for two numbers that are written alike. The number must be kept with it."""
    return number if isinstance(number, int) else (number.term.get_id(),)


def all_of(*tests: Test) -> Test:
    return _joined(tests, False, z3.And)


def any_of(*tests: Test) -> Test:
    return _joined(tests, True, z3.Or)


def _joined(tests: tuple[Test, ...], deciding: bool, join: Callable[..., Any]) -> Test:
    unknown = [test for test in tests if not isinstance(test, bool)]
    if any(test is deciding for test in tests):
        return deciding
    return join(unknown) if len(unknown) > 1 else unknown[0] if unknown else not deciding


def no(test: Test) -> Test:
    return not test if isinstance(test, bool) else z3.Not(test)


def implies(test: Test, then: Test) -> Test:
    return any_of(no(test), then)


def same(one: Test, other: Test) -> Test:
    if isinstance(one, bool):
        return other if one else no(other)
    return same(other, one) if isinstance(other, bool) else one == other


def between(least: Number, number: Number, most: Number) -> Test:
    return all_of(least <= number, number <= most)


def either(test: Test, then: Number, otherwise: Number) -> Number:
    if isinstance(test, bool) or key(then) == key(otherwise):
        return otherwise if test is False else then
    return Whole(z3.If(test, raw(then), raw(otherwise)))


def slot_of(pile: Pile | Number) -> Number:
    return pile.slot if isinstance(pile, Pile) else pile


@when.register(z3.BoolRef)
def _when(test: Test, then: Any, otherwise: Any) -> Any:
    """A place that may be in either of two piles has the number of a slot for its pile."""
    if not isinstance(then, Place):
        return either(test, then, otherwise)
    pairs = zip(then, otherwise, strict=True)
    return Place(*(either(test, slot_of(one), slot_of(other)) for one, other in pairs))


def looked_up(numbers: list[int], index: Number) -> Number:
    """`numbers[index]`, counting from 0, as a short formula if they repeat or rise evenly."""
    size = len(numbers)
    period = next(p for p in range(1, size + 1) if numbers[p:] == numbers[: size - p])
    if 2 * period <= size:
        numbers, index = numbers[:period], index % period
    runs, start = [], 0
    while start < len(numbers):
        end = start + 1
        step = numbers[end] - numbers[start] if end < len(numbers) else 0
        while end < len(numbers) and numbers[end] - numbers[end - 1] == step:
            end += 1
        runs.append((end, numbers[start] + ((index - start) * step if step else 0)))
        start = end
    _, result = runs.pop()
    for end, value in reversed(runs):
        result = either(index < end, value, result)
    return result
