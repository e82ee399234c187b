"""Tells an edit the way a partner wants to hear it: by auction, and briefly."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from time import thread_time
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from reversion.models import Version

from conventions.tables.diff import RowChange, outside_rows, table_changes
from conventions.tables.printed import printed_commentary, printed_notes
from conventions.tables.relay_diff import relay_changes
from explorer.location import Location
from explorer.models import Edit, Example, Member, Note, Notebook
from explorer.notebooks.diff import Piece, changed_fields, word_difference
from explorer.notebooks.importing import added_by_import
from explorer.notebooks.promising import adds_promises, is_undone
from explorer.notebooks.recovery import losses
from explorer.notebooks.versions import Record, record_of

PER_PAGE = 20
ROWS_SHOWN = 30
PIECES_SHOWN = 40
COMPARING_SECONDS = 0.3  # Of processor time, after which a page starts no further comparison.


@dataclass
class ChangeEntry:
    """One edit. Its differences are filled in only if the page has time to compare it."""

    edit: Edit
    record: Record
    is_new: bool
    url: str = ""  # Of the note or example, while it is in this system.
    history_url: str = ""
    recover_url: str = ""
    undo_url: str = ""  # Takes back the promises of all the notes that were edited with it.
    undo_import_url: str = ""  # Takes out all the notes that were imported with it.
    is_compared: bool = False
    remark: str = ""
    rows: list[tuple[RowChange, str]] = field(default_factory=list)  # Each with its link.
    more_rows: int = 0
    texts: list[tuple[str, list[Piece]]] = field(default_factory=list)

    @property
    def noun(self) -> str:
        return str(self.record._meta.verbose_name)

    @property
    def ago(self) -> str:
        if timezone.now() - self.edit.when < timedelta(minutes=1):
            return "just now"
        return f"{timesince(self.edit.when)} ago"


class ChangesPage(NamedTuple):
    paged: "Page[Edit]"
    entries: list[ChangeEntry]
    last_seen: int  # The id of the last edit before the reader's last visit.
    new_count: int


def _url_now(location: Location, record: Record) -> str:
    """The article's page, under the slug that it now has. Empty if it has left the system."""
    if isinstance(record, Notebook):
        return ""
    stored = location.compiled
    articles = stored.notes.values() if isinstance(record, Note) else stored.examples
    for article in articles:
        if article.pk == record.pk:
            return article.get_absolute_url()
    return ""


def _link(location: Location, change: RowChange) -> str:
    auction = change.auction
    return "" if auction is None else Location(location.notebook, auction).here


def _short(pieces: list[Piece]) -> list[Piece]:
    return [*pieces[:PIECES_SHOWN], Piece("gap", "…")] if len(pieces) > PIECES_SHOWN else pieces


def _as_seen(location: Location, version: Version | None) -> Record | None:
    """The version as this visitor may read it. Only editors see what the pages do not print."""
    if version is None:
        return None
    record = record_of(version)
    if isinstance(record, Note) and not location.may_edit:
        [record.body] = printed_notes([record.body])
    elif isinstance(record, Example) and not location.may_edit:
        record.commentary = printed_commentary(record.commentary)
    return record


def _headline(location: Location, edit: Edit, *, is_new: bool) -> ChangeEntry:
    record = record_of(edit.version)
    entry = ChangeEntry(edit, record, is_new, _url_now(location, record))
    if location.may_edit:
        admin = f"admin:explorer_{record._meta.model_name}"
        if entry.url:
            entry.history_url = reverse(f"{admin}_history", args=[record.pk])
        if edit.action in Edit.LOSSES and losses().filter(pk=edit.pk).exists():
            entry.recover_url = reverse(f"{admin}_recover", args=[edit.before_id])
        if entry.url and adds_promises(edit) and not is_undone(edit, location.compiled):
            entry.undo_url = reverse("undo-words", args=[location.notebook.slug, edit.pk])
        if entry.url and (report := added_by_import(edit)):
            entry.undo_import_url = reverse("undo-import", args=[location.notebook.slug, report])
    if edit.after and edit.action != Edit.Action.RECOVERED:
        entry.remark = edit.after.revision.comment
    return entry


def _compare(location: Location, entry: ChangeEntry) -> None:
    """Fills in how the rows and the words differ."""
    old, new = _as_seen(location, entry.edit.before), _as_seen(location, entry.edit.after)
    entry.is_compared = True
    if isinstance(entry.record, Note):
        was, now = (note.body if isinstance(note, Note) else "" for note in (old, new))
        changes = table_changes(was, now, location.compiled.system.names)
        changes += relay_changes(was, now)
        entry.rows = [(change, _link(location, change)) for change in changes[:ROWS_SHOWN]]
        entry.more_rows = len(changes) - len(entry.rows)
        prose = word_difference(outside_rows(was), outside_rows(now)) if new else []
        if prose:
            entry.texts.append(("Text", _short(prose)))
    if old and new:
        for name, label, was, now in changed_fields(old, new):
            if name == "body":  # Its rows and its prose are told above.
                continue
            if words := word_difference(was, now):
                entry.texts.append((label, _short(words)))
        if not (entry.rows or entry.texts or entry.remark):
            entry.remark = "Only the layout changed" if location.may_edit else "It reads as it did"


def _entries(
    location: Location, edits: Iterable[Edit], last_seen: int, reader: int | None
) -> list[ChangeEntry]:
    """A headline for every edit, and the differences of as many as there is time for."""
    entries = [
        _headline(location, edit, is_new=edit.pk > last_seen and edit.user_id != reader)
        for edit in edits
    ]
    deadline = thread_time() + COMPARING_SECONDS
    for entry in entries:
        _compare(location, entry)
        if thread_time() > deadline:
            break
    return entries


def last_seen_by(member: Member | None, notebook: Notebook) -> int:
    """The id of the last edit before the member's last visit. To anyone else, nothing is new."""
    edits = Edit.objects.filter(notebook=notebook)
    if member:
        edits = edits.filter(when__lte=member.seen_changes)
    return edits.values_list("pk", flat=True).first() or 0


def changes_page(
    location: Location, reader: int | None, last_seen: int, first: int | None, number: str | None
) -> ChangesPage:
    """One page of edits, newest first, for the user with the id `reader`.

    The list starts at the edit `first`, if an earlier page had no time to compare that one.
    """
    edits = Edit.objects.filter(notebook=location.notebook)
    listed = edits.select_related(
        "user", "before__content_type", "after__content_type", "after__revision"
    )
    if first:
        listed = listed.filter(pk__lte=first)
    paged = Paginator(listed, PER_PAGE).get_page(number)
    new_count = edits.filter(pk__gt=last_seen).exclude(user=reader).count()
    return ChangesPage(paged, _entries(location, paged, last_seen, reader), last_seen, new_count)
