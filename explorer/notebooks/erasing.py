"""Erases a deleted system for good."""

from collections import defaultdict

from django.contrib.admin.models import LogEntry
from django.db import connection
from django.db.models import Q
from reversion.models import Revision, Version

from explorer.locks import one_editor
from explorer.models import Attempt, BiddingTable, Edit, ImportReport, RuleCard, Shipped
from explorer.notebooks import recovery
from explorer.notebooks.versions import written_in

NO_RECORD = 0


def _erase_versions(versions: list[Version]) -> None:
    """Deletes the versions, with their revisions and the admin's log of their records."""
    record_ids = defaultdict(set)
    for version in versions:
        record_ids[version.content_type_id].add(version.object_id)
    for content_type, ids in record_ids.items():
        LogEntry.objects.filter(content_type=content_type, object_id__in=ids).delete()
    Version.objects.filter(pk__in=[version.pk for version in versions]).only("pk").delete()
    revisions = {version.revision_id for version in versions}
    Revision.objects.filter(pk__in=revisions, version=None).delete()


def _scrub() -> None:
    """Clears deleted text from SQLite's file and log, where it would stay until overwritten."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def erase(deletion: Edit) -> bool:
    """Removes all that is kept of the system. Returns False if it has been recovered meanwhile."""
    system = deletion.notebook_id
    own = Q(content_type=deletion.version.content_type_id, object_id=str(system))
    versions = Version.objects.filter(own | written_in(system))
    found = list(versions.only("revision", "content_type", "object_id"))
    with one_editor():
        if not recovery.losses().filter(pk=deletion.pk).exists():
            return False
        for model in (Edit, Attempt, RuleCard, ImportReport, BiddingTable):
            model.objects.filter(notebook=system).delete()
        # Whichever system next has this id must not take the opponents' seats.
        BiddingTable.objects.filter(opponents=system).update(opponents=None)
        _erase_versions(found)
        # The entry stays, or the system would be delivered again. Its id is free to be reused.
        Shipped.objects.filter(row_id=system).exclude(key__contains="/").update(row_id=NO_RECORD)
    _scrub()
    return True
