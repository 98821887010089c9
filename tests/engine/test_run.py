from collections import Counter
from itertools import permutations, product

import pytest

from cardwright import CardwrightError, LimitReached, ScriptError, load, prove, run
from cardwright.support import limits
from cardwright.table.offers import Interleaving, Riffle, Shuffle
from tests.helpers import script


def outcomes(offer):
    return [offer.outcome(case) for case in range(offer.cases)]


def test_a_shuffle_offers_every_order_earliest_first():
    assert outcomes(Shuffle("abcd")) == ["".join(order) for order in permutations("abcd")]


def test_interleavings_keep_each_packet_in_order():
    assert outcomes(Interleaving("ab", "XY")) == ["abXY", "aXbY", "aXYb", "XabY", "XaYb", "XYab"]


def test_a_riffle_is_the_gilbert_shannon_reeds_model():
    expected = Counter()
    for bits in product([0, 1], repeat=5):
        cut = bits.count(0)
        packets = iter("abcde"[:cut]), iter("abcde"[cut:])
        expected["".join(next(packets[bit]) for bit in bits)] += 1
    assert Counter(outcomes(Riffle("abcde"))) == expected


def test_a_seed_or_a_token_repeats_a_run():
    trick = load("key-card")
    first = run(trick, seed=5)
    assert first == run(trick, seed=5) == run(trick, replay=first.replay)
    assert first != run(trick, seed=6)


def test_a_stored_token_keeps_its_meaning():
    trick = script("pile p = 1..4; shuffle p; riffle p; cut p anywhere; choose n from 5..30")
    choices = run(trick, replay="r1.11.7.2.a").choices
    assert [c.value for c in choices[2:]] == [2, 15]
    assert [c.value for c in choices[:2]] == [(3, 4, 2, 1), (3, 2, 1, 4)]


@pytest.mark.parametrize("token", ["", "nonsense", "r1", "r1.15", "r1.0.0", "r2.0"])
def test_a_token_that_does_not_fit_is_refused(token):
    with pytest.raises(CardwrightError, match="replay token"):
        run(load("twenty-one"), replay=token)


def test_steps_record_the_table():
    pick, put = run(script("pile p = [AS, AS]; pick X from p; put X under p"), replay="r1.0").steps[
        1:
    ]
    assert (pick.line, pick.statement, pick.choice.name) == (2, "pick X from p", "X")
    assert [card.id for card in pick.held] == [pick.names["X"]]
    assert put.piles["p"][1].id == pick.names["X"] != put.piles["p"][0].id


def test_a_failed_move_leaves_the_cards_where_they_were():
    performance = run(script("pile p = 1..3; put 2 into p at 9"))
    assert (performance.ok, performance.failure.line) == (False, 2)
    assert [card.card.number for card in performance.piles["p"]] == [1, 2, 3]


def test_a_run_meets_even_a_rare_assumption():
    trick = script(
        "pile p = 1..30; shuffle p; assume p[1] is 9 and p[2] is 8 and p[3] is 7 and p[4] is 6"
    )
    assert [c.card.number for c in run(trick, seed=1).piles["p"][:4]] == [9, 8, 7, 6]
    with pytest.raises(ScriptError, match="drops every run"):
        run(script("choose n from 1..3; assume n > 3"))


def test_an_endless_run_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 1000)
    endless = script("pile p = 1..3; while true:;     duck 1 in p")
    with pytest.raises(LimitReached):
        run(endless)
    assert (prove(endless).verdict, prove(endless).limit) == ("undecided", "steps")


def test_notebook_views_keep_text_as_text():
    trick = script(
        'trick "<b>x"; pile p = [AH]; choose w from ["<i>"]; report r = w; claim w is "<u>"'
    )
    for html in run(trick)._repr_html_(), prove(trick)._repr_html_():
        assert "&lt;i&gt;" in html
        assert not any(tag in html for tag in ("<b>x", "<i>", "<u>"))
