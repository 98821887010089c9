"""The editor's help."""

import pytest
from playwright.sync_api import expect

from tests.web.actions import press, see_script, write


def test_a_move_is_offered_with_its_meaning_and_its_gaps_are_filled(tricks):
    write(tricks, "pile p = 1..3\n")
    tricks.keyboard.type("duc")
    tricks.get_by_role("option", name="duck N in PILE").wait_for()
    tricks.wait_for_timeout(300)  # CodeMirror ignores keys for 75 ms after its list opens
    tricks.keyboard.press("ArrowDown")
    expect(tricks.locator(".cm-completionInfo")).to_contain_text("For example: duck")
    for key in "Enter", "2", "Tab", "p":
        tricks.keyboard.press(key)
    see_script(tricks, "pile p = 1..3\nduck 2 in p")


def test_enter_indents_a_block_and_tab_leaves(tricks):
    write(tricks, "repeat 2:")
    tricks.keyboard.press("Enter")
    assert tricks.locator(".cm-line").last.text_content() == "    "
    tricks.keyboard.press("Tab")
    expect(tricks.get_by_label("Look up a word")).to_be_focused()


@pytest.mark.firefox
def test_a_mistake_is_marked_at_its_word(tricks):
    write(tricks, 'pile deck = 1..3\nreport r = ["🂡", top(dekc)]')
    expect(tricks.locator(".culprit")).to_have_text("dekc")


def test_the_line_that_fails_is_marked(tricks):
    write(tricks, "pile p = 1..3\nclaim top(p) is 2\nreverse p")
    press(tricks, "Prove")
    expect(tricks.locator(".cm-line.wrong")).to_have_text("claim top(p) is 2")
