from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright import CardwrightError, Monte, load, odds
from cardwright.monte import beliefs
from cardwright.monte.amounts import read_record

shares = st.fractions(0, 1, max_denominator=10)


@settings(max_examples=40)
@given(shares, st.integers(2, 5), st.integers(0, 3))
def test_rows_against_every_sequence(accuracy, cards, swaps):
    game, largest, followed = Monte(accuracy, cards), [], []
    for sequence in product(combinations(range(1, cards + 1), 2), repeat=swaps):
        belief, pointed = game.beliefs(sequence)[-1], game.start
        for i, j in sequence:
            pointed = {i: j, j: i}.get(pointed, pointed)
        largest.append(max(belief))
        followed.append(belief[pointed - 1])
    row = game.table(swaps).rows[-1]
    assert row.follow == sum(followed) / len(followed)
    assert (row.best, row.worst) == (sum(largest) / len(largest), min(largest))


def test_the_formula_against_the_script():
    assert Monte("4/5").follow(30) == odds(load("monte").set(accuracy=0.8, swaps=30)).probability


def test_the_article():
    assert Monte(0.6).table(4).first_losing == {"follow": 3, "best": 3, "worst": 2}
    assert Monte(0.8).table(8).first_losing == {"follow": 7, "best": 7, "worst": 4}
    assert set(Monte(1).table(3).first_losing.values()) == {None}


@given(shares, st.integers(2, 6), st.integers(1, 12))
def test_the_first_losing_swap_against_counting(accuracy, cards, stake):
    game = Monte(accuracy, cards, stake, 10)
    counted = next((k for k in range(200) if game.gain(game.follow(k)) < 0), None)
    assert game.table(0).first_losing["follow"] == counted


def test_ten_swaps_are_exact_and_estimates_are_close(monkeypatch):
    exact = Monte("0.61").table(10).rows
    assert not exact[-1].estimated
    monkeypatch.setattr(beliefs, "_MOST_EXACT_WORK", 10)
    for truth, guess in list(zip(exact, Monte("0.61").table(10).rows, strict=True))[4:]:
        assert (guess.estimated, guess.follow) == (True, truth.follow)
        assert abs(guess.best - truth.best) < 0.002
        assert abs(guess.worst - truth.worst) < 0.002


@pytest.mark.parametrize("cards", [3, 5])
def test_play_against_the_exact_figures(cards):
    game = Monte(0.6, cards)
    played, row = game.simulate(5, 20_000, seed=1), game.table(5).rows[-1]
    assert abs(played["follow"] - row.follow) < 0.012
    assert abs(played["best"] - row.best) < 0.012


def test_the_accuracy_needed():
    assert Monte().accuracy_needed(2) == Fraction(1, 2)
    needed = Monte().accuracy_needed(7)
    assert Monte(needed - Fraction(1, 10_000)).follow(7) < Fraction(1, 2) <= Monte(needed).follow(7)
    assert (Monte(stake=11).accuracy_needed(3), Monte(stake=1).accuracy_needed(3)) == (None, 0)


def test_accuracy_from_a_record():
    random, game = Random(1), Monte(0.8)
    found = game.estimate_accuracy((k, random.random() < game.follow(k)) for k in [2, 5] * 1000)
    assert found.low < 0.8 < found.high < found.low + 0.07
    assert game.estimate_accuracy([(3, True)] * 5).high == 1


@pytest.mark.parametrize(
    "text", ["3w,12L", "3 won; 12 lost", "won,3.0\nlost,12", 'swaps,won\n"3","yes"\n\n12,0\n']
)
def test_ways_to_write_a_record(text):
    assert read_record(text) == [(3, True), (12, False)]


@pytest.mark.parametrize("text", ["swaps,won\n,won\n3,won", "3,won\nn/a,lost"])
def test_a_round_without_its_swaps_is_not_skipped(text):
    with pytest.raises(CardwrightError, match="line 2"):
        read_record(text)


@pytest.mark.parametrize("text", ["0.6", "0,6", ".6", "60%", "60 %", "3/5"])
def test_ways_to_write_an_accuracy(text):
    assert Monte(text).accuracy == Fraction(3, 5)


@pytest.mark.parametrize(
    "text",
    [
        "round,swaps,result,notes\n1,3,won,\n2,12,lost,too fast",
        'Fair, 2024\n\nWon?;Stake;Number of swaps;Note\n1;5;3;"a; b"\n0;5;12;\n;;;',
        "| Player | Swaps | Outcome |\n|---|---|---|\n| Ann | 3 | W |\n| Bob | 12 | L |",
        "2024-05-01\tAnn\t3\twon\n2024-05-02\tBob\t12\tlost",
        "swaps,result,swaps,result\n3,won,12,lost",
    ],
)
def test_a_record_with_other_columns(text):
    assert read_record(text) == [(3, True), (12, False)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("round,swaps,result\n1,3,won\n2,,lost", "line 3"),
        ("round,swaps,result\n1,3,won\n2,4,maybe", "'maybe'"),
        ('swaps,result,note\n3,won,"fast\n4,lost,', "quotation mark"),
        ("5,3,won\n10,4,lost", "which column"),
    ],
)
def test_a_doubtful_record(text, words):
    with pytest.raises(CardwrightError, match=words):
        read_record(text)


def test_a_simulation_of_hours_is_refused_at_once():
    with pytest.raises(CardwrightError, match="at most 7,488 rounds"):
        Monte("0.6").simulate(2_000, 10_000_000)


def test_a_record_with_exponents():
    assert read_record("swaps,result\n3E+00,won\n1.2E+01,lost") == [(3, True), (12, False)]
