"""Scripts that tempt a sentence which is not true of them."""

import re
from itertools import pairwise

import pytest

from cardwright import explain, load
from cardwright.language.trick import script_of
from tests.explaining.runs import all_runs
from tests.explaining.test_lessons import told
from tests.helpers import script

FOUR = "pile deck = 1..4; let X = top(deck); "
GATHER = (
    "choose X from deck; repeat 2:;  deal all from deck to a, b, c;  gather a, b, c to deck with "
    "pile_of(X) at"
)
HUMMER = "repeat 2:;  cut deck anywhere;  turn over 2 of deck; "
EVENS = "turn over deck[2]; turn over deck[4]; "

# A script, and something that it must not be told with.
CASES = [
    ("pile deck = 1..3; deal 4 from deck to t; report v = size(t)", "always"),
    ("pile deck = 1..3; choose n from []; claim size(deck) is 3", "Count"),
    ("claim true or face_up(AS)", "ring"),
    (f"pile deck = 1..6; {GATHER} 1; claim position(X, deck) is 2", "above that pile"),
    (f"pile deck = 1..9; {GATHER} 3;  reverse deck; claim top(deck) is X", "places used"),
    (f"{FOUR}duck 1 in deck; claim bottom(deck) is not X", "needs your card"),
    (f"{FOUR}duck 1 in deck; claim deck[1] is X or deck[2] is X", "needs your card"),
    (f"{FOUR}reverse deck; claim size(deck) is 4 or top(deck) is X", "reversed"),
    (f"{FOUR}claim top(deck) is X; reverse deck", "in the end"),
    (f"{FOUR}for i in 1..2:;  claim size(deck) is 4", "in the end"),
    (f"{FOUR}cut deck anywhere; assume top(deck) is X; claim top(deck) is X", "Whatever"),
    (f"{FOUR}for c in deck:;  put c on deck; claim bottom(deck) is X", "Put your card"),
    ("pile d = 1..6; let X = d[2]; jordan d; claim d[5] is X", "goes from"),
    (
        "pile deck = standard + [JOKER]; let X = top(deck); reverse deck; claim deck[53] is X",
        "deck of 52",
    ),
    (
        f"pile deck = 1..4; {EVENS}{HUMMER}{EVENS}claim count(face_up(c) for c in deck) in [0, 4]",
        "team",
    ),
    (
        "pile d = 1..7; choose X from d; let p = position(X, d); repeat 3:;  antifaro d out;  "
        "antifaro d out; claim d[p] is X",
        "by 4",
    ),
    (
        "pile d = 1..5; choose n from 1..2; let X = d[3]; duck 5 * n + 1 in d; claim d[2] is X",
        "5−n",
    ),
    (
        "pile d = 1..6; choose n from 1..2; deal n from d to t; choose n from 3..4; claim "
        "size(t) < n",
        "makes n.",
    ),
    ("pile d = 1..4; report v = 5; if size(d) is 9:;  report v = size(d)", "always"),
    (
        "let t = 1; choose n from 0..2; for k in [1, 2]:;  if n is k:;   let t = t + k; claim t "
        "is n + 1",
        "base 2",
    ),
    (
        "pile d = [AS, 2H, 3S, 4H]; pile j = [KD, KH]; deal 2 from d to t; riffle t with d to j; "
        "claim color(j[1]) is not color(j[2])",
        "each group",
    ),
    (
        "pile a = [AS, 2H, 3S, 4H]; pile b = [5S, 6H, 7S, 8H]; riffle a with b to d; claim "
        "color(d[1]) is red",
        "Gilbreath",
    ),
    (
        "pile d = 1..4; let a = 1; let b = 1; choose n from 1..3; repeat 2:;  deal n from d to "
        "t;  let a = a + 1;  let b = b + 1; claim a is b",
        "meet",
    ),
    (
        "pile d = [2, 4, 6, 8, 10]; cut d anywhere; claim (value(d[2]) - value(d[1])) mod 10 is 2",
        "from 5",
    ),
    (
        "pile d = 1..6; piles a, b; let p = a; let q = b; deal 1 from d to p; deal 2 from d to "
        "q; claim size(p) is 1",
        "onto that pile",
    ),
    (
        "define go(p):;  deal 1 from p to t;  put t under p; pile d = 1..4; deal 1 from d to t; "
        "go(d); claim size(t) is 1",
        "Put pile t",
    ),
    ("pile d = 1..3; claim all(any(value(b) >= value(a) for b in d) for a in d)", "that card"),
    (
        "pile d = 1..4; let a = top(d); let a = size(d); deal a from d to t; claim size(t) is 4",
        "your card",
    ),
    (
        "pile d = 1..5; pile o = [AS]; repeat 4:;  duck 2 in d;  turn over top(d); claim not "
        "face_up(top(o))",
        " ring",
    ),
    ("choose n from 1..2; pile o = [KD] * 2 * n; claim size(o) < 5", "{"),
]


