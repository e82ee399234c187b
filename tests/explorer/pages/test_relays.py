"""A relay's definition on the site: its note, its preview, the Shapes page and the command."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.factories import NoteFactory
from tests.pages import text_of

NOTE = """```bids
1N = Flat {hcp 15-17, shape 4333 or shape 4432}
  2C = Asks
    #USE relay ask=flat
```

```relay
#RELAY flat Our <flat> relay
#QUESTION kind Which <b>kind</b>? // Partner keeps forgetting
Flattest = No <i>doubleton</i> {shape 4333} -> suit
Others = A doubleton {S 4, H 4} -> majors

#QUESTION suit Which suit?
4=3=3=3, 3=4=3=3, 3=3=4=3 or 3=3=3=4

#QUESTION majors Which minor?
4=4=3=2, 4=4=2=3

#COUNT akq
#STRENGTH count How many?
lowest and so on
```"""


@pytest.fixture
def note(db):
    return NoteFactory(notebook__slug="ours", notebook__public=True, slug="flat", body=NOTE)


def preview(admin_client, note, body):
    fields = {"notebook": note.notebook_id, "slug": note.slug, "order": note.order, "note": note.pk}
    return text_of(admin_client.post("/admin/explorer/note/preview/", {**fields, "body": body}))


def test_the_note_shows_each_question_as_its_steps(client, note):
    response = client.get(note.get_absolute_url())
    page = text_of(response)
    assert "After 1NT-2♣-2♦-2♥." in page
    assert "2NT 3=4=3=3" in page
    assert "AKQ points: ace 3, king 2, queen 1." in page
    assert b'href="/s/ours/auction/1N-2C-2D-2H-2N/"' in response.content
    assert "#QUESTION" not in page


@pytest.mark.parametrize(
    "path", ["notes/flat/", "print/", "export/bml/", "auction/1N-2C/", "search/?q=kind"]
)
def test_its_words_stay_text_and_its_comments_reach_only_editors(client, note, path):
    response = client.get(f"/s/ours/{path}")
    assert b"forgetting" not in response.content
    assert b"<i>doubleton" not in response.content or path == "export/bml/"
    assert b"kind" in response.content or path.startswith("auction")


def test_the_preview_lists_the_shapes_covered_missing_and_never_told_apart(admin_client, note):
    page = preview(admin_client, note, NOTE)
    assert "Covered: 6 shapes" in page
    assert "Missing: 10 shapes" in page
    assert "Line 14: 3=3=3=4, 3=3=4=3" in page


def test_the_preview_names_a_doubled_shape(admin_client, note):
    page = preview(admin_client, note, NOTE.replace("4=4=2=3", "4=3=3=3"))
    assert "Line 17: 4=3=3=3 is on two paths: it is already shown by line 14" in page
    assert "4=3=3=3 is named on line 17, but line 14 shows it." in page


def test_the_preview_warns_of_a_relay_that_nothing_starts(admin_client, note):
    page = preview(admin_client, note, NOTE.replace("    #USE relay ask=flat\n", ""))
    assert "write: #USE relay ask=flat" in page
    assert "Covered: 6 shapes" in page


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (" -> majors", "", "Line 11: the shape ends here with 2 shapes still possible"),
        (" -> majors", "", "Line 16: no arrow leads to “majors”"),
        ("relay ask=flat", "relay", "Line 4: this starts the standard relay"),
    ],
)
def test_the_preview_warns_of_a_likely_slip(admin_client, note, old, new, warning):
    assert warning in preview(admin_client, note, NOTE.replace(old, new))


def test_the_shapes_page_follows_the_chosen_relay(client, strong_club):
    def tile(query):
        return text_of(client.get(f"/s/strong-club/shapes/?{query}")).replace(" ", "")

    assert "1♣1♥1♠3♦" in tile("q=5=3=3=2")
    assert "1NT2♦2♥2♠2NT3♣3♠" in tile("q=5=3=3=2&relay=1N-2D")
    assert "Openerdoesnotanswertherelaywiththisshape" in tile("q=5=4=3=1&relay=1N-2D")


def test_the_relay_drills_follow_the_chosen_relay(client, strong_club):
    assert "After 1NT-2♦" in text_of(client.get("/s/strong-club/practice/"))
    for drill, start in {"relay": "bid/1N-2D/?west=", "read": "read/1N-2D-"}.items():
        url = client.get(f"/s/strong-club/practice/next/?drill={drill}&relay=1N-2D")["Location"]
        assert url.startswith(f"/s/strong-club/practice/{start}")


def test_the_json_is_for_the_teller_of_whichever_relay_is_running(client, strong_club):
    found = client.get("/api/strong-club/auction/1N-2D-3C/").json()
    assert found["shapes"] == [
        {"shape": "3=3=4=3", "probability": 0.5},
        {"shape": "3=4=3=3", "probability": 0.5},
    ]


def relay(*arguments):
    out = StringIO()
    call_command("relay", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_the_command_bids_by_a_systems_stored_relay(strong_club):
    hand = "KJ32.KQ432.32.32"
    assert relay(hand).startswith("1C-1H-1S-1N-2C-2H-2S-3C-3D-3S-")
    definition = strong_club.notes.get(slug="relay-definition")
    definition.body = definition.body.replace("7411, 5422", "5422, 7411")
    definition.save()
    assert relay("--system", "strong-club", hand).startswith("1C-1H-1S-1N-2C-2H-2S-3C-3D-3H-")
    assert relay(hand).startswith("1C-1H-1S-1N-2C-2H-2S-3C-3D-3S-")


def test_the_command_names_the_relays_that_a_system_has(note):
    with pytest.raises(CommandError, match=r"no relay that starts after 1C\. Try --after '1N-2C'"):
        relay("--system", "ours", "AKQ2.K32.K32.432")
    assert relay("--system", "ours", "--after", "1N-2C", "AKQ2.K32.K32.432").startswith(
        "1N-2C-2D-2H-2S"
    )
