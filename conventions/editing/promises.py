"""Proposes the promise that each row's words state, and adds those that are chosen.

Every proposal is first written into the notes and read back. What would change anything but its
own row is cut back, or left out.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import MAJORS, Call
from conventions.condition import Definitions
from conventions.editing.meaning import between_commas
from conventions.editing.upsets import Addition, Cause, Upsets, with_rivals
from conventions.errors import BridgeError
from conventions.system import ANYWHERE
from conventions.system.agreement import Force
from conventions.tables import WrittenSystem, compile_system
from conventions.tables.braces import read_braces
from conventions.tables.directives import scope_in_words
from conventions.tables.lines import Origin
from conventions.tables.meanings import OPENING_BRACE, split_meaning, tidy
from conventions.tables.patterns import Pattern, Variable
from conventions.tables.syntax import WrittenRow
from conventions.words import Spoken, braces_for

Notes = Sequence[tuple[str, str]]  # Each note's slug and body.

_LINE_END = re.compile(r"(\r\n?|\n)")
_NOTHING = Addition((), None)
_FORCES = (Force.FORCING, Force.GAME_FORCING)  # The other tags would give partner new calls.


class Proposal(NamedTuple):
    note: str
    line: int  # Where the row starts, counted from 1.
    calls: str  # As the table has them, from the start of the auction: "1M – 2NT".
    auction: Auction  # The first that the row stands for.
    words: str
    promise: str  # As braces hold it: "~ hcp 15-17, balanced".
    shown: str  # In players' words: "15–17 HCP, balanced".
    when: str  # Its seats and vulnerabilities, in words, unless it is for all.
    last_line: int  # Where the row ends.
    is_tagged: bool  # Whether the row has braces already, which hold only a tag.


class Withheld(NamedTuple):
    """A row whose words state something that is not proposed."""

    note: str
    line: int
    calls: str
    words: str
    cause: Cause


class WordsRead(NamedTuple):
    """Each list is in the order of the notes."""

    proposals: list[Proposal]
    withheld: list[Withheld]


class _Placed(NamedTuple):
    """A written row, with all the calls that lead to it and its own."""

    row: WrittenRow
    patterns: tuple[Pattern, ...]

    @property
    def calls(self) -> str:
        return " – ".join(map(str, self.patterns))

    @property
    def words(self) -> str:
        return tidy(split_meaning(self.row.meaning)[0])

    @property
    def is_tagged(self) -> bool:
        return split_meaning(self.row.meaning)[2] is not None

    @property
    def end(self) -> Origin:
        return self.row.continued_to or self.row.origin


def _rows_by_origin(system: WrittenSystem) -> dict[Origin, list[_Placed]]:
    """Every row, with the others that #PASTE has made of the same line."""
    found = defaultdict(list)
    for tables in system.tables.values():
        for table in tables:
            waiting = [_Placed(row, row.patterns) for row in reversed(table.rows)]
            while waiting:
                row, patterns = placed = waiting.pop()
                found[row.origin].append(placed)
                waiting += [_Placed(c, patterns + c.patterns) for c in reversed(row.children)]
    return found


def _letters(patterns: Iterable[Pattern]) -> frozenset[str]:
    names = {t.name for pattern in patterns for t in pattern.terms if isinstance(t, Variable)}
    return frozenset(names | {f"o{name}" for name in names & {"M", "m"}})


def _natural_suit(pattern: Pattern) -> tuple[int, str] | None:
    """The level and the letter of a bid in one suit that is not alerted."""
    term = pattern.terms[0]
    if pattern.alert or len(pattern.terms) > 1:
        return None
    if isinstance(term, Variable):
        return term.level, term.name
    return (
        (term.level, term.suit.letter) if isinstance(term, Call) and term.suit is not None else None
    )


def _partners_suit(patterns: Sequence[Pattern]) -> str | None:
    """What partner has just bid at the one level, if it is raised or is the first bid, a major."""
    *earlier, own = [pattern for pattern in patterns if pattern.ours == patterns[-1].ours]
    level, suit = (earlier and _natural_suit(earlier[-1])) or (0, "")
    is_raised = suit == (_natural_suit(own) or (0, ""))[1]
    is_first_major = len(earlier) == 1 and suit in ("S", "H", "M")
    return suit if level == 1 and (is_raised or is_first_major) else None


@lru_cache(maxsize=1 << 12)
def _in_braces(text: str | None) -> Addition:
    condition, _, force = read_braces(text or None, ())
    clauses = between_commas(condition) if condition else ()
    return Addition(tuple(clause.strip() for clause in clauses), force)


