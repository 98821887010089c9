"""The page shows nothing stale or cut short, and a game survives a slip."""

import signal
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from cardwright.cli import main
from tests.web.actions import let_settle, press, write
from tests.web.conftest import serving

TWO_CHOICES = "pile p = 1..3\nchoose a from 1..3\nchoose b from 1..4\nassume a is not 1"


def choose(page, label):
    page.locator("#asking").get_by_role("button", name=label, exact=True).click()


def be_asked(page, words):
    expect(page.locator("#asking:visible")).to_contain_text(words)


def start_game(page, script, first_question):
    write(page, script)
    press(page, "Be the spectator")
    be_asked(page, first_question)


def cut_off(page):
    page.route("**/api/*", lambda route: route.abort("connectionaborted"))


def test_a_choice_that_leads_nowhere_can_be_taken_back(tricks):
    start_game(tricks, TWO_CHOICES, "from 1 to 3")
    choose(tricks, "1")
    be_asked(tricks, "from 1 to 4")
    choose(tricks, "2")
    expect(tricks.locator("#notice")).to_contain_text("take back an earlier choice")
    press(tricks, "Take back my choice")
    be_asked(tricks, "from 1 to 3")
    expect(tricks.locator("#notice")).to_be_empty()
    expect(tricks.locator("#take-back")).to_be_hidden()


def test_a_double_click_is_one_choice(tricks):
    start_game(tricks, TWO_CHOICES, "from 1 to 3")
    button = tricks.locator("#asking").get_by_role("button", name="2", exact=True)
    button.click()
    be_asked(tricks, "from 1 to 4")
    button.dispatch_event("click", {"detail": 2})
    press(tricks, "Odds")
    expect(tricks.locator("#result .headline")).to_be_visible()
    be_asked(tricks, "from 1 to 4")


def test_stopping_a_question_leaves_the_game_alone(tricks):
    start_game(
        tricks, "choose a from 1..3\npile p = standard\nshuffle p\nreport r = p", "from 1 to 3"
    )
    press(tricks, "Odds")
    press(tricks, "Stop")
    expect(tricks.locator("#result")).to_have_text("Stopped.")
    be_asked(tricks, "from 1 to 3")


def test_every_option_can_be_chosen_or_the_page_says_so(tricks):
    start_game(tricks, "choose n from 100..999\nchoose m from 1..5000", "from 100 to 999")
    tricks.get_by_label("Your choice").select_option(label="999")
    choose(tricks, "Choose")
    be_asked(tricks, "The first 2,000 of 5,000 are listed")
    tricks.locator("#xray").check()
    expect(tricks.locator("#caption")).to_contain_text("999")


def test_a_turn_of_a_loop_is_not_given_the_sizes_after_the_last(tricks):
    write(tricks, "pile d = 1..9\nchoose k from 2..5\nrepeat k:\n    deal 1 from d to e")
    tricks.locator("#xray").check()
    expect(tricks.locator("#caption")).to_contain_text("d has 9")
    for step in "call it k", "Round 1", "Deal 1", "Round 2":
        press(tricks, "Step forward")
        expect(tricks.locator("#caption")).to_contain_text(step)
        assert "9 - k" not in tricks.locator("#caption").inner_text()


def test_a_long_crib_is_shown_and_printed_whole(tricks):
    write(tricks, "choose n from 1..150\nobserve 2 * n\nclaim knows(n)")
    press(tricks, "Prove")
    expect(tricks.locator(".crib tr")).to_have_count(151)
    tricks.emulate_media(media="print")
    assert tricks.locator("#result").evaluate("(box) => box.scrollHeight <= box.clientHeight")


def test_a_spread_shows_all_of_its_bars_and_its_mean(tricks):
    write(tricks, "pile d = standard\nshuffle d\nreport place = position(AS, d)")
    press(tricks, "Odds")
    expect(tricks.locator("#result")).to_contain_text("On average it is 53/2 (26.5).")
    expect(tricks.locator("#result rect")).to_have_count(52)
    expect(tricks.locator("#result rect").last).to_be_in_viewport()


def test_a_broken_script_has_no_cards(tricks):
    write(tricks, "shuffle")
    expect(tricks.locator("#table .card")).to_have_count(0)


def test_a_deal_does_not_play_on_under_an_error(page, server):
    page.goto(server.address + "#dealing")
    press(page, "Work it out")
    expect(page.locator("#deal-player .play")).to_have_text("Pause")
    page.locator("#pattern").fill("nonsense")
    press(page, "Work it out")
    expect(page.locator("#deal-table .card")).to_have_count(0)
    expect(page.locator("#deal-player .play")).to_have_text("Play")


