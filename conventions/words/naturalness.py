"""Whether a bid shows the suit that it names, as far as its place and its words tell."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import CALL, CLUBS, DIAMONDS, HEARTS, SPADES, SUITS, Call, Suit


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
_TRANSFER = r"(?:\b(?:transfer|trf|x-?fer|texas)\b|->|→)"
ANY_NAME = "|".join(_NAMES.values())
_TARGET = re.compile(
    rf"{_TRANSFER}(?: to| for)? ?[2-5]?({ANY_NAME})|({ANY_NAME})s? {_TRANSFER}", re.IGNORECASE
)
_ONLY_SUITS = re.compile(
    rf"(?:shows )?(?:(?:{ANY_NAME})s?(?: ?[+&] ?| and )?){{1,3}}", re.IGNORECASE
)
_HEDGE = re.compile(r"(?i)\b(?:no|not|den[iy]\w*|without|ask\w*|or|e\.g|may\w*|can|if)\b|[?/]")
_GROUPS = {"majors": (SPADES, HEARTS), "landy": (SPADES, HEARTS), "minors": (DIAMONDS, CLUBS)}


def _is_stayman(bids: Sequence[Turn]) -> bool:
    """Whether one side's bids are notrump and the ask, or those and the denial."""
    notrump, *later = (turn.call for turn in bids)
    asked = [notrump.above(1), notrump.above(2)]
    return notrump.suit is None and notrump.level < 3 and later in (asked[:1], asked)


def named_in(text: str) -> list[Suit]:
    return [suit for suit in SUITS if re.search(_NAMES[suit], text, re.IGNORECASE)]


def is_transfer(meaning: str) -> bool:
    return bool(re.search(_TRANSFER, meaning[:_READ], re.IGNORECASE))


def names_a_convention(meaning: str) -> bool:
    return bool(_CONVENTION.search(meaning[:_READ]))


def says_natural(meaning: str, suit: Suit | None) -> bool:
    """Whether the words call a bid natural, or count its suit."""
    words = meaning[:_READ]
    return bool(_NATURAL.search(words) or (suit is not None and _HOLDING[suit].search(words)))


def suits_in(meaning: str, bid: Call) -> tuple[Suit, ...]:
    """The suits that the meaning of an artificial bid surely shows.

    >>> [suit.letter for suit in suits_in("5+♠, denies 4♥", CALL["2H"])]
    ['S']
    """
    words = meaning[:_READ]
    if target := _TARGET.search(words):
        return tuple(named_in(target[1] or target[2]))
    suits: list[Suit] = []
    for clause in re.split("[,;\n]", words.lower()):
        if _ONLY_SUITS.fullmatch(clause.strip()):
            suits += named_in(clause)
        elif not _HEDGE.search(clause):
            suits += [suit for suit in SUITS if _HOLDING[suit].search(clause)]
            suits += [suit for name, group in _GROUPS.items() if name in clause for suit in group]
    if not suits and bid.suit in (DIAMONDS, HEARTS) and is_transfer(words):
        suits = [HEARTS if bid.suit == DIAMONDS else SPADES]
    return tuple(dict.fromkeys(suits))


def nature_of(sequence: Sequence[Turn], said: Said) -> Nature:
    """The nature of the suit bid that ends the sequence."""
    turn, words = sequence[-1], said.meaning[:_READ]
    suit = turn.call.suit
    assert isinstance(suit, Suit)
    side = [earlier for earlier in sequence if earlier.ours == turn.ours and earlier.call.is_bid]
    is_opening = len(sequence) == 1
    artificial = bool(
        said.alert
        or names_a_convention(words)
        or _is_stayman(side)
        or (is_opening and suit == CLUBS and turn.call.level < 3 and _STRONG.search(words))
    )
    if says_natural(words, suit):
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
