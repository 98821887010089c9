"""Each kind of reason is given where it is so, and withheld from a script that only looks alike."""

import re
from itertools import combinations

import pytest
import z3

from cardwright import explain, prove, run
from cardwright.explaining.circuits import circuits
from cardwright.explaining.confirming import confirmed
from cardwright.explaining.few_cases import cases
from cardwright.explaining.secrets import Secret, outlined
from cardwright.explaining.side_questions import tried
from cardwright.explaining.trajectories import trajectories
from cardwright.language.trick import script_of
from cardwright.support.budget import budget
from cardwright.support.solver import context, satisfiable
from cardwright.views.markdown import markdown
from tests.helpers import script


def told(text):
    explanation = explain(script(text), timeout=None)
    assert explanation.verdict == "proved"
    return " ".join(dict.fromkeys([explanation.idea or "", *explanation.reasons]))


SUM = "pile p = {}; shuffle p; deal 2 from p to h; observe sum(value(c) for c in h); {}"
KNOWN = "claim knows(sorted(h))"
COUNTED = "pile p = 1..30; let X = p[14]; choose a from 1..6; deal a from p to t; {}"
PAIRS = "pile p = {}; choose n from 1..2; put p[n] on t; claim {}"
TOTAL = "let t = 0; let left = 1..4; repeat 4:;  choose x from left;  let t = t + x;  {}; claim {}"
GRID = (
    "let t = 0; let rows = 1..3; let columns = 1..3; repeat 3:;  choose r from rows;  "
    "choose c from columns;  let t = t + {};  let rows = [x for x in rows if x is not r];  "
    "let columns = [x for x in columns if x is not c]; claim {}"
)
ONE_OF_EACH = (
    "pile g = [{}]; pile order = 1..3; shuffle order; "
    "claim sum(value(g[3 * (r - 1) + value(order[r])]) for r in 1..3) {}"
)
MADE_UP = (
    "pile p = [{}]; piles t; choose n from 1..7; let all_three = p[1..3]; for i in 1..3:;  "
    "if {}:;    put all_three[i] on t; claim sum(value(c) for c in t) {} n"
)
BY_SUIT = (
    'pile p = cards("AC..9C AH..9H"); choose X from p; let t = {} * value(X); '
    "if suit(X) is clubs:;  let t = t + 1; else:;  let t = t + 2; observe t; claim knows(X)"
)
SUBSETS = (
    "pile p = [1, 2, 4, 8]; shuffle p; choose n from 1..3; deal n from p to h; "
    "observe sum(value(c) for c in h); claim knows(sorted(h))"
)
SUMS = "choose n from 1..9; let t = 2 * n + 1; let t = {}; let t = t + 3; claim t - 3 is {}"
DIGITS = (
    "pile p = [1, 2, 3, 4, 5, 12]; pick X from p; put X on aside; shuffle p; "
    "let t = sum(value(p[i]) * {} for i in 1..5); claim (t + value(X)) mod 9 is 0"
)
STRANGER = (
    "pile a = {}; pile b = [2, 4, 6, 8]; shuffle a; shuffle b; let X = top(a); "
    "put X into b anywhere; for c in b:;  if value(c) {}:;    put c on found; claim found is [X]"
)
PARTNERS = (
    "pile p = [1, 2, 3, 4, 4, 3, 2, 1]; repeat any number of times:;  {}; "
    "claim all(value(p[i]) is value(p[9 - i]) for i in 1..4)"
)
TURNED = (
    "pile p = 1..6; {}repeat any number of times:;  turn over 2 of p;  cut p anywhere; "
    "for i in {}:;  turn over p[i]; claim count(face_up(c) for c in p) is {}"
)


