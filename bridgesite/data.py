"""The data directory, which holds the database, the secret key and the collected static files."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

SQLITE_FILE, KEY_FILE, LOCK_FILE = OWN_FILES = "db.sqlite3", "secret-key", "lock"


def directory() -> Path:
    if named := os.environ.get("AUCTION_EXPLORER_DATA"):
        return Path(os.path.expanduser(named)).resolve()  # noqa: PTH111 (Path's raises for ~typo)
    return platformdirs.user_data_path("auction-explorer", appauthor=False)


def database_url() -> str:
    """Empty if the database is the SQLite file in this directory."""
    return os.environ.get("DATABASE_URL", "").strip()


def lock() -> FileLock:
    return FileLock(directory() / LOCK_FILE, mode=0o600)


def _stored_key() -> str:
    path = directory() / KEY_FILE
    return path.read_text("utf-8").strip() if os.access(path, os.F_OK) else ""


def secret_key() -> str:
    """The stored key. Before `prepare`, a passing one, so that loading settings writes nothing."""
    return _stored_key() or secrets.token_urlsafe(50)


def prepare() -> None:
    """Create the directory and the secret key, readable by their owner alone."""
    directory().mkdir(mode=0o700, parents=True, exist_ok=True)
    # Made here because SQLite would let everyone read it, and the directory may not be ours.
    if not database_url() and not (database := directory() / SQLITE_FILE).exists():
        if (log := Path(f"{database}-wal")).exists() and log.stat().st_size:
            raise ImproperlyConfigured(
                f"{database} is gone, but its latest changes are still in {log.name}. Put the file "
                "back, or stop the server and move the -wal and -shm files along with it."
            )
        database.touch(mode=0o600)
    if not _stored_key():
        # A temporary file has mode 0600, and renaming it never leaves half a key. Under the lock,
        # the second of two servers writes the first one's key again.
        with lock():
            with NamedTemporaryFile("w", dir=directory(), delete=False) as file:
                file.write(secret_key())
            Path(file.name).replace(directory() / KEY_FILE)
