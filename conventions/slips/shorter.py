"""Natural openings that take hands which belong to a longer suit, or to the higher of 5-5."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from conventions.call import CLUBS, SPADES, Call, Suit
from conventions.sets.cells import LENGTHS, packed, unpacked
from conventions.slips.braces import with_clause
from conventions.slips.losses import NATURAL, Losses
from conventions.slips.note import TypedNote, auction_before
from conventions.slips.priority import MOST_ROWS, priority_fix
from conventions.slips.slip import Fix, Slip
from conventions.system import Row
from conventions.tables.syntax import WrittenRow

_LONG = 5


class _Opening(NamedTuple):
    row: WrittenRow
    call: Call
    suit: Suit
    length: int  # The least that it promises.
    fits: int  # The cells that may meet its condition,
    surely_fits: int  # those that must,
    takes: int  # and those that may come to it.


@cache
def _shorter(suit: Suit, other: Suit) -> int:
    """The cells where a suit is too short to open. Many open five cards above a longer suit."""
    own = LENGTHS[:, suit]
    return packed((own < LENGTHS[:, other]) & ((own < _LONG) | (suit > other)))


@cache
def _lower_of_equals(suit: Suit, other: Suit) -> int:
    """Those where it is the lower of two long suits. Many open 1♣ with both black suits."""
    own, is_lower = LENGTHS[:, suit], suit > other and (suit, other) != (CLUBS, SPADES)
    return packed((own == LENGTHS[:, other]) & (own >= _LONG) & is_lower)


@cache
def _longest(suit: Suit) -> int:
    return packed(LENGTHS[:, suit] == LENGTHS.max(axis=1))


def _natural_openings(note: TypedNote, losses: Losses) -> list[_Opening]:
    """Those at the one level, in the order in which they are tried."""
    found = []
    for index, share in enumerate(losses.shares):
        entry, call = share.agreement, share.call
        if not isinstance(entry, Row) or call.level != 1 or call.suit is None:
            continue
        if not entry.reading.alert and (length := losses.length(index)) >= NATURAL:
            row, (may, must) = note.written[entry.source], losses.fitting(index)
            found.append(_Opening(row, call, call.suit, length, may, must, share.may))
    return found


def _longest_fix(note: TypedNote, openings: Sequence[_Opening]) -> Fix | None:
    """Adds `longest` to each row of this note whose other hands all have a suit to open.

    A row for five cards is left as it is, unless it is at fault.
    """
    kept = {each: each.fits for each in openings}

    def opened(cells: dict[_Opening, int]) -> int:
        return reduce(or_, cells.values())

    at_fault = {pair[0] for pair in combinations(openings, 2) if _too_short(*pair)}
    loose = (each.row for each in openings if each.length < _LONG or each in at_fault)
    rows = []
    for row in dict.fromkeys(filter(note.has_typed, loose)):
        cut = kept | {each: each.fits & _longest(each.suit) for each in kept if each.row is row}
        if cut != kept and opened(cut) == opened(kept):
            kept = cut
            rows.append(row)
    after, taken = [], reduce(or_, (each.takes for each in openings))
    for each, cells in kept.items():
        after.append(each._replace(takes=cells & taken))
        taken &= ~(cells & each.surely_fits)
    if not rows or any(_too_short(*pair) for pair in combinations(after, 2)):
        return None
    lines, first, last = dict(enumerate(note.lines, 1)), len(note.lines), 1
    for row in rows:
        suits = {reading.call.suit for reading in row.readings}
        suit = suits.pop() if len(suits) == 1 else None
        line, end = row.source.line, row.source.line + row.meaning.count("\n")
        text = "\n".join(note.lines[line - 1 : end])
        new = with_clause(text, f"longest {'suit' if suit is None else suit.letter}")
        if new == text or "}" not in text:
            return None
        lines.update(enumerate(new.split("\n"), line))
        first, last = min(first, line), max(last, end)
    new_lines = [lines[number] for number in range(first, last + 1)]
    return Fix.of("Add longest", note.lines, first, last, new_lines)


def _too_short(first: _Opening, later: _Opening) -> int:
    return _both_fit(first, later) & _shorter(first.suit, later.suit)


def _both_fit(first: _Opening, later: _Opening) -> int:
    return first.takes & first.surely_fits & later.surely_fits


def _example(first: _Opening, later: _Opening, cells: int) -> str:
    shapes = LENGTHS[unpacked(cells).any(axis=(0, 1))]
    own, other = min(shapes[:, [first.suit, later.suit]].tolist(), key=lambda n: (n[1], -n[0]))
    return (
        f"a hand with {own} {first.suit.plural} and {other} {later.suit.plural} opens "
        f"{first.call}, since that is tried before {later.call}."
    )


def _slip(note: TypedNote, losses: Losses, openings: Sequence[_Opening]) -> Slip | None:
    def higher_first(first: _Opening, later: _Opening) -> Fix | None:
        if first.length != later.length:  # Only like suits are ordered by rank.
            return None
        return priority_fix(note, losses, {first.call, later.call}, note.written, later.row)

    pairs = [pair for pair in combinations(openings, 2) if pair[0].row.source.note == note.slug]
    for first, later in pairs:
        if cells := _too_short(first, later):
            fix = _longest_fix(note, openings)
            advice = "add longest to the braces" if fix else "change the order or the braces"
            if fix is None and first.length >= _LONG:
                fix = higher_first(first, later)
            cause = f"{_example(first, later, cells)} To open the longer suit, {advice}."
            return Slip(first.row.source.line, cause, fix)
    node, auction = losses.position.node, losses.position.auction
    assert node is not None
    chosen = {call for each in node.priorities if each.scope.covers(auction) for call in each.calls}
    for first, later in pairs:
        cells = _both_fit(first, later) & _lower_of_equals(first.suit, later.suit)
        if cells and first.call not in chosen:
            fix = higher_first(first, later)
            cause = f"{_example(first, later, cells)} A #PRIORITY line says which comes first."
            return Slip(first.row.source.line, cause, fix)
    return None


def shorter_suits(note: TypedNote, reordered: Collection[int]) -> Iterator[Slip]:
    """At most one slip for a line. None while a new order is offered for the openings."""
    rows = [row for row in note.rows() if row.auction and row.readings and row.patterns[-1].ours]
    rows = [row for row in rows if row.auction and len(row.auction.sequence) == 1]
    if any(row.source.line in reordered for row in rows):
        return
    told = set()
    for auction in dict.fromkeys(map(auction_before, rows)):
        position = note.system.position(auction)
        if len(position.agreements) <= MOST_ROWS:
            losses = Losses(position)
            slip = _slip(note, losses, _natural_openings(note, losses))
            if slip and slip.line not in told:
                told.add(slip.line)
                yield slip
