"""The explorer page's panels around the tree."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.safestring import SafeString

from conventions.auction import SEATS, Seat, Vulnerability
from conventions.call import BIDS, DOUBLE, PASS, REDOUBLE, Call
from conventions.lazy import cached_property
from conventions.sets.picture import Picture
from conventions.system import Explained, Row
from conventions.system.agreement import Kind
from conventions.system.position import captain
from conventions.tables import WrittenSystem
from explorer.location import Location
from explorer.markup import render_note
from explorer.models import Example, Note
from explorer.notebooks.caches import per_revision
from explorer.pages.links import add_here_url, edit_url
from explorer.pages.shown import PlayerShown, SuitShown, players_shown, relay_suits
from explorer.pages.tree import MeaningLine, lines_of

EXAMPLES_SHOWN = 4
LEAD_LENGTH = 900


class Cell(NamedTuple):
    """A place in the auction's grid: a call, the player to call, or nothing."""

    call: Explained | None = None
    url: str = ""
    text: str = ""


class Heading(NamedTuple):
    role: str
    seat: str
    captain: bool
    vulnerable: bool


class Key(NamedTuple):
    """A card in the bidding box. It has no URL where the call is illegal."""

    call: Call
    url: str
    agreed: bool


def _lead(body: str, notebook: str, note: str) -> SafeString:
    """A note's opening paragraphs. Its tables would only repeat the tree beside them."""
    lead = ""
    for paragraph in body.split("\n\n"):
        before_table = paragraph.split("```")[0].split("~~~")[0]
        if lead and (len(lead + paragraph) > LEAD_LENGTH or before_table != paragraph):
            # A line that introduces what is cut goes with it.
            if lead.rstrip().endswith(":"):
                lead = lead.rstrip().rpartition("\n\n")[0] or lead
            break
        if not paragraph.startswith("#"):
            lead += before_table[: 2 * LEAD_LENGTH] + "\n\n"
        if before_table != paragraph:
            break
    return render_note(lead, notebook, WrittenSystem(), note)


