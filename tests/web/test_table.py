"""The cards themselves, and being fooled by them."""

import pytest
from playwright.sync_api import expect

from tests.web.actions import press, see_script, to_the_end, write

# Notes how many cards each pile has, whenever that changes.
WATCH_THE_PILES = """() => {
    window.seen = [];
    const labels = document.querySelector("#table > div");
    new MutationObserver(() => {
        const now = [...labels.children].map((label) => label.textContent).join(", ");
        if (now !== seen.at(-1)) seen.push(now);
    }).observe(labels, { childList: true });
}"""


def lay_out(page, script, cards):
    write(page, script)
    expect(page.locator("#table .card")).to_have_count(cards)


@pytest.mark.firefox
def test_a_card_that_is_only_thought_of_is_found(page, server):
    page.goto(server.address + "#trick/twenty-one")
    page.locator("#pace").select_option("Quick")
    press(page, "Be the spectator")
    expect(page.locator("#table .up")).to_have_count(21)
    press(page, "I have it in mind")
    for _ in range(3):
        expect(page.locator("#asking")).to_be_hidden()
        expect(page.locator("#asking")).to_be_visible()
        expect(page.locator("#table .named")).to_have_count(0)
        place = page.get_by_role("img", name="the 9 of hearts,").get_attribute("aria-label")
        press(page, f"The {place.split()[0]} pile")
    expect(page.locator("#caption")).to_contain_text("nine of hearts")


@pytest.mark.parametrize(
    ("move", "on_the_way"),
    [
        ("deal 2 from p to a", ["p · 4, ", "p · 3, a · 1", "p · 2, a · 2"]),
        ("cut p at 3", ["p · 4, ", "p · 1, (right hand) · 3"]),
    ],
)
def test_a_deal_goes_card_by_card_and_a_cut_in_a_block(tricks, move, on_the_way):
    lay_out(tricks, f"pile p = 1..4\n{move}", 4)
    tricks.evaluate(WATCH_THE_PILES)
    press(tricks, "Step forward")
    expect(tricks.locator("#caption")).to_contain_text("That is the end")
    assert tricks.evaluate("seen")[: len(on_the_way)] == on_the_way


@pytest.mark.firefox
def test_a_deck_is_squared_until_it_is_spread_and_its_courts_have_pictures(tricks):
    def width():
        boxes = tricks.locator("#table .card").evaluate_all(
            "cards => cards.map((card) => new DOMMatrix(card.style.transform).e)"
        )
        return max(boxes) - min(boxes)

    assert width() < 25
    tricks.locator("#xray").check()
    assert width() > 200
    tricks.wait_for_function(
        "() => [...document.querySelectorAll('#table .court')].filter((c) => c.naturalWidth)"
        ".length === 12"
    )


def test_long_numbers_are_not_covered(tricks):
    tricks.set_viewport_size({"width": 360, "height": 740})
    tricks.emulate_media(reduced_motion="reduce")
    lay_out(tricks, "pile p = 99981..100020", 40)
    tricks.locator("#xray").check()
    boxes = "all => all.map((one) => one.getBoundingClientRect().toJSON())"
    cards = tricks.locator("#table .card").evaluate_all(boxes)
    numbers = tricks.locator("#table .index").evaluate_all(boxes)
    assert min(number["height"] for number in numbers) >= 12
    for over, number in zip(cards, numbers[1:], strict=False):
        assert number["left"] >= over["right"] or number["top"] >= over["bottom"]


def test_the_spectator_is_shown_a_card_until_they_have_it(tricks):
    tricks.locator("#trick").select_option("baby-hummer")
    press(tricks, "Be the spectator")
    expect(tricks.locator("#asking")).to_contain_text("Remember it.")
    expect(tricks.locator("#caption")).to_contain_text("Your card is the 4 of diamonds.")
    expect(tricks.locator("#table .up")).to_have_attribute(
        "aria-label", "packet 4: the 4 of diamonds, face up"
    )
    press(tricks, "I have it")
    expect(tricks.locator("#asking")).to_contain_text("Cut the packet")


def test_a_cut_is_made_by_touch_and_says_which_turn_it_is(tricks):
    lay_out(tricks, "pile p = 1..9\nrepeat 2:\n    cut p anywhere", 9)
    press(tricks, "Be the spectator")
    expect(tricks.locator("#asking")).to_contain_text("(1 of 2)")
    tricks.get_by_role("img", name="p 4:").dispatch_event("click")
    expect(tricks.locator("#asking")).to_contain_text("(2 of 2)")
    tricks.locator("#xray").check()
    expect(tricks.get_by_role("img", name="p 1: the 4,")).to_have_count(1)


def test_a_failure_quotes_no_script(tricks):
    lay_out(tricks, "pile deck = [AS, KH]\nlet X = top(deck)\nclaim position(X, deck) is 2", 2)
    words = "Your card is not at position 2 of the deck."
    to_the_end(tricks)
    expect(tricks.locator("#caption")).to_contain_text(words)
    press(tricks, "Prove")
    expect(tricks.locator("#result")).to_contain_text(words)


@pytest.mark.firefox
def test_solutions_stream_in_and_any_can_be_used(tricks):
    script = "find a from 1..9000\nfind b from 1..9000\nclaim a * b is 1 or a * b is 5 * a"
    write(tricks, script)
    press(tricks, "Solve")
    expect(tricks.locator(".solution").nth(1)).to_contain_text("a = 1, b = 5")
    press(tricks, "Stop")
    expect(tricks.locator("#result")).to_contain_text("so far")
    tricks.get_by_role("button", name="Use this").nth(1).click()
    expect(tricks.locator(".cm-content")).to_contain_text("param b = 5")
    press(tricks, "Undo")
    see_script(tricks, script)
    expect(tricks.locator(".solution").first).to_contain_text("a = 1, b = 1")


@pytest.mark.firefox
def test_a_slow_press_is_not_lost_when_an_edit_shortens_the_page(tricks):
    tricks.set_viewport_size({"width": 390, "height": 844})
    held = []
    tricks.route("**/api/check", lambda route: held.append(route))
    with tricks.expect_request("**/api/check"):
        write(tricks, "find a from 1..9\nclaim a is 5")
    tricks.locator("#solve").hover()
    tricks.mouse.down()
    with tricks.expect_response("**/api/check"):
        held.pop().continue_()
    tricks.wait_for_timeout(500)
    tricks.mouse.up()
    expect(tricks.locator(".solution")).to_contain_text("a = 5")


def test_the_reference_is_beside_the_script(tricks):
    tricks.get_by_label("Look up a word").fill("monge")
    expect(tricks.locator("#reference dt")).to_have_text(["monge PILE"])
    editor, words = (tricks.locator(part).bounding_box() for part in ("#editor", "#reference"))
    assert words["x"] > editor["x"] + editor["width"]
