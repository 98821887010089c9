"""Arguments that follow a number, or the size of a pile."""

import re
from itertools import combinations

import pytest
import z3

from cardwright import explain
from cardwright.explaining.few_cases import cases
from cardwright.explaining.side_questions import tried
from cardwright.language.trick import script_of
from cardwright.support.solver import context, satisfiable
from tests.explaining.runs import told
from tests.helpers import script


def test_a_number_that_is_only_renamed_does_not_cancel():
    text = (
        "pile a = 1..16; piles b; cut a anywhere to b; repeat 4:;  if size(a) <= size(b):;    "
        "deal size(a) from b to a;  else:;    deal size(b) from a to b; claim size(b) is 0"
    )
    assert "cancels" not in told(text)


def test_a_number_that_only_points_at_a_card_is_not_given_as_the_reason():
    reason = told(
        "pile p = [3C, 2C, AC]; let at = 3; repeat 2:;  choose n from 1..2;  cut p at 3 - n;  "
        "claim value(p[at]) is n + 1;  let at = (at + n - 1) mod 3 + 1"
    )
    assert "“at”" not in reason


@pytest.mark.long
def test_sizes_are_followed_as_far_as_they_can_be_and_the_rest_is_left_to_the_proof():
    reason = told(
        "pile p = standard; shuffle p; piles h[3]; deal 3 from p to h; for x in h:;  "
        "deal 13 - value(top(x)) from p to rest; choose n from 1..3; "
        "claim size(p) - 10 - value(top(h[n])) is sum(value(top(x)) for x in h if x is not h[n])"
    )
    assert "v₁ + v₂ + v₃ + 10 cards" in reason
    assert "Going through every case confirms that" in reason


def test_a_total_kept_card_by_card_is_argued_like_a_sum():
    text = (
        "pile p = standard; pick X from p; put X on pocket; let t = 0; for c in p:;  "
        "let t = (t + value(c)) mod 13; claim value(X) is 13 - t"
    )
    assert "would be 364 = 28 × 13" in told(text)


def test_a_code_that_is_a_plain_sum_gets_its_rule():
    text = (
        "pile p = standard; shuffle p; deal 1 from p to h; deal 13 - value(top(h)) from p to h; "
        "observe size(p); claim knows(value(bottom(h)))"
    )
    assert ") − 38" in told(text)


@pytest.mark.parametrize(
    "taking",
    ["shuffle p; deal 1 from p to h", "pick X from p; put X on h"],
    ids=["dealt", "picked"],
)
def test_a_total_falls_short_by_the_missing_card(taking):
    text = (
        f"pile p = standard; {taking}; observe sum(value(c) for c in p); claim knows(value(top(h)))"
    )
    assert re.search("would be 364, .* it falls short", told(text))


@pytest.mark.parametrize("size", [9, 11])
def test_blocks_that_go_round_have_the_sizes_that_are_told(size):
    text = (
        f"pile p = 1..{size}; let first = copy(p); choose k from 6..8; repeat 4:;  "
        "deal k from p to t;  put t under p; claim copy(p) is first"
    )
    assert f"A ({size} − k cards), B (2k − {size} cards) and C ({size} − k cards)" in told(text)


def test_a_round_is_not_told_by_a_total_that_changes():
    text = (
        "pile p = standard; shuffle p; let t = 0; repeat 3:;  deal 1 from p to q;  "
        "let v = value(top(q));  let t = t + v;  deal 13 - v from p to q; claim t is size(p) - 10"
    )
    assert "ach round takes 14 − v cards" in told(text)


def test_the_cases_are_those_that_the_runs_come_to():
    text = (
        "pile p = [9C, KC, KH, KS, 2H, 2S, 2D, AC, AH, AD]; deal 1 from p to a; shuffle p; "
        "deal 4 from p to a; claim beats(p, a)"
    )
    rows = cases(script_of(script(text))).rows
    hands = {
        ("two pair", "pair"),
        ("three of a kind", "two pair"),
        ("full house", "three of a kind"),
    }
    assert {*rows} >= hands
    assert all(mine != theirs for mine, theirs in rows)


def test_a_side_question_holds_the_solver_to_its_effort():
    holes = [z3.Int(f"x{n}", context()) for n in range(12)]
    solver = z3.Solver(ctx=context())
    solver.add(
        *(a != b for a, b in combinations(holes, 2)), *(z3.And(x > 0, x < 12) for x in holes)
    )
    assert tried(lambda: [satisfiable(solver)], 10_000) in (None, [None])


