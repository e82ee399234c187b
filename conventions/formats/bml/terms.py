"""The ways to write some calls as one pattern of notes, and what notes would make of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from conventions.auction import Auction, Turn
from conventions.call import BIDS, CLUBS, PASS, SPADES, Call
from conventions.errors import BridgeError, Illegal
from conventions.formats.bml.routes import Calls, Meant
from conventions.formats.bml.words import Worded
from conventions.system.named import Named
from conventions.tables.expansion import Expansion, term_moves
from conventions.tables.patterns import Pattern, Term
from conventions.tables.relative import WORDS, Relative

_SHORTEST_RANGE = 4
_IN_NOTES = {
    "other": "any",
    "other bid": "bid",
    "higher": "bid",
    "jump": "jump new suit",
    "cheapest suit": "new suit",
    "fourth suit": "new suit",
    "last cue": "cue",
    "major": "new major",
    "minor": "new minor",
}


def _in_notes(term: Term) -> Term | None:
    """The term of notes that comes nearest to this one."""
    if not isinstance(term, Worded):
        return term if isinstance(term, Call) else None
    word = _IN_NOTES.get(term.word, term.word)
    if word not in WORDS:
        return None
    if not term.level:
        return Relative(word, term.lowest, term.highest)
    lowest, highest = Call.bid(term.level, CLUBS), Call.bid(term.level, SPADES)
    return Relative("suit", lowest, highest) if word == "new suit" else None


def _as_ranges(calls: Sequence[Call]) -> Iterator[Term]:
    """The calls, with each long run of bids as a range."""
    yield from (call for call in calls if not call.is_bid)
    bids = [call for call in calls if call.is_bid]
    for _, numbered in groupby(enumerate(bids), lambda each: BIDS.index(each[1]) - each[0]):
        run = [bid for _, bid in numbered]
        if len(run) < _SHORTEST_RANGE:
            yield from run
        else:
            yield Relative("bid", run[0], None if run[-1] == BIDS[-1] else run[-1])


def ways_to_write(pattern: Pattern, calls: Sequence[Call], before: Calls) -> list[Pattern]:
    """Patterns that may stand for these calls, which are in order. The author's word is first.

    `before` is one of the auctions that they follow.
    """
    terms = [_in_notes(term) for term in pattern.terms]
    ways = [tuple(_as_ranges(calls) if any(map(_is_wide, pattern.terms)) else calls)]
    if None not in terms:
        has_level = any(isinstance(term, Worded) and term.level for term in pattern.terms)
        ways.insert(has_level, tuple(term for term in terms if term is not None))
    if terms == [Relative("suit")]:  # An overcall may be in the suit of our artificial bid.
        suits = {turn.call.suit for turn in before}
        ways.insert(1, (Relative("suit"), *(call for call in calls if call.suit in suits)))
    return [pattern._replace(terms=way) for way in ways]


def _is_wide(term: Term) -> bool:
    return isinstance(term, Worded) and term.is_wide


def _term_text(term: Term) -> str:
    if not isinstance(term, Relative):
        return term.slug if isinstance(term, Call) else str(term).replace(" ", "")
    lowest = f" from {term.lowest.slug}" if term.lowest else ""
    highest = f" {'to' if lowest else 'up to'} {term.highest.slug}" if term.highest else ""
    return term.word + lowest + highest


def calls_text(patterns: Sequence[Pattern]) -> str:
    texts = (("/".join(map(_term_text, each.terms)), each.ours) for each in patterns)
    return "-".join(text if ours else f"({text})" for text, ours in texts)


class NotesReader:
    """Reads patterns as notes would, given all the calls that the import's rows stand for."""

    def __init__(self, calls: Sequence[Meant], linked: set[Calls]) -> None:
        self.linked = linked
        self.alerts: dict[Calls, set[bool]] = defaultdict(set)
        for call in calls:
            if call.row.meaning or call.row.patterns[-1].alert:
                self.alerts[call.sequence].add(call.row.patterns[-1].alert)

    def _named(self, auction: Auction, ours: bool) -> Named:
        """Raises Illegal if alerts differ between rows, or may come with a link."""
        opener, sequence, is_linked = auction.opener, auction.sequence, False
        seat = auction.player if ours else auction.player.after(3)
        if opener is None:
            return Named.of((), seat)
        named = Named.of((), opener if opener.is_ours else opener.after())
        for end, turn in enumerate(sequence, 1):
            alerts = self.alerts.get(sequence[:end], ())
            if len(alerts) > 1 or (is_linked and not alerts and turn.call.suit is not None):
                raise Illegal(f"{turn} may be alerted or not")
            named = named.after(turn, True in alerts)
            is_linked = is_linked or sequence[:end] in self.linked
        return Named.of(named.bids, seat)

    def _terms(self, term: Term, ours: bool, auction: Auction) -> Sequence[Term]:
        if not isinstance(term, Relative):
            return [term]
        legal = auction.legal_calls() if ours else auction.their_legal_calls()
        is_plain = term.word in ("any", "bid")
        return term.calls(
            legal, Named.of((), auction.player) if is_plain else self._named(auction, ours)
        )

    def step(self, pattern: Pattern, at: Expansion) -> dict[Turn, Expansion] | None:
        """The calls that a pattern stands for, and where they lead. None is for not known."""
        if at.they_called and not pattern.ours:
            if at.auction.finished:
                return {}
            at = at.then(Turn(PASS), at.bindings)
        try:
            terms = [
                t for term in pattern.terms for t in self._terms(term, pattern.ours, at.auction)
            ]
        except Illegal:
            return None
        found: dict[Turn, Expansion] = {}
        for term in terms:
            with suppress(BridgeError):
                found |= {move.turn: move.after for move in term_moves(term, pattern.ours, [at])}
        return found
