"""Saves and deletes records so that no text is ever lost, and notes each as an `Edit`."""

from collections.abc import Iterable, Sequence
from typing import Any

import reversion
from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import receiver
from reversion.models import Revision, Version
from reversion.signals import post_revision_commit

from explorer.models import Edit, Example, FormerMember, Note, Notebook
from explorer.notebooks.versions import (
    Record,
    keep,
    record_of,
    snapshot,
    system_id,
    values_of,
    versions_of,
    write_versions,
)


@transaction.atomic
def save(record: Record, user: User | None, comment: str = "") -> None:
    keep(type(record).objects.filter(pk=record.pk))
    with reversion.create_revision():
        reversion.set_user(user)
        reversion.set_comment(comment)
        record.save()


def record_new_system(records: Sequence[Record], user: User | None, comment: str) -> None:
    """Gives a first version to a system and its articles, which have just been stored."""
    versions = write_versions(records, user, comment)
    Edit.objects.create(
        notebook_id=records[0].pk, user=user, action=Edit.Action.ADDED, after=versions[0]
    )


def _delete_system(notebook: Notebook, user: User | None) -> None:
    versions = snapshot([notebook, *notebook.notes.all(), *notebook.examples.all()])
    deletion = Edit.objects.create(
        notebook_id=notebook.pk, user=user, action=Edit.Action.DELETED, before=versions[0]
    )
    FormerMember.objects.bulk_create(
        FormerMember(deletion=deletion, user_id=member.user_id, role=member.role)
        for member in notebook.members.all()
    )
    notebook.delete()


@transaction.atomic
def delete(records: Iterable[Record], user: User | None) -> None:
    articles = []
    for record in records:
        if isinstance(record, Notebook):
            _delete_system(record, user)
        else:
            articles.append(record)
    Edit.objects.bulk_create(
        Edit(notebook_id=article.notebook_id, user=user, action=Edit.Action.DELETED, before=version)
        for article, version in zip(articles, snapshot(articles), strict=True)
    )
    for model in (Note, Example):
        model.objects.filter(
            pk__in=[article.pk for article in articles if type(article) is model]
        ).delete()


def _earlier(version: Version) -> Version | None:
    return versions_of(record_of(version)).filter(pk__lt=version.pk).first()


@receiver(post_revision_commit)
def _record_edits(revision: Revision, versions: Sequence[Version], **_: Any) -> None:
    def record(record: Record, action: str, before: Version | None, after: Version | None) -> None:
        Edit.objects.create(
            notebook_id=system_id(record),
            user=revision.user,
            action=action,
            before=before,
            after=after,
        )

    for version in versions:
        if version.content_type.model_class() is Notebook and not _earlier(version):
            # A new system is one edit, however many notes it comes with.
            record(record_of(version), Edit.Action.ADDED, None, version)
            return
    for version in versions:
        record, earlier = record_of(version), _earlier(version)
        if earlier is None:
            record(record, Edit.Action.ADDED, None, version)
        elif Edit.objects.filter(action__in=Edit.LOSSES, before=earlier).exists():
            record(record, Edit.Action.RECOVERED, None, version)
        elif system_id(old := record_of(earlier)) != system_id(record):
            record(old, Edit.Action.MOVED_OUT, earlier, None)
            record(record, Edit.Action.MOVED_IN, None, version)
        elif values_of(old) != values_of(record):
            record(record, Edit.Action.CHANGED, earlier, version)
