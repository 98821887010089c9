"""The Dealing screen, and its words."""

import pytest
from playwright.sync_api import expect

from cardwright.dealing import Pattern
from cardwright.views import deal_words
from tests.web.actions import press, to_the_end


@pytest.fixture
def dealing(page, server):
    page.goto(server.address + "#dealing")
    expect(page.locator("#stack")).to_contain_text("7♠ A♠ Q♠ 2♠")
    return page


def work_out(page, wanted):
    page.locator("#wanted").fill(wanted)
    press(page, "Work it out")


def test_the_story_of_josephus(dealing):
    dealing.get_by_label("Way of dealing").select_option("every:3")
    dealing.get_by_label("As a circle of people").check()
    work_out(dealing, "41 people")
    expect(dealing.locator("#deal-answer")).to_contain_text("circle of 41, number 31 survives")
    expect(dealing.locator("#deal-answer")).to_contain_text("in this order: 3, 6, 9,")
    expect(dealing.locator("#circle .last .place")).to_have_text("31")
    expect(dealing.locator("#triangles h2").first).to_contain_text("A380195")
    expect(dealing.locator("#triangles table").last.locator("tr").nth(4)).to_have_text("31524")
    to_the_end(dealing, "#deal-player")
    expect(dealing.locator("#circle .dealt").last).to_have_text("4131")
    expect(dealing.locator("#deal-caption")).to_have_text("Number 31 survives.")


def test_single_questions_about_a_huge_packet(dealing):
    work_out(dealing, "10^20")
    last = 2 * (10**20 - 2**66) + 1
    expect(dealing.locator("#deal-answer")).to_contain_text(f"starts at position {last:,},")
    for number, words in ("1e3", "starts at position 2,000."), ("0", "a number from 1 to 100,0"):
        dealing.get_by_label("Number", exact=True).fill(number)
        press(dealing, "Ask")
        expect(dealing.locator("#deal-reply")).to_contain_text(words)


def test_a_pasted_list_and_its_download(dealing):
    work_out(dealing, "Ace of hearts\nTwo of clubs\nKing of spades")
    expect(dealing.locator("#stack li")).to_have_text(["2♣", "A♥", "K♠"])
    with dealing.expect_download() as download:
        press(dealing, "Download")
    assert "1. 2♣\n2. A♥\n3. K♠\n" in download.value.path().read_text(encoding="utf-8")


def test_a_file_of_cards(dealing, tmp_path):
    (path := tmp_path / "mine.csv").write_text("card\nAH\n2C\nKS\n", encoding="utf-16")
    dealing.locator("#deal-form [type=file]").set_input_files(path)
    expect(dealing.locator("#stack li")).to_have_text(["2♣", "A♥", "K♠"])
    path.write_text("AH\n2X\nKS\n")
    dealing.locator("#deal-form [type=file]").set_input_files(path)
    expect(dealing.locator("#deal-answer .wrong")).to_contain_text("2X")


def test_a_file_of_several_stacks_asks_which(dealing, tmp_path):
    (path := tmp_path / "two.json").write_text('{"mine": ["AH", "2C"], "yours": ["3D", "4S"]}')
    dealing.locator("#deal-form [type=file]").set_input_files(path)
    press(dealing, "yours")
    expect(dealing.locator("#stack li")).to_have_text(["4♠", "3♦"])


def test_numbered_cards_in_any_order(dealing):
    work_out(dealing, "3, 1, 2")
    expect(dealing.locator("#stack li")).to_have_text(["1", "3", "2"])


def test_whole_names_are_spelt_only_if_the_cards_are_given(dealing):
    dealing.get_by_label("Way of dealing").select_option("spell-name")
    expect(dealing.locator("#deal-answer")).to_contain_text("Spell ACE OF SPADES,")
    for wanted, words in ("13", "Give the cards themselves"), ("", "or a number like 13"):
        work_out(dealing, wanted)
        expect(dealing.locator("#deal-answer")).to_contain_text(words)


def test_a_phone_shows_the_deal_with_its_circle(dealing):
    dealing.set_viewport_size({"width": 390, "height": 844})
    to_the_end(dealing, "#deal-player")
    dealing.locator("#deal-play").evaluate("(panel) => panel.scrollIntoView()")
    for part in "#circle", "#deal-table":
        expect(dealing.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("UD", "Again and again, move 1 card from top to bottom and deal the top card."),
        ("DU", "First deal the top card. Then move 1 card from top to bottom and deal the top"),
        ("every:3", "move 2 cards from top to bottom, one by one, and deal"),
        ("spell-rank", "one by one: 3, 3, 5, 4."),
        ("U(D)", "one by one: 1, 0, 0, 0."),
        ("D", "straight off the top"),
    ],
)
def test_how_to_deal(pattern, words):
    assert words in deal_words.how(Pattern(pattern), 4)["stack"]


def test_the_last_card_has_its_formula(page, server):
    page.goto(server.address + "#dealing")
    page.get_by_text("A formula for the last one").click()
    expect(page.locator("#deal-answer")).to_contain_text("L(n) = 2n + 1 - P")
