"""The static site, on loopback and with an empty cache, against the installed command."""

import gzip
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright
from timing import Scorecard, best_of

from cardwright import load

sys.path.append(str(Path(__file__).parent.parent))
from tests.site.hosting import BUILT, hosting

SCRIPT = load("final-three").source + "# changed, so that no answer is ready-made\n"


def seconds_to(browser, address, visit):
    page = browser.new_page()
    page.context.add_init_script(f"localStorage['cardwright.1.draft.mine'] = {SCRIPT!r}")
    start = perf_counter()
    page.goto(address, wait_until="commit")
    visit(page)
    seconds = perf_counter() - start
    page.context.close()
    return seconds


def see_the_gallery(page):
    page.wait_for_function("() => document.querySelector('.tile')")


def prove(page):
    page.locator("#prove").click()
    page.wait_for_function("() => document.querySelector('#result .proved')")


if __name__ == "__main__":
    card = Scorecard()
    files = [file.read_bytes() for file in BUILT.rglob("*") if file.is_file()]
    card.note("the folder", sum(map(len, files)) / 1e6, "MB")
    card.note("… with gzip", sum(len(gzip.compress(file)) for file in files) / 1e6, "MB")
    with TemporaryDirectory() as folder, hosting() as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        (path := Path(folder, "mine.trick")).write_text(SCRIPT, encoding="utf-8")
        command = [sys.executable, "-m", "cardwright", "prove", path]
        installed = best_of(5, lambda: subprocess.run(command, check=True, capture_output=True))
        gallery, proof = (
            statistics.median(seconds_to(browser, host.address + at, visit) for _ in range(5))
            for at, visit in (("", see_the_gallery), ("#trick/mine", prove))
        )
    card.at_most("the gallery is on the screen", gallery, 1, "s")
    detail = f"{proof:.1f} s against {installed:.2f} s"
    card.note("a first proof, against the command", proof / installed, "x", detail)
    card.finish()
