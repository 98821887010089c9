"""Arguments that follow some cards from move to move."""

import re

import pytest

from cardwright import explain, load, prove, run
from cardwright.explaining.circuits import circuits
from cardwright.explaining.confirming import confirmed
from cardwright.explaining.secrets import Secret, outlined
from cardwright.explaining.trajectories import trajectories
from cardwright.language.trick import script_of
from cardwright.support.budget import budget
from cardwright.views.markdown import markdown
from tests.explaining.runs import told
from tests.helpers import script


@pytest.mark.parametrize(("move", "size", "rounds"), [("monge p", 16, 5), ("milk p", 9, 8)])
def test_circuits_are_those_of_a_real_run(move, size, rounds):
    text = f"pile p = 1..{size}; repeat {rounds}:;  {move}; claim p is 1..{size}"
    with budget.limited(None, None):
        found = circuits(outlined(script_of(script(text)))).circuits
    once = [x.card.value for x in run(script(f"pile p = 1..{size}; {move}"), seed=0).piles["p"]]
    assert sorted(n for circuit in found for n in circuit) == [*range(1, size + 1)]
    for circuit in found:
        assert [once.index(n) + 1 for n in circuit] == circuit[1:] + circuit[:1]


def test_the_arms_of_a_branch_are_named_together():
    text = (
        "pile p = 1..20; let X = p[10]; choose n from 1..6; deal n from bottom of p to t; "
        "if size(p) mod 2 is 0:;  faro p out; else:;  faro p in; claim p[n] is X"
    )
    assert "After step 4 or 5, pile p" in markdown(explain(script(text)))


@pytest.mark.long
def test_too_many_choices_to_explore_still_get_a_reason():
    text = (
        "pile p = standard; let X = top(p); choose a from 1..16; choose b from 1..16; "
        "choose c from 1..16; choose d from 1..3; deal a from bottom of p to q; "
        "deal b from bottom of p to r; deal c from bottom of p to t; deal d from bottom of p to u; "
        "deal 1 from q to p; deal 1 from r to p; claim p[3] is X"
    )
    assert "3rd from the top" in told(text)


def test_a_card_with_a_twin_is_not_followed_by_its_face():
    text = "pile a = [AS, AS, 2H, 3H, 4H]; deal 1 from a to b; claim top(b) is AS"
    assert "2nd" not in told(text)


TENS = (
    "pile p = standard; shuffle p; let X = p[{}]; deal 4 from bottom of p to h; for c in h:;  "
    "deal 10 - points(c) from p to rest; {}claim p[sum(points(c) for c in h) + 1] is X"
)


def test_facts_from_a_sample_of_runs_are_told_once_they_are_proved():
    assert "ach round takes 10 − v cards from above it" in told(TENS.format(41, ""))


@pytest.mark.parametrize(("total", "holds"), [(3, True), (4, False)])
@pytest.mark.long
def test_a_fact_that_only_a_rare_run_breaks_is_not_confirmed(total, holds):
    """Only the four aces add up to 4, and no sample has them."""
    detour = f"let n = count([sum(points(c) for c in h) is {total}]); deal n from p to aside; "
    text = TENS.format(41, f"{detour}deal 1 from p to last; put last on p; put aside on p; ")
    with budget.limited(None, None):
        outline = outlined(script_of(script(text)), is_sampled=True)
        secret = Secret(outline, trajectories(outline.stories))
        assert secret
        assert confirmed(secret) is holds


def test_answers_that_narrow_down_a_position_are_told_as_that():
    text = (
        "pile p = 1..16; choose X from p; let a = (position(X, p) - 1) div 4; "
        "for column in columns(p, 4):;  for c in column:;    put c under q; "
        "let b = (position(X, q) - 1) div 4; claim q[4 * b + a + 1] is X"
    )
    assert "leaves 4 cards that your card could be" in told(text)


def test_one_odd_case_is_told_as_that_and_not_as_a_quotient():
    text = (
        "pile p = 1..13; let X = bottom(p); choose n from [7, 9, 10, 12, 13]; repeat 3:;  "
        "deal n from p to h;  put h under p; claim top(p) is X"
    )
    assert "13 − n" in told(text)
    assert "rounded down" not in told(text)


