"""The systems that ship with the site, a folder each, and their delivery into the database.

<system>/system.toml         name, description
<system>/notes/NN-<slug>.md  TOML between +++ lines (title, section, auction), then Markdown
<system>/examples*.toml      [[example]]: slug, title, west, east, auction, vul, commentary
"""

import hashlib
import json
import logging
import math
import re
import tomllib
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from conventions.tables import Mistake
from conventions.tables.dependence import displaced, harm_to, new_mistakes
from conventions.tables.fences import fences
from explorer.locks import Overtaken, check_then_write, one_editor
from explorer.models import Example, Note, Notebook, Shipped
from explorer.notebooks import history
from explorer.notebooks.compiled import system_of
from explorer.notebooks.creating import create_system
from explorer.notebooks.history import Record

FOLDER = Path(__file__).parents[1] / "bundled"
DELIVERED = "Came with Auction Explorer"

logger = logging.getLogger(__name__)

# What a release may refresh, and so what counts as an edit. `public` is always the admin's choice.
_PLACE = ("notebook_id", "slug", "title", "order")
_FIELDS: dict[type[Record], tuple[str, ...]] = {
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


def _digest(row: Record) -> str:
    # Empty fields are left out, so that a field added by a later release is not taken for an edit.
    values = {name: value for name in _FIELDS[type(row)] if (value := getattr(row, name))}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


class _Step(NamedTuple):
    """One row to add, refresh or withdraw."""

    key: str
    old: Record | None
    new: Record | None

    def take(self) -> None:
        if self.new is None:
            assert self.old is not None
            history.delete([self.old], None)
            Shipped.objects.filter(key=self.key).delete()
        else:
            history.save(self.new, None, DELIVERED)
            entry = {"row_id": self.new.pk, "digest": _digest(self.new)}
            Shipped.objects.update_or_create(key=self.key, defaults=entry)


def _keyed_pages(system: WholeSystem) -> dict[str, Note | Example]:
    pages: list[Note | Example] = [*system.notes, *system.examples]
    return {f"{system.slug}/{page._meta.model_name}/{page.slug}": page for page in pages}


def _notebook(system: WholeSystem) -> Notebook:
    return Notebook(slug=system.slug, name=system.name, description=system.description, public=True)


def _is_due(entry: Shipped, old: Record, new: Record) -> bool:
    """Whether the release has changed the row, and nobody has changed it otherwise."""
    return _digest(new) != entry.digest and _digest(old) in (entry.digest, _digest(new))


def _page_steps(system: WholeSystem, stored: Notebook) -> Iterator[_Step]:
    """Rows that were edited or deleted are left alone, and so are slugs that users have taken."""
    shipping = _keyed_pages(system)
    for model in (Note, Example):
        prefix = f"{system.slug}/{model._meta.model_name}/"
        rows = {row.pk: row for row in model.objects.filter(notebook=stored)}
        entries = {entry.key: entry for entry in Shipped.objects.filter(key__startswith=prefix)}
        taken = {row.slug for row in rows.values()}
        for key, entry in entries.items():
            old = rows.get(entry.row_id)
            # Its tables would clash with the new ones.
            if key not in shipping and old and _digest(old) == entry.digest:
                yield _Step(key, old, None)
        for key, page in shipping.items():
            if not isinstance(page, model):
                continue
            new = copy(page)
            new.notebook = stored
            if key not in entries:
                if new.slug not in taken:
                    yield _Step(key, None, new)
            elif (old := rows.get(entries[key].row_id)) and _is_due(entries[key], old, new):
                new.pk = old.pk
                yield _Step(key, old, new)


def _tables(row: Record | None) -> object:
    if not isinstance(row, Note):
        return None
    blocks = [fence.content for fence in fences(row.body) if fence.kind == "bids"]
    return (row.order, blocks) if blocks else None


def _is_prose(step: _Step) -> bool:
    return isinstance(step.old or step.new, Note) and _tables(step.old) == _tables(step.new)


def _harm(stored: Notebook, steps: list[_Step]) -> list[Mistake]:
    """What these steps would do to the rows that users wrote, or to notes that they rely on."""
    if all(_tables(step.old) == _tables(step.new) for step in steps):
        return []
    before = list(stored.notes.all())
    replaced = {step.old.pk for step in steps if isinstance(step.old, Note)}
    staying = [note for note in before if note.pk not in replaced]
    after = staying + [step.new for step in steps if isinstance(step.new, Note)]
    after.sort(key=lambda note: (note.order, note.pk or math.inf))
    delivered = set(Shipped.objects.values_list("digest", flat=True))
    own = {note.slug for note in staying if _digest(note) not in delivered}
    old, new = system_of(before)[0], system_of(after)[0]
    broken = new_mistakes({note.slug for note in after}, old, new)
    return broken or harm_to(own, old, new) or displaced(own, old, new)


def _refresh(system: WholeSystem, entry: Shipped) -> None:
    stored = Notebook.objects.filter(pk=entry.row_id).first()
    if stored is None:
        return
    steps = list(_page_steps(system, stored))
    if harm := _harm(stored, steps):
        # A release's tables and examples are written for each other, so they wait together.
        steps = list(filter(_is_prose, steps))
        logger.warning(
            "“%s” keeps its old tables and examples, because this release's would break or change "
            "what was written there. %s",
            stored,
            harm[0],
        )
    new = _notebook(system)
    if _is_due(entry, stored, new):
        new.pk, new.public = stored.pk, stored.public
        steps.append(_Step(system.slug, stored, new))
    with one_editor():
        if not Notebook.objects.filter(pk=stored.pk, revision=stored.revision).exists():
            raise Overtaken
        for step in steps:
            step.take()


@one_editor()
def _deliver_first(system: WholeSystem) -> None:
    if Notebook.objects.filter(slug=system.slug).exists():  # It is a user's own.
        return
    notebook = create_system(_notebook(system), None, DELIVERED, system.notes, system.examples)
    rows: dict[str, Record] = {system.slug: notebook, **_keyed_pages(system)}
    Shipped.objects.bulk_create(
        Shipped(key=key, row_id=row.pk, digest=_digest(row)) for key, row in rows.items()
    )


def _load(system: WholeSystem) -> None:
    if entry := Shipped.objects.filter(key=system.slug).first():
        _refresh(system, entry)
    else:
        _deliver_first(system)


def load_bundled(folder: Path = FOLDER) -> None:
    """Add what is new and refresh what nobody touched. Edits and deletions stand."""
    for system in bundled_systems(folder):
        check_then_write(partial(_load, system))


def is_all_there_is() -> bool:
    """Whether the database holds just what was delivered, with nothing changed or deleted."""
    stored = [_digest(row) for model in _FIELDS for row in model._default_manager.iterator()]
    return sorted(stored) == sorted(Shipped.objects.values_list("digest", flat=True))
