"""Ways of writing a trick that must not make the prover enumerate, against closed forms."""

import re
from fractions import Fraction
from math import comb, factorial

import pytest

from cardwright import load, parse, prove
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.language.trick import script_of
from cardwright.prover import Attempt, attempt, proof_by_formulas
from cardwright.support.budget import Budget, budget
from tests.helpers import script

GILBREATH = (
    "pile deck = si_stebbins; choose k from 0..52; deal k from deck to t; "
    "riffle t with deck to deck; "
)
UNLIKE = "color(deck[2 * i]) != color(deck[2 * i - 1])"
SHUFFLED = "pile deck = standard; shuffle deck; "
BY_FOURS = (
    "repeat 13:;     deal 4 from {0} to h;     claim distinct(suit(c) for c in h);     put h on d"
)


@pytest.mark.parametrize(
    ("text", "probability"),
    [
        (GILBREATH + "for i in 0..12:;     claim distinct(suit(deck[4 * i + j]) for j in 1..4)", 1),
        (GILBREATH + "claim all(color(deck[2 * i]) != color(deck[2 * i - 1]) for i in 1..26)", 1),
        (GILBREATH + f"for i in 1..size(deck) div 2:;     claim {UNLIKE}", 1),
        (GILBREATH + f"let n = size(deck); claim count({UNLIKE} for i in 1..n div 2) is 26", 1),
        (GILBREATH + "turn over deck; " + BY_FOURS.format("deck"), 1),
        (GILBREATH + "deal all face up from deck to row; " + BY_FOURS.format("row"), 1),
        (
            SHUFFLED + "deal 26 from deck to h; claim count(color(c) is red for c in h) is 13",
            Fraction(comb(26, 13) ** 2, comb(52, 26)),
        ),
        (
            SHUFFLED + "deal 13 from deck to h; claim distinct(value(c) for c in h)",
            Fraction(4**13, comb(52, 13)),
        ),
        (
            SHUFFLED + 'deal 13 from deck to h; claim any(rank(c) is "ace" for c in h)',
            1 - Fraction(comb(48, 13), comb(52, 13)),
        ),
        (
            SHUFFLED
            + "repeat 9:;     assume value(top(deck)) > 1;     shuffle deck; claim top(deck) is AS",
            Fraction(1, 52),
        ),
        (SHUFFLED + "claim position(AS, deck) < position(KS, deck)", Fraction(1, 2)),
        (
            SHUFFLED
            + "pick X from deck; put X on deck; repeat 5:;     riffle deck; claim X in deck",
            1,
        ),
        (SHUFFLED + "let was = copy(deck); repeat 8:;     faro deck out; claim deck is was", 1),
    ],
)
def test_probability(text, probability):
    assert prove(script(text)).probability == probability


@pytest.mark.parametrize(
    "extra",
    ["pile spare = standard", "claim AS not in discards\npiles discards", "report n = size(shown)"],
)
def test_small_additions_to_the_final_three(extra):
    source = load("final-three").source + "\n".join(reversed(extra.splitlines()))
    assert prove(parse(source)).cases == 33_945_600


@pytest.mark.long
def test_gemini_twins_by_mates():
    source = load("gemini-twins").source
    for name, card in ("first_twin", "B"), ("second_twin", "T"):
        source = re.sub(f"let {name} = .*", f"let {name} = mate({card})", source)
    with budget.allowing(1_000_000):
        proof = Attempt(script_of(parse(source)), shortcuts=Shortcuts(use_formulas=False)).proof()
    assert (proof.verdict, proof.cases) == ("proved", factorial(52) * 50 // 51 * comb(49, 2))


def test_a_failed_run_counts_the_shuffle_it_never_looked_at():
    proof = prove(script(SHUFFLED + "choose n from 1..2; claim n is 1; shuffle deck"))
    assert (proof.failing, proof.cases) == (factorial(52), factorial(52) + factorial(52) ** 2)


def test_a_loop_over_a_long_list():
    text = "choose t from 0..1; for i in 1..20000:;     let t = t + i; report t = t"
    assert prove(script(text)).reports == {
        "t": {"200010000": Fraction(1, 2), "200010001": Fraction(1, 2)}
    }


HOPELESS = SHUFFLED + "report order = deck; claim sum(i * value(deck[i]) for i in 1..52) > 0"


@pytest.fixture
def filling_memory(monkeypatch, effort_clock):
    """A megabyte for each 25,000 units of effort, whatever earlier tests have left free."""
    start = budget.spent
    monkeypatch.setattr(Budget, "_growth", lambda budget: (budget.spent - start) / 25_000)
    monkeypatch.setattr(attempt, "_LUCK_EFFORT", 50_000)


@pytest.mark.parametrize(
    ("limit", "given"), [("time", {"timeout": 0.2}), ("memory", {"memory": 5})]
)
@pytest.mark.usefixtures("filling_memory")
@pytest.mark.long
def test_undecided_at_a_limit(limit, given):
    seen = []
    proof = prove(script(HOPELESS), progress=lambda *place: seen.append(place), **given)
    assert (proof.verdict, proof.limit, proof.cases) == ("undecided", limit, None)
    assert "line 3" in proof.reason
    assert seen


def test_a_proof_by_formulas_says_that_its_reports_are_missing():
    assert proof_by_formulas(
        script_of(script(SHUFFLED + "claim true"))
    )  # or loading Z3 would use up the 5 MB
    proof = prove(script(SHUFFLED + "report order = deck"), memory=5)
    assert (proof.verdict, proof.limit, proof.reports) == ("proved", "memory", {})


@pytest.mark.usefixtures("effort_clock")
def test_a_failure_found_before_the_limit_still_refutes():
    proof = prove(script("choose n from 1..2; claim n is 1; " + HOPELESS), timeout=0.1)
    assert (proof.verdict, proof.cases, proof.limit) == ("refuted", None, "time")
