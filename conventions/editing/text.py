"""Changes the lines of a note, and leaves every other line as it is."""

import re
from collections.abc import Sequence

from conventions.auction import Turn
from conventions.editing.written import chains
from conventions.formats.bml.writing import meaning_lines
from conventions.notation.text import plain_spaces
from conventions.tables import WrittenSystem
from conventions.tables.fences import Fence
from conventions.tables.lines import fold
from conventions.tables.outline import row_parts
from conventions.tables.patterns import unterminated
from conventions.tables.syntax import WrittenRow

Changes = dict[int, list[str]]  # For each line's number, the lines that replace it.

# An alert's mark, unless it starts a suit as in `2!h`, in the last call of a sequence.
_ALERT = re.compile(r"(?:\*|!(?![cdhs]))(?=[^-–—;]*$)", re.IGNORECASE)
_PADDED_BRACE = re.compile(r"  \{")


def auction_text(sequence: Sequence[Turn]) -> str:
    return "-".join(turn.slug for turn in sequence)


class NoteText:
    """The body of one of a system's notes. Lines count from 1, and changes return a new body."""

    def __init__(self, system: WrittenSystem, slug: str, body: str) -> None:
        self.system, self.slug, self.body = system, slug, body
        self.lines = body.split("\n")
        self.blocks = [fence for note, fence in system.tables if note == slug]

    def block_at(self, line: int) -> Fence:
        return [fence for fence in self.blocks if fence.line <= line][-1]

    @staticmethod
    def closing_line(block: Fence) -> int:
        return block.line + len(block.content.removesuffix("\n").split("\n"))

    def _content(self, line: int) -> str:
        """A line of a block, without the margin of any list or quotation that holds the block."""
        block = self.block_at(line)
        return [*block.content.split("\n"), ""][line - block.line]

    def margin(self, line: int) -> str:
        return self.lines[line - 1].removesuffix(self._content(line))

    def indent(self, line: int) -> str:
        """All that stands before the text of a line."""
        content = plain_spaces(self._content(line))
        return self.margin(line) + content[: len(content) - len(content.lstrip())]

    def further_lines(self, row: WrittenRow) -> list[int]:
        """The lines on which a row's meaning goes on."""
        starts = {chain[-1].source.line for chain in chains(self.system, self.slug)}
        found = []
        for line in range(row.source.line + 1, self.closing_line(self.block_at(row.source.line))):
            text = plain_spaces(self._content(line)).strip()
            if not text or text.startswith("#") or line in starts:
                break
            if not text.startswith("//"):
                found.append(line)
        return found

    def last_line(self, row: WrittenRow) -> int:
        """Where the row ends, with all that stands below it."""
        return max([row.source.line, *self.further_lines(row)])

    def changed(self, changes: Changes) -> str:
        """The body with each of these lines replaced by any number of others."""
        lines = (changes.get(number, [line]) for number, line in enumerate(self.lines, 1))
        return "\n".join(line for group in lines for line in group)

    def together(self, one: Changes, other: Changes) -> Changes:
        """Two sets of changes. Where both touch a line, the second only puts others beside it."""
        both = one | other
        for line in one.keys() & other.keys():
            at = other[line].index(self.lines[line - 1])
            both[line] = [*other[line][:at], *one[line], *other[line][at + 1 :]]
        return both

    def rewriting(self, row: WrittenRow, alert: bool, meaning: str) -> Changes:
        """The changes that give a row a new meaning, and keep its calls."""
        parts = row_parts(row.text)
        calls = unterminated(parts.word.rstrip())
        ending = parts.word.rstrip()[len(calls) :] if row.is_prefix else ""
        if alert != row.patterns[-1].alert:
            calls = f"{calls}!" if alert else _ALERT.sub("", calls)
        first, *more = meaning_lines(calls + ending, meaning)
        padded, braces = _PADDED_BRACE.search(row.text), re.search(r" \{[^{]*$", first)
        if padded and braces and not more:
            first = first[: braces.start()].ljust(padded.end() - 2) + braces[0]
        indent, line = self.indent(row.source.line), row.source.line
        dropped: Changes = {each: [] for each in self.further_lines(row)}
        return dropped | {line: [indent + text for text in (first, *more)]}

    def with_paste_written_out(self, line: int) -> str:
        blocks = list(self.system.tables)
        folded = fold(blocks)[blocks.index((self.slug, self.block_at(line)))]
        pasted = [" " * each.column + each.text for each in folded.lines() if each.number == line]
        return self.changed({line: [(self.margin(line) + text).rstrip() for text in pasted]})
