"""Read the words: each row's words beside the promise that they state."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from conventions.editing.promises import Proposal, Withheld, rows_with_only_words
from explorer.location import Location
from explorer.models import Edit, Note
from explorer.notebooks.caches import per_revision
from explorer.notebooks.promising import key_of, key_of_all, latest_step, words_read

PER_PAGE = 150
WITHHELD_SHOWN = 100


class OfferedRow(NamedTuple):
    proposal: Proposal
    key: str
    url: str
    is_ticked: bool


class OfferedNote(NamedTuple):
    note: Note
    rows: list[OfferedRow]  # On this page.
    total: int  # On all pages.
    key: str


class WordsPage(NamedTuple):
    paged: "Page[Proposal]"
    offered: list[OfferedNote]
    key: str  # Of all the proposals.
    contents: list[tuple[Note, int, int]]  # Each note, with its proposals' number and first page.
    withheld: list[tuple[Withheld, str]]  # The first few, each with its note's address.
    withheld_count: int
    unread_count: int  # Rows in whose words no promise was found.
    latest: Edit | None


def by_note(proposals: Sequence[Proposal]) -> dict[str, list[Proposal]]:
    notes = defaultdict(list)
    for proposal in proposals:
        notes[proposal.note].append(proposal)
    return notes


def _row(location: Location, proposal: Proposal, ticked: Collection[str]) -> OfferedRow:
    key = key_of(proposal)
    return OfferedRow(
        proposal, key, Location(location.notebook, proposal.auction).here, key in ticked
    )


def words_page(location: Location, number: str | None, ticked: Collection[str]) -> WordsPage:
    notebook, notes = location.notebook, location.compiled.notes
    proposals, withheld = words_read(notebook)
    proposals = [each for each in proposals if each.note in notes]  # One may just have gone.
    paged = Paginator(proposals, PER_PAGE).get_page(number)
    whole = by_note(proposals)
    offered = [
        OfferedNote(
            notes[slug],
            [_row(location, proposal, ticked) for proposal in rows],
            len(whole[slug]),
            key_of_all(whole[slug]),
        )
        for slug, rows in groupby(paged, attrgetter("note"))
    ]
    contents, earlier = [], 0
    for slug, rows in whole.items():
        contents.append((notes[slug], len(rows), 1 + earlier // PER_PAGE))
        earlier += len(rows)
    system = location.compiled.system
    only_words = per_revision(notebook, "only words", lambda: rows_with_only_words(system))
    return WordsPage(
        paged,
        offered,
        per_revision(notebook, "key of the words", lambda: key_of_all(proposals)),
        contents,
        [(row, location.note_url(row.note)) for row in withheld[:WITHHELD_SHOWN]],
        len(withheld),
        max(only_words - len(proposals) - len(withheld), 0),
        latest_step(notebook),
    )
