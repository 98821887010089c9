"""Holding the formulas of a script against the counting prover, one setting at a time."""

from collections import Counter
from functools import cache

import z3

from cardwright import ScriptError
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.prover import Attempt
from cardwright.prover.attempt import NothingLeft
from cardwright.prover.other_methods import _cases_in_a_run
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.support.solver import context
from cardwright.symbolic.all_runs import Runs
from cardwright.symbolic.arithmetic import Whole, all_of, between, no
from cardwright.symbolic.asking_z3 import example
from cardwright.symbolic.results import Declined
from tests.prover.sized_scripts import SETTINGS, at_setting


@cache
def counted(script):
    """The verdict, and the number of cases."""
    try:
        with budget.allowing(100_000):
            proof = Attempt(script, shortcuts=Shortcuts(use_formulas=False)).proof()
    except NothingLeft:
        return "proved", None
    except ScriptError:
        return "mistaken", None
    except LimitReached:
        return "undecided", None
    return proof.verdict, proof.cases


def _breaches_at(runs, pinned, script, seen):
    verdict, cases = counted(script)
    if verdict == "undecided":
        return
    seen["settings"] += 1
    if runs.example(pinned, runs.may_fail()) is None:
        seen["proved"] += 1
        if verdict != "proved":
            yield "a false proof"
        elif runs.all_have_the_same_offers():
            seen["counted"] += 1
            if _cases_in_a_run(script) != cases:
                yield "a wrong count"
    if verdict == "proved":
        if runs.example(pinned, runs.may_not_fail()) is None:
            yield "every run is said to fail"
        if example(pinned, runs.extremes_may_work()) is None:
            yield "an extreme run is said to fail"
        if example(pinned, no(runs.has_no_sure_failure())) is not None:
            yield "a failure is said to be sure"


def breaches(text, seen=None, settings=SETTINGS):
    """The formulas are made once, with both params unknown. `seen` counts what was compared."""
    seen = Counter() if seen is None else seen
    n, k = Whole(z3.Int("n", context())), Whole(z3.Int("k", context()))
    try:
        runs = Runs(at_setting(text), {"n": n, "k": k}, all_of(between(0, n, 9), between(0, k, 9)))
    except Declined:
        return []
    seen["scripts"] += 1
    return [
        (breach, x)
        for x in settings
        for breach in _breaches_at(runs, all_of(n == x[0], k == x[1]), at_setting(text, x), seen)
    ]


def plain_breaches(script, seen=None):
    """With nothing unknown, as when counting runs away."""
    try:
        runs = Runs(script, {}, True)
    except Declined:
        return []
    return list(_breaches_at(runs, True, script, Counter() if seen is None else seen))