@pytest.mark.long
def test_a_sample_serves_when_forgetting_seems_to_make_the_trick_fail():
    text = (
        "pile p = standard; shuffle p; let X = p[7]; cut 26 from p to half; piles heaps[3]; "
        "for h in heaps:;  pick c from p;  put c on h; put half under p; "
        "let total = sum(points(top(h)) for h in heaps); for h in heaps:;  "
        "deal 10 - points(top(h)) from p to h; deal total from p to dealt; claim top(dealt) is X"
    )
    assert re.search(r"round takes 10 − v cards .* 3 rounds for 30", told(text))


def test_nothing_is_said_to_be_missing_from_a_few_cards():
    text = (
        "pile p = [AC, 2H, 3S, 5D, 8C]; shuffle p; deal 2 from p to h; "
        "observe sum(value(c) for c in h); claim knows(sorted(h))"
    )
    assert "missing" not in told(text)


TURNED_TWICE = (
    "pile p = 1..9; let X = top(p); choose a from 1..3; turn over a of p; choose b from {}; "
    "turn over b of p; claim {}"
)


def test_blocks_are_told_only_if_they_move_alike_in_every_run():
    assert "B (b − a cards)" in told(TURNED_TWICE.format("a + 1..8", "not face_up(X)"))
    assert "blocks" not in told(TURNED_TWICE.format("1..8", "face_up(X) is (b < a)"))


def test_what_lies_between_two_cards_is_counted_pile_by_pile():
    text = (
        "pile p = 1..20; let K = p[10]; choose a from 3..8; cut a from p to one; "
        "choose b from 8..10; cut b from p to two; shuffle one; let X = top(one); "
        "gather p, one, two to p; "
        "claim position(K, p) - position(X, p) is 9"
    )
    assert "a − 1 cards that were under card X and the 9 − a cards that were above" in told(text)


def test_so_is_what_lies_between_them_round_the_ring_whichever_pile_goes_on_top():
    words = told(
        "pile p = 1..20; cut 10 from p to q; cut p anywhere to a; let X = bottom(a); "
        "cut q anywhere to b; let Y = bottom(b); put a on q; put b on p; choose k from 1..2; "
        "if k is 1:;  gather p, q to r; else:;  gather q, p to r; "
        "claim abs(position(X, r) - position(Y, r)) is 10"
    )
    assert re.search(r"bottom to the top.* 10 − (\w) cards .* \1 − 1 cards .*: 9 in all", words)


@pytest.mark.parametrize(("run", "far"), [("4, 3, 2, 1", "k"), ("5, 4, 3, 2", "k − 1")])
def test_a_run_of_values_tells_the_way_round_the_ring(run, far):
    hearts = ", ".join(f"{n}H" for n in run.replace("1", "A").split(", "))
    text = (
        f'pile p = cards("AC..KC") + [{hearts}]; pick X from p; assume suit(X) is clubs; '
        "put X on p; cut p anywhere; assume suit(bottom(p)) is hearts; let k = value(bottom(p)); "
        f"claim p[{far.replace('−', '-')}] is X"
    )
    assert f"the one worth k is {far} places before" in told(text)


def test_only_a_cut_is_said_to_carry_a_card():
    text = "pile p = 1..9; let X = p[3]; choose n from {}; deal 2 from {} to t; claim top(t) is {}"
    cut = text.format("4..6; cut n from p to q; deal 1 from q to u", "q", "X")
    assert "carries it along" in told(cut)
    assert "carries" not in told(
        text.format("1..3; deal n from bottom of p to q; deal 1 from p to u", "p", "X")
    )


def test_the_cards_of_a_pile_that_was_noted_are_followed_one_by_one():
    text = (
        "pile p = standard; shuffle p; deal 2 from p to hand; let picks = copy(hand); "
        "choose a from 1..9; cut a from p to q; put hand on p; put q on p; "
        "deal a from p to t; deal 2 from p to u; claim same(u, picks)"
    )
    assert "card X be the 1st card of the hand and card Y be the 2nd" in told(text)


