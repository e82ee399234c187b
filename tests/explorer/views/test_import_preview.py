from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from conventions.notation import read_auction
from explorer.models import Edit, Member, Note, Notebook, PendingImport, Role
from explorer.notebooks import pending, previews
from explorer.notebooks.compiled import compiled
from tests.factories import PASSWORD, MemberFactory, NoteFactory, UserFactory
from tests.importing import boxes_of, paste, press, send

pytestmark = pytest.mark.django_db
TEXT = "#+TITLE: Ours\n\n1N = 15-17, balanced\n  2Z9 = Stayman\n  2Q = Hearts"
LINES = "show tab=not_understood"
FOUR, FIVE = "mend:4:pasted", "mend:5:pasted"


@pytest.fixture(autouse=True)
def player(client):
    client.force_login(user := UserFactory())
    return user


def meanings(after=""):
    system = compiled(Notebook.objects.get()).system
    return {str(option.call): option.meaning for option in system.options(read_auction(after))}


@pytest.fixture
def lines(client):
    return press(client, paste(client, TEXT), LINES)


def test_nothing_is_stored_until_import_which_keeps_every_box(client, lines):
    assert not Notebook.objects.exists()
    typed = {FOUR: "  2C = Stayman", FIVE: "  2D = Hearts", "name": "Mine", "public": "on"}
    press(client, lines, "import", typed)
    assert meanings("1N") == {"2♣": "Stayman", "2♦": "Hearts"}
    assert list(Notebook.objects.values_list("slug", "public")) == [("mine", True)]


def test_any_button_keeps_every_box_and_a_mend_can_be_put_back(client, lines):
    page = press(
        client, lines, "show tab=mended", {FOUR: "  2C = A", "name": "Mine", "words": None}
    )
    boxes = boxes_of(page)
    assert (boxes[FOUR], boxes["name"], "words" in boxes) == ("  2C = A", "Mine", False)
    press(client, press(client, page, f"unmend {FOUR}"), "import")
    assert meanings("1N") == {}
    assert "{" not in Note.objects.get().body


def test_two_tabs_keep_each_others_mends_but_not_a_tick_that_is_not_shown(client, lines):
    press(client, lines, "update", {FOUR: "  2C = Stayman", "public": "on"})
    press(client, lines, "import", {FIVE: "  2D = Hearts"})
    assert set(meanings("1N")) == {"2♣", "2♦"}
    assert not Notebook.objects.get().public


