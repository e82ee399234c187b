import gc
import os
from contextlib import ExitStack
from itertools import count
from random import Random

import hypothesis
import pytest

from explorer.models import Notebook
from tests.abridged import load_abridged
from tests.servers import Site, scratch_database

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# A full collection visits every module and every compiled system, so make it rare.
gc.set_threshold(20_000, 10, 100)


def pytest_addoption(parser):
    parser.addoption("--seed", default="0", help="Gives every test other deals and tokens.")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def seeded(request, monkeypatch):
    """A test gets the same deals and tokens on every run. `secrets` and NumPy both draw on this."""
    seed = f"{request.config.getoption('seed')} {request.node.nodeid}"
    monkeypatch.setattr("random._urandom", Random(seed).randbytes)


@pytest.fixture
def strong_club(db):
    """Loads the bundled systems, abridged."""
    load_abridged()
    return Notebook.objects.get(slug="strong-club")


@pytest.fixture
def new_site(tmp_path):
    """Makes empty sites: on PostgreSQL if the tests are given a DATABASE_URL, else on SQLite."""
    numbers = count()
    with ExitStack() as stack:

        def make(**env):
            url = stack.enter_context(scratch_database(os.environ.get("DATABASE_URL")))
            usual = {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "tests.hosting.server_settings"}
            return Site(tmp_path / f"site{next(numbers)}", **usual | env)

        yield make


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What changed compares every edit, however slow the machine."""
    monkeypatch.setattr("explorer.pages.changes.COMPARING_SECONDS", float("inf"))
