import math
from fractions import Fraction

import pytest

from cardwright import CardwrightError, LimitReached, load, odds, parse
from cardwright.chances import odds as asking
from cardwright.chances.odds import wilson
from cardwright.engine.sampler import sampling as sampling
from cardwright.support import limits
from tests.helpers import script
from tests.prover.test_against_enumeration import seeded_scripts


def test_exact_reports():
    found = odds(load("riffled-top-card").set(n=4, riffles=2))
    assert (found.exact, found.probability, found.low) == (True, 1, None)
    assert list(map(str, found.reports["place"].values())) == ["25/64", "35/128", "25/128", "9/64"]


def test_seven_riffles_against_the_closed_form():
    # In an a-shuffle each card draws one of a labels; the top card is the first with the least.
    a, n = 2**7, 52
    stays = sum(Fraction(k, a) ** (n - 1) for k in range(1, a + 1)) / a
    assert odds(load("riffled-top-card")).reports["place"]["1"] == stays


def is_near(sampled, exact, runs):
    """Within five standard deviations, and never for a share that cannot happen."""
    slack = 5 * math.sqrt(exact * (1 - exact) / runs) + (3 / runs if 0 < exact < 1 else 0)
    return abs(sampled - exact) <= slack


@pytest.mark.parametrize("compiled", [True, False])
def test_sampling_agrees_with_the_prover(compiled, seeds, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_PARTS", 10**9 if compiled else -1)
    some, refused = seeds(200 if compiled else 30), 0
    for text in seeded_scripts(some):
        try:
            exact = odds(trick := parse(text))
        except CardwrightError:
            refused += 1
            continue
        sampled = odds(trick, samples=400)
        assert is_near(sampled.probability, exact.probability, 400), text
        for name, shares in sampled.reports.items():
            for value, share in shares.items():
                wins = sampled.probability * 400
                assert is_near(share, exact.reports[name].get(value, 0), wins), text
    assert refused < len(some) / 2


@pytest.mark.long
def test_the_intervals_cover_the_truth_99_times_in_100():
    trick, truth = load("monte").set(swaps=2), Fraction(43, 75)
    found = [odds(trick, samples=150, seed=seed) for seed in range(500)]
    assert 1 <= sum(not one.low <= truth <= one.high for one in found) <= 12


def test_wilson_against_a_worked_value():
    assert wilson(50, 100) == pytest.approx((0.3753, 0.6247), abs=1e-4)
    assert wilson(0, 10)[0] == 0 < wilson(0, 10)[1] < wilson(10, 10)[0] < wilson(10, 10)[1] == 1


def test_the_kruskal_count():
    found = odds(load("kruskal"), samples=20_000, seed=1)
    assert (found.exact, found.samples) == (False, 20_000)
    assert found.low < 0.8535 < found.high


def test_sampling_takes_over_at_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 3_000)
    trick = script("pile p = 1..2; shuffle p; while top(p) is 2:;     shuffle p; report r = top(p)")
    found = odds(trick)
    assert (found.exact, found.reports) == (False, {"r": {"1": 1}})
    assert "exact work stopped" in found.reason
    assert "(sampled)" in found._repr_html_()
    with pytest.raises(LimitReached):
        odds(script("pile p = 1..3; while true:;     duck 1 in p"))


def test_a_seed_repeats_the_sample():
    first, again, other = (odds(load("monte"), samples=500, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.probability != other.probability


def test_an_early_answer_leaves_the_final_one_alone(monkeypatch):
    def hopeless(script, progress, **options):
        if progress:
            progress(1, 1)
        raise LimitReached("memory", "it is hopeless")

    # So it is the effort that ends the sample, and never the clock.
    monkeypatch.setattr(asking, "Attempt", hopeless)
    monkeypatch.setattr(asking, "_PATIENCE", 0)
    monkeypatch.setattr(asking, "_SAMPLING_SHARE", 1e-4)
    trick, early = script("pile p = 1..8; riffle p; claim p[3] mod 2 is 0"), []
    found = odds(trick, timeout=600, early=early.append)
    assert [(one.exact, one.samples > 0) for one in early] == [(False, True)]
    assert 0 < found.samples < asking.SAMPLES
    assert found == odds(trick, timeout=600)


def test_the_exact_answer_follows_the_early_one(monkeypatch):
    class Slow(asking.Attempt):
        def __init__(self, script, progress, **options):
            super().__init__(script, **options)
            progress(1, 1)
            progress(2, 1)

    monkeypatch.setattr(asking, "Attempt", Slow)
    early = []
    assert (odds(load("monte"), early=early.append).exact, early) == (True, [])
    monkeypatch.setattr(asking, "_PATIENCE", 0)
    assert odds(load("monte"), early=early.append).exact
    assert [one.exact for one in early] == [False]


def test_knows_is_sampled_only_as_far_as_the_sample_can_tell(monkeypatch):
    trick = script(
        "choose n from 1..5; report r = n; observe n div 2; claim knows(n); report r = 0"
    )
    proved = odds(trick, samples=300, failing=True)
    monkeypatch.setattr(asking, "_KNOWS_EFFORT", 0)
    guessed = odds(trick, samples=300, failing=True)
    assert 0.1 < proved.probability < 0.3
    assert (guessed.probability, guessed.reports) == (None, {})
    assert f"at most {math.ceil(100 * proved.high)}%" in guessed.reason
    assert list(proved.failing_reports["r"]) == ["2", "3", "4", "5"]


@pytest.mark.usefixtures("effort_clock")
def test_knows_with_a_whole_deck():
    trick = script("pile p = standard; shuffle p; observe p[1..51]; claim knows(p[52])")
    found = odds(trick, samples=100, timeout=0.4)
    assert (found.probability, "at most" in found.reason) == (None, False)


def test_reports_among_the_runs_that_fail():
    trick = script("choose n from 1..4; claim n > 1; report r = n; claim n > 2")
    found = odds(trick, samples=200, failing=True)
    assert (list(found.reports["r"]), list(found.failing_reports["r"])) == (
        ["3", "4"],
        ["2", "(none)"],
    )
    assert sum(found.failing_reports["r"].values()) == 1
    assert "in the runs that fail (sampled)" in found._repr_html_()
    assert odds(trick, samples=200).failing_reports is None


@pytest.mark.parametrize("samples", [None, 10])
def test_any_number_of_turns_has_no_probability(samples):
    trick = script("pile p = 1..3; repeat any number of times:;     duck 1 in p; claim top(p) is 1")
    found = odds(trick, samples=samples)
    assert (found.probability, found.samples, "`prove`" in found.reason) == (None, None, True)
    assert "no probability" in found._repr_html_()
