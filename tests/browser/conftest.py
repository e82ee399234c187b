import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe

from explorer.notebooks.delivery import load_bundled

# Playwright runs an event loop in the test's thread, where Django would refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def chromium():
    if path := next(filter(None, map(shutil.which, NAMES)), None):
        return path
    reason = "Browser tests need Chromium on PATH (apt-get install chromium)."
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def browser_type_launch_args(chromium, browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": chromium}


@pytest.fixture
def site(live_server, transactional_db):
    """The address of a running site that holds the bundled systems."""
    load_bundled()
    return live_server.url


@pytest.fixture(params=[1280, 390], ids=["desktop", "phone"])
def screen(request, page):
    """The page at each of the two widths. A script error or a blocked asset fails the test."""
    page.set_viewport_size({"width": request.param, "height": 844})
    page.set_default_timeout(10_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield page
    assert not faults


@pytest.fixture(scope="session")
def keeping_browser(launch_browser):
    """Keeps pages alive for Back, as real browsers do. Playwright turns that off."""
    browser = launch_browser(ignore_default_args=["--disable-back-forward-cache"])
    yield browser
    browser.close()


@pytest.fixture(params=["browser", "keeping_browser"], ids=["pages reloaded", "pages kept"])
def tab(request, browser_name):
    """A page without, and with, the back/forward cache."""
    with request.getfixturevalue(request.param).new_context() as context:
        yield context.new_page()


@pytest.fixture
def check_page():
    """Asserts that axe finds nothing, and that the page does not scroll sideways."""

    def check(page):
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    return check
