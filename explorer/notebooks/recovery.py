"""Finds the records that were deleted or moved away, and brings them back.

reversion's own revert is not used: that puts back every record of a revision, which after an import
is the whole system.
"""

import reversion
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.db.models import Exists, OuterRef

from explorer import access
from explorer.models import Edit, Example, Member, Note, Notebook, Role, store_articles
from explorer.notebooks.versions import Record, record_of, system_id, versions_of, written_in


def losses() -> models.QuerySet[Edit]:
    """The edits that took a record from its system, by deleting or moving it, and still stand."""
    returns = Edit.objects.filter(
        notebook=OuterRef("notebook"),
        pk__gt=OuterRef("pk"),
        action__in=(Edit.Action.RECOVERED, Edit.Action.MOVED_IN),
        after__content_type=OuterRef("before__content_type"),
        after__object_id=OuterRef("before__object_id"),
    )
    return Edit.objects.filter(~Exists(returns), action__in=Edit.LOSSES)


def deletions(model: type[Record], user: access.Visitor) -> models.QuerySet[Edit]:
    """The losses that this user may recover: from systems they edit, or of systems they owned."""
    found = losses().filter(before__content_type=ContentType.objects.get_for_model(model))
    found = found.select_related("user", "before__content_type")
    if model is not Notebook:
        return found.filter(notebook__in=access.editable(user))
    if not user.is_active:
        return found.none()
    if user.is_superuser:
        return found
    return found.filter(members__user=user.pk, members__role=Role.OWNER)


def articles_lost_with(loss: Edit) -> list[Note | Example]:
    """A deleted system's notes and examples, unsaved. Any other loss has none."""
    if loss.version.content_type.model_class() is not Notebook:
        return []
    versions = loss.version.revision.version_set.select_related("content_type")
    return [record for record in map(record_of, versions) if not isinstance(record, Notebook)]


@transaction.atomic
def recover(
    loss: Edit, record: Record, user: User, articles: list[Note | Example] | None = None
) -> None:
    """Saves `record` in the lost one's place. A system gets back its members and articles.

    Reading `articles_lost_with` is slow, so a caller may do that before it takes the lock.
    An article that went on to another system keeps its id there. Then `record` takes a new one,
    along with the versions that were written in this system.
    """
    versions = versions_of(record_of(loss.version))
    went_on = system_id(record_of(versions[0])) != loss.notebook_id
    record.pk = None if went_on else int(loss.version.object_id)
    with reversion.create_revision():
        reversion.set_user(user)
        reversion.set_comment("Recovered")
        record.save()
        if went_on:
            versions.filter(written_in(loss.notebook_id)).update(object_id=record.pk)
    if isinstance(record, Notebook):
        store_articles(articles_lost_with(loss) if articles is None else articles)
        for former in loss.members.all():
            Member.objects.create(notebook=record, user_id=former.user_id, role=former.role)
        loss.members.all().delete()
