"""Reads the rows of a table or a spreadsheet, whose calls may be spread over columns."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conventions.formats.markdown.calls import Calls, Row, may_be_length, only_calls, read_row
from conventions.formats.markdown.cues import read_cue
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import Item
from conventions.formats.markdown.lines import Line

_THEIRS = re.compile(r"(?i)(?:[lr]ho|opp(?:onent)?s?|they|them|their|interference|intervention)\b")
_COMPASS = re.compile(r"(?i)(?:north|east|south|west|[nesw])$")
_MEANING = re.compile(r"(?i)(?:mean|desc|expl|show|note|comment|remark|cond|detail|hand|agree|$)")
_PLAYER = re.compile(r"(?i)(?:opener|responder|response|rebid)$")
_POINTS = re.compile(r"(?i)(?:hcp|points|pts)$")
_ALERT = re.compile(r"(?i)alert")
_YES = ("yes", "y", "x", "!", "*", "✓", "✔", "true", "alert")
_BLANKS = ("", "-", "–", "—", '"', "〃", "↳", "→", "└", "...", "…")


class InColumn(NamedTuple):
    column: int
    item: Item


def is_header(line: Line) -> bool:
    """Whether it may name the columns."""
    cells = [cell for cell in map(plain, line.cells) if cell]
    if line.is_header:
        return not (cells and only_calls(cells[0]))
    return not (any(map(only_calls, cells)) or re.search(r"\d[♣♦♥♠N]", line.text))


def as_grid(lines: Sequence[Line]) -> str:
    """The auction that the lines show, if they hold only calls, with perhaps the players above."""
    rows = [[plain(cell) for cell in line.cells] or plain(line.text).split() for line in lines]
    header = rows.pop(0) if rows and not any(map(only_calls, rows[0])) else []
    cells = [(at, cell) for row in rows for at, cell in enumerate(row) if cell not in _BLANKS]
    if cells and not cells[-1][1].strip("?"):
        cells.pop()
    elif any(_MEANING.match(name) for name in header if name):
        return ""
    if not 1 < len(cells) + bool(header) < 40 or not all(only_calls(cell) for _, cell in cells):
        return ""
    if len(header) > 4 or max(map(len, rows), default=0) < 2 or not cells:
        return ""
    theirs = {at for at, name in enumerate(header) if _THEIRS.match(name)}
    if not theirs and max(map(len, [header, *rows])) == 4:
        to_call = (cells[-1][0] + 1) % 2  # The rows below are for this player's side.
        theirs = {at for at in range(4) if at % 2 != to_call}
    calls = [f"({cell.strip('()')})" if at in theirs else cell for at, cell in cells]
    return "-".join(call.rstrip("-–—;? ") for call in calls) + "-?"


def _labelled(cells: Sequence[tuple[str, str]]) -> str:
    """The cells of a meaning as one text. A figure alone would lose the sense of its column."""
    parts = []
    for name, cell in cells:
        if _POINTS.match(name) and re.fullmatch(r"[-–+\d ()]+", cell):
            parts.append(f"{cell} {name}")
        elif _MEANING.match(name) or (len(cells) == 1 and not re.fullmatch(r"[-–+\d]+", cell)):
            parts.append(cell)
        else:
            parts.append(f"{name}: {cell}")
    return "; ".join(parts)


def _objection(header: Sequence[str], rest: Sequence[tuple[str, str]]) -> str:
    if sum(bool(_COMPASS.match(name)) for name in header) > 2:
        return "its table does not say which players are ours"
    if any(only_calls(name) for name in header[1:]):
        return "its table has calls over its columns too; give each auction a table"
    if header and any(name == header[0] != "" and only_calls(cell) for name, cell in rest):
        return "it holds two rows side by side; give each a line"
    for _, cell in rest[1:-1]:
        if (calls := only_calls(cell)) and not may_be_length(calls[0]):
            return "it holds a call after its meaning; give each row a line"
    return ""


def _is_name(row: Row) -> bool:
    """Whether the words after a cell's call only name it, and say nothing of the auction."""
    cue = read_cue(row.meaning)
    says_when = cue.is_conditional or cue.is_after or cue.is_opening or cue.role or cue.sequences
    is_name = row.meaning[:1].isupper() and len(row.meaning.split()) < 4 and not says_when
    return row.meaning.startswith("(") or (is_name and not (row.objection or row.is_title))


