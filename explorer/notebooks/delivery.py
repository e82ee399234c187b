"""Puts the bundled systems in the database, and keeps them up to date where nobody has edited."""

import hashlib
import json
import logging
from collections.abc import Iterator
from copy import copy
from functools import partial
from pathlib import Path
from typing import NamedTuple

from conventions.tables import Mistake
from conventions.tables.dependence import displaced, harm_to, new_mistakes
from conventions.tables.fences import bids_blocks, relay_blocks
from explorer.locks import Overtaken, check_then_write, one_editor
from explorer.models import Example, Note, Notebook, Shipped, in_order
from explorer.notebooks import history
from explorer.notebooks.bundled import FOLDER, WholeSystem, bundled_systems
from explorer.notebooks.compiled import system_of
from explorer.notebooks.creating import create_system
from explorer.notebooks.versions import Record

DELIVERED = "Came with Auction Explorer"

logger = logging.getLogger(__name__)

# What a release may refresh, and so what counts as an edit. `public` is always the admin's choice.
_ARTICLE = ("notebook_id", "slug", "title", "order")
_FIELDS: dict[type[Record], tuple[str, ...]] = {
    Notebook: ("slug", "name", "description"),
    Note: (*_ARTICLE, "section", "auction", "body"),
    Example: (*_ARTICLE, "west", "east", "auction", "vul", "commentary"),
}


def _digest(record: Record) -> str:
    # Empty fields are left out, so that a field added by a later release is not taken for an edit.
    values = {name: value for name in _FIELDS[type(record)] if (value := getattr(record, name))}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


class _Update(NamedTuple):
    """One record to add, refresh or withdraw."""

    key: str
    old: Record | None
    new: Record | None

    def apply(self) -> None:
        if self.new is None:
            assert self.old is not None
            history.delete([self.old], None)
            Shipped.objects.filter(key=self.key).delete()
        else:
            history.save(self.new, None, DELIVERED)
            entry = {"row_id": self.new.pk, "digest": _digest(self.new)}
            Shipped.objects.update_or_create(key=self.key, defaults=entry)


def _key_prefix(system: WholeSystem, model: type[Note | Example]) -> str:
    return f"{system.slug}/{model._meta.model_name}/"


def _keyed_articles(system: WholeSystem) -> dict[str, Note | Example]:
    articles: list[Note | Example] = [*system.notes, *system.examples]
    return {_key_prefix(system, type(article)) + article.slug: article for article in articles}


def _notebook(system: WholeSystem) -> Notebook:
    return Notebook(slug=system.slug, name=system.name, description=system.description, public=True)


def _is_due(entry: Shipped, old: Record, new: Record) -> bool:
    """Whether the release has changed the record, and nobody has changed it otherwise."""
    return _digest(new) != entry.digest and _digest(old) in (entry.digest, _digest(new))


def _article_updates(system: WholeSystem, stored: Notebook) -> Iterator[_Update]:
    """The changes to notes and examples. They spare edits, deletions and slugs that users took."""
    shipping = _keyed_articles(system)
    for model in (Note, Example):
        prefix = _key_prefix(system, model)
        records = {record.pk: record for record in model.objects.filter(notebook=stored)}
        entries = {entry.key: entry for entry in Shipped.objects.filter(key__startswith=prefix)}
        taken = {record.slug for record in records.values()}
        for key, entry in entries.items():
            old = records.get(entry.row_id)
            # Its tables would clash with the new ones.
            if key not in shipping and old and _digest(old) == entry.digest:
                yield _Update(key, old, None)
        for key, article in shipping.items():
            if not isinstance(article, model):
                continue
            new = copy(article)
            new.notebook = stored
            if key not in entries:
                if new.slug not in taken:
                    yield _Update(key, None, new)
                continue
            old = records.get(entries[key].row_id)
            if old and _is_due(entries[key], old, new):
                new.pk = old.pk
                yield _Update(key, old, new)


def _tables(record: Record | None) -> object:
    """All that the record gives the compiler, for comparing. None if it has no tables."""
    if not isinstance(record, Note):
        return None
    blocks = [fence.content for fence in (*bids_blocks(record.body), *relay_blocks(record.body))]
    return (record.order, blocks) if blocks else None


def _harm(stored: Notebook, updates: list[_Update]) -> list[Mistake]:
    """What these updates would do to the tables that users wrote, or to notes that they rely on."""
    if all(_tables(update.old) == _tables(update.new) for update in updates):
        return []
    before = list(stored.notes.all())
    replaced = {update.old.pk for update in updates if isinstance(update.old, Note)}
    staying = [note for note in before if note.pk not in replaced]
    arriving = [update.new for update in updates if isinstance(update.new, Note)]
    after = in_order(staying + arriving)
    delivered = set(Shipped.objects.values_list("digest", flat=True))
    own = {note.slug for note in staying if _digest(note) not in delivered}
    old, _ = system_of(before)
    new, _ = system_of(after)
    broken = new_mistakes({note.slug for note in after}, old, new)
    return broken or harm_to(own, old, new) or displaced(own, old, new)


def _refresh(system: WholeSystem, entry: Shipped) -> None:
    """Brings a system that was delivered before up to this release. Raises Overtaken."""
    stored = Notebook.objects.filter(pk=entry.row_id).first()
    if stored is None:
        return
    updates = list(_article_updates(system, stored))
    if harm := _harm(stored, updates):
        # A release's tables, prose and examples are written for each other, so they wait together.
        updates = []
        logger.warning(
            "“%s” keeps its old notes and examples, because this release's would break or change "
            "what was written there. %s",
            stored,
            harm[0],
        )
    new = _notebook(system)
    if _is_due(entry, stored, new):
        new.pk, new.public = stored.pk, stored.public
        updates.append(_Update(system.slug, stored, new))
    with one_editor():
        if not Notebook.objects.filter(pk=stored.pk, revision=stored.revision).exists():
            raise Overtaken
        for update in updates:
            update.apply()


@one_editor()
def _deliver_first(system: WholeSystem) -> None:
    if Notebook.objects.filter(slug=system.slug).exists():  # It is a user's own.
        return
    notebook = create_system(_notebook(system), None, DELIVERED, system.notes, system.examples)
    records: dict[str, Record] = {system.slug: notebook, **_keyed_articles(system)}
    Shipped.objects.bulk_create(
        Shipped(key=key, row_id=record.pk, digest=_digest(record))
        for key, record in records.items()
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
    stored = [_digest(record) for model in _FIELDS for record in model._default_manager.iterator()]
    return sorted(stored) == sorted(Shipped.objects.values_list("digest", flat=True))
