"""A board as a file records it, in the file's own compass seats."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Contract, Seat
from conventions.call import SUITS, Call
from conventions.errors import Illegal, Unreadable
from conventions.hand import RANKS, Hand

Seats = frozenset[Seat]
NOBODY: Seats = frozenset()
NORTH_SOUTH, EAST_WEST = frozenset({NORTH, SOUTH}), frozenset({EAST, WEST})
EVERYBODY = NORTH_SOUTH | EAST_WEST
COMPASS = (NORTH, EAST, SOUTH, WEST)
LETTER = {seat: seat.name[0] for seat in COMPASS}


@dataclass(frozen=True)
class Board:
    """A deal and its calls. Raises BridgeError unless they can be one deal and a legal auction."""

    number: int | None
    dealer: Seat | None  # Unknown only where there are no calls.
    vulnerable: Seats
    hands: Mapping[Seat, Hand]
    calls: tuple[Call, ...] = ()  # All four seats, from the dealer.
    alerts: Mapping[int, str] = field(default_factory=dict)  # By index in `calls`; may be "".
    players: Mapping[Seat, str] = field(default_factory=dict)
    contract: Contract | None = None  # Where the record gives it in place of the calls.

    def __post_init__(self) -> None:
        if self.calls and self.dealer is None:
            raise Unreadable("it has calls but names no dealer")
        if not self.hands and not self.calls:
            raise Unreadable("it has no hands and no calls")
        Auction(self.calls)
        for suit in SUITS:
            seen = 0
            for seat, hand in self.hands.items():
                if twice := seen & hand.cards[suit]:
                    card = suit.symbol + RANKS[len(RANKS) - twice.bit_length()]
                    other = next(s for s, held in self.hands.items() if held.cards[suit] & twice)
                    raise Illegal(f"{other} and {seat} both hold the {card}")
                seen |= hand.cards[suit]
            if sum(hand.shape[suit] for hand in self.hands.values()) > len(RANKS):
                raise Illegal(f"the hands hold more than 13 {suit.plural}")


def usual_dealer(number: int | None) -> Seat | None:
    """Who deals the board with this number, by Law 2."""
    return NORTH.after(number - 1) if number else None


def usual_vulnerable(number: int | None) -> Seats:
    """Who is vulnerable on the board with this number, by Law 2."""
    turn = (number or 1) - 1
    return (NOBODY, NORTH_SOUTH, EAST_WEST, EVERYBODY)[(turn + turn // 4) % 4]


def tidy_name(name: str) -> str:
    """A player's name in one spelling, so that two records of it compare equal."""
    return unicodedata.normalize("NFC", " ".join(name.split())[:100])
