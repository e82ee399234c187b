"""Stores an import, all or nothing: as a new system, or after the notes of one that exists."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Max, QuerySet

from conventions.errors import Unreadable
from conventions.formats.imports.choices import Choices
from conventions.formats.notes import read_notes
from conventions.tables.dependence import harm_to
from explorer import access
from explorer.locks import Overtaken, check_then_write, one_editor
from explorer.models import ORDER_GAP, Edit, ImportReport, Note, Notebook, store_articles
from explorer.models.notes import MAX_ORDER
from explorer.notebooks import history, promising
from explorer.notebooks.bundled import FOLDER
from explorer.notebooks.compiled import system_of
from explorer.notebooks.creating import create_system
from explorer.notebooks.import_plans import Plan, Promised, plan_for
from explorer.notebooks.import_reports import report_of
from explorer.notebooks.slugs import free_slug, slug_of

_IMPORTED = "Imported from"


@dataclass(frozen=True)
class Wishes:
    """The last choices before an import. All but `read_words` are for a new system."""

    name: str = ""  # Otherwise the title of the notes.
    slug: str = ""  # Otherwise a free one, from the name.
    public: bool = False
    read_words: bool = False


def _taken(stem: str) -> set[str]:
    # A bundled system may not have been loaded yet.
    bundled = {path.parent.name for path in FOLDER.glob("*/system.toml")}
    return bundled.union(
        Notebook.objects.filter(slug__startswith=stem).values_list("slug", flat=True)
    )


def check_free(slug: str) -> None:
    if slug in _taken(slug):
        raise Unreadable(f"“{slug}” is taken, and an import never overwrites. Choose another name.")


def _new_system(plan: Plan, wishes: Wishes) -> Notebook:
    """Unsaved. Raises Unreadable if it cannot have these names."""
    name, slug = wishes.name or plan.title or wishes.slug or "Imported", wishes.slug
    if not slug:
        stem = slug_of(name) or "imported"
        slug = free_slug(stem, _taken(stem))
    notebook = Notebook(
        name=name, slug=slug, description=plan.imported.description, public=wishes.public
    )
    try:
        notebook.clean_fields()
    except ValidationError as error:
        faulty = slug if "slug" in error.message_dict else name
        raise Unreadable(f"“{faulty[:200]}” cannot be used. {' '.join(error.messages)}") from None
    check_free(slug)
    return notebook


def _confirm_unchanged(notebook: Notebook, user: User | None) -> None:
    """Raises Overtaken if it has been edited, or this user no longer may."""
    systems = access.editable(user) if user else Notebook.objects.all()
    if not systems.filter(pk=notebook.pk, revision=notebook.revision).exists():
        raise Overtaken


def _append(notebook: Notebook, notes: list[Note], user: User | None, comment: str) -> None:
    last = notebook.notes.aggregate(last=Max("order"))["last"] or 0
    for number, note in enumerate(notes, 1):
        note.notebook, note.order = notebook, min(last + ORDER_GAP * number, MAX_ORDER)
        note.respell()
    store_articles(notes)
    history.record_new_notes(notes, user, comment)


class CheckedImport:
    """A plan that has passed the slow checks, with no lock held. Raises Unreadable."""

    def __init__(self, plan: Plan, wishes: Wishes) -> None:
        self.plan, self.wishes = plan, wishes
        slug = (plan.into or _new_system(plan, wishes)).slug
        self.promised = plan.promised(slug) if wishes.read_words else Promised({}, 0)
        plan.check(slug, self.promised)

    def store(self, user: User | None) -> ImportReport:
        """Raises Unreadable if the name has been taken meanwhile, or else Overtaken."""
        plan, report = self.plan, report_of(self.plan, self.promised)
        notes = [Note(**note._asdict()) for note in plan.notes]
        source = plan.imported.format.label
        with one_editor():
            if plan.into:
                _confirm_unchanged(plan.into, user)
                report.notebook = Notebook.objects.get(pk=plan.into.pk)
                others = f", as the first of {len(notes):,} notes" if len(notes) > 1 else ""
                _append(report.notebook, notes, user, f"{_IMPORTED} {source}{others}.")
                report.added = [note.pk for note in notes]
            else:
                notebook = _new_system(plan, self.wishes)
                report.notebook = create_system(notebook, user, f"{_IMPORTED} {source}.", notes)
            if bodies := self.promised.bodies:
                by_id = {note.pk: bodies[note.slug] for note in notes if note.slug in bodies}
                history.rewrite(by_id, user, promising.comment_for(self.promised.rows, len(by_id)))
            report.save()
        return report


def import_system(
    slug: str, files: Mapping[str, bytes], choices: Choices | None = None
) -> ImportReport:
    """Stores the files as a private system that only admins own. Raises BridgeError."""
    return CheckedImport(plan_for(read_notes(files, choices)), Wishes(slug=slug)).store(None)


def added_notes(report: ImportReport) -> QuerySet[Note]:
    """The notes that it added to an existing system, and that are still there."""
    return Note.objects.filter(notebook=report.notebook_id, pk__in=report.added)


def added_by_import(edit: Edit) -> int | None:
    """The id of the report, if this is the edit in which an import added its notes."""
    if edit.action != Edit.Action.ADDED or not edit.version.revision.comment.startswith(_IMPORTED):
        return None
    reports = ImportReport.objects.filter(notebook=edit.notebook_id).values_list("pk", "added")
    return next((pk for pk, added in reports if added[:1] == [int(edit.version.object_id)]), None)


def undo(report: ImportReport, user: User) -> int:
    """Deletes `added_notes`, and counts them. Raises Unreadable if another note needs them."""

    def attempt() -> int:
        notebook = access.editable(user).filter(pk=report.notebook_id).first()
        if notebook is None:
            raise Unreadable("You may no longer edit this system.")
        stored, added = list(notebook.notes.all()), set(report.added)
        staying = [note for note in stored if note.pk not in added]
        before, after = system_of(stored)[0], system_of(staying)[0]
        if harm := harm_to({note.slug for note in staying}, before, after):
            raise Unreadable(f"Another note has come to need these. {harm[0]}")
        with one_editor():
            _confirm_unchanged(notebook, user)
            history.delete([note for note in stored if note.pk in added], user)
        return len(stored) - len(staying)

    return check_then_write(attempt)
