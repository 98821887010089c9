"""What a visitor does."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def to_the_end(page, player="#player"):
    page.locator(f"{player} input").press("End")


def write(page, script):
    page.locator(".cm-content").wait_for(state="attached")
    if not page.locator("#script").evaluate("(panel) => panel.open"):
        page.locator("#script > summary").click()
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.press("Delete")
    page.keyboard.insert_text(script)


def see_script(page, script):
    expect(page.locator(".cm-line")).to_have_text(script.split("\n"))


def go_back(page):
    """In Firefox, Playwright's own waits for a page to load, and none does."""
    before = page.evaluate("location.hash")
    page.evaluate("history.back()")
    page.wait_for_function("(before) => location.hash !== before", arg=before)


def let_settle(page):
    """Cards glide to their places, so they are measured only once they lie still."""
    page.evaluate("""async () => {
        while (document.getAnimations().length) await new Promise(requestAnimationFrame);
    }""")
