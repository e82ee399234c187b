import pytest


@pytest.fixture
def stored(transactional_db, settings, tmp_path):
    """The test database, outside any transaction, with a data directory to keep backups in."""
    settings.DATA_DIR = tmp_path
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUCTION_EXPLORER_DATA", str(tmp_path))
        yield tmp_path
