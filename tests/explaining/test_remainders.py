"""Sums that hold round a ring, and the last link of an argument about a stack."""

from random import Random

import pytest

from cardwright.outline.fitting import congruent
from tests.explaining.runs import told

WALK = (
    "pile row = 1..5; choose start from 1..5; let finger = start; repeat start:;  "
    "choose finger from [p for p in [finger - 1, finger + {}] if p in 1..5]; claim finger {}"
)
SWAPS = (
    "pile row = 1..5; let X = row[2]; repeat 3:;  let p = position(X, row);  "
    "choose q from [n for n in [p - 1, p + {}] if n in 1..5];  swap p with q in row; "
    "claim position(X, row) {}"
)
THERE_AND_BACK = (
    "choose n from 6..20; let at = 1; repeat n - 3:;  let at = at mod 9 + 1; repeat {}:;  "
    "let at = (at - 2) mod 9 + 1; claim at {}"
)
PYRAMID = (
    "choose a from 1..4; choose b from 1..4; choose c from 1..4; let row = [a, b, c]; repeat 2:;  "
    "let row = [(row[i] {} row[i + 1]) mod 5 for i in 1..size(row) - 1]; claim row[1] is ({}) mod 5"
)
RIFFLED = (
    "pile p = [{}]; cut p anywhere; choose n from 1..5; deal n from p to h; riffle h with p to p; "
    "cut {} from p to t; claim {}"
)
DEALT = (
    'pile p = cards("AC AH AS 2C 2H 2S 3C 3H 3S"); cut p anywhere; let wanted = suit(bottom(p)); '
    "{}; claim count(suit(x) is wanted for x in c) is {}"
)


@pytest.mark.parametrize(
    ("words", "so", "not_so"),
    [
        ("it is even: it can only be 2 or 4", WALK.format(1, "in [2, 4]"), WALK.format(2, "< 6")),
        ("your card from odd to even", SWAPS.format(1, "in [1, 3, 5]"), SWAPS.format(2, "> 0")),
        (
            "n cancels out",
            THERE_AND_BACK.format("n", "is 7"),
            THERE_AND_BACK.format("2 * n", "< 10"),
        ),
        (
            "always comes to a + 2b + c",
            PYRAMID.format("+", "a + 2 * b + c"),
            PYRAMID.format("*", "a * b * b * c"),
        ),
        (
            "holds the values 1, 1, 3 and 4, in some order",
            RIFFLED.format("AC, 3H, AH, 4S, AD, 3C, AS, 4D", 4, "sum(value(c) for c in t) is 9"),
            RIFFLED.format("AC, 3H, AH, 4S, AD, 3C, AS, 5D", 4, "sum(value(c) for c in t) < 16"),
        ),
        (
            "holds just 1 of the aces",
            RIFFLED.format("AC, 2H, 3H, AD, 4H, 5H", 3, "count(value(c) is 1 for c in t) is 1"),
            RIFFLED.format("AC, AD, 3H, 2H, 4H, 5H", 3, "count(value(c) is 1 for c in t) < 3"),
        ),
        (
            "gets the cards at positions 3, 6 and 9. Those are whole repeats apart",
            DEALT.format("deal all from p to a, b, c", 3),
            DEALT.format("deal 3 from p to c", 1),
        ),
    ],
)
def test_it_is_said_only_where_it_is_so(words, so, not_so):
    assert words in told(so)
    assert words not in told(not_so)


@pytest.mark.long
def test_a_remainder_that_only_a_rare_run_breaks_is_not_told():
    rare = (
        "choose k from 1..400; let at = 4; repeat 3:;  choose step from [-1, 1];  "
        "let at = at + step * (1 + count([k is 400])); claim at is not 4"
    )
    assert "odd" not in told(rare)
    assert "odd" in told(rare.replace("400]", "401]"))


def test_the_values_after_a_loop_are_those_after_its_very_last_move():
    text = "let f = 1; repeat 3:;  choose d from [-1, 1];  let f = f + d;  let f = f + 2 * d; "
    assert "it can only be −8, −2, 4 or 10" in told(f"{text}claim f is not 1")


def test_a_sum_that_is_right_only_round_a_ring_says_so():
    words = told("choose n from 1..20; let f = (n + 3) mod 5; let g = f - n; claim g mod 5 is 3")
    assert "g always comes to 3 (counting round 5)" in words


@pytest.mark.parametrize("modulus", [2, 7, 9, 14])
def test_a_congruence_is_found_just_when_there_is_one(modulus):
    random = Random(modulus)
    for _ in range(20):
        columns = {name: [random.randrange(50) for _ in range(40)] for name in "xyz"}
        times = {name: random.randrange(modulus) for name in columns}
        target = [
            5 + sum(n * columns[x][at] for x, n in times.items()) + modulus * random.randrange(4)
            for at in range(40)
        ]
        found = congruent(target, columns, modulus)
        assert {x: n % modulus for x, n in found.terms} == {x: n for x, n in times.items() if n}
        assert (found.constant - 5) % modulus == 0
        assert congruent([target[0] + 1, *target[1:]], columns, modulus) is None


def test_a_pile_that_is_laid_out_anew_in_each_round_is_explained():
    anew = (
        "let at = 1; pile p = 1..3; repeat 2:;  choose n from 1..3;  let at = n;  pile p = 1..3; "
        "claim value(p[at]) is at"
    )
    assert told(anew)
