"""Saves, deletes and recovers rows so that no text is ever lost.

Versions are reversion's. Its own revert is not used: that puts back every row of a revision, which
after an import is the whole system.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import reversion
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core import serializers
from django.db import DEFAULT_DB_ALIAS, models, transaction
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone
from reversion.models import Revision, Version
from reversion.signals import post_revision_commit

from explorer import access
from explorer.models import Edit, Example, FormerMember, Member, Note, Notebook, Role

Record = Notebook | Note | Example
Action = Edit.Action
LOSSES = (Action.DELETED, Action.MOVED_OUT)

# The comment of a revision that records rows as they stood, and so is nobody's edit.
AS_FOUND = "As it stood"


def typed_fields(model: type[Record]) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.fields if field.editable and not field.primary_key]


_VERSIONED = {
    model: ["id", *(field.name for field in typed_fields(model))]
    for model in (Notebook, Note, Example)
}
for _model, _fields in _VERSIONED.items():
    reversion.register(_model, fields=_fields)


def values_of(row: Record) -> dict[str, Any]:
    return {field.name: field.value_from_object(row) for field in typed_fields(type(row))}


def row_of(version: Version) -> Record:
    """Unsaved, with the primary key that its history is filed under."""
    row: Record = version.content_type.model_class()(**version.field_dict)
    row.pk = int(version.object_id)
    return row


def system_id(row: Record) -> int:
    return row.pk if isinstance(row, Notebook) else row.notebook_id


def versions_of(row: Record) -> "models.QuerySet[Version]":
    """Newest first."""
    found: models.QuerySet[Version] = Version.objects.get_for_object(row)
    return found.select_related("content_type", "revision__user")


def written_in(notebook_id: int) -> Q:
    """Picks the versions of notes and examples that were written in this system."""
    # Typed text cannot pass for this, since JSON escapes its quotes.
    return Q(serialized_data__contains=f'"fields": {{"notebook": {notebook_id},')


def _write_versions(rows: Sequence[Record], user: User | None, comment: str) -> list[Version]:
    """One revision of them all. reversion's own way takes seconds for a few thousand rows."""
    if not rows:
        return []
    revision = Revision.objects.create(date_created=timezone.now(), user=user, comment=comment)
    versions: list[Version] = Version.objects.bulk_create(
        Version(
            revision=revision,
            content_type=ContentType.objects.get_for_model(row),
            object_id=str(row.pk),
            object_repr=str(row),
            db=DEFAULT_DB_ALIAS,
            format="json",
            serialized_data=serializers.serialize("json", [row], fields=_VERSIONED[type(row)]),
        )
        for row in rows
    )
    return versions


def snapshot(rows: Sequence[Record]) -> list[Version]:
    return _write_versions(rows, None, AS_FOUND)


def keep(rows: Iterable[Record]) -> None:
    """Gives a version to each row that was written without one."""

    def is_kept(row: Record) -> bool:
        latest = versions_of(row).first()
        return latest is not None and values_of(row_of(latest)) == values_of(row)

    snapshot([row for row in rows if not is_kept(row)])


@transaction.atomic
def save(row: Record, user: User | None, comment: str = "") -> None:
    keep(type(row).objects.filter(pk=row.pk))
    with reversion.create_revision():
        reversion.set_user(user)
        reversion.set_comment(comment)
        row.save()


def record_new_system(rows: Sequence[Record], user: User | None, comment: str) -> None:
    """Gives a first version to a system and its pages, which have just been stored."""
    versions = _write_versions(rows, user, comment)
    Edit.objects.create(notebook_id=rows[0].pk, user=user, action=Action.ADDED, after=versions[0])


def _delete_system(notebook: Notebook, user: User | None) -> None:
    versions = snapshot([notebook, *notebook.notes.all(), *notebook.examples.all()])
    deletion = Edit.objects.create(
        notebook_id=notebook.pk, user=user, action=Action.DELETED, before=versions[0]
    )
    FormerMember.objects.bulk_create(
        FormerMember(deletion=deletion, user_id=member.user_id, role=member.role)
        for member in notebook.members.all()
    )
    notebook.delete()


