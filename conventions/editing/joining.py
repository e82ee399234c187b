"""Fits imported notes to a system that has notes already, so that it says all that it did."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from conventions.auction import Turn
from conventions.editing.rivals import Rival, first_loss, rivals
from conventions.editing.scopes import is_expressible
from conventions.errors import Unreadable
from conventions.formats.bml.writing import meaning_lines, scope_lines
from conventions.formats.imports.result import ImportedNote
from conventions.system import Scope
from conventions.tables import WrittenSystem
from conventions.tables.dependence import new_mistakes
from conventions.tables.fences import Fence, bids_blocks
from conventions.tables.meanings import escaped
from conventions.tables.patterns import Pattern
from conventions.tables.syntax import Table, WrittenRow

MOST_ROUNDS = 12  # Each compiles the whole system.
_LINK = re.compile(r"(?<=\]\(\.\./)[\w-]+(?=/[)#])")
_NO_PART_OF_A_ROW = ("#", "//")

Texts = Sequence[tuple[str, str]]  # Each note's slug and body.


class SetAside(NamedTuple):
    """An imported row that stays as text."""

    note: str  # Its title.
    text: str
    cause: str
    is_repeat: bool  # Whether that is because the system has a meaning for its call.


class Joined(NamedTuple):
    notes: list[ImportedNote]
    set_aside: list[SetAside]


def _with_free_slugs(notes: Sequence[ImportedNote], taken: set[str]) -> list[ImportedNote]:
    """The notes under slugs that are not taken. Their links to each other follow."""
    used, renamed = taken | {note.slug for note in notes}, {}
    for slug in (note.slug for note in notes if note.slug in taken):
        renamed[slug] = next(free for n in count(2) if (free := f"{slug}-{n}") not in used)
        used.add(renamed[slug])
    return [
        note._replace(
            slug=renamed.get(note.slug, note.slug),
            body=_LINK.sub(lambda link: renamed.get(link[0], link[0]), note.body),
        )
        for note in notes
    ]


def _heading(calls: Iterable[Turn | Pattern]) -> str:
    return "".join(f"{call}-" for call in calls).replace(" step", "step")  # It prints with a space.


def _writable(scope: Scope) -> list[Scope]:
    """The scope in parts that one #VUL line can name."""
    if is_expressible(scope):
        return [scope]
    return [scope._replace(vuls=frozenset({vul})) for vul in sorted(scope.vuls)]


def _loses_nothing(row: WrittenRow, rival: Rival) -> bool:
    """Whether it only leads to the rows below it, which a heading will do instead."""
    return rival.is_repeat and bool(row.children) and not row.meaning


def _as_text(row: WrittenRow) -> list[str]:
    more = filter(None, row.meaning.split("\n")[1:])
    return [f"> {row.text}", *(f"  > {line}" for line in more)]


class _TableRewriter:
    """Writes a table again, with some rows as text.

    The rows below a repeated call must still follow it. So the table is broken off there, and
    goes on under a heading for that auction.
    """

    def __init__(self, table: Table, going: Mapping[WrittenRow, Rival]) -> None:
        self.table, self.going = table, going
        self.parents = {child: row for row in table.walk() for child in row.children}
        self.indents: dict[WrittenRow | None, str] = {None: ""}  # For the rows below each.

    def _new_table(self, heading: str) -> Iterator[str]:
        self.indents = {}
        yield from ("", "#BIDTABLE")
        if self.table.hidden:
            yield "#HIDE"
        if heading:
            yield heading

    def _calls_to(self, row: WrittenRow | None) -> list[Pattern]:
        return [*self._calls_to(self.parents.get(row)), *row.patterns] if row else []

    def _spared(self, row: WrittenRow) -> Iterator[str]:
        """Rows for those of its calls that the system does not have."""
        in_force, last = row.scope, None
        for before, scope, reading in self.going[row].spared:
            call = f"{Turn(reading.call, row.patterns[-1].ours)}{'!' * reading.alert}"
            for part in _writable(scope):
                if (before, part) != last:
                    yield from scope_lines(part, in_force)
                    yield from self._new_table(_heading(before))
                    in_force, last = part, (before, part)
                indent = "  " * bool(before)
                yield from (indent + x for x in meaning_lines(call, escaped(reading.meaning)))
        yield from scope_lines(row.scope, in_force)

    def lines(self, row: WrittenRow, typed: Sequence[str]) -> Iterator[str]:
        """The new lines for a row's own, which run as far as the next row."""
        parent, rival = self.parents.get(row), self.going.get(row)
        if parent not in self.indents:
            yield from self._new_table(_heading(self._calls_to(parent)))
            self.indents[parent] = "  " if parent else ""
        indent, column = self.indents[parent], len(typed[0]) - len(typed[0].lstrip())
        is_own = [bool(x.strip()) and not x.lstrip().startswith(_NO_PART_OF_A_ROW) for x in typed]
        is_own[0] = True
        own = [line[column:] for line, mine in zip(typed, is_own, strict=True) if mine]
        if not (rival and _loses_nothing(row, rival)):
            yield from (indent + line for line in (_as_text(row) if rival else own))
        if rival and rival.is_repeat:
            yield from self._spared(row)
        else:
            self.indents[row] = indent + "  "
        yield from (line for line, mine in zip(typed, is_own, strict=True) if not mine)


