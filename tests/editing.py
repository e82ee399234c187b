"""Fills in the admin's forms as a browser would."""

from django.test import Client

from explorer.models import Role
from tests.factories import MemberFactory


def signed_in(notebook, role=Role.EDITOR, **user):
    """A new member's client, with the member as `.member`."""
    client = Client()
    traits = {f"user__{name}": value for name, value in user.items()}
    client.member = MemberFactory(notebook=notebook, role=role, **traits)
    client.force_login(client.member.user)
    return client


def admin_url(row, action="change"):
    return f"/admin/explorer/{row._meta.model_name}/{row.pk}/{action}/"


def fields_of(response):
    values = {field.name: field.value() for field in response.context["adminform"].form}
    return {name: value for name, value in values.items() if value not in (None, False)}


def submit(client, url, **typed):
    return client.post(url, fields_of(client.get(url)) | typed)


def edit(client, row, **typed):
    response = submit(client, admin_url(row), **typed)
    assert response.status_code == 302, response.context["errors"]


def delete(client, row):
    assert client.post(admin_url(row, "delete"), {"post": "yes"}).status_code == 302
