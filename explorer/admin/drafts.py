"""What a system would be if a note were saved as it is now typed."""

from collections.abc import Container, Sequence
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString

from conventions.lazy import cached_property
from conventions.slips import Slip, TypedNote, never_bid, slips_in
from conventions.tables import Mistake, WrittenSystem, compile_system
from conventions.tables.compiler import Around
from conventions.tables.dependence import harm_to
from conventions.tables.effort import TooLarge
from conventions.tables.fences import relay_blocks
from conventions.tables.relays import Report, relay_warnings, reports_on
from conventions.tables.skips import skip_warnings
from explorer.markup import lay_out
from explorer.models import Note, Notebook, in_order
from explorer.notebooks.compiled import system_of
from explorer.notebooks.limits import check_markdown

MISTAKES_SHOWN = 20


def _breaks_another(notebook: Notebook, mistake: Mistake) -> str:
    return f"This would break another note in {notebook}. {mistake}"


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
    before, _ = system_of(stored)
    after, _ = system_of(staying)
    harm = harm_to({note.slug for note in staying}, before, after)
    return _shortened([_breaks_another(notebook, mistake) for mistake in harm])


class Draft:
    """The system with `new` added, or in place of the note with its id. It may raise TooLarge."""

    def __init__(self, notebook: Notebook, new: Note) -> None:
        self.notebook, self.new = notebook, new
        self.stored = list(notebook.notes.all()) if notebook.pk else []
        self._others = [note for note in self.stored if note.pk != new.pk]

    @cached_property
    def _compiled(self) -> tuple[WrittenSystem, list[Mistake]]:
        return self._compiled_in_full()

    def _compiled_in_full(self) -> tuple[WrittenSystem, list[Mistake]]:
        notes = in_order([*self._others, self.new])
        check_markdown(self.new.body)
        try:
            return system_of(notes, limited=True)
        except TooLarge:
            # A system that was stored before there was this limit must stay open to edits.
            stored, _ = system_of(self.stored)
            if stored.workload.is_over:
                return system_of(notes)
            raise

    def html(self) -> SafeString:
        system, _ = self._compiled
        return lay_out(self.new.body, self.notebook.slug, system, self.new.slug)

    def problems(self) -> list[str]:
        """The note's own mistakes, and those that other notes did not have before."""
        _, mistakes = self._compiled
        if not mistakes:
            return []
        _, earlier = system_of(self.stored)
        known = {(mistake.note, mistake.line) for mistake in earlier}
        problems = []
        for mistake in mistakes:
            if mistake.note == self.new.slug:
                problems.append(f"Line {mistake.line}: {mistake.cause}")
            elif (mistake.note, mistake.line) not in known:
                problems.append(_breaks_another(self.notebook, mistake))
        return _shortened(problems)

    def check(self) -> None:
        """Raises ValidationError with whatever stands in the way of saving it."""
        try:
            if problems := self.problems():
                raise ValidationError(problems)
            self.html()
        except TooLarge as error:
            raise ValidationError(str(error)) from None

    @cached_property
    def _typed(self) -> TypedNote:
        system, _ = self._compiled
        return TypedNote(system, self.new.slug, self.new.body)

    def warnings(self) -> list[Slip]:
        """What may be saved, but is perhaps not what was meant."""
        system, _ = self._compiled
        doubts = [*skip_warnings(system, self.new.slug), *relay_warnings(system, self.new.slug)]
        slips = slips_in(self._typed, {note.slug for note in (*self._others, self.new)})
        return slips + [Slip(doubt.line, doubt.cause) for doubt in doubts]

    def advice(self) -> Slip | None:
        """That a row without braces is never bid, unless the note has been saved with one."""
        advice = never_bid(self._typed)
        old = next((note for note in self.stored if note.pk == self.new.pk), None)
        if advice and old and never_bid(TypedNote(system_of(self.stored)[0], old.slug, old.body)):
            return None
        return advice

    def relay_reports(self) -> list[Report]:
        """Which shapes are covered by the relays that the note defines or starts."""
        system, _ = self._compiled
        return list(reports_on(system, self.new.slug))


class QuickDraft(Draft):
    """A draft for the preview. Where it can, it builds only the auctions that bear on the note."""

    @cached_property
    def _compiled(self) -> tuple[WrittenSystem, list[Mistake]]:
        notes = in_order([*self._others, self.new])
        if self._changes_only_tables(notes):
            check_markdown(self.new.body)
            before, earlier = system_of(self.stored)
            texts = [(note.slug, note.body) for note in notes]
            with suppress(TooLarge):
                system, mistakes = compile_system(texts, True, Around(self.new.slug, before))
                # Harm to another note is worked out in full, since that note may be cut short here.
                if all(each.note == self.new.slug or each in earlier for each in mistakes):
                    return system, mistakes
        return self._compiled_in_full()

    def _changes_only_tables(self, notes: Sequence[Note]) -> bool:
        """Whether it keeps its name and place, and defines no relay, which any table may start."""
        old = [note for note in self.stored if note.pk == self.new.pk]
        if old and [note.slug for note in notes] != [note.slug for note in self.stored]:
            return False
        return not any(relay_blocks(note.body) for note in (*old, self.new))
