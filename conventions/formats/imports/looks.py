"""Tells the format of an upload from its files' names and their looks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from conventions.errors import Unreadable
from conventions.formats.imports.choices import Format
from conventions.formats.imports.upload import Upload

_LOOKED_AT = 200_000  # Characters of each file.
_BY_SUFFIX = {
    ".bml": Format.BML,
    ".bboalert": Format.BBOALERT,
    **dict.fromkeys((".md", ".markdown", ".csv", ".tsv"), Format.MARKDOWN),
}

_CALL = r"(?:[1-7] ?(?:NT?|[CDHSMmXx♣♦♥♠]|![cdhs])|Pass\b)"
_ROW = rf"\(?(?:{_CALL}|(?:P|D|R|X|XX)\b)"


def _lines(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


_BBOALERT_HEADER = re.compile(r".{0,72}bboalert", re.IGNORECASE | re.DOTALL)
_RECORD = _lines(r"^[^,\n]{0,150},[ \t]{0,20}(?:[1-7][CDHSN]|Db|Rd|--)[ \t]{0,20},")
_CONTEXT = _lines(r"^[ \t]*(?:\+|(?:[1-7][CDHSN](?:--|Db|__)){1,30})[ \t]*,")
_FENCE = _lines(r"^ {0,3}(?:```|~~~)")
_BML_DIRECTIVE = _lines(r"^ *#(?:\+\w+:| ?(?:INCLUDE|SEAT|VUL|HIDE|BIDTABLE|COPY|CUT|PASTE)\b)")
_BML_HEADING = _lines(rf"^\*{{1,4}} +\S.{{0,200}}\n[ \t]*\n|^\*{{1,4}} .{{0,200}}\n{_ROW}")
_MARKDOWN = _lines(
    r"^#{1,6} +\S"  # A heading,
    r"|^[ \t|:]{0,20}-{3,200}[ :]{0,3}\|"  # the rule of a table,
    rf"|^[ \t]{{0,40}}(?:[-+•◦▪·§]|o\t|\d{{1,2}}[.)][ \t]|(?<=[ \t])\*)[ \t]*\**{_CALL}"  # a list,
    rf"|^\* +{_CALL}.{{0,200}}\n[ \t]*\* "
    rf"|^[ \t]{{0,40}}\**{_CALL}\ufe0f?\** ?(?:[:\t⇒→,;] ?\S|[–—] \D)"  # or a call a line.
)
# BML would take the rows below "After 1NT", "1NT - ?" or a bare "1NT" for openings.
_HEADING_OVER_ROWS = _lines(
    rf"^(?:(?![*#/ \t]|{_ROW})\S.{{0,200}}|(?i:{_ROW}).{{0,60}}(?: [-–] \S{{1,6}}|[?:])|{_CALL})"
    rf"[ \t]{{0,9}}\n{{1,4}}(?i:{_ROW})"
)


def is_bboalert(text: str) -> bool:
    """The extension looks only for its name, but a file that another imports may lack it."""
    records = len(_RECORD.findall(text))
    if _BBOALERT_HEADER.match(text):
        return bool(records) or text.lstrip("# \n").lower().startswith("bboalert")
    return 2 * records > text.count("\n") and bool(_CONTEXT.search(text))


def _by_looks(text: str) -> Format:
    if _FENCE.search(text):
        return Format.MARKDOWN
    if _BML_DIRECTIVE.search(text):
        return Format.BML
    marks, headings = len(_MARKDOWN.findall(text)), len(_BML_HEADING.findall(text))
    if headings and marks < text.count(" = ") + headings:
        return Format.BML
    return Format.MARKDOWN if marks or _HEADING_OVER_ROWS.search(text) else Format.BML


def _formats(upload: Upload) -> Iterator[Format]:
    main = upload.choices.main
    for name in [main] if main in upload.data else upload.data:
        with suppress(Unreadable):  # The reader says what is wrong with such a file.
            text = upload.text(name)[:_LOOKED_AT]
            if is_bboalert(text):
                yield Format.BBOALERT
            else:
                yield _BY_SUFFIX.get(PurePosixPath(name).suffix.lower()) or _by_looks(text)


def format_of(upload: Upload) -> Format:
    """Among several files, BML or BBOalert outranks the README that may lie beside it."""
    found = set(_formats(upload))
    is_named_bml = any(name.lower().endswith(".bml") for name in upload.data)
    if Format.BML in found and is_named_bml:
        return Format.BML
    return next((each for each in (Format.BBOALERT, Format.MARKDOWN) if each in found), Format.BML)
