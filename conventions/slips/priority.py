"""The change of order that gives a position's starved rows their hands."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from conventions.call import Call
from conventions.slips.losses import NATURAL, Losses
from conventions.slips.note import TypedNote, is_pasted
from conventions.slips.slip import Fix
from conventions.system import Node, Row, Source
from conventions.system.agreement import Agreement
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Pattern
from conventions.tables.syntax import Table, WrittenRow

MOST_ROWS = 60  # Of a position. Each order that is tried costs as much as checking it again.
_OTHERS = "others"
_LAST_CALL = re.compile(r"\s*[-–—;]+[^-–—;]+[-–—;\s]*$")

Order = list[Call | None]  # None stands for all that are not named.


def _call_of(agreement: Agreement) -> Call | None:
    return agreement.reading.call if isinstance(agreement, Row) else None


def _like_suits(losses: Losses) -> list[list[Call]]:
    """The bids of one level that promise the same length, each set in the order to try them.

    Openings and five-card suits go highest first. Other suits keep their order, often up the line.
    """
    lengths: dict[Call, int] = {}
    for index, share in enumerate(losses.shares):
        if isinstance(share.agreement, Row):
            length = losses.length(index)
            lengths[share.call] = min(length, lengths.get(share.call, length))
    alike: dict[tuple[int, int], list[Call]] = defaultdict(list)
    for call, length in lengths.items():
        if length >= NATURAL:
            alike[call.level, length].append(call)
    is_opening = not losses.position.auction.sequence
    return [
        sorted(calls, reverse=True) if is_opening or length >= 5 else calls
        for (_, length), calls in alike.items()
    ]


def _narrowest_first(losses: Losses, calls: Collection[Call]) -> list[Call]:
    """Equally wide calls keep their order, and like suits take theirs."""
    widths: dict[Call, float] = {}
    for index, share in enumerate(losses.shares):
        if share.call in calls:
            width = float(f"{losses.width(index):.6g}")  # Or rounding errors would break ties.
            widths[share.call] = max(width, widths.get(share.call, width))
    order = sorted(widths, key=widths.__getitem__)
    for suits in _like_suits(losses):
        in_turn = (call for call in suits if call in widths)
        order = [next(in_turn) if call in suits else call for call in order]
    return order


def _orders(losses: Losses, involved: Collection[Call]) -> Iterator[Order]:
    """Orders to try, the least disturbing first. A convention keeps its side of the rows."""
    tried = [s.call if isinstance(s.agreement, Row) else None for s in losses.shares]
    calls = [call for call in dict.fromkeys(tried) if call is not None]
    node, auction = losses.position.node, losses.position.auction
    has_priority = node and any(each.scope.covers(auction) for each in node.priorities)
    if has_priority and None not in tried:
        # The writer has chosen an order, so see whether moving one call up is enough.
        narrowest_call = _narrowest_first(losses, involved)[0]
        rest: Order = [call for call in calls if call != narrowest_call]
        yield [narrowest_call, *rest]
    # Like suits move together, or moving one would change which of them a two-suiter bids.
    alike = (suits for suits in _like_suits(losses) if any(call in involved for call in suits))
    for moving in ({*involved}.union(*alike), calls):
        narrowest = iter(_narrowest_first(losses, moving))
        order: Order = [next(narrowest) if call in moving else call for call in calls]
        places = [at for at, call in enumerate(tried) if call in moving]
        slots = [at for at, call in enumerate(calls) if call in moving]
        if None not in tried[: places[-1]]:
            yield order if has_priority else order[: slots[-1] + 1]
        elif None not in tried[places[0] :]:
            yield [None, *order[0 if has_priority else slots[0] :]]


def _starves_nothing(losses: Losses, order: Order, involved: Collection[Call]) -> bool:
    """Whether that order feeds the rows in question, and leaves no other without a hand."""
    named = [*order, None]

    def rank(agreement: Agreement) -> int:
        call = _call_of(agreement)
        return named.index(call if call in named else None)

    position = losses.position
    after = Losses(replace(position, agreements=tuple(sorted(position.agreements, key=rank))))
    were_fed = {share.agreement for share in losses.shares if share.may}
    for index, share in enumerate(after.shares):
        if (share.call in involved or share.agreement in were_fed) and after.loss(index):
            return False
    return True


def _spelt(pattern: Pattern) -> str | None:
    """As a #PRIORITY line has it, which takes no calls in words."""
    if pattern.is_general:
        return None
    terms = (term.slug if isinstance(term, Call) else str(term) for term in pattern.terms)
    return "/".join(terms).replace(" ", "")


