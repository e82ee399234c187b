"""Divides a file into notes: by its headings or else by opening, and none too long for a phone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from conventions.call import PASS, Call
from conventions.formats.bboalert.auctions import Claim
from conventions.formats.bboalert.codes import Calls
from conventions.formats.bboalert.explanations import plain_lines
from conventions.formats.bboalert.records import Passage
from conventions.formats.bboalert.tables import Entry, bids_block
from conventions.formats.bboalert.winners import Winners, in_words
from conventions.formats.bml.inline import literal, unstyled, without_links
from conventions.formats.bml.prose import prose
from conventions.formats.bml.writing import as_comments
from conventions.formats.imports.chapters import Chapter, check_headings, short_title

MOST_ROWS = 500  # In one note. A row that is long, or has many auctions, counts as several.
_MOST_OPENINGS = 4  # A record for more has a note of its own, and is not repeated in each.
_COMMENT_MARK = re.compile(r"^\s*(?://+|>+|;+)\s?")
_ONLY_LAYOUT = re.compile(r"(?:\s*</?(?:div|br|hr|p|pre|details)\b[^<>]*>)+\s*|\s*```\w*|[\W_]*")

_OURS, _THEIRS = "Our openings", "Their openings"
_Topic = tuple[int, tuple[Call, ...]]  # Its place among the kinds of note, and its opening.
_INTRODUCTION, _OPENINGS, _AFTER, _AFTER_SEVERAL, _AGAINST, _AGAINST_SEVERAL, _UNUSED = range(7)
_TITLES = {
    _INTRODUCTION: "Introduction",
    _OPENINGS: "Openings",
    _AFTER: "After {}",
    _AFTER_SEVERAL: "After several openings",
    _AGAINST: "Against {}",
    _AGAINST_SEVERAL: "Against several openings",
    _UNUSED: "Lines that define no call",
}


@dataclass
class _Piece:
    """What one note has of a passage."""

    before: list[str] = field(default_factory=list)  # As Markdown.
    entries: list[Entry] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


def title_of(words: str) -> str:
    plain = " ".join(plain_lines(unstyled(without_links(words))))
    return short_title(plain.strip(" *=#") or words)


def _paragraphs(typed: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for line in typed:
        line = _COMMENT_MARK.sub("", line)
        if _ONLY_LAYOUT.fullmatch(line):
            lines += [] if "|" in line else [""]
        else:
            indent = " " * (len(line) - len(line.lstrip()))
            lines += [indent + text for text in plain_lines(line)]
    return [prose(list(block), {}) for has_text, block in groupby(lines, bool) if has_text]


def _caption(passage: Passage) -> list[str]:
    if not passage.option:
        return []
    state = "" if passage.option.is_on else ", which is off"
    return [f"With the option “{literal(short_title(passage.option.name))}”{state}:"]


def _piece(passage: Passage, winners: Winners) -> _Piece:
    won = [record for record in passage.records if record in winners.won]
    lost = [r.line for r in passage.records if r not in winners.won and r not in winners.repeated]
    comments = passage.for_editors
    return _Piece(
        _paragraphs(passage.prose),
        [Entry(record, winners.won[record]) for record in won],
        [line.text for line in sorted({*lost, *passage.as_text})],
        [as_comments(comments[at : at + MOST_ROWS]) for at in range(0, len(comments), MOST_ROWS)],
    )


def _topic(calls: Calls) -> _Topic:
    if len(calls) == 1:
        return _OPENINGS, ()
    return _AFTER if len(calls) % 2 else _AGAINST, calls[:1]


def _topics(entry: Entry) -> Iterator[tuple[_Topic, Entry]]:
    claims: dict[_Topic, list[Claim]] = defaultdict(list)
    for claim in entry.claims:
        claims[_topic(claim.calls)].append(claim)
    several = {_AFTER: _AFTER_SEVERAL, _AGAINST: _AGAINST_SEVERAL}
    if len(claims) > _MOST_OPENINGS:
        for kind, opening in list(claims):
            if kind in several:
                claims[several[kind], ()] += claims.pop((kind, opening))
    return ((topic, Entry(entry.record, its)) for topic, its in claims.items())


def _by_opening(passages: Sequence[Passage], winners: Winners) -> dict[_Topic, list[_Piece]]:
    """Prose goes with the record that follows it, and so do the lines that define nothing."""
    topics: dict[_Topic, list[_Piece]] = defaultdict(list)
    for passage in passages:
        whole = _piece(passage, winners)
        pieces: dict[_Topic, _Piece] = defaultdict(_Piece)
        for entry in whole.entries:
            for topic, part in _topics(entry):
                pieces[topic].entries.append(part)
        if whole.texts:
            pieces[_UNUSED, ()].texts = whole.texts
        for piece in pieces.values():
            piece.before = _caption(passage)
        first = next(iter(pieces.values()), None) or pieces[_INTRODUCTION, ()]
        first.before[:0], first.after = whole.before, whole.after
        for topic, piece in pieces.items():
            earlier = topics[topic]
            if earlier and not (piece.before or earlier[-1].before or earlier[-1].after):
                earlier[-1].entries += piece.entries
                earlier[-1].texts += piece.texts
                earlier[-1].after = piece.after
            else:
                earlier.append(piece)
    return topics


def _size(text: str) -> float:
    return 1 + len(text) / 200


def _rows(entry: Entry) -> float:
    meaning, _, comment = entry.record.explanation
    return _size(meaning + comment) + (len(entry.claims) - 1) * (1 + len(meaning) / 60) / 20


def _auction(entry: Entry) -> Calls:
    """Its first auction, with a pass before our opening so that each side's calls line up."""
    calls = entry.claims[0].calls
    return (PASS, *calls) if len(calls) % 2 else calls