def _stated_by(placed: _Placed, names: Definitions, read: Callable[[Spoken], str]) -> Addition:
    """What a row's words state, and its braces do not."""
    row, calls = placed.row, {reading.call for reading in placed.row.readings}
    spoken = Spoken(
        placed.words,
        next(iter(calls)) if len(calls) == 1 else None,
        all(call.suit is not None for call in calls),
        row.patterns[-1].alert or row.readings[0].kind is not None,
        _letters(placed.patterns),
        _partners_suit(placed.patterns),
        len(placed.patterns) == 1 and calls <= {Call.bid(1, suit) for suit in MAJORS},
    )
    clauses, force = _in_braces(read(spoken))
    # A #DEFINE outranks a tag of the same name, and would make it a condition.
    takes_tag = row.patterns[-1].ours and not placed.is_tagged and force not in names.named
    return Addition(clauses, force if takes_tag and force in _FORCES else None)


def _has_only_words(placed: _Placed) -> bool:
    readings = placed.row.readings
    return bool(readings and not placed.row.mistake and placed.words and not readings[0].narrows)


def _text(addition: Addition) -> str:
    text = ", ".join(filter(None, [*addition.clauses, addition.force]))
    return f"~ {text}" if addition.clauses else text


def _in_words(names: Definitions, addition: Addition) -> str:
    """As players say it, or "" if it cannot be read."""
    try:
        words = names.words(", ".join(addition.clauses)) if addition.clauses else ""
    except BridgeError:
        return ""
    return ", ".join(filter(None, [words, addition.force]))


def _proposal(placed: _Placed, addition: Addition, shown: str = "") -> Proposal:
    row = placed.row
    assert row.auction is not None
    return Proposal(
        row.origin.note,
        row.origin.line,
        placed.calls,
        row.auction,
        placed.words,
        _text(addition),
        shown,
        "" if row.scope == ANYWHERE else scope_in_words(row.scope),
        placed.end.line,
        placed.is_tagged,
    )


def _with_promise(line: str, proposal: Proposal) -> str:
    """The last line of a row, with the promise in it."""
    line = line.rstrip()
    if not proposal.is_tagged:
        return f"{line} {{{proposal.promise}}}"
    if opening := OPENING_BRACE.search(line):
        return f"{line[: opening.end()]}{proposal.promise}, {line[opening.end() :].lstrip()}"
    return f"{line.removesuffix('}')}, {proposal.promise}}}"


def add_promises(notes: Notes, chosen: Iterable[Proposal]) -> list[tuple[str, str]]:
    """The notes with some of the proposals that were made for this very text."""
    by_note = defaultdict(list)
    for proposal in chosen:
        by_note[proposal.note].append(proposal)
    changed = []
    for slug, body in notes:
        parts = _LINE_END.split(body) if slug in by_note else [body]
        for proposal in by_note.get(slug, ()):
            at = 2 * (proposal.last_line - 1)
            parts[at] = _with_promise(parts[at], proposal)
        changed.append((slug, "".join(parts)))
    return changed


def _is_same_row(old: _Placed, new: _Placed) -> bool:
    """Whether it has the same calls, words and labels, and is in the system as it was."""
    if old.patterns != new.patterns or bool(old.row.mistake) != bool(new.row.mistake):
        return False
    if old.row.mistake or old.row.meaning == new.row.meaning:
        return True
    try:
        return split_meaning(old.row.meaning)[:2] == split_meaning(new.row.meaning)[:2]
    except BridgeError:
        return False


