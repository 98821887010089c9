"""Each kind of reason is given where it is so, and withheld from a script that only looks alike."""

from itertools import combinations

import pytest

from tests.explaining.runs import told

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
HEAPS = (
    "pile p = 1..30; choose n from 3..8; deal 2 * n from p to a, b; deal 2 from a to b; "
    "deal {} from b to t; let X = top(p); put b on p; claim position(X, p) is {}"
)
LADDER = (
    "pile p = [5, 4, 3, 2, 1, 9, 8]; let X = p[6]; choose n from 1..4; cut n from p to a; "
    "deal 1 from p to t; deal {} from p to b; claim top(b) is X"
)
COVERED = (
    "pile p = 1..6; choose n from 0..6; turn over n of p; observe count(face_up(c) for c in p); "
    "turn over 2 of p; pick X from p; observe count(face_up(c) for c in p); "
    "claim knows({})"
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
            "it holds (n + 2) − (n − 2) = 4 cards",
            HEAPS.format("size(a)", 5),
            HEAPS.format(1, "n + 2"),
        ),
        (
            "the value of the top card of pile t is always 5 − n",
            LADDER.format("value(top(t))"),
            LADDER.format("5 - n"),
        ),
        ("Add up the numbers", COVERED.format("face_up(X)"), COVERED.format("n")),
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
