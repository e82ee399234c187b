"""Auctions laid out in columns under the players' seats."""

import re
from typing import NamedTuple

from conventions.call import PASS
from conventions.errors import Unreadable
from conventions.notation.calls import Mark, Sign, marks_in
from conventions.notation.text import ANY_CASE

# Seats are numbered clockwise: from West by the compass, and from the reader otherwise.
_COMPASS = {"west": 0, "north": 1, "east": 2, "south": 3, "w": 0, "n": 1, "e": 2, "s": 3}
_ROLES = {"you": 0, "me": 0, "opener": 0, "lho": 1, "rho": 3}
_ROLES |= dict.fromkeys(["cho", "partner", "pard", "responder"], 2)
_SEATS = _COMPASS | _ROLES
_SEAT = rf"(?:{'|'.join(_SEATS)})\b"
_HEADER = re.compile(rf"\s*{_SEAT}(?:[-\s,]+{_SEAT}){{1,3}}", ANY_CASE)

_WHO_DEALT = "the grid has lost its empty cells, so who dealt? Put their calls in brackets instead"


class Grid(NamedTuple):
    marks: list[Mark]
    all_four: bool = True
    we_dealt: bool | None = None  # None where the grid does not say which side is ours


class _Round(NamedTuple):
    marks: list[Mark]
    columns: list[int] | None  # None where the layout does not show them


def dashes_as_passes(marks: list[Mark]) -> list[Mark]:
    """Turns dashes between calls into passes. Those at either end may only fill empty cells."""
    filled = [index for index, mark in enumerate(marks) if mark.what is not Sign.DASH]
    if not filled:
        return []
    kept = marks[filled[0] : filled[-1] + 1]
    if not any(mark.what in (PASS, Sign.ALL_PASS) for mark in marks):
        if kept[-1].what is not Sign.TO_CALL:
            kept += marks[filled[-1] + 1 :][:3]
        if filled[0] and any(mark.what is Sign.DASH for mark in kept):
            raise Unreadable("the first dash could be a pass or an empty cell, so who dealt?")
    return [mark._replace(what=PASS) if mark.what is Sign.DASH else mark for mark in kept]


def _is_caption(line: str) -> bool:
    """Whether a line under the header is a rule, or the players' names."""
    if re.fullmatch(r"[-=_:+\s]*", line):
        return True
    if re.search(r"[0-9]", line) or len(line.split()) < 2:
        return False
    for word in line.split():
        try:
            marks_in(word)
        except Unreadable:
            continue
        return False
    return True


def _columns(header: str, line: str, row: list[Mark]) -> list[int] | None:
    """The column of each cell, if the layout shows it."""
    if len(row) == 4:
        return [0, 1, 2, 3]
    seats = list(re.finditer(_SEAT, header, ANY_CASE))
    if "\t" in header:
        stops = [header.count("\t", 0, seat.start()) for seat in seats]
        tabs = [line.count("\t", 0, mark.start) for mark in row]
        columns = [stops.index(count) for count in tabs if count in stops]
    elif "  " in header + line:
        starts = [len(line[: mark.start].expandtabs()) for mark in row]
        columns = [min(range(4), key=lambda n: abs(seats[n].start() - at)) for at in starts]
    else:
        return None
    return columns if len(set(columns)) == len(row) else None


def _in_order(header: str, lines: list[str]) -> tuple[list[Mark], int | None]:
    """The cells in the order of calling, and the first one's column if it is known."""
    rows = []
    for line in lines:
        row = marks_in(line)
        if row:
            rows.append(_Round(row, _columns(header, line, row)))
    if not rows:
        return [], 0
    if len(rows) > 1 and 3 <= len(rows[1].marks) <= 4:
        row, columns = rows[0]
        if len(row) < 4 and columns in (None, list(range(len(row)))):
            # A first row runs to the last column.
            rows[0] = _Round(row, list(range(4 - len(row), 4)))
    cells: dict[int, Mark] = {}
    for number, (row, columns) in enumerate(rows):
        if columns is None and number == 0:
            if len(rows) > 1 or len(row) == 2:
                raise Unreadable(_WHO_DEALT)
            return row, None
        if len(row) > 4:
            raise Unreadable(f"row {number + 1} of the grid has more than four calls")
        for column, mark in zip(columns or range(len(row)), row, strict=True):
            cells[number * 4 + column] = mark
    marks = []
    sides = {cell % 2 for cell in cells}
    for cell in range(min(cells), max(cells) + 1):
        if cell not in cells and cell % 2 in sides:  # A silent side may be left blank.
            raise Unreadable(f"row {cell // 4 + 1} of the grid has an empty cell; who called what?")
        marks.append(cells.get(cell, Mark(PASS, 0, 0)))
    return marks, min(cells)


def read_grid(text: str) -> Grid | None:
    """The grid's calls, or None unless the text starts with the names of seats."""
    text = text.replace("|", "\t")
    found = _HEADER.match(text)
    if found is None:
        return None
    names = re.findall(_SEAT, found[0].lower())
    seats = [_SEATS[name] for name in names]
    lines = text[found.end() :].split("\n")
    flat = bool(lines[0].strip()) or "\n" in found[0].strip()  # The paste lost the rows.
    lines = [line for line in lines if line.strip()]
    while lines and not flat and _is_caption(lines[0]):
        del lines[0]
    if len(seats) == 2 and abs(seats[0] - seats[1]) == 2:
        marks = [mark for line in lines for mark in marks_in(line)]
        return Grid([mark for mark in marks if mark.what is not Sign.DASH], all_four=False)
    if seats != [(seats[0] + turn) % 4 for turn in range(4)]:
        raise Unreadable("the grid needs four seats in clockwise order, or two partners")
    if flat:
        marks, column = [mark for line in lines for mark in marks_in(line)], None
    else:
        marks, column = _in_order(found[0].rpartition("\n")[2], lines)
    blanks = next((n for n, mark in enumerate(marks) if mark.what is not Sign.DASH), 0)
    marks = dashes_as_passes(marks)
    if names[0] in _COMPASS or not marks:
        return Grid(marks)
    if column is not None:
        return Grid(marks, we_dealt=seats[(column + blanks) % 4] % 2 == 0)
    if marks[-1].what is Sign.TO_CALL:
        return Grid(marks, we_dealt=len(marks) % 2 == 1)
    raise Unreadable(_WHO_DEALT)
