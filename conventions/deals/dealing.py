"""Deals that fit an auction.

`them` is the opponents' system, if it is known. `hands` may hold any of the four seats.
"""

from collections.abc import Iterator, Sequence

from numpy.random import Generator

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST, Auction, Seat
from conventions.call import PASS, SUITS
from conventions.deals.checking import Departure, check_call
from conventions.deals.pairing import ROUNDS, SAMPLE, Hands, Players, fitting_pairs
from conventions.deals.suggested import followed
from conventions.errors import BridgeError
from conventions.hand import BIT, SPOTS, Hand
from conventions.sets.exact import certain_cards, hand_of, in_suit, of_suit, pack_of
from conventions.system import Explained, Position, System
from conventions.system.dealer import deals
from conventions.system.inference import Inference
from conventions.system.seats import have_called, how_read, shown_by_opponents

__all__ = [
    "Hands",
    "NoFit",
    "NoSuchAnswer",
    "NothingShown",
    "all_players_at",
    "check_calls",
    "check_dealable",
    "deal_pairs",
    "full_deals",
    "misfit",
    "name_spots",
    "opponents_matter",
    "players_at",
    "untested",
]


class NoFit(BridgeError):
    """No deal was found that fits the auction."""


class NothingShown(NoFit):
    """The auction's calls have only words."""


class NoSuchAnswer(NoFit):
    """The auction has an answer to a question that no truthful hand gives."""


def _is_no_answer(made: Explained) -> bool:
    """Whether it is a bid over a question that no truthful hand makes."""
    enquiry = made.position.enquiry
    asked = enquiry is not None and enquiry.awaits_answer
    return asked and made.turn.call.is_bid and made.option is None


def _departure(made: Explained, hands: Hands) -> Departure | None:
    """A call with no condition rules out no hand, as it shapes no deal."""
    is_tested = (made.option and made.option.narrows) or _is_no_answer(made)
    if made.turn.ours and made.seat in hands and is_tested:
        return check_call(made.position, hands[made.seat], made.turn.call)
    return None


def misfit(explained: Sequence[Explained], hands: Hands, them: System | None = None) -> str:
    """The first of our calls that a given hand would not make, and why. Empty if there is none.

    A hand makes the call that is suggested for it, even if that is a small lie.
    """
    for made in explained:
        if (departure := _departure(made, hands)) and not followed(made, hands, them):
            return f"{departure} {departure.why}".strip()
    return ""


def untested(position: Position, hands: Hands) -> list[Explained]:
    """An unknown hand's bids and doubles that have no condition or promise. A relay needs none."""
    return [
        made
        for made in position.explained
        if made.turn.ours and made.turn.call != PASS and made.seat not in hands
        if not (made.option and any(r.narrows or r.kind for r in made.option.readings))
    ]


def check_dealable(position: Position, hands: Hands) -> None:
    """Raises NothingShown if an unknown hand has bid, and none of our calls says what it shows."""
    if any(position.inference(seat).calls for seat in (WEST, EAST)):
        return
    for made in untested(position, hands):
        if made.turn.call.is_bid:
            raise NothingShown(
                f"The notes give {made.seat}’s {made.turn.call} no condition or promise, so no "
                "hand can be dealt for it. Type that hand, or add one to the note."
            )


def players_at(position: Position) -> Players:
    """What each of our players has shown, ready for dealing."""
    return {seat: position.inference(seat).for_dealing() for seat in (WEST, EAST)}


def opponents_matter(auction: Auction, hands: Hands, them: System | None) -> bool:
    """Whether anything is known of their cards. Without their system, mere passes say nothing."""
    return them is not None or have_called(auction) or not all(seat.is_ours for seat in hands)


def all_players_at(position: Position, them: System | None) -> Players:
    """What each of the four players has shown, ready for dealing."""
    theirs = {NORTH: Inference(), SOUTH: Inference()}
    if them is not None or have_called(position.auction):
        theirs = shown_by_opponents(position, them)
    return {**players_at(position), **theirs}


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


