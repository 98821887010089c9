"""The prover must agree with plain enumeration on every script, to the last case."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardwright import ScriptError
from cardwright.core import syntax as s
from cardwright.counting import sweep
from cardwright.counting.earliest_run import SearchFailed
from cardwright.counting.liveness import needs, slicing, transfer
from cardwright.counting.passes.inventory import Inventory
from cardwright.counting.passes.shortcuts import Restart, Shortcuts
from cardwright.language.statements import STAGING, forms
from cardwright.language.trick import script_of
from cardwright.prover import Attempt
from cardwright.support.budget import budget
from cardwright.table import legend
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.decisions import DECIDE
from tests.explaining.runs import TooMany, all_runs
from tests.helpers import unvetted
from tests.prover.bets import KINDS, bet
from tests.prover.enumeration import TooManyCases, enumerate_cases
from tests.prover.scripts import ScriptWriter


def disagreement(script, shortcuts=None):
    """What the prover gets wrong about `script`, or None."""
    trick = unvetted(script)
    try:
        truth = enumerate_cases(trick)
        is_mistaken = not (truth.cases["passed"] or truth.cases["failed"])
    except ScriptError:
        is_mistaken = True
    try:
        proof = Attempt(script_of(trick), shortcuts=shortcuts).proof()
    except ScriptError as error:
        return None if is_mistaken else f"a false error: {error}"
    if is_mistaken:
        return "a missed error"
    wanted = {
        "verdict": "refuted" if truth.cases["failed"] else "proved",
        "cases": truth.cases["passed"] + truth.cases["failed"],
        "failing": truth.cases["failed"],
        "probability": truth.probability,
        "reports": truth.distributions,
        "replay": truth.first_failure,
    }
    got = {**vars(proof), "replay": proof.counterexample and proof.counterexample.replay}
    return {key: (value, got[key]) for key, value in wanted.items() if got[key] != value} or None


@cache
def seeded_script(seed):
    return ScriptWriter(Random(seed)).script()


def seeded_scripts(seeds):
    return map(seeded_script, seeds)


def disagreements(scripts, shortcuts=None):
    for script in scripts:
        try:
            if wrong := disagreement(script, shortcuts):
                yield script, wrong
        except TooManyCases:
            continue


@pytest.mark.long
@settings(max_examples=200)
@given(st.randoms(use_true_random=False).map(lambda random: ScriptWriter(random).script()))
def test_generated_scripts(script):
    try:
        assert disagreement(script) is None
    except TooManyCases:
        assume(False)


PILES = [
    "choose n from 2..3; pile p = 1..n; pile q = [3]",
    "choose X from [AS, 2H]; pile p = [X, 3C]; pile q = [mate(X), 2H]",
    "let n = 1; repeat 2:;  let n = n + 1; pile p = 1..n; pile q = [3]",
    "pile p = [AS, 2S, 3S]; pick X from p; pile q = [X]; put X on p",
    "piles p; for k in [1, 2]:;  pile q = [k, 2];  put q on p; pile q = [7]",
    "let red = [KH, QH]; pile p = red; pile q = [c for c in standard if c is QH]",
]


def test_evenly_drawn_scripts(seeds):
    # Hypothesis leans to the simplest choices; these lean to none.
    assert list(disagreements(seeded_scripts(seeds(800)))) == []


@pytest.mark.parametrize(
    "script",
    [
        "pile k = [1]; pile t = [AS]; pile p = [AS, KS]; put top([[AS], [KS]][top(k)]) on q",
        "pile k = [2S]; pile p = [AS, KS]; claim all(c in p for c in [AS] * value(top(k)))",
        "pile p = [AS, JOKER]; shuffle p; claim any(suit(c) is spades for c in p)",
        "pile p = [AS, 2S]; shuffle p; claim any(2 / (value(c) - 1) > 1 for c in p)",
        "choose x from [1, true]; report r = x",
        "pile p = 1..3; shuffle p; deal top(p) from p to q; claim all(q[i]<3 for i in 1..size(q))",
    ],
)
def test_traps(script):
    assert disagreement(script.replace("; ", "\n")) is None


def test_the_inventory_counts_whatever_a_run_lays_out(seeds):
    known = 0
    for text in [*(x.replace("; ", "\n") for x in PILES), *seeded_scripts(seeds(600))]:
        with suppress(ScriptError, TooManyCases, TooMany):
            read = script_of(unvetted(text))
            counted = set()
            if Inventory(read).all_answer(counted.add):
                tables = (shot.piles.values() for trace in all_runs(read) for shot in trace.shots)
                assert {x.face for piles in tables for pile in piles for x in pile} <= counted, text
                known += 1
    assert known > 0.4 * len(seeds(600))


@pytest.mark.parametrize("opening", PILES)
def test_twins_are_foreseen_however_the_piles_are_made(opening, monkeypatch):
    monkeypatch.setattr(Restart, "__init__", lambda *_, **lower: pytest.fail(f"restarted: {lower}"))
    text = f"{opening}; put q on p; shuffle p; claim p[1] is not p[2]".replace("; ", "\n")
    assert disagreement(text, Shortcuts(lift=False)) is None


@pytest.mark.long
def test_the_scripts_use_every_statement_and_function():
    scripts = list(seeded_scripts(range(800)))
    openers = {line.split()[0].rstrip(":") for text in scripts for line in text.splitlines()}
    parts = [part for text in scripts for part in script_of(unvetted(text)).parts]
    # Shorthands, staging and games are held against their own definitions, in files of their own.
    elsewhere = {"sort", "until", "decide", "maximize", "minimize", *(x.verb for x in STAGING)}
    unplayed = {"trick", "credit", "effect", "say", "param", "find", "define"}
    assert set(forms()) - openers == unplayed | elsewhere
    assert set(MOVES) - {p.form for p in parts if isinstance(p, s.Move)} == {DECIDE}
    assert {name for name, f in FUNCTIONS.items() if f.help} - {
        p.function for p in parts if isinstance(p, s.Call)
    } == set()


SWITCHES = [name for name, setting in vars(Shortcuts()).items() if setting is True]
KIND_FOR = {
    "follow_found": "following",
    "search_mixtures": "finding",
    "join_riffles": "riffles",
    "count_rising": "rising",
}


def _efforts(script, shortcuts):
    start = budget.spent
    with suppress(ScriptError):
        Attempt(script_of(unvetted(script)), shortcuts=shortcuts).proof()
    return budget.spent - start


@pytest.mark.parametrize("switch", sorted({*SWITCHES} - {"use_formulas", "pool"}))
@pytest.mark.long
def test_each_shortcut_off_and_each_on_alone(switch):
    """On scripts whose proof it changes. Formulas and pools wait for long ones, and have tests."""
    on = Shortcuts(lift=switch == "lift")
    off = replace(on, **{switch: False})
    alone = Shortcuts(**{name: name in (switch, "fold_constants") for name in SWITCHES})
    kinds = [KIND_FOR[switch]] if switch in KIND_FOR else KINDS
    scripts = (bet(kind, seed) for seed in range(60) for kind in kinds)
    changed = list(islice((x for x in scripts if _efforts(x, on) != _efforts(x, off)), 5))
    assert len(changed) == 5
    for shortcuts in off, alone:
        assert list(disagreements(changed, shortcuts)) == []


SABOTAGE = {
    "a merge that loses weight": (sweep, "merged", lambda one, other: other),
    "a merge that ignores facing": (slicing, "FACING", needs.IDENTITY),
    "a merge that ignores order": (transfer, "in_order", needs.in_any_order),
    "a merge that ignores moved positions": (needs.Need, "under", lambda need, count: need),
    "an inventory that misses twins": (Inventory, "twins", lambda inventory, circles: set()),
    "a draw that ignores turning": (legend, "TURNED", legend.AS_DRAWN),
}


@pytest.mark.parametrize("fault", SABOTAGE)
@pytest.mark.long
def test_a_broken_prover_is_caught(fault, monkeypatch):
    monkeypatch.setattr(*SABOTAGE[fault])
    # Reading what was wrongly forgotten, or a counterexample that does not replay, also counts.
    with pytest.raises((AssertionError, legend.Forgotten, SearchFailed)):
        assert next(disagreements(seeded_scripts(range(800)), Shortcuts(lift=False)), None) is None
