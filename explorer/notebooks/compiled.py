"""Each system's notes, compiled once per revision and kept in this process."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from conventions.tables import Mistake, compile_system
from conventions.tables.compiler import WrittenSystem
from explorer.models import Example, Note, Notebook
from explorer.notebooks.caches import MEGABYTE, SizedCache

_BYTES_AN_ARTICLE, _BYTES_A_CHARACTER = 2000, 6

NoteTexts = tuple[tuple[str, str], ...]  # Each note's slug and body.
Compilation = tuple[WrittenSystem, list[Mistake]]


@dataclass(frozen=True, eq=False)
class Compiled:
    """One revision of a system, ready for its pages. Requests share it: nothing may change it."""

    revision: str
    system: WrittenSystem
    notes: dict[str, Note]  # By slug, in order.
    examples: list[Example]

    @property
    def memory(self) -> int:
        """An estimate, in bytes."""
        texts = [note.body for note in self.notes.values()]
        texts += [example.commentary for example in self.examples]
        articles = sum(_BYTES_AN_ARTICLE + _BYTES_A_CHARACTER * len(text) for text in texts)
        return _BYTES_AN_ARTICLE + articles + self.system.workload.memory


_by_slug = SizedCache[str, Compiled](150 * MEGABYTE)
_latest = SizedCache[NoteTexts, WrittenSystem](100 * MEGABYTE)
# Every system that either of those, or a request, still holds.
_by_text: WeakValueDictionary[NoteTexts, WrittenSystem] = WeakValueDictionary()
# The latest of them with these notes, of which the next edit may be only a rewording.
_by_note_slugs: WeakValueDictionary[tuple[str, ...], WrittenSystem] = WeakValueDictionary()
_lock = Lock()
# A lock a system, so that its visitors share one compilation and hold up no other system's.
_compiling: WeakValueDictionary[int, Any] = WeakValueDictionary()


def system_of(notes: Iterable[Note], limited: bool = False) -> Compilation:
    """Compiles the notes, as `compile_system` does.

    The latest are kept, since an edit's preview, its check and the next click share one text.
    """
    return system_of_texts(tuple((note.slug, note.body) for note in notes), limited)


def system_of_texts(texts: NoteTexts, limited: bool = False) -> Compilation:
    slugs = tuple(slug for slug, _ in texts)
    with _lock:
        system, like = _latest.get(texts) or _by_text.get(texts), _by_note_slugs.get(slugs)
    if system is None or (limited and system.workload.is_over):
        system, _ = compile_system(texts, limited, like=like)
        characters = sum(len(body) for _, body in texts)
        size = _BYTES_AN_ARTICLE + _BYTES_A_CHARACTER * characters + system.workload.memory
        _latest.put(texts, system, size)
    with _lock:
        _by_text[texts] = system
        if not system.mistakes:
            _by_note_slugs[slugs] = system
    return system, system.mistakes


def is_compiled(slug: str) -> bool:
    """Whether this process has compiled that system, and knows of no later revision."""
    return slug in _by_slug


def _cached(notebook: Notebook) -> Compiled | None:
    found = _by_slug.get(notebook.slug)
    return found if found and found.revision == notebook.revision else None


def compiled(notebook: Notebook) -> Compiled:
    """The notebook's notes, compiled. Makes no query unless it has a new revision."""
    if found := _cached(notebook):
        return found
    with _lock:
        turn = _compiling.setdefault(notebook.pk, Lock())
    with turn:
        if found := _cached(notebook):
            return found
        _replaced = _by_slug.get(notebook.slug)  # Kept alive, in case this only rewords it.
        _by_slug.discard(notebook.slug)
        notes = {note.slug: note for note in notebook.notes.all()}
        system, _ = system_of(notes.values())
        fresh = Compiled(notebook.revision, system, notes, list(notebook.examples.all()))
        _by_slug.put(notebook.slug, fresh, fresh.memory)
    return fresh