def _namings(position: Position, hands: Hands, players: Players, rng: Generator) -> Iterator[Hands]:
    """Some tries at naming each x, less those in which one becomes a card that the calls deny."""
    kept = [made for made in position.explained if not _departure(made, hands)]
    for _ in range(ROUNDS):
        known = name_spots(hands, players, rng)
        if known == hands or not any(_departure(made, known) for made in kept):
            yield known


def _our_pairs(position: Position, hands: Hands, rng: Generator, count: int) -> list[Hands]:
    """Up to so many pairs that keep any of our hands, whatever the opponents hold."""
    players = players_at(position)
    if not hands:
        return fitting_pairs(players, rng, count)
    found: list[Hands] = []
    for attempt, known in enumerate(_namings(position, hands, players, rng), 1):
        if len(known) == 2:
            return [known] * count
        ((seat, hand),) = known.items()
        batch = players[seat.partner].sample(rng, attempt * SAMPLE, hand)
        wanted = min(count - len(found), len(batch))
        found += [{**known, seat.partner: batch.hand(index)} for index in range(wanted)]
        if len(found) == count:
            break
    return found


def check_calls(position: Position, hands: Hands, them: System | None) -> None:
    """Raises NoFit if a given hand does not make its calls, or no hand could give an answer."""
    if why := misfit(position.explained, hands, them):
        raise NoFit(f"No deal with these cards fits the auction. {why}")
    for made in position.explained:
        if made.turn.ours and made.seat not in hands and _is_no_answer(made):
            raise NoSuchAnswer(
                f"No truthful hand answers {made.turn.call} after {made.position.auction}, "
                "so none can be dealt."
            )


def _none_found(auction: Auction, hands: Hands, why: str = "") -> NoFit:
    opposite = " with the given cards" if hands else ""
    return NoFit(f"No deal was found that fits {auction}{opposite}. {why}".strip())


def _four_hands(
    position: Position, hands: Hands, rng: Generator, count: int, them: System | None
) -> list[dict[Seat, Hand]]:
    check_calls(position, hands, them)
    players = all_players_at(position, them)
    known = next(_namings(position, hands, players, rng), None)
    found = [] if known is None else deals(players, known, rng, count)
    if not found:
        raise _none_found(position.auction, hands, how_read(position, them, hands))
    return [{seat: deal[seat] for seat in SEATS} for deal in found]


def deal_pairs(
    system: System,
    auction: Auction,
    hands: Hands,
    rng: Generator,
    count: int,
    them: System | None = None,
) -> list[Hands]:
    """Our hands, and any given ones of theirs, from up to so many deals that fit the auction.

    Raises NoFit if none is found, or a given hand of ours does not make its calls.
    """
    position = system.position(auction)
    if opponents_matter(auction, hands, them) and hands.keys() != {WEST, EAST}:
        return [
            {seat: hand for seat, hand in deal.items() if seat.is_ours or seat in hands}
            for deal in _four_hands(position, hands, rng, count, them)
        ]
    check_calls(position, hands, them)
    if found := _our_pairs(position, hands, rng, count):
        return found
    raise _none_found(auction, hands)


def full_deals(
    system: System,
    auction: Auction,
    hands: Hands,
    rng: Generator,
    count: int,
    them: System | None = None,
) -> list[dict[Seat, Hand]]:
    """As `deal_pairs`, with all four hands."""
    if opponents_matter(auction, hands, them):
        return _four_hands(system.position(auction), hands, rng, count, them)
    found = []
    for pair in deal_pairs(system, auction, hands, rng, count):
        ours = sum(map(pack_of, pair.values()))
        rest = rng.permutation([1 << card for card in range(52) if not ours >> card & 1]).tolist()
        north, south = hand_of(sum(rest[:13])), hand_of(sum(rest[13:]))
        found.append({**pair, NORTH: north, SOUTH: south})
    return found
