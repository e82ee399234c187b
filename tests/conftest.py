import gc

import hypothesis
import pytest

from explorer.models import Notebook
from tests.abridged import load_abridged

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# A full collection visits every module and every compiled system, so make it rare.
gc.set_threshold(20_000, 10, 100)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def strong_club(db):
    """Loads the bundled systems, abridged."""
    load_abridged()
    return Notebook.objects.get(slug="strong-club")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What changed compares every edit, however slow the machine."""
    monkeypatch.setattr("explorer.pages.changes.COMPARING_SECONDS", float("inf"))
