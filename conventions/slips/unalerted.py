"""Artificial bids that lack their `!`, so that a call in words takes their suit for a real one."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call, Strain, Suit
from conventions.sets.cells import Bounds, all_hands, ranges_of
from conventions.slips.losses import NATURAL, Losses
from conventions.slips.note import TypedNote
from conventions.slips.slip import Fix, Slip
from conventions.system import Node, Row, Scope, Source
from conventions.tables.expansion import Expansion
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Pattern, read_head, unterminated
from conventions.tables.relative import Relative
from conventions.tables.syntax import WrittenRow

_TAKES_OUR_SUIT = re.compile(r"raise|preference|rebid|game|slam")
_MOST_JUDGED = 300  # Calls whose conditions are looked into, at about a millisecond each.

Turns = tuple[Turn, ...]


def _word(pattern: Pattern) -> Relative | None:
    """Its call in words, if that is in a suit that our side has named."""
    words = (term for term in pattern.terms if isinstance(term, Relative) and pattern.ours)
    return next((term for term in words if _TAKES_OUR_SUIT.search(term.word)), None)


def _worded_calls(note: TypedNote) -> Iterator[tuple[WrittenRow, Pattern, Turns, Scope]]:
    """Each such pattern with the auctions that it ends. For a heading that is only the first."""
    worded = {
        source: row
        for source, row in note.written.items()
        if row.auction and any(map(_word, row.patterns))
    }
    # With each position go the suits that this note's rows have bid on the way to it.
    waiting = [(Expansion().sequence, note.system.root, frozenset[Strain]())] if worded else []
    while waiting:
        turns, node, suits = waiting.pop()
        if any(entry.source.note == note.slug for entry in node.made_by):
            suits |= {turns[-1].call.suit}
        for turn, child in reversed(node.children.items()):
            if child.rows or child.children:
                waiting.append(((*turns, turn), child, suits))
        for entry in filter(attrgetter("generality"), node.rows):  # The rest are written out.
            call, row = entry.reading.call, worded.get(entry.source)
            is_near = entry.source.note == note.slug or (suits and call.suit in suits)
            if row and is_near and _word(row.patterns[-1]):
                yield row, row.patterns[-1], (*turns, Turn(call)), entry.scope
    for row in worded.values():
        assert row.auction is not None
        turns = row.auction.sequence
        ends = [depth + 1 for depth, turn in enumerate(turns) if turn.ours]
        ours = [pattern for pattern in row.patterns if pattern.ours]
        for pattern, end in zip(ours[::-1], ends[::-1], strict=False):
            if _word(pattern) and not (row.readings and end == len(turns)):
                yield row, pattern, turns[:end], row.scope


class _Made(NamedTuple):
    """A row for one of our earlier calls."""

    entry: Row
    before: Turns

    @property
    def auction(self) -> Auction:
        at = Expansion()
        for turn in self.before:
            at = at.then(turn, {})
        return at.auction_in(self.entry.scope)


def _our_calls(root: Node, turns: Turns, scope: Scope) -> Iterator[list[_Made]]:
    """The rows for each of our calls before the last. A call may have none."""
    _, *path = root.path(turns[:-1])
    for depth, (turn, node) in enumerate(zip(turns, path, strict=False)):
        rows = [row for row in node.made_by if turn.ours and all(row.scope & scope)]
        yield [_Made(row, turns[:depth]) for row in rows]


def _has_length(cells: int, suit: Suit) -> bool:
    """Two clubs count, but not if they only come of being balanced."""
    least = [low for low, _ in ranges_of(cells).lengths]
    return least[suit] >= NATURAL or least[suit] > min(least)


class _Judge:
    """Each of a row's calls is judged once, in the first auction that asks about it."""

    def __init__(self, note: TypedNote) -> None:
        self.note, self.system = note, note.system
        self.verdicts: dict[tuple[Source, Call], bool] = {}

    def _bounds(self, made: _Made) -> Bounds:
        """The cells of a row's own condition, once words such as `fit` are settled."""
        key = made.entry.source, made.entry.reading.call
        rows = (e for e in self.system.position(made.auction).agreements if isinstance(e, Row))
        stated = (row.reading.stated for row in rows if (row.source, row.reading.call) == key)
        condition = next(stated, None)
        return condition.bounds() & all_hands() if condition else all_hands()

    def _lacks_length(self, made: _Made, suit: Suit, earlier: Sequence[_Made]) -> bool:
        own = self._bounds(made)
        if not own.may or own == all_hands() or _has_length(own.may, suit):
            return False
        # Earlier rows may leave it only hands with the suit, as they do a natural 1♣.
        shares = Losses(self.system.position(made.auction)).shares
        left = reduce(or_, (each.may for each in shares if each.call == made.entry.reading.call), 0)
        if left and _has_length(left, suit):
            return False
        # Or another call has shown the suit, as a transfer does.
        shown = (self._bounds(each).may for each in earlier if each.entry.reading.stated)
        return not any(cells and ranges_of(cells).lengths[suit][0] > NATURAL for cells in shown)

    def false_name(self, row: WrittenRow, turns: Turns, scope: Scope) -> Row | None:
        """The row that named the last call's suit, if none of our calls has shown that suit."""
        suit = turns[-1].call.suit
        calls = list(_our_calls(self.system.root, turns, scope))
        naming = []
        for turn, rows in zip(turns, calls, strict=False):
            is_marked = any(each.entry.reading.alert or each.entry.reading.kind for each in rows)
            if turn.ours and turn.call.suit == suit and not is_marked:
                stated = [each for each in rows if each.entry.reading.stated]
                if not stated:
                    return None
                naming += stated
        if suit is None or not naming:
            return None
        if self.note.slug not in (row.source.note, naming[0].entry.source.note):
            return None
        for made in naming:
            key = made.entry.source, made.entry.reading.call
            if key not in self.verdicts and len(self.verdicts) < _MOST_JUDGED:
                others = [each for rows in calls for each in rows]
                self.verdicts[key] = self._lacks_length(made, suit, others)
            if not self.verdicts.get(key):
                return None
        return naming[0].entry


