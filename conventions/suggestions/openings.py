"""The opening, for a hand that no condition gives one."""

import re
from collections.abc import Iterator

from conventions.call import CALL, CLUBS, MAJORS, Call
from conventions.hand import Hand
from conventions.sets.cells import ranges_of
from conventions.suggestions.first_bids import (
    by_length,
    described_bid,
    has_conditions,
    is_free,
    is_natural_suit,
    the_natural,
)
from conventions.suggestions.guesses import described, seems_conventional
from conventions.suggestions.misfit import is_left_to_judgement, misfit, said_of
from conventions.suggestions.promised import (
    OF_SHAPE,
    REAL_SUIT,
    TO_OPEN,
    gives_shape,
    gives_strength,
    suit_preference,
)
from conventions.suggestions.suggestion import Suggestion
from conventions.suggestions.worded import promised_suggestion
from conventions.system import Option, Position

MUST_OPEN = 13  # HCP. With fewer, a hand that fits no opening passes.
_FOR_STRONG = {1: 16, 2: 20}  # HCP for a strong opening that gives no figure, by its level.
_LIGHTEST = 8  # HCP, with which any pair means to open one of a suit.
_TOO_STRONG = 23  # HCP, to risk a pass of one of a suit.
_STRONG = re.compile(r"(?i)\b(?:strong|forc\w+|gf|fg)\b")
_WEAK = re.compile(r"(?i)\b(?:weak|pre|pre-?empt\w*)\b")
_LONG_SUIT = 5


def _long_suits(hand: Hand) -> list[Call]:
    """The best first. A four-card major comes after a minor, as most play five."""
    shape, suits = hand.shape, by_length(hand)
    if max(shape) >= _LONG_SUIT:
        return [Call.bid(1, suit) for suit in suits if shape[suit] >= _LONG_SUIT]
    minors = [suit for suit in suits if suit not in MAJORS and shape[suit] >= 3]
    majors = [suit for suit in suits if suit in MAJORS and shape[suit] == REAL_SUIT]
    return [Call.bid(1, suit) for suit in (*minors, *majors)]


def _may_need_five(position: Position, call: Call) -> bool:
    """Whether its words speak of a shape that was not read."""
    option = position.option(call)
    if option is None or not OF_SHAPE.search(option.meaning):
        return False
    hands = described(position, option)
    return not (hands and gives_shape(hands))


def _natural(position: Position, hand: Hand) -> Suggestion | None:
    has_five = max(hand.shape) >= _LONG_SUIT
    for call in _long_suits(hand):
        if is_free(position, hand, call) and (has_five or not _may_need_five(position, call)):
            return the_natural(call, "opening")
    return None


def _may_be_left(position: Position, hand: Hand, option: Option) -> bool:
    """Whether it could be this hand's opening, for all that was not read in its words."""
    call, words = option.call, option.meaning
    if not (is_left_to_judgement(option) and call.is_bid and call.level in _FOR_STRONG):
        return False
    said = said_of(position, option)
    is_strong = bool(_STRONG.search(words))
    if not any(map(gives_strength, said)):
        if _WEAK.search(words) and not is_strong:
            return False
        if (is_strong or call.level > 1) and hand.hcp < _FOR_STRONG[call.level]:
            return False
    if call.suit is None:
        is_flat = min(hand.shape) >= 2 and not seems_conventional(position, option)
        return is_flat and (call.level > 1 or bool(said))
    if call.suit == CLUBS or seems_conventional(position, option):
        return True
    return hand.shape[call.suit] >= (REAL_SUIT if call.level == 1 else _LONG_SUIT)


def _left(position: Position, hand: Hand) -> Iterator[Suggestion]:
    """The openings that the hand does not break, cheapest first. Then those that it misses."""

    def order(option: Option) -> tuple[int, tuple[int, int], Call]:
        distance, call = misfit(position, option, hand), option.call
        return distance, suit_preference(hand, call) if distance else (0, 0), call

    for option in sorted(
        (o for o in position.options if _may_be_left(position, hand, o)), key=order
    ):
        if not misfit(position, option, hand):
            how = "Going by the words alone, the opening that is left is"
        elif hand.hcp >= MUST_OPEN and not has_conditions(position):
            how = "The nearest opening is"
        else:
            return
        yield Suggestion(option.call, f"{how} {option.call}: {option.meaning}".removesuffix(": "))


def _is_too_light(position: Position, hand: Hand, call: Call) -> bool:
    """For one of a suit whose promise has no least HCP, as one in points with shape has none."""
    option = position.option(call)
    if option is None or not is_natural_suit(position, call):
        return False
    least = min(ranges_of(hands.bounds().may).hcp[0] for hands in said_of(position, option))
    return least < _LIGHTEST and hand.hcp < TO_OPEN - 1


def _openings(position: Position, hand: Hand) -> Iterator[Suggestion | None]:
    """The surest first."""
    promised = promised_suggestion(position, hand)
    yield None if promised and _is_too_light(position, hand, promised.call) else promised
    yield described_bid(position, hand)
    if hand.hcp >= TO_OPEN:
        yield None if has_conditions(position) else _natural(position, hand)
        yield from _left(position, hand)


def _is_strong_opening(position: Position, hand: Hand, call: Call) -> bool:
    option = position.option(call)
    if option is None or is_natural_suit(position, call):
        return False
    return call != CALL["1N"] and not misfit(position, option, hand)


def opening(position: Position, hand: Hand) -> Suggestion | None:
    """By a promise, by words, the natural one, the one that is left, or else the nearest."""
    found = filter(None, _openings(position, hand))
    if hand.hcp >= _TOO_STRONG:
        in_order = sorted(found, key=lambda each: not _is_strong_opening(position, hand, each.call))
        return next(iter(in_order), None)
    return next(found, None)


def has_an_opening(position: Position, hand: Hand) -> bool:
    """Whether the notes choose its call, or the one that is suggested fits it."""
    if position.choose(hand).call:
        return True
    found = opening(position, hand)
    option = found and position.option(found.call)
    return found is not None and not (option and misfit(position, option, hand))
