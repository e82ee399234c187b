import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from conventions.auction import Auction
from conventions.notation import read_auction
from explorer.models import ImportReport, Note, Notebook, PendingImport, Role
from explorer.notebooks import history, recovery
from explorer.notebooks.compiled import compiled
from explorer.notebooks.erasing import erase
from explorer.notebooks.importing import import_system
from explorer.notebooks.versions import record_of
from tests.factories import MemberFactory, NotebookFactory, UserFactory
from tests.importing import press, send
from tests.servers import Site

pytestmark = pytest.mark.django_db
BML = b"#+TITLE: Our Acol\n* Notrump\n1N = weak\n  <b>some = odd\n    2C = below it"
POLISH = "1C = siła, pięć kierów, ręka zrównoważona".encode("cp1250")


def imported(client, content=BML, **typed):
    return press(client, send(client, content), "import", typed)


@pytest.fixture
def player(client):
    client.force_login(user := UserFactory())
    return user


def test_an_upload_is_private_to_its_owner_and_lists_what_was_not_understood(client, player):
    page = imported(client).text
    assert "ours.bml, line 4" in page
    assert "&lt;b&gt;some = odd" in page
    assert [(m.user, m.role) for m in Notebook.objects.get().members.all()] == [
        (player, Role.OWNER)
    ]
    note = client.get("/s/our-acol/notes/notrump/").text
    assert "&lt;b&gt;some = odd" in note
    assert "below it" in note
    assert "bid-faulty" not in note
    assert Client().get("/s/our-acol/auction/").status_code == 404


def test_the_report_stays_with_the_system_for_its_editors(client, player):
    imported(client, BML + b"\n\n1N = strong\n  2C 2D = both\n  2H = !S or !h", public="on")
    url = "/s/our-acol/imported/"
    notebook = Notebook.objects.get()
    client.force_login(MemberFactory(notebook=notebook, role=Role.EDITOR).user)
    assert url in client.get("/s/our-acol/notes/").text
    page = client.get(url).text
    assert "2 lines not understood" in page
    assert "1 line defines a call again" in page
    assert "1 line that could be read two ways" in page
    assert "Every line was understood" not in page
    client.force_login(MemberFactory(notebook=notebook, role=Role.READER).user)
    assert url not in client.get("/s/our-acol/notes/").text
    assert client.get(url).status_code == 404


def test_a_name_that_is_taken_gets_a_number(client, player):
    NotebookFactory(slug="our-acol")
    assert "/s/our-acol-2/notes/" in imported(client).text


@pytest.mark.parametrize(
    ("encoding", "name", "word"), [("", "Windows-1250", "siła"), ("cp1252", "Windows-1252", "si³a")]
)
def test_the_report_names_the_code_page_and_the_form_takes_another(
    client, player, encoding, name, word
):
    assert name in imported(client, POLISH, encoding=encoding).text
    assert word in Note.objects.get().body


def test_the_command_names_the_code_page_and_takes_another(tmp_path, capsys):
    (path := tmp_path / "ours.bml").write_bytes(POLISH)
    call_command("import_system", "guessed", path)
    assert "Windows-1250" in capsys.readouterr().out
    call_command("import_system", "named", path, "--encoding", "Windows-1252")
    assert "si³a" in Note.objects.get(notebook__slug="named").body


def test_an_upload_needs_a_sign_in_and_a_csrf_token():
    client = Client(enforce_csrf_checks=True)
    assert send(client, BML).redirect_chain[0][0].startswith("/sign-in/")
    client.force_login(UserFactory())
    assert send(client, BML).status_code == 403
    assert not PendingImport.objects.exists()


@pytest.mark.parametrize("slug", ["ours", "strong-club"])
def test_a_stored_or_bundled_system_is_never_overwritten(client, player, slug):
    NotebookFactory(slug="ours")
    assert "is taken" in imported(client, slug=slug).text
    assert not Note.objects.exists()


def test_a_large_upload_is_refused(client, player):
    page = send(client, b" " * 11_000_000, text="1N = Pasted too").text
    assert "more than 10 MB" in page
    assert "1N = Pasted too" in page


