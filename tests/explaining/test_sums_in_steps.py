"""A sum in a step is told by what it means, however it is written, and only if it means that."""

from random import Random

import pytest

from cardwright import explain
from cardwright.engine.expressions import Expressions
from cardwright.language.parser import parse_value
from cardwright.narrator import sums
from cardwright.table.stage import Stage
from tests.helpers import script

RING = "pile p = 1..9; let at = 2; choose n from 1..4; let at = {}"
GRID = "pile p = 1..12; lay p in rows of 4; choose r from 1..3; choose c from {}; turn over p[{}]"
STOP = (
    "pile p = 1..6; shuffle p; let hit = false; for n in 1..3:;  deal 1 from p to t;  "
    "if top(t) is n:;    let hit = true;    {}; if not hit:;  reverse t"
)
BITS = "pile p = 1..8; choose n from 0..7; for b in {}:;  if n div b mod 2 is 1:;    faro p in"
PILES = "pile p = 1..6; choose X from p; piles hands[3]; deal all from p to hands; let k = {}"
DIGITS = "pile p = 1..3; shuffle p; let k = {}"


def steps(text):
    return " ".join(one.text for one in explain(script(text))._lesson.instructions)


@pytest.mark.parametrize(
    ("words", "text", "ways", "not_so"),
    [
        (
            "on by n round a ring of 9",
            RING,
            ["(at + n - 1) mod 9 + 1", "1 + (n - 1 + at) mod 9"],
            "(at + n) mod 9",
        ),
        (
            "2 on from the value of",
            DIGITS,
            ["(value(top(p)) + 1) mod 3 + 1", "1 + (1 + value(top(p))) mod 3"],
            "(value(top(p)) + 2) mod 3 + 1",
        ),
        (
            "the one after k in",
            "pile p = 1..3; let ks = [4, 6, 9]; choose k from ks; let j = ks[{}]",
            ["position(k, ks) mod 3 + 1"],
            "position(k, ks) mod 2 + 1",
        ),
        (
            "as many 4s as will fit, then 2s, then 1s",
            BITS.replace("for b in {}", "for b in [n mod 2, {}, n div 4]").replace("n div b", "b"),
            ["n div 2 mod 2", "(n div 2) mod 2"],
            "n div 3 mod 2",
        ),
        ("back by n round", RING, ["(at - n - 1) mod 9 + 1"], "(n - at - 1) mod 9 + 1"),
        (
            "in row r, column c",
            GRID.format("1..4", "{}"),
            ["4 * (r - 1) + c", "c + r * 4 - 4"],
            "3 * (r - 1) + c",
        ),
        ("in row r, column c", GRID.format("{}", "4 * r - 4 + c"), ["1..4"], "1..5"),
        ("was not stopped early", STOP, ["break"], "reverse p"),
        ("b is one of the parts of n", BITS, ["[4, 2, 1]"], "[3, 2, 1]"),
        (
            "the pile that holds your card, among the hands",
            PILES,
            [
                "position(pile_of(X), hands)",
                "position(true, [holds(h, X) for h in hands])",
                "top([i for i in 1..3 if holds(hands[i], X)])",
            ],
            "top([i + 1 for i in 1..3 if holds(hands[i], X)])",
        ),
        (
            "the top 3 cards of the packet, read backwards",
            DIGITS,
            [
                "value(p[1]) + 10 * value(p[2]) + value(p[3]) * 100",
                "sum(value(p[i]) * 10 ^ (i - 1) for i in 1..3)",
            ],
            "sum(value(p[i]) * 10 ^ (3 - i) for i in 1..3)",
        ),
    ],
)
def test_a_sum_is_told_by_its_meaning(words, text, ways, not_so):
    assert [words in steps(text.format(x)) for x in (*ways, not_so)] == [*[True] * len(ways), False]


def test_the_normal_form_of_a_sum_has_its_value():
    random, value = Random(0), Expressions(Stage(())).constant

    def text(depth):
        if not depth:
            return random.choice(["2", "3", "0", "(7 mod 4)", "(9 div 2)", "2 ^ 3"])
        return f"({text(depth - 1)} {random.choice('+-*')} {text(random.randrange(depth))})"

    for node in (parse_value(text(4)) for _ in range(200)):
        assert value(sums.written(sums.formula(node))) == value(node) is not None
