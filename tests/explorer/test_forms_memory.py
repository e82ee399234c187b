"""A form waits for the garbage collector, so it must not keep a compiled system alive."""

import weakref

import pytest
from django.contrib.auth.models import AnonymousUser

from explorer.admin.call_form import CallForm
from explorer.location import Location
from explorer.together.choices import TableForm
from tests.together import small_system

pytestmark = pytest.mark.django_db


def test_the_form_for_a_call_lets_go_of_its_position():
    location = Location(small_system())
    form = CallForm({"call": "2H", "words": "Weak"}, location.system, location.position, None)
    position = weakref.ref(location.position)
    del location
    assert (position(), form["words"].value()) == (None, "Weak")


def test_the_form_for_a_table_lets_go_of_its_location(rf):
    request, location = rf.get("/"), Location(small_system())
    request.user, request.session = AnonymousUser(), {}
    form, kept = TableForm(request, location), weakref.ref(location)
    del location
    assert (kept(), form["count"].value()) == (None, 8)
