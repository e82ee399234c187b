"""Deals for "Place the contract": a mix in which the relayer's choice matters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from conventions.auction import EAST, WEST, Auction
from conventions.call import STRAINS, Call
from conventions.deals.bidding import next_call
from conventions.deals.dealing import Hands, NoFit, deal_pairs
from conventions.drills.place_contract import PlaceTheContract
from conventions.drills.targets import any_target, pick
from conventions.scoring import game_level
from conventions.sets.batch import Batch
from conventions.suggestions.relayer import has_room_for_shape, routes
from conventions.system import Position, System
from conventions.tricks.features import TwoHands
from conventions.tricks.prospects import Prospects

TRIES = 6
DEALS = 24  # For each try.
# Points, on average. A slam that is this little behind game is one that players are tempted by,
_TEMPTING = 350
_CLOSE = 120  # and so is a game that is this little behind the best.
_POOR_GAME = 100  # A game that scores less is no better than a part-score.


class Theme(Enum):
    """What there is to get right on a deal."""

    SLAM = auto()
    STAYING_OUT = auto()
    CHOICE_OF_GAMES = auto()
    GAME = auto()


def themes_of(pairs: Sequence[Hands], *, vulnerable: bool) -> list[Theme | None]:
    """By the trick estimate for each pair of hands. None where they are not worth a game."""
    west, east = (Batch.of(pair[seat] for pair in pairs) for seat in (WEST, EAST))
    prospects = Prospects(TwoHands(west, east), vulnerable=vulnerable)
    games = np.sort([prospects.scores(Call.bid(game_level(s), s)) for s in STRAINS], axis=0)
    slams = np.max([prospects.scores(Call.bid(6, strain)) for strain in STRAINS], axis=0)
    return list(map(_theme, games[-1], games[-2], slams))


def _theme(game: float, second_game: float, slam: float) -> Theme | None:
    if game < _POOR_GAME:
        return None
    if slam > game:
        return Theme.SLAM
    if slam > game - _TEMPTING:
        return Theme.STAYING_OUT
    return Theme.CHOICE_OF_GAMES if second_game > game - _CLOSE else Theme.GAME


def _is_decision(position: Position) -> bool:
    """Whether the relayer, who is to call, has a reason to do anything but ask."""
    assert position.enquiry is not None
    if position.enquiry.ask is None:
        return True
    return not has_room_for_shape(position) and bool(routes(position))


def first_decision(system: System, start: Auction, hands: Hands) -> PlaceTheContract | None:
    """The deal, relayed as far as a real choice. None if either hand leaves the relay first."""
    position = system.position(start)
    while (enquiry := position.enquiry) and enquiry.is_asking:
        auction, call = position.auction, next_call(position, hands)
        if auction.player == enquiry.asker:
            if call not in (None, enquiry.ask):
                return None
            if _is_decision(position):
                return PlaceTheContract(system, auction, hands, enquiry.asker, len(auction.calls))
        if call is None:
            return None
        position = position.after(call)
    return None


def _batches(
    system: System, start: Auction, rng: Generator, *, evenly: bool
) -> Iterator[Sequence[Hands]]:
    for _ in range(TRIES):
        aim = any_target(system, start, rng, enquiry_only=True) if evenly else None
        with suppress(NoFit):
            yield deal_pairs(system, aim.after if aim else start, {}, rng, DEALS)


def deal_to_place(
    system: System, start: Auction, rng: Generator, *, evenly: bool = False
) -> PlaceTheContract | None:
    """A deal on a theme picked at random or, failing that, any game, or any deal at all.

    `start` is within a relay. `evenly` brings up the teller's rare branches as often as the rest.
    """
    wanted = pick(list(Theme), rng)
    others: list[tuple[Theme | None, Hands]] = []
    for pairs in _batches(system, start, rng, evenly=evenly):
        for theme, hands in zip(themes_of(pairs, vulnerable=start.vul.we), pairs, strict=True):
            if theme is not wanted:
                others.append((theme, hands))
            elif found := first_decision(system, start, hands):
                return found
    others.sort(key=lambda other: other[0] is None)
    return next(filter(None, (first_decision(system, start, hands) for _, hands in others)), None)