@dataclass(frozen=True)
class AuctionPanels:
    location: Location
    their_box: bool = False

    @cached_property
    def last(self) -> Explained | None:
        return self.location.explained[-1] if self.location.explained else None

    @property
    def seats(self) -> list[Seat]:
        """The auction's columns, from the dealer."""
        dealer = self.location.auction.dealer
        return [
            seat
            for seat in (dealer.after(n) for n in SEATS)
            if self.location.contested or seat.is_ours
        ]

    @property
    def headings(self) -> list[Heading]:
        location, in_charge = self.location, captain(self.location.explained)
        vulnerable = {True: location.auction.vul.we, False: location.auction.vul.they}
        return [
            Heading(location.role(seat), str(seat), seat == in_charge, vulnerable[seat.is_ours])
            for seat in self.seats
        ]

    @cached_property
    def made(self) -> list[Cell]:
        """Each written call, linked to the auction as it stood after that call."""
        cells, slug = [], ""
        for call in self.location.explained:
            slug = f"{slug}-{call.turn.slug}" if slug else call.turn.slug
            cells.append(Cell(call, self.location.url(slug)))
        return cells

    @property
    def rounds(self) -> list[list[Cell]]:
        auction, seats = self.location.auction, self.seats
        written = {
            index: cell for (index, _), cell in zip(auction.written(), self.made, strict=True)
        }
        cells = [
            written.get(index, Cell(text="Pass"))
            for index in range(len(auction.calls))
            if auction.seat_of(index) in seats
        ]
        cells += [] if auction.finished else [Cell(text="?")]
        cells += [Cell()] * (-len(cells) % len(seats))
        return [cells[start : start + len(seats)] for start in range(0, len(cells), len(seats))]

    @property
    def undo_url(self) -> str:
        return self.made[-2].url if len(self.made) > 1 else self.restart_url

    @property
    def swap_url(self) -> str:
        """The hands stay behind, since they are not the other side's."""
        return Location(self.location.notebook, self.location.auction.swapped()).here

    @property
    def to_call(self) -> str:
        return self.location.role(self.location.auction.player)

    @property
    def restart_url(self) -> str:
        return self.location.url("")

    @cached_property
    def keys(self) -> list[Key]:
        """Pass, double and redouble, then the bids from the lowest level still open."""
        location, auction = self.location, self.location.auction
        if self.their_box:
            slugs = {call: auction.then_theirs(call).slug for call in auction.their_legal_calls()}
            agreed = {option.call for option in location.system.their_options(auction)}
        else:
            slugs = {call: auction.slug_with(call) for call in auction.legal_calls()}
            agreed = {option.call for option in location.position.options}
        level = min((call.level for call in slugs if call.is_bid), default=8)
        return [
            Key(call, location.url(slugs[call]) if call in slugs else "", call in agreed)
            for call in (PASS, DOUBLE, REDOUBLE, *BIDS[(level - 1) * 5 :])
            if slugs
        ]

    @property
    def box_urls(self) -> tuple[str, str]:
        here = self.location.here
        return here, f"{here}{'&' if self.location.params else '?'}box=theirs"

    @property
    def suits_shown(self) -> list[SuitShown]:
        return relay_suits(self.location.told) if self.location.told else []

    @property
    def players(self) -> list[PlayerShown]:
        return players_shown(self.location)

    @property
    def last_lines(self) -> list[MeaningLine]:
        """The last call's readings, less those that partner's cards rule out."""
        if self.last is None or (option := self.last.option) is None:
            return []
        partner = self.location.hands.get(self.last.seat.partner)
        possible = tuple(
            reading
            for reading in option.readings
            if not isinstance(reading.shows, Picture) or Picture(reading.shows.sets, partner).size
        )
        return lines_of(self.last.position, replace(option, readings=possible or option.readings))

    @property
    def vul_links(self) -> list[tuple[str, str, bool]]:
        location = self.location
        moved = [
            replace(location, auction=replace(location.auction, vul=vul)) for vul in Vulnerability
        ]
        return [
            (p.auction.vul.title(), p.here, p.auction.vul is location.auction.vul) for p in moved
        ]

    @cached_property
    def notes(self) -> list[Note]:
        """The notes that cover this step, the most telling first."""
        location = self.location
        notes, slug = location.compiled.notes, location.auction.slug
        topics = list(self.last.option.topics) if self.last and self.last.option else []
        topics += [
            topic for agreement in location.position.agreements for topic in agreement.topics
        ]
        topics += [
            o.topics[0] for o in location.position.options if o.topics and o.kind is not Kind.STOP
        ]
        pinned = [note.slug for note in notes.values() if slug and note.auction == slug]
        first = list(notes)[:1] if not slug else []
        return [notes[name] for name in dict.fromkeys((*first, *pinned, *topics)) if name in notes]

    @property
    def edit_links(self) -> list[tuple[str, str]]:
        """The notes whose rows define the last call and the next ones, and a new note."""
        location, notes = self.location, self.location.compiled.notes
        rows = [a for a in location.position.agreements if isinstance(a, Row)]
        if self.last:
            made = [a for a in self.last.position.agreements if a.readings_of(self.last.turn.call)]
            rows[:0] = [a for a in made if isinstance(a, Row) and self.last.turn.ours]
        slugs = [note.slug for note in self.notes[:1]] + [row.source.note for row in rows]
        links = [
            (f"Edit “{notes[s].title}”", edit_url(notes[s], location.here))
            for s in dict.fromkeys(slugs)
        ]
        return [*links, ("Add a note here", add_here_url(location))]

    @property
    def lead(self) -> SafeString:
        note, notebook = self.notes[0], self.location.notebook
        return per_revision(
            notebook, f"lead {note.slug}", lambda: _lead(note.body, notebook.slug, note.slug)
        )

    @cached_property
    def examples(self) -> list[Example]:
        slug = self.location.auction.slug
        examples = self.location.compiled.examples
        return [e for e in examples if not slug or f"{e.auction}-".startswith(f"{slug}-")]

    @property
    def first_examples(self) -> list[Example]:
        return self.examples[:EXAMPLES_SHOWN]

    @cached_property
    def title(self) -> str:
        if self.last is None:
            return "Opening bids"
        meaning = self.last.option.meaning if self.last.option else ""
        unexplained = "no agreement" if self.last.turn.ours else "our call"
        return f"{self.location.auction}: {meaning or unexplained}"

    @property
    def preview(self) -> str:
        """What a chat app shows under the link."""
        picture = self.location.told
        if picture and picture.size:
            return f"Responder has shown {picture.describe()}."
        said = [
            f"{made.turn}: {text}{f' ({condition})' if condition else ''}."
            for made in self.location.explained[-2:]
            if made.option
            for text, _, condition in lines_of(made.position, made.option)
        ]
        return " ".join(said) or self.location.notebook.description
