"""What axe finds on each screen, light and dark."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.actions import press, write
from tests.web.conftest import lacking

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def serious_faults(page):
    if not AXE.exists():
        lacking("axe, from `npm ci`")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += [
            (scheme, fault["id"], node["target"])
            for fault in page.evaluate("axe.run()")["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
    return found


@pytest.mark.parametrize(
    ("screen", "last_part"),
    [
        ("home", ".tile"),
        ("dealing", "#stack"),
        ("monte", "#monte-chart circle"),
        ("routes", "#route-table .card"),
        ("mixing", "#mix-answer circle"),
    ],
)
def test_a_screen(page, server, screen, last_part):
    page.goto(f"{server.address}#{screen}")
    expect(page.locator(last_part).first).to_be_visible()
    assert serious_faults(page) == []


def test_the_table_in_use(tricks):
    tricks.locator("#xray").check()
    press(tricks, "Explain")
    press(tricks, "Be the spectator")
    for part in ".why", "#asking":
        expect(tricks.locator(part)).to_be_visible()
    assert serious_faults(tricks) == []


def test_the_editor_in_use(tricks):
    write(tricks, "pile deck = 1..3\nshuffle dekc\n")
    tricks.keyboard.type("d")
    expect(tricks.locator(".cm-tooltip-autocomplete")).to_be_visible()
    assert serious_faults(tricks) == []


def test_axe_does_find_a_fault(tricks):
    tricks.locator("#prove").evaluate("button => button.replaceChildren()")
    assert ("light", "button-name", ["#prove"]) in serious_faults(tricks)
