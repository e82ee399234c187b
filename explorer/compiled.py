"""Each system's notes, compiled once per revision and kept in this process."""

from collections import OrderedDict
from dataclasses import dataclass
from threading import Lock

from conventions.system import System
from conventions.tables import compile_system
from explorer.models import Example, Note, Notebook

MAX_SYSTEMS = 64


@dataclass(frozen=True)
class Compiled:
    """All that a page needs from the database. Requests share it, so nothing may change it."""

    revision: str
    system: System
    notes: dict[str, Note]  # By slug, in order.
    examples: list[Example]


_cache: OrderedDict[int, Compiled] = OrderedDict()
_lock = Lock()


def compiled(notebook: Notebook) -> Compiled:
    """Makes no query unless the notebook has a new revision."""
    with _lock:
        if (found := _cache.get(notebook.pk)) and found.revision == notebook.revision:
            _cache.move_to_end(notebook.pk)
            return found
    # Outside the lock, so that compiling one large system holds up no other.
    notes = {note.slug: note for note in notebook.notes.all()}
    system, _ = compile_system((slug, note.body) for slug, note in notes.items())
    fresh = Compiled(notebook.revision, system, notes, list(notebook.examples.all()))
    with _lock:
        _cache[notebook.pk] = fresh
        _cache.move_to_end(notebook.pk)
        while len(_cache) > MAX_SYSTEMS:
            _cache.popitem(last=False)
    return fresh
