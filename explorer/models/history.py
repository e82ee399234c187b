"""What reversion does not record: which system a version belongs to, and deletions."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from reversion.models import Version

from explorer.models.members import Role
from explorer.models.notes import Notebook


class Edit(models.Model):
    """One thing done to a system, a note or an example. It outlives all three."""

    class Action(models.TextChoices):
        ADDED = "added"
        CHANGED = "changed"
        DELETED = "deleted"
        RECOVERED = "recovered"
        MOVED_IN = "moved in"
        MOVED_OUT = "moved out"

    LOSSES = (Action.DELETED, Action.MOVED_OUT)  # These take a record from its system.

    notebook = models.ForeignKey(Notebook, models.DO_NOTHING, db_constraint=False, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    when = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=20, choices=Action.choices)
    # Each is a version from this system, so a move shows nothing of the other one.
    before = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    after = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.action} {self.version}"

    @property
    def version(self) -> Version:
        return self.after or self.before


class FormerMember(models.Model):
    """A member of a deleted system, kept until the system is recovered."""

    deletion = models.ForeignKey(Edit, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.PositiveSmallIntegerField(choices=Role.choices)

    def __str__(self) -> str:
        return f"{self.user}, {self.get_role_display().lower()}"
