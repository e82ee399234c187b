import gc
import weakref

import pytest
from django.contrib.messages import get_messages

from explorer.admin.drafts import Draft
from explorer.models import MAX_TEXT, Example, Note, Notebook
from tests.editing import admin_url, submit
from tests.factories import ExampleFactory, NotebookFactory, NoteFactory

pytestmark = pytest.mark.django_db

ILLEGAL = "```bids\n1S = Spades\n  1D = Diamonds\n```"
DEFINES = "```bids\n#COPY majors\n1H = Hearts\n#ENDCOPY\n```"
USES = "```bids\n#PASTE majors\n```"


@pytest.fixture
def edit(admin_client):
    def post(note, **typed):
        return submit(admin_client, admin_url(note), **typed)

    return post


def refusal(response):
    return " ".join(response.context["adminform"].form.errors["body"])


def told(response):
    return [(message.level_tag, str(message)) for message in get_messages(response.wsgi_request)]


@pytest.mark.parametrize("factory", [NotebookFactory, NoteFactory, ExampleFactory])
def test_each_kind_can_be_searched_added_and_viewed_on_the_site(admin_client, factory):
    row = factory(slug="findable")
    base = f"/admin/explorer/{row._meta.model_name}/"
    assert str(row) in admin_client.get(base, {"q": "findable"}).text
    assert admin_client.get(f"{base}add/").status_code == 200
    assert f'href="{row.get_absolute_url()}"' in admin_client.get(f"{base}{row.pk}/change/").text


def test_a_note_is_stored_as_typed_but_for_its_line_ends(edit):
    assert edit(NoteFactory(), body="    code\r\n\r\nText", order="").status_code == 302
    assert Note.objects.get().body == "    code\n\nText"


def test_a_mistake_is_refused_with_its_line_and_the_text_is_kept(edit):
    note = NoteFactory()
    response = edit(note, body="\r\n" + ILLEGAL)
    assert refusal(response).startswith("Line 4: ")
    assert "1♦ is lower than 1♠" in refusal(response)
    assert ILLEGAL in response.text
    assert Note.objects.get().body == note.body


def test_a_new_note_is_checked_too(admin_client):
    typed = {"notebook": NoteFactory().notebook_id, "title": "A", "slug": "a", "body": ILLEGAL}
    assert "Line 3" in refusal(admin_client.post("/admin/explorer/note/add/", typed))


def test_an_edit_or_a_move_that_would_break_another_note_is_refused(edit):
    note = NoteFactory(body=DEFINES)
    NoteFactory(notebook=note.notebook, slug="openings", body=USES)
    assert "“openings”, line 2" in refusal(edit(note, body="Nothing."))
    assert "“openings”, line 2" in refusal(edit(note, notebook=NotebookFactory().pk))


def test_an_old_mistake_blocks_only_its_own_note(edit):
    broken = NoteFactory(body=ILLEGAL)
    assert edit(NoteFactory(notebook=broken.notebook), body="New.").status_code == 302
    assert "Line 3" in refusal(edit(broken, title="Renamed"))


def test_a_note_past_the_limit_is_refused_with_the_limit(edit):
    note = NoteFactory()
    assert edit(note, body="€" * MAX_TEXT).status_code == 302
    assert f"at most {MAX_TEXT} characters" in refusal(edit(note, body="♠" * (MAX_TEXT + 1)))


def delete_selected(client, *notes):
    chosen = [note.pk for note in notes]
    action = {"action": "delete_selected", "_selected_action": chosen, "post": "yes"}
    return client.post("/admin/explorer/note/", action)


def bids(*lines):
    return "\n".join(["```bids", *lines, "```"])


@pytest.mark.parametrize(
    ("earlier", "needed", "user"),
    [
        ("", DEFINES, USES),
        ("", bids("#DEFINE strong {hcp 15-17}"), bids("1N = Strong {strong}")),
        # Neither of these leaves a mistake behind: the row takes another note's words instead.
        (DEFINES.replace("Hearts", "Spades"), DEFINES, USES),
        (
            "",
            bids("#DEFINE strong {hcp 15-17}"),
            bids("1N = Strong {strong}", "#DEFINE strong {hcp 20+}"),
        ),
    ],
)
def test_a_note_that_another_needs_cannot_be_deleted_or_moved(
    admin_client, edit, earlier, needed, user
):
    system = NoteFactory(body=earlier).notebook
    note = NoteFactory(notebook=system, body=needed)
    NoteFactory(notebook=system, slug="openings", body=user)
    for response in (
        admin_client.post(admin_url(note, "delete"), {"post": "yes"}),
        delete_selected(admin_client, note),
        edit(note, notebook=NotebookFactory().pk),
    ):
        assert "“openings”, line 2" in response.text
    assert system.notes.count() == 3


