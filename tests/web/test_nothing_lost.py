"""Nothing that a visitor has made or asked for is lost, or shown wrongly."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.actions import press, see_script, to_the_end, write

BROKEN = 'trick "Mine"\nparam rounds=1  # cut\npile p = 1..5\ncut p at rounds\nclaim top(p) is 4'


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_two_tabs_of_monte_share_their_rounds(page, server):
    page.goto(server.address + "#monte")
    tabs = page, another_tab(page, server.address + "#monte")
    for tab in tabs:
        expect(tab.locator("#rounds")).to_have_text("0 of 0")
    for tab in tabs:
        tab.bring_to_front()
        tab.locator("#game-swaps").fill("1")
        tab.locator("#play-round").click()
        expect(tab.locator("#game-status")).to_contain_text("Where is the ace?")
        tab.locator("#game-row button").first.click()
    for tab in tabs:
        expect(tab.locator("#rounds")).to_contain_text("of 2")


@pytest.mark.parametrize("typed", [None, "2"])
def test_a_repair_can_be_made_and_undone_whatever_comes_between(tricks, typed):
    write(tricks, BROKEN)
    expect(tricks.get_by_label("rounds", exact=True)).to_have_value("1")
    if typed:
        tricks.get_by_label("rounds", exact=True).fill(typed)
    press(tricks, "Repair")
    tricks.get_by_role("button", name="Make this change").first.click()
    see_script(tricks, BROKEN.replace("rounds=1", "rounds = 3"))
    press(tricks, "Prove")
    expect(tricks.locator("#result")).to_contain_text("Proved")
    tricks.reload()
    press(tricks, "Undo")
    see_script(tricks, BROKEN)
    expect(tricks.get_by_label("rounds", exact=True)).to_have_value(typed or "1")


def test_a_rename_is_followed_by_another_tab(page, server):
    page.goto(server.address + "#new")
    expect(page.locator("#title")).to_have_text("My trick")
    other = another_tab(page, page.url)
    expect(other.locator("#title")).to_have_text("My trick")
    page.once("dialog", lambda dialog: dialog.accept("Better"))
    press(page, "Rename")
    expect(other.locator("#title")).to_have_text("Better")
    write(other, BROKEN)
    see_script(page, BROKEN)
    kept = page.evaluate("Object.keys(localStorage).filter((key) => key.includes('.draft.'))")
    assert kept == ["cardwright.1.draft.Better"]


def test_the_first_press_after_typing_counts_and_all_the_lesson_prints(page, server):
    page.goto(server.address + "#trick/twenty-one")
    page.get_by_label("deals", exact=True).fill("4")
    page.locator("#explain").click(delay=700)
    expect(page.locator("#result .why")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the handout")
    handout = download.value.path().read_text("utf-8")
    page.emulate_media(media="print")
    for words in "What you need", "21 cards", "with rounds = 4", "What to do":
        expect(page.locator("#result").get_by_text(words).first).to_be_visible()
        assert words in handout


def test_baby_hummer_ends_with_one_card_the_other_way(page, server):
    page.goto(server.address + "#trick/baby-hummer")
    expect(page.locator("#table .card")).to_have_count(4)  # the opening run is not one of these
    for _ in range(8):
        with page.expect_response("**/api/run"):
            press(page, "Watch a run")
        expect(page.locator("#caption")).not_to_contain_text("has worked")
        to_the_end(page)
        expect(page.locator("#caption")).to_contain_text("has worked")
        assert page.locator("#table .card.up").count() in (1, 3)


def test_a_damaged_link_is_refused_in_sight_on_a_phone(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.address + "#script=2.00000000.AAAA")
    expect(page.locator("#refusal")).to_contain_text("damaged")
    expect(page.locator("#refusal")).to_be_in_viewport()
    expect(page.locator("#table")).to_be_hidden()


def test_a_shared_run_outlasts_a_reload(tricks):
    press(tricks, "Share this run")
    friend = another_tab(tricks, tricks.locator("#shared").input_value())
    expect(friend.locator("#share-run")).to_be_visible()
    friend.reload()
    press(friend, "Share this run")
    expect(friend.locator("#shared")).to_have_value(tricks.locator("#shared").input_value())


def test_all_drafts_go_into_one_file_and_come_back(page, server):
    page.add_init_script("navigator.storage.persist = async () => (window.persists = true)")
    page.goto(server.address + "#new")
    write(page, BROKEN)
    with page.expect_download() as download:
        press(page, "Save all")
    assert page.evaluate("window.persists")
    assert json.loads(download.value.path().read_text("utf-8"))["drafts"][0]["source"] == BROKEN
    write(page, "pile later = 1..2")
    page.locator("#file").set_input_files(download.value.path())
    expect(page.locator("#notice")).to_contain_text("brought back: 1")
    see_script(page, "pile later = 1..2")
    page.locator("#trick").select_option("My trick 2")
    see_script(page, BROKEN)


def test_files_have_their_own_types_and_any_can_be_picked(tricks):
    tricks.evaluate(
        """() => {
        const { createObjectURL } = URL;
        window.types = [];
        URL.createObjectURL = (blob) => (types.push(blob.type), createObjectURL(blob));
    }"""
    )
    for button in "Save", "Explain", "Download the handout":
        press(tricks, button)
    assert tricks.evaluate("types") == ["application/octet-stream", "text/html;charset=utf-8"]
    assert tricks.locator("#file").get_attribute("accept") is None


@pytest.mark.parametrize("cards", ["AS..5S", "5", "20"])
def test_dealing_opens_its_own_download(page, server, tmp_path, cards):
    page.goto(server.address + "#dealing")
    page.locator("#wanted").fill(cards)
    press(page, "Work it out")
    expect(page.locator("#stack li")).to_have_count(int(cards) if cards.isdigit() else 5)
    stack = " ".join(text.strip() for text in page.locator("#stack li").all_text_contents())
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(tmp_path / "stack.txt")
    page.locator("#deal-form [type=file]").set_input_files(tmp_path / "stack.txt")
    expect(page.locator("#wanted")).to_have_value(stack)
