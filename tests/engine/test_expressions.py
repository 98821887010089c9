import pytest

from cardwright import prove, run
from tests.helpers import mistake, script


@pytest.mark.parametrize(
    "claim",
    [
        "0.6 is 3/5",
        "-7 div 2 is -4 and -7 mod 2 is 1",
        "1 + 2 * 3 - -1 is 8",
        "1..1 + 2 is [1, 2, 3] and 3..1 is []",
        "not 1 is 2 and true or 1 / 0 is 1",
        "[1, 2] * 2 + [3] == [1, 2, 1, 2, 3]",
        "[x * x for x in 1..4 if x != 2] is [1, 9, 16]",
        "10H is TH and A♠ is AS and JOKER is not AS",
        'name(AC) is "ace of clubs" and rank(QH) is "queen" and colour(QH) is red',
        'suit(AS) is "spades" and spades is "spades"',
        'letters("O\u0308l, ja!") is 4',
        "top(p) is 1 and top(p) + bottom(p) is 4 and p is [1, 2, 3] and 2 in p",
        "position(3, p) is 3 and position(2H, mnemonica) is 2",
        "holds(p, 2) and not holds(p, 4) and pile_of(2) is p and not face_up(2)",
        "count(c > 1 for c in p) is 2 and sum(p) is 6 and min(p) is 1 and max(4, 9, 2) is 9",
        "all([]) and not any([]) and distinct(p) and not distinct([AS, AS])",
        'patterns(2) is ["D", "DD", "DU", "UD"]',
        "sequences([2, 1], 2) is [[], [2], [1], [2, 2], [2, 1], [1, 2], [1, 1]]",
        'cards("4c, 10♥ Queen of Spades") is [4C, TH, QS]',
        'count(word is "of" for word in [rank(AS), "of", suit(AS)]) is 1',
        "abs(-1/2) is .5",
    ],
)
def test_true_claim(claim):
    trick = script(f"pile p = 1..3; claim {claim}")
    assert run(trick).ok
    assert prove(trick).verdict == "proved"
    assert prove(script(f"pile p = 1..3; claim not ({claim})")).verdict == "refuted"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("claim size(p)", "should be true or false"),
        ("claim rank(top(p)) is 1", "value(CARD)"),
        ("claim true is 1", "cannot compare true with the number 1"),
        ('claim suit(top(p)) is "Spades"', "Did you mean 'spades'?"),
        ("claim color(top(p)) is hearts", "is not a color"),
        ("claim top(p) is 1", "cannot compare the card"),
        ("claim distinct([top(p), 1])", "cannot compare the card"),
        ('claim "Spades" not in [suit(top(p)), rank(top(p))]', "is not a suit"),
        ("claim 1 not in p", "cannot compare"),
        ("claim suit(5) is hearts", "the numbered card 5 has no suit"),
        ("deal p from p to a", "size(PILE)"),
        ("pile q = AS..KS", 'cards("AS..KS")'),
        ("shuffle standard", "should be a pile"),
        ('deal pattern "UU" from p to a', "UU"),
        ('let x = cards("AS nothing")', "'nothing' is not a card"),
        ("let x = x + 1", "'x' has no value yet"),
        ("pile q = 1..10000000000", "at most 1,000,000 items"),
        ("pile q = 1..20000", "at most 10,000 cards"),
        ("assume top(p) is JOKER", "drops every run"),
    ],
)
def test_mistake_in_a_run(line, words):
    error = mistake(f"pile p = standard; {line}")
    assert error.line == 2
    assert words in str(error)


@pytest.mark.parametrize("growth", ["x * x", "[x]", "[x, x]"])
def test_growth_is_stopped(growth):
    assert mistake(f"let x = 2; repeat 1000:;     let x = {growth}").line == 3


def test_a_name_follows_the_very_card_but_is_compares_faces():
    proof = prove(
        script("""
            pile p = [AS, 2H, AS]
            let X = bottom(p)
            claim X is top(p) and position(X, p) is 3 and position(AS, p) is 1
            let before = copy(p)
            cut p at 1
            claim position(X, p) is 2 and p is not before
        """)
    )
    assert proof.verdict == "proved"
