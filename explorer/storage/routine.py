"""The backup that a running server takes each day on which the data has changed."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from threading import Event, Thread

from django.apps import apps
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from explorer.models import BiddingTable
from explorer.notebooks import pending
from explorer.storage import files
from explorer.storage.backup import automatic_backup, backups_folder, has_data

KEPT = 14
CHECK_SECONDS = 3600

logger = logging.getLogger(__name__)


def _fingerprint() -> str:
    """A digest of all that a backup holds, except the times of sign-ins."""
    digest = hashlib.sha256()
    for model in apps.get_models(include_auto_created=True):
        if not files.is_passing(model):
            fields = [field.attname for field in model._meta.fields if field.name != "last_login"]
            rows = files.PlainQuerySet(model).order_by("pk").values_list(*fields)
            for row in rows.iterator(files.BATCH):
                digest.update(repr(row).encode())
    return digest.hexdigest()[:12]


def _earlier_backups() -> list[Path]:
    """The daily backups, oldest first. A file that someone has named or renamed is not one."""
    return sorted(backups_folder().glob(f"????-??-??-??????-??????-daily-{'?' * 12}.sqlite3"))


def _day_of(backup: Path) -> date:
    return datetime.fromtimestamp(backup.stat().st_mtime, UTC).date()


def _back_up_if_due(today: date) -> None:
    earlier = _earlier_backups()
    if today in map(_day_of, earlier):
        return
    label = f"daily-{_fingerprint()}"
    if earlier and earlier[-1].stem.endswith(label):
        return
    automatic_backup(label)
    # By number and not by age, so that a quiet site keeps its backups.
    for old in earlier[: -(KEPT - 1)]:
        old.unlink()


def daily_backup(today: date) -> None:
    """Takes today's backup if it is due. A failure is only logged: the next check tries again."""
    try:
        pending.expire()
        BiddingTable.objects.expired(timezone.now()).delete()
        if has_data():
            # If it is locked, another server in this folder is seeing to it.
            lock = FileLock(backups_folder().with_suffix(".lock"), mode=0o600, blocking=False)
            with suppress(Timeout), lock:
                _back_up_if_due(today)
    except Exception:
        logger.exception("The daily backup to %s failed", backups_folder())


@contextmanager
def daily_backups() -> Iterator[None]:
    """Checks at once and then every hour. On leaving, it finishes a backup that is under way."""
    stopping = Event()

    def watch() -> None:
        while not stopping.is_set():
            daily_backup(timezone.now().date())
            connection.close()
            stopping.wait(CHECK_SECONDS)

    watcher = Thread(target=watch, name="backups", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