@pytest.mark.parametrize(("dealt", "verdict"), [("q", "proved"), ("p", "refuted")])
def test_the_very_cards_are_the_same_whatever_their_faces(dealt, verdict):
    text = (
        "pile p = 1..8; shuffle p; deal 3 from p to q; let noted = copy(q); "
        f"deal 3 from {dealt} to t; claim same(t, noted)"
    )
    assert prove(script(text), timeout=None).verdict == verdict


def test_a_card_that_is_still_in_hand_is_not_said_to_have_been_dealt():
    text = (
        "choose n from 7..9; choose k from 5..7; pile d = 1..9; deal n from d to p; "
        "let X = bottom(p); repeat 3:;  deal k from p to t;  put p on t;  put t on p; "
        "claim top(p) is X"
    )
    words = told(text)
    assert "teps 5.1 and 5.2 in round 1 leave it at position n − k" in words
    assert "The case in which n is k ends in the same way" in words


def test_nothing_in_the_idea_is_said_again_at_once():
    text = (
        "pile p = 1..16; choose n from 9..12; cut n from p to q; let X = q[2 * (n - 8)]; "
        'deal pattern "DU" from q to t leaving 1; claim top(q) is X'
    )
    assert told(text).count("takes no notice of the faces") == 1


def test_turns_of_a_ring_in_both_directions_are_set_against_each_other():
    text = (
        "pile p = 1..9; choose t from 1..3; let X = from_bottom(p, t); choose n from 5..14; "
        "duck n - t in p; bring n in p; claim top(p) is X"
    )
    assert "which comes to t cards from the bottom to the top" in told(text)


def test_cards_that_never_move_are_not_said_to_be_rearranged():
    text = "pile p = 1..6; turn over p[2]; turn over p[4]; claim face_up(4) and face_up(2)"
    assert "working backwards" not in told(text)


def test_a_card_that_is_spared_is_not_said_to_be_narrowed_down():
    text = (
        "pile p = 1..5; choose X from p; repeat 2:;  repeat 2:;"
        "    choose a from [c for c in p if c is not X];    put a on gone; claim top(p) is X"
    )
    assert "never let" in told(text)


def test_blocks_may_start_after_a_free_cut():
    text = (
        "pile p = 1..10; cut p anywhere; let before = copy(p); choose k from 5..10; repeat 4:;"
        "  deal k from p to t;  put t under p; claim copy(p) is before"
    )
    assert "each is back in its place" in told(text)


@pytest.mark.parametrize(
    "ending",
    [
        "claim after(key, p) is X",
        "let found = after(key, p); claim found is X",
        "let found = after(key, p); put found on t; for c in q:;  if c is X:;    put c on t; "
        "claim t[1] is t[2]",
    ],
)
def test_a_key_card_is_the_reason_however_the_find_is_shown(ending):
    text = (
        "pile p = 1..7; pile q = 1..7; let key = bottom(p); pick X from p; assume X is not key; "
        f"put X on p; cut p anywhere; {ending}"
    )
    assert re.search("stays just (after|below) the key card", told(text))


@pytest.mark.parametrize(("spades", "place"), [("KS..AS", "k"), ("AS..KS", "14 − k")])
def test_a_run_of_values_points_to_a_card_from_either_end(spades, place):
    text = (
        f'pile p = cards("AC..KC AH..KH {spades}"); choose X from p[1..26]; put X on p; '
        "cut p anywhere; assume suit(bottom(p)) is spades; let k = value(bottom(p)); "
        f"claim p[{place.replace('−', '-')}] is X"
    )
    assert f"the one worth k is {place} places before" in told(text)


def test_a_card_that_only_stays_put_is_no_reason():
    text = (
        "pile p = 1..6; pick X from p; put X on aside; shuffle p; "
        "claim sum(value(c) * value(c) for c in p + aside) is 91"
    )
    assert "on top of" not in told(text)


def test_one_pick_up_is_not_told_as_digits():
    text = (
        "pile p = 1..9; piles a[3]; piles b[3]; choose X from p; deal all from p to a; "
        "choose n from 1..3; assume holds(a[n], X); for h in a:;  reverse h;  put h under p; "
        "deal all from p to b; choose m from 1..3; assume holds(b[m], X); "
        "claim from_bottom(b[m], n) is X"
    )
    assert "pick-up" not in (words := told(text))
    assert "rows become columns" in words


