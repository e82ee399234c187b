import os
import shutil

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connections
from playwright.sync_api import expect

from conventions.deals import solver
from tests.abridged import load_abridged
from tests.browser.tools import DESKTOP, PHONE

# Playwright runs an event loop in the test's thread, where Django would refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

expect.set_options(timeout=15_000)  # A first page may have a whole system to compile.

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
    # The window's own animations are drawn even though nobody sees them.
    "--animation-duration-scale=0",
    "--force-prefers-reduced-motion",
    "--wm-window-animations-disabled",
    # No page lives long enough to repay an optimising compiler.
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode --single-threaded",
]


@pytest.fixture(scope="session")
def playwright(playwright):
    """While its event loop runs, Django has a second set of connections, which nothing closes."""
    yield playwright
    connections.close_all()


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
    """Prefers Chromium's headless shell, which has no window and loads a page in half the time."""
    program = shutil.which("chromium-headless-shell") or chromium
    return {**browser_type_launch_args, "executable_path": program, "args": FLAGS}


@pytest.fixture(scope="session")
def live_server(live_server):
    """Leaves static files to WhiteNoise, so that a browser keeps them from page to page."""
    live_server.thread.httpd.set_app(get_wsgi_application())
    return live_server


@pytest.fixture(autouse=True)
def solver_left_free():
    """The server finishes a batch after its page has closed. The next test must not meet it."""
    yield
    with solver._lock:
        pass


@pytest.fixture
def site(live_server, transactional_db):
    """The address of a running site that holds the bundled systems, abridged."""
    load_abridged()
    return live_server.url


@pytest.fixture
def phone(page):
    """The page at a phone's width. A script error or a blocked asset fails the test.

    No script asks the width, so a scenario is played once, where there is least room, and
    `check_page` looks at its pages at both widths.
    """
    page.set_viewport_size(PHONE)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield page
    assert not faults


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def screen(request, phone):
    """That page at each width, for a scenario whose controls move with the width."""
    phone.set_viewport_size(request.param)
    return phone


@pytest.fixture(scope="session")
def keeping_browser(launch_browser, chromium):
    """Keeps pages alive for Back, as real browsers do. Playwright turns that off."""
    browser = launch_browser(
        executable_path=chromium, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield browser
    browser.close()


@pytest.fixture(params=["browser", "keeping_browser"], ids=["pages reloaded", "pages kept"])
def tab(request, browser_name):
    """A page without, and with, the back/forward cache."""
    with request.getfixturevalue(request.param).new_context() as context:
        yield context.new_page()
