"""A file's lines, with those that belong together joined."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.formats.imports.result import Trouble, Unread
from conventions.notation.text import plain_spaces

MOST_LINES = 200_000  # Not counting empty ones. One that is several records counts as several.
_QUOTED = re.compile(r'(?<![^,])"((?:[^"]|"")*+)"(?![^,])')
_KEYWORD = re.compile(
    r"\s*+(?:(option|alias|trusted|untrusted|shortcut|button|import)"
    r"|(?://\s*)?(script|javascript)|[^\w,]*(bboalert))\s*(?:,|$)",
    re.IGNORECASE | re.ASCII,
)


class Line(NamedTuple):
    file: str
    number: int  # Of its first line, if it has several.
    text: str
    keyword: str = ""  # In lower case. The later lines of a script have "code".

    @property
    def argument(self) -> str:
        """The field after the keyword."""
        return " ".join(self.text.partition(",")[2].partition(",")[0].split())

    def listed(self, cause: str, trouble: Trouble = Trouble.NOT_UNDERSTOOD) -> Unread:
        return Unread(self.file, self.number, self.text.strip(), cause, trouble)


def check_lines(count: int) -> None:
    if count > MOST_LINES:
        raise Unreadable(f"There are more than {MOST_LINES:,} lines, the most for BBOalert.")


def _as_typed(line: str) -> str:
    """The line without the quotation marks and the empty cells that a spreadsheet adds.

    >>> _as_typed('+,2C,"asks, ""Stayman"" style",'), _as_typed("# Notrump,,")
    ('+,2C,asks&comma; "Stayman" style,', '# Notrump')
    """

    def unquoted(cell: re.Match[str]) -> str:
        is_added = line.startswith('"') or "," in cell[1] or '"' in cell[1]
        return cell[1].replace('""', '"').replace(",", "&comma;") if is_added else cell[0]

    text = _QUOTED.sub(unquoted, line) if '"' in line else line
    first, _, others = text.partition(",")
    return text if others.strip(", ") else first


def _joined(file: str, text: str) -> Iterator[Line]:
    parts: list[str] = []
    for number, typed in enumerate([*plain_spaces(text).split("\n"), ""], 1):
        part = typed.strip() if parts else typed.rstrip()
        parts.append(part.removesuffix("\\"))
        if not part.endswith("\\"):
            whole = _as_typed("".join(parts))
            found = _KEYWORD.match(whole)
            keyword = (found[1] or found[2] or found[3]).lower() if found else ""
            yield Line(file, number - len(parts) + 1, whole, keyword)
            parts = []


def read_lines(file: str, text: str) -> list[Line]:
    """A script is one line with its code, or runs from `Script,name` to a bare `Script`."""
    lines = list(_joined(file, text))
    scripts = [at for at, line in enumerate(lines) if line.keyword == "script"]
    for start, end in pairwise(scripts):
        has_code = any(map(str.strip, lines[start].text.split(",")[2:]))
        if lines[start].argument and not has_code and not lines[end].argument:
            for at in range(start + 1, end + 1):
                lines[at] = lines[at]._replace(keyword="code")
    return lines
