"""Tricks that a usual reason almost fits."""

import pytest

from cardwright import explain
from tests.helpers import script


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (
            'pile p = cards("AS..6S"); shuffle p; let t = 0; while size(p) > 1:;'
            "  deal 1 from p to a;  let t = t + value(top(a)); claim t + value(top(p)) is 21",
            "after step 3.2 in round 4, the total",
            "after step 3.1",
        ),
        (
            "pile p = 1..10; let X = bottom(p); choose n from 1..4; deal n from p to a; put a on "
            "p; "
            "while size(p) > 1:;  deal 1 from p to z; claim top(p) is X",
            "stays at the bottom",
            "stays on top",
        ),
        (
            'pile p = cards("AS..9S"); cut p anywhere; let t = 0; repeat 3:;'
            "  let t = t + value(top(p));  deal 3 from p to a; claim t mod 3 is 0",
            "while the pile is whole",
            "from one end to the other",
        ),
        (
            "pile p = 1..12; piles h[4]; choose X from p[1..4]; deal all from p to h; "
            "for i in 2..4:;  put h[i] on h[1]; claim position(X, h[1]) mod 3 is 0",
            "gives one of them to each pile",
            "answer",
        ),
        ("pile p = 1..7; repeat 3:;  duck 1 in p; claim top(p) is 4", "moves 3 cards", "1 card"),
        (
            "pile p = 1..6; let L = []; repeat 3:;  let L = L + [top(p)];  duck 1 in p; reverse p; "
            "repeat 2:;  let L = L + [top(p)];  duck 1 in p; claim L is [1, 2, 3, 3, 2]",
            "reversing the order",
            "no card comes twice",
        ),
        (
            "pile p = [AS, 2H, 3C, 4D]; choose X from p[2..3]; "
            "choose Y from [c for c in p if color(c) is not color(X)]; put X under p; put Y on p; "
            "claim color(top(p)) is not color(bottom(p))",
            "two ends of the packet have different colours",
            "add up to",
        ),
        (
            "pile d = 1..8; choose X from d; deal all from d to a, b; "
            "gather a, b to d with pile_of(X) at 2; deal all from d to e; claim position(X, e) < 5",
            "step 4, which reverses the cards, it is at one of positions 1 to 4",
            "puts 4 cards above",
        ),
        (
            "pile d = 1..8; let K = d[2]; let X = d[3]; repeat 2:;  cut d anywhere;  shuffle d; "
            "claim X is not K",
            "cut in round 1 only turns",
            "can therefore find it",
        ),
        (
            "pile d = 1..8; let K = bottom(d); let X = top(d); repeat 3:;  cut d anywhere;"
            "  reverse d; claim after(X, d) is K",
            "card X ends just before card K",
            "stays just before",
        ),
        (
            "pile d = standard; let F = d[9]; choose n from 10..20; deal n from d to a; "
            "deal sum(digits(n)) from a to b; claim top(a) is F",
            "(or 3, if n is 20)",
            "leaving aside",
        ),
        (
            "pile d = [AS, AH, 2S, 2H, 3S, 3H, 4S, 4H]; cut 4 from d to a; riffle a with d to d; "
            "put top(d) under d; claim color(d[3]) is not color(d[4])",
            "begin one card later. So after step 3 each pair",
            "So each pair",
        ),
        (
            "pile p = 1..8; for i in 1..3:;  deal 1 from p to a;  if top(a) is 2:;   break;"
            "  reverse p; for i in [3, 1, 2]:;  for j in 1..i:;   duck j in p;   if j is 2:;"
            "    break; claim size(a) is 3",
            "the order before step 2.1 is found by working backwards",
            "the set-up is found",
        ),
    ],
)
def test_a_reason_says_only_what_is_so_at_that_step(text, said, unsaid):
    explanation = explain(script(text))
    told = " ".join([explanation.idea or "", *explanation.reasons])
    assert said in told
    assert unsaid not in told
