import os
from contextlib import ExitStack
from itertools import count

import pytest

from tests.servers import Site, scratch_database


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


@pytest.fixture
def stored(transactional_db, settings, tmp_path):
    """The test database, outside any transaction, with a data directory to keep backups in."""
    settings.DATA_DIR = tmp_path
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUCTION_EXPLORER_DATA", str(tmp_path))
        yield tmp_path
