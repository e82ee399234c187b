"""Searches a system's notes, meanings and examples in memory, so that every database agrees."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from markdown_it.token import Token

from conventions.auction import Auction, Turn, Vulnerability
from conventions.lazy import cached_by_text
from conventions.notation import with_symbols
from conventions.system import Row, Source
from conventions.system.words import condition_words
from conventions.tables import WrittenSystem
from conventions.tables.compiler import tables_of
from conventions.tables.directives import scope_in_words
from conventions.tables.effort import TooLarge
from conventions.tables.fences import Fence, bids_blocks, relay_blocks
from conventions.tables.markdown import METERED
from conventions.tables.printed import without_remarks
from conventions.tables.relays import words_of
from explorer.models import Example, Note, Notebook
from explorer.notebooks.caches import per_revision
from explorer.notebooks.compiled import Compiled, compiled
from explorer.pages.search_terms import Terms, fold

_BYTES_AN_ITEM = 600

# What a match is worth: where it is, times how much of a word it is.
_IN_NAME, _IN_TEXT, _IN_EARLIER_CALLS = 8, 3, 1
_WHOLE_WORD, _START_OF_WORD, _INSIDE_WORD = 4, 3, 1


class Destination(NamedTuple):
    """A page of the system. Only the few matches that are shown have their URLs worked out."""

    url_name: str
    slug: str
    vul: Vulnerability = Vulnerability.NONE

    def url(self, notebook: Notebook) -> str:
        query = {} if self.vul is Vulnerability.NONE else {"vul": self.vul.value}
        return reverse(self.url_name, args=[notebook.slug, self.slug], query=query)


class Found(NamedTuple):
    """Something that a search can find."""

    destination: Destination
    title: str
    text: str
    where: str  # Its section, or its note.
    folded: str  # The title, a line break and the text.
    text_at: int
    name_at: int  # From here on the title names it: a row is named by its last call.
    written: Source | Destination  # The rows that one written row stands for share this.

    @staticmethod
    def of(
        destination: Destination, title: str, text: str, where: str, row: Row | None = None
    ) -> "Found":
        title, text = _on_one_line(title), _on_one_line(text)
        head = fold(title) + "\n"
        name_at = head.rfind("-") + 1 if row else 0
        written = row.source if row else destination
        return Found(
            destination, title, text, where, head + fold(text), len(head), name_at, written
        )

    @property
    def is_call(self) -> bool:
        return self.destination.url_name == "auction"

    def score(self, terms: Terms) -> int:
        """How well it matches: 0 unless every term does."""
        total, folded = 0, self.folded
        for term in terms:
            match = term.search(folded)
            if not match:
                return 0
            if match.end() <= self.name_at:  # Only among the calls that lead to it.
                match = term.search(folded, self.name_at) or match
            start, end = match.span()
            if end <= self.name_at:
                weight = _IN_EARLIER_CALLS
            elif start < self.text_at:
                weight = _IN_NAME
            else:
                weight = _IN_TEXT
            if folded[start - 1 : start].isalnum():
                total += weight * _INSIDE_WORD
            elif folded[end : end + 1].isalnum():
                total += weight * _START_OF_WORD
            else:
                total += weight * _WHOLE_WORD
            if start == self.name_at:  # Breaks a tie.
                total += 1
        return total


Index = dict[str, list[Found]]  # By kind: notes, meanings and examples.


def search(notebook: Notebook, terms: Terms) -> Index:
    """The matches of each kind, best first. Each call comes once, and so does each written row."""
    index = per_revision(notebook, "search", lambda: _index(compiled(notebook)), _memory)
    return {kind: _best_first(items, terms) for kind, items in index.items()}


def _best_first(items: list[Found], terms: Terms) -> list[Found]:
    # Buckets, since a tuple for each of thousands of matches sets off the garbage collector.
    by_score: defaultdict[int, list[Found]] = defaultdict(list)
    for found in items:
        if score := found.score(terms):
            by_score[score].append(found)
    best: dict[Source | Destination, Found] = {}
    listed: set[Destination] = set()
    for score in sorted(by_score, reverse=True):
        for found in by_score[score]:
            if found.written not in best and found.destination not in listed:
                best[found.written] = found
                listed.add(found.destination)
    return list(best.values())


def _index(stored: Compiled) -> Index:
    return {
        "notes": [_note(note, stored.system) for note in stored.notes.values()],
        "meanings": _meanings(stored),
        "examples": [_example(example) for example in stored.examples],
    }


def _memory(index: Index) -> int:
    return sum(_BYTES_AN_ITEM + 4 * len(found.folded) for kind in index.values() for found in kind)


def _note(note: Note, system: WrittenSystem) -> Found:
    relays = (line for f in relay_blocks(note.body) for line in words_of(system, note.slug, f))
    text = " ".join([_prose(note.body), *_rows_shown_as_text(note, system), *relays])
    return Found.of(Destination("note", note.slug), note.title, text, note.section)


def _rows_shown_as_text(note: Note, system: WrittenSystem) -> Iterator[str]:
    """The note's table rows that define no call, and so are not among the meanings."""
    for fence in bids_blocks(note.body):
        tables, _ = tables_of(system, note.slug, fence)
        shown = (row for table in tables if not table.hidden for row in table.walk())
        yield from (row.text for row in shown if not (row.auction or row.text.startswith("#")))


def _example(example: Example) -> Found:
    text = f"{_prose(example.commentary)} {example.bidding}"
    return Found.of(Destination("example", example.slug), example.title, text, where="")


def _meanings(stored: Compiled) -> list[Found]:
    """Every row that has a meaning or a condition, the shortest auctions first."""
    by_length: defaultdict[int, list[Found]] = defaultdict(list)
    for visit in stored.system.walk():
        for row in visit.node.rows:
            text = _dotted(row.reading.meaning, condition_words(row.reading, for_any=""))
            if text:
                after = visit.auction.after(Turn(row.reading.call, row.ours))
                where = _dotted(stored.notes[row.source.note].title, scope_in_words(row.scope))
                found = Found.of(_destination_of(after, row), str(after), text, where, row)
                by_length[len(visit.sequence)].append(found)
    return [found for length in sorted(by_length) for found in by_length[length]]


def _destination_of(auction: Auction, row: Row) -> Destination:
    """The auction in the first seat and vulnerability for which the row holds."""
    vul = row.scope.first_vul
    if auction.opener is not None:  # A pass before the opening has no other seat to move to.
        auction = auction.at_table(min(row.scope.seats), vul)
    return Destination("auction", auction.slug, vul)


@cached_by_text
def _prose(body: str) -> str:
    """The words of a Markdown text, without its `bids`, `relay` and `steps` blocks."""
    try:
        tokens = METERED.parse(body)
    except TooLarge:
        return without_remarks(body)
    words = []
    for token in tokens:
        if token.children:
            words.append("".join(map(_inline_text, token.children)))
        elif token.type != "fence" or Fence.of(token).kind not in ("bids", "relay", "steps"):
            words.append(token.content)
    return " ".join(words)


def _inline_text(token: Token) -> str:
    return " " if token.type in ("softbreak", "hardbreak") else token.content


def _on_one_line(text: str) -> str:
    return " ".join(with_symbols(text).split())


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
