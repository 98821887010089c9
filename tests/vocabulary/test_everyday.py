"""Shorthands, named cards and larger poker hands."""

from fractions import Fraction
from itertools import combinations

import pytest

from cardwright import ScriptError, explain, odds, parse, prove, run
from cardwright.table.coercions import written
from cardwright.vocabulary.shorthands import SHORTHANDS
from tests.helpers import script


@pytest.mark.parametrize("name", SHORTHANDS)
def test_the_example_of_a_shorthand(name):
    line, shows = (short := SHORTHANDS[name]).example
    if short.is_a_move:
        trick = script(f"pile p = 1..6; {line}")
        assert "p: " + " ".join(str(one.card) for one in run(trick).piles["p"]) == shows
        assert explain(trick)._lesson.instructions[-1].text.startswith(short.sentence[:5])
    else:
        trick = script(f"pile p = [KD, 3S, AC]; report r = {line}")
        assert written(run(trick).reports["r"]) == shows


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_a_grid(width):
    cards = list(range(1, 8))
    text = f"report r = rows(p, {width}); report c = columns(p, {width}); "
    text += f"report n = [neighbours(x, p, {width}) for x in p]"
    found = run(script(f"pile p = 1..7; {text}")).reports
    places = {card: divmod(card - 1, width) for card in cards}

    def touch(one, other):
        return sum(abs(a - b) for a, b in zip(places[one], places[other], strict=True)) == 1

    assert found["r"] == tuple(tuple(cards[i : i + width]) for i in range(0, 7, width))
    assert found["c"] == tuple(tuple(cards[i::width]) for i in range(width))
    assert found["n"] == tuple(tuple(b for b in cards if touch(a, b)) for a in cards)


def test_a_shorthand_hides_no_name_and_takes_none():
    text = "pile p = 1..4; let i = 2; let r = 3; claim rows(p, i)[2] is [r, 4]"
    own = "define after(x, y) = x + y\nclaim after(1, 2) is 3"
    assert {prove(script(text)).verdict, prove(parse(own)).verdict} == {"proved"}


@pytest.mark.parametrize(
    "lines",
    [
        "let X = bottom(p); bring 1 in p; claim top(p) is X",
        "choose X from p; cut p to X; claim top(p) is X",
        "let K = bottom(p); let X = top(p); cut p anywhere; claim after(K, p) is X",
        "let X = top(p); reverse p; claim from_bottom(p, 1) is X",
        "choose X from p; claim points(X) is value(X)",
    ],
)
def test_everyday_words_get_their_theorems(lines):
    trick = script(f"param n = 5; pile p = 1..n; {lines}")
    assert prove(trick, every={"n": "1.."}).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "chance"),
    [
        ('"land" in hand', Fraction(7, 10)),
        ('top(hand) is "land"', Fraction(2, 5)),
        ('count(c is "land" for c in hand) is 2', Fraction(1, 10)),
        ('same(hand, ["land", AS])', Fraction(1, 5)),
        ("hand[1] is hand[2]", Fraction(1, 5)),
        ('name(top(hand)) is "spell"', None),
        ("top(sorted(hand)) is AS", Fraction(2, 5)),
    ],
)
def test_named_cards(claim, chance):
    text = 'let kinds = ["land", "spell"]; pile deck = kinds * 2 + [AS]; shuffle deck; '
    trick = script(f"{text}deal 2 from deck to hand; claim {claim}")
    if chance is None:
        trick = parse(trick.source.replace(" + [AS]", ""))
    assert odds(trick).probability == (chance or Fraction(1, 2))


def test_a_named_card_is_spelt_and_reported_as_its_text():
    trick = script('pile p = ["ox", "cat", "bear"]; spell top(p) in p; report r = top(p)')
    assert run(trick).reports == {"r": "bear"}


def test_a_card_in_quotes_is_not_taken_for_a_name():
    with pytest.raises(ScriptError, match="should be a card"):
        run(script('pile p = ["AS", "KH"]'))


def test_the_best_five_of_a_shuffled_hand():
    deck = "AS KS QS JS 10S AH AD KH 2C"
    text = f'pile d = cards("{deck}"); shuffle d; deal 7 from d to h; '
    text += 'claim poker(h) is "straight flush"'
    hands = list(combinations(range(9), 7))
    assert odds(script(text)).probability == Fraction(sum(h[4] == 4 for h in hands), len(hands))
