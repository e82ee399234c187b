"""Reads the auction that the pair gives for a table."""

import re

from conventions.errors import Illegal, Unreadable
from conventions.formats.markdown.cues import read_cue, take_scope
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.routes import START, Route, from_start, in_parallel
from conventions.notation import read_auction
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Pattern

OPENINGS = "openings"
_BEYOND_AUCTIONS = re.compile(r"\d ?(?:[oO]?[Mm]|[XxYyZz])\b|/|\b(?:or|after)\b", re.IGNORECASE)


def read_answer(typed: str) -> tuple[list[Route], Scope]:
    """The auctions, and the seats and vulnerability. Raises BridgeError.

    >>> routes, scope = read_answer("1M-2C by a passed hand")
    >>> [str(route) for route in routes], sorted(scope.seats)
    (['1♥-2♣', '1♠-2♣'], [3, 4])
    """
    scope, rest = take_scope(typed[:2001])
    if scope != ANYWHERE:
        rest = re.sub(r"(?i)\b(?:in|and)\b|\(\s*\)", "", rest).strip(" ,;")
    cue = read_cue(plain(typed))
    if cue.condition:
        raise Unreadable(cue.condition)
    if re.fullmatch(r"(?i)(?:opening(?:s| bids)?)?", rest.strip()):
        return [START], scope
    if _BEYOND_AUCTIONS.search(rest) and "://" not in rest:
        if cue.objection or cue.has_topic or not cue.sequences:
            raise Unreadable("write it as 1NT-2♣, 1M-(X), 1♥/1♠-2NT or “2NT or 2♣-2♦-2NT”")
        found = [from_start(calls) for calls in cue.sequences]
        if len({seats for _, seats in found}) > 1:
            raise Unreadable("its auctions are for different seats")
        routes, seats = in_parallel([route for each, _ in found for route in each]), found[0][1]
    else:
        auction = read_auction(rest)
        if auction.finished:
            raise Illegal("that auction is over")
        turns = [(call, (at % 2 == 0) == auction.we_dealt) for at, call in enumerate(auction.calls)]
        if not auction.last_bid:
            return [START], scope & ANYWHERE._replace(
                seats=frozenset({3, 4} if len(turns) < 3 else {4})
            )
        routes, seats = from_start(tuple(Pattern((call,), ours) for call, ours in turns))
    if not all(scope & seats):
        raise Illegal("its first passes do not fit that seat")
    return routes, scope & seats
