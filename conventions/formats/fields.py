"""A board as a file records it, in the file's own compass seats."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST, Auction, Contract, Seat
from conventions.call import SUITS, Call
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.hand import RANKS, WHOLE_SUIT, Hand
from conventions.notation import read_hand
from conventions.notation.text import quoted

Seats = frozenset[Seat]
NOBODY: Seats = frozenset()
NORTH_SOUTH, EAST_WEST = frozenset({NORTH, SOUTH}), frozenset({EAST, WEST})
EVERYBODY = NORTH_SOUTH | EAST_WEST
COMPASS = (NORTH, EAST, SOUTH, WEST)
LETTER = {seat: seat.name[0] for seat in COMPASS}
_VULNERABLE = {
    **dict.fromkeys(("none", "love", "nobody", "-"), NOBODY),
    **dict.fromkeys(("ns", "n-s", "n/s"), NORTH_SOUTH),
    **dict.fromkeys(("ew", "e-w", "e/w"), EAST_WEST),
    **dict.fromkeys(("all", "both"), EVERYBODY),
}


@dataclass(frozen=True)
class Board:
    """Raises BridgeError unless the hands can be one deal and the calls are legal."""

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


class Corrupt(NamedTuple):
    """A record that could not be read."""

    number: int | None
    record: int  # Its place in the file, from 1.
    cause: str

    def __str__(self) -> str:
        name = f"Record {self.record}" if self.number is None else f"Board {self.number}"
        return f"{name}: {self.cause}."


def number_in(text: str) -> int | None:
    """The number in `Board 12` or `o12`."""
    found = re.search(r"[0-9]{1,9}", text)
    return int(found[0]) if found else None


def usual_dealer(number: int | None) -> Seat | None:
    """By Law 2."""
    return NORTH.after(number - 1) if number else None


def usual_vulnerable(number: int | None) -> Seats:
    """By Law 2."""
    turn = (number or 1) - 1
    return (NOBODY, NORTH_SOUTH, EAST_WEST, EVERYBODY)[(turn + turn // 4) % 4]


def read_seat(text: str) -> Seat:
    for seat in SEATS:
        if text.strip().upper() in (LETTER[seat], seat.name):
            return seat
    raise Unreadable(f"{quoted(text, 20)} is not a seat")


def read_vulnerable(text: str, initials: Mapping[str, Seats] | None = None) -> Seats:
    """A word such as `Both` or, failing that, one of a format's first letters."""
    word = text.strip().lower()
    if word in _VULNERABLE:
        return _VULNERABLE[word]
    if initials and word[:1] in initials:
        return initials[word[:1]]
    raise Unreadable(f"{quoted(text, 20)} is not a vulnerability")


def read_hands(texts: Mapping[Seat, str]) -> dict[Seat, Hand]:
    """A hand without cards is unknown, unless the other three leave no doubt."""
    hands = {}
    for seat, text in texts.items():
        if text.strip("-. SHDCshdc"):
            try:
                hands[seat] = read_hand(text)
            except BridgeError as error:
                raise type(error)(f"{seat}’s hand {error}") from None
    if len(hands) == 3:
        left = [WHOLE_SUIT] * 4
        for hand in hands.values():
            left = [rest & ~cards for rest, cards in zip(left, hand.cards, strict=True)]
        if sum(cards.bit_count() for cards in left) == 13:
            hands[next(seat for seat in SEATS if seat not in hands)] = Hand.of_cards(left)
    return hands


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())[:100])


def named(players: Mapping[Seat, str]) -> dict[Seat, str]:
    names = {seat: tidy_name(name) for seat, name in players.items()}
    return {seat: name for seat, name in names.items() if name not in ("", "?", "-")}
