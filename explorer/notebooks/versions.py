"""The stored versions of a record: a system's own fields, a note or an example."""

from collections.abc import Iterable, Sequence
from typing import Any

import reversion
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core import serializers
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models import Q
from django.utils import timezone
from reversion.models import Revision, Version

from explorer.models import Example, Note, Notebook

Record = Notebook | Note | Example


def typed_fields(model: type[Record]) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.fields if field.editable and not field.primary_key]


_VERSIONED = {
    model: ["id", *(field.name for field in typed_fields(model))]
    for model in (Notebook, Note, Example)
}
for _model, _fields in _VERSIONED.items():
    reversion.register(_model, fields=_fields)


def values_of(record: Record) -> dict[str, Any]:
    return {field.name: field.value_from_object(record) for field in typed_fields(type(record))}


def record_of(version: Version) -> Record:
    """The record as it then was: unsaved, with the primary key that its history is filed under."""
    record: Record = version.content_type.model_class()(**version.field_dict)
    record.pk = int(version.object_id)
    return record


def system_id(record: Record) -> int:
    return record.pk if isinstance(record, Notebook) else record.notebook_id


def versions_of(record: Record) -> "models.QuerySet[Version]":
    """The record's versions, newest first."""
    found: models.QuerySet[Version] = Version.objects.get_for_object(record)
    return found.select_related("content_type", "revision__user")


def written_in(notebook_id: int) -> Q:
    """Picks the versions of notes and examples that were written in this system."""
    # Typed text cannot pass for this, since JSON escapes its quotes.
    return Q(serialized_data__contains=f'"fields": {{"notebook": {notebook_id},')


def write_versions(records: Sequence[Record], user: User | None, comment: str) -> list[Version]:
    """Stores a version of each, in one revision. reversion takes seconds for a few thousand."""
    if not records:
        return []
    revision = Revision.objects.create(date_created=timezone.now(), user=user, comment=comment)
    versions: list[Version] = Version.objects.bulk_create(
        Version(
            revision=revision,
            content_type=ContentType.objects.get_for_model(record),
            object_id=str(record.pk),
            object_repr=str(record),
            db=DEFAULT_DB_ALIAS,
            format="json",
            serialized_data=serializers.serialize(
                "json", [record], fields=_VERSIONED[type(record)]
            ),
        )
        for record in records
    )
    return versions


def snapshot(records: Sequence[Record]) -> list[Version]:
    """Stores versions of the records as they stand. These are nobody's edit."""
    return write_versions(records, None, "As it stood")


def keep(records: Iterable[Record]) -> None:
    """Gives a version to each record that was written without one."""

    def is_kept(record: Record) -> bool:
        latest = versions_of(record).first()
        return latest is not None and values_of(record_of(latest)) == values_of(record)

    snapshot([record for record in records if not is_kept(record)])