@pytest.mark.parametrize(
    ("words", "so", "not_so"),
    [
        ("so far apart", SUM.format([1, 2, 3, 5, 8], KNOWN), SUM.format([5, 7, 8, 9], KNOWN)),
        (
            "a + (14 − a) = 14",
            COUNTED.format("deal 14 - a from p to t; claim top(t) is X"),
            COUNTED.format("put t on p; deal 14 from p to t; claim top(t) is X"),
        ),
        (
            "no choices at all",
            PAIRS.format("[AH, 2D, 3S]", "color(top(t)) is red"),
            PAIRS.format("[AH, 2S, 3S]", "color(bottom(p)) is black"),
        ),
        (
            "only change the order in which 1 to 4",
            TOTAL.format("let left = [y for y in left if y is not x]", "t is 10"),
            TOTAL.format("let left = 1..4", "t <= 16"),
        ),
        (
            "its row (0, 3 or 6) plus a part for its column (1, 2 or 3)",
            GRID.format("3 * r + c - 3", "t is 15"),
            GRID.format("r * c", "t >= 10"),
        ),
        (
            "its row (0, 2 or 4)",
            ONE_OF_EACH.format("1, 2, 4, 3, 4, 6, 5, 6, 8", "is 13"),
            ONE_OF_EACH.format("1, 2, 4, 3, 4, 6, 5, 6, 9", ">= 13"),
        ),
        (
            "each twice the last",
            MADE_UP.format("1, 2, 4", "(n div 2 ^ (i - 1)) mod 2 is 1", "is"),
            MADE_UP.format("1, 2, 5", "(n div 2 ^ (i - 1)) mod 2 is 1", ">="),
        ),
        (
            "all but x in the other",
            TURNED.format("", "2..6 by 2", 3),
            TURNED.format("turn over p[1]; ", "1..6", "6 - count(not face_up(c) for c in p)"),
        ),
        (
            "an even number means 0",
            "choose a from 1..9; choose b from 0..1; observe 2 * a + b; claim knows(b)",
            "choose a from 1..9; choose b from 0..1; observe a + 9 * b; claim knows(b)",
        ),
        (
            "different way of counting",
            "pile p = 1..5; let X = p[2]; choose n from 1..2; if n is 1:;  deal 2 from p to t; "
            "else:;  deal 4 from bottom of p to t; claim top(t) is X",
            PAIRS.format("[AH, 2D, 3S]", "bottom(p) is 3S"),
        ),
        (
            "the highest value that fits into the total",
            SUBSETS,
            SUM.format([1, 2, 3, 5, 8], KNOWN),
        ),
        (
            "multiplies it by 5",
            SUMS.format("t * 5", "10 * n + 5"),
            SUMS.format("t * 5 + 1", "10 * n + 6"),
        ),
        (
            "whether it counts as units, tens or hundreds",
            DIGITS.format("10 ^ i"),
            DIGITS.format("1"),
        ),
        (
            "all even or all odd, except your card",
            STRANGER.format("[1, 3, 5, 7]", "mod 2 is 1"),
            STRANGER.format("[9, 10, 11, 12]", "> 8"),
        ),
        (
            "as early as its partner is late",
            PARTNERS.format("deal all from p to a, b;  gather a, b to p"),
            PARTNERS.format("faro p out"),
        ),
        (
            "the suit (1 clubs, 2 hearts), and the number before it is the value",
            BY_SUIT.format(10),
            BY_SUIT.format(7),
        ),
        (
            "2 meanings",
            "choose n from 1..2; pile p = 1..2; claim p[n] is 1 or value(p[n]) is 2",
            "choose n from 1..2; pile p = 1..2; claim value(p[n]) < 3 or value(p[n]) is 2",
        ),
    ],
)
def test_it_is_said_only_where_it_is_so(words, so, not_so):
    assert words in told(so)
    assert words not in told(not_so)


def test_taking_the_highest_value_that_fits_undoes_a_total():
    values = [1, 2, 3, 5, 8, 13]
    assert "1, 2, 3, 5, 8 and 13 are so far apart" in told(SUM.format(values, KNOWN))
    assert all(max(n for n in values if n < a + b) == b for a, b in combinations(values, 2))


