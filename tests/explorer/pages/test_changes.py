import pytest

from conventions.tables.diff import outside_rows, table_changes
from explorer.models import Role
from explorer.notebooks import history
from explorer.notebooks.creating import create_system
from tests.editing import delete, edit, signed_in
from tests.factories import NotebookFactory, NoteFactory, UserFactory
from tests.pages import text_of

URL = "/s/ours/changes/"
BODY = """We play transfers in every seat.

```bids
#DEFINE weak {hcp 0-7}
1N-
#USE gerber min_hcp=13
2C = Stayman {hcp 8+}
2S = Clubs
3N = To play
```"""


def changes(old, new):
    found = table_changes(f"```bids\n{old}\n```", f"```bids\n{new}\n```")
    return [(c.verb, f"{c.subject} {c.sequence}".strip(), c.was, c.now) for c in found]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1N-2C = Stayman", "1NT-\n  2♣ =   Stayman", []),
        ("1C = A", "1C = A\n  1D = B", [("added", "1♣-1♦", "", "B")]),
        ("1C = A\n1D = B", "1D = B", [("removed", "1♣", "A", "")]),
        ("1C = A", "1C! = A", [("changed", "1♣", "A", "A [alerted]")]),
        ("1M = A {M 4+}", "1M = A {M 5+}", [("changed", "1M", "A (4+ M)", "A (5+ M)")]),
        ("1C = A\n1C = B", "1C = B", [("removed", "1♣", "A", "")]),
        (
            "1C = A\n1D = B\n1H = C",
            "1D = B\n1C = A\n1H = C",
            [("reordered", "", "1♣, 1♦", "1♦, 1♣")],
        ),
        ("1C = A\n1C = B", "1C = B\n1C = A", [("reordered", "", "1♣ A, 1♣ B", "1♣ B, 1♣ A")]),
        ("1C = A", "#SEAT 3\n1C = A", [("added", "1♣", "", "A"), ("removed", "1♣", "A", "")]),
    ],
)
def test_rows_are_compared_by_auction_not_by_line(old, new, expected):
    assert changes(old, new) == expected


def test_rows_that_are_only_cut_for_later_count_as_text():
    body = "Intro\n```bids\n// why\n1C = A\n#CUT x\n2C = B\n#ENDCUT\n```\nEnd"
    assert " ".join(outside_rows(body).split()) == "Intro // why #CUT x 2C = B End"


@pytest.fixture
def note(db):
    notes = [NoteFactory.build(notebook=None, body=body) for body in (BODY, "More.")]
    create_system(NotebookFactory.build(slug="ours", public=True), None, "Imported", notes)
    return notes[0]


@pytest.fixture
def ann(note):
    return signed_in(note.notebook, username="ann")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Clubs", "Minors", "1NT-2♠ was Clubs and is now Minors"),
        ("hcp 8+", "hcp 7+", "1NT-2♣ was Stayman (8+ HCP) and is now Stayman (7+ HCP)"),
        ("3N = To play\n", "", "1NT-3NT is removed. It was To play"),
        ("3N =", "2N = Invites\n3N =", "1NT-2NT is new: Invites"),
        ("0-7", "0-6", "#DEFINE weak was 0–7 HCP and is now 0–6 HCP"),
        ("=13", "=14", "#USE gerber after 1NT was min_hcp=13 and is now min_hcp=14"),
        (
            "2S = Clubs\n3N = To play",
            "3N = To play\n2S = Clubs",
            "1NT was 2♠, 3NT and is now 3NT, 2♠",
        ),
        ("every", "first", "Text: We play transfers in every first seat."),
    ],
)
def test_an_edit_is_told_as_a_difference_of_rows(ann, note, old, new, told):
    edit(ann, note, body=BODY.replace(old, new))
    page = text_of(ann.get(URL))
    assert told in page
    assert "Note changed by ann" in page


def test_auctions_link_to_the_explorer_and_text_stays_text(ann, note):
    edit(ann, note, body=BODY.replace("Clubs", "<i>").replace("every", "<u>"))
    page = ann.get(URL).text
    assert 'href="/s/ours/auction/1N-2S/"' in page
    assert "<ins>&lt;i&gt;</ins>" in page
    assert "<ins>&lt;u&gt;</ins>" in page


def test_an_import_is_one_entry_and_a_deletion_names_the_lost_rows(ann, note):
    assert [told.remark for told in ann.get(URL).context["entries"]] == ["Imported"]
    delete(ann, note)
    assert "1NT-2♠ is removed" in text_of(ann.get(URL))


def marks(client, query=""):
    return [told.is_new for told in client.get(URL + query).context["entries"]]


def test_a_partners_edits_are_marked_until_the_next_visit(ann, note):
    bob = signed_in(note.notebook)
    edit(ann, note, title="Ann’s")
    edit(bob, note, title="Bob’s")
    assert marks(bob) == [False, True, False]
    assert marks(bob) == [False, False, False]
    assert marks(ann) == [True, False, False]


def test_marks_last_onto_the_second_page(ann, note):
    for number in range(21):
        note.title = f"Take {number}"
        history.save(note, None)
    seen = ann.get(URL).context["last_seen"]
    assert marks(ann, f"?page=2&seen={seen}") == [True, False]


def test_only_members_see_what_changed_even_in_a_public_system(client, note):
    assert signed_in(note.notebook, Role.READER).get(URL).status_code == 200
    assert client.get(URL).status_code == 404
    client.force_login(UserFactory())
    assert client.get(URL).status_code == 404


def test_an_edit_to_a_relay_is_told_by_its_question(admin_client, strong_club):
    note = strong_club.notes.get(slug="relay-definition")
    edit(admin_client, note, body=note.body.replace("7411, 5422", "5422, 7411"))
    page = text_of(admin_client.get("/s/strong-club/changes/"))
    assert "The question “two_suiter_equal” was 7411, 5422 and is now 5422, 7411" in page
    assert "#QUESTION" not in page
