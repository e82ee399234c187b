"""Who belongs to a system, and the links that let others in."""

import secrets
from datetime import datetime, timedelta
from typing import Self, TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db import models
from django.urls import reverse
from django.utils import timezone

from explorer.models.notes import Notebook

INVITATION_LIFE = timedelta(days=14)

L = TypeVar("L", bound="AccessLink")


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    READER = 1
    EDITOR = 2
    OWNER = 3


class Member(models.Model):
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role.choices)
    seen_changes = models.DateTimeField(default=timezone.now)  # The last visit to "What changed".

    class Meta:
        ordering = ["-role", "pk"]
        constraints = [models.UniqueConstraint(fields=["notebook", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user}, {self.get_role_display().lower()}"

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER


class AccessLinkQuerySet(models.QuerySet[L]):
    def known_to(self, user: User | AnonymousUser) -> Self:
        """The links whose address this owner is shown, and which end when they stop being one."""
        return self.filter(models.Q(sender=user.pk) | models.Q(shown_to_all=True))


class AccessLink(models.Model):
    """A secret address. It is only as good as the place in the system of those who know it."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    # Release 0.1.0 showed each link to every owner.
    shown_to_all = models.BooleanField(default=False, editable=False)
    # Tells a form that is sent twice from a second form.
    form_key = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        abstract = True
        ordering = ["-pk"]


class InvitationQuerySet(AccessLinkQuerySet["Invitation"]):
    def live(self, at: datetime) -> Self:
        return self.filter(created__gt=at - INVITATION_LIFE)


class Invitation(AccessLink):
    """A link that makes one person a member. Using it deletes it."""

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role.choices, default=Role.EDITOR)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation to join {self.notebook} as {self.get_role_display().lower()}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def expires(self) -> datetime:
        return self.created + INVITATION_LIFE


class ShareLinkQuerySet(AccessLinkQuerySet["ShareLink"]):
    """Gives the manager its model's type."""


class ShareLink(AccessLink):
    """Lets anyone who has its token read a system. Revoking it deletes it."""

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="share_links")
    label = models.CharField("for", max_length=100)
    # Release 0.1.0 did not record it.
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )

    objects = ShareLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"share link “{self.label}” to {self.notebook}"

    def get_absolute_url(self) -> str:
        return f"{self.notebook.get_absolute_url()}?key={self.token}"
