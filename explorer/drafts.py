"""What a system would be if a note were saved as it is now typed."""

from collections.abc import Iterable

from django.utils.safestring import SafeString

from conventions.lazy import cached_property
from conventions.system import System
from conventions.tables import Mistake
from explorer.compiled import system_of
from explorer.markup import render_note
from explorer.models import Note, Notebook

MISTAKES_SHOWN = 20


def mistakes_in(notes: Iterable[Note]) -> list[Mistake]:
    return system_of(notes)[1]


class Draft:
    """`new` in place of the stored note `old_pk`. Either may be None."""

    def __init__(self, notebook: Notebook, old_pk: int | None, new: Note | None) -> None:
        self.notebook, self.old_pk, self.new = notebook, old_pk, new
        self.stored = list(notebook.notes.all()) if notebook.pk else []

    @cached_property
    def _compiled(self) -> tuple[System, list[Mistake]]:
        notes = [note for note in self.stored if note.pk != self.old_pk]
        notes += [self.new] if self.new else []
        last = float("inf")
        notes.sort(key=lambda note: (last if note.order is None else note.order, note.pk or last))
        return system_of(notes)

    def problems(self) -> list[str]:
        """The note's own mistakes, and those that other notes did not have before."""
        found, slug = self._compiled[1], self.new.slug if self.new else None
        known = {(m.note, m.line) for m in mistakes_in(self.stored)} if found else set()
        problems = [
            f"Line {m.line}: {m.cause}"
            if m.note == slug
            else f"This would break another note in {self.notebook}. {m}"
            for m in found
            if m.note == slug or (m.note, m.line) not in known
        ]
        if len(problems) > MISTAKES_SHOWN:
            problems[MISTAKES_SHOWN:] = [f"And {len(problems) - MISTAKES_SHOWN:,} more."]
        return problems

    def html(self) -> SafeString:
        assert self.new is not None
        return render_note(self.new.body, self.notebook.slug, self._compiled[0], self.new.slug)
