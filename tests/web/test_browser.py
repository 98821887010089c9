"""Each screen, in a real browser."""

import pytest
from playwright.sync_api import expect

from cardwright import Monte, load
from cardwright.cli import main
from tests.web.actions import press, see_script, to_the_end, write


@pytest.mark.firefox
def test_watch_break_and_watch_it_fail(tricks):
    page, text = tricks, load("final-three").source.replace("shift = 4", "shift = 3")
    press(page, "Prove")
    expect(page.locator("#result")).to_contain_text("Proved for all 33,945,600 cases")
    page.locator("#xray").check()
    page.locator("#player input").fill("15")
    expect(page.locator("#caption")).to_contain_text("X is at 1 + Q in first")
    expect(page.locator(".cm-line.current")).to_have_text("cut Q from second to first")
    expect(page.locator("#table .named")).to_have_count(3)

    write(page, text)
    press(page, "Prove")
    press(page, "Watch it fail")
    expect(page.locator("#player .play")).to_have_text("Pause")
    to_the_end(page)
    expect(page.locator("#caption")).to_contain_text("This time it fails")

    page.reload()
    expect(page.locator("#trick option:checked")).to_have_text("The Final 3 (edited)")
    expect(page.get_by_label("cards moved to the bottom", exact=True)).to_have_value("3")


def test_a_run_with_no_claim_is_not_said_to_work(tricks):
    write(tricks, "pile deck = 1..3\nreverse deck")
    press(tricks, "Be the spectator")
    to_the_end(tricks)
    expect(tricks.locator("#caption")).to_contain_text("That is the end")


def test_errors_are_marked_and_text_stays_text(tricks):
    write(tricks, "pile deck = 1..3\nshuffle dekc")
    expect(tricks.locator(".cm-line.wrong")).to_have_text("shuffle dekc")
    expect(tricks.locator("#notice")).to_contain_text("Did you mean 'deck'?")
    write(tricks, 'say "<img src=x>"\nreport r = "<img src=y>"')
    for button, text in ("Odds", "<img src=y>"), ("Explain", "<img src=x>"):
        press(tricks, button)
        expect(tricks.locator("#result")).to_contain_text(text)
    assert tricks.locator("img").count() == 0


@pytest.mark.firefox
def test_an_explanation_has_its_argument_and_its_picture(tricks):
    press(tricks, "Explain")
    expect(tricks.locator("#result .why")).to_contain_text("38th, 22nd and 6th")
    expect(tricks.locator("#result .why figure svg").first).to_be_visible()
    expect(tricks.locator("#result .do", has_text="Deal 10 cards")).to_be_visible()


def test_repair_and_solve(tricks):
    text = load("final-three").source
    write(tricks, text.replace("shift = 4", "shift = 3"))
    press(tricks, "Repair")
    expect(tricks.locator("#result")).to_contain_text("+ param shift = 4")
    write(tricks, text.replace("param shift = 4", "find shift from 0..10"))
    press(tricks, "Solve")
    press(tricks, "Use this")
    with tricks.expect_download() as download:
        press(tricks, "Save")
    assert download.value.path().read_text(encoding="utf-8") == text


def test_stop(tricks):
    write(tricks, "pile p = standard\nshuffle p\nreport r = p")
    press(tricks, "Prove")
    expect(tricks.locator("#progress")).to_contain_text("tables at once")
    press(tricks, "Stop")
    expect(tricks.locator("#result")).to_have_text("Stopped.")
    expect(tricks.locator("#stop")).to_be_hidden()


def test_files_and_links(tricks, server, tmp_path):
    text = "trick “Aragón”\npile p = [A♠]\n"
    (path := tmp_path / "mine.trick").write_text(text, encoding="utf-16")
    tricks.locator("#file").set_input_files(path)
    see_script(tricks, text)
    with tricks.expect_download() as download:
        press(tricks, "Save")
    assert download.value.path().read_text(encoding="utf-8") == text
    press(tricks, "Copy link")
    expect(tricks.locator("#notice")).to_contain_text("link")
    link = tricks.locator("#shared").input_value()
    tricks.evaluate("localStorage.clear()")
    tricks.goto("about:blank")
    tricks.goto(link)
    see_script(tricks, text)


