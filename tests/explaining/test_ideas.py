"""Ideas that come from what a trick does, each beside a near miss that must not get it."""

import pytest

from tests.explaining.runs import told

DEAL_OR_SWITCH = (
    'pile p = cards("AH..6H"); until size(p) is 0:;  choose both from [false, true]; '
    " if both and size(p) > 1:;   {} 2 from p to pair;   put pair on t;  else:; "
    "  deal 1 from p to t; claim {}"
)
TAPS = (
    'pile ring = cards("AD..9D"); choose X from ring; let said = value(X); let taps = 0; '
    "let touched = top(ring); until said is 12:;  let taps = taps + 1;  let said = said + 1; "
    " if taps > 2:;   let touched = ring[12 - taps]; claim touched is X"
)


def test_a_choice_that_only_changes_the_pace_is_no_choice():
    same = DEAL_OR_SWITCH.format("deal", 'copy(t) is reversed(cards("AH..6H"))')
    assert "the same order as 2 rounds of “no”" in told(same)
    assert "no difference" not in told(DEAL_OR_SWITCH.format("cut", "value(bottom(t)) < 3"))


def test_a_count_can_lead_back_to_the_card():
    assert "“taps” is 12 − p" in told(TAPS)
    assert "12 − “taps” is then p" in told(TAPS)


def test_a_fixed_shuffle_is_shown_on_numbered_cards():
    text = "pile p = 1..10; let X = p[4]; repeat any number of times:;  monge p; claim p[4] is X"
    assert "10 8 6 4 2 1 3 5 7 9" in told(text)


def test_a_multiple_is_found_though_nothing_is_divided():
    text = (
        "choose n from 100..199; let rest = digits(n - sum(digits(n))); "
        "choose i from [i for i in 1..size(rest) if rest[i] > 0]; "
        "observe sum(rest) - rest[i]; claim knows(rest[i])"
    )
    assert "is a multiple of 9" in told(text)


def test_a_few_cards_are_followed_exactly_if_their_kinds_are_not_enough():
    text = (
        "pile row = [3C, 9H, QH, 7S, 2D]; repeat 4:; "
        " let offered = [c for c in row if c is not QH][1..1];  choose a from offered + offered; "
        " choose b from [c for c in row if c is not QH];  put b on out; claim top(row) is QH"
    )
    assert "never let the Q♥ be the one" in told(text)


def test_a_fact_that_comes_twice_is_told_once():
    text = (
        "pile deck = standard[1..12]; cut 6 from deck to theirs; let M = top(deck); "
        "put M on aside; turn over bottom(deck); turn over deck; pick X from theirs; "
        "choose place from 2..5; put X into deck at place; turn over M; "
        "put M into theirs anywhere; turn over top(deck); turn over deck; put deck on theirs; "
        "claim same([c for c in theirs if face_up(c)], [X, M])"
    )
    assert "all face the same way, except card M and card X" in told(text)


def test_a_mirror_that_outlasts_the_choices_is_said_to():
    text = (
        'pile deck = cards("AH..6H") + reversed(cards("AD..6D")); piles heap[6]; repeat 3:; '
        " choose k from [2, 3, 4, 6];  deal all from deck to heap[1..k];  for i in 1..k:; "
        "  put heap[i] on deck; milk deck; repeat 6:;  claim deck[1] is mate(deck[2]); "
        " deal 2 from deck to table"
    )
    assert "cannot change that" in told(text)


def test_cards_whose_values_are_used_are_not_all_of_one_kind():
    text = (
        'pile spots = cards("AD..9D"); pile deck = cards("AS..KS") + cards("AH..KH"); '
        "shuffle deck; let X = deck[9]; pick a from spots; pick b from spots; pick c from spots; "
        "let gap = abs(100 * value(a) + 10 * value(b) + value(c) - 100 * value(c) - 10 * value(b) "
        "- value(a)); let total = gap + 100 * (gap mod 10) + 10 * (gap div 10 mod 10) + gap div "
        "100; claim total is 1089; deal sum(digits(total)) - 9 from deck to t; claim top(t) is X"
    )
    assert "99 × the difference" in told(text)


def test_like_cards_are_followed_by_the_places_that_they_fill():
    text = (
        "pile deck = [AC, AH, AS, AD] + [c for c in standard if value(c) > 9]; "
        "choose n from 6..12; deal n from deck to heap; deal all from heap to a, b; "
        "claim all(value(c) is 1 for c in a[1..2] + b[1..2])"
    )
    assert "they are the bottom 4 cards of the heap" in told(text)
    assert "the top 2 cards of each of" in told(text)


def test_a_card_that_only_gives_its_value_is_not_said_to_be_cut_to():
    text = (
        "pile deck = si_stebbins; cut deck anywhere; let low = bottom(deck); choose n from 1..13; "
        "cut n from deck to hand; let high = bottom(hand); "
        "claim n is (9 * (value(high) - value(low)) - 1) mod 13 + 1"
    )
    assert "chooses nothing" not in told(text)
    assert "go up by 3 from card to card" in told(text)


