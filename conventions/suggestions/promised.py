"""The call that best describes a hand, among those whose promise it keeps.

A promise is only part of a call's meaning, and often leaves out the strength or the shape. So
keeping one is not enough: the hand must also seem to have what is left out.
"""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from math import log2

from conventions.call import PASS, Call
from conventions.condition import Condition, read_condition
from conventions.condition.terms import Between
from conventions.hand import Hand
from conventions.sets.batch import Batch
from conventions.sets.cells import Ranges, ranges_of
from conventions.sets.shows import bounds_of
from conventions.system import Inference, Position
from conventions.system.agreement import Force, Reading
from conventions.system.natural import natural_reading
from conventions.system.seats import with_natural_calls
from conventions.wording import listed

_SAMPLE = 4000
TO_OPEN, TO_RESPOND = 12, 6  # HCP
REAL_SUIT = 4  # Cards. Systems differ on whether a natural bid needs more.
SUPPORT = 3
_ONE_NOTRUMP = Call.bid(1, None)
BALANCED = read_condition("balanced")
# HCP with the least that partner has shown.
_TOGETHER = {Force.GAME_FORCING: range(23, 41), Force.INVITATIONAL: range(21, 25)}
# Words that a promise without strength, or without shape, has plainly left out.
OF_STRENGTH = re.compile(
    r"\b(?:min|max|minimum|maximum|weak|strong|str|pre|pre-?empt\w*|const\w*|inv\w*|slam|s/[to]"
    r"|gf|fg)\b",
    re.IGNORECASE,
)
OF_SHAPE = re.compile(
    r"[♠♥♦♣#]|\d\+?o?m\b|\(\d\d\)|\d{4}|major|minor|spade|heart|diamond|club|bal|card|suit"
    r"|5-[45]|singleton|void|short|\bspl|stop|transfer|\btrf",
    re.IGNORECASE,
)


@lru_cache(maxsize=1)
def _random_hands() -> Batch:
    return Inference().trawl(_SAMPLE)


@lru_cache(maxsize=1 << 10)
def breadth(promise: Condition) -> int:
    """It goes up by one as twice as many hands keep the promise."""
    return round(log2(1 + int(promise.test(_random_hands()).sum())))


def _counts(term: Condition, *names: str) -> bool:
    """Whether it limits one of these numbers of the whole hand."""
    numbers = term.numbers if isinstance(term, Between) else ()
    return any(number.suit is None and number.name in names for number in numbers)


def gives_strength(promise: Condition) -> bool:
    return any(_counts(term, "hcp", "points") for term in promise.terms())


def gives_shape(promise: Condition) -> bool:
    """Some long suit, with no more said, is too little."""
    return not all(_counts(term, "hcp", "points", "length") for term in promise.terms())


def _usual(position: Position, call: Call) -> Ranges | None:
    """What the call would show in most natural systems, if they agree."""
    usual = natural_reading(position.auction.calls, call)
    return ranges_of(bounds_of(usual).may) if usual else None


def _has_usual_strength(position: Position, hand: Hand, call: Call) -> bool:
    usual = _usual(position, call)
    return usual is None or usual.hcp[0] <= hand.hcp <= usual.hcp[1]


def has_the_strength(position: Position, hand: Hand, call: Call) -> bool:
    """Whether a hand that keeps the call's promise is not plainly too weak or too strong for it."""
    promises = (each.promise for each in position.promised if each.call == call)
    is_stated = any(each and gives_strength(each) for each in promises)
    return is_stated or _has_usual_strength(position, hand, call)


def _strength_suits(position: Position, hand: Hand, reading: Reading) -> bool:
    """For a promise that gives none: by its tag, or else by what most systems would show."""
    auction, call, last = position.auction, reading.call, position.auction.last_bid
    if reading.force in _TOGETHER:
        least, _ = with_natural_calls(position, auction.player.partner).hcp
        return hand.hcp + least in _TOGETHER[reading.force]
    if _is_one_notrump_response(position, call) and hand.hcp > TO_OPEN:
        return False
    if last is None:
        is_unclear = reading.alert or _usual(position, call) is None
    else:
        is_jump = call.is_jump_over(last)  # It may be weak or strong.
        is_unclear = is_jump or bool(OF_STRENGTH.search(reading.meaning))
    return not is_unclear and _has_usual_strength(position, hand, call)


def _shape_suits(position: Position, hand: Hand, reading: Reading) -> bool:
    """For a promise that gives none."""
    if OF_SHAPE.search(reading.meaning):
        return False
    suit, usual = reading.call.suit, _usual(position, reading.call)
    if suit is None or usual is None or reading.alert or reading.kind:
        return True
    return hand.shape[suit] >= usual.lengths[suit][0]


def least_lengths(promise: Condition) -> list[int]:
    cells = bounds_of(promise).may
    return [low for low, _ in ranges_of(cells).lengths] if cells else [0] * 4


