"""Where a hand differs from what a call promises."""

from conventions.agreement import Shows
from conventions.batch import Batch
from conventions.call import SUITS, Call, Suit
from conventions.condition import Condition
from conventions.condition.numbers import Number
from conventions.condition.terms import All, Between, Compared, Holds
from conventions.hand import BIT, RANKS, Hand
from conventions.handset import of_suit, pack_of
from conventions.inference import Picture
from conventions.system import Position
from conventions.wording import listed, span


def _counted(number: Number, hand: Hand) -> str:
    count = int(number.of(Batch.one(hand)))
    return f"{count} {number.noun(count == 1)}"


def _card(suit: Suit, rank: str) -> str:
    return suit.symbol + rank.replace("T", "10")


def _against_condition(condition: Condition, hand: Hand) -> list[str]:
    facts = []
    for part in condition.parts if isinstance(condition, All) else (condition,):
        for term in () if part.allows(hand) else part.terms():
            if isinstance(term, Between | Compared):
                numbers = term.numbers if isinstance(term, Between) else (*term.left, *term.right)
                facts += [_counted(number, hand) for number in numbers]
            elif isinstance(term, Holds):
                facts.append(term.describe() if term.allows(hand) else term.denied())
            else:
                facts.append(f"the shape {hand.shape}")
    return facts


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
        f"{'the' if hand.cards[suit] & BIT[rank] else 'no'} {_card(suit, rank)}"
        for suit in SUITS
        for rank in RANKS
        if of_suit(suit, wrong_cards) & BIT[rank]
    ]


def _facts(shows: Shows, hand: Hand) -> list[str]:
    if isinstance(shows, Picture):
        return _against_picture(shows, hand)
    return _against_condition(shows, hand) if isinstance(shows, Condition) else []


def mismatch(position: Position, hand: Hand, call: Call) -> str:
    """What the call would have promised and how the hand differs, for a call that it does not make."""
    option = position.option(call)
    if option is None:
        return f"{call} has no agreed meaning here."
    tested = [(reading, reading.shows) for reading in option.readings if reading.shows]
    if not tested or any(shows.allows(hand) for _, shows in tested):
        chosen = position.choose(hand).call
        return f"The hand fits {call}, but {chosen} comes first." if tested and chosen else ""
    reading, shows = min(tested, key=lambda each: len(_facts(each[1], hand)))
    promise = (
        f"{reading.meaning} ({shows.describe()})"
        if isinstance(shows, Condition)
        else option.meaning
    )
    facts = list(dict.fromkeys(_facts(shows, hand)))
    return f"{call} promises: {promise}. This hand has {listed(facts)}."
