"""The response and the rebid, where the notes give no conditions, and what `openings` shares.

A call that places the contract would pass here, or leap to game.
"""

from collections.abc import Iterator

from conventions.call import (
    CALL,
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
from conventions.sets.cells import of_shapes, packed, ranges_of
from conventions.suggestions.guesses import (
    breaks_words,
    described,
    says_no_strength,
    seems_conventional,
)
from conventions.suggestions.misfit import (
    has_other_strength,
    implied_strength,
    is_broken,
    is_left_to_judgement,
    said_of,
)
from conventions.suggestions.promised import (
    BALANCED,
    OF_SHAPE,
    OF_STRENGTH,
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

_STRONG, _TO_INVITE = 15, 10  # HCP
_REBID = 2  # Calls before it.


def _is_one_of_a_suit(call: Call) -> bool:
    return call.suit is not None and call.level == 1


def has_conditions(position: Position) -> bool:
    return any(option.is_tested for option in position.options)


def _limits_strength(hands: Condition, hand: Hand) -> bool:
    """Of this hand's shape: in a list of hands, some may have been read without their strength."""
    cells = hands.bounds().may & packed(of_shapes(frozenset([hand.shape])))
    return gives_strength(hands) and not says_no_strength(ranges_of(cells).hcp)


def _is_described(position: Position, hand: Hand, option: Option) -> bool:
    """Whether the words say all that the call needs, and the hand has it."""
    hands, words, sequence = described(position, option), option.meaning, position.auction.sequence
    if not (hands and hands.allows(hand)) or is_broken(position, option, hand):
        return False
    if has_other_strength(position, option, hand):
        return False
    if len(sequence) == 1 and is_transfer(words) and sequence[0].call.suit is None:
        is_cheap = option.call.is_bid and option.call.level == sequence[0].call.level + 1
        if is_cheap and option.call.suit in (DIAMONDS, HEARTS):
            return gives_shape(hands)
    if not (_limits_strength(hands, hand) or implied_strength(position, option)):
        return False
    if not seems_conventional(position, option):
        is_notrump_opening = not sequence and option.call.suit is None and BALANCED.allows(hand)
        return (gives_shape(hands) or is_notrump_opening) and not _is_one_of_a_suit(option.call)
    is_strong = ranges_of(hands.bounds().may).hcp[0] >= _STRONG
    return gives_shape(hands) or (is_strong and not OF_SHAPE.search(words))


def is_free(position: Position, hand: Hand, call: Call) -> bool:
    """Whether the notes do not use the call for other hands."""
    option = position.option(call)
    if option is None:
        return position.auction.allows(call)
    if option.is_tested or option.kind or seems_conventional(position, option):
        return False
    if OF_STRENGTH.search(option.meaning) and not any(
        map(gives_strength, said_of(position, option))
    ):
        strength = implied_strength(position, option)
        if strength is None or not strength.allows(hand):
            return False
    return not (is_broken(position, option, hand) or breaks_words(position, option, hand))


def by_length(hand: Hand) -> list[Suit]:
    """The longest first: the higher of 5-5, and the lower of 4-4."""
    bids = {suit: Call.bid(1, suit) for suit in SUITS}
    return sorted(SUITS, key=lambda suit: (suit_preference(hand, bids[suit]), bids[suit]))


def _responses(opening: Call, hand: Hand) -> Iterator[Call]:
    """The best first. None is a jump."""
    shape, hcp, opened = hand.shape, hand.hcp, opening.suit
    assert opened is not None
    if opened in MAJORS and shape[opened] >= 3 and hcp < _TO_INVITE:
        yield Call.bid(2, opened)
    suits = [suit for suit in by_length(hand) if suit != opened and shape[suit] >= 4]
    for suit in sorted(suits, key=lambda s: (-shape[s], Call.bid(1, s) < opening)):
        if Call.bid(1, suit) > opening:
            yield Call.bid(1, suit)
        elif hcp >= _TO_INVITE and (suit != HEARTS or shape[suit] >= 5):
            yield Call.bid(2, suit)
    if shape[opened] >= (3 if opened in MAJORS else 5) and hcp <= _TO_INVITE:
        yield Call.bid(2, opened)
    if hcp <= _TO_INVITE:
        yield CALL["1N"]


def is_natural_suit(position: Position, call: Call) -> bool:
    """Whether our next call is one of a suit that seems to mean what it says."""
    option = position.option(call)
    is_artificial = option and (option.kind or seems_conventional(position, option))
    return _is_one_of_a_suit(call) and not is_artificial


def _natural_opening(position: Position) -> Call | None:
    """Our opening, if it is one of a suit that seems natural, and no opening has a condition."""
    opened = next((made for made in position.explained if made.turn.call.is_bid), None)
    if opened is None or not opened.turn.ours or has_conditions(opened.position):
        return None
    return opened.turn.call if is_natural_suit(opened.position, opened.turn.call) else None


def described_bid(position: Position, hand: Hand) -> Suggestion | None:
    """The narrowest of the bids whose words say all that they need."""
    options = filter(is_left_to_judgement, position.options)
    option = narrowest(position, hand, [o for o in options if _is_described(position, hand, o)])
    return by_its_words(option) if option else None


def the_natural(call: Call, what: str) -> Suggestion:
    why = f"No condition or promise gives this hand a call. {call} is the natural {what}."
    return Suggestion(call, why)


def _natural_response(position: Position, hand: Hand) -> Suggestion | None:
    opening = _natural_opening(position) if len(position.auction.sequence) == 1 else None
    calls = _responses(opening, hand) if opening and hand.hcp >= TO_RESPOND else ()
    free = (call for call in calls if is_free(position, hand, call))
    return next((the_natural(call, "response") for call in free), None)


def _is_early(position: Position) -> bool:
    if have_called(position.auction) or has_conditions(position):
        return False
    return len(position.auction.sequence) <= _REBID


def early_bid(position: Position, hand: Hand) -> Suggestion | None:
    """A response or rebid by words that describe the hand, or else the natural response."""
    if not _is_early(position):
        return None
    return described_bid(position, hand) or _natural_response(position, hand)


def must_respond(position: Position, hand: Hand) -> bool:
    """Whether the hand is too good to pass partner's opening of one of a suit."""
    is_response = len(position.auction.sequence) == 1 and _is_early(position)
    return is_response and hand.hcp > _TO_INVITE and _natural_opening(position) is not None


def suit_first(position: Position, hand: Hand, found: Suggestion) -> Suggestion:
    """A response of 1NT gives way to one of a suit, which notes often leave unsaid."""
    natural = found.call == CALL["1N"] and _is_early(position) and _natural_response(position, hand)
    return natural if natural and natural.call < found.call else found


def _plain_response(position: Position) -> tuple[Call, Call] | None:
    """Our opening of one of a suit and partner's reply, of which the notes say nothing special."""
    sequence = position.auction.sequence
    if len(sequence) != 2 or not sequence[1].ours or not (opening := _natural_opening(position)):
        return None
    before, _, (response, _), option = position.explained[-1]
    if option and (not is_left_to_judgement(option) or seems_conventional(before, option)):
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
