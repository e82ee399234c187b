"""Saves, deletes and recovers rows so that no text is ever lost.

Versions are reversion's. Its own revert is not used: that puts back every row of a revision, which
after an import is the whole system.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import reversion
from django.contrib.auth.models import User
from django.db import models, transaction
from django.dispatch import receiver
from reversion.models import Revision, Version
from reversion.signals import post_revision_commit

from explorer import access
from explorer.models import Edit, Example, FormerMember, Member, Note, Notebook, Role

Row = Notebook | Note | Example
Action = Edit.Action

# The comment of a revision that records rows as they stood, and so is nobody's edit.
AS_FOUND = "As it stood"


def typed_fields(model: type[Row]) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.fields if field.editable and not field.primary_key]


for _model in (Notebook, Note, Example):
    reversion.register(_model, fields=["id", *(field.name for field in typed_fields(_model))])


def values_of(row: Row) -> dict[str, Any]:
    return {field.name: field.value_from_object(row) for field in typed_fields(type(row))}


def row_of(version: Version) -> Row:
    """Unsaved, with the primary key that it had."""
    row: Row = version.content_type.model_class()(**version.field_dict)
    return row


def system_id(row: Row) -> int:
    return row.pk if isinstance(row, Notebook) else row.notebook_id


def versions_of(row: Row) -> "models.QuerySet[Version]":
    """Newest first."""
    found: models.QuerySet[Version] = Version.objects.get_for_object(row)
    return found.select_related("content_type", "revision__user")


def snapshot(rows: Iterable[Row]) -> None:
    with reversion.create_revision():
        reversion.set_comment(AS_FOUND)
        for row in rows:
            reversion.add_to_revision(row)


def keep(rows: Iterable[Row]) -> None:
    """Gives a version to each row that was written without one. Call it outside any revision."""

    def is_kept(row: Row) -> bool:
        latest = versions_of(row).first()
        return latest is not None and values_of(row_of(latest)) == values_of(row)

    snapshot([row for row in rows if not is_kept(row)])


@transaction.atomic
def save(row: Row, user: User | None, comment: str = "") -> None:
    keep(type(row).objects.filter(pk=row.pk))
    with reversion.create_revision():
        reversion.set_user(user)
        reversion.set_comment(comment)
        row.save()


@transaction.atomic
def delete(rows: Iterable[Row], user: User | None) -> None:
    for row in rows:
        members = []
        if isinstance(row, Notebook):
            snapshot([row, *row.notes.all(), *row.examples.all()])
            members = list(row.members.all())
        else:
            keep([row])
        deletion = Edit.objects.create(
            notebook_id=system_id(row), user=user, action=Action.DELETED, before=versions_of(row)[0]
        )
        FormerMember.objects.bulk_create(
            FormerMember(deletion=deletion, user_id=member.user_id, role=member.role)
            for member in members
        )
        row.delete()


def deletions(model: type[Row], user: access.Visitor) -> models.QuerySet[Edit]:
    """What this user may recover: pages of systems they edit, and systems that they owned."""
    found = Edit.objects.filter(
        action=Action.DELETED, before__in=Version.objects.get_deleted(model).values("pk")
    ).select_related("user", "before__content_type")
    if model is not Notebook:
        return found.filter(notebook__in=access.editable(user))
    if not user.is_active:
        return found.none()
    if user.is_superuser:
        return found
    return found.filter(members__user=user.pk, members__role=Role.OWNER)


@transaction.atomic
def recover(deletion: Edit, row: Row, user: User) -> None:
    """Saves `row` in the deleted one's place. A system gets back its pages and members."""
    row.pk = int(deletion.version.object_id)
    save(row, user, "Recovered")
    if isinstance(row, Notebook):
        others = deletion.version.revision.version_set.exclude(pk=deletion.before_id)
        for version in others.select_related("content_type"):
            row_of(version).save(force_insert=True)
        for former in deletion.members.all():
            Member.objects.create(notebook=row, user_id=former.user_id, role=former.role)
        deletion.members.all().delete()


def _earlier(version: Version) -> Version | None:
    return versions_of(row_of(version)).filter(pk__lt=version.pk).first()


@receiver(post_revision_commit)
def _record_edits(revision: Revision, versions: Sequence[Version], **_: Any) -> None:
    def record(row: Row, action: str, before: Version | None, after: Version | None) -> None:
        Edit.objects.create(
            notebook_id=system_id(row),
            user=revision.user,
            action=action,
            before=before,
            after=after,
        )

    if revision.comment == AS_FOUND:
        return
    for version in versions:
        if version.content_type.model_class() is Notebook and not _earlier(version):
            # A new system is one edit, however many notes it comes with.
            record(row_of(version), Action.ADDED, None, version)
            return
    for version in versions:
        row, earlier = row_of(version), _earlier(version)
        if earlier is None:
            record(row, Action.ADDED, None, version)
        elif Edit.objects.filter(action=Action.DELETED, before=earlier).exists():
            record(row, Action.RECOVERED, None, version)
        elif system_id(old := row_of(earlier)) != system_id(row):
            record(old, Action.MOVED_OUT, earlier, None)
            record(row, Action.MOVED_IN, None, version)
        elif values_of(old) != values_of(row):
            record(row, Action.CHANGED, earlier, version)
