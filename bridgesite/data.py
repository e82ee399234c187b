"""The data directory, which holds the database, the secret key and the collected static files."""

import os
import secrets
import sys
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

SQLITE_FILE = "db.sqlite3"
KEY_FILE = "secret-key"
LOCK_FILE = "lock"
OWN_FILES = (SQLITE_FILE, KEY_FILE, LOCK_FILE)
_SHORTEST_KEY = 32


def directory() -> Path:
    if named := os.environ.get("AUCTION_EXPLORER_DATA"):
        return Path(os.path.expanduser(named)).resolve()  # noqa: PTH111 (Path's raises for ~typo)
    return platformdirs.user_data_path("auction-explorer", appauthor=False)


def database_url() -> str:
    """PostgreSQL's address. Empty if the database is the SQLite file in this directory."""
    return os.environ.get("DATABASE_URL", "").strip()


def lock() -> FileLock:
    return FileLock(directory() / LOCK_FILE, mode=0o600)


def _stored_key() -> str:
    """The secret key in its file. Empty if there is none, or it is damaged."""
    path = directory() / KEY_FILE
    if not os.access(path, os.F_OK):
        return ""
    try:
        key = path.read_text("utf-8").strip()
    except UnicodeError:
        return ""
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot read {path}: {error.strerror}. Run this as the user who owns it, or delete "
            "it, which only signs everyone out."
        ) from error
    return key if len(key) >= _SHORTEST_KEY and key.isprintable() else ""


def secret_key() -> str:
    """The stored key. Before `prepare`, a passing one, so that loading settings writes nothing."""
    return _stored_key() or secrets.token_urlsafe(50)


def _is_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def _prepare_database() -> None:
    database = directory() / SQLITE_FILE
    log = Path(f"{database}-wal")
    if not _is_empty(log) and _is_empty(database):  # SQLite would delete the log.
        raise ImproperlyConfigured(
            f"{database} is gone or empty, but its latest changes are still in {log.name}. Put "
            "the file back, or stop the server and move the -wal and -shm files away."
        )
    # Made here because SQLite would let everyone read it, and the directory may not be ours.
    if not database.exists():
        database.touch(mode=0o600)


def _write_key() -> None:
    path = directory() / KEY_FILE
    if path.exists():
        print(f"{path} was damaged. It is replaced, which signs everyone out.", file=sys.stderr)
    draft = path.with_suffix(".new")  # Renaming it never leaves half a key.
    draft.touch(mode=0o600)
    draft.write_text(secret_key(), "utf-8")
    draft.replace(path)


def prepare() -> None:
    """Create the directory and the secret key, readable by their owner alone."""
    directory().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not database_url():
        _prepare_database()
    if not _stored_key():
        with lock():
            if not _stored_key():  # Another server may have been first.
                _write_key()
