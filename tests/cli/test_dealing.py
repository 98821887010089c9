import io
import sys

import pytest

from cardwright import CardwrightError
from cardwright.cli import deal_views, main
from cardwright.dealing.oeis import ENTRIES
from cardwright.web.deal_jobs import JOBS
from cardwright.web.request import Given


def test_a_stack_in_each_style(cli, monkeypatch):
    monkeypatch.setattr(deal_views, "_PIECE", 2)
    assert cli("deal", "stack", "UD", 5).out == "3 1 5 2 4\n"
    assert cli("deal", "stack", "UD", 5, "--json").data == {"stack": [3, 1, 5, 2, 4]}
    assert cli("deal", "order", "UD", 3, "--csv").out == "deal,position\n1,2\n2,1\n3,3\n"


def test_real_cards_from_text_a_file_or_a_name(cli, tmp_path):
    (path := tmp_path / "deck.txt").write_text("AS\n10h\n")
    for deck in "AS TH", path:
        assert cli("deal", "stack", "UD", "--cards", deck, "--json").data["stack"] == ["TH", "AS"]
    assert cli("deal", "stack", "D", "--cards", "Mnemonica").out.startswith("4♣ 2♥ 7♦")


def test_an_answer_longer_than_python_prints_by_default(cli):
    assert cli("deal", "moves", "UD", "10^5000", "--json").data == {"value": "2" + "0" * 5000}


def test_sequences(cli):
    assert cli("deal", "sequence", "A006257", "--terms", 3, "--bfile").out == "0 0\n1 1\n2 1\n"
    data = cli("deal", "sequence", "UDD", "last", "--terms", 4, "--json").data
    assert (data["terms"], data["offset"], data["oeis"]) == ([1, 1, 1, 4], 1, "A337191")
    assert cli("deal", "sequence", "ap", "top-last", "--timeout", 0.2).status == 3
    assert len(cli("deal", "sequence", "--list", "--json").data["sequences"]) == 67


@pytest.mark.parametrize(
    "arguments", [["order", "UD", 13], ["sequence", "UD", "stack"], ["sequence", "A000225"]]
)
def test_plots(cli, tmp_path, arguments):
    for name, start in ("a.png", b"\x89PNG"), ("a.svg", b"<?xml"):
        assert cli("deal", *arguments, "--plot", tmp_path / name).status == 0
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["last", "UD", "-3"], "at least 1"),
        (["last", "UD", "ten"], "whole number"),
        (["stack", "UD"], "--cards"),
        (["stack", "UD", "--cards", "mnemonika"], "'mnemonica'"),
        (["order", "UD", 5, "--csv"], "do not go together"),
        (["order", "UD", 5, "--plot", "a.pdf"], ".svg or .png"),
        (["order", "UD", 5, "--plot", "no/such/folder.png"], "cannot write"),
    ],
)
def test_bad_input(cli, arguments, words):
    result = cli("deal", *arguments, "--json")
    assert result.status == 2
    assert words in result.data["error"]["message"]


def test_spelling_the_wanted_cards(cli, tmp_path):
    stack = cli("deal", "stack", "spell-rank", "--cards", "AS..KS", "--json").data["stack"]
    assert " ".join(stack) == "3S 8S 7S AS QS 6S 4S 2S JS KS TS 9S 5S"
    values = cli("deal", "stack", "spell-rank", "--cards", "A 2 3 … K")
    assert values.out == "3 8 7 A Q 6 4 2 J K 10 9 5\n"
    plot = tmp_path / "a.svg"
    shown = cli("deal", "stack", "spell-name", "--cards", "QH AS", "--show", "--plot", plot)
    assert "13 under, deal Q♥" in shown.out
    assert plot.exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["stack", "UD", "--cards", "AS-KS"], "AS..KS"),
        (["stack", "spell-down", "--cards", "spades"], "spell-rank"),
        (["order", "words:10,jack", 3], "in words"),
        (["order", "words:ace two", 3], "words:ace,two"),
        (["last", "words:ace two", 3], "words:ace,two"),
        (["sequence", "words:ace two", "last"], "words:ace,two"),
    ],
)
def test_what_has_two_meanings_is_refused(cli, arguments, words):
    result = cli("deal", *arguments)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_the_dealing_job():
    found = JOBS["deal"](Given({"pattern": "spell-name", "cards": "AS KS"}, print))
    assert (found["stack"], found["frames"][-1]["note"]["stack"]) == (["KS", "AS"], "Deal K♠.")


def test_a_size_on_the_page_is_never_taken_for_cards():
    def last(size):
        return JOBS["deal"](Given({"pattern": "UD", "cards": size}, print))["last"]

    assert last("10 000") == last("10'000") == last("10000")
    for size in "10.000", "1-8", "2.5":
        with pytest.raises(CardwrightError, match="number"):
            last(size)


@pytest.mark.parametrize("number", ENTRIES)
def test_a_bfile_by_pattern_is_that_of_its_entry(cli, number):
    pattern, quantity, *_ = ENTRIES[number]
    by_pattern = cli("deal", "sequence", pattern, quantity, "--terms", 2, "--bfile").out
    assert by_pattern == cli("deal", "sequence", number, "--terms", 2, "--bfile").out


def test_single_quotes_as_cmd_passes_them(cli):
    result = cli("deal", "stack", "'every", "2'", "--cards", "'AS", "2S", "3S'", "--json")
    assert result.data == {"stack": ["2S", "AS", "3S"]}
    assert cli("deal", "last", "'UD'", "'10**1'").out == "5\n"


def test_a_bfile_has_lf_where_text_has_crlf(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(data := io.BytesIO(), newline="\r\n"))
    main(["deal", "sequence", "UD", "last", "--terms", "2", "--bfile"])
    assert data.getvalue() == b"0 0\n1 1\n"
