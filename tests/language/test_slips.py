"""A script that would do something other than it seems to say is refused, with the cause."""

import pytest

from cardwright import prove
from cardwright.language.trick import script_of
from tests.helpers import mistake, script

DECK = "pile deck = 1..4; "
SCORE = "define score(c):;  let total = value(c)"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("let was = deck; shuffle deck; claim deck is was", "copy(deck)"),
        ("let was = deck; shuffle deck; claim all(deck[i] is was[i] for i in 1..4)", "copy(deck)"),
        ("let was = deck; reverse deck; let t = top(was); claim t is top(deck)", "copy(deck)"),
        ("let work = deck; shuffle work; claim work is deck", "second name"),
        ("let was = deck; repeat 2:;  claim top(was) is top(deck);  reverse deck", "copy(deck)"),
        ("define same(a, b):;  claim a is b; let w = deck; shuffle deck; same(w, deck)", "copy"),
        ("claim deck is deck", "with itself"),
        ("for i in 3..1:;  reverse deck; claim top(deck) is 1", "3..1 by -1"),
        ("let n = 0; for i in 3..1:;  let n = n + i; claim n is 0", "never runs"),
        ("deal 1 from deck to dekc", "Did you mean 'deck'?"),
        ("pile hnad = [AS]; pick X from deck; put X on hand; claim X in hand", "'hnad' is never"),
        ("pick X from deck; put X on top; claim size(top) is 1", "put X on PILE"),
        ("pick X from deck; put X into middle anywhere", "no pile called 'middle'"),
        ("define m():;  deal all from deck to t;  put t on deck; m()", "Pass that pile"),
        (f"let total = 7; {SCORE}; score(top(deck)); claim total is 7", "script's stays"),
        (f'let total = 0; {SCORE};  say "{{total}}"; score(top(deck))', "script's stays"),
        ("define bump(n):;  let n = n + 1; let k = 1; bump(k); claim k is 1", "of its own"),
        ('pile p = cards("AS-KS")', "AS..KS"),
        ('deal pattern "words:ace two" from deck to q', "words:ace,two"),
        ('spell "10 of hearts" in deck', "in words"),
        ('let n = 10; claim letters("{n} of hearts") is 8', "in words"),
        ('let x = "Ace of Spades"; claim name(AS) is not x', "'ace of spades'?"),
        ('choose x from ["Herzz"]; claim suit(AH, "de") is not x', "'Herz'?"),
        ('claim rank(AH, "fr") in ["as", "king"]', 'is not a rank in "fr"'),
    ],
)
def test_refused(text, words):
    assert words in str(mistake(DECK + text))


@pytest.mark.parametrize(
    "text",
    [
        "let was = copy(deck); reverse deck; claim deck is not was",
        "for i in 3..1 by -1:;  reverse deck; claim top(deck) is 4",
        "define turn(p, n):;  for i in 1..n:;   reverse p; turn(deck, 0); claim top(deck) is 1",
        "let packet = deck; reverse packet; claim top(packet) is 4",
        "let p = deck; cut 1 from deck to a; let p = a; reverse deck; claim top(p) is 1",
        "deal 2 from deck to handA, handB; claim size(handA) is 1",
        "deal 1 from deck to hand1; deal 1 from deck to hand2; claim size(hand1) is 1",
        "put deck on packet; pick X from packet; put X on pocket; claim size(packet) > 0",
        "piles top; pick X from deck; put X on top; claim size(top) is 1",
        "cut 2 from deck to top; pick X from deck; put X on top; claim size(top) is 3",
        "let n = 3; define m(p):;  let n = size(p);  cut p at n - 1; m(deck); claim top(deck) > n",
        'claim name(AS) in ["joker", "ace of spades"] and suit(AH, "de") is "Herz"',
        'let tongue = "de"; claim suit(AH, tongue) is "Herz"',
    ],
)
def test_what_only_looks_like_one(text):
    assert prove(script(DECK + text)).verdict == "proved"


def test_a_long_chain_of_definitions_shares_its_record_of_uses():
    links = "; ".join(f"define f{n}(p):;  f{n - 1}(p)" for n in range(1, 120))
    trick = script(f"define f0(p):;  reverse p; {links}; {DECK}f119(deck); claim top(deck) is 4")
    spans = [part.span for part in script_of(trick).parts]
    links_of_chains = {id(use) for span in spans for use in span.uses()}
    assert len(links_of_chains) < len(spans)
    assert prove(trick).verdict == "proved"
