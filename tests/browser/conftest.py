import os
import shutil

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.core.wsgi import get_wsgi_application

from explorer.notebooks.delivery import load_bundled

# Playwright runs an event loop in the test's thread, where Django would refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

NAMES = ("chromium", "chromium-browser", "google-chrome")

# This list replaces Playwright's own, so it begins with those of Playwright's that matter here.
FEATURES_OFF = (
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
    "Translate",
    # Each of these starts a process for every window, or builds a frame for every page.
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
)
FLAGS = [
    f"--disable-features={','.join(FEATURES_OFF)}",
    # Without a graphics card, Chromium would emulate one.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # No page lives long enough to repay an optimising compiler.
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode --single-threaded",
]

# Passes are left in the browser, as they are slow to send.
RUN_AXE = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"]});
    return {violations};
}"""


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
    return {**browser_type_launch_args, "executable_path": chromium, "args": FLAGS}


@pytest.fixture(scope="session")
def live_server(live_server):
    """Leaves static files to WhiteNoise, so that a browser keeps them from page to page."""
    live_server.thread.httpd.set_app(get_wsgi_application())
    return live_server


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
        # Unlike `page.evaluate`, this lets Chromium reuse the script that it has compiled.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
        devtools.detach()
        results = AxeResults(page.evaluate(RUN_AXE))
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    return check