def test_stored_drafts_and_links_of_version_1(page, server):
    page.goto(server.address + "#script=1.bGV0IHggPSAx")
    see_script(page, "let x = 1")
    page.evaluate("localStorage.setItem('cardwright.1.draft.old', 'let y = 2')")
    page.evaluate("localStorage.setItem('cardwright.1.current', 'old')")
    page.goto("about:blank")
    page.goto(server.address + "#tricks")
    see_script(page, "let y = 2")


@pytest.mark.parametrize("is_served", [True, False])
def test_losing_money_at_monte(page, server, tmp_path, is_served):
    if not is_served:
        assert main(["monte", "--html", str(tmp_path / "monte.html")]) == 0
    page.goto(server.address + "#monte" if is_served else (tmp_path / "monte.html").as_uri())
    expect(page.locator("#curve-summary")).to_contain_text("3rd swap")
    press(page, "80%")
    expect(page.locator("#curve-summary")).to_contain_text("7th swap")
    press(page, "Swap two cards")
    expect(page.locator("#monte-chart circle")).to_have_count(2)
    page.locator("#speed").press("End")
    press(page, "Play a round")
    expect(page.locator("#game-status")).to_contain_text("Where is the ace?")
    page.locator("#game-row .slot:not(:has([data-index=A]))").first.press("Enter")
    expect(page.locator("#bankroll")).to_have_text("45")
    expect(page.locator("#own-accuracy")).to_have_text("too few rounds to tell")
    press(page, "New game")
    press(page, "Undo the new game")
    expect(page.locator("#bankroll")).to_have_text("45")


@pytest.mark.firefox
def test_the_chart_reaches_the_swap_where_the_bet_turns_bad(page, server):
    page.goto(server.address + "#monte")
    expect(page.locator("#monte-why")).to_contain_text("1/3 + 2/3 × (3/5)ᵏ")
    press(page, "95%")
    expect(page.locator("#curve-summary")).to_contain_text("28th swap")
    expect(page.locator("#monte-why")).to_contain_text("after 27 swaps, but 49.19% after 28")
    expect(page.locator("#monte-chart .crossing")).to_have_count(1)


@pytest.mark.parametrize(
    ("question", "paper", "words"),
    [("Prove", "crib sheet", "<table"), ("Explain", "handout", "What you need")],
)
def test_downloading_a_paper(tricks, question, paper, words):
    tricks.locator("#trick").select_option("de-bruijn")
    press(tricks, question)
    with tricks.expect_download() as download:
        press(tricks, f"Download the {paper}")
    assert words in download.value.path().read_text(encoding="utf-8")


def test_the_lone_pages_sums_against_the_library(page, server):
    page.goto(server.address + "#monte")
    game, swaps = Monte("0.7", 4), [(2, 3), (1, 3), (4, 2), (1, 2)]
    call = "async ([name, ...given]) => (await import('/static/monte-alone.js'))[name](...given)"
    beliefs = page.evaluate(call, ["beliefsAlong", {"cards": 4, "start": 2}, 0.7, swaps])
    assert beliefs == [pytest.approx(list(map(float, belief))) for belief in game.beliefs(swaps)]
    rounds = [(2, True)] * 9 + [(3, False)] * 4
    follow = [[float(Monte(f"{step}%").follow(k)) for k in range(4)] for step in range(101)]
    found = page.evaluate(call, ["likeliestAccuracy", {"follow": follow, "reach": 3.3174}, rounds])
    truth = Monte().estimate_accuracy(rounds)
    assert found == pytest.approx({key: getattr(truth, key) for key in found}, abs=0.011)


@pytest.mark.parametrize("screen", ["home", "tricks", "dealing", "routes", "monte"])
def test_nothing_overflows_a_phone(page, server, screen):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{server.address}#{screen}")
    expect(page.locator(f"#{screen}-screen .card").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
