"""Whether a bid shows the suit that it names, as far as its place and its words tell."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import CALL, CLUBS, DIAMONDS, SUITS, Suit


class Nature(Enum):
    NATURAL = auto()
    ARTIFICIAL = auto()
    UNCLEAR = auto()


class Said(NamedTuple):
    """What the notes say of a call."""

    meaning: str = ""
    alert: bool = False


_READ = 200  # Further on, a meaning is about other things than the bid's suit.
_CONVENTION = re.compile(
    r"\(R\)|\b(?:art|artificial|conventional|stayman|transfer|trf|x-?fer|texas|relay|puppet|pup"
    r"|marionette|any (?:shape|hand|distribution)|multi|landy|michaels|negative|waiting|checkback"
    r"|ask(?:s|ing)?|[ei]nquiry|cue|splinter|spl|shortness|p/c|pass(?:/| or )correct|drury|gerber"
    r"|gazz?illi|(?:fourth|4th) suit|4sf|smolen|lebensohl|bergen|precision)\b",
    re.IGNORECASE,
)
_LENGTH = r"(?<![\d–-])(?:[3-9](?:[+=]|[–-][4-9])?|four|five|six|seven)(?: or more)?[ -]?"
_NATURAL = re.compile(
    rf"(?<!not )(?<!non-)\bnat(?:ural)?\b|\bto play|\bsign.?off|\baccept|\bcomplet"
    rf"|{_LENGTH}(?:#|suit|cards?\b(?! (?:major|minor|support))|carder)",
    re.IGNORECASE,
)
_LIKELY_NATURAL = re.compile(r"\b(?:overcall|pre|pre-?empt\w*|reverse|rebid|weak two)\b", re.I)
_STRONG = re.compile(r"(?:1[5-9]|2\d)\+|\b(?:strong|any|game.forc\w+|gf|fg)\b", re.IGNORECASE)
_NAMES = {suit: rf"(?:{suit.symbol}|{suit.plural}?\b)" for suit in SUITS}
_HOLDING = {
    suit: re.compile(rf"{_LENGTH}(?:{_NAMES[suit]}|(?-i:{suit.letter})\b)", re.IGNORECASE)
    for suit in SUITS
}
_OFTEN_ARTIFICIAL = (CALL["1C"], CALL["2C"], CALL["2D"])


def _is_stayman(bids: Sequence[Turn]) -> bool:
    """Whether one side's bids are notrump and the ask, or those and the denial."""
    notrump, *later = (turn.call for turn in bids)
    asked = [notrump.above(1), notrump.above(2)]
    return notrump.suit is None and notrump.level < 3 and later in (asked[:1], asked)


def nature_of(sequence: Sequence[Turn], said: Said) -> Nature:
    """The nature of the suit bid that ends the sequence."""
    turn, words = sequence[-1], said.meaning[:_READ]
    suit = turn.call.suit
    assert isinstance(suit, Suit)
    side = [earlier for earlier in sequence if earlier.ours == turn.ours and earlier.call.is_bid]
    is_opening = len(sequence) == 1
    natural = bool(_NATURAL.search(words) or _HOLDING[suit].search(words))
    artificial = bool(
        said.alert
        or _CONVENTION.search(words)
        or _is_stayman(side)
        or (is_opening and suit == CLUBS and turn.call.level < 3 and _STRONG.search(words))
    )
    if natural:
        return Nature.UNCLEAR if artificial else Nature.NATURAL
    if artificial:
        return Nature.ARTIFICIAL
    if re.match(_NAMES[suit], words, re.IGNORECASE):
        return Nature.NATURAL
    if any(holding.match(words) for holding in _HOLDING.values()):
        return Nature.UNCLEAR  # It may be a transfer, or show a second suit.
    is_first = len(side) == 1 and not (is_opening and turn.call in _OFTEN_ARTIFICIAL)
    is_low_major = turn.call.level == 1 and suit not in (CLUBS, DIAMONDS)
    if is_first or is_low_major or not turn.ours or _LIKELY_NATURAL.search(words):
        return Nature.NATURAL
    return Nature.UNCLEAR
