"""Distances and rising sequences, against riffling every order by hand."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import comb, factorial

import pytest

from cardwright import CardwrightError, LimitReached, mix, odds, prove, run
from cardwright.counting.shuffles.eulerian import orders_by_rising, riffled_further
from tests.helpers import script


def riffled(orders):
    after = Counter()
    for order, ways in orders.items():
        for sides in product((0, 1), repeat=len(order)):
            packets = iter(order[: sides.count(0)]), iter(order[sides.count(0) :])
            after[tuple(next(packets[side]) for side in sides)] += ways
    return after


def rising(order):
    return 1 + sum(order.index(a) > order.index(b) for a, b in pairwise(sorted(order)))


@pytest.mark.parametrize("cards", range(1, 7))
def test_distances_are_those_of_every_order(cards):
    orders, fair = Counter([tuple(range(cards))]), Fraction(1, factorial(cards))
    for row in (found := mix(cards, 5)).rows:
        orders = riffled(orders)
        chances = [Fraction(orders[order], orders.total()) for order in permutations(range(cards))]
        assert row.distance == sum(abs(chance - fair) for chance in chances) / 2
        wins = sum(ways for order, ways in orders.items() if rising(order) <= row._bet.rising)
        assert row._bet.chance == Fraction(wins, orders.total())
        assert row.separation == 1 - min(chances) / fair
    assert found.enough == next(row.riffles for row in found.rows if row.distance < 0.5)


def test_the_published_table():
    distances = [round(float(row.distance), 3) for row in mix(52, 10).rows[4:]]
    assert distances == [0.924, 0.614, 0.334, 0.167, 0.085, 0.043]


def test_enough_may_lie_beyond_the_rows():
    found = mix(1_000, 2)
    assert (len(found.rows), found.enough) == (2, 13)


@pytest.mark.parametrize("given", [(0, 1), (2_001, 1), (52, 0), (52, 101), (52.0, 1), (True, 1)])
def test_sizes_out_of_range(given):
    with pytest.raises(CardwrightError, match="must be from 1 to"):
        mix(*given)


def test_the_time_limit_holds(effort_clock):
    with pytest.raises(LimitReached):
        mix(1_999, 100, timeout=0.5)


@pytest.mark.parametrize(("cards", "sequences"), [(5, 1), (5, 2), (5, 3), (5, 5), (6, 4)])
def test_riffling_on_from_every_order_of_a_kind(cards, sequences):
    orders = Counter(order for order in permutations(range(cards)) if rising(order) == sequences)
    assert len(orders) == orders_by_rising(cards)[sequences - 1]
    for riffles in 1, 2:
        orders, ways = riffled(orders), riffled_further(cards, sequences, riffles)
        assert all(orders[one] == ways[rising(one) - 1] for one in permutations(range(cards)))


@pytest.mark.parametrize(
    "riffling",
    [
        "repeat 7:\n    riffle deck",
        "for i in 1..7:\n    riffle deck",
        "riffle deck; report first = rising(deck); repeat 6:\n    riffle deck",
        "define mix(p):\n    riffle p; repeat 7:\n    mix(deck)",
        "choose k from [7]; repeat k:\n    riffle deck",
    ],
)
def test_the_odds_of_rising_sequences_in_a_whole_deck(riffling):
    found = odds(script(f"pile deck = 1..52; {riffling}; report r = rising(deck)"))
    assert found.exact
    assert found.reports["r"] == {
        str(r): Fraction(orders * comb(128 + 52 - r, 52), 128**52)
        for r, orders in enumerate(orders_by_rising(52), 1)
    }


@pytest.mark.parametrize(
    ("claim", "works"), [("<= 8", True), ("> 1", False), ("< 8", False), ("is not 7", False)]
)
@pytest.mark.long
def test_claims_about_rising_sequences_in_a_whole_deck(claim, works):
    trick = script(f"pile deck = 1..52; repeat 3:\n    riffle deck; claim rising(deck) {claim}")
    proof = prove(trick)
    assert (proof.cases, proof.failing == 0) == (2**156, works)
    assert works or not run(trick, replay=proof.counterexample.replay).ok


def test_a_mind_that_cannot_be_read_in_a_whole_deck():
    proof = prove(script("pile p = 1..52; riffle p; claim knows(rising(p))"))
    assert (proof.failing, proof.counterexample.replay) == (2**52, "r1.0")
