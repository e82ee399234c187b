"""Folders for work in progress. What a killed process leaves is cleared away by the next."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_PREFIX = ".auction-explorer-draft-"
_LOCK = "lock"


def clear_abandoned(parent: Path) -> None:
    """Deletes the scratch folders that hold work but no lock: a lock dies with its process."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is locked, or another user's, or has just been cleared.
            if any(path.name != _LOCK for path in folder.iterdir()):
                with FileLock(folder / _LOCK, blocking=False):
                    pass
                shutil.rmtree(folder)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A locked temporary folder in `parent`, which only its owner can read."""
    clear_abandoned(parent)
    with (
        TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder) / _LOCK),
    ):
        yield Path(folder)
