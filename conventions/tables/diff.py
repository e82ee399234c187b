"""What an edit did to a note's bid tables, told row by row."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, starmap, zip_longest
from operator import itemgetter
from typing import NamedTuple

from conventions.auction import Auction
from conventions.condition import Definitions
from conventions.condition.grammar import parse
from conventions.errors import BridgeError
from conventions.system import Scope
from conventions.system.words import promise_words
from conventions.tables.braces import read_braces
from conventions.tables.directives import scope_in_words
from conventions.tables.expansion import Expansion, follow
from conventions.tables.fences import bids_blocks, relay_blocks
from conventions.tables.limits import MAX_DEPTH
from conventions.tables.lines import read_lines
from conventions.tables.meanings import split_meaning, tidy
from conventions.tables.outline import read_tables
from conventions.tables.patterns import Pattern
from conventions.tables.syntax import WrittenRow
from conventions.wording import aside

Patterns = tuple[Pattern, ...]


class Verb(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    REORDERED = "reordered"


@dataclass(frozen=True)
class RowChange:
    verb: Verb
    path: Patterns  # The row's own sequence; for a #USE or a new order, the one before it.
    scope: Scope
    subject: str  # "" for a call; otherwise such as "#USE gerber"
    was: str
    now: str

    @property
    def sequence(self) -> str:
        return _written(self.path)

    @property
    def when(self) -> str:
        return scope_in_words(self.scope) if all(self.scope) else ""

    @property
    def auction(self) -> Auction | None:
        """The first auction that the sequence stands for."""
        with suppress(BridgeError):
            for move in follow(self.path, [Expansion()]):
                scope = move.narrow(self.scope)
                if all(scope):
                    return move.after.auction_in(scope)
        return None


class _Entry(NamedTuple):
    number: int
    path: Patterns
    row: WrittenRow
    subject: str

    @property
    def before(self) -> Patterns:
        return self.path if self.subject else self.path[:-1]

    @property
    def name(self) -> str:
        return self.subject or str(self.path[-1])

    @property
    def content(self) -> object:
        row = self.row
        if self.subject:
            return row.use or row.define
        return " ".join(row.meaning.split()), row.patterns[-1].alert


def _written(path: Patterns) -> str:
    return "-".join(map(str, path))


def _walk(rows: list[WrittenRow], above: Patterns) -> Iterator[tuple[Patterns, WrittenRow, str]]:
    for row in rows:
        path = above + row.patterns
        if row.use:
            yield above, row, f"#USE {row.use.name}"
        elif row.define:
            yield (), row, f"#DEFINE {row.define.name}"
        elif not row.patterns:  # Such as a #PASTE of another note's rows.
            yield above, row, row.text
        elif len(path) <= MAX_DEPTH:
            if row.meaning or not (row.is_prefix or row.children):
                yield path, row, ""
            yield from _walk(row.children, path)


class _Note:
    def __init__(self, body: str, names: Definitions) -> None:
        order = count()
        blocks = read_lines(bids_blocks(body))
        rows = [row for lines in blocks for t in read_tables(lines, "", order) for row in t.rows]
        self.entries: dict[tuple[Scope, str, str], list[_Entry]] = defaultdict(list)
        for number, (path, row, subject) in enumerate(_walk(rows, ())):
            self.entries[row.scope, _written(path), subject].append(
                _Entry(number, path, row, subject)
            )
        self.names = Definitions()
        self.names.named.update(names.named)
        for define in filter(None, (row.define for row in rows)):
            with suppress(BridgeError):
                self.names.named[define.name.lower()] = parse(define.condition)

    def _words(self, condition: str) -> str:
        try:
            return self.names.words(condition)
        except BridgeError:  # It uses a name that the system has since lost.
            return condition

    def _braces(self, text: str) -> str:
        try:
            condition, is_promise, force = read_braces(text, self.names.named)
        except BridgeError:
            return text
        words = self._words(condition) if condition else ""
        return ", ".join(filter(None, [promise_words(words) if is_promise else words, force]))

    def tell(self, entry: _Entry | None) -> str:
        """What the row says, in words."""
        if entry is None:
            return ""
        row = entry.row
        if row.use:
            settings = sorted(row.use.settings.items())
            return ", ".join(map("=".join, settings)) or "the usual settings"
        if row.define:
            return self._words(row.define.condition)
        if entry.subject:
            return ""
        try:
            words, tags, condition = split_meaning(row.meaning)
        except BridgeError:
            return row.meaning
        parts = [*tidy(words).split(), *(f"@{tag}" for tag in tags)]
        if condition:
            parts.append(aside(self._braces(condition)).lstrip())
        if row.patterns[-1].alert:
            parts.append("[alerted]")
        return " ".join(parts) or "no meaning"


class _Match(NamedTuple):
    """One row in the two texts. It is None in a text that lacks it."""

    was: _Entry | None
    now: _Entry | None


def _matched(old: list[_Entry], new: list[_Entry]) -> Iterator[_Match]:
    """Matches the old rows for one call with the new: unchanged ones first, the rest in order."""
    waiting = defaultdict(list)
    for entry in reversed(old):
        waiting[repr(entry.content)].append(entry)
    unmatched = []
    for entry in new:
        same = waiting[repr(entry.content)]
        if same:
            yield _Match(same.pop(), entry)
        else:
            unmatched.append(entry)
    left = sorted((entry for same in waiting.values() for entry in same), key=lambda e: e.number)
    yield from starmap(_Match, zip_longest(left, unmatched))


def _new_orders(matches: list[_Match], after: _Note) -> Iterator[RowChange]:
    """The positions whose rows changed order, which decides the call that a hand makes."""
    positions = defaultdict(list)
    for old, new in matches:
        if old and new and not new.row.define:
            positions[new.row.scope, _written(new.before)].append((old.number, new))
    for (scope, _), kept in positions.items():
        was = [entry for _, entry in sorted(kept, key=itemgetter(0))]
        now = sorted(was, key=lambda entry: entry.number)
        moved = [at for at in range(len(now)) if was[at] is not now[at]]
        if moved:
            span = slice(moved[0], moved[-1] + 1)
            several = len({entry.name for entry in now[span]}) < len(now[span])
            old_order, new_order = (
                ", ".join(f"{e.name} {after.tell(e)}" if several else e.name for e in order[span])
                for order in (was, now)
            )
            yield RowChange(Verb.REORDERED, now[0].before, scope, "", old_order, new_order)


def table_changes(old: str, new: str, names: Definitions | None = None) -> list[RowChange]:
    r"""The changes between two texts of one note. `names` are other notes' named conditions.

    >>> (change,) = table_changes("```bids\n1N-2S = Clubs\n```", "```bids\n1N-\n2S = Minors\n```")
    >>> f"{change.sequence} was {change.was} and is now {change.now}"
    '1NT-2♠ was Clubs and is now Minors'
    """
    before, after = (_Note(body, names or Definitions()) for body in (old, new))
    keys = dict.fromkeys([*after.entries, *before.entries])
    matches = [each for key in keys for each in _matched(before.entries[key], after.entries[key])]
    changes = []
    for was, now in matches:
        if was and now and was.content == now.content:
            continue
        old_words, new_words = before.tell(was), after.tell(now)
        if was is None:
            verb = Verb.ADDED
        elif now is None:
            verb = Verb.REMOVED
        elif old_words != new_words:
            verb = Verb.CHANGED
        else:
            continue
        entry = now or was
        assert entry is not None
        changes.append(
            RowChange(verb, entry.path, entry.row.scope, entry.subject, old_words, new_words)
        )
    return [*changes, *_new_orders(matches, after)]


def outside_rows(body: str) -> str:
    """The text that no change to a table or a relay covers: prose, comments and rows under #CUT."""
    lines = body.split("\n")
    for fence in (*bids_blocks(body), *relay_blocks(body)):
        cuts, first = 0, fence.line - 1
        rows = fence.content.removesuffix("\n").split("\n") if fence.content else []
        for at, row in enumerate(rows, first):
            word = row.strip().upper()
            if word.startswith("#CUT"):
                cuts += 1
            elif word.startswith("#ENDCUT"):
                cuts -= 1
            if cuts <= 0 and not word.startswith(("//", "#HIDE")):
                lines[at] = ""
        for at in (first - 1, first + len(rows)):  # The fence's own marks.
            if at < len(lines) and lines[at].lstrip().startswith(("```", "~~~")):
                lines[at] = ""
    return "\n".join(lines)
