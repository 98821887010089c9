"""The Routes and Mixing screens."""

import pytest
from playwright.sync_api import expect

from tests.web.actions import press, to_the_end


@pytest.fixture
def routes(page, server):
    page.goto(server.address + "#routes")
    expect(page.locator("#route-steps > li")).to_have_count(4)
    return page


def type_in(page, end, cards):
    page.locator(f"#{end}").select_option("")
    page.locator(f"#{end}-cards").fill(cards)


def check_ends_in_mnemonica(page):
    to_the_end(page, "#route-player")
    for place, name in (1, "4 of clubs"), (27, "2 of clubs"), (52, "9 of diamonds"):
        expect(page.get_by_role("img", name=f"deck {place}: the {name}, face down")).to_be_visible()


@pytest.mark.firefox
def test_a_route_is_played_and_opens_as_a_trick(routes):
    check_ends_in_mnemonica(routes)
    expect(routes.locator("#route-steps > .current")).to_contain_text("Cut the top 9 cards")
    routes.get_by_role("link", name="Open as a trick").click()
    expect(routes.locator("#title")).to_have_text("From a new Fournier deck to Mnemonica")
    press(routes, "Prove")
    expect(routes.locator("#result")).to_contain_text("Proved")


def test_a_route_by_dealing_prints_whole_and_fits_a_phone(routes):
    routes.set_viewport_size({"width": 390, "height": 844})
    press(routes, "Show that")
    expect(routes.locator(".dealing-table li")).to_have_count(104)
    check_ends_in_mnemonica(routes)
    assert routes.evaluate("document.documentElement.scrollWidth") <= 390
    with routes.expect_download() as download:
        press(routes, "Download")
    assert download.value.path().read_text(encoding="utf-8").count("<td><b>") == 104
    routes.emulate_media(media="print")
    expect(routes.locator(".dealing-table li").last).to_be_visible()
    expect(routes.locator("#route-form")).to_be_hidden()


def test_own_orders_are_checked_and_remembered(routes, tmp_path):
    type_in(routes, "start", "AS 2S 3S")
    type_in(routes, "goal", "AS 2S 4S")
    press(routes, "Find the route")
    expect(routes.locator("#route-answer")).to_contain_text("only the second order has 4♠")
    expect(routes.locator("#route-play")).to_be_hidden()
    (file := tmp_path / "mine.txt").write_text("three of spades\nAS\n2S")
    routes.locator("#route-form [type=file]").last.set_input_files(file)
    expect(routes.locator("#route-steps")).to_contain_text("Cut the top 2 cards")
    routes.reload()
    expect(routes.locator("#route-steps")).to_contain_text("Cut the top 2 cards")
    press(routes, "Go the other way")
    expect(routes.locator("#route-steps")).to_contain_text("Cut the top card, the 3♠,")


def test_a_search_can_be_stopped(routes):
    type_in(routes, "start", " ".join(map(str, range(1, 101))))
    type_in(routes, "goal", " ".join(str(37 * n**3 % 101) for n in range(1, 101)))
    press(routes, "Find the route")
    expect(routes.locator("#route-progress")).to_contain_text("Trying")
    press(routes, "Stop")
    expect(routes.locator("#route-answer")).to_have_text("Stopped.")


def test_mixing(page, server):
    page.goto(server.address + "#mixing")
    answer = page.locator("#mix-answer")
    expect(answer).to_contain_text("7 riffles are enough for 52 cards.")
    expect(answer.locator("tbody tr").nth(6)).to_contain_text("0.334")
    for cards, words in ("312", "11 riffles are enough"), ("9999", "from 1 to 2,000"):
        page.locator("#mix-cards").fill(cards)
        press(page, "Work it out")
        expect(answer).to_contain_text(words)


def test_the_cycles_of_a_shuffle_are_drawn(page, server):
    page.goto(server.address + "#mixing")
    page.get_by_role("button", name="Follow the cards").click()
    expect(page.locator("#cycle-answer")).to_contain_text("Done 8 times")
    expect(page.locator("#cycle-answer svg")).to_have_count(7)
