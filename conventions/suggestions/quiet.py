"""The passes that need no working out, which are most of those that the notes leave unsaid."""

from conventions.auction import Auction, Contract
from conventions.call import PASS, STRAINS, SUITS
from conventions.hand import Hand
from conventions.scoring import is_game
from conventions.system import Position
from conventions.system.seats import with_natural_calls

_WEAK_HCP, _OPENING_HCP, _NOTRUMP_HCP, _LONG_SUIT = 10, 12, 15, 6
_NEARLY_HALF = 18  # HCP that the two hands are known to hold. With so many, it may be our deal.
_FIT = 8


def _is_freak(hand: Hand) -> bool:
    longest, second, *_ = sorted(hand.shape, reverse=True)
    return longest > _LONG_SUIT or longest + second > 10


def _is_ordinary(hand: Hand) -> bool:
    return hand.hcp < _NOTRUMP_HCP and not _is_freak(hand)


def _having_only_passed(position: Position, hand: Hand) -> str:
    contract, turns = position.auction.contract, len(position.auction.calls[-2::-2])
    if hand.hcp < _OPENING_HCP and max(hand.shape) < _LONG_SUIT:
        return "With no long suit and no opening values, there is nothing to say."
    if turns > 1 and contract and contract.bid.level > 2:
        return "You and partner have both passed, and it is too high to come in now."
    if turns and contract and contract.bid.level > 1 and _is_ordinary(hand):
        return "Partner has passed, and this hand is not enough to come in alone."
    return ""


def _declaring(position: Position, contract: Contract) -> str:
    ours, bid = position.auction.calls[-2::-2], contract.bid
    if contract.doubled:
        has_fit = bid.suit in position.system.shown.named(position.auction).supported
        return "Running would only raise the price." if has_fit or bid.level > 3 else ""
    if is_game(bid) and ours[0] == bid and any(call.is_bid for call in ours[1::2]):
        return f"Partner has heard your bidding, and chosen {bid}."
    return ""


def _has_pre_empted(auction: Auction, hand: Hand) -> bool:
    """Whether the player's first call but a pass was a jump in a long suit, with a weak hand."""
    calls = auction.calls
    turns = (at for at in range(len(calls) % 4, len(calls), 4) if calls[at] != PASS)
    first = next(turns, None)
    if first is None or (suit := calls[first].suit) is None:
        return False
    below = max((call.rank for call in calls[:first] if call.is_bid), default=-1)
    is_jump = calls[first].rank - below > len(STRAINS)
    return is_jump and hand.hcp <= _WEAK_HCP and hand.shape[suit] >= _LONG_SUIT


def _defending(position: Position, hand: Hand, contract: Contract) -> str:
    auction, bid = position.auction, contract.bid
    if auction.calls[-2::-2][:2] == (PASS, PASS) and bid.level > 2:
        return "You and partner have both said all that you had to."
    if _has_pre_empted(auction, hand):
        return "Your pre-empt has shown this hand, so leave the rest to partner."
    if _is_freak(hand):
        return ""
    if bid.suit is None:
        has_nothing = hand.hcp < _NOTRUMP_HCP and max(hand.shape) < _LONG_SUIT
        return "With no long suit, defend their notrump." if has_nothing else ""
    if bid.level == 1 or position.enquiry:  # The ranges below leave out a relay's answers.
        return ""
    partner = with_natural_calls(position, auction.player.partner).ranges
    if partner is None or hand.hcp + partner.hcp[0] >= _NEARLY_HALF:
        return ""
    weak = "Your side has not shown half the points"
    if hand.shape[bid.suit] >= (2 if is_game(bid) else 3):
        return f"{weak}, and you are not short in their suit."
    fit = max(hand.shape[suit] + partner.lengths[suit][0] for suit in SUITS if suit != bid.suit)
    is_shapely = max(hand.shape) >= _LONG_SUIT or min(hand.shape) < 2
    is_very_weak = hand.hcp + partner.hcp[0] < _OPENING_HCP
    if fit < _FIT and (not is_shapely or is_very_weak):
        return f"{weak}, or a fit."
    if fit <= _FIT and bid.level > 2 and _is_ordinary(hand) and partner.hcp[0] < _OPENING_HCP:
        return f"{weak}, or the trumps to compete so high."
    return ""


def plain_pass(position: Position, hand: Hand) -> str:
    """Why a player would pass here, or "" if that takes judgement. It must be free to pass."""
    auction, options = position.auction, position.agreed_options
    if [option.call for option in options] == [PASS] and not options[0].narrows:
        return "The notes have no other call here."
    contract, ours = auction.contract, auction.calls[-2::-2]
    if all(call == PASS for call in ours) and (why := _having_only_passed(position, hand)):
        return why
    if contract is None or options or not ours:
        return ""
    if contract.declarer.is_ours:
        return _declaring(position, contract)
    return _defending(position, hand, contract)
