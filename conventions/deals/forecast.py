"""Which contract, with no solver: how the sensible ones fare by the estimate of tricks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conventions.auction import EAST, WEST, Auction, Contract
from conventions.call import Strain, Suit
from conventions.deals.dealing import Hands, deal_pairs
from conventions.deals.simulation import likely_fits, sensible_contracts
from conventions.scoring import score, tricks_needed
from conventions.sets.batch import Batch
from conventions.system import System
from conventions.tricks.features import TwoHands
from conventions.tricks.prospects import Prospects

DEALS = 200


class Outlook(NamedTuple):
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
        """To a tenth, and never certain."""
        tenths = round(10 * self.chance)
        return {0: "<10%", 10: ">90%"}.get(tenths, f"≈{10 * tenths}%")

    @property
    def rough_score(self) -> str:
        """To 50 points."""
        points = 50 * round(self.score / 50)
        return f"≈{points:+}".replace("-", "−") if points else "≈0"


@dataclass(frozen=True)
class Forecast:
    fits: Sequence[Suit]
    chances: Mapping[Strain, Sequence[float]]  # Of 0, 1, … 13 tricks.
    deals: int

    def outlook(self, contract: Contract, *, vulnerable: bool) -> Outlook:
        chances = np.array(self.chances[contract.bid.suit])
        scores = [score(contract, tricks, vulnerable) for tricks in range(14)]
        made = chances[tricks_needed(contract) :].sum()
        return Outlook(contract, *map(float, (chances @ np.arange(14), made, chances @ scores)))

    def outlooks(self, auction: Auction) -> list[Outlook]:
        """How each sensible contract fares, the best expected score first."""
        contracts = sensible_contracts(auction, self.fits)
        found = [self.outlook(contract, vulnerable=auction.vul.we) for contract in contracts]
        return sorted(found, key=lambda each: -each.score)


def forecast(
    system: System, auction: Auction, hands: Hands, them: System | None = None
) -> Forecast:
    """From deals that fit the auction, which are the same every time. Raises NoFit."""
    pairs = deal_pairs(system, auction, hands, np.random.default_rng(0), DEALS, them)
    fits = likely_fits(pairs)
    west, east = (Batch.of(pair[seat] for pair in pairs) for seat in (WEST, EAST))
    ours = Prospects(TwoHands(west, east), vulnerable=auction.vul.we)
    strains = dict.fromkeys(contract.bid.suit for contract in sensible_contracts(auction, fits))
    chances = {strain: ours.trick_chances(strain).round(4).tolist() for strain in strains}
    return Forecast(fits, chances, len(pairs))
