"""The odds of the next calls, sampled where they cannot be counted."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from conventions.call import CALLS, Call
from conventions.deals.dealing import misfit, name_spots, players_at
from conventions.deals.pairing import SAMPLE, Hands, apart
from conventions.sets.batch import Batch
from conventions.system import Position
from conventions.system.inference import cells_making
from conventions.system.position import NO_CALL

THIN = 200  # Fewer hands than this make no estimate.


def estimates(position: Position, hands: Hands) -> dict[Call, float]:
    """Sampled odds for the next calls that have no exact ones."""
    partner = hands.get(position.auction.player.partner)
    wanted = [option.call for option in position.options if position.can_estimate(option, partner)]
    if not wanted:
        return {}
    odds = estimated_odds(position, hands)
    return {call: odds[call] for call in wanted if call in odds}


def ruled_out(position: Position, calls: Iterable[Call]) -> set[Call]:
    """Those of these calls that no hand makes, given the player's earlier calls and the rows."""
    held = position.inference(position.auction.player).cells
    return {call for call in calls if not held & cells_making(position.tried_for(call))}


def estimated_odds(position: Position, hands: Hands) -> dict[Call, float]:
    """How often each next call with a condition is made, from a seeded sample of fitting deals.

    Empty where the sample is too thin, or a given hand does not make its calls.
    """
    tested = [option.call for option in position.options if option.is_tested]
    if not tested or misfit(position.explained, hands):
        return {}
    batch, shares = dealt_at(position, hands)
    if shares is None:
        return {}
    made = np.bincount(position.choose_all(batch) - NO_CALL, shares, len(CALLS) - NO_CALL)
    return {call: float(made[call.rank - NO_CALL]) for call in tested}


def dealt_at(position: Position, hands: Hands) -> tuple[Batch, NDArray[np.float64] | None]:
    """A seeded sample of the hands that can be next to call, and each one's share of the deals.

    There are no shares if the sample is too thin.
    """
    rng = np.random.default_rng(0)
    players, seat = players_at(position), position.auction.player
    others = {other: hand for other, hand in hands.items() if other != seat}
    partner = name_spots(others, players, rng).get(seat.partner)
    batch = players[seat].sample(rng, 4 * SAMPLE, partner)
    weights = np.ones(len(batch))
    # An enquiry's exact odds assume nothing about the asker, and these must add up with them.
    has_exact_odds = position.enquiry is not None and not position.enquiry.is_rough
    if not partner and players[seat.partner].calls and not has_exact_odds:
        weights = apart(batch, players[seat.partner].sample(rng, SAMPLE // 2, None)).sum(axis=1)
    total = weights.sum()
    # Unequal weights make a sample worth fewer hands than it has.
    if not total or total**2 / (weights**2).sum() < THIN:
        return batch, None
    return batch, weights / total
