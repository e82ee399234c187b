"""Joining by invitation, which is the only way to sign up, and changing one's password."""

from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from explorer.models import Invitation
from explorer.notebooks import membership


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "account.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "join.html", status=404)


def _welcome(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    messages.success(request, f"Welcome to {invitation.notebook}.")
    return redirect(invitation.notebook)


def _join_as(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    already = invitation.notebook.members.filter(user=user, role__gte=invitation.role).exists()
    if already or request.method != "POST":
        return render(request, "join.html", {"invitation": invitation, "already": already})
    if not membership.accept(invitation, user):
        return _spent(request)
    return _welcome(request, invitation)


def _sign_up(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form: UserCreationForm[User] = UserCreationForm(sent)
    context = {"invitation": invitation, "form": form}
    if not form.is_valid():
        return render(request, "join.html", context)
    user = form.save(commit=False)
    try:
        if not membership.accept(invitation, user):
            return _spent(request)
    except IntegrityError:
        form.add_error("username", "Someone has just taken that name.")
        return render(request, "join.html", context)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return _welcome(request, invitation)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Shows an invitation, and accepts it. Only a POST uses it up, so a chat's preview cannot."""
    invitation = Invitation.objects.live(timezone.now()).filter(token=token).first()
    if invitation is None:
        return _spent(request)
    if request.user.is_authenticated:
        return _join_as(request, invitation, request.user)
    return _sign_up(request, invitation)