def test_a_pile_that_is_turned_over_is_no_walk_on_a_chessboard():
    text = (
        "pile p = 1..4; choose X from p; choose n from 1..4; "
        "for place in [(n - 1) mod 2 + 1, (n - 1) div 2 + 1]:;  deal all face up from p to a, b; "
        " for heap in [a, b]:;   turn over heap;  gather a, b to p with pile_of(X) at place; "
        "claim p[n] is X"
    )
    assert "chessboard" not in told(text)


def test_a_count_that_is_worked_out_says_why_it_is_fixed():
    text = (
        "pile deck = standard; let X = deck[9]; choose a from 1..9; "
        "choose b from [x for x in 1..9 if x is not a]; let gap = abs(10 * a + b - 10 * b - a); "
        "deal sum(digits(gap)) from deck to t; claim top(t) is X"
    )
    assert "9 × the difference between a and b" in told(text)


def test_groups_that_are_only_rearranged_are_the_same_groups():
    text = (
        'pile p = cards("8S AH 6C 3D 5S 7H 4C 9D 2S"); repeat any number of times:; '
        " deal all from p to a, b, c;  gather a, b, c to p; "
        "for line in rows(p, 3){}:;  claim sum(value(x) for x in line) is 15"
    )
    assert "the same 6 groups" in told(text.format(" + columns(p, 3)"))
    assert "the same 3 groups" not in told(text.format(""))


@pytest.mark.long
def test_a_fact_that_only_the_first_round_keeps_is_not_the_reason():
    text = (
        "pile p = [AC, 2H, 4S, 8D]; choose named from standard; let owed = value(named); "
        "let same_suit = top([c for c in p if suit(c) is suit(named)]); "
        "for c in reversed(p):;  if value(c) <= owed:;   put c on t;   let owed = owed - value(c); "
        "claim sum(value(c) for c in t) is value(named); claim suit(same_suit) is suit(named)"
    )
    assert "cannot change that" not in told(text)
    assert "each twice the last" in told(text)


def test_cards_that_are_turned_in_twos_keep_odd_or_even():
    text = (
        "pile row = 1..3; turn over row[1]; turn over row[3]; repeat any number of times:; "
        " choose pair from [[1, 2], [1, 3], [2, 3]];  for i in pair:;   turn over row[i]; "
        " claim not all(face_up(c) for c in row)"
    )
    assert "they are turned in twos" in told(text)


def test_a_riffle_is_not_passed_over_on_the_way_to_a_total():
    text = (
        'pile deck = cards("AC..5C") + cards("AH..5H"); choose n from 2..4; '
        "deal n from deck to heap; riffle heap with deck to deck; cut 5 from deck to hand; "
        "pick X from hand; put X on pocket; claim value(X) is 15 - sum(value(c) for c in hand)"
    )
    assert "Gilbreath" in told(text)


@pytest.mark.parametrize(
    ("text", "untrue"),
    [
        (
            "pile p = [1, 4, 2, 3]; choose k from [0, 2]; cut p at k; "
            "claim all(sum(r) is 5 for r in rows(p, 2))",
            "no short reason",
        ),
        (
            'pile p = cards("2C..9C") + [AC, AH, AS, AD]; deal 4 from bottom of p to a, b; '
            "claim all(value(x) is 1 for x in a + b)",
            "bottom cards last",
        ),
        (
            "pile p = [AH, AS, 2H, 2S, 3H, 3S, 4H, 4S]; repeat 3:;  cut p anywhere; "
            " deal 2 from p to t; claim count(color(x) is red for x in p) is 1",
            "after step 1.1",
        ),
        (
            'pile p = [AC, AH, AS, AD] + cards("2C..9C"); repeat 4:;  choose k from 0..1; '
            " if k is 1:;   swap 1 with 2 in p;  deal 1 from p to t; put t under p; "
            "deal all from p to a, b; claim count(value(x) is 1 for x in a) >= 1",
            "swap cannot change",
        ),
        (
            'pile p = [AC, AH, AS] + cards("2C..7C"); repeat 3:;  choose k from 0..1; '
            " if k is 1:;   swap 2 with 3 in p;  duck 1 in p; "
            "claim count(value(x) is 1 for x in p[6..9] + p[1..2]) is 3",
            "back where it began",
        ),
        (
            "pile p = 1..8; let X = p[8]; choose k from 1..2; deal k from p to t; reverse p; "
            "claim top(p) is X",
            "7 cards from above",
        ),
    ],
)
def test_what_is_not_so_is_not_said(text, untrue):
    assert untrue not in told(text)


def test_a_gathering_is_not_called_a_deal():
    text = (
        'pile deck = cards("AS..8S") + cards("AH..8H"); cut 8 from deck to yours; '
        "let M = bottom(deck); turn over M; turn over deck; pick Y from yours; "
        "choose place from 2..8; put Y into deck at place; turn over deck; "
        "cut 4 from yours to upper; gather upper, deck, yours to deck; "
        "claim same([c for c in deck if face_up(c)], [M, Y])"
    )
    assert "ealing" not in told(text)