def auctions_of(row: WrittenRow, node: Node) -> float:
    """About how many auctions a row is for, given one of them. It is 1 if that is the only one."""
    here = {entry.reading for entry in node.rows}.intersection(row.readings)
    return len(row.readings) / max(len(here), 1)


def _line(order: Order, rows: Mapping[Call, WrittenRow], node: Node) -> str | None:
    """The line, whose calls must be legal in every auction that the rows' table stands for."""
    most = max(auctions_of(row, node) for row in rows.values())
    words: list[str | None] = []
    for call in order:
        if call is None:
            words.append(_OTHERS)
        elif most == 1:
            words.append(call.slug)
        else:
            is_always_legal = auctions_of(rows[call], node) == most
            words.append(_spelt(rows[call].patterns[-1]) if is_always_legal else None)
    return None if None in words else " ".join(["#PRIORITY", *map(str, dict.fromkeys(words))])


def priority_fix(
    note: TypedNote,
    losses: Losses,
    involved: Collection[Call],
    written: Mapping[Source, WrittenRow],
    starved: WrittenRow,
) -> Fix | None:
    """None if no order helps, as when two rows have one condition, or if it has no place here."""
    if len(losses.shares) > MOST_ROWS:
        return None
    orders = _orders(losses, involved)
    order = next((each for each in orders if _starves_nothing(losses, each, involved)), None)
    if order is None:
        return None
    entries = [each for each in losses.position.agreements if isinstance(each, Row)]
    if any(entry.source not in written for entry in entries if entry.reading.shows):
        return None
    rows = [(e.reading.call, written[e.source]) for e in entries if e.source in written]
    assert losses.position.node is not None
    if line := _line(order, dict(rows), losses.position.node):
        return _placed(note, line, losses, [row for _, row in rows], starved)
    return None if losses.position.node.priorities else _moved(note, order, rows, starved)


def _moved(
    note: TypedNote, order: Order, rows: Sequence[tuple[Call, WrittenRow]], starved: WrittenRow
) -> Fix | None:
    """Moves the row, with those below it, above the first that should be tried after it."""
    own = next(call for call, row in rows if row is starved)
    later = order[order.index(own) + 1 :] if own in order else []
    above = next((row for call, row in rows if call in later), None)
    family = next((row.children for row in note.rows() if starved in row.children), [])
    if above not in family or above.scope != starved.scope or any(map(is_pasted, family)):
        return None
    last_row = [*Table([starved]).walk()][-1]
    top, first = above.source.line, starved.source.line
    last = last_row.source.line + last_row.meaning.count("\n")
    if top >= first or any(line.lstrip().startswith("#") for line in note.lines[top - 1 : last]):
        return None
    new = note.lines[first - 1 : last] + note.lines[top - 1 : first - 1]
    return Fix.of(f"Move it above line {top}", note.lines, top, last, new)


def _placed(
    note: TypedNote, line: str, losses: Losses, rows: Sequence[WrittenRow], starved: WrittenRow
) -> Fix | None:
    """Puts the line in place of the position's own, or else above its first row in this note."""
    node, auction = losses.position.node, losses.position.auction
    assert node is not None
    standing = [each.source for each in node.priorities if each.scope.covers(auction)]
    if standing:
        _, slug, at = min(standing)
        if slug != note.slug or "#PRIORITY" not in note.lines[at - 1].upper():
            return None
        return Fix.of(f"Change it to {line}", note.lines, at, at, [note.margin(at) + line])
    here = [row for row in rows if row.source.note == note.slug and row.scope == starved.scope]
    first = min((row for row in here if not is_pasted(row)), key=lambda r: r.source, default=None)
    if first is None:
        return None
    at, added = first.source.line, [line]
    if len(first.patterns) > 1:  # As in `1C-1D = Negative`, which stands under no heading.
        if not any(first in table.rows for tables in note.blocks for table in tables):
            return None
        heading = _LAST_CALL.sub("-", row_parts(first.text).word)
        added = ["", heading, line, ""]
    new = [note.margin(at) + each for each in added]
    return Fix.of(f"Add {line}", note.lines, at, at, [*new, note.lines[at - 1]])
