"""The opening and the first response, in notes that give those calls no conditions.

A call that places the contract would pass here, or leap to game.
"""

import re
from collections.abc import Iterator

from conventions.call import (
    CALL,
    CLUBS,
    DIAMONDS,
    HEARTS,
    MAJORS,
    PASS,
    SUITS,
    Call,
    Suit,
)
from conventions.condition import Condition, read_condition
from conventions.hand import Hand
from conventions.sets.cells import ranges_of
from conventions.suggestions.guesses import (
    breaks_words,
    described,
    has_only_words,
    seems_conventional,
    usual_strength,
)
from conventions.suggestions.promised import (
    OF_SHAPE,
    OF_STRENGTH,
    TO_OPEN,
    TO_RESPOND,
    gives_shape,
    gives_strength,
    suit_preference,
)
from conventions.suggestions.suggestion import Suggestion
from conventions.suggestions.worded import MAY_PASS, by_its_words, narrowest
from conventions.system import Option, Position
from conventions.system.seats import have_called
from conventions.words.naturalness import is_transfer
from conventions.words.phrases import is_stayman

_STRONG, _TO_INVITE = 15, 10  # HCP
_SEVERAL_HANDS = re.compile(r"(?i)\bor\b(?! more)|/|\n")


def _is_one_of_a_suit(call: Call) -> bool:
    return call.suit is not None and call.level == 1


def _has_conditions(position: Position) -> bool:
    return any(option.is_tested for option in position.options)


def _is_described(position: Position, hand: Hand, option: Option) -> bool:
    """Whether the words say all that the call needs, and the hand has it."""
    hands, words, sequence = described(position, option), option.meaning, position.auction.sequence
    if not (option.call.is_bid and hands and hands.allows(hand)) or _SEVERAL_HANDS.search(words):
        return False
    if sequence and is_stayman(words) and (strength := usual_strength(position, option)):
        return strength.allows(hand) and max(hand.shape[suit] for suit in MAJORS) == 4
    if sequence and is_transfer(words) and sequence[0].call.suit is None:
        is_cheap = option.call.level == sequence[0].call.level + 1
        if is_cheap and option.call.suit in (DIAMONDS, HEARTS):
            return gives_shape(hands)
    if not gives_strength(hands):
        return False
    if not seems_conventional(position, option):
        return gives_shape(hands) and not _is_one_of_a_suit(option.call)
    is_strong = ranges_of(hands.bounds().may).hcp[0] >= _STRONG
    return gives_shape(hands) or (is_strong and not OF_SHAPE.search(words))


def _is_free(position: Position, hand: Hand, call: Call) -> bool:
    """Whether the notes do not use the call for other hands."""
    option = position.option(call)
    if option is None:
        return position.auction.allows(call)
    if option.narrows or option.kind or seems_conventional(position, option):
        return False
    hands = described(position, option)
    is_unread = OF_STRENGTH.search(option.meaning) and not (hands and gives_strength(hands))
    return not (is_unread or breaks_words(position, option, hand))


def _by_length(hand: Hand) -> list[Suit]:
    """The longest first: the higher of 5-5, and the lower of 4-4."""
    bids = {suit: Call.bid(1, suit) for suit in SUITS}
    return sorted(SUITS, key=lambda suit: (suit_preference(hand, bids[suit]), bids[suit]))


def _openings(position: Position, hand: Hand) -> Iterator[Call]:
    """The best first. A four-card major comes after a minor, as most play five."""
    shape, suits = hand.shape, _by_length(hand)
    if max(shape) >= 5:
        yield from (Call.bid(1, suit) for suit in suits if shape[suit] >= 5)
        return
    minors = [suit for suit in suits if suit not in MAJORS and shape[suit] >= 3]
    majors = [suit for suit in suits if suit in MAJORS and shape[suit] == 4]
    yield from (Call.bid(1, suit) for suit in (*minors, *majors))
    if (short_club := position.option(CALL["1C"])) and described(position, short_club):
        yield Call.bid(1, CLUBS)


