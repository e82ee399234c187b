"""The small form for a call, and the note form's “What does this change?”."""

import pytest
from django.test import Client
from django.utils.html import strip_tags

from explorer.models import Edit, Role
from tests.editing import edit, signed_in
from tests.factories import NotebookFactory, NoteFactory

BODY = "```bids\n1N = Notrump {hcp 15-17, balanced, stopper H}\nP = Nothing {any}\n```"
WEAK_TWO = {"call": "2H", "words": "Weak", "strength_high": 10, "hearts_low": 6}


@pytest.fixture
def note(db):
    return NoteFactory(notebook=NotebookFactory(slug="ours", public=True), body=BODY)


@pytest.fixture
def editor(note):
    return signed_in(note.notebook)


def url(note, query=""):
    return f"/admin/explorer/notebook/{note.notebook_id}/call/?{query}"


def fields(response, **typed):
    values = {field.name: field.value() for field in response.context["form"]}
    return {name: value for name, value in values.items() if value not in (None, False)} | typed


def body(note):
    note.refresh_from_db()
    return note.body


def test_only_editors_are_offered_the_form(note, editor):
    page = "/s/ours/auction/1N/"
    offers = editor.get(page).text
    assert "Add the first call here" in offers
    assert "call=1N&amp;meaning=0" in offers
    assert "Say what it means" in editor.get("/s/ours/auction/2S/").text
    for visitor in (Client(), signed_in(note.notebook, Role.READER)):
        assert "/call/" not in visitor.get(page).text


def test_a_double_click_adds_one_row_with_one_version_and_returns(note, editor):
    typed = fields(editor.get(url(note)), **WEAK_TWO)
    assert [editor.post(url(note), typed).url for _ in range(2)] == ["/s/ours/auction/"] * 2
    assert body(note) == BODY.replace("P =", "2H = Weak {hcp 0-10, H 6+}\nP =")
    assert Edit.objects.filter(user=editor.member.user, action=Edit.Action.CHANGED).count() == 1


def test_a_position_with_no_note_gets_one(note, editor):
    form = url(note, "auction=(1N)")
    editor.post(form, fields(editor.get(form), call="2C", words="Landy", alert="on"))
    added = note.notebook.notes.get(auction="(1N)")
    assert (added.title, added.body) == ("After (1NT)", "```bids\n(1N)-\n2C! = Landy\n```")


def test_looking_at_the_change_saves_nothing(note, editor):
    form = url(note, "call=1N&meaning=0")
    page = editor.post(form, fields(editor.get(form), strength_low=14, _check="1")).text
    assert "Pass → 1NT" in page
    assert "14 HCP" in page
    assert "an estimate" in page
    assert body(note) == BODY


def test_a_caution_is_shown_before_the_save_and_again_if_the_figures_change(note, editor):
    typed = fields(editor.get(url(note)), call="1S", strength_low=12, spades_low=5)
    shown = editor.post(url(note), typed)
    assert "Check which is tried first" in shown.text
    assert editor.post(url(note), fields(shown, strength_low=11)).status_code == 200
    assert body(note) == BODY
    assert editor.post(url(note), fields(shown)).status_code == 302
    assert "1S = {hcp 12+, S 5+}" in body(note)


def test_another_editors_change_is_kept_or_shown(note, editor):
    form, partner = url(note, "call=1N&meaning=0"), signed_in(note.notebook)
    opened = editor.get(form)
    edit(partner, note, body=f"Ours.\n\n{BODY}")
    editor.post(form, fields(opened, words="Strong"))
    assert body(note) == f"Ours.\n\n{BODY}".replace("Notrump", "Strong")
    refused = partner.post(form, fields(opened, words="Good", typist=partner.member.user.pk))
    assert "It now means: Strong" in refused.text
    assert "Good" not in body(note)
    (drop,) = refused.context["form"].kept()
    partner.post(form, fields(refused, **{drop.name: "on"}))
    assert "1N = Good {hcp 15-17, balanced}\n" in body(note)


def test_a_row_that_has_gone_meanwhile_is_not_brought_back_unasked(note, editor):
    form = url(note, "call=1N&meaning=0")
    opened = editor.get(form)
    edit(editor, note, body="Nothing yet.")
    assert "Save again to add yours" in editor.post(form, fields(opened, words="Good")).text
    assert body(note) == "Nothing yet."


def test_an_ended_sign_in_keeps_what_was_typed(note, editor):
    typed = fields(editor.get(url(note)), **WEAK_TWO)
    editor.logout()
    page = editor.post(url(note), typed).text
    assert "Sign in and save" in page
    assert 'name="hearts_low" value="6"' in page


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hearts_high": 5}, "at least 6 and at most 5 hearts"),
        ({"clubs_low": "lots"}, "Clubs, at least: type a whole number"),
        ({"takes_any": "on"}, "has no figures"),
        ({"call": "XX"}, "Choose one of the calls"),
    ],
)
def test_a_slip_is_named(note, editor, typed, cause):
    assert cause in editor.post(url(note), fields(editor.get(url(note)), **WEAK_TWO | typed)).text
    assert body(note) == BODY


def test_the_note_form_says_what_its_text_changes_but_only_to_editors(note, editor):
    typed = {"notebook": note.notebook_id, "note": note.pk, "slug": note.slug, "order": note.order}
    typed["body"] = BODY.replace("15-17", "16-17")
    asking = "/admin/explorer/notebook/effects/"
    assert "1NT → Pass" in editor.post(asking, typed).text
    assert "1NT" not in signed_in(NotebookFactory()).post(asking, typed).text


def test_a_shared_row_is_told_before_anything_is_typed(note, editor):
    assert "row of its own" not in editor.get(url(note, "call=1N&meaning=0")).text
    edit(editor, note, body="```bids\n1m-\n2HS = Weak {hcp 0-5}\n```")
    page = strip_tags(editor.get(url(note, "auction=1C&call=2H&meaning=0")).text)
    assert "2♥ is written together with 2♠, so" in page
    assert "also holds after 1♦, so" in page


def test_tagging_a_call_to_play_says_that_hands_with_no_call_now_pass(note, editor):
    form = url(note, "call=1N&meaning=0")
    page = editor.post(form, fields(editor.get(form), force="to play", _check="1")).text
    assert "Hands that had no agreed call here now pass." in page
    assert "call differently" not in page
    assert page.index("Not saved yet") < page.index("What it means")


def test_the_form_starts_with_what_the_call_means_now(note, editor):
    page = strip_tags(editor.get(url(note, "call=1N&meaning=0")).text)
    assert "1NT now means: Notrump: 15–17 HCP, balanced" in page


def test_calls_that_the_form_cannot_change_lead_to_the_manual(note, editor):
    NoteFactory(notebook=note.notebook, body="```bids\n1N-\n3N = Game {to play}\n#USE gerber\n```")
    assert "How to change them" in editor.get("/s/ours/auction/1N-4C/").text
    for calls in ("1N", "1N-3N"):
        assert "How to change them" not in editor.get(f"/s/ours/auction/{calls}/").text
