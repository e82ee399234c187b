"""Writes rows for one position alone: new ones, and those that a general row or a link gave it."""

import re

from conventions.auction import Turn
from conventions.call import Call
from conventions.editing.meaning import Meaning, Wording, condition_text, row_text
from conventions.editing.scopes import writable_scope
from conventions.editing.text import auction_text
from conventions.editing.written import Turns, as_stored, chain_of, wording_of
from conventions.formats.bml.writing import meaning_lines, scope_lines
from conventions.system import Position, Row, Scope
from conventions.tables import WrittenSystem
from conventions.tables.relative import INVITATION, Relative

_VARIABLE = re.compile(r"(?<![A-Za-z_])(o?[Mm]|[XYZxyz])(?=[AKQJT]*(?![A-Za-z_]))")
_NAME = re.compile(r"[A-Za-z]\w+")


def plain_condition(system: WrittenSystem, meaning: Meaning, old: Wording | None) -> str:
    """Its condition, fit to be written where no call binds the variables of its old row."""
    bindings = old.bindings if old else {}
    rows = (row for tables in system.tables.values() for table in tables for row in table.rows)
    defined = {row.define.name.lower(): row.define.condition for row in rows if row.define}

    def letter(found: re.Match[str]) -> str:
        name = found[0].upper() if found[0] in "xyz" else found[0]
        return bindings[name].letter if name in bindings else found[0]

    def spelled_out(found: re.Match[str]) -> str:
        condition = defined.get(found[0].lower())
        if condition is None or (written := literal(condition)) == condition:
            return found[0]
        return f"({written})"

    def literal(text: str) -> str:
        return _NAME.sub(spelled_out, _VARIABLE.sub(letter, text))

    return literal(condition_text(meaning, old))


def _link_target(system: WrittenSystem, sequence: Turns, row: Row) -> Turns | None:
    """If a link brought this row to a position, the position that it most likely came from."""
    found = [
        visit.sequence
        for visit in system.walk()
        if visit.sequence != sequence and any(r.reading is row.reading for r in visit.node.rows)
        if len(row.place) > min(len(r.place) for r in visit.node.rows if r.reading is row.reading)
    ]
    return min(found, key=len, default=None)


def _link(system: WrittenSystem, position: Position, row: Row) -> list[str]:
    """The line that keeps what follows a call which a link has brought here."""
    target = _link_target(system, position.auction.sequence, as_stored(position, row))
    if target is None:
        return []
    onward = (*target, Turn(row.reading.call))
    *_, node = path = list(system.root.path(onward))
    goes_on = len(path) > len(onward) and (node.rows or node.mounts or node.children)
    return [f"  #AS AFTER {auction_text(onward)}"] if goes_on else []


def _answers_any_invitation(system: WrittenSystem, position: Position, row: Row) -> bool:
    """Such rows stand only at a position that has no others."""
    heading = chain_of(system, position, row)[0]
    terms = (term for pattern in heading.patterns for term in pattern.terms)
    is_linked = len(row.place) > 2
    return not is_linked and any(isinstance(t, Relative) and t.word == INVITATION for t in terms)


def displaced_by(system: WrittenSystem, position: Position, call: Call) -> list[Row]:
    """The rows that would give way if a row for this call were written out here."""
    rows = (each for each in position.agreements if isinstance(each, Row) and each.generality)
    return [
        r for r in rows if r.reading.call == call or _answers_any_invitation(system, position, r)
    ]


def new_row(system: WrittenSystem, call: Call, meaning: Meaning, old: Wording | None) -> list[str]:
    text = row_text(meaning, plain_condition(system, meaning, old), old.labels if old else ())
    return meaning_lines(call.slug + ("!" if meaning.alert else ""), text)


def written_out(
    system: WrittenSystem, position: Position, row: Row, meaning: Meaning | None, around: Scope
) -> list[str]:
    """The lines that take a displaced row's place, with a new meaning or else its own."""
    wording = wording_of(system, position, row)
    call = row.reading.call
    lines = new_row(system, call, meaning or wording.meaning(), wording)
    if row is next(r for r in displaced_by(system, position, call) if r.reading.call == call):
        lines += _link(system, position, row)
    scope = writable_scope(row, position.auction) & around
    return [*scope_lines(scope, around), *lines, *scope_lines(around, scope)]
