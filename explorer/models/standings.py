"""The last word on each thing that lets someone in, so that a restore cannot take it back."""

from typing import Any

from django.contrib.auth.models import User
from django.db import models
from django.db.models.signals import post_save, pre_delete
from django.utils import timezone

from explorer.models.history import FormerMember
from explorer.models.members import Invitation, Member, ShareLink
from explorer.models.notes import Notebook

Grant = User | Notebook | Member | FormerMember | Invitation | ShareLink
Terms = dict[str, Any]

# The fields that say how far each kind of row lets someone in. A link only has to exist.
_TERMS: dict[type[Grant], tuple[str, ...]] = {
    User: ("is_active", "is_superuser", "password"),
    Notebook: ("public",),
    Member: ("role",),
    FormerMember: ("role",),
    Invitation: (),
    ShareLink: (),
}


class Standing(models.Model):
    """A grant as somebody last left it. It outlives its row, and any restore."""

    key = models.CharField(max_length=100, primary_key=True)
    terms = models.JSONField(null=True)  # None once it is revoked, used up, removed or deleted.
    changed = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


def terms_of(grant: Grant) -> Terms:
    return {name: getattr(grant, name) for name in _TERMS[grant._meta.model]}


def system_key(notebook_id: int) -> str:
    return f"system {notebook_id}"


def key_of(grant: Grant) -> str:
    """Names the same grant in the database and in each of its backups."""
    if isinstance(grant, User):  # Another site's accounts have the same ids.
        return f"account {grant.pk} of {grant.date_joined.timestamp()}"
    if isinstance(grant, Notebook):
        return system_key(grant.pk)
    if isinstance(grant, Member):
        return f"{key_of(grant.user)} in {system_key(grant.notebook_id)}"
    if isinstance(grant, FormerMember):
        return f"{key_of(grant.user)} in {system_key(grant.deletion.notebook_id)}"
    return f"link {grant.token}"


def _store(grant: Grant, terms: Terms | None) -> None:
    """Updates the grant's standing, if these terms are new."""
    stored = Standing.objects.filter(key=key_of(grant)).first()
    if stored is None or stored.terms != terms:
        Standing(key=key_of(grant), terms=terms, changed=timezone.now()).save()


def _saved(instance: Grant, update_fields: frozenset[str] | None, **_: Any) -> None:
    terms = terms_of(instance)
    if update_fields is None or not update_fields.isdisjoint(terms):
        _store(instance, terms)


def _deleted(instance: Grant, origin: Any, **_: Any) -> None:
    """Revokes the grant, unless it goes with its system: a restore may be undoing just that."""
    deleting = origin.model if isinstance(origin, models.QuerySet) else type(origin)
    _store(instance, terms_of(instance) if deleting is Notebook else None)


for _model in (User, Notebook, Member, Invitation, ShareLink):
    post_save.connect(_saved, _model)
    pre_delete.connect(_deleted, _model)
