"""What every reader does first and last: tidy the text, and quote it when it fails."""

import re
from collections.abc import Callable
from typing import TypeVar

from conventions.errors import BridgeError, Unreadable
from conventions.notation.symbols import plain_symbols

MAX_LENGTH = 2000
# ASCII keeps other scripts' digits out of \d, and letters such as the long s out of [s].
ANY_CASE = re.IGNORECASE | re.ASCII

_TIDY = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width keyboards
    **dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0xAD, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x200B, 0x2010)], ""),
    **dict.fromkeys(range(0x202A, 0x202F), ""),  # direction marks, which chat programs add
    **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2212], "-"),
    **dict.fromkeys([0x2014, 0x2015], "--"),  # what autocorrect makes of two hyphens
    **dict.fromkeys([0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys(map(ord, "\"'`“”„‘’«»"), ""),
    0x2026: "...",
    0xD7: "x",
}

Value = TypeVar("Value")


def plain_spaces(text: str) -> str:
    """The text with only the spaces that can be seen and counted."""
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ").expandtabs(4)


def quoted(text: str, width: int = 60) -> str:
    """The text on one line, short and safe to print."""
    line = " ".join(text[: width * 10].replace("\ufeff", "").split())
    if len(line) > width or len(text) > width * 10:
        line = line[:width] + "…"
    return "“" + "".join(char if char.isprintable() else "\ufffd" for char in line) + "”"


def read_with(reader: Callable[[str], Value], text: str) -> Value:
    """Run a reader on the tidied text, and put the text in front of any cause it raises."""
    try:
        if len(text) > MAX_LENGTH:
            raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
        return reader(plain_symbols(text.replace("\r\n", "\n").translate(_TIDY)))
    except BridgeError as error:
        raise type(error)(f"{quoted(text)}: {error}") from None
