"""Every command against scripts that would take minutes, or gigabytes, if left to run."""

import subprocess
import sys
import time

import pytest

from cardwright import LimitReached, prove, run
from cardwright.counting.liveness.forgetting import Forgetting
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.language.trick import script_of
from cardwright.prover import Attempt
from cardwright.support import limits
from cardwright.support.budget import Budget, budget
from tests.helpers import script

COMMANDS = ["prove", "run", "explain", "odds", "solve", "repair"]
SLOW = {
    "one expression": "claim sum(sum(i + j + k for i in 1..9000) for j in 1..9000) > 0",
    "after a failure": "choose n from 1..2; claim k is 7; "
    "claim sum(sum(i + j + n for i in 1..9000) for j in 1..9000 + n) > 0",
    "long lists": "let xs = 1..999990 + k; claim " + " + ".join(["sum(xs)"] * 500) + " > 0",
    "many states": "pile p = standard; shuffle p; report r = p; "
    "repeat 50000:;     repeat 50:;         shuffle p",
    "a riffle": "pile p = 1..9999; let X = p[5000]; repeat 999:;     riffle p; claim p[k] is X",
}
LARGE = {
    "many lists": "choose n from 1..2; "
    + "".join(f"let x{i} = n * 1000..n * 1000 + 990000; " for i in range(30))
    + "claim "
    + " + ".join(f"size(x{i})" for i in range(30))
    + " > k",
    "a long record": "pile p = 1..9000; repeat 9000:;     cut p at k;     observe p",
}


def arguments(command, text, trick_file):
    path = trick_file(f"find k from 1..2; {text}".replace("; ", "\n"))
    return [command, str(path), *([] if command == "solve" else ["--set", "k=1"])]


@pytest.mark.parametrize("kind", SLOW)
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.long
def test_the_time_limit(command, kind, cli, trick_file):
    """Left to run, each takes minutes. Time spent waiting for a processor is not counted."""
    started = time.process_time()
    result = cli(*arguments(command, SLOW[kind], trick_file), "--timeout", 0.2, "--json")
    assert time.process_time() - started < 2
    assert (result.status in (0, 1, 3), bool(result.data), result.err) == (True, True, "")


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory as Linux gives it")
@pytest.mark.parametrize("kind", LARGE)
@pytest.mark.parametrize("command", COMMANDS)
def test_the_memory_limit(command, kind, trick_file):
    # A process starts with the peak of the one that made it, so a small one stands between.
    measure = """import os, sys
_, status, use = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(os.waitstatus_to_exitcode(status), use.ru_maxrss // 1000)"""
    given = [*arguments(command, LARGE[kind], trick_file), "--memory", "40", "--timeout", "3"]
    words = [sys.executable, "-c", measure, sys.executable, "-m", "cardwright", *given, "--json"]
    status, peak = subprocess.check_output(words).splitlines()[-1].split()
    assert (int(status) in (0, 1, 3), int(peak) < 250) == (True, True), peak


@pytest.mark.long
def test_the_limits_cover_the_output(cli, trick_file):
    path = trick_file("pile p = 1..3000\nrepeat 1000:\n    cut p at 1")
    assert run(script(path.read_text()), timeout=None).ok
    assert cli("run", path, "--timeout", 2).status == 3
    result = cli("run", path, "--memory", 100, "--json")
    assert (result.status, result.data["verdict"]) == (3, "undecided")


@pytest.mark.usefixtures("effort_clock")
def test_an_inner_limit_cannot_outlast_an_outer_one():
    with budget.limited(0.1, None):
        proof = prove(script("pile p = standard; shuffle p; report r = p"), timeout=600)
    assert "0.1 s" in proof.reason


def test_the_limits_are_looked_at_among_the_outcomes_of_one_draw(monkeypatch):
    states_between, renamed = [0], Forgetting.renamed

    def counted(*given):
        states_between[-1] += 1
        return renamed(*given)

    monkeypatch.setattr(Forgetting, "renamed", counted)
    monkeypatch.setattr(Budget, "check", lambda *_: states_between.append(0))
    trick = script("pile p = 1..300; shuffle p; report r = value(p[1])")
    Attempt(script_of(trick), shortcuts=Shortcuts(lift=False)).proof()
    assert max(states_between) < 10 < 300 <= sum(states_between)


def test_effort_runs_out_at_the_same_place_every_time():
    trick = script("pile p = standard; shuffle p; report r = p")

    def reason():
        with budget.allowing(50_000):
            return prove(trick).reason

    assert reason() == reason()
    with pytest.raises(LimitReached), budget.allowing(10):
        budget.check(11)


@pytest.mark.parametrize(
    "text",
    [
        "pile p = 1..90; choose n from 1..2; pile q = 1..20",
        "pile p = 1..50; choose n from 0..50; cut n from p to q; pile p = 1..60",
        "choose n from 1..11; repeat n:;     pile p = 1..10;     put p on q",
        "pile p = 1..100; pick X from p; pile q = [1]",
    ],
)
def test_the_prover_counts_the_cards_as_a_run_does(text, cli, trick_file, monkeypatch):
    path = trick_file(text.replace("; ", "\n"))
    monkeypatch.setattr(limits, "CARDS", 100)
    for command in ["prove"], ["odds", "--samples", 500]:
        assert "at most 100 cards" in cli(*command, path).err
    monkeypatch.setattr(limits, "CARDS", 110)
    assert cli("prove", path).status == 0
