"""Deals that fit an auction. The opponents' calls are not used."""

from collections.abc import Sequence

from numpy.random import Generator

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Seat
from conventions.call import SUITS
from conventions.deals.checking import check_call
from conventions.deals.pairing import ROUNDS, SAMPLE, Hands, Players, fitting_pairs
from conventions.errors import BridgeError
from conventions.hand import BIT, SPOTS, Hand
from conventions.sets.exact import certain_cards, in_suit, of_suit, pack_of
from conventions.system import Explained, Position, System
from conventions.system.inference import Inference

__all__ = [
    "Hands",
    "NoFit",
    "NoSuchAnswer",
    "check_dealable",
    "deal_pairs",
    "full_deals",
    "misfit",
    "name_spots",
    "players_at",
    "untested",
]


class NoFit(BridgeError):
    """No deal was found that fits the auction."""


class NoSuchAnswer(NoFit):
    """The auction has an answer to a question that no truthful hand gives."""


def _is_no_answer(made: Explained) -> bool:
    """Whether it is a bid over a question that no truthful hand makes."""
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
        if (made.option and made.option.narrows) or _is_no_answer(made):
            departure = check_call(made.position, hands[made.seat], made.turn.call)
            if departure:
                return f"{departure} {departure.why}".strip()
    return ""


def untested(position: Position, hands: Hands) -> list[Explained]:
    """The bids of an unknown hand that the notes give no condition. A relay needs none."""
    return [
        made
        for made in position.explained
        if made.turn.ours and made.turn.call.is_bid and made.seat not in hands
        if not (made.option and any(r.narrows or r.kind for r in made.option.readings))
    ]


def check_dealable(position: Position, hands: Hands) -> None:
    """Raises NoFit if an unknown hand has bid, but shown nothing that it could be dealt by."""
    for made in untested(position, hands):
        if not position.inference(made.seat).calls:
            raise NoFit(
                f"The notes give {made.seat}’s {made.turn.call} no condition, so no hand can "
                "be dealt for it. Type that hand, or add a condition to the note."
            )


def players_at(position: Position) -> Players:
    """What each of our players has shown, ready for dealing."""
    return {seat: position.inference(seat).for_dealing() for seat in (WEST, EAST)}


def _known_cards(player: Inference) -> tuple[int, int]:
    return certain_cards(player.known) if player.known else (0, 0)


def name_spots(hands: Hands, players: Players, rng: Generator) -> dict[Seat, Hand]:
    """The hands with a spot for each x: first those that the scan showed, last those it denied."""
    taken, named = sum(map(pack_of, hands.values())), {}
    # The teller chooses first, since the scan may need certain spots to be there or elsewhere.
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
    """Up to so many pairs that keep the one or two given hands."""
    found: list[Hands] = []
    for attempt in range(1, ROUNDS + 1):
        known = name_spots(hands, players, rng)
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
    players = players_at(position)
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