def test_it_is_imported_once_until_that_is_asked_for_again(client, lines):
    first, second = (press(client, lines, "import", {FOUR: "  2C = A"}) for _ in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert "was not in the import" in press(client, lines, "import", {FIVE: "  2D = Late"}).text
    done = paste(client, TEXT)
    assert "Already imported" in done.text
    assert Notebook.objects.count() == 1
    press(client, press(client, done, "reopen"), "import")
    assert "Late" in Note.objects.get(notebook__slug="ours-2").body


def test_a_refusal_keeps_the_text_and_the_choices(client):
    page = press(client, paste(client, "No table yet"), "update", {"format": "bml", "name": "Mine"})
    assert "cannot be imported yet" in page.text
    assert boxes_of(page)["text"] == "No table yet"
    press(client, press(client, page, "update", {"text": "1C = Clubs"}), "import")
    assert (Notebook.objects.get().name, meanings()) == ("Mine", {"1♣": "Clubs"})


def test_a_mend_is_never_put_on_a_line_that_has_moved(client, lines):
    text = press(client, lines, "show tab=text")
    press(client, text, "update", {"text": f"// New\n{TEXT}"})
    page = press(client, lines, "import", {FOUR: "  2C = Typed late"})
    assert "Typed late" in page.text
    assert not Notebook.objects.exists()
    assert FOUR not in PendingImport.objects.get().said

    clash = press(client, text, "update", {"text": "1C = Other tab"})
    assert (clash.status_code, boxes_of(clash)["text"]) == (400, "1C = Other tab")
    press(client, clash, "import")
    assert meanings() == {"1♣": "Other tab"}


def test_nobody_else_sees_it_and_it_goes_with_its_owner(client, lines, player):
    (admin := Client()).force_login(UserFactory(admin=True))
    assert admin.get(lines.request["PATH_INFO"]).status_code == 404
    assert "Pasted text" not in admin.get("/import/").text
    admin.post("/import/", {"discard": PendingImport.objects.get().key})
    assert "Pasted text" in client.get("/import/").text
    admin.post(f"/admin/auth/user/{player.pk}/delete/", {"post": "yes"})
    assert not PendingImport.objects.exists()


def test_an_expired_upload_is_deleted_and_hands_back_what_was_typed(client, lines):
    PendingImport.objects.update(touched=timezone.now() - timedelta(days=7, minutes=1))
    page = press(client, lines, "import", {FOUR: "  2C = Typed late"})
    assert "has expired" in page.text
    assert "Typed late" in page.text
    pending.expire()
    assert not PendingImport.objects.exists()


def test_only_so_many_wait_and_none_is_dropped_for_another(client, monkeypatch):
    monkeypatch.setattr(pending, "MOST_WAITING", 1)
    paste(client, "1C = First")
    assert boxes_of(paste(client, "1C = Second"))["text"] == "1C = Second"
    key = PendingImport.objects.get().key
    assert boxes_of(paste(client, "1C = Second", discard=key))["text"] == "1C = Second"
    assert "Second" in paste(client, "1C = Second").text


def test_an_ended_sign_in_loses_neither_a_paste_nor_a_mend(player):
    client = Client(enforce_csrf_checks=True)
    account = {"username": player.username, "password": PASSWORD}
    held = paste(client, TEXT, typist=player.pk)
    assert 'action="/import/text/"' in held.text
    client.post("/import/", {"text": TEXT, **account})  # With no token, as from another site.
    assert "_auth_user_id" not in client.session
    lines = press(
        client, client.post("/import/text/", boxes_of(held) | account, follow=True), LINES
    )
    client.session.flush()
    held = press(client, lines, "import", {FOUR: "  2C = Stayman"})
    client.post(held.request["PATH_INFO"], boxes_of(held) | account)
    assert meanings("1N") == {"2♣": "Stayman"}


def test_paging_and_browsing_do_not_read_the_file_again(client, monkeypatch):
    monkeypatch.setattr("explorer.pages.import_tree.MOST_CALLS", 1)
    faulty = "".join(f"\n  2Q{n} = Odd" for n in range(21))
    page = paste(client, f"#+TITLE: A\n\n1N = Weak\n  (2H) = Theirs\n    X = Deep{faulty}")
    assert "Deep" not in page.text
    monkeypatch.setattr(previews, "read_notes", None)
    assert "Deep" in press(client, page, "show tab=tree&at=1N-(2H)").text
    last = boxes_of(press(client, page, f"{LINES}&page=2", {"name": "Other"}))
    assert [name for name in last if name.startswith("mend")] == ["mend:26:pasted"]


UNCLEAR = "# Openings\n\n- 1C: Clubs\n\n# Our asking bid\n\n- 2D: None\n- 2H: Four"


def test_an_answer_follows_its_table_and_a_wrong_one_stops_the_import(client):
    page = press(client, paste(client, UNCLEAR), "import", {"auction:7:pasted": "4N"})
    assert "Nothing was imported" in page.text
    page = press(client, page, "answer auction:7:pasted 1N-2C")
    press(client, press(client, page, "show tab=text"), "import", {"text": f"Hello\n\n{UNCLEAR}"})
    assert meanings("1N-2C") == {"2♦": "None", "2♥": "Four"}


def test_the_report_keeps_a_question_that_was_not_answered(client):
    report = press(client, paste(client, UNCLEAR), "import").text
    assert "1 table with no auction" in report
    assert "Our asking bid" in report


def test_the_rows_of_an_unanswered_table_can_be_mended(client):
    button = "show tab=questions&at=auction%3A7%3Apasted"
    page = paste(client, UNCLEAR)
    assert button.replace("&", "&amp;") in page.text
    typed = {"mend:8:pasted": "- 2S: Four", "auction:7:pasted": "1N-2C"}
    press(client, press(client, page, button), "import", typed)
    assert meanings("1N-2C") == {"2♦": "None", "2♠": "Four"}


def test_the_command_lists_each_row_of_an_unanswered_table_once(tmp_path, capsys):
    (path := tmp_path / "a.md").write_text(f"{UNCLEAR}\n  - 2S: Deeper\n- 2N: Last")
    call_command("import_system", "ours", path, "--dry-run")
    printed = capsys.readouterr()
    assert [printed.err.count(row) for row in ("2D: None", "2S: Deeper", "2N: Last")] == [1, 1, 1]
    assert "0 lines not understood" in printed.out


def test_a_row_that_waits_for_an_answer_is_listed_once_with_its_question(client):
    rows = "\n  - 2S: Deeper\n- 2N: Third\n- 3C: Fourth\n- 3D: Last"
    page = paste(client, UNCLEAR.replace("Clubs", "Clubs\n  - 1C: Too low") + rows)
    assert "3D: Last" in page.text
    page = press(client, page, LINES)
    assert [name for name in boxes_of(page) if name.startswith("mend")] == [FOUR]
    assert page.text.index("1C: Too low") < page.text.index("the line before it")
    report = press(client, page, "import").text
    assert "1 line not understood" in report
    assert [report.count(row) for row in ("2D: None", "2S: Deeper", "3D: Last")] == [1, 1, 1]
    links = [report.index(f"/note/{note.pk}/change/") for note in Note.objects.all()]
    assert links[1] < report.index("Too low") < links[0]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"%PDF-1.4", "Copy its text"),
        (b"{\\rtf1 1C = Clubs}", "Copy its text"),
        (b'[Event "Club"]', "choose Review"),
        (b"pn|a,b,c,d|md|1SA|", "choose Review"),
    ],
)
def test_a_file_of_another_kind_is_refused_before_it_takes_a_place(client, content, advice):
    assert advice in send(client, content, "ours").text
    assert not PendingImport.objects.exists()


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("Ann and Bob\n\nOpening bids", "Ann and Bob"),
        ("Club night system\n", "Club night system"),
        ("Opening bids", "Our system"),
        ("We play five-card majors.\n\nOpenings", "Our system"),
    ],
)
def test_pasted_text_is_named_by_a_first_line_that_is_a_title(client, start, name):
    assert boxes_of(paste(client, f"{start}\n1C: Clubs\n1D: Diamonds"))["name"] == name


