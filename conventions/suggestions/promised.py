"""The call that best describes a hand, among those whose promise it keeps.

A promise is only part of a call's meaning, and often leaves out the strength. So keeping one is not
enough: the hand must also be about as strong as the call suggests.
"""

from functools import lru_cache
from math import log2

from conventions.call import STRAINS, Call
from conventions.condition import Condition
from conventions.condition.plain import in_a_line
from conventions.condition.terms import Between
from conventions.hand import Hand
from conventions.sets.batch import Batch
from conventions.sets.cells import ranges_of
from conventions.sets.shows import bounds_of
from conventions.suggestions.suggestion import Suggestion
from conventions.system import Inference, Position
from conventions.system.agreement import Force, Reading
from conventions.system.natural import natural_reading
from conventions.system.seats import with_natural_calls

_SAMPLE = 4000
# HCP with the least that partner has shown.
_TOGETHER = {Force.GAME_FORCING: range(23, 41), Force.INVITATIONAL: range(21, 25)}


@lru_cache(maxsize=1)
def _random_hands() -> Batch:
    return Inference().trawl(_SAMPLE)


@lru_cache(maxsize=1 << 10)
def _breadth(promise: Condition) -> int:
    """It goes up by one as twice as many hands keep the promise."""
    return round(log2(1 + int(promise.test(_random_hands()).sum())))


def _gives_strength(promise: Condition) -> bool:
    numbers = (n for term in promise.terms() if isinstance(term, Between) for n in term.numbers)
    return any(number.suit is None and number.name in ("hcp", "points") for number in numbers)


def _has_the_strength(position: Position, hand: Hand, reading: Reading) -> bool:
    """For a promise that gives none: by its tag, or else by what most systems would show."""
    auction, call = position.auction, reading.call
    if reading.force in _TOGETHER:
        least, _ = with_natural_calls(position, auction.player.partner).hcp
        return hand.hcp + least in _TOGETHER[reading.force]
    last = auction.last_bid
    if last and call.is_bid and call.rank - last.rank > len(STRAINS):
        return False  # A jump may be weak or strong.
    usual = natural_reading(auction.calls, call)
    if usual is None or (reading.alert and not last):
        return last is not None
    least, most = ranges_of(bounds_of(usual).may).hcp
    return least <= hand.hcp <= most


def _suit_preference(hand: Hand, call: Call) -> tuple[int, int]:
    """The longest suit, the higher of 5-5 and the cheaper of 4-4."""
    length = 0 if call.suit is None else hand.shape[call.suit]
    return -length, (call.suit or 0) if length >= 5 else 0


def best_kept(position: Position, hand: Hand) -> Reading | None:
    """The narrowest promise that the hand keeps, if there is one for which it has the strength."""
    kept = [
        (_breadth(promise), _suit_preference(hand, reading.call), reading.call, reading)
        for reading in position.promised
        if (promise := reading.promise) and promise.allows(hand)
        if position.auction.allows(reading.call)
        if _gives_strength(promise) or _has_the_strength(position, hand, reading)
    ]
    return min(kept, key=lambda each: each[:3])[3] if kept else None


def promised_suggestion(position: Position, hand: Hand) -> Suggestion | None:
    reading = best_kept(position, hand)
    if reading is None or reading.promise is None:
        return None
    why = f"The hand has what {reading.call} promises: {in_a_line(reading.promise)}."
    return Suggestion(reading.call, f"{why} The notes may mean more by it than that.")
