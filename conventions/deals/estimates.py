"""The odds of the next calls, sampled where they cannot be counted."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conventions.call import CALLS, Call
from conventions.deals.dealing import (
    all_players_at,
    misfit,
    name_spots,
    opponents_matter,
    players_at,
)
from conventions.deals.pairing import SAMPLE, Hands
from conventions.hand import Hand
from conventions.sets.batch import Batch
from conventions.system import Option, Position, System
from conventions.system.dealer import apart, batch_of, hauls, packs_of
from conventions.system.inference import cells_making
from conventions.system.position import NO_CALL
from conventions.system.seats import have_called

THIN = 200  # Fewer hands than this make no estimate.
ENOUGH = 1500  # So many end the dealing of four hands,
MOST_HAULS = 5  # and so many rounds.

Shares = NDArray[np.float64] | None


def is_sampled(position: Position, option: Option, partner: Hand | None) -> bool:
    """Whether a call's odds come from dealing. A count cannot allow for the opponents' calls."""
    is_contested_relay = _has_exact_odds(position) and have_called(position.auction)
    if is_contested_relay and position.chance(*option.readings, partner=partner):
        return option.is_tested
    return position.can_estimate(option, partner)


def estimates(position: Position, hands: Hands, them: System | None = None) -> dict[Call, float]:
    """Sampled odds for the next calls that have no exact ones, or none that fit the opponents."""
    partner = hands.get(position.auction.player.partner)
    wanted = [option.call for option in position.options if is_sampled(position, option, partner)]
    if not wanted:
        return {}
    odds = estimated_odds(position, hands, them)
    return {call: odds[call] for call in wanted if call in odds}


def ruled_out(position: Position, calls: Iterable[Call]) -> set[Call]:
    """Those of these calls that no hand makes, given the player's earlier calls and the rows."""
    held = position.inference(position.auction.player).cells
    return {call for call in calls if not held & cells_making(position.tried_for(call))}


def estimated_odds(
    position: Position, hands: Hands, them: System | None = None
) -> dict[Call, float]:
    """How often each next call with a condition is made, from a seeded sample of fitting deals.

    Empty where the sample is too thin, or a given hand does not make its calls.
    """
    tested = [option.call for option in position.options if option.is_tested]
    if not tested or misfit(position.explained, hands, them):
        return {}
    is_beside_counts = _has_exact_odds(position) and not have_called(position.auction)
    if opponents_matter(position.auction, hands, them) and not is_beside_counts:
        batch, shares = _dealt_at_table(position, hands, them)
    else:
        batch, shares = dealt_at(position, hands)
    if shares is None:
        return {}
    made = np.bincount(position.choose_all(batch) - NO_CALL, shares, len(CALLS) - NO_CALL)
    return {call: float(made[call.rank - NO_CALL]) for call in tested}


def _has_exact_odds(position: Position) -> bool:
    """An enquiry's exact odds assume nothing of the other hands, so its estimates may not."""
    return position.enquiry is not None and not position.enquiry.is_rough


def _worth(weights: NDArray[Any]) -> float:
    """In hands. Unequal weights make a sample worth fewer than it has."""
    return float(weights.sum() ** 2 / (weights**2).sum()) if weights.any() else 0


def _dealt_at_table(position: Position, hands: Hands, them: System | None) -> tuple[Batch, Shares]:
    """As `dealt_at`, from deals in which the opponents make their calls too."""
    rng = np.random.default_rng(0)
    players, seat = all_players_at(position, them), position.auction.player
    others = name_spots({s: hand for s, hand in hands.items() if s != seat}, players, rng)
    dealt, worth = [np.zeros(0, dtype=np.int64)], 0.0
    for haul in islice(hauls(players, others, rng), MOST_HAULS):
        dealt.append(haul.packs[seat])
        worth += min((_worth(np.bincount(each)) for each in haul.draws), default=haul.size)
        if worth >= ENOUGH:
            break
    packs, times = np.unique(np.concatenate(dealt), return_counts=True)
    return batch_of(packs), times / times.sum() if worth >= THIN else None


def dealt_at(position: Position, hands: Hands) -> tuple[Batch, Shares]:
    """A seeded sample of the hands that can be next to call, and each one's share of the deals.

    Only our own calls count. There are no shares if the sample is too thin.
    """
    rng = np.random.default_rng(0)
    players, seat = players_at(position), position.auction.player
    others = {other: hand for other, hand in hands.items() if other == seat.partner}
    partner = name_spots(others, players, rng).get(seat.partner)
    batch = players[seat].sample(rng, 4 * SAMPLE, partner)
    weights = np.ones(len(batch))
    if not partner and players[seat.partner].calls and not _has_exact_odds(position):
        partners = players[seat.partner].sample(rng, SAMPLE // 2, None)
        fitting, _ = apart(packs_of(batch), packs_of(partners))
        weights = np.bincount(fitting, minlength=len(batch)).astype(float)
    return batch, weights / weights.sum() if _worth(weights) >= THIN else None