@pytest.mark.parametrize(("text", "unsaid"), CASES)
def test_what_is_not_said(text, unsaid):
    explanation = explain(script(text))
    assert explanation.reasons
    assert unsaid not in told(explanation)


TWINS = "pile a = [AS, 2S, 3S, 4S]; pile b = [AH, 2H, 3H, 4H]; "
ALIKE = "claim all(value(a[i]) is value(b[i]) for i in 1..4)"


@pytest.mark.parametrize(
    ("rounds", "moves"),
    [
        (3, ["duck n in a", "duck n in b"]),
        (2, ["duck n in a", "duck n in b", "duck 2 in a"]),
        (2, ["reverse a", "duck n in a", "duck 4 - n in b", "reverse b", "duck 2 in b"]),
        (2, ["duck 4 * n in a", "duck 4 * n in b"]),
    ],
)
def test_what_is_said_to_be_kept_is_kept_in_every_run(rounds, moves):
    body = "".join(f"  {move};" for move in moves)
    text = f"{TWINS}repeat {rounds}:;  choose n from 1..3;{body} {ALIKE}"
    explanation = explain(script(text))
    assert explanation.verdict == "proved"
    words = " ".join([explanation.idea or "", *explanation.reasons])

    def is_kept_after(shots):
        ranks = ([[card.face.rank for card in x.piles[pile]] for pile in "ab"] for x in shots)
        return all(a == b for a, b in ranks)

    runs = [
        [x for x in run.shots if getattr(x.line, "form", "").startswith(("duck", "reverse"))]
        for run in all_runs(script_of(script(text)))
    ]
    assert {*map(len, runs)} == {rounds * len(moves)}
    if not all(map(is_kept_after, runs)):
        assert "cannot change that" not in words
    if not all(is_kept_after(run[len(moves) - 1 :: len(moves)]) for run in runs):
        assert "each round" not in words
    elif not all(map(is_kept_after, runs)):
        assert "so again after each round" in words


def test_a_lapse_too_rare_for_a_sample_is_still_a_lapse():
    rarely = "  if n is 377:;   reverse {};".format
    text = f"{TWINS}repeat 3:;  choose n from 1..400;{rarely('a')}{rarely('b')} {ALIKE}"
    assert "so again after each round" in told(explain(script(text)))


def test_a_mate_goes_round_the_ring_as_the_lesson_says():
    text = (
        "pile a = [AS, 2S, 3S]; pile b = [3H, 2H, AH]; for n in [5, 3]:;  repeat n:;"
        "   choose p from [a, b];   duck 1 in p;  claim value(top(a)) is value(top(b));"
        "  deal 1 from a to out;  deal 1 from b to out"
    )
    words = told(explain(script(text)))
    assert "either way it is one nearer the top" in words
    assert "from the top round to the bottom" in words
    assert "cannot change that" not in words

    def depth(shot):
        return [card.face.rank for card in shot.piles["b"]].index(shot.piles["a"][0].face.rank)

    changes = {
        (depth(was), depth(now), len(now.piles["b"]))
        for run in all_runs(script_of(script(text)))
        for was, now in pairwise(run.shots)
        if getattr(now.line, "form", "").startswith("duck")
    }
    assert changes == {(n, (n - 1) % size, size) for size in (2, 3) for n in range(size)}


def test_a_seen_card_tells_no_more_of_the_next_than_the_pattern_does():
    text = (
        "pile p = [AS, 2H, 3S, 4H, 5S, 6H]; repeat 3:;  choose n from 1..5;  deal n from p to t;"
        "  reverse t;  gather p, t to p; "
        "claim all(color(p[i]) is not color(p[i + 1]) for i in 1..5)"
    )
    assert "tells the colour of the card next to it" in told(explain(script(text)))
    assert "tells the suit and value of the card next to it" in told(explain(load("si-stebbins")))


KEY_CARD = (
    "pile deck = 1..9; pile marker = [KS]; choose n from 1..7; deal n from deck to table; "
    "put marker on table; put deck on table; "
)


@pytest.mark.parametrize(
    "ending",
    [
        "let found = table[position(KS, table) - 1]; claim found is 9",
        "let at = position(KS, table); let found = table[at - 1]; claim found is 9",
        "claim table[position(KS, table) - 1] is 9",
    ],
)
def test_a_card_that_is_named_at_the_end_does_not_start_there(ending):
    words = told(explain(script(KEY_CARD + ending)))
    assert "starts just above" not in words
    assert "brings them together" in words