@pytest.mark.parametrize(("move", "size", "rounds"), [("monge p", 16, 5), ("milk p", 9, 8)])
def test_circuits_are_those_of_a_real_run(move, size, rounds):
    text = f"pile p = 1..{size}; repeat {rounds}:;  {move}; claim p is 1..{size}"
    with budget.limited(None, None):
        found = circuits(outlined(script_of(script(text)))).circuits
    once = [x.card.value for x in run(script(f"pile p = 1..{size}; {move}"), seed=0).piles["p"]]
    assert sorted(n for circuit in found for n in circuit) == [*range(1, size + 1)]
    for circuit in found:
        assert [once.index(n) + 1 for n in circuit] == circuit[1:] + circuit[:1]


def test_a_number_that_is_only_renamed_does_not_cancel():
    text = (
        "pile a = 1..16; piles b; cut a anywhere to b; repeat 4:;  if size(a) <= size(b):;    "
        "deal size(a) from b to a;  else:;    deal size(b) from a to b; claim size(b) is 0"
    )
    assert "cancels" not in told(text)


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


def test_a_number_that_only_points_at_a_card_is_not_given_as_the_reason():
    reason = told(
        "pile p = [3C, 2C, AC]; let at = 3; repeat 2:;  choose n from 1..2;  cut p at 3 - n;  "
        "claim value(p[at]) is n + 1;  let at = (at + n - 1) mod 3 + 1"
    )
    assert "“at”" not in reason


def test_sizes_are_followed_as_far_as_they_can_be_and_the_rest_is_left_to_the_proof():
    reason = told(
        "pile p = standard; shuffle p; piles h[3]; deal 3 from p to h; for x in h:;  "
        "deal 13 - value(top(x)) from p to rest; choose n from 1..3; "
        "claim size(p) - 10 - value(top(h[n])) is sum(value(top(x)) for x in h if x is not h[n])"
    )
    assert "v₁ + v₂ + v₃ + 10 cards" in reason
    assert "Going through every case confirms that" in reason


TENS = (
    "pile p = standard; shuffle p; let X = p[{}]; deal 4 from bottom of p to h; for c in h:;  "
    "deal 10 - points(c) from p to rest; {}claim p[sum(points(c) for c in h) + 1] is X"
)


def test_facts_from_a_sample_of_runs_are_told_once_they_are_proved():
    assert "ach round takes 10 − v cards from above it" in told(TENS.format(41, ""))


@pytest.mark.parametrize(("total", "holds"), [(3, True), (4, False)])
def test_a_fact_that_only_a_rare_run_breaks_is_not_confirmed(total, holds):
    """Only the four aces add up to 4, and no sample has them."""
    detour = f"let n = count([sum(points(c) for c in h) is {total}]); deal n from p to aside; "
    text = TENS.format(41, f"{detour}deal 1 from p to last; put last on p; put aside on p; ")
    with budget.limited(None, None):
        outline = outlined(script_of(script(text)), is_sampled=True)
        secret = Secret(outline, trajectories(outline.stories))
        assert secret
        assert confirmed(secret) is holds


def test_a_total_kept_card_by_card_is_argued_like_a_sum():
    text = (
        "pile p = standard; pick X from p; put X on pocket; let t = 0; for c in p:;  "
        "let t = (t + value(c)) mod 13; claim value(X) is 13 - t"
    )
    assert "would be 364 = 28 × 13" in told(text)


def test_answers_that_narrow_down_a_position_are_told_as_that():
    text = (
        "pile p = 1..16; choose X from p; let a = (position(X, p) - 1) div 4; "
        "for column in columns(p, 4):;  for c in column:;    put c under q; "
        "let b = (position(X, q) - 1) div 4; claim q[4 * b + a + 1] is X"
    )
    assert "leaves 4 cards that your card could be" in told(text)


def test_a_code_that_is_a_plain_sum_gets_its_rule():
    text = (
        "pile p = standard; shuffle p; deal 1 from p to h; deal 13 - value(top(h)) from p to h; "
        "observe size(p); claim knows(value(bottom(h)))"
    )
    assert ") − 38" in told(text)


