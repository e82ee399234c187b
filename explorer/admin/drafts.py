"""What a system would be if a note were saved as it is now typed."""

from collections.abc import Container, Iterable

from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString

from conventions.lazy import cached_property
from conventions.tables import Mistake, WrittenSystem
from conventions.tables.dependence import harm_to
from conventions.tables.effort import TooLarge
from conventions.tables.skips import skip_warnings
from explorer.markup import lay_out
from explorer.models import Note, Notebook
from explorer.notebooks.compiled import system_of
from explorer.notebooks.limits import check_markdown

MISTAKES_SHOWN = 20


def mistakes_in(notes: Iterable[Note]) -> list[Mistake]:
    return system_of(notes)[1]


def _shortened(problems: list[str]) -> list[str]:
    if len(problems) <= MISTAKES_SHOWN:
        return problems
    return [*problems[:MISTAKES_SHOWN], f"And {len(problems) - MISTAKES_SHOWN:,} more."]


def removal_problems(notebook: Notebook, leaving: Container[int]) -> list[str]:
    """What the other notes would suffer if the notes with these ids were deleted or moved."""
    stored = list(notebook.notes.all())
    staying = [note for note in stored if note.pk not in leaving]
    if not staying:
        return []
    harm = harm_to({note.slug for note in staying}, system_of(stored)[0], system_of(staying)[0])
    return _shortened([f"This would break another note in {notebook}. {m}" for m in harm])


class Draft:
    """`new` in place of the stored note `old_pk`, if there is one. Asking it may raise TooLarge."""

    def __init__(self, notebook: Notebook, old_pk: int | None, new: Note) -> None:
        self.notebook, self.old_pk, self.new = notebook, old_pk, new
        self.stored = list(notebook.notes.all()) if notebook.pk else []

    @cached_property
    def _compiled(self) -> tuple[WrittenSystem, list[Mistake]]:
        notes = [note for note in self.stored if note.pk != self.old_pk]
        notes.append(self.new)
        last = float("inf")
        notes.sort(key=lambda note: (last if note.order is None else note.order, note.pk or last))
        check_markdown(self.new.body)
        try:
            return system_of(notes, limited=True)
        except TooLarge:
            # A system that was stored before there was this limit must stay open to edits.
            if system_of(self.stored)[0].workload.is_over:
                return system_of(notes)
            raise

    def html(self) -> SafeString:
        return lay_out(self.new.body, self.notebook.slug, self._compiled[0], self.new.slug)

    def problems(self) -> list[str]:
        """The note's own mistakes, and those that other notes did not have before."""
        found, slug = self._compiled[1], self.new.slug
        known = {(m.note, m.line) for m in mistakes_in(self.stored)} if found else set()
        problems = [
            f"Line {m.line}: {m.cause}"
            if m.note == slug
            else f"This would break another note in {self.notebook}. {m}"
            for m in found
            if m.note == slug or (m.note, m.line) not in known
        ]
        return _shortened(problems)

    def check(self) -> None:
        """Raises ValidationError with whatever stands in the way of saving it."""
        try:
            if problems := self.problems():
                raise ValidationError(problems)
            self.html()
        except TooLarge as error:
            raise ValidationError(str(error)) from None

    def warnings(self) -> list[str]:
        """What may be saved, but is perhaps not what was meant."""
        skips = skip_warnings(self._compiled[0], self.new.slug)
        return _shortened([f"Line {skip.line}: {skip.cause}" for skip in skips])
