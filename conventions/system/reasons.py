"""Why a hand makes one call, and where it differs from what another promises."""

from collections.abc import Sequence

from conventions.call import SUITS, Call, Suit
from conventions.condition import ANY_HAND, Condition
from conventions.condition.numbers import Number
from conventions.condition.terms import All, Between, Compared, Either, Holds, Not
from conventions.hand import ACE, BIT, KING, RANKS, Hand, card_name, ranks_of
from conventions.relay.responder import Responder
from conventions.sets.batch import Batch
from conventions.sets.exact import HandSet, in_suit, of_suit, with_controls
from conventions.sets.picture import Picture
from conventions.system import Position
from conventions.system.agreement import Choice, Reading, Shows
from conventions.wording import listed, span

NO_AGREEMENT = "The notes have no agreement for the next call."
# What the scan asks about at one go.
_SCANNED = (ACE | KING, *(BIT[rank] for rank in RANKS[2:]))


def _counted(number: Number, hand: Hand) -> str:
    count = int(number.of(Batch.one(hand)))
    return f"{count} {number.noun(count == 1)}"


def _holds_in(term: Condition, hand: Hand) -> list[str]:
    """What the hand really has, of the things that one term tests."""
    if isinstance(term, Between | Compared):
        numbers = term.numbers if isinstance(term, Between) else (*term.left, *term.right)
        return [_counted(number, hand) for number in numbers]
    if isinstance(term, Holds):
        if term.allows(hand):
            return [term.describe()]
        if isinstance(term.count, int):
            missing = ranks_of(term.count & ~hand.cards[term.suit])
            return [f"no {card_name(term.suit, rank)}" for rank in missing]
        return [term.denied()]
    return [f"the shape {hand.shape}"]


def _deciding(condition: Condition, hand: Hand) -> list[str]:
    """What the hand has that makes it meet the condition, or that makes it fail."""
    if isinstance(condition, Not):
        return _deciding(condition.part, hand)
    if isinstance(condition, All | Either):
        meets = condition.allows(hand)
        parts = [part for part in condition.parts if part.allows(hand) == meets]
        return [fact for part in parts for fact in _deciding(part, hand)]
    return _holds_in(condition, hand)


def reason_for_choice(reading: Reading, hand: Hand) -> str:
    """Why the hand makes the call."""
    if reading.shows is ANY_HAND:
        return reading.why or "No earlier call fits."
    if isinstance(reading.shows, Condition):
        facts = [fact for term in reading.shows.terms() for fact in _holds_in(term, hand)]
        return f"This hand has {listed(list(dict.fromkeys(facts))[:5])}."
    return f"{reading.meaning}. {reading.why}"


def _cards_in_words(suit: Suit, asked: int, cards: int) -> str:
    held = [card_name(suit, rank) for rank in ranks_of(asked & cards)]
    if not held:
        return f"no {listed([card_name(suit, rank) for rank in ranks_of(asked)], 'or')}"
    if len(held) > 1:
        return f"the {card_name(suit, ranks_of(asked))}"
    lacks = ranks_of(asked & ~cards)
    return f"the {held[0]} without the {card_name(suit, lacks)}" if lacks else f"the {held[0]}"


def _wrong_cards(hands: HandSet, responder: Responder) -> int:
    cards = responder.cards
    return (hands.held & ~cards | hands.denied & cards) & ~responder.unnamed


def _against_cards(sets: Sequence[HandSet], responder: Responder) -> list[str]:
    """The cards that every one of the sets has otherwise."""
    wrong = [_wrong_cards(hands, responder) for hands in sets]
    differing = [
        (suit, asked)
        for suit in SUITS
        for asked in _SCANNED
        if all(each & in_suit(suit, asked) for each in wrong)
    ]
    # Cards held come first, or “no ♥Q and the ♣Q” could be read as denying both.
    differing.sort(key=lambda each: not responder.cards & in_suit(*each))
    return [
        _cards_in_words(suit, asked, of_suit(suit, responder.cards)) for suit, asked in differing
    ]


def _against_sets(sets: Sequence[HandSet], hand: Hand) -> list[str]:
    """How the hand differs from all of a relay answer's sets. A liar goes by its lie."""
    responder = Responder(hand)
    shaped = [hands for hands in sets if responder.shape in hands.shapes]
    if not shaped:
        if responder.shape != hand.shape:
            return [f"the shape {hand.shape}, which shows {responder.shape}"]
        lengths = {suit: Picture(tuple(sets)).length(suit) for suit in SUITS}
        wrong = [s for s, (low, high) in lengths.items() if not low <= hand.shape[s] <= high]
        if len(wrong) == 1:
            return [f"{hand.shape[s]} {s.symbol}, not {span(*lengths[s])}" for s in wrong]
        return [f"the shape {hand.shape}"]
    if strong := [hands for hands in shaped if hands.strengths & responder.strength]:
        return _against_cards(strong, responder)
    own_controls = with_controls(hand.controls, hand.controls).strengths
    controls_fit = any(hands.strengths & own_controls for hands in shaped)
    return [_counted(Number("hcp" if controls_fit else "controls"), hand)]


def _differences(shows: Shows, hand: Hand) -> tuple[int, list[str]]:
    """How far the hand is from one meaning of a call, and in what."""
    if isinstance(shows, Picture):
        responder = Responder(hand)
        return min(
            (_wrong_cards(hands, responder).bit_count(), _against_sets([hands], hand))
            for hands in shows.sets
        )
    facts = list(dict.fromkeys(_deciding(shows, hand))) if isinstance(shows, Condition) else []
    return len(facts), facts


def mismatch(position: Position, hand: Hand, call: Call) -> str:
    """For a call that the hand does not make: what it promises, and how the hand differs."""
    option = position.option(call)
    if option is None:
        return f"{call} has no agreed meaning here."
    tested = [(reading, reading.shows) for reading in option.readings if reading.shows]
    if not tested or any(shows.allows(hand) for _, shows in tested):
        chosen = position.choose(hand).call
        return f"{call} denies a hand for {chosen}." if tested and chosen else ""
    sets = [hands for _, shows in tested if isinstance(shows, Picture) for hands in shows.sets]
    if sets and (facts := _against_sets(sets, hand)):
        return f"{call} promises: {option.meaning}. This hand has {listed(facts)}."
    reading, shows = min(tested, key=lambda each: _differences(each[1], hand)[0])
    promise = reading.meaning
    if isinstance(shows, Condition):
        promise += f" ({shows.describe()})"
    nearest = ", in its meaning nearest to this hand" if len(tested) > 1 else ""
    _, facts = _differences(shows, hand)
    differs = f" This hand has {listed(facts)}." if facts else ""
    return f"{call} promises{nearest}: {promise}.{differs}"


def remark_on_choice(position: Position, choice: Choice) -> str:
    """What there is to say of the choice for the hand to call: a lie, or why it has no call."""
    if choice.call is not None or choice.remark:
        return choice.remark
    seat = position.auction.player
    if not position.options:
        return NO_AGREEMENT
    if any(reading.shows for option in position.options for reading in option.readings):
        return f"{seat}’s hand fits none of these calls."
    return f"The notes give these calls no conditions, so they choose none for {seat}’s hand."
