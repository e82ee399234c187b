"""Editing a table in the admin, and what the pages then say."""

import pytest
from django.forms import model_to_dict

from conventions.notation import read_auction
from tests.editing import admin_url, submit
from tests.factories import NoteFactory
from tests.pages import text_of
from tests.systems import bundled

TABLE = """Stayman asks for a major.

```bids
#VUL Y0
1N = Strong {hcp 15-17, balanced}
#VUL N0
1N = Weak {hcp 12-14, balanced}
#VUL 00

1N-
2C! = Stayman @relay {hcp 8+, S 4 or H 4}
  2M = Four cards {M 4+}
(2H) = Natural
  X = Takeout {hcp 8+}
```"""


@pytest.fixture
def note(db):
    note = NoteFactory(notebook__slug="ours", notebook__public=True, body=TABLE)
    NoteFactory(notebook=note.notebook, slug="relay")
    return note


def save(admin_client, note, old, new):
    assert old in note.body
    return submit(admin_client, admin_url(note), body=note.body.replace(old, new))


def test_the_explorer_shows_conditions_ranges_labels_and_the_captain(client, note):
    response = client.get("/s/ours/auction/1N/")
    assert "Stayman 8+ HCP, (exactly 4 ♠ or exactly 4 ♥)" in text_of(response)
    assert '<a class="kind" href="/s/ours/notes/relay/">' in response.text
    text = text_of(client.get("/s/ours/auction/1N-2C-2S/?vul=we"))
    assert "Responder East captain" in text
    assert "Opener 15–17 HCP ♠ 4–5♥ 2–3" in text


def test_a_contested_auction_has_four_columns(client, note):
    response = client.get("/s/ours/auction/1N-(2H)-X/")
    assert response.text.count('scope="col"') == 4
    assert "(2♥) Natural" in text_of(response)


def test_a_changed_range_changes_the_page_and_the_bid(admin_client, note):
    query = "/api/ours/auction/1N/?hand=KQ32.Q32.432.432"
    assert admin_client.get(query).json()["bid"] is None
    assert save(admin_client, note, "{hcp 8+, S", "{hcp 7+, S").status_code == 302
    assert admin_client.get(query).json()["bid"] == "2C"
    for page in ("auction/1N/", "tree/1N/", f"notes/{note.slug}/"):
        assert "7+ HCP, (exactly 4 ♠" in text_of(admin_client.get(f"/s/ours/{page}"))


def test_the_preview_gives_conditions_in_words_and_mistakes_by_line(admin_client, note):
    form = model_to_dict(note) | {"note": note.pk, "body": TABLE.replace("{hcp 8+}", "{hpc 8+}")}
    text = text_of(admin_client.post("/admin/explorer/note/preview/", form))
    assert "Four cards: 4+ M" in text
    assert "Line 14: " in text
    note.refresh_from_db()
    assert note.body == TABLE


@pytest.mark.parametrize(
    ("note", "old", "new"),
    [
        ("relay-definition", "7411, 5422", "5422, 7411"),
        ("positive-response", "#USE relay ", "#USE relay two_suiter_equal=5422,7411 "),
    ],
)
def test_swapping_5422_and_7411_changes_the_tree_the_bid_and_the_steps(
    admin_client, strong_club, note, old, new
):
    relay = strong_club.notes.get(slug=note)
    auction = "1C-1H-1S-1N-2C-2H-2S-3C-3D"
    steps = NoteFactory(notebook=strong_club, body=f"```steps\n{auction}\n```")

    def seen():
        pages = [f"/s/strong-club/tree/{auction}/", steps.get_absolute_url()]
        bid = admin_client.get(f"/api/strong-club/auction/{auction}/?hand=KJ32.KQ432.32.32").json()
        return bid["bid"], [
            "3♥4=5=2=2" in text_of(admin_client.get(p)).replace(" ", "").replace("!", "")
            for p in pages
        ]

    assert seen() == ("3S", [False, False])
    save(admin_client, relay, old, new)
    assert seen() == ("3H", [True, True])


def test_a_row_ahead_of_the_relay_takes_exact_odds_only_from_the_steps_that_it_overlaps():
    system = bundled("strong-club")
    quiet, doubled = (system.position(read_auction(calls)) for calls in ("1C", "1C-(X)"))
    odds = [{o.call.slug: at.chance(*o.readings) for o in at.options} for at in (quiet, doubled)]
    assert odds[1]["1H"] == odds[0]["1H"] > 0
    assert odds[1]["1D"] is None  # The semi-positives now redouble.
