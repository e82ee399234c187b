"""The explorer's panels about one step of an auction: its meaning, its notes and its examples."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.safestring import SafeString

from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.sets.picture import Picture
from conventions.summary import summary_of_made
from conventions.system import Explained, Option, Row
from conventions.system.agreement import Kind, Reading
from conventions.tables import WrittenSystem
from explorer.location import Location
from explorer.markup import render_note
from explorer.models import Example, Note
from explorer.notebooks.caches import per_revision
from explorer.pages.links import add_here_url, edit_url
from explorer.pages.tree import MeaningLine, beyond, lines_of

EXAMPLES_SHOWN = 4
NOTES_SHOWN = 6
EXCERPT_LENGTH = 900


class Link(NamedTuple):
    text: str
    url: str


def examples_through(location: Location) -> list[Example]:
    """The examples that start with this auction."""
    slug, examples = location.auction.slug, location.compiled.examples
    return [e for e in examples if not slug or f"{e.auction}-".startswith(f"{slug}-")]


def _opening_paragraphs(body: str) -> str:
    """A note up to its first table, which would only repeat the tree beside it."""
    excerpt = ""
    for paragraph in body.split("\n\n"):
        before_table = paragraph.split("```")[0].split("~~~")[0]
        has_table = before_table != paragraph
        if excerpt and (has_table or len(excerpt + paragraph) > EXCERPT_LENGTH):
            # A line that introduces what is cut goes with it.
            if excerpt.rstrip().endswith(":"):
                excerpt = excerpt.rstrip().rpartition("\n\n")[0] or excerpt
            break
        if not paragraph.startswith("#"):
            excerpt += before_table[: 2 * EXCERPT_LENGTH] + "\n\n"
        if has_table:
            break
    return excerpt


def _is_possible(reading: Reading, partner: Hand | None) -> bool:
    return reading.picture is None or bool(Picture(reading.picture.sets, partner).size)


@dataclass(frozen=True)
class StepPanels:
    location: Location

    @cached_property
    def last(self) -> Explained | None:
        return self.location.explained[-1] if self.location.explained else None

    @cached_property
    def option(self) -> Option | None:
        """The agreement for the last call."""
        return self.last.option if self.last else None

    @property
    def lacks_agreement(self) -> bool:
        is_ours = self.last is not None and self.last.turn.ours
        return is_ours and self.option is None and not self.was_suggested

    @property
    def was_suggested(self) -> bool:
        return len(self.location.explained) - 1 in self.location.suggested

    @property
    def by_their_system(self) -> bool:
        """Whether the last call is read by the opponents' notes, not ours."""
        return bool(self.location.them and self.last and not self.last.turn.ours)

    @property
    def summary(self) -> str:
        return summary_of_made(self.last) if self.last else ""

    @property
    def lines(self) -> list[MeaningLine]:
        """The last call's exact rule, less the readings that partner's cards rule out."""
        if self.last is None or self.option is None:
            return []
        partner, readings = self.location.hands.get(self.last.seat.partner), self.option.readings
        possible = tuple(reading for reading in readings if _is_possible(reading, partner))
        option = replace(self.option, readings=possible or readings)
        return beyond(self.summary, lines_of(self.last.position, option))

    @cached_property
    def notes(self) -> list[Note]:
        """The notes that cover this step, the most telling first."""
        position, notes = self.location.position, self.location.compiled.notes
        auction = position.auction.slug
        if auction:
            slugs = [note.slug for note in notes.values() if note.auction == auction]
        else:
            slugs = list(notes)[:1]
        if self.option and not self.by_their_system:
            slugs += self.option.topics
        for agreement in position.agreements:
            slugs += agreement.topics
        for option in position.options:
            if option.kind is not Kind.STOP:
                slugs += option.topics[:1]
        return [notes[slug] for slug in dict.fromkeys(slugs) if slug in notes]

    @property
    def note_links(self) -> list[Link]:
        return [Link(n.title, self.location.note_url(n.slug)) for n in self.notes[:NOTES_SHOWN]]

    @property
    def excerpt(self) -> SafeString:
        """The start of the most telling note."""
        note, notebook = self.notes[0], self.location.notebook

        def render() -> SafeString:
            text = _opening_paragraphs(note.body)
            return render_note(text, notebook.slug, WrittenSystem(), note.slug)

        return per_revision(notebook, f"excerpt {note.slug}", render)

    @property
    def edit_links(self) -> list[Link]:
        """The notes whose rows define the last call and the next ones, and a new note."""
        location, notes, last = self.location, self.location.compiled.notes, self.last
        agreements = []
        if last and last.turn.ours:
            agreements += [a for a in last.position.agreements if a.readings_of(last.turn.call)]
        agreements += location.position.agreements
        slugs = [note.slug for note in self.notes[:1]]
        slugs += [row.source.note for row in agreements if isinstance(row, Row)]
        links = [
            Link(f"Edit “{notes[slug].title}”", edit_url(notes[slug], location.here))
            for slug in dict.fromkeys(slugs)
        ]
        return [*links, Link("Add a note here", add_here_url(location))]

    @cached_property
    def examples(self) -> list[Example]:
        return examples_through(self.location)

    @property
    def first_examples(self) -> list[Example]:
        return self.examples[:EXAMPLES_SHOWN]
