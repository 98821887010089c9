"""Closed pipes and signals never look like a verdict, and never give a traceback."""

import signal
import subprocess
import sys

import psutil
import pytest

from tests.helpers import command_running, has_ended

COMMAND = [sys.executable, "-m", "cardwright"]


@pytest.mark.parametrize(
    "arguments", ["run final-three --json", "run hummer-ten --set rounds=2000", "--help", "list"]
)
def test_a_closed_pipe(arguments):
    with command_running(*arguments.split()) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_closed_standard_streams():
    def closing(redirection, *arguments):
        words = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
        return subprocess.run(words, capture_output=True, text=True)

    done = closing(">&-", "list")
    assert (done.returncode, done.stderr) == (2, "error: cannot write: standard output is closed\n")
    done = closing("2>&-", "prove", "nothing")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize("module", ["typing", "click", "lark"])
def test_ctrl_c_during_start_up(module):
    program = f"""
import sys
class Interrupting:
    def find_spec(self, name, *rest):
        if name == {module!r}:
            raise KeyboardInterrupt
sys.modules.pop({module!r}, None)
sys.meta_path.insert(0, Interrupting())
from cardwright.cli import main
sys.exit(main(["prove", "monte"]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (130, "")


def test_a_fault_of_our_own_does_not_read_as_refuted(cli, monkeypatch):
    monkeypatch.setattr("cardwright.cli.tricks.load", None)
    result = cli("show", "monte")
    assert (result.status, "Traceback" in result.err) == (70, True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.long
def test_no_worker_outlives_a_search(how, trick_file):
    slow = "sum(sum(i + k for i in 1..9000) for j in 1..9000) < 0"
    path = trick_file(f"find n from 1..99999\nchoose k from 1..2\nclaim n is 1 or {slow}")
    with command_running("solve", path, "--workers", "2") as process:
        assert process.stderr.readline() == "found n = 1\n"
        workers = psutil.Process(process.pid).children()
        process.send_signal(how)
        out, err = process.communicate(timeout=60)
    assert (len(workers), all(map(has_ended, workers)), err) == (2, True, "")
    assert ("works for n = 1" in out) is (how != signal.SIGKILL)