@pytest.mark.parametrize("also", ["", " and not face_up(X)"])
def test_a_fact_that_no_choice_could_spoil_does_not_hide_a_key_card(also):
    words = told(
        "pile p = 1..12; let key = bottom(p); choose n from 2..8; cut n from p to q; "
        "let X = top(q); put p on q; deal 1 from q to t; until top(t) is key:;  deal 1 from q to "
        "t; "
        f"deal 2 from q to t; claim t[2] is X{also}"
    )
    assert "brings them together" in words
    assert "goes only as far as the key card" in words


def test_a_card_is_followed_only_if_it_matters_where_it_lies():
    words = told(
        "pile p = 1..9; pick A from p; put A on t; pick B from p; put B on t; "
        "let xs = [value(A), value(B)]; for i in 3..6:;  let xs = xs + [xs[i - 1] + xs[i - 2]]; "
        "claim sum(xs) is 4 * xs[5]"
    )
    assert "on top" not in words
    assert re.search(r"4 × .the 5th number .* 8v \+ 12w.* and so does the total", words)


def test_a_place_need_be_no_more_exact_than_the_claim():
    words = told(
        "pile p = 1..9; piles h[3]; deal all from p to h; choose n from 1..3; "
        "let X = bottom(h[n]); let left = 1..3; repeat 3:;  choose k from left;  put h[k] on p;  "
        "let left = [x for x in left if x is not k]; deal all from p to h; claim holds(h[3], X)"
    )
    assert "at position 3, 6 or 9" in words


def test_cards_dealt_first_are_dealt_last_from_the_heap():
    words = told(
        'pile p = cards("AC AH 2S..9S"); choose n from 4..9; deal n from p to q; piles h[2]; '
        "deal all from q to h; claim all(value(top(x)) is 1 for x in h)"
    )
    assert "comes to the bottom cards last" in words


def test_each_of_two_loops_is_told_by_its_step_and_with_its_own_letter():
    words = told(
        "pile p = standard; piles h[2]; for x in h:;  choose v from 1..13;  "
        "put [c for c in p if value(c) is v][1] on x; for x in h:;  "
        "deal 13 - value(top(x)) from p to rest; deal 24 + value(top(h[1])) from p to rest; "
        "claim size(p) is value(top(h[2]))"
    )
    assert not re.search(r"ach round[^.;]*₁", words)
    assert len(re.findall(r"ach round of step", words)) == words.lower().count("each round") > 0


def test_a_cut_keeps_only_the_distance_that_it_started_with():
    words = told(
        'pile p = cards("2C 10S 7H JS 9D QS 4C KS 3H AS"); let royal = [10S, JS, QS, KS, AS]; '
        "cut p anywhere; cut p at min([i for i in 1..2 if p[i] in royal]); deal all from p to a, "
        "b; "
        "claim same(b, royal); claim beats(b, a)"
    )
    assert re.search("by turns|repeats every 2 places", words)
    assert "stays just" not in words


def test_a_choice_is_not_said_to_cancel_while_some_card_depends_on_it():
    words = told(
        'pile p = cards("AH..KH AC..KC 2S..KS") + [AS, AD, 2D, 3D]; choose n from 2..5; repeat 4:;'
        "  deal 1 from bottom of p to s;  deal n - 1 from p to s; put s on p; piles h[n]; "
        "deal 4 * n from p to h; claim same(h[n], [AS, AD, 2D, 3D])"
    )
    assert not re.search("cancel|undoes", words)


def test_the_card_that_arrives_is_the_reason_however_the_claim_is_split():
    words = told(
        "pile p = [AC, 2C, 3C, 4C, JOKER]; choose n from 0..4; duck n in p; if n is 0:;  "
        "claim bottom(p) is JOKER; else:;  claim value(bottom(p)) is n"
    )
    assert "0 brings the JOKER, 1 brings the A♣" in words
    assert "the next card down in the starting order" in words


def test_a_packet_that_is_cut_off_is_no_ring():
    text = "pile p = si_stebbins; cut p anywhere{}; observe bottom({}); claim knows({})"
    assert "ring" not in told(text.format(" to q", "q", "size(q)"))
    assert "worth 3 more" in told(text.format("", "p", "top(p)"))


