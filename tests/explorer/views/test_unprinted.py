"""What the pages do not print reaches only editors."""

import pytest

from conventions.tables import compile_system
from conventions.tables.printed import printed_notes
from explorer.models import Note, Role
from explorer.notebooks.bundled import bundled_systems
from tests.editing import delete, edit, signed_in
from tests.factories import ExampleFactory, NoteFactory
from tests.systems import bundled

CLIPS = """[//]: # (secret remark)
See [the card][card].

[card]: https://example.com/card

```bids secret
// secret comment
#CUT secret-unused
3N = secret gadget
#ENDCUT
#CUT secret-answers
2C = secret {hcp 8+}
  // secret comment
  2D = No major
#ENDCUT

#HIDE
4N = Aces
  > secret words
```"""
PASTES = "```bids\n1N = Strong\n  #PASTE secret-answers secret=Stayman\n```"


def calls_in(system):
    def walk(node, path):
        for row in node.rows:
            yield path, row.reading.call, row.reading.meaning, row.reading.shows, row.scope
        for mount in node.mounts:
            yield path, type(mount.convention), mount.scope
        for turn, child in node.children.items():
            yield from walk(child, (*path, turn))

    return list(walk(system.root, ()))


def calls(bodies):
    system, _ = compile_system((str(number), body) for number, body in enumerate(bodies))
    return calls_in(system)


@pytest.mark.parametrize(
    "bodies",
    [
        [CLIPS, PASTES],
        [">```bids\n>// secret\n>1C = A\n>   1D = B\n>```\nAfter"],
        ["1. [x]: secret\n   - ~~~bids\n     // secret\n\n     1C = ```\n       1D = B"],
        ["```bids\n1C = A\n#CUT never-closed\n1D = secret\n```"],
        ["```bids\n1C = A\n#PASTE secret\n  1D = B\n```"],
        ["```bids\n#CUT a\nQ\n  1D = B\n#ENDCUT\n1C = A\n#PASTE a Q=//\n#PASTE a Q=#ENDCUT\n```"],
        ["```bids\n#HIDE\n1C = A\n  1Q = secret\n       secret\n    2C = secret\n  1H = B\n```"],
        ["```bids\n#HIDE\n> secret\n  2C = secret\n       secret\n1H = B\n     and more\n```"],
        ["```bids\n#HIDE\n1Q-\n2C = secret\n\n#HIDE\n1H = B\n#SEAT 9\n1S = C\n```"],
        ["```bids\n#HIDE\n1C = A\n     X = B\n       1Q = secret\n```"],
    ],
)
def test_the_printed_text_gives_the_same_bids(bodies):
    printed = printed_notes(bodies)
    assert "secret" not in "".join(printed)
    assert calls(printed) == calls(bodies) != []


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("|a|b|\n|-|-|\n|1|2|secret|\n|3|", "|a|b|\n|-|-|\n|1|2|\n|3|"),
        ("a|b\n:-|-\n1\\|1|2|secret\n3|4", "a|b\n:-|-\n1\\|1|2|\n3|4"),
        ("> |a|\n> |-|\n> |1| secret", "> |a|\n> |-|\n> |1|"),
    ],
)
def test_cells_past_the_last_heading_go(typed, printed):
    assert printed_notes([typed]) == [printed]


def test_the_bundled_systems_give_the_same_bids_as_printed():
    for system in bundled_systems():
        slugs = [note.slug for note in system.notes]
        printed = printed_notes([note.body for note in system.notes])
        again, _ = compile_system(zip(slugs, printed, strict=True))
        assert calls_in(again) == calls_in(bundled(system.slug))


@pytest.fixture
def system(db):
    note = NoteFactory(notebook__slug="ours", slug="clips", body="")
    editor = signed_in(note.notebook)
    edit(editor, note, body=CLIPS)
    edit(editor, NoteFactory(notebook=note.notebook), body=PASTES)
    edit(editor, ExampleFactory(notebook=note.notebook), commentary=CLIPS)
    delete(editor, NoteFactory(notebook=note.notebook, body=CLIPS))
    return note.notebook


@pytest.mark.parametrize(("role", "sees"), [(Role.READER, False), (Role.EDITOR, True)])
def test_only_editors_get_it_in_a_copy_or_in_what_changed(system, role, sees):
    client = signed_in(system, role)
    assert ("secret" in client.get("/s/ours/changes/").text) == sees
    client.post("/s/ours/copy/", {"name": "Mine"})
    copied = Note.objects.filter(notebook__slug="mine")
    assert ("secret" in "".join(note.body for note in copied)) == sees
    assert ("secret" in copied[0].notebook.examples.get().commentary) == sees
    assert "Stayman" in client.get("/s/mine/auction/1N/").text
    assert "https://example.com/card" in client.get("/s/mine/notes/clips/").text


@pytest.mark.parametrize(
    "path", ["print/", "export/bml/", "export/bboalert/", "export/html/", "search/?q=secr"]
)
def test_no_other_page_has_it(system, path):
    text = signed_in(system, Role.READER).get(f"/s/ours/{path}").getvalue()
    assert b"secret" not in text.replace(b"</mark>", b"")


@pytest.mark.parametrize("path", ["notes/long/", "print/", "search/?q=gadget", "export/bml/"])
def test_nor_does_a_note_that_is_too_large_to_lay_out(db, monkeypatch, path):
    monkeypatch.setattr("conventions.tables.effort.MOST_TO_SHOW", 1000)
    body = CLIPS.replace("bids secret", "bids").replace("> secret", "> ") + "\ngadget " + "[" * 3000
    note = NoteFactory(notebook__slug="ours", slug="long", body=body)
    text = signed_in(note.notebook, Role.READER).get(f"/s/ours/{path}").getvalue()
    assert b"[[[" in text
    assert b"secret" not in text
