"""The replies to a transfer, Stayman or a relay that notes leave out, as going without saying."""

from typing import NamedTuple

from conventions.call import BIDS, CLUBS, DIAMONDS, HEARTS, PASS, SPADES, Call, Suit
from conventions.condition import ANY_HAND, Condition, read_condition
from conventions.hand import Hand
from conventions.suggestions.misfit import is_left_to_judgement
from conventions.suggestions.suggestion import Suggestion
from conventions.system import Position
from conventions.words.naturalness import is_transfer, suits_in
from conventions.words.phrases import is_stayman, only_relays


class Reply(NamedTuple):
    does: str
    hands: Condition
    is_natural: bool = True


_WEAK_TWO_HCP, _WEAK_TWO_CARDS = 10, 6
_COMPLETION = Reply("completes the transfer", ANY_HAND)
_TO_STAYMAN = {
    DIAMONDS: Reply("denies a four-card major", read_condition("S 0-3, H 0-3"), is_natural=False),
    HEARTS: Reply("shows four hearts", read_condition("H 4+")),
    SPADES: Reply("shows four spades", read_condition("S 4+, H 0-3")),
}


def _by_suit(position: Position) -> dict[Suit, Reply]:
    sequence = position.auction.sequence
    if not sequence or not sequence[-1].ours:
        return {}
    call, option = sequence[-1].call, position.explained[-1].option
    if option is None or not call.is_bid or not is_left_to_judgement(option):
        return {}
    if is_transfer(option.meaning):
        suits = suits_in(option.meaning, call)
        return {suits[0]: _COMPLETION} if len(suits) == 1 and call.suit not in suits else {}
    is_plain = is_stayman(option.meaning) and call.suit == CLUBS
    return _TO_STAYMAN if is_plain and not position.agreed_options else {}


def unlisted_replies(position: Position) -> dict[Call, Reply]:
    """To partner's last call. None is a call that the notes have a row for."""
    replies = {}
    for suit, reply in _by_suit(position).items():
        bid = next((b for b in BIDS if b.suit == suit and position.auction.allows(b)), None)
        if bid and position.option(bid) is None:
            replies[bid] = reply
    return replies


def _is_relayed_into_own_suit(position: Position, hand: Hand) -> bool:
    """As when a Multi is a weak two in hearts, and partner bids 2♥."""
    sequence = position.auction.sequence
    if [(turn.ours, turn.call.level) for turn in sequence] != [(True, 2)] * 2 or position.is_forced:
        return False
    suit, option = sequence[-1].call.suit, position.explained[-1].option
    if suit is None or option is None or not only_relays(option.meaning):
        return False
    return hand.hcp <= _WEAK_TWO_HCP and hand.shape[suit] >= _WEAK_TWO_CARDS


def unlisted_answer(position: Position, hand: Hand) -> Suggestion | None:
    if _is_relayed_into_own_suit(position, hand):
        return Suggestion(PASS, "Partner’s relay is in the suit of this weak two, so most pass.")
    for call, reply in unlisted_replies(position).items():
        if reply.hands.allows(hand):
            return Suggestion(call, f"The notes have no row for {call}. For most it {reply.does}.")
    return None