def _rewritten(
    lines: Sequence[str], fence: Fence, tables: Sequence[Table], going: Mapping[WrittenRow, Rival]
) -> Iterator[tuple[int, int, list[str]]]:
    """For each row of a block's tables that change: where it starts and ends, and its new lines."""
    starts = sorted(row.source.line - 1 for table in tables for row in table.walk())
    ends = dict(pairwise([*starts, fence.line - 1 + fence.content.count("\n")]))
    for table in tables:
        if any(row in going for row in table.walk()):
            rewriter = _TableRewriter(table, going)
            for row in table.walk():
                start = row.source.line - 1
                yield start, ends[start], list(rewriter.lines(row, lines[start : ends[start]]))


def _without(
    going: Mapping[WrittenRow, Rival], note: ImportedNote, system: WrittenSystem
) -> ImportedNote:
    lines, done = note.body.split("\n"), 0
    written: list[str] = []
    for fence in bids_blocks(note.body):
        for start, end, new in _rewritten(lines, fence, system.tables[note.slug, fence], going):
            written += lines[done:start] + new
            done = end
    return note._replace(body="\n".join(written + lines[done:]))


def _listed(row: WrittenRow, rival: Rival, title: str) -> SetAside:
    cause = rival.cause
    if rival.spared:
        cause += "; the row’s other calls, seats and vulnerabilities are added"
    elif row.children and not rival.is_repeat:
        cause += "; the rows below it define nothing"
    return SetAside(title, row.text, cause, rival.is_repeat)


def _check_unharmed(own: Texts, before: WrittenSystem, after: WrittenSystem) -> None:
    if broken := new_mistakes(dict(own), before, after):
        raise _refusal(f"they would break one of its own. {broken[0]}")
    if calls := first_loss(before, after):
        raise _refusal(f"they would change what it says of {calls}")


def _refusal(why: str) -> Unreadable:
    return Unreadable(
        f"These notes cannot be added to that system, since {why}. Import them as a new system."
    )


def joined(
    own: Texts, notes: Sequence[ImportedNote], compiled: Callable[[Texts], WrittenSystem]
) -> Joined:
    """The notes as they can follow a system's `own`. Raises Unreadable if there is no way."""
    before = compiled(own)
    # A note with the name of a row's topic would be shown beside that call.
    topics = {t for visit in before.walk() for row in visit.node.rows for t in row.reading.topics}
    notes = _with_free_slugs(notes, topics.union(dict(own)))
    titles = {note.slug: note.title for note in notes}
    set_aside: list[SetAside] = []
    for _ in range(MOST_ROUNDS):
        after = compiled([*own, *((note.slug, note.body) for note in notes)])
        going = rivals(before, after, titles)
        if not going:
            _check_unharmed(own, before, after)
            return Joined(notes, set_aside)
        rows = sorted(going, key=lambda row: row.source)
        losing = (row for row in rows if not _loses_nothing(row, going[row]))
        set_aside += [_listed(row, going[row], titles[row.source.note]) for row in losing]
        changed = {row.source.note for row in rows}
        notes = [_without(going, each, after) if each.slug in changed else each for each in notes]
    raise _refusal("too many of their rows bear on its own")