def _alerted(note: TypedNote, row: WrittenRow) -> Fix | None:
    """None for a row of several calls, since the others may be natural."""
    calls = {reading.call for reading in row.readings}
    if not note.has_typed(row) or len(calls) > 1:
        return None
    line, margin = row.source.line, note.margin(row.source.line)
    typed = note.lines[line - 1].removeprefix(margin)
    written = typed.partition("=")[0] if row.is_general else row_parts(typed).word
    written = unterminated(written)
    if read_head(f"{written}!", in_words=True) is None:
        return None
    new = f"{margin}{written}!{typed.removeprefix(written)}"
    return Fix.of("Add the !", note.lines, line, line, [new])


def unalerted_bids(note: TypedNote) -> Iterator[Slip]:
    """One slip for each such bid, if it or the call in words is in this note."""
    judge, told = _Judge(note), set[Source]()
    for row, pattern, turns, scope in _worded_calls(note):
        call = turns[-1].call
        entry = None if call in pattern.terms else judge.false_name(row, turns, scope)
        if entry is None or entry.source in told:
            continue
        assert call.suit is not None
        told.add(entry.source)
        line = (entry.source if entry.source.note == note.slug else row.source).line
        bid = entry.reading.call
        cause = (
            f"{bid} on {note.place(entry.source)} shows no length in {call.suit.plural}, but it "
            f"names them, so “{_word(pattern)}” on {note.place(row.source)} is {call}. If {bid} is "
            f"artificial, put ! after it, and write {call} out if you mean it. If it is natural, "
            "give its length in the braces."
        )
        yield Slip(line, cause, _alerted(note, note.written[entry.source]))
