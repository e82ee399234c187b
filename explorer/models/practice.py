"""What a player has answered in the drills, and when each rule is due again."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from explorer.models.notes import Notebook

MAX_QUESTION = 64


class Practised(models.Model):
    """Part of one player's history in one system. Each unique constraint is the index too."""

    # No cascade, since the admin lists what a cascade would delete. See `_user_leaves`.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, db_index=False, related_name="+"
    )
    # It outlives the system, which may be recovered under its old id.
    notebook = models.ForeignKey(
        Notebook, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        abstract = True


class Attempt(Practised):
    """A player's first answer to one question of a drill."""

    question = models.CharField(max_length=MAX_QUESTION)
    right = models.BooleanField()
    at = models.DateTimeField()
    # Of a contract that was placed: its `Trial`, in plain form, from which `right` follows.
    score = models.JSONField(null=True, blank=True)

    class Meta:
        db_table = "explorer_answer"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "notebook", "question"], name="one_answer_each")
        ]

    def __str__(self) -> str:
        return self.question


class RuleCardQuerySet(models.QuerySet["RuleCard"]):
    def due(self, at: datetime) -> "RuleCardQuerySet":
        """Most pressing first: edited agreements, then misses, then the longest overdue."""
        found = self.filter(models.Q(changed=True) | models.Q(due__lte=at))
        return found.order_by("-changed", "-relearning", "due", "pk")

    def upcoming(self, at: datetime) -> "RuleCardQuerySet":
        return self.filter(changed=False, due__gt=at).order_by("due", "pk")

    def weakest(self) -> "RuleCardQuerySet":
        share = models.F("missed") * 1.0 / models.F("asked")
        return self.filter(missed__gt=0).order_by(share.desc(), "-missed", "pk")


class RuleCard(Practised):
    """How well a player knows one rule, and when to ask it again."""

    key = models.TextField()
    fingerprint = models.CharField(max_length=64)  # Of the agreement as it was last answered.
    asked = models.PositiveIntegerField(default=0)
    missed = models.PositiveIntegerField(default=0)

    memory = models.JSONField(default=dict)  # fsrs's card.
    due = models.DateTimeField()
    relearning = models.BooleanField(default=False)  # Missed, and not yet made good.

    # How the rule stood in the system at the revision `checked`.
    checked = models.CharField(max_length=32)
    changed = models.BooleanField(default=False)
    gone = models.BooleanField(default=False)

    objects = RuleCardQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "notebook", "key"], name="one_card_per_rule")
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def share_missed(self) -> float:
        return self.missed / self.asked


@receiver(pre_delete, sender=User)
def _user_leaves(instance: User, **_: Any) -> None:
    """Deletes the account's practice history with it."""
    Attempt.objects.filter(user=instance).delete()
    RuleCard.objects.filter(user=instance).delete()