def test_notes_that_need_each_other_go_together_and_renew_the_revision(admin_client):
    note = NoteFactory(body=DEFINES)
    user = NoteFactory(notebook=note.notebook, body=USES)
    before = Notebook.objects.get().revision
    delete_selected(admin_client, note, user)
    assert not Note.objects.exists()
    assert Notebook.objects.get().revision != before


@pytest.mark.parametrize(
    ("auction", "level", "words"),
    [
        ("1♣ P 1NT", "success", "stays within the system"),
        ("1♣ P 1♠", "warning", "East’s 1♠ leaves the system, which calls 1NT"),
    ],
)
def test_an_example_is_saved_and_replayed(admin_client, auction, level, words):
    note = NoteFactory(body="```bids\n1C = Strong {hcp 16+}\n  #USE relay\n```")
    typed = {"notebook": note.notebook_id, "title": "A", "slug": "a", "vul": "we"}
    typed |= {"west": "AKQ2.A4.KJ52.A32", "east": "6.KQT32.T63.KQ94", "auction": auction}
    response = admin_client.post("/admin/explorer/example/add/", typed)
    assert Example.objects.exists()
    assert any(tag == level and words in text for tag, text in told(response))


def test_slips_are_told_on_saving_with_a_link_to_their_lines(edit):
    note = NoteFactory(title="<Twos>")
    body = "2H = weak two\n\n" + bids("1N-", "2C = asks {H 4}", "", "2D = hearts {H 5+}")
    stray, split = [text for level, text in told(edit(note, body=body)) if level == "warning"]
    assert Note.objects.get().body == body
    assert f'"{admin_url(note)}#line-1">Line 1 of “&lt;Twos&gt;”</a>' in stray
    assert "outside a table" in stray
    assert "#line-7" in split
    assert "2♦ is an opening" in split


@pytest.mark.parametrize(("was", "times"), [("Words.", 1), (bids("3C = Weak"), 0)])
def test_a_note_is_told_once_that_rows_without_braces_are_never_bid(edit, was, times):
    response = edit(NoteFactory(body=was), body=bids("2H = Weak", "2S = Weak"))
    assert sum("no braces" in text for _, text in told(response)) == times


def test_a_new_note_with_another_notes_title_is_previewed_as_itself(admin_client):
    other = NoteFactory(body="\n" * 9 + bids("1C = Any {any}", "1N = Starved {hcp 15-17}"))
    typed = {"notebook": other.notebook_id, "slug": other.slug, "body": "Words."}
    assert "Line" not in admin_client.post("/admin/explorer/note/preview/", typed).text


def test_the_preview_knows_of_other_notes_and_of_harm_to_them(admin_client):
    note = NoteFactory(body=DEFINES)
    NoteFactory(
        notebook=note.notebook, slug="more", body=USES + "\n" + bids("1S-2C = Two over one")
    )
    typed = {"notebook": note.notebook_id, "note": note.pk, "slug": note.slug, "order": note.order}

    def preview(body):
        return admin_client.post("/admin/explorer/note/preview/", {**typed, "body": body}).text

    assert "“more”, line 2" in preview("Nothing.")
    assert "Two over one" in preview(DEFINES + "\n```steps\n1S\n```")


def test_a_saved_form_does_not_keep_its_revision_in_memory(edit, monkeypatch):
    note, drafts, check = NoteFactory(), [], Draft.check
    monkeypatch.setattr(
        Draft, "check", lambda draft: drafts.append(weakref.ref(draft)) or check(draft)
    )
    gc.disable()
    try:
        assert edit(note, body=DEFINES).status_code == 302
        assert [draft() for draft in drafts] == [None]
    finally:
        gc.enable()
