"""Searches a system's notes, meanings and examples in memory, so that every database agrees."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from conventions.auction import Auction, Vulnerability
from conventions.call import SUITS
from conventions.condition import ANY_HAND, Condition
from conventions.errors import Unreadable
from conventions.lazy import cached_by_text
from conventions.notation import with_symbols
from conventions.notation.spellings import IN_SEARCHES, any_of
from conventions.system import Node, Row
from conventions.tables import WrittenSystem
from conventions.tables.compiler import tables_of
from conventions.tables.directives import scope_in_words
from conventions.tables.effort import TooLarge
from conventions.tables.fences import Fence, fences
from conventions.tables.markdown import MeteredMarkdown
from conventions.tables.printed import without_remarks
from explorer.markup.cards import coloured
from explorer.models import Note, Notebook
from explorer.notebooks.caches import per_revision
from explorer.notebooks.compiled import Compiled, compiled

MAX_QUERY = 300
SNIPPET, LEAD_IN = 170, 50  # Characters in all, and before the first match.
_BYTES_AN_ITEM = 600

_MARKDOWN = MeteredMarkdown()
_NOTRUMP = any_of(IN_SEARCHES.notrump)
_CALL = re.compile(rf"(?<!\w)([1-7])(?:([♠♥♦♣])|({_NOTRUMP}|[shdc])(?!\w))")
_STRAINS = dict.fromkeys(IN_SEARCHES.notrump, rf"{_NOTRUMP}(?!\w)") | {
    mark: rf"(?:{suit.symbol}|{suit.letter.lower()}(?!\w))"
    for suit in SUITS
    for mark in (suit.symbol, suit.letter.lower())
}
Terms = Sequence[re.Pattern[str]]


class _Folds(dict[int, str]):
    """Each character without its case and accents, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        kept = (part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
        self[code] = folded = "".join(kept).translate(_UNACCENTED)
        return folded


# Unicode does not take these apart.
_UNACCENTED = str.maketrans("łøđı–—‐−’‘“”", "lodi----''\"\"")
_FOLDS = _Folds()


def read_terms(query: str) -> Terms:
    """One pattern for each word. A call in it matches that call in any spelling."""
    if len(query) > MAX_QUERY:
        raise Unreadable(f"A search may have at most {MAX_QUERY} characters.")
    if "\0" in query:
        raise Unreadable("A search cannot hold a NUL character.")
    folded = with_symbols(with_symbols(query).translate(_FOLDS))
    patterns = []
    for word in re.sub(r"(?<!\S)([1-7]) (?=[♠♥♦♣]|nt\b)", r"\1", folded).split():
        word, pattern, done = word.strip("\"',;.?") or word, "", 0
        for call in _CALL.finditer(word):
            # The level comes before the look back, since a literal start is found much faster.
            pattern += rf"{re.escape(word[done : call.start()])}{call[1]}(?<!\w.)"
            pattern += _STRAINS[call[2] or call[3]]
            done = call.end()
        patterns.append(pattern + re.escape(word[done:]))
    return [re.compile(pattern) for pattern in dict.fromkeys(patterns)]


class Found(NamedTuple):
    """Something that a search can find."""

    path: str  # Within the system.
    title: str
    text: str
    where: str  # Its section, or its note.
    folded: str  # The title, a line break and the text.
    text_at: int
    name_at: int  # From here on the title names it: a row is named by its last call.
    written: object  # The rows that one written row stands for share this.

    @staticmethod
    def of(path: str, title: str, text: str, where: str, row: Row | None = None) -> "Found":
        title, text = (" ".join(with_symbols(words).split()) for words in (title, text))
        head = title.translate(_FOLDS) + "\n"
        name_at = head.rfind("-") + 1 if row else 0
        folded, written = head + text.translate(_FOLDS), row.source if row else path
        return Found(path, title, text, where, folded, len(head), name_at, written)

    def score(self, terms: Terms) -> int:
        """0 unless every term matches. A match counts most in the name, and as a whole word."""
        total, folded = 0, self.folded
        for term in terms:
            if not (match := term.search(folded)):
                return 0
            if match.end() <= self.name_at:  # Only among the calls that lead to it.
                match = term.search(folded, self.name_at) or match
            start, end = match.span()
            weight = 1 if end <= self.name_at else 8 if start < self.text_at else 3
            total += start == self.name_at
            starts_word = not folded[start - 1 : start].isalnum()
            total += weight * (1 + starts_word * (2 + (not folded[end : end + 1].isalnum())))
        return total


@cached_by_text
def _prose(body: str) -> str:
    try:
        tokens = _MARKDOWN.parse(body)
    except TooLarge:
        return without_remarks(body)
    words = []
    for token in tokens:
        if token.children:
            words.append("".join(t.content or " " * ("break" in t.type) for t in token.children))
        elif token.type != "fence" or Fence.of(token).kind not in ("bids", "steps"):
            words.append(token.content)
    return " ".join(words)


def _note_text(note: Note, system: WrittenSystem) -> str:
    """Its prose, and the table rows that are shown as text because they define no call."""
    blocks = (fence for fence in fences(note.body) if fence.kind == "bids")
    tables = (table for fence in blocks for table in tables_of(system, note.slug, fence)[0])
    rows = (row for table in tables if not table.hidden for row in table.walk())
    unused = (row.text for row in rows if not row.auction)
    return " ".join([_prose(note.body), *(text for text in unused if not text.startswith("#"))])


def _meanings(auction: Auction, node: Node, notes: dict[str, Note]) -> Iterator[tuple[int, Found]]:
    """Each with the length of its auction."""
    for row in node.rows:
        reading, scope = row.reading, row.scope
        made = auction.then(reading.call) if row.ours else auction.then_theirs(reading.call)
        vul = next(vul for vul in Vulnerability if vul in scope.vuls)
        seated = made.at_table(min(scope.seats), vul) if made.sequence else made
        path = f"auction/{seated.slug}/" + f"?vul={vul}" * (vul != Vulnerability.NONE)
        words = [reading.meaning]
        if isinstance(reading.shows, Condition) and reading.shows is not ANY_HAND:
            words.append(reading.shows.describe())
        where = " · ".join(filter(None, [notes[row.source.note].title, scope_in_words(scope)]))
        if text := " · ".join(filter(None, words)):
            yield len(made.sequence) or 1, Found.of(path, str(made), text, where, row)
    for turn, child in node.children.items():
        yield from _meanings(auction.after(turn), child, notes)


def _index(stored: Compiled) -> dict[str, list[Found]]:
    system, notes = stored.system, stored.notes
    meanings = sorted(_meanings(Auction(), system.root, notes), key=lambda pair: pair[0])
    return {
        "notes": [
            Found.of(f"notes/{slug}/", note.title, _note_text(note, system), note.section)
            for slug, note in notes.items()
        ],
        "meanings": [found for _, found in meanings],
        "examples": [
            Found.of(f"examples/{e.slug}/", e.title, f"{_prose(e.commentary)} {e.bidding}", "")
            for e in stored.examples
        ],
    }


def _memory(index: dict[str, list[Found]]) -> int:
    return sum(_BYTES_AN_ITEM + 4 * len(found.folded) for kind in index.values() for found in kind)


def search(notebook: Notebook, terms: Terms) -> dict[str, list[Found]]:
    """The matches of each kind, best first. A row that stands for several calls comes once."""
    index = per_revision(notebook, "search", lambda: _index(compiled(notebook)), _memory)
    results = {}
    for kind, items in index.items():
        # Buckets, since a pair for each of thousands of matches sets off the garbage collector.
        by_score: defaultdict[int, list[Found]] = defaultdict(list)
        for found in items:
            if score := found.score(terms):
                by_score[score].append(found)
        best: dict[object, Found] = {}
        for score in sorted(by_score, reverse=True):
            for found in by_score[score]:
                best.setdefault(found.written, found)
        results[kind] = list(best.values())
    return results


def marked(text: str, terms: Terms) -> SafeString:
    """As HTML: a short stretch around the first match, with every match in it marked."""
    folded = text.translate(_FOLDS)
    ends = list(accumulate(map(len, map(_FOLDS.__getitem__, map(ord, text)))))
    first = min((match.start() for term in terms if (match := term.search(folded))), default=0)
    start, stop, hit = 0, len(text), bisect_right(ends, first)
    if len(text) > SNIPPET:
        if hit > LEAD_IN:
            start = text.find(" ", hit - LEAD_IN, hit) + 1 or hit
        if start + SNIPPET < stop:
            space = text.rfind(" ", hit + LEAD_IN, start + SNIPPET)
            stop = space if space > 0 else start + SNIPPET
    limit = ends[min(stop + 1, len(ends) - 1)] if ends else 0
    spans = sorted(match.span() for term in terms for match in term.finditer(folded, first, limit))
    html, done = ["… " * (start > 0)], start
    for low, high in spans:
        low = max(bisect_right(ends, low), done)
        high = min(bisect_right(ends, ends[bisect_left(ends, high)]), stop)
        if low < high:
            html += [coloured(text[done:low]), f"<mark>{coloured(text[low:high])}</mark>"]
            done = high
    return mark_safe("".join([*html, coloured(text[done:stop]), " …" * (stop < len(text))]))
