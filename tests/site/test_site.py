"""The built site, with no Cardwright server behind it."""

import json
import shutil
from threading import Event
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from cardwright import load, tricks
from cardwright.cli import main
from cardwright.web.jobs import answer
from cardwright.web.request import Given
from tests.site.hosting import BUILT
from tests.web.actions import press, see_script, to_the_end, write

OWN = 'trick "Mine"\npile p = 1..7\nlet X = top(p)\nrepeat 7:\n    cut p at 3\nclaim top(p) is X'
HOPELESS = "pile p = standard\nshuffle p\nreport r = p"

# Puts requests to one of the site's own workers, past the answers that are ready-made.
ASK_PYTHON = """async (requests) => {
    const main = document.querySelector("script").src;
    const worker = new Worker(new URL("python.js", main), { type: "module" });
    const finished = () => new Promise((done) => {
        let last;
        worker.onmessage = ({ data }) => (data.isFree ? done(last) : (last = data.line));
    });
    await finished();
    const answers = [];
    for (const request of requests) {
        worker.postMessage(JSON.stringify(request));
        answers.push(await finished());
    }
    return answers;
}"""


NOTE_AN_ENDING = """() => {
    const { terminate } = Worker.prototype;
    Worker.prototype.terminate = function () {
        window.ended = true;
        terminate.call(this);
    };
}"""


def build_folder():
    return next(BUILT.glob("build-*")).name


def ask_python(page, host, requests):
    page.goto(host.address)
    lines = page.evaluate(ASK_PYTHON, [{"job": job, "given": given} for job, given in requests])
    return [json.loads(line) for line in lines]


def ask_about(page, script, question, words):
    write(page, script)
    press(page, question)
    expect(page.locator("#result")).to_contain_text(words)


def test_the_catalogue_is_there_before_python_is(page, host):
    python_may_come = Event()
    host.withholds = lambda path: path.endswith(".wasm") and not python_may_come.wait(100)
    page.goto(host.address)
    page.get_by_role("link", name="The Final 3").click()
    expect(page.locator("#table .card")).to_have_count(52)
    to_the_end(page)
    expect(page.locator("#caption")).to_contain_text("The trick has worked")
    for question, words in ("Prove", "33,945,600 cases"), ("Explain", "38th, 22nd and 6th"):
        press(page, question)
        expect(page.locator("#result")).to_contain_text(words)
    for screen, part in {
        "Dealing": "#stack",
        "Routes": "#route-steps",
        "Mixing": "#mix-answer table",
        "Monte": "#monte-chart circle",
    }.items():
        page.get_by_role("link", name=screen, exact=True).click()
        expect(page.locator(part)).to_be_visible()
    expect(page.locator("#python")).to_contain_text("Loading")
    page.wait_for_function("() => document.querySelector('.loading progress').value > 0")
    python_may_come.set()
    expect(page.locator("#python")).to_contain_text("Ready")


def test_verdicts_are_those_of_the_command(page, host, capsys):
    """Kruskal's count is left out, as it runs until its time is up."""
    names = [name for name in tricks() if name != "kruskal"]
    live = ask_python(page, host, [("prove", {"source": load(name).source}) for name in names])
    files = (BUILT / build_folder()).glob("answers/prove-*")
    kept = (json.loads(file.read_text(encoding="utf-8")) for file in files)
    ready = {dict(json.loads(one["request"])[1])["source"]: one["result"] for one in kept}
    for name, found in zip(names, live, strict=True):
        main(["prove", name, "--json"])
        printed = json.loads(capsys.readouterr().out)
        del printed["warnings"]
        for result in found["result"], ready[load(name).source]:
            assert {key: result[key] for key in printed} == printed, name


def test_other_answers_are_those_of_the_full_program(page, host):
    requests = [
        (job, {"source": load(name).source})
        for job, names in {
            "explain": ["final-three", "baby-hummer", "de-bruijn", "monte", "gilbreath-suits"],
            "odds": ["monte", "riffled-top-card"],
        }.items()
        for name in names
    ]
    requests += [("deal", {"pattern": "every:3", "cards": size}) for size in ("41", "10^100")]
    here = [
        json.loads(json.dumps(answer(job, Given(g, lambda *_, **__: 0)))) for job, g in requests
    ]
    assert ask_python(page, host, requests) == here


@pytest.mark.firefox
def test_a_trick_is_written_proved_explained_and_shared_on_a_phone(page, host):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(host.address)
    page.get_by_role("link", name="Write your own").click()
    ask_about(page, OWN, "Prove", "Proved")
    press(page, "Explain")
    expect(page.locator("#result .why")).to_contain_text("your card")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press(page, "Share this run")
    link = page.locator("#shared").input_value()
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(link, wait_until="commit")
    expect(page.locator("#title")).to_have_text("Mine")
    expect(page.locator("#table .card")).to_have_count(7)


def test_inventing_dealing_and_monte(page, host, tmp_path):
    page.goto(host.address + "#new")
    ask_about(page, "find n from 1..9\nclaim n * n is 49", "Solve", "n = 7")
    ask_about(page, "let n = 1\nclaim n is 4", "Repair", "+ let n = 4")
    page.goto(host.address + "#dealing")
    book = Workbook()
    for card in "AH", "2C", "KS":
        book.active.append([card])
    book.save(tmp_path / "mine.xlsx")
    page.locator("#deal-form [type=file]").set_input_files(tmp_path / "mine.xlsx")
    expect(page.locator("#stack li")).to_have_text(["2♣", "A♥", "K♠"])
    page.goto(host.address + "#monte")
    press(page, "Swap two cards")
    expect(page.locator("#monte-chart circle")).to_have_count(2)


