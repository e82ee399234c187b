import json
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from explorer.models import Attempt, ImportReport, Note, Notebook, Standing, TableBoard, TableSeat
from explorer.notebooks import pending
from explorer.notebooks.delivery import load_bundled
from explorer.storage import files
from explorer.storage.schema import StorageError
from explorer.storage.upgrade import upgrade
from tests.factories import NotebookFactory, NoteFactory
from tests.pages import text_of
from tests.placing_drill import call, first_page
from tests.together import Player

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sql"))


def run(*args):
    call_command(*map(str, args), stdout=(said := StringIO()))
    return said.getvalue()


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


@pytest.fixture
def first_release(stored):
    return sql(stored / "first", RELEASES[0].read_text("utf-8"))


def everything():
    """Every stored row."""
    return {
        model: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if not files.is_passing(model) and model is not Standing
    }


@pytest.mark.parametrize("dump", RELEASES, ids=lambda dump: dump.stem)
def test_what_each_release_stored_opens_whole(stored, dump):
    run("restore", sql(stored / "old", dump.read_text("utf-8")))
    ann, guest = Client(), Client()
    signing_in = {"username": "ann", "password": "two clubs is the relay"}
    assert ann.post("/sign-in/", signing_in).status_code == 302
    for page, text in {
        "/s/ours/auction/1N-2C/": "Stayman, may be weak ♣",
        "/s/ours/examples/slam/": "Café bidding",
        "/s/ours/members/": "bob",
        "/s/ours/changes/": "Asks for a major",
        "/s/ours/practice/progress/": "1 of 1",
        "/admin/explorer/note/recover/": "Dropped",
        "/admin/explorer/notebook/recover/": "Given up",
        "/join/invitation-token/": "Our system",
    }.items():
        assert text in text_of(ann.get(page)), page
    assert guest.get("/s/ours/notes/").status_code == 404
    assert guest.get("/s/ours/notes/?key=share-token").status_code == 200
    assert "key=share-token" in ann.get("/s/ours/members/").text

    # Systems 1 and 2 and notes 1 to 3 have been used, and history still knows them by id.
    note = NoteFactory()
    assert (note.notebook.pk > 2, note.pk > 3) == (True, True)


@pytest.mark.parametrize("dump", RELEASES[1:], ids=lambda dump: dump.stem)
def test_a_stored_table_is_bid_on_and_backed_up(stored, dump):
    run("restore", sql(stored / "old", dump.read_text("utf-8")))
    ann, guest = (Player(TableSeat.objects.get(token=token)) for token in ("anns-seat", "its-pair"))
    guest.client.get("/s/ours/notes/?key=share-token")
    result = text_of(guest.client.get(f"{guest.url}1/"))
    for text in ("4♠", "Left the notes", "Très bien ♠", "60 deals"):
        assert text in result
    assert "Your turn: 1 to bid" in text_of(guest.client.get("/"))
    guest.call("2C", 2)
    assert "Stayman" not in ann.page(2)
    before = everything()
    assert [board["calls"] for board in before[TableBoard]][1] == "1N P 2C P"

    run("backup", backup := stored / "backup")
    ann.post("delete/", {})
    assert not TableBoard.objects.exists()
    run("restore", backup, "--overwrite")
    assert everything() == before


@pytest.mark.parametrize("dump", RELEASES[1:], ids=lambda dump: dump.stem)
def test_a_stored_try_at_placing_the_contract_keeps_its_solved_deals(stored, dump, client):
    run("restore", sql(stored / "old", dump.read_text("utf-8")))
    client.force_login(Attempt.objects.get(notebook__slug="flat").user)
    result = text_of(call(client, first_page(client, system="flat"), "7N"))
    for text in ("Too high", "double dummy on 60 deals", "placed 0 of 1"):
        assert text in result


def test_practice_history_outlasts_the_renaming_of_its_model(stored, first_release):
    run("restore", first_release)
    before = everything()
    assert [attempt["question"] for attempt in before[Attempt]] == ["q1"]
    assert ContentType.objects.get(model__in=["answer", "attempt"]).model == "attempt"

    run("migrate", "explorer", "0008")
    assert ContentType.objects.filter(model="answer").exists()
    kept = upgrade()
    assert everything() == before
    run("restore", kept, "--overwrite")
    assert everything() == before


def test_the_report_of_an_earlier_version_opens_whole(stored, first_release):
    run("restore", first_release)
    run("migrate", "explorer", "0009")
    line = '{"file": "old.bml", "line": 7, "text": "cue = odd", "cause": "no call"}'
    lists = f'{{"not_understood": {{"count": 1, "lines": [{line}]}}}}'
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO explorer_importreport (notebook_id, at, note_count, code_pages, lists, "
            "upload, revision) VALUES (1, '2026-03-04 10:00:00', 12, %s, %s, '', '')",
            ['{"cp1250": ["old.bml"]}', lists],
        )
    kept = upgrade()
    (ann := Client()).force_login(User.objects.get(username="ann"))
    page = text_of(ann.get("/s/ours/imported/"))
    for text in ("12 notes on 4 March 2026", "Windows-1250", "old.bml, line 7", "cue = odd"):
        assert text in page
    run("restore", kept, "--overwrite")
    assert ImportReport.objects.get().lists == json.loads(lists)


