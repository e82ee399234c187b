"""The passes that need no working out, which are most of those that the notes leave unsaid."""

from conventions.call import DOUBLE, PASS
from conventions.hand import Hand
from conventions.scoring import is_game
from conventions.system import Position

_OPENING_HCP, _LONG_SUIT = 12, 6


def plain_pass(position: Position, hand: Hand) -> str:
    """Why any player would pass here, or "" if that takes judgement. It must be free to pass."""
    options, contract = position.agreed_options, position.auction.contract
    if [option.call for option in options] == [PASS] and not options[0].narrows:
        return "The notes have no other call here."
    ours, longest = position.auction.calls[-2::-2], max(hand.shape)
    if all(call == PASS for call in ours):
        if hand.hcp < _OPENING_HCP and longest < _LONG_SUIT:
            return "With no long suit and no opening values, there is nothing to say."
        if len(ours) > 1 and contract and contract.bid.level > 2:
            return "You and partner have both passed, and it is too high to come in now."
    if contract is None or options or not ours:
        return ""
    if contract.declarer.is_ours:
        theirs = position.auction.calls[-1::-2]
        if contract.doubled and contract.bid.level > 3 and theirs.count(DOUBLE) > 1:
            return "Running again would only raise the price."
        has_bid = any(call.is_bid for call in ours[1::2])
        is_partners = ours[0] == contract.bid
        if is_game(contract.bid) and is_partners and has_bid and not contract.doubled:
            return f"Partner has heard your bidding, and chosen {contract.bid}."
    elif ours[:2] == (PASS, PASS) and contract.bid.level > 2:
        return "You and partner have both said all that you had to."
    return ""
