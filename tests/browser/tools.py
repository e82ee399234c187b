"""Checks of a whole page, slow answers, and clicks as a mouse and a finger really make them."""

import time

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

DESKTOP = {"width": 1280, "height": 844}
PHONE = {"width": 390, "height": 844}

# Passes are left in the browser, as they are slow to send.
RUN_AXE = """async (withContrast) => {
    const rules = {"color-contrast": {enabled: withContrast}};
    const {violations} = await axe.run({resultTypes: ["violations"], rules});
    return {violations};
}"""


def check_page(page, phone_scheme="light"):
    """Asserts that axe finds nothing, and that the page does not scroll sideways, at both widths.

    The desktop is light. Contrast, which takes most of axe's time, is checked once for each
    scheme, since no colour changes with the width. The page is left at the phone's width.
    """
    # Unlike `page.evaluate`, this lets Chromium reuse the script that it has compiled.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
    devtools.detach()
    for size, scheme in ((DESKTOP, "light"), (PHONE, phone_scheme)):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        where = f"{page.url} at {size['width']} px"
        with_contrast = size == PHONE or scheme != phone_scheme
        results = AxeResults(page.evaluate(RUN_AXE, with_contrast))
        assert not results.violations_count, f"{where}\n{results.generate_report()}"
        assert page.evaluate("innerWidth") == size["width"]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), where


def open_pane(page, name):
    """Brings up one of the explorer's panes on a phone. A wide screen shows them all."""
    if page.viewport_size == PHONE:
        page.get_by_role("radio", name=name).check()


def hold(page, pattern):
    """Leaves matching requests unanswered. Returns the list that collects their routes."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def until(page, condition):
    """Waits without touching the document, which cannot be asked while the next one loads."""
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(10)


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, point, count):
    """One click. The system numbers the clicks of a double click 1 and 2."""
    page.mouse.move(*point)
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)