@transaction.atomic
def delete(rows: Iterable[Record], user: User | None) -> None:
    pages = []
    for row in rows:
        if isinstance(row, Notebook):
            _delete_system(row, user)
        else:
            pages.append(row)
    Edit.objects.bulk_create(
        Edit(notebook_id=page.notebook_id, user=user, action=Action.DELETED, before=version)
        for page, version in zip(pages, snapshot(pages), strict=True)
    )
    for model in (Note, Example):
        model.objects.filter(pk__in=[page.pk for page in pages if type(page) is model]).delete()


def losses() -> models.QuerySet[Edit]:
    """The edits that took a row from its system, by deleting or moving it, and still stand."""
    returns = Edit.objects.filter(
        notebook=OuterRef("notebook"),
        pk__gt=OuterRef("pk"),
        action__in=(Action.RECOVERED, Action.MOVED_IN),
        after__content_type=OuterRef("before__content_type"),
        after__object_id=OuterRef("before__object_id"),
    )
    return Edit.objects.filter(~Exists(returns), action__in=LOSSES)


def deletions(model: type[Record], user: access.Visitor) -> models.QuerySet[Edit]:
    """The losses that this user may recover: pages of systems they edit, and systems they owned."""
    found = losses().filter(before__content_type=ContentType.objects.get_for_model(model))
    found = found.select_related("user", "before__content_type")
    if model is not Notebook:
        return found.filter(notebook__in=access.editable(user))
    if not user.is_active:
        return found.none()
    if user.is_superuser:
        return found
    return found.filter(members__user=user.pk, members__role=Role.OWNER)


def pages_lost_with(loss: Edit) -> list[Note | Example]:
    """A deleted system's notes and examples, unsaved. Any other loss has none."""
    if loss.version.content_type.model_class() is not Notebook:
        return []
    versions = loss.version.revision.version_set.select_related("content_type")
    return [row for row in map(row_of, versions) if not isinstance(row, Notebook)]


@transaction.atomic
def recover(loss: Edit, row: Record, user: User, pages: list[Note | Example] | None = None) -> None:
    """Saves `row` in the lost one's place. A system gets back its members and pages.

    Reading `pages_lost_with` is slow, so a caller may do that before it takes the lock.
    A page that went on to another system keeps its id there. Then `row` takes a new one, along with
    the versions that were written in this system.
    """
    versions = versions_of(row_of(loss.version))
    went_on = system_id(row_of(versions[0])) != loss.notebook_id
    row.pk = None if went_on else int(loss.version.object_id)
    with reversion.create_revision():
        reversion.set_user(user)
        reversion.set_comment("Recovered")
        row.save()
        if went_on:
            versions.filter(written_in(loss.notebook_id)).update(object_id=row.pk)
    if isinstance(row, Notebook):
        store_pages(pages_lost_with(loss) if pages is None else pages)
        for former in loss.members.all():
            Member.objects.create(notebook=row, user_id=former.user_id, role=former.role)
        loss.members.all().delete()


def store_pages(pages: Sequence[Note | Example]) -> None:
    """Inserts them all at once, without versions."""
    Note.objects.bulk_create(page for page in pages if isinstance(page, Note))
    Example.objects.bulk_create(page for page in pages if isinstance(page, Example))


def _earlier(version: Version) -> Version | None:
    return versions_of(row_of(version)).filter(pk__lt=version.pk).first()


@receiver(post_revision_commit)
def _record_edits(revision: Revision, versions: Sequence[Version], **_: Any) -> None:
    def record(row: Record, action: str, before: Version | None, after: Version | None) -> None:
        Edit.objects.create(
            notebook_id=system_id(row),
            user=revision.user,
            action=action,
            before=before,
            after=after,
        )

    for version in versions:
        if version.content_type.model_class() is Notebook and not _earlier(version):
            # A new system is one edit, however many notes it comes with.
            record(row_of(version), Action.ADDED, None, version)
            return
    for version in versions:
        row, earlier = row_of(version), _earlier(version)
        if earlier is None:
            record(row, Action.ADDED, None, version)
        elif Edit.objects.filter(action__in=LOSSES, before=earlier).exists():
            record(row, Action.RECOVERED, None, version)
        elif system_id(old := row_of(earlier)) != system_id(row):
            record(old, Action.MOVED_OUT, earlier, None)
            record(row, Action.MOVED_IN, None, version)
        elif values_of(old) != values_of(row):
            record(row, Action.CHANGED, earlier, version)
