import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import NoteFactory
from tests.pages import text_of

NOTES, USERS, ATTEMPTS = "explorer/note", "auth/user", "axes/accessattempt"
LISTS = [NOTES, "explorer/example", "explorer/notebook", USERS, ATTEMPTS]


@pytest.mark.parametrize("rows", LISTS)
def test_no_list_hands_the_database_a_lookup_or_a_bad_id(admin_client, rows):
    with CaptureQueriesContext(connection) as queries:
        page = admin_client.get(f"/admin/{rows}/?id__regex=zebra(", follow=True)
    assert "no such filter" in text_of(page)
    assert not [query for query in queries if "zebra" in query["sql"]]
    for ticked in ("x", "9" * 30):
        form = {"action": "delete_selected", "_selected_action": ticked}
        assert admin_client.post(f"/admin/{rows}/", form).status_code == 400


def test_a_bad_value_gives_the_whole_list_and_the_cause(admin_client):
    NoteFactory.create_batch(2)
    for rows, query, cause in [
        (NOTES, "body__regex=(&e=1", "no such filter"),
        (NOTES, "notebook__id__exact=x", "no such filter"),
        (NOTES, "section=a&section=b", "no such filter"),
        (NOTES, "q=" + "a+" * 2000, "up to 200 characters"),
        (USERS, "is_active__exact=perhaps", "no such filter"),
        (ATTEMPTS, "attempt_time__year=9999", "no such filter"),
        (ATTEMPTS, "attempt_time__year=" + "9" * 30, "no such filter"),
    ]:
        page = admin_client.get(f"/admin/{rows}/?{query}", follow=True)
        assert cause in text_of(page), query


def test_the_lists_own_filters_work(admin_client):
    note, _ = NoteFactory(section="Slams"), NoteFactory()
    for query in (f"notebook__id__exact={note.notebook_id}", "section=Slams&o=1&_facets=1"):
        assert list(admin_client.get(f"/admin/{NOTES}/?{query}").context["cl"].result_list) == [
            note
        ]
    by_month = "attempt_time__year=2026&attempt_time__month=12&locked_out=yes"
    assert admin_client.get(f"/admin/{ATTEMPTS}/?{by_month}").status_code == 200
