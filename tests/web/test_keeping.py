"""Nothing that a visitor has written or won is lost."""

import pytest
from playwright.sync_api import expect

from tests.web.actions import press, see_script, write

FALSE_TRICK = "pile p = 1..3\nclaim top(p) is 1\nclaim top(p) is 2"
REFUSE_WRITES = "Storage.prototype.setItem = () => { throw new Error('full') }"


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator(".cm-content")).to_have_text(page.locator(".cm-content").text_content())
    return tab


def test_a_draft_follows_what_another_tab_writes(tricks):
    write(tricks, "let a = 1")
    write(second_tab(tricks), "let a = 1\nlet b = 2")
    see_script(tricks, "let a = 1\nlet b = 2")


def test_two_tabs_that_write_at_once_both_keep_their_lines(tricks):
    write(tricks, "let a = 1")
    # A write that this tab is not told about.
    tricks.evaluate("localStorage.setItem('cardwright.1.draft.final-three', 'let theirs = 2')")
    write(tricks, "let mine = 3")
    expect(tricks.locator("#parted")).to_contain_text("kept as “final-three 2”")
    kept = tricks.evaluate("Object.values(localStorage)")
    assert {"let theirs = 2", "let mine = 3"} <= set(kept)


def test_without_storage_the_warning_stays_and_so_does_the_draft(tricks):
    tricks.evaluate(f"() => {{ {REFUSE_WRITES} }}")
    write(tricks, "pile p = 1..3")
    expect(tricks.locator("#table .card")).to_have_count(3)
    expect(tricks.locator("#unkept")).to_be_visible()
    for name in "clock", "final-three":
        tricks.locator("#trick").select_option(name)
    see_script(tricks, "pile p = 1..3")


def test_a_reload_after_sharing_shows_the_latest_text(tricks):
    press(tricks, "Copy link")
    write(tricks, "let later = 1")
    tricks.reload()
    see_script(tricks, "let later = 1")


def test_naming_a_draft(tricks):
    write(tricks, "let a = 1")
    for name in "clock", "<b>Mine</b>":
        tricks.once("dialog", lambda dialog, name=name: dialog.accept(name))
        press(tricks, "Rename")
        if name == "clock":
            expect(tricks.locator("#notice")).to_contain_text("already a trick called “clock”")
    tricks.reload()
    expect(tricks.locator("#trick option:checked")).to_have_text("<b>Mine</b>")
    see_script(tricks, "let a = 1")
    expect(tricks.locator("option[value=final-three]")).to_have_text("The Final 3")


def test_renaming_with_no_room_keeps_the_stored_draft(tricks):
    write(tricks, "let a = 1")
    tricks.evaluate(f"() => {{ {REFUSE_WRITES} }}")
    tricks.once("dialog", lambda dialog: dialog.accept("Mine"))
    press(tricks, "Rename")
    expect(tricks.locator("#notice")).to_contain_text("keeps its old name")
    assert "let a = 1" in tricks.evaluate("Object.values(localStorage)")


def test_a_link_cut_anywhere_is_refused(tricks):
    write(tricks, FALSE_TRICK)
    press(tricks, "Copy link")
    link = tricks.locator("#shared").input_value()
    hashes = [link[link.index("#") : end] for end in range(link.index("=") + 1, len(link) + 1)]
    opened = tricks.evaluate(
        """async (hashes) => {
            const { linkedScript } = await import("/static/links.js");
            return hashes.map((hash) => { try { return linkedScript(hash).source } catch {} });
        }""",
        hashes,
    )
    assert opened == [None] * (len(hashes) - 1) + [FALSE_TRICK]
    tricks.goto(link[:-24])
    expect(tricks.locator("#refusal")).to_contain_text("That link is damaged")


@pytest.mark.parametrize(
    ("ending", "words"), [("1.bGV0IHggPSAx", "Check the end"), ("3.x", "a newer Cardwright")]
)
def test_links_of_other_versions(tricks, server, ending, words):
    tricks.goto(f"{server.address}#script={ending}")
    expect(tricks.get_by_text(words)).to_be_visible()


def test_dealing_outlasts_a_reload(page, server):
    page.goto(server.address + "#dealing")
    page.locator("#pattern").fill("DU")
    page.locator("#wanted").fill("5")
    press(page, "Work it out")
    page.reload()
    expect(page.locator("#stack")).to_contain_text("1 5 2 4 3")


def test_the_monte_record_outlasts_a_reload_and_ends_when_the_money_does(page, server):
    page.goto(server.address + "#monte")
    expect(page.locator("#bankroll")).to_have_text("50")
    page.locator("#speed").fill("10")
    page.locator("#game-swaps").fill("1")
    press(page, "Play a round")
    expect(page.locator("#game-status")).to_contain_text("Where is the ace?")
    page.locator("#game-row .slot:not(:has([data-index=A]))").first.press("Enter")
    page.reload()
    expect(page.locator("#rounds")).to_have_text("0 of 1")
    page.evaluate(
        """() => {
            const key = Object.keys(localStorage).find((key) => key.includes("monte"));
            localStorage.setItem(key, JSON.stringify(Array(10).fill([1, false])));
        }"""
    )
    page.reload()
    expect(page.locator("#own-accuracy")).to_have_text("0%")
    expect(page.locator("#bankroll")).to_have_text("0")
    expect(page.locator("#play-round")).to_be_disabled()
    press(page, "New game")
    expect(page.locator("#bankroll")).to_have_text("50")
    expect(page.locator("#play-round")).to_be_enabled()
