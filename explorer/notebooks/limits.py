"""Refuses text that would make a page too slow or too large, before it is stored."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from conventions.tables.effort import TooLarge
from conventions.tables.markdown import METERED
from explorer.markup import lay_out
from explorer.models import Note
from explorer.notebooks.compiled import system_of


def check_markdown(text: str) -> None:
    """Raises TooLarge if the text is too slow to parse. Compiling would read it to its end."""
    METERED.parse(text)


def check_notes(notes: Sequence[Note], notebook_slug: str) -> None:
    """Raises TooLarge unless a new system can hold these notes, and show each of them."""
    for note in notes:
        with _naming(note):
            check_markdown(note.body)
    system, _ = system_of(notes, limited=True)
    for note in notes:
        with _naming(note):
            lay_out(note.body, notebook_slug, system, note.slug)


@contextmanager
def _naming(note: Note) -> Iterator[None]:
    try:
        yield
    except TooLarge as error:
        raise TooLarge(f"Note “{note.slug}”: {error}") from None
