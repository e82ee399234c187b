"""The systems that ship with the site, a folder each, and their delivery into the database.

<system>/system.toml         name, description
<system>/notes/NN-<slug>.md  TOML between +++ lines (title, section, auction), then Markdown
<system>/examples*.toml      [[example]]: slug, title, west, east, auction, vul, commentary
"""

import hashlib
import json
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import reversion

from explorer import history
from explorer.history import Row
from explorer.models import Example, Note, Notebook, Shipped
from explorer.storage.locks import one_editor

FOLDER = Path(__file__).parent

# What a release may refresh, and so what counts as an edit. `public` is always the admin's choice.
_PLACE = ("notebook_id", "slug", "title", "order")
_FIELDS: dict[type[Row], tuple[str, ...]] = {
    Notebook: ("slug", "name", "description"),
    Note: (*_PLACE, "section", "auction", "body"),
    Example: (*_PLACE, "west", "east", "auction", "vul", "commentary"),
}


@dataclass(frozen=True)
class WholeSystem:
    """A system in memory, with its notes and examples in order and spelled as stored."""

    slug: str
    name: str
    description: str
    notes: list[Note]
    examples: list[Example]


def _read_note(path: Path) -> Note:
    order, slug = path.stem.split("-", 1)
    _, front_matter, body = re.split(r"(?m)^\+\+\+$\n?", path.read_text("utf-8"), maxsplit=2)
    return Note(slug=slug, order=int(order), body=body, **tomllib.loads(front_matter))


def _read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def _read_system(folder: Path) -> WholeSystem:
    about = _read_toml(folder / "system.toml")
    notes = sorted(map(_read_note, folder.glob("notes/*.md")), key=lambda n: (n.order, n.slug))
    files = sorted(folder.glob("examples*.toml"))
    tables = [table for file in files for table in _read_toml(file).get("example", [])]
    examples = [Example(order=10 * place, **table) for place, table in enumerate(tables, 1)]
    for page in (*notes, *examples):
        page.respell()
    return WholeSystem(folder.name, about["name"], about["description"], notes, examples)


def bundled_systems(folder: Path = FOLDER) -> list[WholeSystem]:
    """Needs no database."""
    return [_read_system(path.parent) for path in sorted(folder.glob("*/system.toml"))]


def _digest(row: Row) -> str:
    # Empty fields are left out, so that a field added by a later release is not taken for an edit.
    values = {name: value for name in _FIELDS[type(row)] if (value := getattr(row, name))}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def _deliver(key: str, new: Row, **within: Notebook) -> Row | None:
    """Create or refresh one row. Returns None if it was deleted, or its slug is a user's own."""
    rows = type(new).objects
    entry = Shipped.objects.filter(key=key).first()
    if entry is None:
        if rows.filter(slug=new.slug, **within).exists():
            return None
        new.save()
        Shipped.objects.create(key=key, row_id=new.pk, digest=_digest(new))
        return new
    row = rows.filter(pk=entry.row_id).first()
    if row and _digest(new) != entry.digest and _digest(row) in (entry.digest, _digest(new)):
        for name in _FIELDS[type(new)]:
            setattr(row, name, getattr(new, name))
        row.save()
        entry.digest = _digest(new)
        entry.save()
    return row


def _withdraw(model: type[Note | Example], prefix: str, current: list[str]) -> None:
    """Remove untouched pages that no longer ship: their tables would clash with the new ones."""
    for entry in Shipped.objects.filter(key__startswith=prefix).exclude(key__in=current):
        row = model.objects.filter(pk=entry.row_id).first()
        if row and _digest(row) == entry.digest:
            history.delete([row], None)
            entry.delete()


def _load(system: WholeSystem) -> None:
    kinds = [
        (model, f"{system.slug}/{model._meta.model_name}/", pages)
        for model, pages in ((Note, system.notes), (Example, system.examples))
    ]
    shipped = Shipped.objects.filter(key=system.slug).values("row_id")
    if stored := Notebook.objects.filter(pk__in=shipped).first():
        history.keep([stored, *stored.notes.all(), *stored.examples.all()])
        for model, prefix, pages in kinds:
            _withdraw(model, prefix, [prefix + page.slug for page in pages])
    with reversion.create_revision():
        reversion.set_comment("Came with Auction Explorer")
        new = Notebook(
            slug=system.slug, name=system.name, description=system.description, public=True
        )
        if isinstance(notebook := _deliver(system.slug, new), Notebook):
            for _, prefix, pages in kinds:
                for page in pages:
                    page.notebook = notebook
                    _deliver(prefix + page.slug, page, notebook=notebook)


@one_editor()
def load_bundled(folder: Path = FOLDER) -> None:
    """Add what is new and refresh what nobody touched. Edits and deletions stand."""
    for system in bundled_systems(folder):
        _load(system)


def is_all_there_is() -> bool:
    """Whether the database holds just what was delivered, with nothing changed or deleted."""
    stored = [_digest(row) for model in _FIELDS for row in model._default_manager.iterator()]
    return sorted(stored) == sorted(Shipped.objects.values_list("digest", flat=True))
