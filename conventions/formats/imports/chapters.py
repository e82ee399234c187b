"""Gathers an import's text into notes, one for each heading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from conventions.errors import Unreadable
from conventions.formats.imports.result import ImportedNote

MAX_NOTES = 5_000  # Storing more would hold up every other save and sign-in.
MAX_TITLE = 200
MAX_BODY = 900_000  # Below what a note may hold, so that there is room to edit it.
_SUIT_LETTERS = str.maketrans("♣♦♥♠łøß", "cdhslos", "'’")


class Slugs:
    def __init__(self) -> None:
        self.taken: set[str] = set()
        self.uses: Counter[str] = Counter()

    def new(self, title: str) -> str:
        letters = normalize("NFKD", title.lower().translate(_SUIT_LETTERS))
        words = re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f]", "", letters))
        slug = stem = "-".join(words)[:80].rstrip("-") or "note"
        while slug in self.taken:
            self.uses[stem] += 1
            slug = f"{stem}-{self.uses[stem] + 1}"
        self.taken.add(slug)
        return slug


@dataclass
class Chapter:
    depth: int  # 0 for what comes before the first heading
    heading: str  # As it was typed.
    title: str
    slug: str = ""
    parts: list[str] = field(default_factory=list)


def check_headings(count: int) -> None:
    if count > MAX_NOTES:
        raise Unreadable(f"There are more than {MAX_NOTES:,} headings, the most for an import.")


def short_title(title: str) -> str:
    return title if len(title) <= MAX_TITLE else title[: MAX_TITLE - 1] + "…"


def _bodies(chapter: Chapter) -> Iterator[str]:
    """The chapter's text: in one body, or in several if it is too long for a note."""
    parts: list[str] = []
    size = 0
    for part in filter(None, chapter.parts):
        if len(part) > MAX_BODY:
            raise Unreadable(
                f"A table or paragraph under “{chapter.title}” has more than "
                f"{MAX_BODY:,} characters. Divide it."
            )
        if size + len(part) > MAX_BODY:
            yield "\n\n".join(parts) + "\n"
            parts, size = [], 0
        parts.append(part)
        size += len(part) + 2
    yield "\n\n".join(parts) + "\n" if parts else ""


def notes_of(chapters: Sequence[Chapter], slugs: Slugs) -> Iterator[ImportedNote]:
    """The first chapter is what comes before any heading. The highest headings name sections."""
    written = "".join(part for chapter in chapters for part in chapter.parts)
    linked = set(re.findall(r"\]\(\.\./([\w-]+)/\)", written))
    top = min((chapter.depth for chapter in chapters[1:]), default=1)
    section = ""
    for chapter, following in zip(chapters, [*chapters[1:], None], strict=True):
        title = chapter.title
        if chapter.depth == top:
            section = title
        only_a_section = chapter.depth == top and following and following.depth > top
        if not any(chapter.parts) and (
            not chapter.depth or (only_a_section and chapter.slug not in linked)
        ):
            continue
        for index, body in enumerate(_bodies(chapter)):
            yield ImportedNote(slugs.new(title) if index else chapter.slug, title, section, body)