def test_one_odd_case_is_told_as_that_and_not_as_a_quotient():
    text = (
        "pile p = 1..13; let X = bottom(p); choose n from [7, 9, 10, 12, 13]; repeat 3:;  "
        "deal n from p to h;  put h under p; claim top(p) is X"
    )
    assert "13 − n" in told(text)
    assert "rounded down" not in told(text)


def test_a_sample_serves_when_forgetting_seems_to_make_the_trick_fail():
    text = (
        "pile p = standard; shuffle p; let X = p[7]; cut 26 from p to half; piles heaps[3]; "
        "for h in heaps:;  pick c from p;  put c on h; put half under p; "
        "let total = sum(points(top(h)) for h in heaps); for h in heaps:;  "
        "deal 10 - points(top(h)) from p to h; deal total from p to dealt; claim top(dealt) is X"
    )
    assert re.search(r"round takes 10 − v cards .* account for 30 places", told(text))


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


def test_what_lies_between_two_cards_is_counted_pile_by_pile():
    text = (
        "pile p = 1..20; let K = p[10]; choose a from 3..8; cut a from p to one; "
        "choose b from 8..10; cut b from p to two; shuffle one; let X = top(one); "
        "gather p, one, two to p; "
        "claim position(K, p) - position(X, p) is 9"
    )
    assert "a − 1 cards from the one pile and 9 − a cards from the two pile: 8 in all" in told(text)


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


def test_what_a_loop_keeps_is_said_to_be_so_after_each_round():
    text = (
        "pile p = standard; shuffle p; piles a, b; repeat 26:;  let shade = color(top(p));"
        "  deal 1 from p to shown;  if shade is red:;    deal 1 from p to a;  else:;"
        "    deal 1 from p to b; "
        "claim count(color(c) is red for c in a) is count(color(c) is black for c in b)"
    )
    assert "so again after each round" in told(text)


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


def test_a_card_that_is_still_in_hand_is_not_said_to_have_been_dealt():
    text = (
        "choose n from 7..9; choose k from 5..7; pile d = 1..9; deal n from d to p; "
        "let X = bottom(p); repeat 3:;  deal k from p to t;  put p on t;  put t on p; "
        "claim top(p) is X"
    )
    words = told(text)
    assert "teps 5.1 and 5.2 leave it at position n − k" in words
    assert "The case in which n is k ends in the same way" in words


def test_a_pointer_tells_the_number_by_the_card_that_arrives():
    text = (
        "pile p = [4S, 3S, 2S, AS, JOKER]; let at = 5; repeat 2:;  choose n from 0..4;"
        "  bring n in p;  claim p[at] is [JOKER, AS, 2S, 3S, 4S][n + 1];"
        "  let at = (at + n - 1) mod 5 + 1"
    )
    assert "0 brings the JOKER, 1 brings the A♠" in told(text)


def test_nothing_in_the_idea_is_said_again_at_once():
    text = (
        "pile p = 1..16; choose n from 9..12; cut n from p to q; let X = q[2 * (n - 8)]; "
        'deal pattern "DU" from q to t leaving 1; claim top(q) is X'
    )
    assert told(text).count("takes no notice of the faces") == 1


def test_a_count_that_never_reads_the_cards_is_no_total_of_them():
    text = (
        'pile p = cards("AC..6C"); choose X from p; let taps = 0; for n in value(X) + 1..9:;'
        "  let taps = taps + 1; claim p[9 - taps] is X"
    )
    assert "no card missing" not in told(text)


def test_turns_of_a_ring_in_both_directions_are_set_against_each_other():
    text = (
        "pile p = 1..9; choose t from 1..3; let X = from_bottom(p, t); choose n from 5..14; "
        "duck n - t in p; bring n in p; claim top(p) is X"
    )
    assert "which comes to t cards from the bottom to the top" in told(text)


