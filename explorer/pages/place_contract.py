"""What the pages of "Place the contract" show: a turn of the relayer's, and the outcome."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from conventions.auction import Seat
from conventions.call import BIDS, PASS, Call
from conventions.deals.placing import Placing
from conventions.drills.place_contract import Offer, PlaceTheContract, Use
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.scoring import game_level
from conventions.summary import summary_of_made
from conventions.wording import listed
from explorer.location import Location
from explorer.pages.decoder import DecoderPanels
from explorer.pages.placing import Carried


class Said(NamedTuple):
    call: Call
    meaning: str
    is_partners: bool


def _said(deal: PlaceTheContract) -> list[Said]:
    """Our calls so far, each with its meaning."""
    return [
        Said(made.turn.call, summary_of_made(made), made.seat == deal.teller)
        for made in deal.position.explained
        if made.turn.ours
    ]


class Box(NamedTuple):
    """Some of the cards of a bidding box."""

    has_pass: bool
    bids: list[Call | None]  # Whole levels, with None in place of any other bid.

    @staticmethod
    def of(calls: list[Call]) -> "Box | None":
        levels = {call.level for call in calls if call.is_bid}
        bids = [bid if bid in calls else None for bid in BIDS if bid.level in levels]
        return Box(PASS in calls, bids) if bids or PASS in calls else None


@dataclass(frozen=True)
class RelayersTurn:
    deal: PlaceTheContract
    seen: Location  # With the relayer's hand only.

    @property
    def own_hand(self) -> Hand:
        return self.seen.hands[self.deal.relayer]

    def _offers(self, use: Use) -> list[Offer]:
        return [offer for offer in self.deal.offers if offer.use is use]

    @property
    def conventional(self) -> list[Offer]:
        """The relay first."""
        return sorted(self._offers(Use.CONVENTIONAL), key=lambda offer: not offer.is_ask)

    @cached_property
    def to_play(self) -> Box | None:
        return Box.of([offer.call for offer in self._offers(Use.TO_PLAY)])

    @cached_property
    def unagreed(self) -> Box | None:
        return Box.of([offer.call for offer in self._offers(Use.UNAGREED)])

    @property
    def pass_label(self) -> str:
        """It names the contract, which may be an artificial answer."""
        contract = self.deal.auction.contract
        if contract is None:
            return "Pass"
        return f"Pass: {'play' if contract.declarer.is_ours else 'defend'} {contract.bid}"

    @property
    def signals(self) -> set[Call]:
        return {route.call for route in self.deal.routes.values() if route.completion}

    @property
    def way_to_suit_games(self) -> str:
        """Advice for the games that cannot be bid at once, or "" if there are none."""
        games = {
            bid: route
            for bid, route in self.deal.routes.items()
            if bid.suit is not None and bid.level == game_level(bid.suit)
        }
        signalled = {bid: route.call for bid, route in games.items() if route.completion}
        if not signalled:
            return ""
        is_all = len(signalled) == len(games)
        which = "a suit game" if is_all else listed([str(bid) for bid in signalled], "or")
        calls = listed([str(call) for call in sorted(set(signalled.values()))], "or")
        return f"For {which}, start with {calls}."

    @property
    def typed(self) -> list[Call]:
        """The calls that the keyboard can make."""
        agreed = [offer.call for offer in self.deal.offers if offer.use is not Use.UNAGREED]
        return agreed or [offer.call for offer in self.deal.offers]

    @property
    def has_agreed_call(self) -> bool:
        return any(offer.use is not Use.UNAGREED for offer in self.deal.offers)

    @property
    def not_final(self) -> str:
        """The sign-offs that partner may go on over."""
        return listed([str(o.call) for o in self._offers(Use.TO_PLAY) if o.may_go_on], "or")

    @property
    def answer(self) -> Said | None:
        """Partner's last call."""
        return next((said for said in reversed(_said(self.deal)) if said.is_partners), None)

    @cached_property
    def decoder(self) -> DecoderPanels | None:
        return DecoderPanels.at(self.seen)

    @property
    def so_far(self) -> str:
        """The decoder's figures in a line."""
        figures = self.decoder.figures if self.decoder and self.decoder.picture.size else []
        return ", ".join(
            figure if label == "shape" else f"{figure} {label}" for label, figure in figures
        )


@dataclass(frozen=True)
class Outcome:
    deal: PlaceTheContract
    table: Location  # With both hands.

    @property
    def names(self) -> dict[Seat, str]:
        return {self.deal.relayer: "you", self.deal.teller: "partner"}

    @property
    def hands(self) -> list[tuple[str, Hand]]:
        deal = self.deal
        return [("Your hand", deal.hands[deal.relayer]), ("Partner", deal.hands[deal.teller])]

    @property
    def calls(self) -> list[Said]:
        return _said(self.deal)

    def carried(self, placing: Placing, identity: str = "") -> Carried:
        """What the page needs to go on solving."""
        auction, contracts = self.deal.suggested_auction, placing.trial.contracts
        is_told = auction.finished and auction != self.deal.auction
        is_tried = is_told and auction.contract in contracts
        suggested = contracts.index(auction.contract) if is_tried else None
        return Carried(placing, self.names, identity, suggested)

    @cached_property
    def suggested(self) -> Location:
        """The same hands, bid by the suggestions."""
        return replace(self.table, auction=self.deal.suggested_auction)
