"""Saves imported BML as a new system, with a report of what to check."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.text import slugify

from conventions.errors import Unreadable
from conventions.formats.imports.choices import Choices
from conventions.formats.imports.result import Imported, Trouble, Unread
from conventions.formats.notes import read_notes
from conventions.tables.effort import TooLarge
from explorer import access
from explorer.locks import one_editor
from explorer.models import ORDER_GAP, ImportReport, Note, Notebook
from explorer.notebooks.bundled import FOLDER
from explorer.notebooks.creating import create_system
from explorer.notebooks.limits import check_notes

MOST_KEPT = 2000  # Lines in each of a report's lists.
LONGEST_KEPT = 300  # Characters in each of those lines.


def _check_free(slug: str) -> None:
    # A bundled system may not have been loaded yet.
    bundled = {path.parent.name for path in FOLDER.glob("*/system.toml")}
    if slug in bundled or Notebook.objects.filter(slug=slug).exists():
        raise Unreadable(f"“{slug}” is taken, and an import never overwrites. Choose another name.")


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_KEPT else f"{text[: LONGEST_KEPT - 1]}…"


def _list_of(lines: Sequence[Unread]) -> dict[str, Any]:
    kept = [
        u._replace(text=_shortened(u.text), cause=_shortened(u.cause)) for u in lines[:MOST_KEPT]
    ]
    return {"count": len(lines), "lines": [unread._asdict() for unread in kept]}


def _report(imported: Imported, upload: str) -> ImportReport:
    code_pages = defaultdict(list)
    for file, encoding in imported.code_pages.items():
        code_pages[encoding].append(file)
    lists = {trouble: _list_of(imported.lines_with(trouble)) for trouble in Trouble}
    return ImportReport(
        note_count=len(imported.notes), code_pages=code_pages, lists=lists, upload=upload
    )


def _digest(owner: User | None, files: Mapping[str, bytes], *choices: object) -> str:
    """Tells one upload from another: by who sent it, its files and the form's choices."""
    contents = sorted((name, sha256(data).digest()) for name, data in files.items())
    return sha256(ascii([owner and owner.pk, contents, choices]).encode()).hexdigest()


def import_system(
    slug: str,
    files: Mapping[str, bytes],
    main: str | None = None,
    owner: User | None = None,
    public: bool = False,
    encoding: str = "",
) -> tuple[Notebook, Imported]:
    """Stores the files as a system, all or nothing. Raises BridgeError.

    An empty slug is taken from the title.
    """
    _check_free(slug)
    imported = read_notes(files, Choices(main=main or "", encoding=encoding))
    report = _report(imported, _digest(owner, files, slug, main, public, encoding))
    if not slug:
        slug = slugify(imported.title)[:100] or "imported"
        _check_free(slug)
    notebook = Notebook(
        name=imported.title or slug, slug=slug, description=imported.description, public=public
    )
    notes = [
        Note(order=ORDER_GAP * n, **note._asdict()) for n, note in enumerate(imported.notes, 1)
    ]
    try:
        notebook.full_clean()
        check_notes(notes, slug)
        with one_editor():
            report.notebook = create_system(notebook, owner, "Imported from BML.", notes)
            report.revision = notebook.revision
            report.save()
    except TooLarge as error:
        raise Unreadable(f"{error} Each heading starts a note.") from None
    except ValidationError as error:
        raise Unreadable(f"“{slug}” cannot be used. {' '.join(error.messages)}") from None
    return notebook, imported


def import_once(
    slug: str, files: Mapping[str, bytes], main: str, owner: User, *, public: bool, encoding: str
) -> ImportReport:
    """Imports an upload, and returns its report. Raises BridgeError.

    One that is sent again, as by a double click, gets the report of the first, while that system
    is still as the import left it.
    """
    try:
        notebook, _ = import_system(slug, files, main, owner, public, encoding)
    except Unreadable:
        unchanged = ImportReport.objects.filter(revision=F("notebook__revision"))
        same = unchanged.filter(upload=_digest(owner, files, slug, main, public, encoding))
        if report := same.filter(notebook__in=access.editable(owner)).first():
            return report
        raise
    return notebook.import_report
