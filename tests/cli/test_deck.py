import os
import signal
import subprocess
import sys
import time

import pytest

from cardwright.cli.options import Job
from tests.helpers import command_running


def test_convert_show_and_set(cli, trick_file, tmp_path):
    assert cli("deck", "convert", "aronson", "--to", "svf", "-o", tmp_path / "a.svf").status == 0
    assert cli("deck", "show", tmp_path / "a.svf", "--json").data["order"] == "aronson"
    trick = trick_file("param stack = standard\npile p = stack\nclaim top(p) is JS")
    assert cli("prove", trick, "--set", f"stack=@{tmp_path / 'a.svf'}").status == 0


def test_an_error_has_its_line(cli):
    assert cli("deck", "show", "4C\nnothing", "--json").data["error"]["line"] == 2


def test_shell_completion():
    asking = {"_CARDWRIGHT_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    environment = {**os.environ, **asking, "COMP_WORDS": "cardwright prove fin"}
    done = subprocess.run(
        [sys.executable, "-m", "cardwright"], env=environment, capture_output=True
    )
    assert b"final-three" in done.stdout


def test_ctrl_c_ends_cleanly_and_a_search_keeps_its_finds(trick_file):
    path = trick_file("find n from 1..100000000000\nclaim n is 2")
    with command_running("solve", path) as process:
        assert process.stderr.readline() == "found n = 2\n"
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, "")
    assert "interrupted" in out


def test_set_takes_one_of_several_stacks(cli, trick_file, tmp_path):
    (path := tmp_path / "two.json").write_text('{"morning": ["9C"], "evening": ["J", "A"]}')
    trick = trick_file("param stack = standard\npile p = stack\nclaim top(p) is 11")
    assert "'evening'" in cli("prove", trick, "--set", f"stack=@{path}").err
    assert cli("prove", trick, "--set", f"stack=@{path}#evening").status == 0


def test_stackview_wants_52_cards(cli):
    assert (
        "52" in cli("deck", "convert", "spades", "--to", "svf", "--json").data["error"]["message"]
    )
    assert cli("deck", "convert", "aronson", "--to", "svf").err == ""


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_values_read_back(cli, tmp_path, form):
    cli("deck", "convert", "Q 10 A", "--to", form, "-o", tmp_path / "deck")
    assert cli("deck", "show", tmp_path / "deck", "--json").data["cards"] == ["Q", "10", "A"]


@pytest.mark.parametrize(
    ("platform", "word", "written"),
    [
        ("win32", r"C:\tricks\a.trick", r"C:\tricks\a.trick"),
        ("win32", "C:\\my tricks\\", '"C:\\my tricks\\\\"'),
        ("win32", "n=2^3", '"n=2^3"'),
        ("win32", 'p=cards("AS KS")', '"p=cards(""AS KS"")"'),
        ("win32", "a%b%", '"a"^%"b"^%'),
        ("linux", "my trick", '"my trick"'),
        ("linux", "$x y", "'$x y'"),
    ],
)
def test_a_printed_command_can_be_pasted(monkeypatch, platform, word, written):
    monkeypatch.setattr(sys, "platform", platform)
    assert Job(None, (word,), None, 1, False).command("run") == f"cardwright run {written}"