def test_so_are_too_many_files(client, player, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    uploads = [SimpleUploadedFile(name, BML) for name in ("a.bml", "b.bml")]
    assert "Send a zip" in client.post("/import/", {"uploads": uploads}).text


def test_a_failure_part_way_leaves_nothing(monkeypatch):
    monkeypatch.setattr("explorer.notebooks.history.record_new_system", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_system("ours", {"ours.bml": BML})
    assert not Notebook.objects.exists()


def test_the_command_takes_an_owner_and_refuses_bad_names(tmp_path):
    (path := tmp_path / "ours.bml").write_bytes(BML)
    with pytest.raises(CommandError, match="no user"):
        call_command("import_system", "ours", path, "--owner", "nobody")
    with pytest.raises(CommandError, match="cannot be used"):
        call_command("import_system", "our system", path)
    call_command("import_system", "ours", path, "--public", "--owner", (user := UserFactory()))
    assert Notebook.objects.get(public=True).members.get().user == user


def test_the_command_works_on_a_fresh_data_directory(tmp_path):
    (path := tmp_path / "ours.bml").write_bytes(BML)
    done = Site(tmp_path / "data").run("import_system", "ours", path)
    assert "1 note as a private system" in done.stdout
    assert done.stderr.startswith("ours.bml:4: ")


def test_the_report_comes_back_with_a_deleted_system_and_goes_when_it_is_erased(client, player):
    url = imported(client).request["PATH_INFO"]
    history.delete([Notebook.objects.get()], player)
    assert client.get(url).status_code == 404
    loss = recovery.losses().get()
    recovery.recover(loss, record_of(loss.version), player)
    assert "ours.bml, line 4" in client.get(url).text

    history.delete([Notebook.objects.get()], player)
    assert erase(recovery.losses().get())
    assert not ImportReport.objects.exists()
    assert not PendingImport.objects.exists()


def run(tmp_path, capsys, text, *flags, name="ours.txt"):
    (path := tmp_path / name).write_text(text)
    call_command("import_system", "ours", path, *flags)
    return capsys.readouterr()


def test_a_dry_run_stores_nothing_and_the_flags_pick_options(tmp_path, capsys):
    text = (
        "BBOalert\nOption,NT weak\n,1N,12-14\nOption,NT strong\n,1N,15-17\nOption,Multi\n,2D,multi"
    )
    assert "--option='NT strong'" in run(tmp_path, capsys, text, "--dry-run").out
    with pytest.raises(CommandError, match="no option “Mutli”"):
        run(tmp_path, capsys, text, "--option", "Mutli")
    assert not Notebook.objects.exists()
    run(
        tmp_path, capsys, text, "--option", "NT strong", "--without-option", "Multi", "--read-words"
    )
    system = compiled(Notebook.objects.get()).system
    [notrump] = system.options(Auction())
    assert notrump.meaning == "15-17"
    assert notrump.narrows


def test_the_command_adds_only_to_a_system_that_the_editor_may_edit(tmp_path, capsys):
    with pytest.raises(CommandError, match="no system “ours”"):
        run(tmp_path, capsys, "1N = Weak", "--add")
    run(tmp_path, capsys, "1N = Weak")
    with pytest.raises(CommandError, match="may edit"):
        run(tmp_path, capsys, "1C = Clubs", "--add", "--owner", UserFactory().username)
    said = run(tmp_path, capsys, "1N = Strong\n  2C = Stayman", "--add", "--format", "bml")
    assert "1NT already means “Weak”" in said.err
    assert (Note.objects.count(), ImportReport.objects.count()) == (2, 2)


def test_the_command_prints_the_flag_that_answers_a_question(tmp_path, capsys):
    text = "# Openings\n\n- 1C: Clubs\n\n# Our asking bid\n\n- 2D: None\n- 2H: Four"
    assert "--auction ours.txt:7=" in run(tmp_path, capsys, text, "--dry-run").err
    for flag, cause in (
        ("ours.txt:6=1N", "No auction is asked"),
        ("ours.txt:7=4N", "cannot be used"),
    ):
        with pytest.raises(CommandError, match=cause):
            run(tmp_path, capsys, text, "--auction", flag)
    run(tmp_path, capsys, text, "--auction", "ours.txt:7=1N-2C")
    assert len(compiled(Notebook.objects.get()).system.options(read_auction("1N-2C"))) == 2
