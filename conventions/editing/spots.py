"""The places where new lines for a position could go, the most natural first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from conventions.editing.text import Changes, NoteText, auction_text
from conventions.editing.written import Home, Turns, homes
from conventions.formats.bml.writing import scope_lines
from conventions.system import ANYWHERE, Position, Row, Scope, Source
from conventions.tables import WrittenSystem


@dataclass(frozen=True)
class Spot:
    """A gap between two lines of a note: among the rows of a table or, given a heading, outside."""

    text: NoteText
    line: int  # The lines go before this one, which may be one past the end.
    indent: str = ""
    scope: Scope = ANYWHERE  # What holds there.
    heading: list[str] | None = None

    def filling(self, lines: Sequence[str], scope: Scope) -> Changes:
        """The change that puts these lines there, for these seats and vulnerabilities."""
        into, out = scope_lines(scope, self.scope), scope_lines(self.scope, scope)
        old = self.text.lines
        if not lines:
            return {}
        if self.heading is None:
            new = [self.indent + line for line in (*into, *lines, *out)]
        else:
            new = ["```bids", *into, *self.heading, *lines, "```"]
            if self.line > 1 and old[self.line - 2].strip():
                new.insert(0, "")
            if self.line <= len(old) and old[self.line - 1].strip():
                new.append("")
        if self.line > len(old):
            return {len(old): [old[-1], *new] if self.text.body else new}
        return {self.line: [*new, old[self.line - 1]]}


def _in_table(text: NoteText, home: Home, ahead_of: Source | None) -> Spot:
    for row in home.rows:
        if ahead_of and (row.source.note, row.source.line) == ahead_of[1:]:
            return Spot(text, row.source.line, text.indent(row.source.line), row.scope)
    if home.rows:
        last, indent = home.rows[-1], text.indent(home.rows[0].source.line)
    else:
        assert home.parent is not None
        last, indent = home.parent, text.indent(home.parent.source.line)
        indent += "" if last.is_prefix else "  "
    while last.children:
        last = last.children[-1]
    return Spot(text, text.last_line(last) + 1, indent, last.scope)


def _nearest_source(position: Position) -> Source | None:
    """Where the call before is written or, for a call of theirs, what we do without it."""
    sequence = position.auction.sequence
    steps = list(zip(position.system.root.path(sequence), sequence, strict=False))
    for depth, (node, turn) in reversed(list(enumerate(steps))):
        rows = [row for row in node.rows if (row.reading.call, row.ours) == turn]
        if depth and not rows:
            sources = [row.source for row in node.rows] + [mount.source for mount in node.mounts]
        else:
            sources = [row.source for row in rows]
        if sources:
            return sources[0]
    return None


def _heading(sequence: Turns) -> list[str]:
    return [f"{auction_text(sequence)}-"] if sequence else []


def spots(
    system: WrittenSystem,
    bodies: Mapping[str, str],
    position: Position,
    ahead_of: Source | None,
    own_note: str,
) -> Iterator[Spot]:
    """`ahead_of` is the row that the lines should come before.

    `own_note` is a note that is about this position, or else the name for a new one.
    """
    sequence, node = position.auction.sequence, position.node
    here = sorted(a.source for a in position.agreements if isinstance(a, Row))
    found = list(homes(system, sequence))
    notes = {source.note for source in here}
    usual = [home for home in found if home.rows or home.note in notes]
    if not (usual or here or own_note in bodies):
        usual = found
    usual.sort(key=lambda home: (not home.rows, not (ahead_of and home.note == ahead_of.note)))

    def text_of(note: str) -> NoteText:
        return NoteText(system, note, bodies.get(note, ""))

    for home in usual[:2]:
        yield _in_table(text_of(home.note), home, ahead_of)
    near = here[-1] if here else None if own_note in bodies else _nearest_source(position)
    if near:
        text = text_of(near.note)
        line = text.closing_line(text.block_at(near.line)) + 1
    else:
        text = text_of(own_note)
        line = len(text.lines) + 1
    yield Spot(text, line, heading=_heading(sequence))
    # Only what is written earlier can outrank a #PRIORITY line that other positions share.
    first = sorted(each.source for each in node.priorities) if node else []
    for source in (first or here)[:1]:
        text = text_of(source.note)
        yield Spot(text, text.block_at(source.line).line - 1, heading=_heading(sequence))
