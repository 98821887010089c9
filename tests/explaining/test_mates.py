"""Naming a mate changes no move, and lets the argument follow it."""

from contextlib import suppress
from random import Random

import pytest

from cardwright import CardwrightError, explain, prove
from cardwright import syntax as s
from cardwright.explaining.mates import Seek
from cardwright.explaining.reasoning import walked, walked_with_mates
from cardwright.explaining.routine import routine
from cardwright.language.trick import script_of
from tests.explaining.runs import all_runs
from tests.helpers import script

KEY = (
    'pile deck = cards("AH..3H AD..3D"); shuffle deck; let B = bottom(deck); {naming}'
    "put {mate} on aside; choose n from 1..3; deal n from deck to table; put {mate} on table; "
    "put deck on table; claim table[position({mate}, table) - 1] is B"
)
PILES = ["[AH, AD, 2S, 2C]", "[AH, AD, 2S, 2C]", "[AH, AD, 2S, 2C]; pile r = [AD]"]
LINES = [
    *["put mate(X) on q", "put mate(X) under p", "turn over mate(Y)", "put mate(Y) into p at 1"],
    *["let M = mate(top(p)); put M on q", "let Y = bottom(p)", "reverse p", "deal 1 from p to q"],
    *["if mate(X) in p:;  milk p", "cut p at position(mate(X), pile_of(mate(X))) mod 2", "lift(Y)"],
    *["repeat 2:;  let Y = top(p);  put mate(Y) under p", "assume X is not mate(Y)", "piles q"],
]


def moves(read):
    def seen(shot):
        return {name: [card[:2] for card in cards] for name, cards in shot.piles.items() if cards}

    return [
        (trace.ok, [seen(shot) for shot in trace.shots if isinstance(shot.line, s.Move)])
        for trace in all_runs(read)
    ]


def test_the_moves_are_the_same():
    named = 0
    for random in map(Random, range(150)):
        text = (
            f"define lift(c):;  put mate(c) on pile_of(c); pile p = {random.choice(PILES)}; "
            "piles q; shuffle p; let X = top(p); let Y = p[3]; "
            f"{'; '.join(random.choices(LINES, k=3))}; claim size(q) < 9"
        )
        with suppress(CardwrightError):
            if prove(trick := script(text)).verdict == "proved":
                told = walked_with_mates(walked(routine(script_of(trick)))).script
                assert moves(told) == moves(script_of(trick)), text
                named += told.has(Seek)
    assert named > 30


@pytest.mark.parametrize(("naming", "mate"), [("", "mate(B)"), ("let M = mate(B); ", "M")])
def test_a_mate_is_followed(naming, mate):
    explanation = explain(script(KEY.format(naming=naming, mate=mate)))
    steps = [one.text for one in explanation._lesson.instructions]
    assert steps[2] == (
        "Find the card of the same value and colour as your card in the deck, and leave it where "
        "it is. This is card M."
    )
    assert list(explanation.principles) == ["cancelling"]