class _Proposer:
    def __init__(self, notes: Notes, system: WrittenSystem) -> None:
        self.notes, self.before = notes, system
        self.rows = _rows_by_origin(system)
        self.additions: dict[Origin, Addition] = {}
        self.causes: dict[Origin, Cause] = {}
        self._shown = cache(partial(_in_words, system.names))
        # Large notes say the same of a call in many auctions.
        self._stated_by = partial(_stated_by, names=system.names, read=cache(braces_for))

    def read(self) -> WordsRead:
        rivalled = set(with_rivals(self.before))
        for origin, copies in self.rows.items():
            if not _has_only_words(first := copies[0]):
                continue
            if (addition := self._stated_by(first)) == _NOTHING:
                continue
            if any(not rivalled.isdisjoint(copy.row.readings) for copy in copies):
                self.causes[origin] = Cause.RIVAL
            elif all(_has_only_words(c) and c.end == first.end for c in copies) and (
                first.end.note == origin.note and self._shown(addition)
            ):
                self.additions[origin] = addition
            else:
                self.causes[origin] = Cause.UNWRITABLE
        if self.additions:
            self._cut_back()
        return WordsRead(list(self._proposals()), list(self._withheld()))

    def _change(self, origin: Origin, addition: Addition, cause: Cause) -> None:
        if addition == _NOTHING:
            del self.additions[origin]
            self.causes[origin] = cause
        else:
            self.additions[origin] = addition

    def _cut_back(self) -> None:
        after, rows = self._tried()
        is_retry = False
        while misread := dict(self._misread(rows, is_retry)):
            for origin, addition in misread.items():
                self._change(origin, addition, Cause.UNWRITABLE)
            (after, rows), is_retry = self._tried(), True
        origins = {
            reading: origin
            for origin in self.additions
            for copy in rows[origin]
            for reading in copy.row.readings
        }
        upsets = Upsets(self.before, after, origins, dict(self.additions))
        for origin in list(self.additions):
            self._change(origin, upsets.allowed(origin), upsets.cause(origin))

    def _tried(self) -> tuple[WrittenSystem, dict[Origin, list[_Placed]]]:
        """The system with all the additions, and its rows."""
        every = (_proposal(self.rows[at][0], each) for at, each in self.additions.items())
        system, _ = compile_system(add_promises(self.notes, every))
        return system, _rows_by_origin(system)

    def _misread(
        self, rows: Mapping[Origin, Sequence[_Placed]], is_retry: bool
    ) -> Iterator[tuple[Origin, Addition]]:
        """Each addition that does not read back as it should, with as much of it as does."""
        upset_notes, is_explained = set(), False
        for origin, old in self.rows.items():
            new = rows.get(origin, ())
            is_same = len(old) == len(new) and all(map(_is_same_row, old, new))
            if origin not in self.additions:
                if not is_same:
                    upset_notes |= {origin.note, *(copy.row.source.note for copy in old)}
                continue
            if is_same and not is_retry and not all(copy.row.readings for copy in new):
                continue  # It is below a row that has become a mistake, and may be sound itself.
            kept = self._read_back(origin, new) if is_same else _NOTHING
            if kept != self.additions[origin]:
                is_explained = True
                yield origin, _NOTHING if is_retry else kept
        if not is_explained:  # Some other row reads differently, and there is no telling why.
            yield from ((at, _NOTHING) for at in self.additions if at.note in upset_notes)

    def _read_back(self, origin: Origin, copies: Sequence[_Placed]) -> Addition:
        """The parts that each copy's own words state, once its #PASTE has replaced text in both."""
        addition = self.additions[origin]
        clauses, force = set(addition.clauses), addition.force
        for old, new in zip(self.rows[origin], copies, strict=True):
            readings, was = new.row.readings, old.row.readings[0].force
            if not readings or readings[0].shows or readings[0].force != (addition.force or was):
                return _NOTHING
            written = _in_braces(split_meaning(new.row.meaning)[2]).clauses
            if len(written) != len(addition.clauses):
                return _NOTHING
            stated = self._stated_by(old) if len(copies) > 1 else addition
            pairs = zip(addition.clauses, written, strict=True)
            clauses &= {clause for clause, read in pairs if read in stated.clauses}
            force = force if force is stated.force else None
        return Addition(tuple(each for each in addition.clauses if each in clauses), force)

    def _in_order(self, origins: Iterable[Origin]) -> list[Origin]:
        place = {slug: index for index, (slug, _) in enumerate(self.notes)}
        return sorted(origins, key=lambda origin: (place[origin.note], origin.line))

    def _proposals(self) -> Iterator[Proposal]:
        for origin in self._in_order(self.additions):
            addition = self.additions[origin]
            yield _proposal(self.rows[origin][0], addition, self._shown(addition))

    def _withheld(self) -> Iterator[Withheld]:
        for origin in self._in_order(self.causes):
            placed = self.rows[origin][0]
            yield Withheld(*origin, placed.calls, placed.words, self.causes[origin])


def read_words(notes: Notes, system: WrittenSystem | None = None) -> WordsRead:
    """Reads each row that has words, but no condition or promise.

    A caller that has compiled these notes already saves that work by giving their `system`.
    """
    return _Proposer(notes, system or compile_system(notes)[0]).read()


def rows_with_only_words(system: WrittenSystem) -> int:
    """How many written rows have words, but no condition or promise."""
    return sum(_has_only_words(first) for first, *_ in _rows_by_origin(system).values())


def with_promises(notes: Notes) -> tuple[list[tuple[str, str]], int]:
    """The notes with every proposal added, and the number of rows that have changed."""
    proposals = read_words(notes).proposals
    return add_promises(notes, proposals), len(proposals)
