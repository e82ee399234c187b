"""Refuses text that would make a page too slow or too large, before it is stored."""

from collections.abc import Sequence

from conventions.tables.markdown import MeteredMarkdown
from explorer.compiled import system_of
from explorer.markup import lay_out
from explorer.models import Note

_MARKDOWN = MeteredMarkdown()


def check_notes(notes: Sequence[Note], notebook_slug: str) -> None:
    """Raises TooLarge unless a new system can hold these notes, and show each of them."""
    for note in notes:
        _MARKDOWN.parse(note.body)
    system, _ = system_of(notes, limited=True)
    for note in notes:
        lay_out(note.body, notebook_slug, system, note.slug)
