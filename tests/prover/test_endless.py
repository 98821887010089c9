"""Loops with no fixed end must agree with a plain search of the real tables."""

from collections import Counter

import pytest

from cardwright import ScriptError, parse, prove
from cardwright.counting.earliest_run import Search
from cardwright.counting.reachability import Reachability
from cardwright.language.trick import script_of
from cardwright.support import limits
from tests.prover.bets import bet, spelled
from tests.prover.enumeration import TooManyCases
from tests.prover.roaming import answers_by_roaming, roam, turns_of
from tests.prover.test_against_enumeration import disagreement

SCRIPTS = 50


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    """A random run that falls into a trap goes round it up to this limit."""
    monkeypatch.setattr(limits, "STEPS", 10_000)


def compared(text, most=600):
    """The right verdict, and what the prover gets wrong or None."""
    script = script_of(trick := parse(text))
    try:
        truth = roam(script, answers := answers_by_roaming(script, most), most)
    except ScriptError:
        with pytest.raises(ScriptError):
            prove(trick)
        return "mistaken", None
    if not (truth.is_endless or script.is_open_ended):
        return "finite", disagreement(text)
    endings = truth.fewest_turns
    wanted = "refuted" if "failed" in endings else "undecided" if truth.has_a_trap else "proved"
    if wanted == "proved" and "passed" not in endings:
        with pytest.raises(ScriptError, match="drops every run"):
            prove(trick)
        return "mistaken", None
    try:
        proof = prove(trick)
    except ScriptError as error:
        return wanted, f"a false error: {error}"
    turns = proof.counterexample and turns_of(script, answers, proof.counterexample.replay)
    got = proof.verdict, proof.cases, turns
    return wanted, None if got == (wanted, None, endings.get("failed")) else got


def comparisons(seeds):
    for seed in seeds:
        try:
            yield (text := bet("endless", seed)), *compared(text)
        except TooManyCases:
            continue


def test_generated_loops():
    found = list(comparisons(range(SCRIPTS)))
    assert [(text, wrong) for text, _, wrong in found if wrong] == []
    met = Counter(verdict for _, verdict, _ in found)
    assert met >= Counter(proved=10, refuted=10, undecided=2, finite=2)


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("shuffle p; repeat any number of times:; > cut p at 1; claim top(p) is not 1", "refuted"),
        ("shuffle p; repeat any number of times:; > cut p at 1; claim top(p) > 0", "proved"),
        ("while top(p) is not 4:; > shuffle p; claim p[2] is not 1", "refuted"),
        ("repeat any number of times:; > riffle p; claim p[1] is not p[2]", "proved"),
        (
            "repeat any number of times:; > cut 2 from p to q; > shuffle q; > put q under p;"
            " > cut p at 1; claim p[1] is not p[2]",
            "proved",
        ),
        ("cut p anywhere; while top(p) mod 2 is 1:; > cut p at 2", "undecided"),
    ],
)
def test_traps(script, verdict):
    assert compared(spelled(f"pile p = 1..4; {script}")) == (verdict, None)


SABOTAGE = {
    "a trap that goes unseen": (Reachability, "_trapped", lambda roam: set()),
    "a failing run with turns to spare": (Search, "_fewest_turns", lambda search: 3),
}


@pytest.mark.parametrize("fault", SABOTAGE)
def test_a_broken_prover_is_caught(fault, monkeypatch):
    monkeypatch.setattr(*SABOTAGE[fault])
    assert any(wrong for _, _, wrong in comparisons(reversed(range(SCRIPTS))))
