"""Gathers the files into notes, one for each of their higher headings."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from conventions.errors import Unreadable
from conventions.formats.bml.inline import anchor
from conventions.formats.imports.chapters import (
    MAX_BODY,
    Chapter,
    Slugs,
    check_headings,
    notes_of,
    short_title,
)
from conventions.formats.imports.choices import Format
from conventions.formats.imports.result import Imported, Unread
from conventions.formats.imports.upload import Upload, no_tables
from conventions.formats.markdown.document import Heading, Prose, read_document
from conventions.formats.markdown.inline import Address, plain, restyled
from conventions.formats.markdown.lines import front_matter, read_lines
from conventions.formats.markdown.placing import Description, Placed, Placer
from conventions.formats.markdown.prose import as_list, as_prose
from conventions.formats.markdown.rivals import Rivals
from conventions.formats.markdown.sections import Piece, Sections
from conventions.formats.markdown.writing import bids_block

MAX_LINES = 50_000
_FILLED_LINE = re.compile(r"\S.*")
_SUFFIXES = ("", ".md", ".markdown", ".mdown", ".mkd", ".mdx", ".txt", ".text", ".csv", ".tsv")
_NOTE_DEPTH = 2  # Deeper headings stay within their note.


def _in_order(name: str) -> tuple[bool, list[str]]:
    """A README or an index comes first, and then the others by name, with 2 before 10."""
    is_first = PurePosixPath(name).stem.lower() in ("readme", "index")
    return not is_first, [part.zfill(9) for part in re.split(r"(\d+)", name.lower())]


def _texts(upload: Upload) -> tuple[dict[str, str], list[Unread]]:
    """The text of each file of notes, and the files that are left out."""
    texts, left_out = {}, []
    for name in sorted(upload.data, key=_in_order):
        if len(upload.data) == 1:
            texts[name] = upload.text(name)
        elif PurePosixPath(name).suffix.lower() not in _SUFFIXES:
            left_out.append(Unread(name, 0, "", "left out, since it is not Markdown or text"))
        else:
            try:
                texts[name] = upload.text(name)
            except Unreadable as error:
                left_out.append(Unread(name, 0, "", f"left out. {error}"))
    return texts, left_out


def _described(pieces: Sequence[Piece], placer: Placer) -> Iterator[Piece]:
    """Once all rows are in, a heading may give a meaning to a call that has none."""
    for piece in pieces:
        if not isinstance(piece, Description):
            yield piece
        elif placed := placer.described(piece):
            yield placed


def _placed(upload: Upload, texts: Mapping[str, str]) -> tuple[Placer, dict[str, list[Piece]]]:
    """Reads the files, and again if that shows an auction to have tables for several styles."""
    rivals = Rivals()
    while True:
        placer = Placer(upload.choices.auctions, rivals)
        pieces = {}
        for name, text in texts.items():
            blocks = read_document(read_lines(name, text))
            pieces[name] = list(Sections(name, placer).read(blocks))
        if rivals.disputed or not rivals.found:
            return placer, {name: list(_described(each, placer)) for name, each in pieces.items()}
        rivals = Rivals(frozenset(rivals.found))


def _title(text: str) -> str:
    return short_title(plain(text).rstrip(":")) or "Untitled"


class _Book:
    """The chapters of an import, and the links between them."""

    def __init__(self, files: Mapping[str, Sequence[Piece]]) -> None:
        self.files, self.slugs = files, Slugs()
        self.chapters = [Chapter(0, "Introduction", "Introduction")]
        self.starts: dict[Heading | str, Chapter] = {}  # By its heading, or its file.
        self.targets: dict[tuple[str, str], Chapter] = {}  # By file and anchor.
        for name, pieces in files.items():
            self._divide(name, pieces)
        check_headings(len(self.chapters) - 1)
        for chapter in [*self.chapters[1:], self.chapters[0]]:
            chapter.slug = self.slugs.new(chapter.title)

    def _divide(self, name: str, pieces: Sequence[Piece]) -> None:
        headings = [piece for piece in pieces if isinstance(piece, Heading)]
        has_marked = any(heading.is_marked for heading in headings)
        first = next((p for p in pieces if not (isinstance(p, Prose) and p.is_hidden)), None)
        if len(self.files) > 1 and not (
            isinstance(first, Heading) and _starts_note(first, has_marked)
        ):
            title = _title(re.sub("[-_]", " ", PurePosixPath(name).stem))
            self.chapters.append(Chapter(1, title, title))
        start = len(self.chapters) - (
            not isinstance(first, Heading) or not _starts_note(first, has_marked)
        )
        for heading in headings:
            if _starts_note(heading, has_marked):
                self.chapters.append(Chapter(heading.depth, heading.text, _title(heading.text)))
                self.starts[heading] = self.chapters[-1]
            words = plain(heading.text)
            in_words = re.sub("[♣♦♥♠]", lambda suit: _SUIT_WORDS[suit[0]], words)
            for key in (*heading.anchors, in_words, words):
                self.targets.setdefault((name, anchor(key)), self.chapters[-1])
        self.starts[name] = self.targets[name, ""] = self.chapters[start]

    def address(self, name: str, target: str) -> str:
        path, _, fragment = unquote(target).partition("#")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) if path else name
        # Files that are uploaded one by one lose their folders.
        for file in (path, f"{path}.md", posixpath.basename(path)):
            chapter = self.targets.get((file, anchor(fragment)))
            if chapter := chapter or (file != name and self.targets.get((file, ""))) or None:
                return f"../{chapter.slug}/"
        return ""

    def write(self) -> None:
        for name, pieces in self.files.items():
            chapter, address = self.starts[name], partial(self.address, name)
            for piece in pieces:
                if isinstance(piece, Heading) and piece in self.starts:
                    chapter = self.starts[piece]
                    if not chapter.title.endswith("…"):
                        continue
                chapter.parts.append(_written(piece, address))


_SUIT_WORDS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}


def _starts_note(heading: Heading, has_marked: bool) -> bool:
    if heading.is_aside or heading.depth > _NOTE_DEPTH:
        return False
    return heading.is_marked or not (has_marked or heading.text.endswith((":", "?")))


def _written(piece: Piece, address: Address) -> str:
    if isinstance(piece, Heading):
        text = restyled(piece.text, address)
        if not text or (piece.is_marked and not piece.is_aside):
            return text and f"{'#' * min(max(piece.depth - 1, 2), 6)} {text}"
        return f"**{text.replace('**', '')}**"
    if isinstance(piece, Prose):
        return as_prose(piece.lines, address)
    if isinstance(piece, Placed):
        return bids_block(piece)
    return as_list(piece, address) if isinstance(piece, list) else ""


def _system_title(name: str, pieces: Sequence[Piece], is_alone: bool) -> str:
    tops = [piece for piece in pieces if isinstance(piece, Heading) and piece.depth == 1]
    if len(tops) == 1 and tops[0].is_marked and (is_alone or not _in_order(name)[0]):
        return tops[0].text
    path = PurePosixPath(name)
    return path.stem if is_alone or not path.parent.name else path.parts[0]


def read_markdown(upload: Upload) -> Imported:
    """Raises Unreadable past a limit, or when nothing in the files is like a row."""
    texts, left_out = _texts(upload)
    first = next(iter(texts or upload.data))
    if not any(text.strip() for text in texts.values()):
        raise no_tables(first, "It is empty." if texts else "It is not Markdown or text.")
    if sum(len(_FILLED_LINE.findall(text)) for text in texts.values()) > MAX_LINES:
        raise Unreadable(f"There are more than {MAX_LINES:,} lines, the most for Markdown or text.")
    placer, pieces = _placed(upload, texts)
    order = {name: at for at, name in enumerate(texts)}
    unread = sorted(placer.unread.values(), key=lambda each: (order[each.file], each.line))
    if not (placer.seen.names.meanings or placer.settler.questions or unread):
        raise no_tables(first, "A row is a call and its meaning, such as “2♣: Stayman”.")
    book = _Book(pieces)
    book.write()
    about, _ = front_matter(texts[first])
    if len(texts) > 1 and _in_order(first)[0]:
        about = {}
    return Imported(
        Format.MARKDOWN,
        _title(about.get("title") or _system_title(first, pieces[first], len(texts) == 1)),
        plain(about.get("description", ""))[:MAX_BODY],
        list(notes_of(book.chapters, book.slugs)),
        unread + left_out,
        upload.code_pages(texts),
        placer.settler.questions,
    )