def test_advice_is_for_the_page(tricks):
    write(tricks, "find n from 1..3\nclaim n is 2")
    press(tricks, "Prove")
    expect(tricks.locator("#result")).to_contain_text("has no value. Press Solve")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("pile p = 1..3\nclaim size(p) is 99", "Numbers in a claim or an assume are left alone"),
        ("let n = 1\nclaim n > 1", "it also works with 3..53"),
    ],
)
def test_what_repair_says(tricks, script, words):
    write(tricks, script)
    press(tricks, "Repair")
    expect(tricks.locator("#result")).to_contain_text(words)
    assert tricks.locator(".diff").count() < 2


def test_an_outage_is_forgotten_when_it_is_over(tricks):
    cut_off(tricks)
    press(tricks, "Prove")
    expect(tricks.locator("#notice")).to_contain_text("not answering")
    tricks.get_by_role("link", name="Monte", exact=True).click()
    expect(tricks.locator("#monte-screen .outage")).to_be_visible()
    tricks.unroute("**/api/*")
    press(tricks, "Try again")
    expect(tricks.locator("#eye-row .card")).to_have_count(3)
    expect(tricks.locator(".outage")).to_have_count(0)
    expect(tricks.locator("#notice")).to_be_empty()


def test_a_server_that_is_stopped_is_not_blamed_on_time_or_memory(browsers):
    with serving() as server:
        page = browsers("chromium").new_page()
        page.goto(server.address + "#new")
        write(page, "pile p = standard\nshuffle p\nreport r = p")
        press(page, "Prove")
        expect(page.locator("#progress")).to_contain_text("tables at once")
        server.send_signal(signal.SIGINT)
        expect(page.locator("#result")).to_contain_text("Cardwright was stopped")
        page.close()


def test_another_accuracy_starts_the_swaps_again_while_the_slider_is_held(page, server):
    page.goto(server.address + "#monte")
    expect(page.locator("#monte-chart circle")).to_have_count(1)
    page.locator("#swap").click()
    expect(page.locator("#monte-chart circle")).to_have_count(2)
    page.locator("#accuracy").evaluate(
        "(slider) => { slider.value = slider.max; slider.dispatchEvent(new Event('input')) }"
    )
    expect(page.locator("#curve-summary")).to_contain_text("At 100%")
    expect(page.locator("#monte-chart circle")).to_have_count(1)


def test_seven_monte_cards_do_not_overlap_on_a_phone(page, tmp_path):
    assert main(["monte", "--cards", "7", "--html", str(tmp_path / "monte.html")]) == 0
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((tmp_path / "monte.html").as_uri())
    expect(page.locator("#eye-row .card")).to_have_count(7)
    let_settle(page)
    boxes = [card.bounding_box() for card in page.locator("#eye-row .card").all()]
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(boxes))


def test_an_answer_that_cannot_be_is_refused_at_the_table(page, server):
    page.goto(server.address + "#trick/twenty-one")
    page.locator("#pace").select_option("Quick")
    press(page, "Be the spectator")
    press(page, "I have it in mind")
    for _ in range(3):
        expect(page.locator("#asking")).to_be_hidden()
        press(page, "The right pile")
    expect(page.locator("#caption")).to_contain_text("does not fit your earlier answers")


def test_a_trick_from_the_gallery_opens_with_its_secret_hidden(tricks):
    tricks.locator("#xray").check()
    tricks.get_by_role("link", name="Tricks", exact=True).click()
    tricks.get_by_role("link", name="The clock trick").click()
    expect(tricks.locator("#title")).to_have_text("The clock trick")
    expect(tricks.locator("#editor")).to_be_hidden()
    expect(tricks.locator("#xray")).not_to_be_checked()


def test_the_buttons_stay_put_while_a_trick_is_being_checked(page, server):
    waiting = []
    page.route("**/api/check", lambda route: waiting.append(route))
    with page.expect_request("**/api/check"):
        page.goto(server.address + "#trick/twenty-one")
    before = page.locator("#spectate").bounding_box()
    page.unroute("**/api/check")
    expect(page.locator("#table .card")).to_have_count(21)
    assert page.locator("#spectate").bounding_box() == before


def test_a_late_list_of_steps_does_not_move_the_step_in_hand(page, server):
    waiting = []
    page.clock.install(time=0)
    page.route("**/api/steps", lambda route: waiting.append(route))
    with page.expect_request("**/api/steps"):
        page.goto(server.address + "#new")
    page.clock.pause_at(3_600)  # so that the old list comes before a new one is asked for
    page.locator("#step-words").fill("Take nine cards")
    page.keyboard.press("Enter")
    expect(page.locator("#step-words")).to_have_value("")
    with page.expect_response("**/api/steps"):
        page.unroute("**/api/steps")
    page.wait_for_timeout(500)
    page.clock.resume()
    expect(page.locator("#step-list li")).to_have_count(2)
    page.locator("#step-words").fill("Look at the top card")
    press(page, "Add it")
    expect(page.locator("#step-list li")).to_have_count(4)
