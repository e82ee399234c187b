"""A system's members and, for an owner, its invitations and share links."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from explorer.models import Member, Notebook, Role
from explorer.models.members import AccessLinkQuerySet, new_token
from explorer.notebooks.membership import AnyLink
from explorer.pages.sharing import SharedLink, shared_link


class LinkEntry(NamedTuple):
    link: AnyLink
    address: SharedLink | None  # Not of another owner's link, which would outlast this owner.


class MembersPage(NamedTuple):
    members: QuerySet[Member]
    invitations: list[LinkEntry]
    shares: list[LinkEntry]
    form_key: str
    roles: tuple[Role, ...] = tuple(Role)
    usual_role: Role = Role.EDITOR


def _entries(request: HttpRequest, links: AccessLinkQuerySet[Any]) -> list[LinkEntry]:
    known = links.known_to(request.user)
    addresses = {link: shared_link(request, link.get_absolute_url()) for link in known}
    return [LinkEntry(link, addresses.get(link)) for link in links.select_related("sender")]


def members_page(request: HttpRequest, notebook: Notebook) -> MembersPage:
    invitations, shares = [], []
    if notebook.role == Role.OWNER:
        invitations = _entries(request, notebook.invitations.live(timezone.now()))
        shares = _entries(request, notebook.share_links.all())
    return MembersPage(notebook.members.select_related("user"), invitations, shares, new_token())
