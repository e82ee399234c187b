"""Gathers the blocks into notes, one for each heading."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from conventions.errors import Unreadable
from conventions.formats.bml_import.bid_tables import as_comments, bid_tables
from conventions.formats.bml_import.blocks import HEADING, METADATA, Kind, is_comment, read_blocks
from conventions.formats.bml_import.files import Files
from conventions.formats.bml_import.inline import anchor, unstyled, without_links
from conventions.formats.bml_import.prose import prose
from conventions.tables.meanings import tidy

MAX_NOTES = 50_000
MAX_TITLE = 200
MAX_BODY = 900_000  # Below what a note may hold, so that there is room to edit it.
_SUIT_LETTERS = str.maketrans("♣♦♥♠łøß", "cdhslos", "'’")
_UNKNOWN_DIRECTIVE = re.compile(r" *#[A-Z]{2,}\b")


class ImportedNote(NamedTuple):
    slug: str
    title: str
    section: str
    body: str


class Unread(NamedTuple):
    file: str
    line: int  # 0 stands for the whole file.
    text: str
    cause: str

    def __str__(self) -> str:
        if not self.line:
            return f"{self.file}: {self.cause}"
        return f"{self.file}:{self.line}: {self.cause}: {self.text}"


class Imported(NamedTuple):
    title: str
    description: str
    notes: list[ImportedNote]
    unread: list[Unread]


class _Slugs:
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
class _Chapter:
    depth: int  # 0 for what comes before the first heading
    heading: str
    slug: str = ""
    parts: list[str] = field(default_factory=list)


def _title(heading: str) -> str:
    title = tidy(unstyled(without_links(heading))).strip() or heading
    return title if len(title) <= MAX_TITLE else title[: MAX_TITLE - 1] + "…"


def _chapter(text: str) -> _Chapter:
    heading = HEADING.match(text)
    assert heading is not None
    return _Chapter(len(heading[1]), heading[2] or heading[3])


def _bodies(chapter: _Chapter) -> Iterator[str]:
    """More than one only for a chapter that is too long for a note."""
    parts: list[str] = []
    size = 0
    for part in filter(None, chapter.parts):
        if len(part) > MAX_BODY:
            raise Unreadable(
                f"A table or paragraph under “{_title(chapter.heading)}” has more than "
                f"{MAX_BODY:,} characters. Divide it."
            )
        if size + len(part) > MAX_BODY:
            yield "\n\n".join(parts) + "\n"
            parts, size = [], 0
        parts.append(part)
        size += len(part) + 2
    yield "\n\n".join(parts) + "\n" * bool(parts)


def _notes(chapters: Sequence[_Chapter], slugs: _Slugs, linked: set[str]) -> Iterator[ImportedNote]:
    top = min((chapter.depth for chapter in chapters[1:]), default=1)
    section = ""
    for chapter, following in zip(chapters, [*chapters[1:], None], strict=True):
        title = _title(chapter.heading)
        if chapter.depth == top:
            section = title
        only_a_section = chapter.depth == top and following and following.depth > top
        if not any(chapter.parts) and (
            not chapter.depth or (only_a_section and chapter.slug not in linked)
        ):
            continue
        for index, body in enumerate(_bodies(chapter)):
            yield ImportedNote(slugs.new(title) if index else chapter.slug, title, section, body)


def read_bml(files: Mapping[str, bytes], main: str | None = None) -> Imported:
    """`files` may hold zips. Without `main`, it is the file that includes the others.

    Raises Unreadable past a limit, for an include cycle, or when the main file is in doubt.
    """
    source = Files(files, main)
    lines = source.lines()
    texts = [line.text for line in lines]
    blocks = read_blocks(texts, {at for at, line in enumerate(lines) if line.fault})
    headed = {b: _chapter(texts[b.start]) for b in blocks if b.kind is Kind.HEADING}
    if len(headed) > MAX_NOTES:
        raise Unreadable(f"There are more than {MAX_NOTES:,} headings, the most for an import.")
    tables, faults = bid_tables(texts, [block for block in blocks if block.kind is Kind.BIDS])

    slugs, chapter = _Slugs(), _Chapter(0, "Introduction")
    chapters = [chapter, *headed.values()]
    for named in [*headed.values(), chapter]:
        named.slug = slugs.new(_title(named.heading))
    anchors = {anchor(named.heading): named.slug for named in reversed(headed.values())}

    about: dict[str, str] = {}
    for block in blocks:
        kind, start, end = block
        if kind is Kind.HEADING:
            chapter = headed[block]
            if _title(chapter.heading).endswith("…"):
                chapter.parts.append(prose([chapter.heading], anchors))
        elif kind is Kind.BIDS:
            chapter.parts.append(tables[block])
        elif kind is Kind.METADATA:
            key, value = METADATA.findall(texts[start])[0]
            if key.upper() in {"TITLE", "AUTHOR", "DESCRIPTION"} - about.keys():
                about[key.upper()] = tidy(value.strip())
            else:
                chapter.parts.append(as_comments([texts[start]]))
        else:
            if shown := [text for text in texts[start:end] if not is_comment(text)]:
                chapter.parts.append(prose(shown, anchors))
            chapter.parts.append(as_comments(filter(is_comment, texts[start:end])))
            if kind is Kind.FAULT:
                faults.append((start, texts[start].strip(), lines[start].fault))
            elif directive := _UNKNOWN_DIRECTIVE.match(texts[start]):
                cause = f"“{directive[0].strip()}” is not BML"
                faults.append((start, texts[start].strip(), cause))

    written = "".join(part for chapter in chapters for part in chapter.parts)
    notes = list(_notes(chapters, slugs, set(re.findall(r"\]\(\.\./([\w-]+)/\)", written))))
    if not notes and not about:
        raise Unreadable(f"“{source.main}” is empty.")
    faults.sort(key=lambda fault: fault[0])
    unread = [Unread(lines[at].file, lines[at].number, text, cause) for at, text, cause in faults]
    left_out = f"left out, since “{source.main}” does not include it"
    unread += [Unread(name, 0, "", left_out) for name in source.unused()]
    author = about.get("AUTHOR") and f"(By {about['AUTHOR']}.)"
    return Imported(
        _title(about.get("TITLE") or PurePosixPath(source.main).stem),
        "\n\n".join(filter(None, [about.get("DESCRIPTION"), author]))[:MAX_BODY],
        notes,
        list(dict.fromkeys(unread)),
    )
