import os
import re
import shutil
from contextlib import contextmanager

import pytest

from tests.helpers import command_running

PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}


def lacking(what):
    missing = pytest.fail if os.environ.get("CARDWRIGHT_REQUIRE_BROWSER") else pytest.skip
    missing(f"this test needs {what}")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox"):
        metafunc.parametrize("make", list(PROGRAMS))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browsers" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


@pytest.fixture
def make():
    return "chromium"


@contextmanager
def serving():
    with command_running("serve", "--port", "0", "--no-browser") as server:
        server.address = re.search(r"http\S+", server.stdout.readline())[0]
        yield server


@pytest.fixture(scope="session")
def server():
    with serving() as process:
        yield process


@pytest.fixture(scope="session")
def browsers():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    started = {}

    def start(make):
        path = next(filter(None, map(shutil.which, PROGRAMS[make])), None)
        if path is None:
            lacking(f"{make} on the PATH")
        if make == "firefox":
            return playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        quiet = ["--disable-background-networking", "--disable-component-update"]
        return playwright.chromium.launch(executable_path=path, args=quiet)

    with sync_playwright() as playwright:
        yield lambda make: started.get(make) or started.setdefault(make, start(make))


@contextmanager
def watched_page(browser, address):
    """A page that fails its test on any console error or outside request, as do its other tabs."""
    context, faults = browser.new_context(), []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("page", lambda page: page.on("pageerror", lambda error: faults.append(str(error))))
    own = (address, "file:", "data:", "blob:")
    context.on("request", lambda one: one.url.startswith(own) or faults.append(one.url))
    yield context.new_page()
    context.close()
    # Tests make an outage by aborting requests for this reason, which the browser logs.
    assert [fault for fault in faults if "ERR_CONNECTION_ABORTED" not in fault] == []


@pytest.fixture
def page(browsers, make, server):
    with watched_page(browsers(make), server.address) as page:
        yield page


@pytest.fixture
def tricks(page, server):
    from playwright.sync_api import expect

    page.goto(server.address + "#tricks")
    expect(page.locator("#table .card")).to_have_count(52)
    page.locator("#pace").select_option("Quick")
    page.get_by_text("The script", exact=True).click()
    return page
