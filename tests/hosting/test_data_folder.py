"""Daily backups, and what a start finds damaged or left behind."""

import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from filelock import FileLock

from explorer.storage import folder, routine
from explorer.storage.schema import StorageError
from explorer.storage.scratch import clear_abandoned, scratch_folder
from tests.factories import NoteFactory, UserFactory


def backups_after(days, stored):
    routine.daily_backup(timezone.now().date() + timedelta(days))
    return sorted(stored.glob("backups/*"))


def test_there_is_one_backup_for_each_day_with_a_change(stored):
    assert backups_after(0, stored) == []
    note, _ = NoteFactory(), UserFactory()
    [first] = backups_after(0, stored)
    User.objects.update(last_login=timezone.now())
    assert backups_after(1, stored) == [first]
    note.body = "Changed"
    note.save()
    assert backups_after(0, stored) == [first]
    _, second = backups_after(1, stored)
    with closing(sqlite3.connect(second)) as copy:
        assert copy.execute("SELECT body FROM explorer_note").fetchall() == [("Changed",)]


def old_backups(stored, names):
    (stored / "backups").mkdir()
    for name in names:
        (path := stored / "backups" / f"{name}.sqlite3").touch()
        os.utime(path, (0, 0))
    return sorted(stored.glob("backups/*"))


DAILY = [f"2020-01-{day:02}-120000-000000-daily-0123456789ab" for day in range(1, 17)]


def test_only_the_oldest_daily_backups_are_pruned(stored):
    UserFactory()
    others = ["2019-01-01-120000-000000-before-upgrade", "2019-daily-mine"]
    before = old_backups(stored, others + DAILY)
    assert backups_after(0, stored)[:-1] == before[:2] + before[-13:]


def test_a_failed_backup_is_logged_and_prunes_nothing(stored, monkeypatch, caplog):
    def fail(_):
        raise OSError(28, "No space left on device")

    UserFactory()
    before = old_backups(stored, DAILY)
    monkeypatch.setattr(routine, "automatic_backup", fail)
    assert backups_after(0, stored) == before
    assert "No space left" in caplog.text


def test_a_server_leaves_the_backup_to_another_that_is_taking_it(stored, caplog):
    UserFactory()
    with FileLock(stored / "backups.lock"):
        assert backups_after(0, stored) == []
    assert not caplog.text


def test_an_abandoned_draft_is_cleared_and_one_in_use_is_not(tmp_path):
    (abandoned := tmp_path / ".auction-explorer-draft-killed").mkdir()
    (abandoned / "copy").touch()
    with scratch_folder(tmp_path) as in_use:
        (in_use / "copy").touch()
        clear_abandoned(tmp_path)
        assert list(tmp_path.iterdir()) == [in_use]
    assert not list(tmp_path.iterdir())


def test_empty_tables_beside_backups_stop_the_start(stored):
    folder.refuse_lost_database()
    [backup] = old_backups(stored, DAILY[:1])
    with pytest.raises(StorageError, match=f"restore {backup}"):
        folder.refuse_lost_database()
    UserFactory()
    folder.refuse_lost_database()


@pytest.mark.parametrize("damage", [b"", b'{"paths": {"site', b"[]", b"\xff\xfe"])
def test_a_damaged_manifest_is_made_again_with_its_files(settings, tmp_path, damage):
    (source := tmp_path / "source").mkdir()
    (collected := tmp_path / "static").mkdir()
    (source / "site.css").write_text("whole")
    (collected / "site.css").write_text("wh")
    (collected / "staticfiles.json").write_bytes(damage)
    settings.STATIC_ROOT, settings.STATICFILES_DIRS = collected, [source]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    backend = "whitenoise.storage.CompressedManifestStaticFilesStorage"
    settings.STORAGES = {"staticfiles": {"BACKEND": backend}}
    folder.collect_static()
    assert "site.css" in (collected / "staticfiles.json").read_text()
    assert (collected / "site.css").read_text() == "whole"
