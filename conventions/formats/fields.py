"""Reads the fields that every format of boards has: seats, vulnerability, hands and names."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from conventions.auction import SEATS, Seat
from conventions.board import EAST_WEST, EVERYBODY, LETTER, NOBODY, NORTH_SOUTH, Seats, tidy_name
from conventions.errors import BridgeError, Unreadable
from conventions.hand import WHOLE_SUIT, Hand
from conventions.notation import read_hand
from conventions.notation.text import quoted

_VULNERABLE = {
    **dict.fromkeys(("none", "love", "nobody", "-"), NOBODY),
    **dict.fromkeys(("ns", "n-s", "n/s"), NORTH_SOUTH),
    **dict.fromkeys(("ew", "e-w", "e/w"), EAST_WEST),
    **dict.fromkeys(("all", "both"), EVERYBODY),
}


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
    """The hands that are known. One without cards is, if the other three leave no doubt."""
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


def named(players: Mapping[Seat, str]) -> dict[Seat, str]:
    names = {seat: tidy_name(name) for seat, name in players.items()}
    return {seat: name for seat, name in names.items() if name not in ("", "?", "-")}
