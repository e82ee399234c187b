"""The bids that a new variable skips, since their suit has been bid, though they may be meant."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import Call, Suit
from conventions.errors import BridgeError
from conventions.tables.compiler import Mistake, WrittenSystem
from conventions.tables.expansion import RANKED, SUIT_GROUPS, Expansion, candidates, follow
from conventions.tables.patterns import Bindings, Variable
from conventions.tables.syntax import WrittenRow
from conventions.wording import listed
from conventions.words.naturalness import Nature, Said, nature_of

Lookup = Callable[[tuple[Turn, ...]], Said]  # What is said of the last call of a sequence.

_MOST_EXPANSIONS = 24  # A row is judged in so many of its auctions, to keep typing quick.
_nature_of = lru_cache(maxsize=1 << 8)(nature_of)  # Every auction below a bid asks again.


class Skip(NamedTuple):
    bid: Call
    bindings: Bindings
    nature: Nature  # Of the earlier bids in its suit.
    by_same_side: bool  # Whether the other side has not bid the suit.


def _suit_nature(suit: Suit, expansion: Expansion, said: Lookup) -> Nature:
    sequence = expansion.sequence
    bids = [sequence[:end] for end, turn in enumerate(sequence, 1) if turn.call.suit == suit]
    natures = {_nature_of(bid, said(bid)) for bid in bids}
    if natures == {Nature.ARTIFICIAL}:
        return Nature.ARTIFICIAL
    is_named = any(expansion.bindings.get(name) == suit for name in SUIT_GROUPS)
    return Nature.NATURAL if is_named or Nature.NATURAL in natures else Nature.UNCLEAR


def skips(variable: Variable, ours: bool, expansion: Expansion, said: Lookup) -> Iterator[Skip]:
    """The legal bids that the variable skips here. It has none once it is bound."""
    if variable.name in expansion.bindings:
        return
    suits_bid = [(turn.call.suit, turn.ours) for turn in expansion.sequence]
    for suit, bindings in candidates(variable.name, expansion.bindings):
        if variable.name in RANKED and suit in map(expansion.bindings.get, RANKED):
            continue  # Y is never X's suit.
        sides = {side for named, side in suits_bid if named == suit}
        bid = Call.bid(variable.level, suit)
        if sides and expansion.auction.allows(bid):
            yield Skip(bid, bindings, _suit_nature(suit, expansion, said), sides == {ours})


def _said_in(system: WrittenSystem, sequence: tuple[Turn, ...]) -> Said:
    """What the system says of the last call of the sequence."""
    *before, last = sequence
    path = list(system.root.path(before))
    if len(path) < len(sequence):
        return Said()
    readings = [row.reading for row in path[-1].rows if Turn(row.reading.call, row.ours) == last]
    meaning = next((reading.meaning for reading in readings if reading.meaning), "")
    return Said(meaning, any(reading.alert or reading.kind for reading in readings))


def _missed(
    variable: Variable, ours: bool, expansions: Sequence[Expansion], said: Lookup
) -> set[Call]:
    """The skipped bids that are likely meant, and have no row of their own.

    For M and m, our own natural bid counts too, since a raise is often written so.
    """
    return {
        skip.bid
        for expansion in expansions
        for skip in skips(variable, ours, expansion, said)
        if skip.nature is Nature.ARTIFICIAL or (variable.name in SUIT_GROUPS and skip.by_same_side)
        if not said((*expansion.sequence, Turn(skip.bid, ours))).meaning
    }


def _causes(
    rows: Iterable[WrittenRow], start: Sequence[Expansion], said: Lookup
) -> Iterator[tuple[WrittenRow, str]]:
    for row in rows:
        if row.mistake or not row.patterns or row.is_general:
            continue
        expansions = start
        for pattern in row.patterns:
            for term in pattern.terms:
                if not isinstance(term, Variable):
                    continue
                missed = _missed(term, pattern.ours, expansions, said)
                if missed:
                    bids = listed([str(bid) for bid in sorted(missed)], "and")
                    advice = "Write out each call that you mean."
                    yield row, f"{term} skips {bids} where that suit has been bid. {advice}"
            try:
                moves = follow([pattern], expansions)
            except BridgeError:  # The call is legal only in the expansions that were left out.
                moves = []
            expansions = [move.after for move in moves[:_MOST_EXPANSIONS]]
        if expansions:
            yield from _causes(row.children, expansions, said)


def skip_warnings(system: WrittenSystem, note: str) -> list[Mistake]:
    """The rows of this note whose variables skip a call that is likely meant, and has no row."""
    tables = [t for (slug, _), tables in system.tables.items() if slug == note for t in tables]
    rows = [row for table in tables for row in table.rows]
    causes = _causes(rows, [Expansion()], partial(_said_in, system))
    return sorted({Mistake(note, row.source.line, cause) for row, cause in causes})