def test_a_backup_leaves_out_the_uploads_that_wait(stored):
    pending.start(User.objects.create(username="ann"), {"ours.bml": b"1N = Weak"})
    run("backup", backup := stored / "backup")
    with closing(sqlite3.connect(backup)) as copy:
        assert not copy.execute("SELECT * FROM explorer_pendingimport").fetchall()


def test_a_restore_gives_back_every_row_and_keeps_what_it_overwrites(stored, first_release):
    run("restore", first_release)
    before = everything()
    run("backup", backup := stored / "my backup?#.db")
    assert backup.stat().st_mode & 0o077 == 0
    Note.objects.update(body="Written since")
    User.objects.create(username="carol")
    since = everything()

    with pytest.raises(CommandError, match="--overwrite"):
        run("restore", backup)
    assert everything() == since
    assert "1 system, 1 note, 2 users" in run("restore", backup, "--overwrite")
    assert everything() == before
    run("restore", next((stored / "backups").iterdir()), "--overwrite")
    assert everything() == since


def test_untouched_bundled_systems_are_not_data_but_an_edit_is(stored, first_release):
    load_bundled()
    zoom = Note.objects.filter(notebook__slug="strong-club", slug="zoom")
    title = zoom.get().title
    zoom.update(title="Mine")
    with pytest.raises(CommandError, match="--overwrite"):
        run("restore", first_release)
    zoom.update(title=title)
    run("restore", first_release)
    assert [notebook.slug for notebook in Notebook.objects.all()] == ["ours"]


def test_a_bad_backup_is_refused_with_the_cause_and_changes_nothing(stored, first_release):
    NoteFactory()
    before, whole = everything(), first_release.read_bytes()
    later = "INSERT INTO django_migrations VALUES (999, 'explorer', '9999_later', '2030-01-01')"
    orphans = "DELETE FROM explorer_notebook"
    for content, script, cause in [
        (b"1C = Strong\n" * 20, "", "no backup"),
        (b"", "", "not a backup"),
        (whole[: len(whole) // 2], "", "damaged"),
        (whole, later, "later release"),
        (whole, orphans, "damaged"),
    ]:
        (bad := stored / "bad").write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            run("restore", sql(bad, script) if script else bad, "--overwrite")
    with pytest.raises(CommandError, match="no file"):
        run("restore", stored / "missing")
    assert everything() == before


def test_a_restore_that_fails_half_way_changes_nothing(stored, first_release, monkeypatch):
    NoteFactory()
    before, copy_rows = everything(), files.copy_rows

    def fail_late(tables, source, target):
        copy_rows(tables, source, target)
        if target == "default":
            raise OSError(28, "No space left on device", "the database")

    monkeypatch.setattr(files, "copy_rows", fail_late)
    with pytest.raises(CommandError, match="No space"):
        run("restore", first_release, "--overwrite")
    assert everything() == before


def test_a_backup_overwrites_a_file_only_when_told_to(stored):
    (notes := stored / "notes.bml").write_text("1C = Strong")
    with pytest.raises(CommandError, match="--overwrite"):
        run("backup", notes)
    assert notes.read_text() == "1C = Strong"
    run("backup", notes, "--overwrite")
    assert notes.read_bytes().startswith(b"SQLite")
    with pytest.raises(CommandError, match="no folder"):
        run("backup", stored / "missing" / "file")
    with pytest.raises(CommandError, match="itself uses"):
        run("backup", stored / "db.sqlite3", "--overwrite")


def test_an_upgrade_backs_up_first_and_that_backup_restores(stored):
    NotebookFactory(slug="ours")
    assert upgrade() is None
    run("migrate", "explorer", "0003")
    kept = upgrade()
    assert "explorer_answer" in connection.introspection.table_names()
    with closing(sqlite3.connect(kept)) as copy:
        assert ("explorer_answer",) not in copy.execute("SELECT name FROM sqlite_master")
    Notebook.objects.all().delete()
    run("restore", kept)
    assert Notebook.objects.get().slug == "ours"


def test_an_upgrade_that_gets_nowhere_leaves_no_copies_behind(stored):
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    try:
        with pytest.raises(DatabaseError, match="already exists"):
            upgrade()
    finally:
        MigrationRecorder(connection).record_applied("sessions", "0001_initial")
    assert not list((stored / "backups").iterdir())


def test_a_full_disk_is_not_blamed_on_the_backup(stored, first_release, monkeypatch):
    def fill_up(copy, *_):
        copy.cursor().execute("PRAGMA max_page_count = 1")
        copy.cursor().execute("CREATE TABLE more (room)")

    monkeypatch.setattr("explorer.storage.restore._read_into", fill_up)
    with pytest.raises(CommandError, match="free space"):
        run("restore", first_release)


def test_a_later_releases_database_is_left_alone(db):
    MigrationRecorder(connection).record_applied("explorer", "9999_later")
    with pytest.raises(StorageError, match="later release"):
        upgrade()


def test_the_migrations_match_the_models(db):
    assert "No changes" in run("makemigrations", "--check", "--dry-run")