def _in_turns(line: Line, header: Sequence[str], cells: Sequence[str]) -> list[InColumn]:
    """The items, if each player has a column of calls with one of meanings beside it."""
    players, meanings = header[::2], header[1::2]
    takes_turns = len(players) == len(meanings) > 1 and players[0] != players[1]
    if not (
        takes_turns and all(map(_PLAYER.match, players)) and all(map(_MEANING.match, meanings))
    ):
        return []
    items = []
    for at in range(0, len(cells), 2):
        meaning = "".join(cells[at + 1 : at + 2])
        if calls := only_calls(cells[at]):
            text = " | ".join(line.cells[at : at + 2])
            items.append(InColumn(at, Item(line.number, text, Row(calls, meaning, True))))
        elif cells[at] not in _BLANKS or meaning:
            return []
    return items


def items_in(line: Line, header: Sequence[str]) -> Iterator[InColumn]:
    """An item for each of the line's calls. The last has the meaning."""
    cells = [plain(cell, keeps_addresses=True) for cell in line.cells]
    names = [*header, *[""] * (len(cells) - len(header))]
    filled = [at for at, cell in enumerate(cells) if cell not in _BLANKS]
    if filled and names[filled[0]].lower() in ("#", "no", "no.", "nr"):
        del filled[0]
    if header and header[0] and _MEANING.match(header[0]):  # The meaning stands before the call.
        filled.sort(key=lambda at: bool(_MEANING.match(names[at])))
    if items := _in_turns(line, header, cells):
        yield from items
        return
    if len(header) > 1 and all(map(_PLAYER.match, header)):
        rows = [row for at in filled if (row := read_row(cells[at])) and not row.objection]
        if len(rows) == len(filled) and any(row.meaning for row in rows):
            # Each player's cell holds a call with its meaning.
            for at, row in zip(filled, rows, strict=True):
                yield InColumn(at, Item(line.number, line.cells[at], row))
            return
    calls: dict[int, Calls] = {}
    for at in filled:
        found = only_calls(plain(line.cells[at]))
        is_meaning = calls and names[at] and (_MEANING.match(names[at]) or _ALERT.match(names[at]))
        is_length = calls and found and at == filled[-1] and may_be_length(found[0])
        if not found or is_meaning or is_length:
            break
        is_theirs = _THEIRS.match(names[at])
        calls[at] = tuple(each._replace(ours=False) for each in found) if is_theirs else found
    rest = [(names[at], cells[at]) for at in filled if at not in calls]
    reply = read_row(rest[0][1]) if calls and rest and _PLAYER.match(rest[0][0]) else None
    if reply and reply.is_set_off and not reply.objection:  # 3♦ | 3♥ = four spades
        calls[filled[len(calls)]], rest = reply.calls, [("", reply.meaning), *rest[1:]]
    objection = _objection(header, rest)
    if not calls or objection:
        row = None if objection or not filled else read_row(cells[filled[0]])
        if row and _is_name(row):  # 2♣ Stayman | asks for a major
            meaning = ": ".join(filter(None, [row.meaning, _labelled(rest[1:])]))
            row = Row(row.calls, meaning, True)
            yield InColumn(filled[0], Item(line.number, line.text, row))
        elif filled:
            objection = objection or ("its first cell is not a call" if len(filled) > 1 else "")
            yield InColumn(filled[0], Item(line.number, line.text, objection=objection))
        return
    *before, last = calls
    for at in before:
        yield InColumn(at, Item(line.number, line.cells[at], Row(calls[at], "", True)))
    marks = [(name, cell) for name, cell in rest if _ALERT.match(name) and cell.lower() in _YES]
    *earlier, call = calls[last]
    call = call._replace(alert=call.alert or bool(marks))
    row = Row((*earlier, call), _labelled([each for each in rest if each not in marks]), True)
    yield InColumn(last, Item(line.number, line.text, row))
