"""Boards as they come, and what every way of dealing a set shares.

A dealt pair sits North-South.
"""

from collections.abc import Iterator, Mapping, Sized
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST, Auction, Seat
from conventions.bidding import Bidding
from conventions.board import usual_dealer, usual_vulnerable
from conventions.call import BIDS, DOUBLE, PASS, SUITS
from conventions.condition import read_condition
from conventions.hand import Hand
from conventions.suggestions.openings import MUST_OPEN, has_an_opening
from conventions.suggestions.promised import best_kept
from conventions.system import Inference, Position, System
from conventions.system.dealer import Deals, batch_of
from conventions.system.natural import natural_reading
from conventions.together.turns import Dealt
from conventions.tricks.estimate import mean_tricks
from conventions.tricks.features import TwoHands

OUR_SHARE = 20  # With fewer HCP than this, opponents who could speak would own the board.
SLAM_HCP, SLAM_TRICKS = 27, 11.3  # Short of twelve tricks, so that some boards belong in game.
_OPENINGS_TRIED, _MOST_UNOPENED = 100, 10  # Hands.
_SHUFFLED_AT_ONCE = 1000
_MOST_PASSED_OVER = 50  # In search of a board that the notes open.


class BoardSet(NamedTuple):
    title: str
    boards: list[Dealt]
    remarks: tuple[str, ...] = ()  # What whoever asked for it should know. They name no card.
    caveats: tuple[str, ...] = ()  # What both players should know. Nor do these.


def too_few(boards: Sized, count: int) -> tuple[str, ...]:
    """The remark for a set that is short of the count."""
    if len(boards) == count:
        return ()
    return (f"Such deals are hard to find, so the set has {len(boards)} of the {count} boards.",)


def too_few_openings(system: System) -> tuple[str, ...]:
    """The caveat for notes in which the system often finds no opening that fits a sound hand."""
    position = system.position(Auction())
    sound = Inference().meeting(read_condition(f"hcp {MUST_OPEN}+")).trawl(_OPENINGS_TRIED)
    hands = map(sound.hand, range(len(sound)))
    if sum(not has_an_opening(position, hand) for hand in hands) <= _MOST_UNOPENED:
        return ()
    return ("The notes have too few openings for the system to be a good partner on these boards.",)


def turned(dealt: Dealt, places: int) -> Dealt:
    """The same board with everyone moved so many seats clockwise."""
    start = dealt.start
    vulnerable = frozenset(seat.after(places) for seat in start.vulnerable)
    return replace(
        dealt,
        start=Bidding(start.dealer.after(places), vulnerable, start.calls),
        hands={seat.after(places): hand for seat, hand in dealt.hands.items()},
    )


def usual_start(number: int) -> Bidding:
    """The dealer and vulnerability that go with a board's number."""
    dealer = usual_dealer(number)
    assert dealer is not None
    return Bidding(dealer, usual_vulnerable(number))


def acts(position: Position, hand: Hand) -> bool:
    """Whether the hand does more than pass: by the notes or, where they do not say, naturally.

    It only tells lively boards from dull ones, for which a suggestion would be too slow.
    """
    if call := position.choose(hand).call:
        return call != PASS
    if reading := best_kept(position, hand):
        return reading.call != PASS
    auction = position.auction
    cheapest = islice(filter(auction.allows, BIDS), 5)
    calls = [*cheapest, *filter(auction.allows, [DOUBLE])]
    readings = (natural_reading(auction.calls, call) for call in calls)
    return position.is_forced or any(each and each.allows(hand) for each in readings)


def we_act(system: System, auction: Auction, hands: Mapping[Seat, Hand]) -> bool:
    """Whether West or East would do more than pass from here, if the opponents only pass."""
    while not auction.finished:
        if acts(system.position(auction), hands[auction.player]):
            return True
        auction = auction.then(PASS)
    return False


def _shuffled(rng: Generator) -> Deals:
    packs = np.tile(1 << np.arange(52, dtype=np.int64), (_SHUFFLED_AT_ONCE, 1))
    hands = rng.permuted(packs, axis=1).reshape(-1, 4, 13).sum(axis=2)
    return {seat: batch_of(hands[:, seat]) for seat in SEATS}


def _deals(rng: Generator, hcp: int = 0, tricks: float = 0) -> Iterator[dict[Seat, Hand]]:
    """Deals without end, on which North-South have so many points and so many likely tricks."""
    while True:
        deals = _shuffled(rng)
        ours = TwoHands(deals[NORTH], deals[SOUTH])
        is_wanted = ours.hcp >= hcp
        if tricks:
            by_strain = [mean_tricks(ours, strain) for strain in (*SUITS, None)]
            is_wanted &= np.max(by_strain, axis=0) >= tricks
        for index in np.flatnonzero(is_wanted).tolist():
            yield {seat: deals[seat].hand(index) for seat in SEATS}


def _as_they_come(deals: Iterator[dict[Seat, Hand]], count: int) -> list[Dealt]:
    return [Dealt(usual_start(number), next(deals)) for number in range(1, count + 1)]


def random_boards(count: int, rng: Generator) -> BoardSet:
    """Any deals at all, for opponents who bid."""
    return BoardSet("Random boards", _as_they_come(_deals(rng), count))


def slam_boards(count: int, rng: Generator) -> BoardSet:
    """Deals on which a slam is worth a look. Not every one should be bid."""
    return BoardSet("Slam-going boards", _as_they_come(_deals(rng, SLAM_HCP, SLAM_TRICKS), count))


def our_boards(system: System, count: int, rng: Generator) -> BoardSet:
    """Random deals for silent opponents: we have half of the points or more, and would open."""
    deals, boards = _deals(rng, OUR_SHARE), []
    for number in range(1, count + 1):
        start = usual_start(number)
        first = start.dealer if start.dealer in (NORTH, SOUTH) else start.dealer.after()
        for hands in islice(deals, _MOST_PASSED_OVER):
            ours = {WEST: hands[first], EAST: hands[first.partner]}
            if we_act(system, start.seen_by(first), ours):
                break
        boards.append(Dealt(start, hands))
    return BoardSet("Random boards for our side", boards)
