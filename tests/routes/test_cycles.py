"""Cycles and groups, against doing the moves."""

from math import factorial
from random import Random

import pytest

from cardwright import CardwrightError, cycles, parse, run
from cardwright.dealing import sequence
from cardwright.views.cycle_words import remarks

MOVES = (
    "faro deck out", "faro deck in", "monge deck", "milk deck", "cut deck at 2", "reverse deck",
    "run 3 under deck", "turn over 2 of deck", "antifaro deck out",
    "deal all from deck to a, b; gather a, b to deck",
)  # fmt: skip


def done(move, size):
    cards = run(parse(f"pile deck = 1..{size}\n" + move.replace("; ", "\n"))).piles["deck"]
    return [(one.card.number, one.face_up) for one in cards]


def orders_reached(moves, size):
    effects, start = [done(move, size) for move in moves], tuple(done("", size))
    met, waiting = {start}, [start]
    while waiting:
        deck = waiting.pop()
        later = {tuple((deck[n - 1][0], deck[n - 1][1] ^ up) for n, up in x) for x in effects}
        waiting += later - met
        met |= later
    return len(met)


def test_orders_against_going_through_them(seeds):
    for random in map(Random, seeds(60)):
        moves, size = random.sample(MOVES, random.randint(1, 3)), random.randint(3, 6)
        assert cycles(*moves, cards=size).orders == orders_reached(moves, size), moves


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("size", [9, 12])
def test_cycles_and_rules_follow_the_cards(move, size):
    found = cycles(move, cards=size)
    goes = {card: place for place, (card, _) in enumerate(done(move, size), 1)}
    assert {a: b for x in found.cycles for a, b in zip(x, x[1:] + x[:1], strict=True)} == goes
    if rule := found.rule:
        for pair in goes.items():
            a, b = ((size - n if rule.from_bottom else n - 1) + rule.first for n in pair)
            a, b = (b, a) if rule.is_backward else (a, b)
            to = (rule.times * a + rule.plus) % rule.modulus
            assert (min(to, rule.modulus - to) if rule.folds else to) == b or a == b == rule.modulus


def test_known_figures():
    faros = cycles("faro deck out", "faro deck in")
    assert (faros.orders, faros.kept[0].kind) == (2**26 * factorial(26), "mirror")
    assert cycles("faro deck out", "cut deck at 1").orders == factorial(52)
    assert "came from 2p mod 105" in " ".join(remarks(cycles("monge deck")))
    periods = sequence("DUD", "period", terms=20).terms
    assert tuple(cycles("DUD", cards=n).order for n in range(1, 21)) == periods


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("riffle deck", "free choice"),
        ("duck value(top(deck)) in deck", "looks at a card"),
        ("deal 2 from deck to a", "do not all come back"),
        ("cut deck at 60", "cannot"),
        ("monge", "names the deck"),
    ],
)
def test_what_is_no_fixed_move(move, cause):
    with pytest.raises(CardwrightError) as refusal:
        cycles(move)
    assert cause in f"{refusal.value.message} {refusal.value.hint}"
