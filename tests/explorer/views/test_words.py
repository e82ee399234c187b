import re

import pytest

from explorer.models import Edit, Note
from explorer.notebooks import history, promising
from tests.factories import MemberFactory, NoteFactory

PAGE = "/s/ours/words/"
NOTRUMP = "```bids\n1N = 15-17, balanced\n2N = 20-21\n```"
SUITS = "```bids\n1S = 11-21, 5+!s\n```"


@pytest.fixture
def editor(db, client):
    member = MemberFactory(notebook__slug="ours")
    NoteFactory(notebook=member.notebook, slug="nt", body=NOTRUMP)
    NoteFactory(notebook=member.notebook, slug="suits", body=SUITS)
    client.force_login(member.user)
    return member.user


def values(client, name, url=PAGE):
    return re.findall(rf'name="{name}" value="(\w+)"', client.get(url).text)


def promised():
    """The calls whose rows have a promise."""
    text = "\n".join(Note.objects.values_list("body", flat=True))
    return re.findall(r"^(\w+) = .*\{~", text, re.MULTILINE)


def edit(slug, old, new):
    note = Note.objects.get(slug=slug)
    note.body = note.body.replace(old, new)
    history.save(note, None)


def undo_url(client, page=PAGE):
    return re.search(r'action="([^"]*undo[^"]*)"', client.get(page).text)[1]


def test_all_are_accepted_and_undone_in_one_step(client, editor):
    assert "15–17 HCP, balanced" in client.get(PAGE).text
    client.post(PAGE, {"all": values(client, "all")})
    assert promised() == ["1N", "2N", "1S"]
    assert [(e.user, e.action) for e in Edit.objects.all()] == [(editor, "changed")] * 2
    assert "west=" in client.get("/s/ours/deal/1N/")["Location"]
    assert "added 3 promises in 2 notes" in client.get("/s/ours/changes/").text
    url = undo_url(client, "/s/ours/changes/")
    for _ in range(2):
        client.post(url)
        assert [note.body for note in Note.objects.all()] == [NOTRUMP, SUITS]
        assert Edit.objects.count() == 4
    assert "undo" not in client.get("/s/ours/changes/").text + client.get(PAGE).text


def test_a_note_is_accepted_with_its_rows_on_other_pages(client, editor, monkeypatch):
    monkeypatch.setattr("explorer.pages.words.PER_PAGE", 1)
    assert len(values(client, "row")) == 1
    client.post(PAGE, {"note": values(client, "note")})
    assert promised() == ["1N", "2N"]


def test_a_tick_follows_its_row_and_counts_once(client, editor):
    _, second, third = values(client, "row")
    edit("nt", "1N", "3N = 25-27\n1N")
    edit("suits", "11-21", "11-15")
    said = client.post(PAGE, {"row": [second, third]}, follow=True).text
    assert "Left out 1 ticked row" in said
    client.post(PAGE, {"row": [second, third]})
    assert promised() == ["2N"]
    assert Note.objects.get(slug="nt").body.count("{") == 1


def test_a_stale_page_accepts_nothing_that_it_did_not_show(client, editor):
    everything, (notrump, suits) = values(client, "all"), values(client, "note")
    edit("nt", "1N", "3N = 25-27\n1N")
    for posted in ({"all": everything}, {"note": notrump}, {"note": suits}):
        client.post(PAGE, posted)
    assert promised() == ["1S"]


def test_an_edit_between_the_check_and_the_write_is_kept(client, editor, monkeypatch):
    edits = [("nt", "```bids", "Partner’s prose.\n\n```bids")]
    monkeypatch.setattr(promising, "_check_size", lambda *_: edits and edit(*edits.pop()))
    client.post(PAGE, {"all": values(client, "all")})
    assert promised() == ["1N", "2N", "1S"]
    assert Note.objects.get(slug="nt").body.startswith("Partner’s prose.")


def test_undo_keeps_later_edits(client, editor):
    client.post(PAGE, {"all": values(client, "all")})
    edit("nt", "{~ hcp 20-21}", "{hcp 20-21}\n3N = Gambling")
    assert "Left 1 row" in client.post(undo_url(client), follow=True).text
    expected = NOTRUMP.replace("20-21", "20-21 {hcp 20-21}\n3N = Gambling")
    assert [note.body for note in Note.objects.all()] == [expected, SUITS]


def test_only_a_step_of_promises_can_be_undone(client, editor):
    edit("nt", "20-21", "20-22")
    for pk in (Edit.objects.first().pk, 10**30):
        assert client.post(f"{PAGE}undo/{pk}/").status_code == 302
    assert "20-22" in Note.objects.get(slug="nt").body


def test_ticks_survive_an_ended_sign_in(client, editor):
    first, *_ = values(client, "row")
    client.logout()
    back = client.post(PAGE, {"row": first}, follow=True).context["next"]
    assert promised() == []
    client.force_login(editor)
    assert re.findall(r'value="(\w+)" checked', client.get(back).text) == [first]


def test_a_note_that_would_be_too_long_stops_them_all(client, editor, monkeypatch):
    monkeypatch.setattr(promising, "MAX_TEXT", len(NOTRUMP) + 20)
    assert (
        "Nothing was added" in client.post(PAGE, {"all": values(client, "all")}, follow=True).text
    )
    assert promised() == []


@pytest.mark.parametrize("path", ["deal/1N", "contract/1N", "practice", "audit/holes", "notes"])
def test_a_page_that_wants_promises_leads_editors_here(client, editor, path):
    assert f'href="{PAGE}"' in client.get(f"/s/ours/{path}/").text


def test_deal_names_the_calls_that_it_took_no_account_of(client, editor):
    # A call that would be suggested for the dealt hand is not named, so this one is far-fetched.
    edit("nt", "balanced", "balanced {~ hcp 15-17}\n  7C = A gamble")
    page = client.get("/s/ours/deal/1N-7C/", follow=True)
    assert page.redirect_chain
    assert re.search(r"Not checked against the hands[^.]*: East’s 7", page.text)
