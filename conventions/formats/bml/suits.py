"""The suits that each player has shown, going by the meanings of their bids.

Notes take every bid that is not alerted for natural. An author knows that a transfer shows the next
suit, alerted or not, and writes `raise` or `cue` accordingly.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Seat, Turn
from conventions.call import CALL, CLUBS, Call, Suit
from conventions.words.naturalness import Nature, Said, nature_of, suits_in

# What is said of the last call of a sequence. None is for one of many that a row such as `(any)`
# stands for, which is taken at face value.
Lookup = Callable[[tuple[Turn, ...]], Said | None]

_OTHER_SUITS = re.compile(r"(?i)\b(?:majors|minors|(?:two|2)[- ]?suit|unusual)")
_NATURAL = re.compile(r"(?i)(?<!not )\bnat(?:ural)?\b")
_WAITING = Turn(CALL["2C"]), Turn(CALL["2D"])
_nature_of = lru_cache(maxsize=1 << 8)(nature_of)


class Shown(NamedTuple):
    """One bid, and what it shows."""

    seat: Seat
    bid: Call
    suits: tuple[Suit, ...]
    is_natural: bool = True
    is_sure: bool = True
    hides_suits: bool = False  # Whether it shows suits that its meaning does not name.


def _shown(seat: Seat, sequence: tuple[Turn, ...], said: Said | None, before: list[Shown]) -> Shown:
    bid, ours = sequence[-1]
    is_first = not any(each.seat.is_ours == ours for each in before)
    is_cue = any(bid.suit in each.suits for each in before if each.seat.is_ours != ours)
    own = () if bid.suit is None else (bid.suit,)
    if said is None:
        return Shown(seat, bid, () if is_cue else own, is_natural=not is_cue)
    words = said.meaning[:200]
    is_called_natural = bool(_NATURAL.search(words))
    shows_others = is_first and bool(before) and bool(_OTHER_SUITS.search(words))
    if (is_cue or shows_others) and not is_called_natural:
        nature = Nature.ARTIFICIAL
    elif bid.suit is None:
        is_artificial = said.alert or "transfer" in words.lower()
        nature = Nature.ARTIFICIAL if is_artificial else Nature.NATURAL
    else:
        nature = _nature_of(sequence, said)
    if nature is Nature.UNCLEAR and sequence == _WAITING and not before[0].is_natural:
        nature = Nature.ARTIFICIAL
    if nature is Nature.NATURAL:
        return Shown(seat, bid, own)
    suits = suits_in(words, bid)
    if nature is Nature.UNCLEAR and (not suits or bid.suit in suits):
        return Shown(seat, bid, own, is_sure=not said.alert and is_called_natural)
    is_strong_club = not before and bid.suit == CLUBS
    hides_suits = is_first and not suits and not is_strong_club
    return Shown(seat, bid, suits, False, nature is Nature.ARTIFICIAL, hides_suits)


def callers(auction: Auction) -> Iterator[Seat]:
    """Who made each call of the auction's sequence."""
    if auction.opener is not None:
        next_of_us = auction.opener if auction.opener.is_ours else auction.opener.after()
        for turn in auction.sequence:
            yield next_of_us if turn.ours else next_of_us.after(3)
            if turn.ours:
                next_of_us = next_of_us.partner


def bids_shown(auction: Auction, said: Lookup) -> list[Shown]:
    shown: list[Shown] = []
    sequence = auction.sequence
    for end, seat in enumerate(callers(auction), 1):
        if sequence[end - 1].call.is_bid:
            shown.append(_shown(seat, sequence[:end], said(sequence[:end]), shown))
    return shown
