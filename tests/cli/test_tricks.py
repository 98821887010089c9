import os
import shlex
import subprocess
import sys

import pytest

from cardwright import load

COMMAND = [sys.executable, "-m", "cardwright"]


def test_proof_as_json(cli):
    result = cli("prove", "final-three", "--json")
    assert result.status == 0
    assert (result.data["verdict"], result.data["cases"]) == ("proved", "33945600")


def test_the_printed_command_replays_the_counterexample(cli, trick_file):
    path = trick_file(load("twenty-one").source)
    refuted = cli("prove", path, "--set", "rounds=1 + 1")
    assert (refuted.status, "12 of 21 cases fail" in refuted.out) == (1, True)
    replayed = cli(
        *shlex.split(refuted.out.partition("To watch it: cardwright")[2].splitlines()[0])
    )
    assert replayed.status == 1
    assert "position(X, deck) is 10" in replayed.out


def test_counterexample_and_reports_as_json(cli, trick_file):
    text = "pile p = [TH, 2]\npick X from p\nreport r = [X, red, 1/2]\nclaim X is TH"
    data = cli("prove", trick_file(text), "--json").data
    assert data["counterexample"]["choices"] == [{"line": 2, "name": "X", "value": 2}]
    assert (data["probability"], data["reports"]) == ("1/2", {"r": {"[TH, red, 1/2]": "1"}})


def test_run_as_json(cli):
    data = cli("run", "under-down", "--json").data
    assert data["ok"]
    assert data["piles"]["table"][9] == {"card": "TS", "face_up": False}


def test_list_and_show(cli):
    assert "The Final 3" in cli("list").out
    entry = {"name": "hummer-ten", "title": "Cut and turn over two", "credit": "Bob Hummer"}
    assert entry in cli("list", "--json").data["tricks"]
    assert cli("show", "monte").out == cli("show", "monte", "--json").data["source"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["prove", "final-3"], "final-three"),
        (["porve"], "'prove'"),
        (["prove"], "TRICK"),
        (["prove", "."], "cannot read"),
        (["prove", "monte", "--set", "swaps"], "NAME=VALUE"),
        (["prove", "monte", "--timeout", "0"], "--timeout"),
        (["run", "monte", "--seed", "1", "--replay", "r1"], "not both"),
    ],
)
def test_bad_input(cli, arguments, words):
    plain, as_json = cli(*arguments), cli(*arguments, "--json")
    assert (plain.status, plain.out, as_json.status) == (2, "", 2)
    assert words in plain.err
    assert words in as_json.data["error"]["message"]


def test_undecided(cli, trick_file):
    path = trick_file("pile p = standard\nwhile true:\n  shuffle p\n  observe p")
    for command in "prove", "run":
        result = cli(command, path, "--timeout", "0.1", "--json")
        assert (result.status, result.data["verdict"]) == (3, "undecided")


def test_a_script_cannot_drive_the_terminal(cli, trick_file):
    out = cli("prove", trick_file('trick "[bold]x\x1b[2J"\npile p = [AS]')).out
    assert "[bold]x" in out
    assert "\x1b" not in out
    assert "No claim to prove" in out


def test_a_terminal_without_suit_symbols():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "run", "under-down"], capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"7S AS QS" in done.stdout


def test_explain_in_every_form(cli, tmp_path):
    html, markdown = tmp_path / "a.html", tmp_path / "a.md"
    result = cli("explain", "twenty-one", "--html", html, "--markdown", markdown, "--json")
    assert result.status == 0
    assert result.data["steps"][3]["cards"] == {"X": {"pile": "deck", "position": "x"}}
    assert "at one of positions 8 to 14, then 10 to 12" in markdown.read_text(encoding="utf-8")
    assert "http" not in html.read_text(encoding="utf-8")


def test_solve_repair_and_cribs(cli, trick_file, tmp_path):
    path = trick_file("find n from 1..5\npile p = 1..5\nclaim p[n] > 3")
    assert cli("solve", path, "--json").data["solutions"] == [{"n": 4}, {"n": 5}]
    assert cli("solve", path, "--write", tmp_path / "done.trick").status == 0
    assert cli("prove", tmp_path / "done.trick").status == 0
    mend = cli("repair", path, "--set", "n=2", "--json").data["repairs"][0]
    assert mend == {"line": 1, "from": 2, "to": 4, "narrows": False}
    assert cli("solve", trick_file("find n from 1..5\nclaim n > 5")).status == 1
    crib = cli("prove", "de-bruijn", "--crib", tmp_path / "crib.csv", "--json").data["crib"]
    assert len(crib) == len((tmp_path / "crib.csv").read_bytes().splitlines()) - 1 == 32


def test_a_handout_keeps_text_as_text(cli, trick_file, tmp_path):
    file = trick_file(
        'effect "1. Think\x1b of a card"\ncredit " me "\npile a = 1..2\nclaim top(a) is 1'
    )
    cli("explain", file, "--markdown", tmp_path / "a.md", "--html", tmp_path / "a.html")
    markdown, html = ((tmp_path / name).read_text("utf-8") for name in ("a.md", "a.html"))
    assert "\n*me*\n" in markdown
    assert "1\\. Think" in markdown
    assert "\x1b" not in markdown + html
