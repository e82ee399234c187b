"""What the relayer can work out about the teller's cards, and the risk of asking again."""

from collections.abc import Sequence
from typing import NamedTuple

from conventions.call import SUITS, Call, Suit
from conventions.hand import ACE, KING, Hand, ranks_of
from conventions.odds import percent
from conventions.relay.state import RelayState
from conventions.relay.stops import THREE_NOTRUMP
from conventions.scoring import game_level
from conventions.sets.exact import HandSet, in_suit, of_suit
from conventions.sets.fits import FIT, SHORT_FIT, likely_suits
from conventions.sets.picture import Picture
from conventions.system import Option, Position

MAX_LAYOUTS = 200


class NoneOrBoth(NamedTuple):
    suit: Suit
    both: float  # The chance of both, given the relayer's cards.
    held: str  # Which of the two the relayer holds.
    teller: str  # As a sentence names that player.

    def __str__(self) -> str:
        symbol = self.suit.symbol
        if self.held:
            card = symbol + self.held
            return f"You hold the {card}, so {self.teller}’s “none or both” there is none."
        if self.both in (0, 1):
            found = f"both the {symbol}A and" if self.both else f"neither the {symbol}A nor"
            return f"With your cards, {self.teller} must have {found} the {symbol}K."
        chance = percent(self.both)
        return f"Your cards do not settle “none or both” in {self.suit.plural}: both is {chance}."


def _scan_leaves_doubt(position: Position) -> bool:
    """Whether the relay's scan has one step for neither and both of the ace and king."""
    states = [each for each in position.agreements if isinstance(each, RelayState)]
    rounds = (each for state in states for each in state.setup.tree.counting.scan.rounds)
    return any(
        each.cards == ACE | KING and (0 in each.passes) == (2 in each.passes) for each in rounds
    )


def none_or_both(position: Position, picture: Picture) -> list[NoneOrBoth]:
    """The suits in which the scan left that doubt, and what the relayer's cards make of it."""
    if position.enquiry is None or picture.partner is None or not picture.size:
        return []
    if not _scan_leaves_doubt(position):
        return []
    teller = position.auction.role(position.enquiry.teller)
    doubts = []
    for suit in SUITS:
        if not any(of_suit(suit, hands.held) >= ACE | KING for hands in picture.sets):
            continue
        # Counted by the cards, since a reading whose scan ended early never names this suit.
        cards = in_suit(suit, ACE | KING)
        both, none = picture.given(HandSet(held=cards)), picture.given(HandSet(denied=cards))
        if Picture(none.sets).size:
            held = ranks_of(picture.partner.cards[suit] & (ACE | KING))
            doubts.append(NoneOrBoth(suit, both.size / (both.size + none.size), held, teller))
    return doubts


def untrue_call(position: Position, relayer: Hand) -> Option:
    """The teller's first call that no hand can make opposite these cards. There must be one."""
    for made in position.explained:
        if made.turn.ours and made.option:
            enquiry = made.position.after(made.turn.call).enquiry
            if enquiry and enquiry.known and not Picture(enquiry.known, relayer).size:
                return made.option
    raise ValueError("every call can be true")


class Fit(NamedTuple):
    trumps: int  # Between the two hands, at the least.
    chance: float


class TrumpRisk(NamedTuple):
    suit: Suit
    fit: Fit | None  # None unless the relayer's hand is known.
    past_game: float
    past_five: float


class Risk(NamedTuple):
    relay: Call
    highest: Call | None  # None if some answer has no room at all.
    past_3nt: float
    trumps: list[TrumpRisk]


def _chances_of_holding(picture: Picture, lengths: Sequence[int]) -> dict[Suit, float]:
    """For each suit, the chance that the teller has at least that suit's length."""
    return {
        suit: sum(chance for shape, chance in picture.shapes if shape[suit] >= lengths[suit])
        for suit in SUITS
    }


def _likely_trumps(picture: Picture) -> dict[Suit, Fit | None]:
    """The likely fits or, without the relayer's hand, the teller's likely suits."""
    if picture.partner is None:
        return dict.fromkeys(likely_suits(_chances_of_holding(picture, (4, 4, 4, 4))))
    for trumps in (FIT, SHORT_FIT):  # With no fit in sight, the seven-card ones are the candidates.
        needed = [trumps - length for length in picture.partner.shape]
        chances = _chances_of_holding(picture, needed)
        if suits := likely_suits(chances):
            return {suit: Fit(trumps, min(chances[suit], 1)) for suit in suits}
    return {}


def risk_of_asking(position: Position, picture: Picture) -> Risk | None:
    """Where the next answer may land.

    None unless the relayer can ask, and no row of a bid table takes hands from the answers.
    """
    relay = position.enquiry.ask if position.enquiry else None
    if relay is None or not picture.size:
        return None
    asked = position.after(relay)
    if asked.enquiry is None or not asked.enquiry.answering:
        return None
    answers = []
    for reading in (r for option in asked.options for r in option.readings if r.picture):
        if not reading.is_chosen:
            continue
        chance = asked.counted_chance(reading, picture.partner)
        if chance is None:
            return None
        answers.append((reading.call, chance))
    no_room = asked.no_room(picture.partner)

    def past(contract: Call) -> float:
        return min(no_room + sum(chance for call, chance in answers if call > contract), 1)

    trumps = [
        TrumpRisk(suit, fit, past(Call.bid(game_level(suit), suit)), past(Call.bid(5, suit)))
        for suit, fit in _likely_trumps(picture).items()
    ]
    highest = None if no_room else max((call for call, chance in answers if chance), default=None)
    return Risk(relay, highest, past(THREE_NOTRUMP), trumps)
