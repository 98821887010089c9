"""What is said of a trick that is too large, that fails, or that claims nothing."""

from contextlib import suppress
from fractions import Fraction

import pytest

from cardwright import LimitReached, odds, prove, run
from cardwright.prover import attempt
from cardwright.prover.proof import Growth
from cardwright.support.budget import Budget, budget
from cardwright.table.offers import Selection
from cardwright.views import sentences
from tests.helpers import script

MIXED = "pile deck = 1..52; repeat 5:;  riffle deck;  cut deck anywhere; "
CHECKSUM = "sum(i * deck[i] for i in 1..52)"


@pytest.mark.long
@pytest.mark.parametrize("limit", [{"timeout": 0.5}, {"memory": 30}])
@pytest.mark.usefixtures("effort_clock")
def test_random_runs_refute_what_cannot_be_counted(limit):
    trick = script(f"{MIXED}claim {CHECKSUM} mod 20 > 0")
    proof = prove(trick, **limit)
    assert (proof.verdict, proof.cases) == ("refuted", None)
    assert not run(trick, replay=proof.counterexample.replay).ok


@pytest.mark.usefixtures("effort_clock")
def test_a_pause_at_the_end_of_the_counting_loses_no_refutation(monkeypatch):
    def pausing(*arguments):
        with suppress(LimitReached):
            budget.check(10**9)
        with suppress(LimitReached):
            budget.check(10**9)  # and the time for winding up
        return ()

    monkeypatch.setattr(attempt, "what_grows", pausing)
    monkeypatch.setattr(attempt, "_LONG_EFFORT", 100_000)
    assert prove(script(f"{MIXED}claim {CHECKSUM} mod 97 is 0"), timeout=0.3).verdict == "refuted"


@pytest.mark.usefixtures("effort_clock")
@pytest.mark.long
def test_random_runs_never_prove():
    proof = prove(script(f"{MIXED}claim {CHECKSUM} > 0"), timeout=0.5)
    assert proof.verdict == "undecided"
    assert "random runs failed, though that is no proof" in " ".join(sentences.remarks(proof))


@pytest.mark.parametrize(
    ("text", "growth"),
    [
        (
            "let n = 0; repeat any number of times:;  let n = n + 1; claim 1 / (n + 1) > 0",
            ("value", "n"),
        ),
        (
            "pile p = 1..30; repeat 9:;  choose X from p;  put X on p; "
            "claim sum(i * p[i] for i in 1..30) > 0",
            ("order", "p"),
        ),
    ],
)
@pytest.mark.usefixtures("effort_clock")
def test_what_grows_is_named(text, growth):
    proof = prove(script(text), timeout=0.5)
    assert (proof.verdict, proof.growing[0]) == ("undecided", Growth(*growth))
    assert f"`{growth[1]}`" in " ".join(sentences.remarks(proof))


def test_a_shuffle_that_plays_no_part_is_left_out():
    text = "pile d = standard; shuffle d; let X = top(d); choose n from 0..3; cut d at n"
    proof = prove(script(text + "; claim top(d) is X"))
    assert [choice.line for choice in sentences.telling_choices(proof.counterexample)] == [4]
    assert sentences.headline(proof) == "Refuted: it fails 75% of the time."


def test_uneven_cases_are_pointed_out():
    uneven = prove(script("choose a from 1..2; choose b from 1..a; claim a is 1"))
    even = prove(script("choose a from 1..2; choose b from 1..2; claim a is 1"))
    assert "not equally likely" in " ".join(sentences.remarks(uneven))
    assert "not equally likely" not in " ".join(sentences.remarks(even))


def test_no_claim_is_not_said_to_work():
    for most in 3, 4:
        proof = prove(script(f"pile d = 1..3; choose n from 1..{most}; deal n from d to t"))
        said = " ".join([sentences.headline(proof), *sentences.remarks(proof)])
        assert "Every move is possible" in said
        assert "works" not in said


@pytest.mark.parametrize("ask", [prove, odds])
def test_reports_of_the_runs_that_fail(ask):
    trick = script("choose n from 1..6; report half = n / 2 > 1; claim n mod 3 > 0 or n is 3")
    assert ask(trick).failing_reports is None
    assert ask(trick, failing=True).failing_reports == {"half": {"true": Fraction(1)}}


def test_a_large_selection_answers_to_the_limits_card_by_card(monkeypatch):
    efforts = []
    monkeypatch.setattr(Budget, "check", lambda budget, effort=1: efforts.append(effort))
    assert len(Selection("abcdefghijkl", 6).orders()) == 924 < len(efforts)


@pytest.mark.parametrize("mixing", ["shuffle p", "riffle p; cut p anywhere"])
def test_a_long_search_for_the_earliest_failure_gives_way_to_any(monkeypatch, mixing):
    trick = script(f"pile p = 1..9; {mixing}; claim top(p) is not 5")
    earliest = prove(trick)
    monkeypatch.setattr(attempt, "_SEARCH_EFFORT", 1)
    proof = prove(trick)
    assert (proof.limit, proof.probability) == (None, earliest.probability)
    assert proof.counterexample.replay != earliest.counterexample.replay
    assert not run(trick, replay=proof.counterexample.replay).ok
