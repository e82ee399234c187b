import os
import shutil

import pytest

from explorer.bundled import load_bundled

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
