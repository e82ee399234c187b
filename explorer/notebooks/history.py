"""Saves and deletes records so that no text is ever lost, and notes each as an `Edit`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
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
    """Saves the record with a new version, keeping what it overwrites."""
    keep(type(record).objects.filter(pk=record.pk))
    with reversion.create_revision():
        reversion.set_user(user)
        reversion.set_comment(comment)
        record.save()


@transaction.atomic
def rewrite(bodies: Mapping[int, str], user: User | None, comment: str) -> None:
    """Gives notes, by their ids, new bodies. Their edits share a revision, and so are one step."""
    stored = Note.objects.in_bulk(bodies)
    notes = [stored[pk] for pk in reversed(list(bodies))]  # The newest edit is listed first.
    before = snapshot(notes)
    for note in notes:
        note.body = bodies[note.pk]
    Note.objects.bulk_update(notes, ["body"], batch_size=100)
    after = write_versions(notes, user, comment)
    Edit.objects.bulk_create(
        Edit(
            notebook_id=note.notebook_id,
            user=user,
            action=Edit.Action.CHANGED,
            before=old,
            after=new,
        )
        for note, old, new in zip(notes, before, after, strict=True)
    )


def record_new_system(records: Sequence[Record], user: User | None, comment: str) -> None:
    """Gives a first version to a system and its articles, which have just been stored.

    It is one edit, however many notes the system comes with. The system is the first record.
    """
    versions = write_versions(records, user, comment)
    Edit.objects.create(
        notebook_id=records[0].pk, user=user, action=Edit.Action.ADDED, after=versions[0]
    )


def record_new_notes(notes: Sequence[Note], user: User | None, comment: str) -> None:
    """Gives a first version to notes that have just been added to a system, as one edit."""
    first, *_ = write_versions(notes, user, comment)
    Edit.objects.create(
        notebook_id=notes[0].notebook_id, user=user, action=Edit.Action.ADDED, after=first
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
    """Deletes the records, keeping a last version of each from which it can be recovered."""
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
        ids = [article.pk for article in articles if isinstance(article, model)]
        model.objects.filter(pk__in=ids).delete()


def _note_edit(version: Version, user: User | None) -> None:
    """Stores what the version did to its record, if anything. A move is an edit in each system."""
    record = record_of(version)
    earlier = versions_of(record).filter(pk__lt=version.pk).first()
    edit = partial(Edit.objects.create, notebook_id=system_id(record), user=user)
    if earlier is None:
        edit(action=Edit.Action.ADDED, after=version)
        return
    old = record_of(earlier)
    if Edit.objects.filter(action__in=Edit.LOSSES, before=earlier).exists():
        edit(action=Edit.Action.RECOVERED, after=version)
    elif system_id(old) != system_id(record):
        edit(action=Edit.Action.MOVED_OUT, before=earlier, notebook_id=system_id(old))
        edit(action=Edit.Action.MOVED_IN, after=version)
    elif values_of(old) != values_of(record):
        edit(action=Edit.Action.CHANGED, before=earlier, after=version)


@receiver(post_revision_commit)
def _note_edits(revision: Revision, versions: Sequence[Version], **_: Any) -> None:
    for version in versions:
        _note_edit(version, revision.user)