def test_a_card_starts_only_where_nothing_has_moved_it_to():
    trick = (
        "pile deck = 1..12; shuffle deck; {}let X = deck[3]; choose n from 3..8; "
        "deal n from deck to t; deal n - 3 from t to deck; claim top(t) is X"
    ).format
    assert "starts 3rd" in told(explain(script(trick(""))))
    later = told(explain(script(trick("duck 2 in deck; "))))
    assert "starts" not in later
    assert "After step 3, your card is 3rd" in later


def test_a_weave_of_two_packets_is_not_given_the_size_of_one():
    text = (
        "pile p = 1..20; let X = p[10]; choose n from 1..8; deal n from bottom of p to pocket; "
        "cut size(p) div 2 from p to q; reverse q; reverse p; faro p with q to p; reverse p; "
        "claim p[n] is X"
    )
    words = told(explain(script(text)))
    assert "doubles the 10 − n cards above it to 20 − 2n" in words
    assert "in all" not in words


@pytest.mark.parametrize(
    "set_up",
    [
        "for ace in [AC, AH]:;    put ace on deck",
        "for ace in reversed([AH, AC]):;    put ace on deck",
        "put deck[14] on deck",
    ],
)
def test_a_deck_in_any_order_is_not_said_to_start_in_one(set_up):
    lesson = explain(
        script(
            f"pile deck = standard; beforehand:;  {set_up}; "
            "choose n from 3..9; cut n from deck to a; deal 2 from a to b, c; "
            "claim value(top(b)) is 1 and value(top(c)) is 1"
        )
    )
    need, why = lesson._lesson.needs[0], " ".join([lesson.idea, *lesson.reasons])
    assert ("14th" in need) is ("14th" in why) is ("14" in set_up)


def test_what_is_so_of_one_round_is_said_of_that_round():
    words = told(
        explain(
            script(
                "pile p = [AS, 2H, 3C]; let key = p[1]; choose n from 2..3; let X = p[n]; "
                "repeat 3:;  choose i from 1..2;  swap i with 3 in p; "
                "claim p[(position(key, p) - n) mod 3 + 1] is X"
            )
        )
    )
    assert re.findall(r"he swap(?! in round \d)", words) == []
    assert "he swap in round 3 always leaves" in words


def test_a_place_in_the_middle_of_a_round_is_not_given_for_its_end():
    text = (
        "define offer(p, hand):;  choose c from p[1..2];  put c on hand;  duck 1 in p; "
        "pile p = [QC, QH, QS, QD, 2C, 5H, 7S, 9D]; piles a, b; repeat 2:;  offer(p, a); "
        "repeat 2:;  offer(p, b); offer(p, a); offer(p, b); deal 2 from p to a, b; "
        "claim same(a, [QC, QH, QS, QD])"
    )
    assert "after round 2, it is at the bottom" not in told(explain(script(text))).lower()


def test_a_card_by_itself_is_no_exception_to_a_pattern():
    text = (
        "pile p = [AH, AS, 2H, 2S, 3H, 3S, 4H, 4S]; cut p anywhere; let X = top(p); put X on a; "
        "let Y = top(p); put Y on b; put X on p; put Y on p; cut p anywhere; "
        "deal all from p to l, r; claim same([c for h in [l, r] for c in h "
        "if count(color(d) is color(c) for d in h) is 1], [X, Y])"
    )
    words = told(explain(script(text)))
    assert "except that card X and card Y" in words
    assert "and pile a are red and black by turns" not in words


@pytest.mark.parametrize(
    ("text", "untrue"),
    [
        (
            "define offer(p, hand):;  choose k from 1..2;  put p[k] on hand;  duck 1 in p; "
            "pile p = [3C, 8D, 5S, 9H, QC, QH, QS, QD]; piles a, b; repeat 2:;  offer(p, a); "
            "repeat 2:;  offer(p, b); offer(p, a); offer(p, b); deal 2 from p to a, b; "
            "claim same(b, [QC, QH, QS, QD])",
            "after step 3 the Q♣ is 2nd",
        ),
        (
            'pile p = cards("AS..4S"); shuffle p; repeat 4:;  run value(top(p)) in p; '
            "claim top(p) is AS",
            "leave it on top",
        ),
        (
            "pile p = [1, 2, 3]; choose i from 1..3; let a = p[i]; let b = p[i mod 3 + 1]; "
            "claim (a is 1 and b is 2) or (a is 2 and b is 3) or (a is 3 and b is 1)",
            "The prediction has",
        ),
    ],
)
def test_a_likeness_to_some_reason_is_not_enough(text, untrue):
    assert untrue not in told(explain(script(text)))