@pytest.mark.parametrize(("other", "is_so"), [("10 * b + a", True), ("9 * b", False)])
def test_a_multiple_is_told_only_if_it_is_one_in_every_run(other, is_so):
    words = told(
        f"choose a from 1..9; choose b from 1..9; let gap = abs(10 * a + b - ({other})); "
        f"let total = sum(digits(gap)); claim (total - {'0' if is_so else 'gap'}) mod 9 is 0"
    )
    assert ("is a multiple of 9, and so is the total" in words) is is_so


def test_a_card_that_is_only_asked_its_value_is_not_followed():
    words = told(
        'pile p = cards("AC..9C AH..9H"); pick X from p; put X on pocket; '
        "let n = 10 * value(X) + 5; let n = n + position(suit(X), [clubs, hearts]); observe n; "
        "claim knows(X)"
    )
    assert "is 10v + 5" in words


def test_a_marker_does_not_stand_for_the_card_that_is_counted_from_it():
    words = told(
        'pile p = cards("AC..KC AS..KS"); choose n from 2..9; cut n from p to h; '
        "let X = bottom(h); put X under p; put h on p; cut p anywhere; assume suit(bottom(p)) is "
        "spades; "
        "deal 13 - value(bottom(p)) from p to t; claim top(p) is X"
    )
    assert "your card stays next to the K♠" in words
    assert "with the 7♠ there, your card is 7th" in words


def test_a_fact_that_rests_on_a_check_is_not_said_to_hold_before_it():
    words = told(
        "pile p = si_stebbins; cut p anywhere; cut p anywhere to q; "
        "assume color(bottom(q)) is not color(bottom(p)); riffle q with p to p; repeat 26:;"
        "  deal 2 from p to t;  claim color(t[1]) is not color(t[2]);  put t on u"
    )
    assert "once step 3 is passed" in words
    assert "after the second cut" not in words


@pytest.mark.parametrize(
    ("taking", "is_dealt_first"),
    [("deal n from p to t; put p on t", False), ("deal n from p to q; put q on t", True)],
)
def test_how_a_card_came_to_the_bottom_before_it_is_laid_on_another(taking, is_dealt_first):
    key = "top" if is_dealt_first else "bottom"
    words = told(
        f"pile p = 1..9; pile t = 10..15; let key = {key}(p); shuffle t; choose n from 1..6; "
        f"{taking.replace('; put', '; let X = top(t); put')}; claim after(key, t) is X"
    )
    assert "no card goes under it" in words
    assert ("it is dealt first" in words) is is_dealt_first


def test_a_place_is_given_from_the_end_that_the_claim_counts_from():
    assert "3rd from the bottom" in told(
        "pile p = 1..9; let key = p[4]; let X = top(p); cut p anywhere; cut p to key; "
        "claim from_bottom(p, 3) is X"
    )


def test_cards_that_stay_put_while_others_are_taken_for_them_are_followed():
    assert "may take for the jacks" in explain(load("four-robbers")).idea


def test_blocks_that_are_turned_are_followed_in_order():
    text = (
        "pile p = 1..9; let P = top(p); cut p anywhere to q; turn over q; put q on p; {}"
        "while face_up(top(p)):;  deal 1 from p to aside; claim top(p) is P"
    )
    twice, oftener = (told(text.format("turn over p; " * n)) for n in (1, 3))
    assert re.findall(r"[Ss]tep (\d) (?:moves|turns|leaves)", oftener) == [*"2345678"]
    assert "Step 5 turns it back" in twice
    assert "turns it back" not in oftener


def test_a_card_is_still_followed_if_the_last_move_only_turns_it():
    words = told(
        "pile p = 1..12; let K = bottom(p); let X = top(p); choose n from 1..11; cut p at n; "
        "deal position(K, p) + 1 from p to t; let seen = top(t); turn over seen; claim seen is X"
    )
    assert "neighbours" in words


def test_rounds_account_for_a_place_even_if_the_last_of_them_may_reach_it():
    words = told(
        "pile p = 1..12; let X = p[9]; let total = 0; repeat 3:;  choose n from 0..2;  "
        "deal 3 - n from p to t;  let total = total + n; deal total from p to t; claim top(t) is X"
    )
    assert "3 rounds account for all 9 places" in words
