"""Deals that fit an auction, and the odds that they suggest. The opponents' calls are not used."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Seat
from conventions.call import SUITS, Call
from conventions.deals.checking import check_call
from conventions.deals.pairing import ROUNDS, SAMPLE, Hands, Players, apart, fitting_pairs
from conventions.errors import BridgeError
from conventions.hand import BIT, SPOTS, Hand
from conventions.sets.exact import certain_cards, in_suit, of_suit, pack_of
from conventions.system import Explained, Position, System
from conventions.system.inference import Inference
from conventions.system.position import NO_CALL
from conventions.system.reasons import mismatch

__all__ = ["Hands", "NoFit", "NoSuchAnswer", "deal_pairs", "estimated_odds", "full_deals", "misfit"]

THIN = 200  # Fewer hands than this make no estimate.


class NoFit(BridgeError):
    """No deal was found that fits the auction."""


class NoSuchAnswer(NoFit):
    """The auction has an answer to a relay that no truthful hand gives."""


def _is_no_answer(made: Explained) -> bool:
    """Whether it is a bid over a relay that no truthful hand makes."""
    enquiry = made.position.enquiry
    asked = enquiry is not None and enquiry.awaits_answer
    return asked and made.turn.call.is_bid and made.option is None


def misfit(explained: Sequence[Explained], hands: Hands) -> str:
    """The first call that a given hand would not make, and why. Empty if there is none.

    A call with no condition rules out no hand, as it shapes no deal.
    """
    for made in explained:
        if made.seat not in hands:
            continue
        tested = made.option and any(reading.shows for reading in made.option.readings)
        hand, call = hands[made.seat], made.turn.call
        if (tested or _is_no_answer(made)) and (departure := check_call(made.position, hand, call)):
            return f"{departure} {mismatch(made.position, hand, call)}".strip()
    return ""


def _players(position: Position) -> Players:
    return {seat: position.inference(seat).for_dealing() for seat in (WEST, EAST)}


def _known_cards(player: Inference) -> tuple[int, int]:
    return certain_cards(player.known) if player.known else (0, 0)


def _named(hands: Hands, players: Players, rng: Generator) -> dict[Seat, Hand]:
    """Each x becomes a spot: first those that the scan gave the hand, last those it denied."""
    taken, named = sum(map(pack_of, hands.values())), {}
    # Responder chooses first, since the scan may need certain spots to be there or elsewhere.
    for seat in sorted(hands, key=lambda each: not players[each].known):
        wanted, avoided = _known_cards(players[seat])
        avoided |= _known_cards(players[seat.partner])[0]
        cards = list(hands[seat].cards)
        for suit in SUITS:
            free = [bit for bit in BIT.values() if bit & SPOTS & ~of_suit(suit, taken)]
            spots = rng.permutation(free).tolist()
            spots.sort(
                key=lambda b: (not in_suit(suit, b) & wanted, in_suit(suit, b) & avoided > 0)
            )
            cards[suit] |= sum(spots[: hands[seat].unnamed(suit)])
            taken |= in_suit(suit, cards[suit])
        named[seat] = Hand.of_cards(cards)
    return named


def _keeping(
    hands: Hands, explained: Sequence[Explained], players: Players, rng: Generator, count: int
) -> list[Hands]:
    found: list[Hands] = []
    for attempt in range(1, ROUNDS + 1):
        known = _named(hands, players, rng)
        if known != hands and misfit(explained, known):
            continue  # An x has become a card that the calls deny.
        if len(known) == 2:
            return [known] * count
        ((seat, hand),) = known.items()
        batch = players[seat.partner].sample(rng, attempt * SAMPLE, hand)
        wanted = min(count - len(found), len(batch))
        found += [known | {seat.partner: batch.hand(index)} for index in range(wanted)]
        if len(found) == count:
            break
    return found


def deal_pairs(
    system: System, auction: Auction, hands: Hands, rng: Generator, count: int
) -> list[Hands]:
    """Up to so many pairs that fit the auction and keep the given hands.

    Raises NoFit if none is found, or a given hand does not make its calls.
    """
    position = system.position(auction)
    explained = position.explained
    if why := misfit(explained, hands):
        raise NoFit(f"No deal with these cards fits the auction. {why}")
    for made in explained:
        if made.turn.ours and made.seat not in hands and _is_no_answer(made):
            raise NoSuchAnswer(
                f"No truthful hand answers {made.turn.call} after {made.position.auction}, "
                "so none can be dealt."
            )
    players = _players(position)
    if hands:
        found = _keeping(hands, explained, players, rng, count)
    else:
        found = fitting_pairs(players, rng, count)
    if not found:
        opposite = " with the given cards" if hands else ""
        raise NoFit(f"No deal was found that fits {auction}{opposite}.")
    return found


def full_deals(
    system: System, auction: Auction, hands: Hands, rng: Generator, count: int
) -> list[dict[Seat, Hand]]:
    """As `deal_pairs`, with the other cards shared at random between North and South."""
    deals = []
    for pair in deal_pairs(system, auction, hands, rng, count):
        ours = sum(map(pack_of, pair.values()))
        rest = rng.permutation([1 << card for card in range(52) if not ours >> card & 1]).tolist()
        north, south = (
            Hand.of_cards([of_suit(suit, sum(cards)) for suit in SUITS])
            for cards in (rest[:13], rest[13:])
        )
        deals.append({**pair, NORTH: north, SOUTH: south})
    return deals


def estimated_odds(system: System, auction: Auction, hands: Hands) -> dict[Call, float]:
    """How often each next call with a condition is made, from a seeded sample of fitting deals.

    Empty where the sample is too thin, or a given hand does not make its calls.
    """
    position, rng = system.position(auction), np.random.default_rng(0)
    tested = [o.call for o in position.options if any(r.shows for r in o.readings)]
    explained = position.explained
    if not tested or misfit(explained, hands):
        return {}
    players, seat = _players(position), auction.player
    partner = _named({s: h for s, h in hands.items() if s != seat}, players, rng).get(seat.partner)
    batch = players[seat].sample(rng, 4 * SAMPLE, partner)
    weights = np.ones(len(batch))
    # The relay's exact odds assume nothing about opener, and these must add up with them.
    if not partner and players[seat.partner].calls and not position.enquiry:
        weights = apart(batch, players[seat.partner].sample(rng, SAMPLE // 2, None)).sum(axis=1)
    total = weights.sum()
    if not total or total**2 / (weights**2).sum() < THIN:
        return {}
    made = np.bincount(position.choose_all(batch) - NO_CALL, weights, minlength=64) / total
    return {call: float(made[call.rank - NO_CALL]) for call in tested}
