from importlib.resources import files

import pytest

from explorer.models import Example, Note, Notebook
from explorer.notebooks.bundled import bundled_systems
from explorer.notebooks.delivery import load_bundled
from tests.factories import NotebookFactory, NoteFactory

EXAMPLE = """[[example]]
slug = "slam"
title = "A slam"
west = "AKQ2.A4.KJ52.A32"
east = "6.KQT32.T63.KQ94"
auction = "1♣-1NT"
commentary = "{}"
"""


@pytest.fixture
def release(tmp_path):
    """Writes a release whose every text is `text`, and returns its folder."""

    def write(text, notes=("9-relay", "10-zoom")):
        folder = tmp_path / text / "club"
        (folder / "notes").mkdir(parents=True)
        (folder / "system.toml").write_text(f'name = "Club"\ndescription = "{text}"')
        (folder / "examples.toml").write_text(EXAMPLE.format(text), "utf-8")
        for name in notes:
            front_matter = '+++\ntitle = "A note"\nauction = "1c-1nt"\n+++\n'
            (folder / "notes" / f"{name}.md").write_text(front_matter + text)
        return folder.parent

    return write


def bodies():
    return dict(Note.objects.values_list("slug", "body"))


def test_the_files_are_read_in_order_without_a_database(release):
    [system] = bundled_systems(release("old"))
    assert [(note.slug, note.auction, note.body) for note in system.notes] == [
        ("relay", "1C-1N", "old"),
        ("zoom", "1C-1N", "old"),
    ]
    assert [example.auction for example in system.examples] == ["1C-1N"]


def test_the_real_systems_load_as_public_rows_and_a_second_start_changes_nothing(db):
    load_bundled()
    strong_club = Notebook.objects.get(slug="strong-club")
    assert strong_club.public
    assert strong_club.notes.exists()
    load_bundled()
    assert Notebook.objects.get(pk=strong_club.pk).revision == strong_club.revision


def test_a_release_refreshes_what_nobody_touched_and_keeps_edits(db, release):
    load_bundled(release("old"))
    Note.objects.filter(slug="zoom").update(body="ours")
    Notebook.objects.update(public=False)
    load_bundled(release("new"))
    load_bundled(release("newer", notes=["9-relay", "10-zoom", "11-mirror"]))
    assert bodies() == {"relay": "newer", "zoom": "ours", "mirror": "newer"}
    assert Example.objects.get().commentary == "newer"
    assert Notebook.objects.values_list("description", "public").get() == ("newer", False)


def test_deleted_notes_and_examples_stay_deleted(db, release):
    load_bundled(release("old"))
    Note.objects.filter(slug="zoom").delete()
    Example.objects.all().delete()
    load_bundled(release("new"))
    assert bodies() == {"relay": "new"}
    assert not Example.objects.exists()


def test_a_deleted_system_stays_deleted(db, release):
    load_bundled(release("old"))
    Notebook.objects.all().delete()
    load_bundled(release("new"))
    assert not Notebook.objects.exists()


def test_a_renamed_or_moved_note_is_left_where_the_user_put_it(db, release):
    load_bundled(release("old"))
    Note.objects.filter(slug="relay").update(slug="asking")
    Note.objects.filter(slug="zoom").update(notebook=NotebookFactory(slug="ours"))
    load_bundled(release("new"))
    assert set(Note.objects.values_list("notebook__slug", "slug", "body")) == {
        ("club", "asking", "old"),
        ("ours", "zoom", "old"),
    }


@pytest.mark.parametrize("replaces_the_bundled_one", [False, True])
def test_a_users_system_with_the_same_slug_is_never_taken_over(
    db, release, replaces_the_bundled_one
):
    if replaces_the_bundled_one:
        load_bundled(release("old"))
        Notebook.objects.all().delete()
    NoteFactory(notebook__slug="club", notebook__name="Ours", slug="relay", body="ours")
    load_bundled(release("new"))
    assert Notebook.objects.values_list("name", "public").get() == ("Ours", False)
    assert bodies() == {"relay": "ours"}