def test_read_the_words_counts_the_rows_that_it_cannot_read(client):
    press(
        client, paste(client, "#+TITLE: Ours\n\n1N = 15-17\n  2C = Stayman\n  2D = Odd"), "import"
    )
    page = client.get("/s/ours/words/").text
    assert "nothing more to accept" in page
    assert "in the words of 2 rows" in page


def test_options_are_picked(client):
    text = b"BBOalert\nOption,NT a\n,1N,weak\nOption,NT b\n,1N,strong\nOption,Multi\n,2D,multi"
    typed = {"one-of:option:NT%20a": "option:NT%20b", "option:Multi": None}
    press(client, send(client, text, "ours.txt"), "import", typed)
    assert meanings() == {"1NT": "strong"}


def test_the_promises_can_be_undone(client):
    press(client, paste(client, TEXT), "import")
    assert "{~" in Note.objects.get().body
    client.post(f"/s/ours/words/undo/{Edit.objects.first().pk}/")
    assert "1N = 15-17, balanced\n" in Note.objects.get().body


def test_promises_past_a_limit_are_left_out_and_the_report_says_so(client, monkeypatch):
    monkeypatch.setattr("explorer.notebooks.import_plans.MAX_TEXT", 10)
    assert "No promises were added" in press(client, paste(client, TEXT), "import").text
    assert "{" not in Note.objects.get().body


@pytest.fixture
def ours(player):
    note = NoteFactory(notebook__slug="ours", slug="notrump", body="```bids\n1N = 12-14\n```")
    MemberFactory(notebook=note.notebook, user=player, role=Role.EDITOR)
    return note.notebook


ADDED = "* Notrump\n\n1N = 15-17\n  2C = Stayman, 8+ hcp\n\n* More\n\nSee [above](#Notrump)."


def test_notes_are_added_as_one_edit_that_can_be_undone(client, ours):
    into = boxes_of(client.get("/import/?into=ours"))["into"]
    page = press(client, paste(client, ADDED, into=into), "show tab=repeats")
    assert "1NT already means “12-14”" in page.text
    report = press(client, page, "import")
    assert "1NT already means “12-14”" in report.text
    assert (meanings(), meanings("1N")) == ({"1NT": "12-14"}, {"2♣": "Stayman, 8+ hcp"})
    own, first, more = ours.notes.all()
    assert (own.body, first.slug) == ("```bids\n1N = 12-14\n```", "notrump-2")
    assert "(../notrump-2/)" in more.body
    assert Edit.objects.filter(action=Edit.Action.ADDED).count() == 1
    undo = f"{report.request['PATH_INFO']}undo/"
    assert undo in client.get("/s/ours/changes/").text

    needy = NoteFactory(notebook=ours, body="```bids\n2N-\n#AS AFTER 1N\n```")
    assert "has come to need" in client.post(undo).text
    needy.delete()
    assert "given the promise" in report.text
    assert "/words/undo/" in client.get("/s/ours/words/").text
    assert "given the promise" not in client.post(undo, follow=True).text
    assert "/words/undo/" not in client.get("/s/ours/words/").text
    assert list(ours.notes.all()) == [own]


def test_a_system_is_previewed_before_it_is_added_to_and_only_by_its_editors(client, ours):
    page = press(client, paste(client, ADDED), "import", {"into": ours.pk})
    assert "Already defined" in page.text
    Member.objects.update(role=Role.READER)
    assert "may no longer edit" in press(client, page, "import").text
    assert Note.objects.count() == 1
