"""Why a hand makes one call, and where it differs from what another promises."""

from conventions.agreement import Reading, Shows
from conventions.batch import Batch
from conventions.call import SUITS, Call
from conventions.condition import ANY_HAND, Condition
from conventions.condition.numbers import Number
from conventions.condition.terms import All, Between, Compared, Holds
from conventions.hand import BIT, RANKS, Hand, card_name
from conventions.handset import of_suit, pack_of
from conventions.inference import Picture
from conventions.system import Position
from conventions.wording import listed, span


def _counted(number: Number, hand: Hand) -> str:
    count = int(number.of(Batch.one(hand)))
    return f"{count} {number.noun(count == 1)}"


def _holds_in(term: Condition, hand: Hand) -> list[str]:
    """What the hand really has, of the things that one term tests."""
    if isinstance(term, Between | Compared):
        numbers = term.numbers if isinstance(term, Between) else (*term.left, *term.right)
        return [_counted(number, hand) for number in numbers]
    if isinstance(term, Holds):
        return [term.describe() if term.allows(hand) else term.denied()]
    return [f"the shape {hand.shape}"]


def _against_condition(condition: Condition, hand: Hand) -> list[str]:
    parts = condition.parts if isinstance(condition, All) else (condition,)
    failed = [term for part in parts if not part.allows(hand) for term in part.terms()]
    return [fact for term in failed for fact in _holds_in(term, hand)]


def reason_for_choice(reading: Reading, hand: Hand) -> str:
    """Why the hand makes the call."""
    if reading.shows is ANY_HAND:
        return reading.why or "No earlier call fits."
    if isinstance(reading.shows, Condition):
        facts = [fact for term in reading.shows.terms() for fact in _holds_in(term, hand)]
        return f"This hand has {listed(list(dict.fromkeys(facts))[:5])}."
    return f"{reading.meaning}. {reading.why}"


def _against_picture(picture: Picture, hand: Hand) -> list[str]:
    if hand.shape not in dict(picture.shapes):
        wrong = [
            s for s in SUITS if not picture.length(s)[0] <= hand.shape[s] <= picture.length(s)[1]
        ]
        lengths = [f"{hand.shape[s]} {s.symbol}, not {span(*picture.length(s))}" for s in wrong]
        return lengths[:1] * (len(wrong) == 1) or [f"the shape {hand.shape}"]
    strong = [hands for hands in picture.sets if hands._replace(held=0, denied=0).allows(hand)]
    if not strong:
        return [_counted(Number("controls"), hand), _counted(Number("hcp"), hand)]
    cards = pack_of(hand)
    wrong_cards = min((h.held & ~cards | h.denied & cards for h in strong), key=int.bit_count)
    return [
        f"{'the' if hand.cards[suit] & BIT[rank] else 'no'} {card_name(suit, rank)}"
        for suit in SUITS
        for rank in RANKS
        if of_suit(suit, wrong_cards) & BIT[rank]
    ]


def _facts(shows: Shows, hand: Hand) -> list[str]:
    if isinstance(shows, Picture):
        return _against_picture(shows, hand)
    return _against_condition(shows, hand) if isinstance(shows, Condition) else []


def mismatch(position: Position, hand: Hand, call: Call) -> str:
    """For a call that the hand does not make: what it promises, and how the hand differs."""
    option = position.option(call)
    if option is None:
        return f"{call} has no agreed meaning here."
    tested = [(reading, reading.shows) for reading in option.readings if reading.shows]
    if not tested or any(shows.allows(hand) for _, shows in tested):
        chosen = position.choose(hand).call
        return f"{call} denies a hand for {chosen}." if tested and chosen else ""
    reading, shows = min(tested, key=lambda each: len(_facts(each[1], hand)))
    promise = (
        f"{reading.meaning} ({shows.describe()})"
        if isinstance(shows, Condition)
        else option.meaning
    )
    facts = list(dict.fromkeys(_facts(shows, hand)))
    return f"{call} promises: {promise}. This hand has {listed(facts)}."
