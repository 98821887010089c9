"""However a stack is prepared, the trick has the same reason, and nothing false comes of it."""

from random import Random

import pytest

from cardwright import explain, prove
from cardwright.explaining.secrets import outlined
from cardwright.language.trick import script_of
from cardwright.outline.outline import is_proved_by_outline
from cardwright.support.budget import budget
from tests.explaining.runs import told
from tests.explaining.test_outlines import facts_hold
from tests.helpers import script

ROW = "cut 5 from deck to row; choose n from 1..5; bring n in row; claim value(row[1]) is n"
TWINS = (
    "pile deck = standard; {}; put 7H on deck; put QS under deck; put QC on cards_; "
    "put 7D under cards_; repeat 2:;  choose n from 1..5;  deal n from deck to t; "
    " put top(cards_) on t;  put deck on t;  put t on deck; "
    "claim deck[position(QC, deck) - 1] is QS; claim deck[position(7D, deck) - 1] is 7H"
)
ROUTINE = (
    'pile deck = cards("AC..KC"); shuffle deck; pile stack = cards("AH..KH AS"); '
    "put stack on deck; choose n from 11..13; deal n from deck to t; "
    "deal n - 10 from t to deck; put top(t) on hand; deal all from t to deck; "
    "claim top(hand) is 10H; deal 13 from deck to rest; claim {}"
)


@pytest.mark.parametrize(
    "set_up",
    [
        'pile deck = [5C, 4S, 3D, 2C, AH] + cards("6S..KS")',
        "pile deck = standard; for c in [AH, 2C, 3D, 4S, 5C]:;  put c on deck",
    ],
)
def test_a_hunted_stack_is_explained_as_a_written_one(set_up):
    words = told(f"{set_up}; {ROW}")
    assert "1 brings the A♥, 2 brings the 2♣" in words
    assert "which is which" not in words


def test_a_deck_that_is_sorted_in_secret_is_known_by_its_kinds():
    assert "their card is odd, and all the other cards in its pile are even" in told(
        'pile deck = cards("AH..8H AS..8S"); beforehand:;  for c in deck:; '
        "  if value(c) mod 2 is 1:;    put c on deck; cut 8 from deck to upper; "
        "pick X from upper; show X; put X into deck anywhere; "
        "claim [c for c in deck if value(c) mod 2 is 1][1] is X"
    )


@pytest.mark.parametrize("first", ["shuffle deck", "reverse deck"])
def test_cards_that_end_as_neighbours_are_told_by_their_meeting(first):
    assert "brings them together" in told(TWINS.format(first))
    assert facts_hold(script_of(script(TWINS.format(first))).source)


def test_cards_that_are_fetched_after_a_shuffle_prove_nothing_false(seeds):
    def fetch(random):
        card = random.choice(["AH", "2H", "3H"])
        place = random.choice(["2", "3", f"position({card}, p)"])
        return random.choice(
            [f"put {card} on p", f"put {card} under p", f"put {card} into p at {place}"]
        )

    proved = 0
    for random in map(Random, seeds(600)):
        fetches = "; ".join(fetch(random) for _ in range(random.randint(1, 3)))
        place = random.choice([1, 2, 3, 6])
        trick = script(f'pile p = cards("AH..6H"); shuffle p; {fetches}; claim p[{place}] is AH')
        if is_proved_by_outline(script_of(trick)):
            assert prove(trick).verdict == "proved", fetches
            proved += 1
    assert proved > len(seeds(600)) // 20


def test_later_effects_rest_on_the_order_that_comes_back():
    claim = 'copy(rest) is reversed(cards("AH..9H JH QH KH AS"))'
    assert "the deck begins A♥ 2♥ 3♥ 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ J♥ Q♥ K♥ A♠" in told(ROUTINE.format(claim))
    assert "later effects" not in told(ROUTINE.format("size(rest) is 13"))


def test_the_one_face_up_card_is_a_marker():
    assert "their card stays 4 places after the JOKER" in told(
        "pile a = 1..3; pile b = 4..6; pile w = [JOKER]; pile rest = 7..9; pick X from rest; "
        "show X; cut a anywhere to first; cut b anywhere to second; turn over w; put w on a; "
        "put X on b; put second on a; put first on b; gather a, b to p; cut p anywhere; "
        "until face_up(top(p)):;  duck 1 in p; claim p[5] is X"
    )


def test_a_performers_own_sums_are_explained_as_the_code_that_they_undo():
    words = told(
        "pile p = [AC, 2H, 3S, 5D, 8C]; in secret:;  pick A from p;  put A on h;  pick B from p; "
        " put B on h; let total = value(A) + value(B); reveal total; performer:; "
        " let high = max([f for f in [1, 2, 3, 5, 8] if f < total]); "
        " let named = [c for c in [AC, 2H, 3S, 5D, 8C] if value(c) in [high, total - high]]; "
        "claim same(named, h)"
    )
    assert "the highest value below the total is one of the cards" in words
    assert "top 2 cards" not in words


def test_each_arm_of_a_last_branch_can_be_an_out():
    assert "The prediction has 2 meanings" in told(
        'pile a = [3C, 3H]; pile b = [AS, 2S]; predict "three"; choose n from 1..2; '
        "if n is 1:;  turn over a;  claim all(value(c) is 3 for c in a); "
        "else:;  turn over b;  claim sum(value(c) for c in b) is 3"
    )


def test_the_algebra_is_left_out_on_request_only_if_there_is_an_idea():
    works = script("pile p = 1..6; choose n from 1..3; deal n from p to t; claim bottom(t) is 1")
    whole, brief = explain(works), explain(works, algebra=False)
    assert whole.steps
    assert (brief.steps, brief.idea) == ((), whole.idea)
    assert explain(script("pile p = 1..3; cut p anywhere; claim p[1] is 1"), algebra=False).steps


def test_a_card_that_is_fetched_to_where_it_lay_starts_with_the_others():
    words = told(
        'pile p = cards("AC..4C AH..4H"); shuffle p; '
        "for c in reversed([c for c in standard[1..14] if value(c) is 1]):;  put c on p; "
        "choose n from 2..6; cut n from p to a; deal 2 from a to b, d; "
        "claim value(top(b)) is 1 and value(top(d)) is 1"
    )
    assert "the top 2 cards of pile p" in words
    assert "5th" not in words


@pytest.mark.parametrize(
    ("cards", "is_kept"), [("[c for c in p if face_up(c)]", True), ("p[1..2]", False)]
)
def test_a_pattern_is_kept_only_if_the_claim_rests_on_it(cards, is_kept):
    trick = script(
        'pile deck = [KC, KH] + cards("2D..9D"); deal 2 from deck to p; turn over p; '
        f"deal 4 from deck to q; shuffle q; put q under p; claim same({cards}, [KC, KH]) "
        "and face_up(KC)"
    )
    with budget.limited(None, None):
        outline = outlined(script_of(trick))
        links = outline.links_to(outline.lab.steps[-2], lambda x: bool(getattr(x, "team", ())))
    assert bool(links) is is_kept


def test_a_hunted_stack_of_mates_is_known_by_its_pattern():
    assert "equally far from the two ends" in told(
        'pile deck = standard; beforehand:;  for c in cards("AH 5S 9D QC QS 9H 5C AD"):; '
        "  put c on deck; cut 8 from deck to p; repeat any number of times:; "
        " deal all from p to a, b;  gather a, b to p; claim top(p) is mate(bottom(p)) "
        "and p[2] is mate(p[7]) and p[3] is mate(p[6]) and p[4] is mate(p[5])"
    )
