"""Turns the auctions written in a run of text into links."""

import re

from conventions.auction import Auction
from conventions.errors import BridgeError
from conventions.notation import read_auction
from conventions.notation.spellings import IN_PROSE, any_of
from conventions.tables.effort import text_effort
from explorer.markup.cards import coloured
from explorer.markup.context import NoteContext

_BID = rf"[1-7](?:{any_of(IN_PROSE.notrump)}|(?i:!?[CDHS])|[♣♦♥♠][\ufe0e\ufe0f]?|o?[Mm]|[XYZxyz])"
_BARE = rf"(?:{_BID}|{any_of(IN_PROSE.non_bids)})(?!\w)"
_CALL = rf"(?:\({_BARE}[!*]?\)|{_BARE})"
_JOINED = rf"[!*]?(?:[-–]{{1,2}}|[ \xa0][-–][ \xa0]){_CALL}"
# It may not start part-way through a sequence: `1♥/1♠-2♣` and `…-2♣-2♦` are no whole auctions.
_AUCTION = re.compile(
    rf"(?<![\w/=–-]){_CALL}(?:{_JOINED})+(?:[!*]?; ?{_CALL}(?:{_JOINED})*)*",
)
_VARIABLE = re.compile(r"\do?[MmXYZxyz]")
_MOST_ROUNDS = 40
_READING_EFFORT = 8


def _auction(text: str, page: NoteContext) -> Auction | None:
    page.meter.spend(_READING_EFFORT + len(text))
    if _VARIABLE.search(text):
        return None
    try:
        auction = read_auction(re.sub(r"\*|!(?![cdhsCDHS])", "", text))
    except BridgeError:
        return None
    return auction if auction.last_bid else None


def _linked(written: str, page: NoteContext) -> str:
    """Calls as HTML, with a link for each auction among them.

    A semicolon joins the rounds of one auction or, where that is illegal, lists several.
    """
    rounds = written.split(";")
    html: list[str] = []
    start = 0
    while start < len(rounds):
        end, auction = start + 1, _auction(rounds[start], page)
        while auction and end < min(len(rounds), start + _MOST_ROUNDS):
            longer = _auction(";".join(rounds[start : end + 1]), page)
            if longer is None:
                break
            end, auction = end + 1, longer
        # After a variable or an illegal call, later rounds are no auction of their own.
        if auction is None or len(list(auction.written())) < 2:
            html.append(coloured(";".join(rounds[start:])))
            break
        text = ";".join(rounds[start:end])
        space = " " if text.startswith(" ") else ""
        html.append(space + page.link(auction, coloured(text.lstrip())))
        start = end
    return ";".join(html)


def with_auction_links(text: str, page: NoteContext) -> str:
    """The text as HTML."""
    page.meter.spend(3 * text_effort(text))
    html, done = [], 0
    for found in _AUCTION.finditer(text):
        html += [coloured(text[done : found.start()]), _linked(found[0], page)]
        done = found.end()
    return "".join([*html, coloured(text[done:])])
