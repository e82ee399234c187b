"""Tells an edit the way a partner wants to hear it: by auction, and briefly."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from time import thread_time

from reversion.models import Version

from conventions.tables.diff import RowChange, outside_rows, table_changes
from conventions.tables.printed import printed_commentary, printed_notes
from explorer.location import Location
from explorer.models import Edit, Example, Note, Notebook
from explorer.notebooks.diff import Piece, changed_fields, word_difference
from explorer.notebooks.recovery import losses
from explorer.notebooks.versions import Record, record_of

ROWS_SHOWN = 30
PIECES_SHOWN = 40
COMPARING_SECONDS = 0.3  # Of processor time, after which a page starts no further comparison.


@dataclass
class ChangeEntry:
    edit: Edit
    row: Record
    kind: str
    is_new: bool
    url: str = ""  # Of the note or example, while it is in this system.
    may_recover: bool = False
    is_compared: bool = False
    remark: str = ""
    rows: list[tuple[RowChange, str]] = field(default_factory=list)  # Each with its link.
    more_rows: int = 0
    texts: list[tuple[str, list[Piece]]] = field(default_factory=list)


def _url_now(location: Location, row: Record) -> str:
    if isinstance(row, Notebook):
        return ""
    pages = (
        location.compiled.notes.values() if isinstance(row, Note) else location.compiled.examples
    )
    return next((page.get_absolute_url() for page in pages if page.pk == row.pk), "")


def _link(location: Location, change: RowChange) -> str:
    auction = change.auction
    return "" if auction is None else Location(location.notebook, auction).here


def _short(pieces: list[Piece]) -> list[Piece]:
    return [*pieces[:PIECES_SHOWN], Piece("gap", "…")] if len(pieces) > PIECES_SHOWN else pieces


def _as_seen(location: Location, version: Version | None) -> Record | None:
    """Only editors see what the pages do not print."""
    if version is None:
        return None
    row = record_of(version)
    if isinstance(row, Note) and not location.may_edit:
        [row.body] = printed_notes([row.body])
    elif isinstance(row, Example) and not location.may_edit:
        row.commentary = printed_commentary(row.commentary)
    return row


def _headline(location: Location, edit: Edit, is_new: bool) -> ChangeEntry:
    row = record_of(edit.version)
    told = ChangeEntry(edit, row, str(row._meta.verbose_name), is_new, _url_now(location, row))
    if location.may_edit and edit.action in Edit.LOSSES:
        told.may_recover = losses().filter(pk=edit.pk).exists()
    if edit.after and edit.action != Edit.Action.RECOVERED:
        told.remark = edit.after.revision.comment
    return told


def _compare(location: Location, told: ChangeEntry) -> None:
    """Fills in how the rows and the words differ."""
    old, new = _as_seen(location, told.edit.before), _as_seen(location, told.edit.after)
    told.is_compared = True
    if isinstance(told.row, Note):
        was, now = (note.body if isinstance(note, Note) else "" for note in (old, new))
        changes = table_changes(was, now, location.compiled.system.names)
        told.rows = [(change, _link(location, change)) for change in changes[:ROWS_SHOWN]]
        told.more_rows = len(changes) - len(told.rows)
        if new and (prose := word_difference(outside_rows(was), outside_rows(now))):
            told.texts.append(("Text", _short(prose)))
    if old and new:
        for name, label, was, now in changed_fields(old, new):
            if name != "body" and (words := word_difference(was, now)):
                told.texts.append((label, _short(words)))
        if not (told.rows or told.texts or told.remark):
            told.remark = "Only the layout changed" if location.may_edit else "It reads as it did"


def tell(
    location: Location, edits: Iterable[Edit], last_seen: int, reader: int | None
) -> list[ChangeEntry]:
    """Every edit gets a headline, and as many as there is time for get their differences."""
    entries = [
        _headline(location, edit, edit.pk > last_seen and edit.user_id != reader) for edit in edits
    ]
    deadline = thread_time() + COMPARING_SECONDS
    for told in entries:
        _compare(location, told)
        if thread_time() > deadline:
            break
    return entries
