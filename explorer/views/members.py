"""The page for members, invitations and share links, and what its forms do."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from explorer import access
from explorer.forms import LinkForm, RoleForm
from explorer.location import Location
from explorer.locks import one_editor
from explorer.models import Member, Notebook, Role
from explorer.notebooks import membership
from explorer.notebooks.membership import AnyLink
from explorer.pages.members import members_page


@require_safe
@never_cache
def members(request: HttpRequest, system: str) -> HttpResponse:
    notebook = access.system_for(request, system, Role.READER)
    page = members_page(request, notebook)
    return render(request, "members.html", {"location": Location(notebook), **page._asdict()})


def _has_a_role(user: User, system: str) -> bool:
    return user.is_superuser or user.memberships.filter(notebook__slug=system).exists()


def _ask(
    request: HttpRequest, notebook: Notebook, member: Member, role: Role | None
) -> HttpResponse:
    context = {
        "location": Location(notebook),
        "member": member,
        "role": role,
        "ending": membership.links_ending(member, role),
    }
    return render(request, "change_member.html", context)


def _change(
    request: HttpRequest, notebook: Notebook, member: Member, role: Role | None
) -> HttpResponse:
    revoked = membership.change_role(member, role)
    is_leaving = role is None and member.user == request.user
    if is_leaving:
        done = f"You have left {notebook}."
    elif role is None:
        done = f"{member.user} is no longer a member."
    else:
        done = f"{member.user}’s role is now {role.label.lower()}."
    messages.success(request, " ".join([done, *revoked]))
    return redirect("home") if is_leaving else redirect("members", notebook.slug)


def _ask_or_change(request: HttpRequest, system: str, pk: int, role: Role | None) -> HttpResponse:
    notebook = access.system_for(request, system, Role.READER)
    member = notebook.members.filter(pk=pk).first()
    is_own = member is not None and member.user == request.user
    if notebook.role < Role.OWNER and not (is_own and role in (None, notebook.role)):
        raise Http404
    if member is None:
        messages.success(request, "That player is no longer a member.")
        return redirect("members", system)
    if role == member.role:
        messages.success(request, f"{member.user}’s role is {member.get_role_display().lower()}.")
        return redirect("members", system)
    try:
        if request.method == "POST":
            return _change(request, notebook, member, role)
        return _ask(request, notebook, member, role)
    except ValidationError as error:
        messages.error(request, error.message)
        return redirect("members", system)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change_member(request: HttpRequest, system: str, pk: int) -> HttpResponse:
    """An owner sets anyone's role, or removes them. Any member may leave. A GET asks first."""
    sent = request.POST if request.method == "POST" else request.GET
    form, removing = RoleForm(sent), "remove" in sent
    if not request.user.is_authenticated or not (removing or form.is_valid()):
        raise Http404
    if removing and not _has_a_role(request.user, system):
        # A second tap on Leave. A system that does not exist gets the same answer.
        messages.success(request, "You are not a member of that system.")
        return redirect("home")
    role = None if removing else form.cleaned_data["role"]
    if request.method != "POST":
        return _ask_or_change(request, system, pk, role)
    with one_editor():
        return _ask_or_change(request, system, pk, role)


@require_POST
def add_link(request: HttpRequest, system: str, form_class: type[LinkForm]) -> HttpResponse:
    """Makes an invitation or a share link."""
    notebook = access.system_for(request, system, Role.OWNER)
    form = form_class(request.POST)
    if not form.is_valid():
        messages.error(request, form.refusal)
    elif not membership.add_link(
        form.model, notebook, cast(User, request.user), **form.cleaned_data
    ):
        raise Http404
    return redirect("members", system)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def revoke_link(request: HttpRequest, system: str, model: type[AnyLink], pk: int) -> HttpResponse:
    """Ends an invitation or a share link. A GET asks first."""
    notebook = access.system_for(request, system, Role.OWNER)
    if link := model.objects.filter(notebook=notebook, pk=pk).first():
        if request.method != "POST":
            context = {"location": Location(notebook), "link": link}
            return render(request, "revoke_link.html", context)
        membership.revoke_link(link)
    messages.success(request, "That link no longer works.")
    return redirect("members", system)
