"""Gathers the blocks into notes, one for each heading."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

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
from conventions.formats.bml.faults import ListedLine
from conventions.formats.bml.files import Files, SourceLine
from conventions.formats.bml.headings import names_sequence
from conventions.formats.bml.inline import anchor, unstyled, without_links
from conventions.formats.bml.prose import prose
from conventions.formats.bml.writing import as_comments
from conventions.formats.imports.chapters import (
    MAX_BODY,
    Chapter,
    Slugs,
    check_headings,
    notes_of,
    short_title,
)
from conventions.formats.imports.choices import Format
from conventions.formats.imports.result import Imported, Trouble, Unread
from conventions.formats.imports.upload import Upload, no_tables
from conventions.tables.meanings import tidy

_UNKNOWN_DIRECTIVE = re.compile(r" *#[A-Z]{2,}\b")


def _title(heading: str) -> str:
    return short_title(tidy(unstyled(without_links(heading))).strip() or heading)


def _chapter(text: str) -> Chapter:
    heading = HEADING.match(text)
    assert heading is not None
    words = heading[2] or heading[3]
    return Chapter(len(heading[1]), words, _title(words))


def _with_headings(
    blocks: Sequence[Block], headed: Mapping[Block, Chapter]
) -> Iterator[tuple[Block, str]]:
    """Each block of bid tables, and the nearest heading over it that names a sequence, if any."""
    over: list[Chapter] = []  # Those that do, from the outermost.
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


def read_bml(upload: Upload) -> Imported:
    """Raises Unreadable past a limit, for an include cycle or a main file that is in doubt, or when
    there is no bid table.
    """
    source = Files(upload)
    lines = source.lines()
    texts = [line.text for line in lines]
    blocks = read_blocks(texts, {at for at, line in enumerate(lines) if line.fault})
    headed = {b: _chapter(texts[b.start]) for b in blocks if b.kind is BlockKind.HEADING}
    check_headings(len(headed))
    tables, faults, describes_calls = bid_tables(lines, dict(_with_headings(blocks, headed)))

    slugs, chapter = Slugs(), Chapter(0, "Introduction", "Introduction")
    chapters = [chapter, *headed.values()]
    for named in [*headed.values(), chapter]:
        named.slug = slugs.new(named.title)
    anchors = {anchor(named.heading): named.slug for named in reversed(headed.values())}

    about: dict[str, str] = {}
    for block in blocks:
        kind, start, end = block
        if kind is BlockKind.HEADING:
            chapter = headed[block]
            if chapter.title.endswith("…"):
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

    notes = list(notes_of(chapters, slugs))
    faults.sort(key=lambda fault: fault.at)
    unread = [
        Unread(lines[f.at].file, lines[f.at].number, f.text, f.cause, f.trouble) for f in faults
    ]
    if not any(texts):
        raise no_tables(source.main, "It is empty.")
    if not describes_calls:
        first = f" The first line not understood is {str(unread[0])[:200]}" if unread else ""
        raise no_tables(source.main, f"BML has rows such as “1C = 16+ points”.{first}")
    left_out = f"left out, since “{source.main}” does not include it"
    unread += [Unread(name, 0, "", left_out) for name in source.unused()]
    author = about.get("AUTHOR") and f"(By {about['AUTHOR']}.)"
    return Imported(
        Format.BML,
        _title(about.get("TITLE") or PurePosixPath(source.main).stem),
        "\n\n".join(filter(None, [about.get("DESCRIPTION"), author]))[:MAX_BODY],
        notes,
        list(dict.fromkeys(unread)),
        source.code_pages(),
    )
