"""Arguments from a pattern of faces or facings."""

import pytest

from tests.explaining.runs import told


@pytest.mark.long
def test_a_chain_may_begin_at_facts_that_the_prover_confirms():
    text = (
        "pile g = 1..16; lay g in rows of 4; "
        "for r in 0..2:;  for k in 1..3:;    chance 1/2:;      turn over g[4 * r + k]; "
        "for r in 0..2:;  if count(face_up(g[4 * r + k]) for k in 1..3) mod 2 is 1:;"
        "    turn over g[4 * r + 4]; "
        "for k in 1..4:;  if count(face_up(g[4 * r + k]) for r in 0..2) mod 2 is 1:;"
        "    turn over g[12 + k]; "
        "choose x from g; turn over x; "
        "let odd = [line for line in rows(g, 4) if count(face_up(c) for c in line) mod 2 is 1]; "
        "claim size(odd) is 1 and x in odd[1]"
    )
    assert "has an even number of face-up cards" in told(text)


@pytest.mark.long
def test_what_a_loop_keeps_is_said_to_be_so_after_each_round():
    text = (
        "pile p = standard; shuffle p; piles a, b; repeat 26:;  let shade = color(top(p));"
        "  deal 1 from p to shown;  if shade is red:;    deal 1 from p to a;  else:;"
        "    deal 1 from p to b; "
        "claim count(color(c) is red for c in a) is count(color(c) is black for c in b)"
    )
    assert "so again after each round" in told(text)


def test_a_pile_as_big_as_a_chosen_count_makes_up_what_it_lacks():
    text = (
        "pile p = 1..20; choose n from 3..6; turn over n of p; shuffle p; cut n from p to q; "
        "turn over q; claim count(face_up(c) for c in q) is count(face_up(c) for c in p)"
    )
    assert "as many cards as there are face-up cards in all" in told(text)


def test_a_long_stack_in_a_few_runs_is_where_the_argument_starts():
    text = (
        'pile p = cards("AH..9H AC..9C"); piles a, b; repeat 9:;  chance 1/2:;'
        "    deal 1 from p to a;  else:;    deal 1 from p to b; gather a, b to q; "
        "claim all(color(c) is red for c in q) and all(color(c) is black for c in p)"
    )
    assert "9 that are red, then 9 that are black" in told(text)


@pytest.mark.long
def test_gilbreath_with_thirteen_kinds_is_soon_explained():
    text = (
        "pile p = eight_kings; choose n from 20..30; deal n from p to q; riffle q with p to p; "
        "repeat 4:;  deal 13 from p to h;  claim distinct(value(c) for c in h);  put h on t"
    )
    assert "each group of 13 from the top" in told(text)


@pytest.mark.parametrize("kinds", ["color(c) is red", 'rank(c) is "queen"'])
def test_a_choice_between_like_cards_is_none_however_they_are_told_apart(kinds):
    text = (
        "pile p = [QH, QD, 2C, 5S]; repeat 2:;  choose n from 1..2;  put p[n] on t;  duck 1 in p; "
        f"claim count({kinds} for c in t) is 1"
    )
    assert "no choices at all" in told(text)


def test_turning_cards_in_twos_keeps_a_count_odd_or_even():
    text = (
        "pile p = 1..4; for c in p:;  chance 1/2:;    turn over c; "
        "let s = count(face_up(c) for c in p) mod 2; repeat any number of times:;"
        "  choose a from p;  choose b from p;  turn over a;  turn over b; "
        "claim count(face_up(c) for c in p) mod 2 is s"
    )
    assert "they are turned in twos" in told(text)


def test_two_counts_are_compared_whether_or_not_they_are_named():
    start = "pile p = standard; shuffle p; deal 20 from p to q; "
    reds, blacks = "count(color(c) is red for c in p)", "count(color(c) is black for c in q)"
    for ending in (
        f"claim {reds} - {blacks} is 6",
        f"let r = {reds}; let b = {blacks}; claim r - b is 6",
    ):
        assert "always 6 fewer" in told(start + ending)


def test_no_stranger_is_told_of_where_values_matter():
    text = (
        'pile spare = [AS, QH]; pile p = cards("AD..9D"); pick A from p; put A on t; '
        "pick B from p; put B on t; let n = 10 * value(A) + value(B); "
        "claim (n - 10 * value(B) - value(A)) mod 9 is value(spare[2]) mod 12"
    )
    assert "does not belong" not in told(text)


def test_a_pattern_that_no_move_touches_is_no_reason():
    text = (
        "pile a = [AS, 4S, 2S, 8S, 5S, 7S]; pile b = [AH, 4H, 2H, 8H, 5H, 7H]; "
        "pile by = [2D, 3D, 4D, 5D, 6D]; shuffle by; pick M from by; put M on t; "
        "define number(p) = sum(value(p[i]) * 10 ^ (6 - i) for i in 1..6); "
        "let answer = number(a) * value(M); "
        "cut b at position(7 * value(M) mod 10, [1, 4, 2, 8, 5, 7]); claim number(b) is answer"
    )
    assert "cannot change that" not in (words := told(text))
    assert "the 5 cases" in words


