"""An owner's page for members, invitations and share links; and accepting an invitation."""

from contextlib import nullcontext
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from explorer import access
from explorer.forms import InvitationForm, RoleForm, ShareLinkForm
from explorer.location import Location
from explorer.locks import one_editor
from explorer.models import Invitation, Member, Role
from explorer.models.members import AccessLinkQuerySet, new_token
from explorer.notebooks import membership
from explorer.notebooks.membership import AnyLink
from explorer.pages.sharing import SharedLink, shared_link


def _with_addresses(
    request: HttpRequest, links: AccessLinkQuerySet[Any]
) -> list[tuple[AnyLink, SharedLink | None]]:
    """Another owner's link has no address here, or it would outlast this owner's place."""
    known = links.known_to(request.user)
    addresses = {link: shared_link(request, link.get_absolute_url()) for link in known}
    return [(link, addresses.get(link)) for link in links.select_related("sender")]


@require_safe
@never_cache
def members(request: HttpRequest, system: str) -> HttpResponse:
    notebook = access.system_for(request, system, Role.READER)
    context = {
        "location": Location(notebook),
        "members": notebook.members.select_related("user"),
        "roles": Role.choices,
        "form_key": new_token(),
    }
    if notebook.role == Role.OWNER:
        context["invitations"] = _with_addresses(request, notebook.invitations.live(timezone.now()))
        context["shares"] = _with_addresses(request, notebook.share_links.all())
    return render(request, "members.html", context)


def _has_a_role(user: User, system: str) -> bool:
    return user.is_superuser or user.memberships.filter(notebook__slug=system).exists()


def _ask(
    request: HttpRequest, location: Location, member: Member, role: Role | None
) -> HttpResponse:
    context = {
        "location": location,
        "member": member,
        "role": role,
        "ending": membership.links_ending(member, role),
    }
    return render(request, "change_member.html", context)


def _change(
    request: HttpRequest, location: Location, member: Member, role: Role | None
) -> HttpResponse:
    revoked = membership.change_role(member, role)
    is_leaving = role is None and member.user == request.user
    if is_leaving:
        done = f"You have left {location.notebook}."
    elif role is None:
        done = f"{member.user} is no longer a member."
    else:
        done = f"{member.user}’s role is now {role.label.lower()}."
    messages.success(request, " ".join([done, *revoked]))
    return redirect("home") if is_leaving else redirect("members", location.notebook.slug)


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
    respond = _change if request.method == "POST" else _ask
    try:
        return respond(request, Location(notebook), member, role)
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
    with one_editor() if request.method == "POST" else nullcontext():
        return _ask_or_change(request, system, pk, None if removing else form.cleaned_data["role"])


@require_POST
def add_link(request: HttpRequest, system: str, kind: str) -> HttpResponse:
    """A form that is sent twice makes one link."""
    access.system_for(request, system, Role.OWNER)
    form = InvitationForm(request.POST) if kind == "invitations" else ShareLinkForm(request.POST)
    if form.is_valid():
        with one_editor():  # The sender must still be an owner.
            links = getattr(access.system_for(request, system, Role.OWNER), kind)
            links.get_or_create(sender=request.user, **form.cleaned_data)
    else:
        messages.error(request, form.refusal)
    return redirect("members", system)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def revoke_link(request: HttpRequest, system: str, kind: str, pk: int) -> HttpResponse:
    """A GET asks first."""
    notebook = access.system_for(request, system, Role.OWNER)
    links = getattr(notebook, kind).filter(pk=pk)
    if request.method != "POST" and (link := links.first()):
        return render(request, "revoke_link.html", {"location": Location(notebook), "link": link})
    with one_editor():
        links.delete()
    messages.success(request, "That link no longer works.")
    return redirect("members", system)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the invitation up, so a chat app's preview cannot."""
    invitation = Invitation.objects.live(timezone.now()).filter(token=token).first()
    if invitation is None:
        return render(request, "join.html", status=404)
    posted, known = request.method == "POST", request.user.is_authenticated
    form: UserCreationForm[User] = UserCreationForm(request.POST if posted and not known else None)
    already = (
        known
        and invitation.notebook.members.filter(
            user=request.user.pk, role__gte=invitation.role
        ).exists()
    )
    if already or not posted or not (known or form.is_valid()):
        return render(
            request, "join.html", {"invitation": invitation, "form": form, "already": already}
        )
    user = cast(User, request.user) if known else form.save(commit=False)
    try:
        if not membership.accept(invitation, user):
            return render(request, "join.html", status=404)
    except IntegrityError:
        form.add_error("username", "Someone has just taken that name.")
        return render(request, "join.html", {"invitation": invitation, "form": form})
    if not known:
        login(request, user, "django.contrib.auth.backends.ModelBackend")
    messages.success(request, f"Welcome to {invitation.notebook}.")
    return redirect(invitation.notebook)
