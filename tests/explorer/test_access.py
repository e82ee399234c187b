import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import Http404

from explorer.access import readable, system_to_read
from explorer.models import Role
from tests.factories import MemberFactory, NotebookFactory, UserFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("traits", "is_member", "reads_private"),
    [
        ({}, False, False),
        ({}, True, True),
        ({"is_staff": True}, False, False),
        ({"is_active": False}, True, False),
        ({"admin": True}, False, True),
        ({"admin": True, "is_active": False}, False, False),
    ],
)
def test_a_private_system_is_for_members_and_admins(traits, is_member, reads_private):
    public, private = NotebookFactory(public=True), NotebookFactory()
    user = UserFactory(**traits)
    if is_member:
        MemberFactory(notebook=private, user=user, role=Role.READER)
    assert set(readable(user)) == ({public, private} if reads_private else {public})


def test_a_visitor_gets_a_public_system_in_one_query_and_404_for_a_private_one(
    rf, django_assert_num_queries
):
    public, private = NotebookFactory(public=True), NotebookFactory()
    request = rf.get("/")
    request.user = AnonymousUser()
    with django_assert_num_queries(1):
        assert system_to_read(request, public.slug) == public
    with pytest.raises(Http404):
        system_to_read(request, private.slug)
