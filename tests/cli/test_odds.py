import sys

import pytest

from cardwright.chances import odds as asking


def test_exact_odds_exit_0_whatever_they_are(cli):
    result = cli("odds", "monte", "--json")
    assert result.status == 0
    assert result.data == {"exact": True, "probability": "179/375", "reports": {}, "means": {}}


def test_a_sample_says_so_everywhere(cli, tmp_path):
    arguments = "odds", "riffled-top-card", "--set", "n=5", "--samples", 100
    out = cli(*arguments, "--plot", tmp_path / "a.svg").out
    assert "Sampled:" in out
    assert "place (sampled), mean" in out
    assert "sampled, 100 runs" in (tmp_path / "a.svg").read_text()
    data = cli(*arguments, "--json").data
    assert (data["exact"], data["samples"], data["high"]) == (False, 100, 1)


@pytest.mark.parametrize("options", [[], ["--samples", 50]])
def test_a_script_with_no_claim_is_not_said_to_work(cli, trick_file, options):
    text = "pile p = 1..3\nchoose n from 1..{}\nreport r = p[n]"
    out = cli("odds", trick_file(text.format(3)), *options).out
    assert out.splitlines()[2].startswith("r")
    assert ("work" in out.partition("\n")[2], "impossible" in out) == (False, False)
    assert "A move is impossible" in cli("odds", trick_file(text.format(4)), *options).out


def test_any_number_of_turns(cli, trick_file, tmp_path):
    path = trick_file("pile p = 1..3\nrepeat any number of times:\n    duck 1 in p")
    result = cli("odds", path, "--json")
    assert (result.status, result.data["probability"], "samples" in result.data) == (0, None, False)
    assert "`prove`" in cli("odds", path, "--plot", tmp_path / "a.svg").out


def test_failing_reports(cli, trick_file):
    arguments = "odds", trick_file("choose n from 1..2\nreport r = n\nclaim n > 1"), "--samples", 50
    assert cli(*arguments, "--failing", "--json").data["failing_reports"] == {"r": {"1": "1"}}
    assert "r in the runs that fail (sampled)" in cli(*arguments, "--failing").out
    assert "failing_reports" not in cli(*arguments, "--json").data


@pytest.mark.usefixtures("effort_clock")
@pytest.mark.long
def test_where_the_early_answer_goes(cli, monkeypatch):
    monkeypatch.setattr(asking, "_PATIENCE", 0)
    arguments = "odds", "kruskal", "--timeout", 0.5
    piped = cli(*arguments)
    assert (piped.out.count("Sampled:"), piped.err.count("Sampled:")) == (1, 1)
    assert cli(*arguments, "--json").err == ""
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    before, wipe, after = cli(*arguments).out.rpartition("\x1b[2K")
    assert ("Sampled:" in before, bool(wipe), after.count("Sampled:")) == (True, True, 1)


def test_monte_as_json(cli):
    rows = cli("monte", "--swaps", 30, "--json").data["rows"]
    assert rows[1] == {"swaps": 1, "follow": "11/15", "best": "11/15", "worst": "3/5"}
    assert rows[30]["estimated"]
    assert cli("monte", "--sequence", "2-3", "--json").data["beliefs"][1] == ["0", "2/5", "3/5"]


@pytest.mark.parametrize("arguments", [["--swaps", 4], ["--sequence", "1-2"]])
def test_the_break_even_line_is_dashed_in_red(cli, tmp_path, arguments):
    cli("monte", *arguments, "--plot", tmp_path / "a.svg")
    lines = (tmp_path / "a.svg").read_text().splitlines()
    assert any("dasharray" in line and "#c62828" in line for line in lines)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("accuracy", "1.2"),
        ("accuracy", "keen"),
        ("accuracy", "1/0"),
        ("swaps", "-1"),
        ("cards", "1"),
        ("stake", "0"),
        ("payout", "1,000"),
        ("sequence", "1-4"),
        ("sequence", "12"),
        ("record", "3x"),
        ("simulate", "0"),
    ],
)
def test_a_bad_value_names_its_option(cli, option, value):
    result = cli("monte", f"--{option}", value, "--json")
    assert result.status == 2
    assert option in result.data["error"]["message"]