@pytest.mark.parametrize(
    ("adding", "is_whole"),
    [
        ("let t = (t + value(top(q))) mod 5", True),
        ("let t = t + value(top(q));  while t >= 5:;    let t = t - 5", True),
        ("let t = value(X) mod 5 + 0 * t", False),
    ],
)
def test_a_running_total_falls_short_by_the_missing_card(adding, is_whole):
    text = (
        'pile p = cards("AC..5C AH..5H"); pick X from p; put X on pocket; cut p anywhere; '
        f"let t = 0; repeat 9:;  deal 1 from p to q;  {adding}; "
        f"claim (t {'+' if is_whole else '-'} value(X)) mod 5 is 0"
    )
    assert ("would be 30 = 6 × 5" in told(text)) is is_whole


def test_a_pointer_tells_the_number_by_the_card_that_arrives():
    text = (
        "pile p = [4S, 3S, 2S, AS, JOKER]; let at = 5; repeat 2:;  choose n from 0..4;"
        "  bring n in p;  claim p[at] is [JOKER, AS, 2S, 3S, 4S][n + 1];"
        "  let at = (at + n - 1) mod 5 + 1"
    )
    assert "0 brings the JOKER, 1 brings the A♠" in told(text)


def test_a_count_that_never_reads_the_cards_is_no_total_of_them():
    text = (
        'pile p = cards("AC..6C"); choose X from p; let taps = 0; for n in value(X) + 1..9:;'
        "  let taps = taps + 1; claim p[9 - taps] is X"
    )
    assert "no card missing" not in told(text)


def test_an_amount_from_the_middle_of_a_round_is_not_given_for_its_end():
    text = (
        "pile d = 1..20; choose n from 5..19; cut n from d to p; let t = 0; for k in [2, 3]:;"
        "  deal k * (n div k) from p to q;  let t = t + size(q);  put q on p; claim size(p) is n"
    )
    assert not re.search(r"After round 2, (pile q|it) holds 3", told(text))


def test_only_the_numbers_that_can_come_up_are_listed():
    text = (
        "pile spare = [12]; pile p = 1..9; pick 2 from p to h; shuffle h; let a = value(h[1]); "
        "let b = value(h[2]); let gap = abs((10 * a + b) - (10 * b + a)); "
        "let total = sum(digits(gap)); claim total is 9"
    )
    assert "it is 9, 18, 27, 36, 45, 54, 63 or 72" in told(text)


def test_a_count_that_is_a_code_is_worked_out_for_each_answer():
    trick = script(
        "pile p = 1..20; pile things = [1, 2, 4]; deal 3 from p to q; shuffle things; "
        "for i in 1..3:;  deal i * value(things[i]) from p to q; "
        "observe size(p); claim knows(copy(things))"
    )
    assert "17 − 4 − 4 − 3" in repr(explain(trick)._lesson)


def test_sums_go_on_past_a_choice_of_pile_in_one_case():
    words = told(
        "pile p = 1..5; pile rest = [0] * 20; shuffle p; piles h[2]; deal 2 from p to h; "
        "for x in h:;  deal 6 - value(top(x)) from rest to t; choose n from 1..2; "
        "for i in 1..2:;  if i is not n:;    deal value(top(h[i])) from rest to t; "
        "claim size(rest) is 8 + value(top(h[n]))"
    )
    assert "Take the case in which n is 2" in words
    assert "holds v₂ + 8 cards" in words


@pytest.mark.parametrize("shown", ["", "turn over top(p); "])
def test_a_stack_counts_the_cards_moved_whether_or_not_one_is_turned_up(shown):
    assert "go down by 1 from card to card" in told(
        f"pile p = 6..1 by -1; choose n from 1..5; bring n in p; {shown}claim value(top(p)) is n"
    )


HALVED = "pile p = 1..20; choose n from {}; repeat 4:;  let n = {}; claim n is {}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            HALVED.format("3..8", "(n + 1) div 2", 1),
            "7 or 8, then 2, 3 or 4, then 1 or 2, and then",
        ),
        (
            "pile p = 1..9; choose n from 2..6; deal n from p to h; while size(h) > 1:;  "
            "deal size(h) div 2 from h to t; claim size(h) is 1",
            "5 or 6, then 1, 2 or 3, then 1 or 2, and then only 1",
        ),
    ],
)
def test_runs_that_come_together_are_told_by_what_is_left_after_each_round(text, words):
    assert words in told(text)


@pytest.mark.parametrize(
    "text",
    [
        HALVED.format("3..8", "0 * n + 1", 1),
        "pile p = 1..9; choose n from 1..5; for k in [1, 0, 1, 2]:;  let n = max(1, n - k); "
        "claim n is 1",
    ],
)
def test_runs_are_not_said_to_merge_if_one_round_does_it_or_the_rounds_differ(text):
    assert "meet" not in told(text)
