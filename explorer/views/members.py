"""An owner's page for members, invitations and share links; and accepting an invitation."""

from collections.abc import Iterable
from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from explorer import access, membership
from explorer.forms import InvitationForm, ShareLinkForm
from explorer.models import Invitation, Role, ShareLink
from explorer.place import Place
from explorer.sharing import SharedLink, shared_link


def _with_links(
    request: HttpRequest, rows: Iterable[Invitation | ShareLink]
) -> list[tuple[Invitation | ShareLink, SharedLink]]:
    return [(row, shared_link(request, row.get_absolute_url())) for row in rows]


@require_safe
@never_cache
def members(request: HttpRequest, system: str) -> HttpResponse:
    notebook = access.system_for(request, system, Role.READER)
    context = {
        "place": Place(notebook),
        "members": notebook.members.select_related("user"),
        "roles": Role.choices,
    }
    if notebook.role == Role.OWNER:
        context["invitations"] = _with_links(request, notebook.invitations.live(timezone.now()))
        context["shares"] = _with_links(request, notebook.share_links.all())
    return render(request, "members.html", context)


@require_POST
def change_member(request: HttpRequest, system: str, pk: int) -> HttpResponse:
    """An owner sets anyone's role, or removes them. Any member may leave."""
    notebook = access.system_for(request, system, Role.READER)
    member, form = get_object_or_404(notebook.members, pk=pk), InvitationForm(request.POST)
    removing, is_self = "remove" in request.POST, member.user_id == request.user.pk
    if notebook.role < Role.OWNER and not (removing and is_self):
        raise Http404
    try:
        if removing or form.is_valid():
            membership.change_role(member, None if removing else Role(form.cleaned_data["role"]))
    except ValidationError as error:
        messages.error(request, error.message)
    else:
        if removing and is_self:
            return redirect("home")
    return redirect("members", system)


@require_POST
def add_link(request: HttpRequest, system: str, kind: str) -> HttpResponse:
    notebook = access.system_for(request, system, Role.OWNER)
    form = (InvitationForm if kind == "invitations" else ShareLinkForm)(request.POST)
    if form.is_valid():
        form.instance.notebook = notebook
        if kind == "invitations":
            form.instance.sender = request.user
        form.save()
    else:
        messages.error(request, "Say who the link is for, in up to 100 characters.")
    return redirect("members", system)


@require_POST
def revoke_link(request: HttpRequest, system: str, kind: str, pk: int) -> HttpResponse:
    getattr(access.system_for(request, system, Role.OWNER), kind).filter(pk=pk).delete()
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
