"""Each system's notes, compiled once per revision and kept in this process."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from conventions.system import System
from conventions.tables import Mistake, compile_system
from explorer.models import Example, Note, Notebook

MAX_SYSTEMS = 64


@dataclass(frozen=True, eq=False)
class Compiled:
    """All that a page needs from the database. Requests share it, so nothing may change it."""

    revision: str
    system: System
    notes: dict[str, Note]  # By slug, in order.
    examples: list[Example]


_cache: OrderedDict[int, Compiled] = OrderedDict()
_lock = Lock()
# A lock a system, so that its visitors share one compilation and hold up no other system's.
_compiling: WeakValueDictionary[int, Any] = WeakValueDictionary()


@lru_cache(maxsize=3)
def _system_of(notes: tuple[tuple[str, str], ...]) -> tuple[System, list[Mistake]]:
    return compile_system(notes)


def system_of(notes: Iterable[Note]) -> tuple[System, list[Mistake]]:
    """An edit's preview, its check and the first click after it all compile the same text."""
    return _system_of(tuple((note.slug, note.body) for note in notes))


def _cached(notebook: Notebook) -> Compiled | None:
    with _lock:
        if (found := _cache.get(notebook.pk)) and found.revision == notebook.revision:
            _cache.move_to_end(notebook.pk)
            return found
    return None


def compiled(notebook: Notebook) -> Compiled:
    """Makes no query unless the notebook has a new revision."""
    if found := _cached(notebook):
        return found
    with _lock:
        turn = _compiling.setdefault(notebook.pk, Lock())
    with turn:
        if found := _cached(notebook):
            return found
        notes = {note.slug: note for note in notebook.notes.all()}
        system, _ = system_of(notes.values())
        fresh = Compiled(notebook.revision, system, notes, list(notebook.examples.all()))
        with _lock:
            _cache[notebook.pk] = fresh
            _cache.move_to_end(notebook.pk)
            while len(_cache) > MAX_SYSTEMS:
                _cache.popitem(last=False)
    return fresh
