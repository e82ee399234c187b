"""The contracts that a pair might have reached in place of the one that they did."""

from collections.abc import Sequence
from statistics import fmean

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Contract, Seat
from conventions.call import (
    BIDS,
    DOUBLE,
    MAJORS,
    PASS,
    REDOUBLE,
    SUITS,
    Call,
    Strain,
    Suit,
)
from conventions.deals.checking import check_call
from conventions.deals.dealing import Hands
from conventions.deals.simulation import likely_fits
from conventions.hand import JACK
from conventions.scoring import game_level, is_game
from conventions.sets.fits import FIT, SHORT_FIT
from conventions.system import System

OPENING_HCP = 13  # Nobody passes a board out with so many.
LONG_SUIT = 6


def _length(hands: Hands, suit: Suit, seat: Seat = WEST) -> int:
    """In both hands of that side."""
    return hands[seat].shape[suit] + hands[seat.partner].shape[suit]


def _is_strong(hands: Hands, suit: Suit) -> bool:
    """Whether we hold three of its top four cards."""
    return ((hands[WEST].cards[suit] | hands[EAST].cards[suit]) // JACK).bit_count() >= 3


def _strains(hands: Hands) -> list[Strain]:
    """Notrump, each fit and any strong long suit. With no major fit, a strong seven-card major."""
    suits = [s for s in SUITS if max(hands[WEST].shape[s], hands[EAST].shape[s]) >= LONG_SUIT]
    if all(_length(hands, suit) < FIT for suit in MAJORS):
        suits += [suit for suit in MAJORS if _length(hands, suit) == SHORT_FIT]
    strong = [suit for suit in suits if _is_strong(hands, suit)]
    return list(dict.fromkeys([None, *likely_fits([hands]), *strong]))


def _declarer(auction: Auction, hands: Hands, strain: Strain) -> Seat:
    """Whoever named the strain first, or else has more trumps, or else more points."""
    named = auction.declarer_in(strain)
    if named is not None:
        return named
    return max(
        (WEST, EAST),
        key=lambda seat: (0 if strain is None else hands[seat].shape[strain], hands[seat].hcp),
    )


def _their_last_bid(auction: Auction) -> Contract | None:
    for index, call in reversed(list(enumerate(auction.calls))):
        if call.is_bid and not auction.seat_of(index).is_ours:
            return auction.until(index + 1).contract
    return None


def _due_opening(system: System, auction: Auction, hands: Hands) -> Call:
    """Our opening, if the notes allow it. Else the lower of it and theirs, which may be a pass."""
    opener = auction.opener
    if opener is None or not opener.is_ours:
        return PASS
    position = system.position(auction.until(auction.leading_passes))
    opening = auction.calls[auction.leading_passes]
    departure = check_call(position, hands[opener], opening)
    return opening if departure is None else min(departure.choice.call or PASS, opening)


def _would_stay(contract: Contract, layouts: Sequence[Hands]) -> bool:
    """Whether they would play there, as they would not in a cue bid or an unusual notrump."""
    suit = contract.bid.suit
    if not layouts:
        return False
    if suit is None:
        return fmean(min(deal[contract.declarer].shape) >= 2 for deal in layouts) > 0.5
    lengths = (deal[NORTH].shape[suit] + deal[SOUTH].shape[suit] for deal in layouts)
    return fmean(lengths) >= SHORT_FIT


def _our_bids(strain: Strain, available: Sequence[Call]) -> list[Call]:
    """The cheapest, game and the slams. A fit is seldom found, and left, at the one level."""
    bids = [bid for bid in available if bid.suit == strain and (strain is None or bid.level > 1)]
    return bids[:1] + [bid for bid in bids if bid.level in (game_level(strain), 6, 7)]


def alternatives(
    system: System, auction: Auction, hands: Hands, layouts: Sequence[Hands], given: int = 0
) -> list[Contract | None]:
    """The contract reached, and then the others. None is passing the board out.

    `layouts` are deals that fit the opponents' calls, if any do. The pair had no say in the first
    `given` calls, nor in an opening that their notes allow, so no contract is lower than those.
    """
    reached, theirs = auction.contract, _their_last_bid(auction)
    lowest = max([_due_opening(system, auction, hands), *auction.calls[:given]])
    available = [bid for bid in BIDS if bid >= lowest and (theirs is None or bid > theirs.bid)]
    found = [reached]
    if theirs is None:
        if not lowest.is_bid and all(hands[seat].hcp < OPENING_HCP for seat in (WEST, EAST)):
            found.append(None)
    elif theirs.bid >= lowest and (theirs.bid == auction.last_bid or _would_stay(theirs, layouts)):
        doubled = theirs._replace(doubled=DOUBLE)
        found += [doubled] if auction.until(given).contract == doubled else [theirs, doubled]
    if reached and reached.declarer.is_ours and reached.doubled == REDOUBLE:
        found.append(reached._replace(doubled=DOUBLE))
    for strain in _strains(hands):
        declarer = _declarer(auction, hands, strain)
        bids = _our_bids(strain, available)
        found += [Contract(bid, declarer) for bid in bids if bid != auction.last_bid]
    return list(dict.fromkeys(found))


def alternatives_among(stops: Sequence[Contract], auction: Auction, hands: Hands) -> list[Contract]:
    """The others, for a pair who could have stopped only in these. No two have the same bid."""
    # Nobody goes past 3NT to play a part score, though the notes may let an answer be passed.
    by_bid = {stop.bid: stop for stop in stops if is_game(stop.bid) or stop.bid.level < 4}
    bids = (bid for strain in _strains(hands) for bid in _our_bids(strain, sorted(by_bid)))
    return [by_bid[bid] for bid in bids if bid != auction.last_bid]
