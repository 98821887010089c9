"""How the performer reads the answer from what is seen."""

import pytest

from cardwright import prove
from tests.explaining.runs import told
from tests.helpers import script

TWO_COUNTS = "choose a from 1..6; choose b from 1..6; observe a + b; observe b; claim knows({})"
COLOURS = (
    "pile p = [AC, 2H, 3C, 4H, 5S, 6D, 7C, 8D]; cut p anywhere; choose n from 1..7; "
    "cut n from p to h; observe bottom(h); observe top(h); claim knows(n mod 2)"
)
ORDER = (
    "pile p = [AC, 2C, 3C, 4C]; choose X from p; put X on hidden; choose Y from p; put Y on other; "
    "if value(X) > value(Y):;  reverse p; observe p; claim knows(X)"
)
ONE_YES = "choose n from 1..3; for i in 1..3:;  observe n is i; claim knows(n)"
ONE_LIE = (
    "choose n from 0..7; let a = n mod 2 is 1; let b = n div 2 mod 2 is 1; let c = n >= 4; "
    "choose lie from [true, false]; observe [lie, a is lie, b is lie, c is lie]; claim knows(n)"
)


def test_a_sum_of_what_is_seen_is_given_only_where_it_is_the_answer():
    assert "a is (a + b) − b" in told(TWO_COUNTS.format("a"))
    assert " − b" not in told(TWO_COUNTS.format("a * a"))


def test_answers_that_are_heard_in_a_loop_are_all_kept():
    (crib,) = prove(script(ONE_YES)).cribs
    assert dict(crib.rows)[True, False, False] == 1


def test_a_sight_that_is_left_out_does_not_shift_the_others():
    text = (
        "choose n from 1..3; choose m from 1..2; for x in [m, n * n]:;  observe x; claim knows(n)"
    )
    assert "4 as the 2nd thing seen, say, means 2" in told(text)


def test_two_colours_can_tell_odd_from_even():
    assert "is 1 just when" in told(COLOURS)
    assert "are of one colour" in told(COLOURS)


def test_an_order_of_cards_can_be_the_message():
    assert "2 cards can be put in 2 orders" in told(ORDER)


def test_each_digit_in_base_two_can_come_from_several_answers():
    assert "4 if there is an even number of yeses at places 1 and 4" in told(ONE_LIE)


@pytest.mark.long
def test_a_suit_and_an_order_can_make_a_signal():
    text = (
        "pile d = [AC, 2C, 3C, AS, 2S, 3S]; pick 4 from d to hand; "
        "let pair = [[a, b] for a in hand for b in hand if suit(a) is suit(b) "
        "and value(b) - value(a) in 1..2][1]; let X = pair[2]; let Y = pair[1]; put X on hidden; "
        "put Y on row; sort hand; if value(X) - value(Y) is 2:;  reverse hand; put hand under row; "
        "observe row; claim knows(X)"
    )
    assert "same suit as the 1st card" in told(text)
    assert "low-high 1, high-low 2" in told(text)
