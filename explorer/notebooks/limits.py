"""Refuses text that would make a page too slow or too large, before it is stored."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from conventions.tables import WrittenSystem
from conventions.tables.effort import TooLarge
from conventions.tables.markdown import METERED
from explorer.markup import lay_out


def check_markdown(text: str) -> None:
    """Raises TooLarge if the text is too slow to parse. Compiling would read it to its end."""
    METERED.parse(text)


def check_parsing(notes: Iterable[tuple[str, str]]) -> None:
    """As `check_markdown`, for each note's slug and body."""
    for slug, body in notes:
        with _naming(slug):
            check_markdown(body)


def check_layout(
    notes: Iterable[tuple[str, str]], notebook_slug: str, system: WrittenSystem
) -> None:
    """Raises TooLarge unless each of these notes of the system can be shown."""
    for slug, body in notes:
        with _naming(slug):
            lay_out(body, notebook_slug, system, slug)


@contextmanager
def _naming(slug: str) -> Iterator[None]:
    try:
        yield
    except TooLarge as error:
        raise TooLarge(f"Note “{slug}”: {error}") from None
