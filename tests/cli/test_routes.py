"""The `route` and `mix` commands."""

from fractions import Fraction


def test_a_route_is_saved_proved_and_printed(cli, tmp_path):
    (deck := tmp_path / "my deck.txt").write_text("AS\n2S\n3S\n4S\n")
    script, sheet = tmp_path / "way.trick", tmp_path / "way.html"
    found = cli(
        "route", deck, "'AS", "3S", "2S", "4S'", "--write", script, "--html", sheet, "--json"
    )
    assert found.data["orders"] == [["AS", "2S", "3S", "4S"], ["AS", "3S", "2S", "4S"]]
    assert (found.status, found.data["shortest"]) == (0, True)
    assert script.read_text(encoding="utf-8") == found.data["script"]
    assert found.data["steps"][0] in sheet.read_text(encoding="utf-8")
    assert cli("prove", script).status == 0


def test_a_dealing_table_is_printed_whole(cli):
    given = "route", "new_deck", "aronson", "--piles", 8
    words, tables = cli(*given).out.split(), cli(*given, "--json").data["tables"]
    printed = [(words[i - 2], words[i + 1]) for i, word in enumerate(words) if word == "→"]
    wanted = [(f"{n}.", str(pile)) for table in tables for n, pile in enumerate(table, 1)]
    assert (len(printed), sorted(printed)) == (104, sorted(wanted))


def test_at_a_limit_it_says_what_is_ruled_out_and_deals(cli):
    found = cli("route", "new_deck", "aronson", "--memory", 100, "--moves", "cut,faro")
    assert found.status == 0
    assert found.out.startswith("No short way by hand was found. By dealing, it takes 2 deals")
    assert "No route by cuts and faros has " in found.out


def test_a_mistake_says_which_order_it_is_in(cli):
    assert "in the second order" in cli("route", "new_deck", "nemonica").err
    slip = "AS..KS AH..KH KD..AD KC..3C AC 2C"
    found = cli("route", "fournier", slip, "--piles", 3, "--json")
    assert found.data["warnings"][0].startswith("in the second order, it is nearly fournier")


def test_mix(cli, tmp_path):
    found = cli("mix", "--cards", 3, "--riffles", 1, "--plot", tmp_path / "mix.svg", "--json").data
    assert found["rows"] == [{"riffles": 1, "distance": str(Fraction(1, 3)), "separation": "1"}]
    assert "1 riffle is enough for 3 cards." in (tmp_path / "mix.svg").read_text(encoding="utf-8")
    assert cli("mix", "--cards", 0).status == 2
