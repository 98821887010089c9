"""Theorems for every size: known ones, and what is said when there is none."""

import subprocess
import sys
from itertools import islice, product
from math import factorial
from pathlib import Path
from random import Random

import pytest

from cardwright import CardwrightError, load, odds, prove, run, solve
from cardwright.language.trick import script_of
from cardwright.prover.theorems.conditions import fitting
from cardwright.prover.theorems.guesses import guess
from cardwright.prover.theorems.ranges import Ranges
from cardwright.views import theorem_words
from tests.helpers import script

SAMPLES = Path(__file__).parents[2] / "benchmarks" / "sizes"


def sample(name):
    return load(SAMPLES / f"{name}.trick")


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "every", "condition", "first"),
    [
        ("final-three-piles", dict.fromkeys(["a", "b", "c", "rest"], "0.."), "true", None),
        ("gilbreath", {"groups": "1.."}, "true", None),
        ("hummer", {"pairs": "1..", "rounds": "0.."}, "true", None),
        ("late-failure", {"n": "1.."}, "n < 2000", (2000,)),
        ("three-columns", {"height": "1.."}, "height in [1, 3, 5, 7, 9]", (2,)),
        (
            "halves",
            {"reds": "1..", "blacks": "1..", "k": "0..reds+blacks"},
            "k is blacks",
            (1, 1, 0),
        ),
    ],
)
def test_known_theorems(name, every, condition, first):
    theorem = prove(sample(name), every=every)
    assert (theorem.verdict, theorem.condition) == ("refuted" if first else "proved", condition)
    assert theorem.checked
    if first:
        assert theorem.first_failure == dict(zip(every, first, strict=True))
        failing = sample(name).set(**theorem.first_failure)
        assert not run(failing, replay=theorem.counterexample.replay).ok
    if name == "hummer":
        assert "keep their parity" in [kept.kind for kept in theorem.invariants]


def test_a_pattern_is_only_a_guess_unless_the_range_is_finite():
    trick = sample("under-down-top")
    endless, finite = (prove(trick, every={"n": n}) for n in ("1..", range(1, 41)))
    assert (endless.condition, endless.guess) == (None, "n is a power of 2")
    assert "too rough" in endless.reason
    assert "A guess, not proved" in " ".join(theorem_words.remarks(endless))
    assert (finite.condition, finite.guess) == ("n in [1, 2, 4, 8, 16, 32]", None)


@pytest.mark.usefixtures("effort_clock")
def test_no_table_proves_an_endless_range():
    trick = script(
        'param n = 1; pile p = 1..n; deal pattern "spell-down" from p to q; claim n < 9000'
    )
    theorem = prove(trick, every={"n": "1.."}, timeout=0.5)
    assert (theorem.verdict, theorem.condition, theorem.guess) == ("undecided", None, "true")


@pytest.mark.long
def test_plain_proofs_turn_to_formulas():
    assert prove(sample("hummer")).cases == 52**10
    assert odds(sample("hummer")).exact
    assert prove(sample("royal-hummer")).cases == factorial(20) * 80**5
    bored = prove(sample("shuffle-bored"))
    assert (bored.verdict, bored.cases, bored.probability) == ("proved", None, 1)


def test_solve_turns_to_formulas():
    text = sample("hummer").source.replace("over 2", "over t")
    found = solve(script("find t from 1..2\n" + text))
    assert (found.solutions, found.complete) == (({"t": 2},), True)


def test_a_quick_proof_does_without_the_solver():
    code = "import sys, cardwright as c; c.prove(c.load('final-three')); print('z3' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_order_of_settings():
    trick = script_of(script("param a = 1; param b = 1"))
    assert list(Ranges(trick, {"a": "1..2", "b": "a..2"})) == [(1, 1), (1, 2), (2, 2)]
    both_open = islice(Ranges(trick, {"a": "0..", "b": "5.."}), 6)
    assert list(both_open) == [(0, 5), (0, 6), (1, 5), (0, 7), (1, 6), (2, 5)]


@pytest.mark.parametrize(
    ("every", "said"),
    [
        ({"m": "1.."}, "no param called 'm'"),
        ({"n": "3"}, "two dots"),
        ({"n": "1..k"}, "nothing is called 'k'"),
        ({"n": "5..3"}, "no setting"),
        ({"n": "1/2.."}, "not a whole number"),
        ({}, "no param"),
    ],
)
def test_bad_ranges(every, said):
    with pytest.raises(CardwrightError, match=said):
        prove(sample("late-failure"), every=every)


@pytest.mark.parametrize("seed", range(20))
def test_a_fitted_condition_is_true_of_just_what_works(seed):
    random = Random(seed)
    names = ["a", "b"][: 1 + seed % 2]
    settings = product(*(random.sample(range(-9, 30), 6) for _ in names))
    works = {setting: random.random() < 0.4 for setting in settings}
    lines = [
        f"let a = {x[0]}; let b = {x[-1]}; claim ({fitting(names, works)}) is {str(ok).lower()}"
        for x, ok in list(works.items())[seed % 3 :: 3]
    ]
    assert run(script("; ".join(lines))).ok


def test_guesses():
    primes = {(n,): n + 1 in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29) for n in range(1, 30)}
    assert guess(["n"], primes) == "n + 1 is a prime"
    assert guess(["n"], {(n,): n % 3 == 1 for n in range(30)}) == "n mod 3 is 1"


@pytest.mark.parametrize(
    "text",
    [
        "let b = copy(p); repeat n:;  deal 1 from p to q; reverse q; claim q is b",
        "for i in 1..n:;  turn over p[i]; claim all(face_up(c) for c in p)",
        "let X = top(p); repeat n:;  duck 1 in p; claim top(p) is X",
        "choose u from 0..n; turn over u of p; shuffle p; cut u from p to q; turn over q; "
        "claim count(face_up(c) for c in p) is count(face_up(c) for c in q)",
    ],
)
def test_what_loops_and_counts_keep(text):
    assert (
        prove(script(f"param n = 5; pile p = 1..n; {text}"), every={"n": "1.."}).condition == "true"
    )