def test_a_users_note_keeps_a_slug_that_a_release_also_wants(db, release):
    load_bundled(release("old", notes=[]))
    NoteFactory(notebook=Notebook.objects.get(), slug="zoom", body="ours")
    load_bundled(release("new"))
    assert bodies() == {"relay": "new", "zoom": "ours"}


def test_a_note_that_no_longer_ships_goes_unless_it_was_edited(db, release):
    load_bundled(release("old"))
    Note.objects.filter(slug="zoom").update(body="ours")
    load_bundled(release("new", notes=[]))
    assert bodies() == {"zoom": "ours"}


OLD_TABLE = "#DEFINE strong {hcp 15-17}\n1C = Clubs {C 4+}\n1D = Diamonds"


@pytest.mark.parametrize(
    ("ours", "new_table", "is_held"),
    [
        ("1C-1N = Ours {strong}", None, True),
        ("1C-1N = Ours {strong}", OLD_TABLE.replace("strong", "big"), True),
        ("1C-1N = Ours {strong}", OLD_TABLE.replace("15-17", "14-16"), True),
        ("1D-1H = Ours", OLD_TABLE + "\n  1H = Theirs", True),
        ("1D-2C = Ours {hcp 10+}", OLD_TABLE + "\n  1N = Takes our hands {any}", True),
        ("1C-1H = Ours", OLD_TABLE.replace("C 4+", "hcp 16+"), True),
        ("#DEFINE weak {hcp 0-7}", OLD_TABLE + "\n#DEFINE weak {hcp 0-9}", True),
        ("1C-1N = Ours {strong}", OLD_TABLE + "\n  1H = Elsewhere", False),
        ("1C-1N = Ours {strong}", OLD_TABLE.replace("Clubs", "Natural"), False),
    ],
)
def test_a_release_never_breaks_or_changes_a_users_row(
    db, release, caplog, ours, new_table, is_held
):
    def load(text, table):
        folder = release(text, notes=["9-relay"])
        if table:
            note = f'+++\ntitle = "A"\n+++\n```bids\n{table}\n```'
            (folder / "club/notes/5-table.md").write_text(note)
        load_bundled(folder)

    load("old", OLD_TABLE)
    NoteFactory(notebook=Notebook.objects.get(), slug="ours", body=f"```bids\n{ours}\n```")
    load("new", new_table)
    assert bodies()["table"] == f"```bids\n{OLD_TABLE if is_held else new_table}\n```"
    assert bodies()["relay"] == ("old" if is_held else "new")
    assert ("“ours”, line 2" in caplog.text) == is_held


@pytest.mark.parametrize(
    ("ours", "is_held"),
    [
        ("1C-1H-2S = Breaks the relay {S 4+}", True),
        ("1C-1N-(2C)-P = Nothing to say", True),
        ("1C-1D-1H = Natural {H 5+}", False),
    ],
)
def test_a_relay_from_a_release_never_takes_a_users_hands_or_calls(db, release, ours, is_held):
    def load(text, note):
        folder = release(text, notes=[])
        (folder / "club/notes").mkdir(exist_ok=True)
        (folder / "club/notes/5-table.md").write_text(f'+++\ntitle = "A"\n+++\n{note}')
        load_bundled(folder)

    old = "```bids\n1C = Strong\n  #USE relay\n```\n"
    standard = files("conventions.relay").joinpath("standard.md").read_text("utf-8")
    load("old", old)
    NoteFactory(notebook=Notebook.objects.get(), slug="ours", body=f"```bids\n{ours}\n```")
    load("new", old.replace("relay", "relay ask=club interference=second") + standard)
    assert (bodies()["table"] == old) == is_held


def test_a_release_may_change_the_rows_that_come_after_a_users(db, release):
    def load(text, table):
        folder = release(text, notes=[])
        (folder / "club/notes").mkdir(exist_ok=True)
        (folder / "club/notes/5-table.md").write_text(
            f'+++\ntitle = "A"\n+++\n```bids\n{table}\n```'
        )
        load_bundled(folder)

    load("old", "1N = Weak {hcp 11-13}")
    ours = "```bids\n1C = Ours {hcp 16+}\n```"
    NoteFactory(notebook=Notebook.objects.get(), slug="ours", order=1, body=ours)
    load("new", "1N = Weak {hcp 11-14}")
    assert "11-14" in bodies()["table"]