def _shared_calls(one: Calls, other: Calls) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (call, its) in pairs if call != its), len(one))


def _cut(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The entries in lots that a note can hold, each cut as near to the opening as may be."""
    lot: list[Entry] = []
    rows, cuts = 0.0, []
    for entry in sorted(entries, key=_auction):
        if lot and rows > MOST_ROWS / 2:
            cuts.append((_shared_calls(_auction(lot[-1]), _auction(entry)), -len(lot)))
        lot.append(entry)
        rows += _rows(entry)
        if rows > MOST_ROWS and cuts:
            at = -min(cuts)[1]
            yield lot[:at]
            lot, cuts = lot[at:], []
            rows = sum(map(_rows, lot))
    if lot:
        yield lot


class _Notes:
    def __init__(self) -> None:
        self.chapters: list[Chapter] = []
        self.rows = 0.0

    def add(self, chapter: Chapter, pieces: Iterable[_Piece]) -> None:
        """Adds the chapter, and others after it if it is too long."""
        self._start(chapter)
        for piece in pieces:
            for text in piece.before:
                self._write(chapter, text, _size(text))
            for lot in _cut(piece.entries):
                start = in_words(lot[0].claims[0].calls)
                self._write(chapter, bids_block(lot, []), sum(map(_rows, lot)), start)
            for at in range(0, len(piece.texts), MOST_ROWS):
                texts = piece.texts[at : at + MOST_ROWS]
                self._write(chapter, bids_block([], texts), sum(map(_size, texts)))
            for text in piece.after:
                self._write(chapter, text, _size(text))

    def _start(self, chapter: Chapter) -> None:
        self.chapters.append(chapter)
        self.rows = 0
        check_headings(len(self.chapters) - 1)

    def _write(self, chapter: Chapter, text: str, rows: float, start: str = "") -> None:
        if self.rows + rows > MOST_ROWS and self.rows > MOST_ROWS / 5:
            title = f"{chapter.title}, from {start}" if start else f"{chapter.title}, continued"
            self._start(Chapter(chapter.depth + 1, title, short_title(title)))
        self.chapters[-1].parts.append(text)
        self.rows += rows


def chapters_of(passages: Sequence[Passage], winners: Winners) -> list[Chapter]:
    """The first is what comes before any heading. Raises Unreadable if they are too many."""
    notes = _Notes()
    introduction = Chapter(0, "Introduction", "Introduction")
    if any(passage.heading for passage in passages):
        headed: list[tuple[Chapter, list[_Piece]]] = [(introduction, [])]
        for passage in passages:
            piece = _piece(passage, winners)
            piece.before += _caption(passage)
            if passage.heading:
                depth, words = passage.heading
                headed.append((Chapter(depth, words, title_of(words)), []))
                if headed[-1][0].title.endswith("…"):
                    piece.before[:0] = _paragraphs([words])
            headed[-1][1].append(piece)
        for chapter, pieces in headed:
            notes.add(chapter, pieces)
        return notes.chapters
    topics = _by_opening(passages, winners)
    notes.add(introduction, topics.pop((_INTRODUCTION, ()), []))
    section = ""
    for (kind, opening), pieces in sorted(topics.items()):
        title = _TITLES[kind].format(*opening)
        side = _OURS if kind < _AGAINST else _THEIRS
        if kind != _UNUSED and side != section:
            notes.add(Chapter(1, side, side), [])
            section = side
        notes.add(Chapter(1 if kind == _UNUSED else 2, title, title), pieces)
    return notes.chapters
