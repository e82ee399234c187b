"""Who may read or edit a system. Every page and the JSON ask here, and a stranger gets 404."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from explorer.models import Notebook


def readable(user: User | AnonymousUser) -> QuerySet[Notebook]:
    """Public systems; all of them for a superuser, and for staff who may view systems."""
    may_view = user.is_superuser or (user.is_staff and user.has_perm("explorer.view_notebook"))
    if user.is_active and may_view:
        return Notebook.objects.all()
    return Notebook.objects.filter(public=True)


def system_to_read(request: HttpRequest, slug: str) -> Notebook:
    """Raises Http404 alike for a private system and a missing one, so that names do not leak."""
    return get_object_or_404(readable(request.user), slug=slug)


def may_edit(user: User | AnonymousUser, notebook: Notebook) -> bool:
    """A superuser, and staff who may change systems."""
    may_change = user.is_superuser or (user.is_staff and user.has_perm("explorer.change_notebook"))
    return user.is_active and may_change


def system_to_edit(request: HttpRequest, slug: str) -> Notebook:
    """Raises Http404 for anyone who may not edit it, as for a missing one."""
    notebook = Notebook.objects.filter(slug=slug).first()
    if notebook is None or not may_edit(request.user, notebook):
        raise Http404
    return notebook