@pytest.mark.parametrize("aside", ["", "put 3S on pocket; put 4S on pocket; "])
@pytest.mark.parametrize("facing", ["", "face up "])
def test_cards_that_are_left_out_and_face_down_do_not_hide_a_count_of_colours(aside, facing):
    deal = f"  deal 2 {facing}from deck to"
    text = (
        f'pile deck = cards("AH..6H AS..{6 if aside else 4}S"); piles reds, blacks, mixed; {aside}'
        f"shuffle deck; repeat 5:;  if color(deck[1]) is not color(deck[2]):; {deal} mixed;"
        f"  else if color(deck[1]) is red:; {deal} reds;  else:; {deal} blacks; "
        "claim size(reds) is size(blacks) + 2"
    )
    assert "the two counts stay 2 apart" in told(text)


@pytest.mark.parametrize("first", ["", "shuffle deck; "])
def test_a_total_is_shared_out_only_once_its_shares_can_vary(first):
    words = told(
        f"pile deck = 1..9; {first}cut 3 from deck to turned; turn over turned; "
        "riffle turned with deck to deck; deal 3 from deck to heap; turn over heap; "
        "claim count(face_up(c) for c in heap) is count(face_up(c) for c in deck)"
    )
    assert words.count("has x of the 3") == 1
    assert "if the heap has x" in words.lower()


@pytest.mark.parametrize(("aside", "reds"), [("AS, 2S", 5), ("AH, 2H", 3)])
def test_cards_that_are_put_aside_one_by_one_are_not_in_play(aside, reds):
    text = (
        f'pile deck = cards("AH..5H AS..5S"); for c in [{aside}]:;  put c on pocket; shuffle deck; '
        "repeat 4:;  deal 2 from deck to two;  if color(two[1]) is not color(two[2]):;"
        "    put two on mixed;  else if color(two[1]) is red:;    put two on reds;  else:;"
        f"    put two on blacks; claim size(reds) - size(blacks) is {2 * reds - 8}"
    )
    assert f"in play are {reds} red and {8 - reds} black" in told(text)


def test_the_top_cards_are_not_said_to_differ_if_a_later_step_makes_up_for_it():
    words = told(
        "pile p = [AC, 2H, 3S, 4D, 5C, 6H, 7S, 8D]; cut p anywhere to q; "
        "let alike = color(bottom(p)) is color(bottom(q)); riffle q with p to p; if alike:;"
        "  bring 1 in p; repeat 4:;  deal 2 from p to h;  claim color(h[1]) is not color(h[2])"
    )
    assert "If the two top cards differ" in words
    assert "the pairs only begin one card later" in words
    assert "The two top cards differ" not in words


def test_check_bits_are_told_of_the_grid_alone_and_need_no_table():
    words = told(
        "pile deck = 1..18; deal 4 from deck to square; for c in square:;  chance 1/2:;    "
        "turn over c; for line in rows(square, 2):;  for c in line:;    put c under grid;  "
        "let more = top(deck);  put more under grid;  "
        "if count(face_up(c) for c in line) mod 2 is 1:;    turn over more; "
        "for line in columns(grid, 3):;  let more = top(deck);  put more under grid;  "
        "if count(face_up(c) for c in line) mod 2 is 1:;    turn over more; choose X from grid; "
        "turn over X; observe [face_up(c) for c in grid]; claim knows(position(X, grid))"
    )
    assert "each row (1 to 3) and each column (1 to 3) of the grid" in words
    assert "deck" not in words
    assert "look that up" not in words


def test_two_suits_are_told_by_their_colours_if_the_claim_is():
    assert "hearts" not in told(
        "pile p = [c for c in standard if suit(c) in [hearts, spades] and value(c) < 4]; shuffle "
        "p; "
        "deal 3 from p to q; "
        "claim count(color(c) is red for c in p) is count(color(c) is black for c in q)"
    )


@pytest.mark.long
def test_a_last_look_at_which_way_up_a_folded_packet_is_keeps_the_reason():
    def fold(line, others, step, edge):
        cell = line.format(edge)
        return (
            f"    for i in {others}:;      turn over spot[{cell}];      "
            f"put spot[{cell}] on spot[{cell} + {step}];    let {edge} = {edge} + "
            f"{step // abs(step)}"
        )

    row, column = ("3 * {} + i - 3", "w..e"), ("3 * i + {} - 3", "n..s")
    words = told(
        "pile p = [KC, 2H, KH, 3S, 4D, 5C, KS, 6H, KD]; piles spot[9]; deal all from p to spot; "
        "for i in [1, 2, 3, 4, 6, 7, 8, 9]:;  turn over spot[i]; "
        "let n = 1; let s = 3; let w = 1; let e = 3; repeat 4:;  "
        "choose k from [x for x in 1..2 if n < s] + [x for x in 3..4 if w < e];  "
        f"if k is 1:;{fold(*row, 3, 'n')};  else if k is 2:;{fold(*row, -3, 's')};  "
        f"else if k is 3:;{fold(*column, 1, 'w')};  else:;{fold(*column, -1, 'e')}; "
        "put spot[3 * n + w - 3] on p; if not face_up(KC):;  turn over p; "
        'claim all(face_up(c) is (rank(c) is "king") for c in p)'
    )
    assert "all face the same way, except the kings" in words
