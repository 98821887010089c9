"""What a sum is plainly about: a place in a ring, a row, a digit.

Each is known by the sum's normal form, so the order of its terms makes no difference.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple, cast

from cardwright.core import syntax as s
from cardwright.outline.fitting import Formula
from cardwright.support.errors import Span

_NOWHERE, _MOST_DIGITS = Span(0, 0), 9


class Division(NamedTuple):
    number: Formula
    by: s.Expression


class Walk(NamedTuple):
    """From place `start` of a ring of that `size`, so many `places` on or back."""

    start: s.Expression
    places: s.Expression
    is_back: bool
    size: s.Expression


def formula(node: s.Expression) -> Formula:
    """Its terms are the parts that are not linear, or that have a function's name."""

    def inner(part: s.Expression) -> Formula:
        is_named = isinstance(part, s.Arithmetic) and part.span.via not in (None, node.span.via)
        return Formula(((part, 1),)) if is_named else formula(part)

    match node:
        case s.Literal(int(n)):
            return Formula((), n)
        case s.Arithmetic(operands, ("+" | "-", *_) as signs):
            total = Formula()
            for sign, part in zip(("+", *signs), operands, strict=True):
                total = total.plus(inner(part), 1 if sign == "+" else -1)
            return total
        case s.Arithmetic(operands, signs) if {*signs} == {"*"}:
            *numbers, rest = sorted(map(inner, operands), key=lambda x: len(x.terms))
            if not any(x.terms for x in numbers):
                return Formula().plus(rest, prod(x.constant for x in numbers))
        case s.Arithmetic((base, power), ("^",)):
            a, b = formula(base), formula(power)
            if not (a.terms or b.terms) and 0 <= b.constant <= _MOST_DIGITS:
                return Formula((), a.constant**b.constant)
    return Formula(((node, 1),))


def written(sum_: Formula) -> s.Expression:
    parts = [(n, cast("s.Expression", term)) for term, n in sum_.terms]
    sized = [(n, _joined([_number(abs(n)), x], "*") if abs(n) > 1 else x) for n, x in parts]
    sized += [(sum_.constant, _number(abs(sum_.constant)))] * bool(sum_.constant)
    sized.sort(key=lambda part: part[0] < 0)
    if not sized or sized[0][0] < 0:
        sized.insert(0, (0, _number(0)))
    return _joined([x for _, x in sized], *("-" if n < 0 else "+" for n, _ in sized[1:]))


def _number(n: int) -> s.Literal:
    return s.Literal(n, span=_NOWHERE)


def _joined(operands: list[s.Expression], *signs: str) -> s.Expression:
    return s.Arithmetic((*operands,), signs, span=_NOWHERE) if signs else operands[0]


def divided(node: object, operator: str) -> Division | None:
    """If it ends with that `div` or `mod`."""
    if not (isinstance(node, s.Arithmetic) and node.operators[-1] == operator):
        return None
    *earlier, by = node.operands
    return Division(formula(_joined(earlier, *node.operators[:-1])), by)


def from_one(node: s.Expression, operator: str) -> Division | None:
    """The place whose row it is, for "div", or whose column, for "mod", if all count from 1."""
    whole = formula(node)
    if [n for _, n in whole.terms] != [1] or not (found := divided(whole.letters[0], operator)):
        return None
    if whole.constant == 1:
        return Division(found.number + 1, found.by)
    place = found.number.plus(formula(found.by), whole.constant - 1) + 1
    return Division(place, found.by) if operator == "div" else None


def walk(node: s.Expression, wish: str = "") -> Walk | None:
    """It starts from the name that is wished for if it can, or from its only term."""
    if not (ring := from_one(node, "mod")):
        return None
    names = [x for x, n in ring.number.terms if n == 1 and isinstance(x, s.Name)]
    alone = ring.number.letters if ring.number.shape[1:] == (1,) else []
    for start in [*sorted(names, key=lambda x: x.text != wish), *cast("list[s.Name]", alone)]:
        rest = ring.number.plus(formula(start), -1)
        if rest != Formula():
            is_back = max(rest.shape) <= 0
            return Walk(start, written(-rest if is_back else rest), is_back, ring.by)
    return None


def gap(node: s.Expression) -> tuple[s.Expression, s.Expression, s.Expression] | None:
    """Two numbers and the size of a ring, if it is how far the first is past the second."""
    if not (found := divided(node, "mod")) or sorted(found.number.shape) != [-1, 0, 1]:
        return None
    by_sign = {n: cast("s.Expression", term) for term, n in found.number.terms}
    return (by_sign[1], by_sign[-1], found.by) if len(by_sign) == 2 else None


def digit(node: s.Expression) -> tuple[s.Expression, s.Expression, s.Expression] | None:
    """A number, a unit and a base, if it is the remainder of how often the unit goes into it."""
    if not (last := divided(node, "mod")) or last.number.shape != (0, 1):
        return None
    first = divided(last.number.letters[0], "div")
    return first and (written(first.number), first.by, last.by)


def all_digits(items: Sequence[s.Expression]) -> tuple[s.Expression, list[int]] | None:
    """A number and its units, if these are its digits, the last first. The top one is the rest."""
    first = divided(items[0], "mod") if items[1:] else None
    if not (first and isinstance(first.by, s.Literal) and isinstance(base := first.by.value, int)):
        return None
    units = [base**n for n in range(len(items))]
    for item, unit in zip(items[1:], units[1:], strict=True):
        if found := digit(item):
            is_so = (formula(found[0]), *found[1:]) == (first.number, _number(unit), first.by)
        else:
            is_so = item is items[-1] and divided(item, "div") == (first.number, _number(unit))
        if not is_so:
            return None
    return written(first.number), units


def digits(node: s.Expression) -> tuple[list[s.Expression], Formula]:
    """Those of its like terms that count as units, tens and on, last first; and the rest."""
    whole, found = _spelt_out(node), list[s.Expression]()
    kinds = {type(x) for x, n in whole.terms if n == 100}
    while ways := [x for x, n in whole.terms if n == 10 ** len(found) and type(x) in kinds]:
        whole = whole.plus(Formula(((ways[0], 10 ** len(found)),)), -1)
        found.insert(0, cast("s.Expression", ways[0]))
    return (found if found[2:] else []), whole


def _spelt_out(node: s.Expression) -> Formula:
    """With a term for each item of a short `sum`."""
    match node:
        case s.Call("sum", (s.Each(body, name, s.Range(first, last, None), None),)):
            ends = formula(first), formula(last)
            numbers = range(ends[0].constant, ends[1].constant + 1)
            if not any(x.terms for x in ends) and not numbers[_MOST_DIGITS:]:
                return formula(
                    _joined(
                        [_number(0), *(_with(body, name, n) for n in numbers)],
                        *["+"] * len(numbers),
                    )
                )
    return formula(node)


def _with(node: s.Expression, name: str, n: int) -> s.Expression:
    if isinstance(node, s.Name | s.Each):
        return _number(n) if getattr(node, "text", "") == name else node
    return s.rewrite(node, lambda part: _with(part, name, n))


def in_one_line(one: s.Expression, other: s.Expression) -> tuple[str, Division, Formula] | None:
    """A "row" or "column" and two places, if the sums agree just when the places share one."""
    for word, operator in ("row", "div"), ("column", "mod"):
        a, b = divided(one, operator), divided(other, operator)
        if a and b and a.by == b.by:
            shift = 1 if word == "row" else -a.number.constant
            return word, a._replace(number=a.number + shift), b.number + shift
    return None