@lru_cache(maxsize=1 << 10)
def _leaves_suits_open(promise: Condition) -> bool:
    """Whether it speaks of no one suit, and allows a singleton in any."""
    numbers = (n for term in promise.terms() if isinstance(term, Between) for n in term.numbers)
    return all(number.suit is None for number in numbers) and max(least_lengths(promise)) < 2


def _looks_natural(reading: Reading) -> bool:
    return reading.call.is_bid and not reading.alert and reading.kind is None


def _is_loose(reading: Reading) -> bool:
    """Whether it looks natural, and its promise does not say which suits it shows."""
    return bool(_looks_natural(reading) and reading.promise and _leaves_suits_open(reading.promise))


def _is_one_notrump_response(position: Position, call: Call) -> bool:
    calls = position.auction.calls
    has_only_passed = all(each == PASS for each in calls[-4::-4])
    return call == _ONE_NOTRUMP and has_only_passed and any(each.is_bid for each in calls[-2::-4])


def is_too_short(position: Position, hand: Hand, reading: Reading) -> bool:
    """Whether only a loose promise allows the bid: a suit that is not held, or notrump with a
    singleton. A response of 1NT may have any shape.
    """
    call = reading.call
    if not _is_loose(reading):
        return False
    if call.suit is None:
        return min(hand.shape) < 2 and not _is_one_notrump_response(position, call)
    usual = _usual(position, call)
    return bool(usual and hand.shape[call.suit] < min(usual.lengths[call.suit][0], REAL_SUIT))


def _suits(position: Position, hand: Hand, reading: Reading, promise: Condition) -> bool:
    if not (promise.allows(hand) and position.auction.allows(reading.call)):
        return False
    if is_too_short(position, hand, reading):
        return False
    if not (gives_strength(promise) or _strength_suits(position, hand, reading)):
        return False
    return gives_shape(promise) or _shape_suits(position, hand, reading)


def suit_preference(hand: Hand, call: Call) -> tuple[int, int]:
    """The longest suit, the higher of 5-5 and the cheaper of 4-4."""
    length = 0 if call.suit is None else hand.shape[call.suit]
    return -length, (call.suit or 0) if length >= 5 else 0


def _shows_its_suit(reading: Reading) -> bool:
    suit, promise = reading.call.suit, reading.promise
    if suit is None or promise is None or not _looks_natural(reading):
        return False
    return _leaves_suits_open(promise) or least_lengths(promise)[suit] >= SUPPORT


def _gives_way(hand: Hand, reading: Reading, other: Reading) -> bool:
    """Whether a player would bid the other's suit instead. A loose promise is broad only for
    what it leaves unsaid, so breadth cannot decide that.
    """
    if not _shows_its_suit(other):
        return False
    if reading.call.suit is None:
        return _is_loose(reading) and not BALANCED.allows(hand)
    return (
        _shows_its_suit(reading)
        and (_is_loose(reading) or _is_loose(other))
        and other.call.level == reading.call.level
        and suit_preference(hand, other.call) < suit_preference(hand, reading.call)
    )


def _is_notrump_range(reading: Reading) -> bool:
    """Whether it is a natural notrump bid that promises both its points and a flat hand."""
    promise = reading.promise
    if promise is None or reading.call.suit is not None or not _looks_natural(reading):
        return False
    return gives_strength(promise) and min(least_lengths(promise)) >= 2


def best_kept(position: Position, hand: Hand, barred: Container[Call] = ()) -> Reading | None:
    """The narrowest promise that the hand keeps, among the calls that it seems to suit."""
    promised = (reading for reading in position.promised if reading.call not in barred)
    suited = [r for r in promised if r.promise and _suits(position, hand, r, r.promise)]
    if not position.auction.sequence:  # A suit is opened only outside the notrump ranges.
        suited = list(filter(_is_notrump_range, suited)) or suited
    kept = [
        (breadth(reading.promise), suit_preference(hand, reading.call), reading.call, reading)
        for reading in suited
        if not any(_gives_way(hand, reading, other) for other in suited)
    ]
    return min(kept, key=lambda each: each[:3])[3] if kept else None


def unread_bids(position: Position, hand: Hand) -> list[Call]:
    """The cheap bids that only their words could choose, for a hand that should open or respond.

    There are none if it suits a promise. Otherwise a guess would pass, or leap over its call.
    """
    sequence = position.auction.sequence
    is_response = len(sequence) == 1 and sequence[0].ours and sequence[0].call < _ONE_NOTRUMP
    if (sequence and not is_response) or hand.hcp < (TO_RESPOND if is_response else TO_OPEN):
        return []
    choice = position.choose(hand)
    if choice.call or best_kept(position, hand):
        return []
    cheap = (o for o in position.options if o.call.is_bid and o.call.level <= 1 + is_response)
    kept = {each.call for each in position.promised if each.call in choice.also}
    return [o.call for o in cheap if o.meaning and (o.call in kept or not o.narrows)]


def only_words(calls: Sequence[Call]) -> str:
    return f"Only the words can tell whether the hand suits {listed(list(map(str, calls)), 'or')}"
