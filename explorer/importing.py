"""Saves imported BML as a new system."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.text import slugify

from conventions.errors import Unreadable
from conventions.formats.bml_import import Imported, read_bml
from explorer.bundled import FOLDER
from explorer.creating import create_system
from explorer.models import Note, Notebook


def _taken(slug: str) -> Unreadable:
    return Unreadable(f"“{slug}” is taken, and an import never overwrites. Choose another name.")


def _check_free(slug: str) -> None:
    # A bundled system may not have been loaded yet.
    bundled = {path.parent.name for path in FOLDER.glob("*/system.toml")}
    if slug in bundled or Notebook.objects.filter(slug=slug).exists():
        raise _taken(slug)


def import_system(
    slug: str,
    files: Mapping[str, bytes],
    main: str | None = None,
    owner: User | None = None,
    public: bool = False,
) -> tuple[Notebook, Imported]:
    """All or nothing. An empty slug is taken from the title. Raises BridgeError."""
    _check_free(slug)
    imported = read_bml(files, main)
    if not slug:
        _check_free(slug := slugify(imported.title)[:100] or "imported")
    notebook = Notebook(
        name=imported.title or slug, slug=slug, description=imported.description, public=public
    )
    notes = [Note(order=10 * n, **note._asdict()) for n, note in enumerate(imported.notes, 1)]
    try:
        return create_system(notebook, owner, "Imported from BML.", notes), imported
    except ValidationError as error:
        raise Unreadable(f"“{slug}” cannot be used. {' '.join(error.messages)}") from None
