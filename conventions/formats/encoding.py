"""Files as text."""

import codecs
from typing import NamedTuple

import chardet

from conventions.errors import Unreadable

WESTERN = "cp1252"
WINDOWS = {
    WESTERN: "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1257": "Baltic (Windows-1257)",
}
# The others are used only when named, since each further candidate makes a wrong guess likelier.
CODE_PAGES = WINDOWS | {
    "cp1256": "Arabic (Windows-1256)",
    "iso8859-1": "Western European (ISO 8859-1)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "mac-roman": "Western European (Mac Roman)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5hkscs": "Traditional Chinese (Big5-HKSCS)",
    "cp932": "Japanese (Windows-932)",
}
_UNICODE = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
}
ENCODINGS = _UNICODE | CODE_PAGES
# One or two accents give every code page a score below this, and Western is the commonest.
_HEAD_START = {WESTERN: 0.025}


class Text(NamedTuple):
    content: str  # Each line is ended by LF.
    encoding: str  # A key of ENCODINGS.


def read_encoding(name: str) -> str:
    """The key of ENCODINGS that a name stands for. Raises Unreadable.

    >>> read_encoding("Windows-1250")
    'cp1250'
    """
    try:
        encoding = codecs.lookup(name).name
    except (LookupError, ValueError):
        encoding = name
    if encoding not in ENCODINGS:
        raise Unreadable(f"The encoding “{name}” is not one of utf-8, {', '.join(CODE_PAGES)}.")
    return encoding


def read_text(data: bytes, name: str, encoding: str = "") -> Text:
    """Decodes UTF-8, UTF-16, or else the given encoding or the likeliest Windows code page."""
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=[*_UNICODE, *([encoding] if encoding else WINDOWS)],
        no_match_encoding=None,
    )
    best = max(guesses, key=lambda g: g["confidence"] + _HEAD_START.get(g["encoding"] or "", 0))
    chosen = best["encoding"]
    content = data.decode(chosen, "replace") if chosen else ""
    if chosen is None or "\0" in content:
        kind = f"text in {ENCODINGS[encoding]}" if encoding else "a text file"
        raise Unreadable(f"“{name}” is not {kind}; save it as UTF-8")
    return Text(content.replace("\r\n", "\n").replace("\r", "\n"), chosen)


def decoded(data: bytes, name: str) -> str:
    """The text of a UTF-8, UTF-16 or Windows file, with each line ended by LF."""
    return read_text(data, name).content