def test_routes_and_mixing(page, host):
    page.goto(host.address + "#routes")
    page.get_by_label("antifaros").check()
    press(page, "Go the other way")
    for words in "From Mnemonica", "No route by cuts", "steps or fewer":
        expect(page.locator("#route-answer")).to_contain_text(words)
    press(page, "Go the other way")
    expect(page.locator("#route-answer")).to_contain_text("It takes 4 steps")
    page.goto(host.address + "#mixing")
    page.locator("#mix-cards").fill("312")
    press(page, "Work it out")
    expect(page.locator("#mix-answer")).to_contain_text("11 riffles are enough")


def test_the_group_of_two_shuffles(page, host):
    page.goto(host.address + "#mixing")
    page.get_by_label("In-faro").check()
    page.get_by_role("button", name="Follow the cards").click()
    expect(page.locator("#cycle-answer")).to_contain_text("27064431817106664380040216576000000")


def test_stop_ends_the_job_and_the_page_goes_on(page, host):
    page.goto(host.address + "#new")
    write(page, HOPELESS)
    press(page, "Prove")
    expect(page.locator("#progress")).to_contain_text("tables at once")
    page.evaluate(NOTE_AN_ENDING)
    press(page, "Stop")
    expect(page.locator("#result")).to_have_text("Stopped.")
    page.wait_for_function("() => window.ended", timeout=5_000)
    ask_about(page, OWN, "Prove", "Proved")


def test_the_memory_limit_holds(page, host):
    script = f"let big = {'9' * 3_900}\nlet xs = [big + i for i in 1..900000]"
    [found] = ask_python(page, host, [("run", {"source": script})])
    assert found["error"]["message"] == "Undecided: the memory limit of 600 MB ran out."


HUMMER = """pile p = standard
repeat 10:
    cut p anywhere
    turn over 2 of p
claim count(face_up(p[i]) for i in 1..52 by 2) is count(face_up(p[i]) for i in 2..52 by 2)"""
RECORD = """(line) => {
    window.said = [];
    const note = (changes) => said.push(...changes.map((one) => one.addedNodes[0]?.data));
    new MutationObserver(note).observe(line, { childList: true });
}"""


def test_theorems_are_proved_and_their_prover_is_kept_for_offline(page, host):
    page.goto(host.address + "#trick/free-cut")
    expect(page.locator("#python")).to_contain_text("offline")
    host.withholds = lambda path: True
    page.locator("#progress").evaluate(RECORD)  # from the cache, it loads in a flash
    page.get_by_role("button", name="For which numbers?").first.click()
    expect(page.locator("#result")).to_contain_text("up to 26 cards")
    assert "Loading the theorem prover: 100%" in page.evaluate("window.said")
    page.get_by_text("The script", exact=True).click()
    ask_about(page, HUMMER, "Prove", "Proved")


def test_every_licence_is_there_and_nothing_needless():
    licences = (BUILT / "licences.txt").read_text("utf-8")
    for words in "Mozilla Public License", "PYTHON SOFTWARE", "Microsoft", "NumPy", "w3c-keyname":
        assert words in licences
    names = ZipFile(BUILT / build_folder() / "cardwright.zip").namelist()
    assert not [name for name in names if "lark/tools" in name or "pyinstaller" in name]


@pytest.mark.parametrize("trouble", ["redirects", "stalls"])
def test_a_host_that_redirects_or_stalls_does_not_break_a_kept_site(page, host, trouble):
    page.goto(host.address)
    expect(page.locator("#python")).to_contain_text("offline")
    setattr(host, trouble, True)
    page.goto("about:blank")
    page.goto(host.address)
    expect(page.locator(".tile").first).to_be_visible()


def test_a_script_from_a_link_is_only_data(page, host):
    text = "''');import js;js.close()#</script><img src=x onerror=alert(1)>`$1"
    script = f'trick "{text}"\nsay "{text}"\nchoose n from 1..2\nreport r = "{text}"'
    page.goto(host.address + "#new")
    write(page, script)
    press(page, "Copy link")
    friend = page.context.new_page()
    friend.goto(page.locator("#shared").input_value())
    expect(friend.locator("#title")).to_have_text(text)
    for question in "Odds", "Explain":
        press(friend, question)
        expect(friend.locator("#result")).to_contain_text("<img src=x onerror=alert(1)>")
    assert friend.locator("img").count() == 0


def test_it_works_offline_and_a_new_build_keeps_the_draft(page, host, tmp_path):
    def reload():
        page.goto("about:blank")
        page.goto(host.address + "#tricks")
        see_script(page, OWN)
        return page.locator("script").get_attribute("src").split("/")[0]

    page.goto(host.address + "#new")
    write(page, OWN)
    expect(page.locator("#python")).to_contain_text("offline")

    old, host.folder = build_folder(), tmp_path / "site"
    shutil.copytree(BUILT, host.folder, copy_function=shutil.copy)
    (host.folder / old).rename(host.folder / "build-next")
    for file in [host.folder / "index.html", *host.folder.glob("**/*.js")]:
        file.write_bytes(file.read_bytes().replace(old.encode(), b"build-next"))

    for build, is_online in (old, False), ("build-next", True), ("build-next", False):
        host.withholds = lambda path, is_online=is_online: not is_online
        assert reload() == build
        press(page, "Prove")
        expect(page.locator("#result")).to_contain_text("Proved")
        expect(page.locator("#python")).to_contain_text("offline")


def test_a_prover_that_does_not_come_is_reported_and_tried_again(browsers, host):
    host.withholds = lambda path: path.endswith(".wasm")
    page = browsers("chromium").new_page()
    page.goto(host.address + "#new")
    ask_about(page, OWN, "Prove", "did not load")
    host.withholds = lambda path: False
    ask_about(page, OWN, "Prove", "Proved")
    page.close()