def test_cards_that_never_move_are_not_said_to_be_rearranged():
    text = "pile p = 1..6; turn over p[2]; turn over p[4]; claim face_up(4) and face_up(2)"
    assert "working backwards" not in told(text)


def test_gilbreath_with_thirteen_kinds_is_soon_explained():
    text = (
        "pile p = eight_kings; choose n from 20..30; deal n from p to q; riffle q with p to p; "
        "repeat 4:;  deal 13 from p to h;  claim distinct(value(c) for c in h);  put h on t"
    )
    assert "each group of 13 from the top" in told(text)


def test_a_card_that_is_spared_is_not_said_to_be_narrowed_down():
    text = (
        "pile p = 1..5; choose X from p; repeat 2:;  repeat 2:;"
        "    choose a from [c for c in p if c is not X];    put a on gone; claim top(p) is X"
    )
    assert "never let" in told(text)


def test_an_amount_from_the_middle_of_a_round_is_not_given_for_its_end():
    text = (
        "pile d = 1..20; choose n from 5..19; cut n from d to p; let t = 0; for k in [2, 3]:;"
        "  deal k * (n div k) from p to q;  let t = t + size(q);  put q on p; claim size(p) is n"
    )
    assert not re.search(r"After round 2, (pile q|it) holds 3", told(text))


def test_blocks_may_start_after_a_free_cut():
    text = (
        "pile p = 1..10; cut p anywhere; let before = copy(p); choose k from 5..10; repeat 4:;"
        "  deal k from p to t;  put t under p; claim copy(p) is before"
    )
    assert "each is back in its place" in told(text)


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


def test_only_the_numbers_that_can_come_up_are_listed():
    text = (
        "pile spare = [12]; pile p = 1..9; pick 2 from p to h; shuffle h; let a = value(h[1]); "
        "let b = value(h[2]); let gap = abs((10 * a + b) - (10 * b + a)); "
        "let total = sum(digits(gap)); claim total is 9"
    )
    assert "it is 9, 18, 27, 36, 45, 54, 63 or 72" in told(text)


def test_two_counts_are_compared_whether_or_not_they_are_named():
    start = "pile p = standard; shuffle p; deal 20 from p to q; "
    reds, blacks = "count(color(c) is red for c in p)", "count(color(c) is black for c in q)"
    for ending in (
        f"claim {reds} - {blacks} is 6",
        f"let r = {reds}; let b = {blacks}; claim r - b is 6",
    ):
        assert "always 6 fewer" in told(start + ending)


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


def test_a_total_is_shared_out_only_once_its_shares_can_vary():
    words = told(
        "pile deck = 1..9; cut 3 from deck to turned; turn over turned; "
        "riffle turned with deck to deck; deal 3 from deck to heap; turn over heap; "
        "claim count(face_up(c) for c in heap) is count(face_up(c) for c in deck)"
    )
    assert words.count("has x of the 3") == 1
    assert "if the heap has x" in words.lower()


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
    assert re.search(r"2\w \+ 3\w.* 8\w \+ 12\w.* 4 times as much", words)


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
    assert "your card stays just after the K♠" in words


def test_a_fact_that_rests_on_a_check_is_not_said_to_hold_before_it():
    words = told(
        "pile p = si_stebbins; cut p anywhere; cut p anywhere to q; "
        "assume color(bottom(q)) is not color(bottom(p)); riffle q with p to p; repeat 26:;"
        "  deal 2 from p to t;  claim color(t[1]) is not color(t[2]);  put t on u"
    )
    assert "once step 3 is passed" in words
    assert "after the second cut" not in words


def test_a_count_that_is_a_code_is_worked_out_for_each_answer():
    trick = script(
        "pile p = 1..20; pile things = [1, 2, 4]; deal 3 from p to q; shuffle things; "
        "for i in 1..3:;  deal i * value(things[i]) from p to q; "
        "observe size(p); claim knows(copy(things))"
    )
    assert "17 − 4 − 4 − 3" in repr(explain(trick)._lesson)
