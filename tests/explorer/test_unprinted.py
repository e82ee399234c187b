"""What the pages do not print reaches only editors."""

import pytest

from conventions.tables import compile_system
from conventions.tables.printed import printed_notes
from explorer.bundled import bundled_systems
from explorer.models import Note, Role
from tests.editing import delete, edit, signed_in
from tests.factories import ExampleFactory, NoteFactory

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


def calls(bodies):
    def walk(node, path):
        for row in node.rows:
            yield path, row.reading.call, row.reading.meaning, row.reading.shows, row.scope
        for mount in node.mounts:
            yield path, type(mount.convention), mount.scope
        for turn, child in node.children.items():
            yield from walk(child, (*path, turn))

    system, _ = compile_system((str(number), body) for number, body in enumerate(bodies))
    return list(walk(system.root, ()))


@pytest.mark.parametrize(
    "bodies",
    [
        [CLIPS, PASTES],
        [">```bids\n>// secret\n>1C = A\n>   1D = B\n>```\nAfter"],
        ["1. [x]: secret\n   - ~~~bids\n     // secret\n\n     1C = ```\n       1D = B"],
        ["```bids\n1C = A\n#CUT never-closed\n1D = secret\n```"],
        ["```bids\n1C = A\n#PASTE secret\n  1D = B\n```"],
        ["```bids\n#CUT a\nQ\n  1D = B\n#ENDCUT\n1C = A\n#PASTE a Q=//\n#PASTE a Q=#ENDCUT\n```"],
    ],
)
def test_the_printed_text_gives_the_same_bids(bodies):
    printed = printed_notes(bodies)
    assert "secret" not in "".join(printed)
    assert calls(printed) == calls(bodies) != []


def test_the_bundled_systems_give_the_same_bids_as_printed():
    for system in bundled_systems():
        bodies = [note.body for note in system.notes]
        assert calls(printed_notes(bodies)) == calls(bodies)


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


@pytest.mark.parametrize("path", ["print/", "export/bml/", "export/bboalert/", "search/?q=secr"])
def test_no_other_page_has_it(system, path):
    text = signed_in(system, Role.READER).get(f"/s/ours/{path}").getvalue()
    assert b"secret" not in text.replace(b"</mark>", b"")
