import re
from html import unescape

import pytest
from django.core.management import CommandError, call_command

from explorer.models import Role
from tests.factories import MemberFactory, NotebookFactory, NoteFactory

pytestmark = pytest.mark.django_db

URL = "/s/ours/audit/"
TABLE = "```bids\n1N-\n#VUL Y0\nP = Weak {hcp 0-8}\n3N = Game {hcp 10+}\n%s```"


@pytest.fixture
def note():
    """It has no call for 9 HCP."""
    ours = NotebookFactory(slug="ours", public=True)
    return NoteFactory(notebook=ours, slug="notrump", title="<b>Notrump</b>", body=TABLE % "")


def admit(note):
    note.body = TABLE % "#USE judgement\n"
    note.save()


@pytest.mark.parametrize(("role", "status"), [(Role.EDITOR, 200), (Role.READER, 404)])
def test_only_editors_see_the_audit_even_of_a_public_system(client, note, role, status):
    assert client.get(URL).status_code == 404
    client.force_login(MemberFactory(notebook=note.notebook, role=role).user)
    assert client.get(URL).status_code == status


def test_a_hole_links_to_its_note_and_to_the_explorer_with_a_hand(admin_client, note):
    page = admin_client.get(URL).text
    assert 'href="/s/ours/notes/notrump/">&lt;b&gt;Notrump&lt;/b&gt;, line 5' in page
    (query,) = map(unescape, re.findall(r'href="/s/ours/auction/1N/(\?east=[^"]+)"', page))
    assert query.endswith("&vul=we")
    assert "9 HCP" in page
    assert admin_client.get(f"/api/ours/auction/1N/{query}").json()["bid"] is None


def test_the_page_follows_an_edit_and_folds_what_is_admitted(admin_client, note):
    assert "1 fault to mend" in admin_client.get(URL).text
    admit(note)
    before, folded = admin_client.get(URL).text.split("<details>")
    assert "No faults found" in before
    assert "left to judgement" in folded


def test_what_to_discuss_next_leads_to_a_hand_with_no_call(admin_client, note):
    note.body = "```bids\n2C = Huge {hcp 20+, forcing}\n```"
    note.save()
    assert 'hx-get="/s/ours/audit/holes/"' in admin_client.get(URL).text
    page = admin_client.get(f"{URL}holes/").text
    url = re.findall(r'<li><a href="/s/(ours/auction/[^"]+)"', page)[0]
    assert admin_client.get(f"/api/{unescape(url)}").json()["bid"] is None


def test_the_command_fails_for_a_fault(note, capsys):
    with pytest.raises(CommandError, match="ours has 1 fault"):
        call_command("audit", "ours")
    assert "[1N; we are vulnerable; note notrump, line 5]" in capsys.readouterr().out


def test_the_command_lists_admitted_gaps_only_when_asked(note, capsys):
    admit(note)
    call_command("audit", "ours")
    assert capsys.readouterr().out == "The notes admit 1 gap: see -v 2.\nours has no faults.\n"
    call_command("audit", "ours", verbosity=2)
    assert "left to judgement" in capsys.readouterr().out


def test_the_command_names_the_systems_that_there_are(note):
    with pytest.raises(CommandError, match=r"no system “theirs”.*ours"):
        call_command("audit", "theirs")


def test_the_command_audits_a_bundled_system_before_the_first_start(capsys):
    call_command("audit", "gerber")
    said = capsys.readouterr()
    assert "gerber has no faults" in said.out
    assert "bundled copy" in said.err
