from fractions import Fraction
from math import comb, factorial

import pytest

from cardwright import load, prove, run, tricks

DECK = factorial(52)
PROVED = {
    "australian-dream": DECK * 16,
    "baby-hummer": 4**4,
    "cut-deeper": DECK * comb(51, 2),
    "einstein": 15 * 11,
    "five-card-secret": 2 * 5,
    "five-hands": DECK * 25,
    "four-robbers": factorial(48) * 43**3,
    "good-luck": DECK * 7,
    "matchmaker": 8,
    "where-is-your-card": DECK * 8 * 7,
    "hotel": None,
    "binary-faro": 52,
    "clock": DECK * 12,
    "four-aces": factorial(48) * 1771,
    "miraskill": factorial(48),
    "mnemonica": 1,
    "twenty-seven": 27 * 27,
    "de-bruijn": 32,
    "eeny-meeny": 4,
    "four-seasons": DECK * 5,
    "hummer-divination": 3**4,
    "mutus-nomen": 10,
    "today-is": DECK * 7,
    "final-three": 52 * 51 * 50 * 16 * 16,
    "free-cut": DECK * 9 * 9,
    "gemini-twins": DECK * 50 // 51 * sum(range(49)),
    "gilbreath-suits": 2**52,
    "hummer-ten": 10**4,
    "key-card": DECK * 51 * 52**3,
    "love-ritual": 8 * 4 * 3 * 4 * 3,
    "low-down-triple-deal": sum(n // 2 + 1 for n in range(2, 21)),
    "nine-card": DECK,
    "si-stebbins": 52**3,
    "ten-twenty-force": DECK * 10,
    "three-piles": DECK,
    "twenty-one": 21,
    "under-down": 1,
}
FOR_ODDS = {"colour-race", "frustration", "kruskal", "monte", "neighbours", "riffled-top-card"}
FOR_ODDS |= {"best-reply", "stop-when-you-like", "three-doors"}


@pytest.mark.parametrize("name", PROVED)
def test_proved(name):
    proof = prove(load(name))
    assert (proof.verdict, proof.cases) == ("proved", PROVED[name])
    assert proof.failing == (0 if PROVED[name] else None)  # free repeats are not counted
    assert run(load(name), seed=1).ok


@pytest.mark.long
def test_every_entry_is_tested_credited_and_explained():
    assert set(tricks()) == set(PROVED) | FOR_ODDS
    for trick in map(load, tricks()):
        assert (bool(trick.title), bool(trick.credit), trick.warnings) == (True, True, ())
        assert "\n# " in trick.source
        assert trick.effect
        for seed in range(3):
            performance = run(trick, seed=seed)
            assert all(choice.prompt for choice in performance.choices), trick.path
            assert not any("{" in (step.said or "") for step in performance.steps), trick.path


@pytest.mark.parametrize(
    ("name", "params", "probability", "kind"),
    [
        ("final-three", {"shift": 3}, 0, "claim"),
        ("final-three", {"shift": 53}, 0, "move"),
        ("twenty-one", {"rounds": 2}, Fraction(3, 7), "claim"),
        ("nine-card", {"held": 10}, Fraction(3, 4), "claim"),
        ("hummer-ten", {"turned": 3}, Fraction(9, 250), "claim"),
        ("love-ritual", {"most": 4}, Fraction(3, 4), "claim"),
        ("ten-twenty-force", {"highest": 20}, Fraction(10, 11), "claim"),
        ("neighbours", {}, Fraction(284622747, 585307450), "claim"),
        ("colour-race", {}, Fraction(54696897016291, 61989816618513), "claim"),
        ("monte", {}, Fraction(1, 3) + Fraction(2, 3) * Fraction(3, 5) ** 3, "claim"),
    ],
)
def test_refuted(name, params, probability, kind):
    trick = load(name).set(**params)
    proof = prove(trick)
    assert (proof.verdict, proof.probability) == ("refuted", probability)
    assert run(trick, replay=proof.counterexample.replay).failure.kind == kind


def test_frustration_against_inclusion_and_exclusion():
    """Four cards of a value can be put on `k` of its four calls in comb(4, k)² k! ways."""
    ways = [1]
    for _ in range(13):
        ways = [
            sum(
                comb(4, k) ** 2 * factorial(k) * ways[n - k]
                for k in range(5)
                if 0 <= n - k < len(ways)
            )
            for n in range(len(ways) + 4)
        ]
    none = sum((-1) ** n * count * factorial(52 - n) for n, count in enumerate(ways))
    assert prove(load("frustration")).failing == none
