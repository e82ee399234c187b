"""Who belongs to a system, and the links that let others in."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from explorer.models.notes import Notebook

INVITATION_LIFE = timedelta(days=14)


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


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def live(self, at: datetime) -> "InvitationQuerySet":
        return self.filter(created__gt=at - INVITATION_LIFE)


class Invitation(models.Model):
    """A link that makes one person a member. Using it deletes it."""

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role.choices, default=Role.EDITOR)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    # An invitation is only as good as its sender's place in the system.
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"invitation to {self.notebook}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def expires(self) -> datetime:
        return self.created + INVITATION_LIFE


class ShareLink(models.Model):
    """Lets anyone who has its token read a system. Revoking it deletes it."""

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="share_links")
    label = models.CharField("for", max_length=100)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return f"{self.notebook.get_absolute_url()}?key={self.token}"
