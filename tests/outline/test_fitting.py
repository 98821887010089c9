"""Formulas and equations, each against a plain way of getting the same."""

from itertools import product
from random import Random

import pytest

from cardwright.outline.equations import NOTHING_KNOWN, Equation
from cardwright.outline.fitting import Divided, in_two_cases, linear, multiplied, with_division


def evaluated(formula, row):
    def value(term):
        return term.of(row[term.term]) if isinstance(term, Divided) else row[term]

    return formula.constant + sum(n * value(term) for term, n in formula.terms)


ROWS = [dict(zip("ab", pair, strict=True)) for pair in product(range(1, 14), range(1, 8))]
COLUMNS = {name: [row[name] for row in ROWS] for name in "ab"}


@pytest.mark.parametrize("seed", range(30))
def test_a_formula_fits_every_row_or_is_not_given(seed):
    random = Random(seed)
    x, y, z = (random.randint(-3, 3) for _ in range(3))
    target = [x * row["a"] + y * row["b"] + z for row in ROWS]
    assert [evaluated(linear(target, COLUMNS), row) for row in ROWS] == target
    target[random.randrange(len(target))] += 1
    assert linear(target, COLUMNS) is None


@pytest.mark.parametrize("by", [2, 3, 5])
def test_quotients_and_remainders(by):
    for target in [(r["a"] - 1) // by + 1 for r in ROWS], [r["a"] % by + r["b"] for r in ROWS]:
        assert [evaluated(with_division(target, COLUMNS), row) for row in ROWS] == target


def test_two_cases():
    target = [max(row["a"] - row["b"], 1) for row in ROWS]
    test, then, otherwise, _ = in_two_cases(target, COLUMNS)
    assert [evaluated(then if evaluated(test, r) <= 0 else otherwise, r) for r in ROWS] == target


def test_multiples():
    numbers = list(range(1, 52))
    assert multiplied([(8 * n - 8) % 51 + 1 for n in numbers], numbers, 51) == (8, 44)
    assert multiplied([n * n % 51 for n in numbers], numbers, 51) is None


@pytest.mark.parametrize("seed", range(60))
def test_what_equations_imply_holds_in_every_solution(seed):
    random = Random(seed)

    def equation():
        number = {x: n for x in [*"abc", None] if (n := random.randint(-2, 2))}
        return Equation(number, random.choice([0, 0, 2, 3]))

    def holds(one, values):
        total = sum(n * values.get(x, 1) for x, n in one.sum.items())
        return total % one.modulus == 0 if one.modulus else total == 0

    given = [equation() for _ in range(3)]
    every = (dict(zip("abc", values, strict=True)) for values in product(range(-4, 5), repeat=3))
    solutions = [values for values in every if all(holds(one, values) for one in given)]
    knowledge = NOTHING_KNOWN.given(given)
    assert knowledge or not solutions
    implied = filter(knowledge.implies, (equation() for _ in range(200))) if knowledge else ()
    assert all(holds(one, values) for one in implied for values in solutions)
