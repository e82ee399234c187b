"""Which contract, with no solver: how the sensible ones fare by the estimate of tricks."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Contract
from conventions.call import Suit
from conventions.deals.dealing import Hands, NoFit, deal_pairs, full_deals
from conventions.deals.simulation import (
    Play,
    defences,
    likely_fits,
    our_scores,
    play_of,
    sensible_contracts,
    successes,
)
from conventions.sets.batch import Batch
from conventions.system import System
from conventions.tricks.features import TwoHands
from conventions.tricks.prospects import Prospects

DEALS = 200


def rough_chance(chance: float) -> str:
    """To a tenth, and never certain."""
    tenths = round(10 * chance)
    return {0: "<10%", 10: ">90%"}.get(tenths, f"≈{10 * tenths}%")


class Outlook(NamedTuple):
    """From our side: where we defend, the tricks are ours and the chance is of beating it."""

    contract: Contract
    tricks: float
    chance: float
    score: float

    @property
    def rough_tricks(self) -> str:
        """To half a trick."""
        whole, half = divmod(round(2 * self.tricks), 2)
        return f"{whole}{'½' * half}"

    @property
    def rough_chance(self) -> str:
        return rough_chance(self.chance)

    @property
    def rough_score(self) -> str:
        """To 50 points."""
        points = 50 * round(self.score / 50)
        return f"≈{points:+}".replace("-", "−") if points else "≈0"


@dataclass(frozen=True)
class Forecast:
    fits: Sequence[Suit]
    chances: Mapping[Play, Sequence[float]]  # That declarer takes 0, 1, … 13 tricks.
    deals: int

    def _outlook(self, contract: Contract, auction: Auction) -> Outlook:
        chances = np.array(self.chances[play_of(contract)])
        declarers = float(chances @ np.arange(14))
        return Outlook(
            contract,
            tricks=declarers if contract.declarer.is_ours else 13 - declarers,
            chance=float(chances[successes(contract)].sum()),
            score=float(chances @ our_scores(contract, auction)),
        )

    def outlooks(self, auction: Auction) -> list[Outlook]:
        """How each sensible contract fares, the best expected score first."""
        found = [
            self._outlook(contract, auction)
            for contract in sensible_contracts(auction, self.fits)
            if play_of(contract) in self.chances
        ]
        return sorted(found, key=lambda each: -each.score)


def _deals(system: System, auction: Auction, hands: Hands, them: System | None) -> Sequence[Hands]:
    """Our hands and, where we may defend, theirs too if any fit their calls."""
    rng = np.random.default_rng(0)
    if defences(auction):
        with suppress(NoFit):
            return full_deals(system, auction, hands, rng, DEALS, them)
    return deal_pairs(system, auction, hands, rng, DEALS, them)


def estimated_tricks(deals: Sequence[Hands], plays: Collection[Play]) -> dict[Play, list[float]]:
    """The chances that declarer takes 0, 1, … 13 tricks, where the deals have that side's hands."""
    chances = {}
    for side in ((WEST, EAST), (NORTH, SOUTH)):
        if all(seat in deals[0] for seat in side):
            one, other = (Batch.of(deal[seat] for deal in deals) for seat in side)
            prospects = Prospects(TwoHands(one, other), vulnerable=False)  # No score is asked for.
            for strain, declarer in plays:
                if declarer in side:
                    chances[strain, declarer] = prospects.trick_chances(strain).round(4).tolist()
    return chances


def forecast(
    system: System, auction: Auction, hands: Hands, them: System | None = None
) -> Forecast:
    """From deals that fit the auction, which are the same every time. Raises NoFit.

    Their contract is left out if both our hands are given, and no hands of theirs fit.
    """
    deals = _deals(system, auction, hands, them)
    fits = likely_fits(deals)
    plays = dict.fromkeys(map(play_of, sensible_contracts(auction, fits)))
    return Forecast(fits, estimated_tricks(deals, plays), len(deals))