def _responses(opening: Call, hand: Hand) -> Iterator[Call]:
    """The best first. None is a jump."""
    shape, hcp, opened = hand.shape, hand.hcp, opening.suit
    assert opened is not None
    if opened in MAJORS and shape[opened] >= 3 and hcp < _TO_INVITE:
        yield Call.bid(2, opened)
    suits = [suit for suit in _by_length(hand) if suit != opened and shape[suit] >= 4]
    for suit in sorted(suits, key=lambda s: (-shape[s], Call.bid(1, s) < opening)):
        if Call.bid(1, suit) > opening:
            yield Call.bid(1, suit)
        elif hcp >= _TO_INVITE and (suit != HEARTS or shape[suit] >= 5):
            yield Call.bid(2, suit)
    if shape[opened] >= (3 if opened in MAJORS else 5) and hcp <= _TO_INVITE:
        yield Call.bid(2, opened)
    if hcp <= _TO_INVITE:
        yield CALL["1N"]


def _natural_bids(position: Position, hand: Hand) -> Iterator[Call]:
    if not position.auction.sequence:
        yield from _openings(position, hand) if hand.hcp >= TO_OPEN else ()
    elif hand.hcp >= TO_RESPOND and (opening := _natural_opening(position)):
        yield from _responses(opening, hand)


def _natural_opening(position: Position) -> Call | None:
    """Our opening, if it is one of a suit that seems natural, and no opening has a condition."""
    opened = next((made for made in position.explained if made.turn.call.is_bid), None)
    if opened is None or not opened.turn.ours or not _is_one_of_a_suit(opened.turn.call):
        return None
    if _has_conditions(opened.position):
        return None
    option = opened.option
    if option and (option.kind or seems_conventional(opened.position, option)):
        return None
    return opened.turn.call


def first_bid(position: Position, hand: Hand) -> Suggestion | None:
    """By words that describe the hand, or else the ordinary natural bid if that is free."""
    sequence, options = position.auction.sequence, position.options
    if len(sequence) > 1 or have_called(position.auction) or _has_conditions(position):
        return None
    suited = [o for o in options if has_only_words(o) and _is_described(position, hand, o)]
    if option := narrowest(position, hand, suited):
        return by_its_words(option)
    for call in _natural_bids(position, hand):
        if _is_free(position, hand, call):
            what = "response" if sequence else "opening"
            why = f"No condition or promise gives this hand a call. {call} is the natural {what}."
            return Suggestion(call, why)
    return None


def _plain_response(position: Position) -> tuple[Call, Call] | None:
    """Our opening of one of a suit and partner's reply, of which the notes say nothing special."""
    sequence = position.auction.sequence
    if len(sequence) != 2 or not sequence[1].ours or not (opening := _natural_opening(position)):
        return None
    before, _, (response, _), option = position.explained[-1]
    if option and (not has_only_words(option) or seems_conventional(before, option)):
        return None
    if option and (option.force or MAY_PASS.search(option.meaning)):
        return None
    return (opening, response) if response.is_bid else None


def is_new_suit_force(position: Position) -> bool:
    """Whether an unpassed partner has just responded in a new suit, with no jump."""
    if (calls := _plain_response(position)) is None or PASS in position.auction.calls[-6::-4]:
        return False
    opening, response = calls
    return response.suit is not None and response < Call.bid(2, opening.suit)


def limit_of_response(position: Position) -> Condition | None:
    """If partner has just made a single raise or bid 1NT, for which the notes have no row."""
    if (calls := _plain_response(position)) is None or position.explained[-1].option:
        return None
    opening, response = calls
    is_limited = response in (CALL["1N"], Call.bid(2, opening.suit))
    return read_condition(f"hcp 0-{_TO_INVITE}") if is_limited else None
