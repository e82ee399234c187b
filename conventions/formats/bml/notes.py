"""Gathers the blocks into notes, one for each heading."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from conventions.errors import Unreadable
from conventions.formats.bml.bid_tables import bid_tables
from conventions.formats.bml.blocks import (
    HEADING,
    METADATA,
    Block,
    BlockKind,
    is_comment,
    is_defining_row,
    read_blocks,
)
from conventions.formats.bml.faults import ListedLine, Trouble
from conventions.formats.bml.files import Files, SourceLine, no_tables
from conventions.formats.bml.headings import names_sequence
from conventions.formats.bml.inline import anchor, unstyled, without_links
from conventions.formats.bml.prose import prose
from conventions.formats.bml.writing import as_comments
from conventions.tables.meanings import tidy

MAX_NOTES = 5_000  # Storing more would hold up every other save and sign-in.
MAX_TITLE = 200
MAX_BODY = 900_000  # Below what a note may hold, so that there is room to edit it.
_SUIT_LETTERS = str.maketrans("♣♦♥♠łøß", "cdhslos", "'’")
_BBOALERT = re.compile(r"[ #]*BBOalert\b", re.IGNORECASE)
_UNKNOWN_DIRECTIVE = re.compile(r" *#[A-Z]{2,}\b")


class ImportedNote(NamedTuple):
    slug: str
    title: str
    section: str
    body: str


class Unread(NamedTuple):
    """A line that does not simply define what it says, and so is listed."""

    file: str
    line: int  # 0 stands for the whole file.
    text: str
    cause: str
    trouble: Trouble = Trouble.NOT_UNDERSTOOD

    def __str__(self) -> str:
        if not self.line:
            return f"{self.file}: {self.cause}"
        return f"{self.file}:{self.line}: {self.cause}: {self.text}"


class Imported(NamedTuple):
    title: str
    description: str
    notes: list[ImportedNote]
    unread: list[Unread]
    code_pages: dict[str, str]  # By file, for those that are neither UTF-8 nor UTF-16.

    def lines_with(self, trouble: Trouble) -> list[Unread]:
        return [unread for unread in self.unread if unread.trouble is trouble]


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
    """The chapter's text: in one body, or in several if it is too long for a note."""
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
    yield "\n\n".join(parts) + "\n" if parts else ""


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


def _with_headings(
    blocks: Sequence[Block], headed: Mapping[Block, _Chapter]
) -> Iterator[tuple[Block, str]]:
    """Each block of bid tables, and the nearest heading over it that names a sequence, if any."""
    over: list[_Chapter] = []  # Those that do, from the outermost.
    for block in blocks:
        if block in headed:
            chapter = headed[block]
            while over and over[-1].depth >= chapter.depth:
                over.pop()
            if names_sequence(chapter.heading):
                over.append(chapter)
        elif block.kind is BlockKind.BIDS:
            yield block, over[-1].heading if over else ""


def _prose_faults(lines: Sequence[SourceLine], block: Block) -> Iterator[ListedLine]:
    for at in range(block.start, block.end):
        text = lines[at].text.strip()
        if lines[at].fault:
            yield ListedLine(at, text, lines[at].fault)
        elif at == block.start and (directive := _UNKNOWN_DIRECTIVE.match(text)):
            yield ListedLine(at, text, f"“{directive[0]}” is not BML")
        elif is_defining_row(text):
            cause = "read as text, since it stands in a paragraph or list and not in a table"
            yield ListedLine(at, text, cause, Trouble.DOUBT)


def read_bml(files: Mapping[str, bytes], main: str | None = None, encoding: str = "") -> Imported:
    """Reads BML files, which may be zipped, into notes.

    Without `main`, the main file is the one that includes the others.
    `encoding` is for files that are neither UTF-8 nor UTF-16. Raises Unreadable past a limit, for
    an include cycle, when the main file is in doubt, or when there is no bid table.
    """
    source = Files(files, main, encoding)
    lines = source.lines()
    texts = [line.text for line in lines]
    blocks = read_blocks(texts, {at for at, line in enumerate(lines) if line.fault})
    headed = {b: _chapter(texts[b.start]) for b in blocks if b.kind is BlockKind.HEADING}
    if len(headed) > MAX_NOTES:
        raise Unreadable(f"There are more than {MAX_NOTES:,} headings, the most for an import.")
    tables, faults, describes_calls = bid_tables(lines, dict(_with_headings(blocks, headed)))

    slugs, chapter = _Slugs(), _Chapter(0, "Introduction")
    chapters = [chapter, *headed.values()]
    for named in [*headed.values(), chapter]:
        named.slug = slugs.new(_title(named.heading))
    anchors = {anchor(named.heading): named.slug for named in reversed(headed.values())}

    about: dict[str, str] = {}
    for block in blocks:
        kind, start, end = block
        if kind is BlockKind.HEADING:
            chapter = headed[block]
            if _title(chapter.heading).endswith("…"):
                chapter.parts.append(prose([chapter.heading], anchors))
        elif kind is BlockKind.BIDS:
            chapter.parts.append(tables[block])
        elif kind is BlockKind.METADATA:
            key, value = METADATA.findall(texts[start])[0]
            if key.upper() in {"TITLE", "AUTHOR", "DESCRIPTION"} - about.keys():
                about[key.upper()] = tidy(value.strip())
            else:
                chapter.parts.append(as_comments([texts[start]]))
        else:
            if shown := [text for text in texts[start:end] if not is_comment(text)]:
                chapter.parts.append(prose(shown, anchors))
            chapter.parts.append(as_comments(filter(is_comment, texts[start:end])))
            faults += _prose_faults(lines, block)

    written = "".join(part for chapter in chapters for part in chapter.parts)
    notes = list(_notes(chapters, slugs, set(re.findall(r"\]\(\.\./([\w-]+)/\)", written))))
    faults.sort(key=lambda fault: fault.at)
    unread = [
        Unread(lines[f.at].file, lines[f.at].number, f.text, f.cause, f.trouble) for f in faults
    ]
    if not any(texts):
        raise no_tables(source.main, "It is empty.")
    if not describes_calls:
        if _BBOALERT.match(next(filter(None, texts))):
            raise no_tables(source.main, "It is a BBOalert file, and only BML can be imported.")
        first = f" The first line not understood is {str(unread[0])[:200]}" if unread else ""
        raise no_tables(source.main, f"BML has rows such as “1C = 16+ points”.{first}")
    left_out = f"left out, since “{source.main}” does not include it"
    unread += [Unread(name, 0, "", left_out) for name in source.unused()]
    author = about.get("AUTHOR") and f"(By {about['AUTHOR']}.)"
    return Imported(
        _title(about.get("TITLE") or PurePosixPath(source.main).stem),
        "\n\n".join(filter(None, [about.get("DESCRIPTION"), author]))[:MAX_BODY],
        notes,
        list(dict.fromkeys(unread)),
        source.code_pages(),
    )
