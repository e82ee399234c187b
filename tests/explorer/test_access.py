import pytest
from django.contrib.auth.models import AnonymousUser, Permission
from django.http import Http404

from explorer.access import readable, system_to_read
from tests.factories import NotebookFactory, UserFactory

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("traits", "may_view", "reads_private"),
    [
        ({}, False, False),
        ({}, True, False),
        ({"is_staff": True}, False, False),
        ({"is_staff": True}, True, True),
        ({"admin": True}, False, True),
        ({"admin": True, "is_active": False}, False, False),
    ],
)
def test_a_private_system_is_for_admins_and_staff_who_may_view(traits, may_view, reads_private):
    public, private = NotebookFactory(public=True), NotebookFactory()
    user = UserFactory(**traits)
    if may_view:
        user.user_permissions.add(Permission.objects.get(codename="view_notebook"))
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
