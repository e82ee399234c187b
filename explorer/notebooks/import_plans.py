"""Works out all that an import would store, and stores nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from conventions.editing.joining import SetAside, Texts, joined
from conventions.editing.promises import Proposal, add_promises, read_words
from conventions.errors import Unreadable
from conventions.formats.imports.choices import Place
from conventions.formats.imports.result import Imported, ImportedNote, Question, Trouble, Unread
from conventions.lazy import cached_property
from conventions.system import Node, Row
from conventions.tables import WrittenSystem
from conventions.tables.effort import TooLarge
from explorer.models import MAX_TEXT, Notebook
from explorer.notebooks.compiled import compiled, system_of_texts
from explorer.notebooks.limits import check_layout, check_parsing

PASTED = "pasted"  # The name of pasted text, among the files.


class Promised(NamedTuple):
    """What reading the words adds to the notes."""

    bodies: dict[str, str]  # By slug, for the notes that change.
    rows: int
    remark: str = ""  # Why there are none.


@contextmanager
def _refusing_large() -> Iterator[None]:
    try:
        yield
    except TooLarge as error:
        raise Unreadable(f"{error} Each heading starts a note.") from None


def _texts(notes: Sequence[ImportedNote]) -> Texts:
    return [(note.slug, note.body) for note in notes]


def _system(texts: Texts) -> WrittenSystem:
    return system_of_texts(tuple(texts), limited=True)[0]


def _check_lengths(texts: Texts) -> None:
    for slug, body in texts:
        if len(body) > MAX_TEXT:
            raise TooLarge(f"Note “{slug}” would have more than {MAX_TEXT:,} characters.")


@dataclass(frozen=True, eq=False)
class Plan:
    """Requests share it: nothing may change it."""

    imported: Imported
    into: Notebook | None  # At the revision that the plan is for. None for a new system.
    own: Texts  # That system's notes.
    notes: list[ImportedNote]  # As they will be stored.
    set_aside: list[SetAside]
    system: WrittenSystem  # Of both lots of notes.

    @cached_property
    def slugs(self) -> frozenset[str]:
        return frozenset(note.slug for note in self.notes)

    @property
    def title(self) -> str:
        """With none of their own, notes are called after their file."""
        return "Our system" if self.imported.title == PASTED else self.imported.title

    @property
    def open_questions(self) -> list[Question]:
        """Those whose tables stay as text."""
        return [each for each in self.imported.questions if not (each.is_answered or each.taken)]

    @cached_property
    def waiting_rows(self) -> dict[Place, list[Unread]]:
        """By the place of each open question, the rows that define nothing until it is answered.

        They are its first row, and the later ones in that file which have the same cause.
        """
        waiting: dict[Place, list[Unread]] = {each.place: [] for each in self.open_questions}
        by_cause: dict[tuple[str, str], list[Unread]] = {}
        for unread in self.imported.lines_with(Trouble.NOT_UNDERSTOOD):
            place, cause = Place(unread.file, unread.line), (unread.file, unread.cause)
            if place in waiting:
                by_cause[cause] = waiting[place]
            if cause in by_cause:
                by_cause[cause].append(unread)
        return waiting

    @cached_property
    def unread(self) -> list[Unread]:
        """The lines to list, less those that are listed with a question."""
        waiting = {row for rows in self.waiting_rows.values() for row in rows}
        return [unread for unread in self.imported.unread if unread not in waiting]

    def lines_with(self, trouble: Trouble) -> list[Unread]:
        return [unread for unread in self.unread if unread.trouble is trouble]

    @property
    def repeats(self) -> list[SetAside]:
        """The rows for calls that the system already defines."""
        return [row for row in self.set_aside if row.is_repeat]

    @property
    def misfits(self) -> list[SetAside]:
        """The rows that would be mistakes in the system, or would change its other calls."""
        return [row for row in self.set_aside if not row.is_repeat]

    def rows_at(self, node: Node) -> list[Row]:
        """The imported rows at a position."""
        return [row for row in node.rows if row.source.note in self.slugs]

    @cached_property
    def calls_after(self) -> dict[int, int]:
        """By the id of a position: the calls there and further on that the import defines."""
        counts: dict[int, int] = {}

        def count(node: Node) -> int:
            rows = (row for row in self.rows_at(node) if row.reading.meaning)
            found = len({(row.reading.call, row.ours) for row in rows})
            found += sum(map(count, node.children.values()))
            if found:
                counts[id(node)] = found
            return found

        count(self.system.root)
        return counts

    @property
    def call_count(self) -> int:
        return self.calls_after.get(id(self.system.root), 0)

    @cached_property
    def proposals(self) -> dict[tuple[str, int], Proposal]:
        """The promises that the words of the imported rows state, by note and line."""
        read = read_words([*self.own, *_texts(self.notes)], self.system)
        return {(each.note, each.line): each for each in read.proposals if each.note in self.slugs}

    def check(self, system_slug: str, promised: Promised) -> None:
        """Raises Unreadable unless each note can be shown. Those with promises have been tried."""
        others = [note for note in self.notes if note.slug not in promised.bodies]
        with _refusing_large():
            check_layout(_texts(others), system_slug, self.system)

    def promised(self, system_slug: str) -> Promised:
        """The promises, unless they would take the notes past a limit."""
        proposals = list(self.proposals.values())
        if not proposals:
            return Promised({}, 0)
        texts = add_promises([*self.own, *_texts(self.notes)], proposals)
        slugs = {proposal.note for proposal in proposals}
        changed = [(slug, body) for slug, body in texts if slug in slugs]
        try:
            _check_lengths(changed)
            check_layout(changed, system_slug, _system(texts))
        except TooLarge as error:
            return Promised({}, 0, f"No promises were added, as they would be too many. {error}")
        return Promised(dict(changed), len(proposals))


def plan_for(imported: Imported, into: Notebook | None = None) -> Plan:
    """Raises Unreadable if the notes are past a limit, or cannot join that system's."""
    own: Texts = []
    notes, set_aside = imported.notes, list[SetAside]()
    with _refusing_large():
        check_parsing(_texts(notes))
        if into:
            own = [(slug, note.body) for slug, note in compiled(into).notes.items()]
            notes, set_aside = joined(own, notes, _system)
            _check_lengths(_texts(notes))
        return Plan(imported, into, own, notes, set_aside, _system([*own, *_texts(notes)]))
