"""Place the contract: the player is the relayer, and the system answers from a hidden hand.

No call is right or wrong here. Only the contract is judged, by `deals.placing`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from conventions.auction import Auction, Contract, Seat
from conventions.call import BIDS, PASS, Call
from conventions.deals.alternatives import alternatives_among
from conventions.deals.bidding import bid_to_the_end
from conventions.deals.dealing import Hands, misfit
from conventions.deals.placing import Placing
from conventions.deals.suggested import call_for, followed
from conventions.deals.trial import begin_trial
from conventions.drills.exercise import Unanswerable
from conventions.lazy import cached_property
from conventions.suggestions.relayer import Route, is_sign_off, routes
from conventions.summary import summary_of
from conventions.system import Position, System
from conventions.system.agreement import Kind


class Use(Enum):
    """What the notes make of a call of the relayer's."""

    TO_PLAY = auto()
    CONVENTIONAL = auto()  # The relay, a signal, a try, or any other call with words of its own.
    UNAGREED = auto()


class Offer(NamedTuple):
    """A call that the relayer may make. It says nothing of partner's cards."""

    call: Call
    use: Use
    meaning: str = ""
    is_ask: bool = False
    may_go_on: bool = False  # It names a contract, but some of partner's hands do not pass it.


def _offer(position: Position, call: Call) -> Offer:
    option, after = position.option(call), position.after(call)
    replies = {reply.call for reply in after.options}
    if option is None:
        # After key cards, the notes have partner pass contracts that they do not list.
        return Offer(call, Use.TO_PLAY if replies == {PASS} else Use.UNAGREED)
    contract = after.auction.contract
    is_ours = contract is not None and contract.declarer.is_ours
    return Offer(
        call,
        Use.TO_PLAY if is_sign_off(option) and is_ours else Use.CONVENTIONAL,
        summary_of(position, option).text,
        is_ask=option.kind is Kind.RELAY,
        may_go_on=not option.alert and PASS in replies and len(replies) > 1,
    )


@dataclass(frozen=True)
class PlaceTheContract:
    """One deal, at a turn of the relayer's or at its end. The opponents pass."""

    system: System
    auction: Auction
    hands: Hands  # Both of ours. The teller's is a secret until the auction is over.
    relayer: Seat
    given: int  # So many of the auction's calls were made before the player took over.

    @property
    def teller(self) -> Seat:
        return self.relayer.partner

    @cached_property
    def position(self) -> Position:
        return self.system.position(self.auction)

    @property
    def at_start(self) -> "PlaceTheContract":
        return replace(self, auction=self.auction.until(self.given))

    def check(self) -> None:
        """Raises Unanswerable unless the notes as they stand lead here. It names no cards."""
        enquiry = self.at_start.position.enquiry
        if enquiry is None or enquiry.asker != self.relayer:
            raise Unanswerable("the notes have no relay for this hand here")
        if self.auction.player != self.relayer:
            raise Unanswerable("it is not the relayer’s turn")
        if misfit(self.position.explained, {self.teller: self.hands[self.teller]}):
            raise Unanswerable("partner’s hand no longer makes these calls")

    @cached_property
    def offers(self) -> list[Offer]:
        """Every legal call, lowest first."""
        return [_offer(self.position, call) for call in self.auction.legal_calls()]

    def after(self, call: Call) -> "PlaceTheContract":
        """With the relayer's call, and any reply of partner's. Raises Illegal."""
        position = self.position.after(call)
        reply = call_for(position, self.hands[self.teller], None)
        auction = position.auction if reply is None else position.auction.then(reply)
        return replace(self, auction=auction)

    @property
    def judged_by_partner(self) -> list[Call]:
        """Partner's calls that the notes left open, and that were therefore suggested."""
        hands = {self.teller: self.hands[self.teller]}
        since = self.position.explained[len(self.at_start.position.explained) :]
        return [made.turn.call for made in since if followed(made, hands, None)]

    @cached_property
    def routes(self) -> dict[Call, Route]:
        """How the notes let the relayer head for each contract. Partner may yet run."""
        return routes(self.position)

    def _stop_in(self, bid: Call) -> Contract | None:
        """The contract, if its route does end there opposite this partner."""
        route = self.routes[bid]
        deal = self.after(route.call)
        if route.completion and deal.auction.last_bid == route.completion:
            deal = deal.after(PASS if bid == route.completion else bid)
        auction = deal.auction
        return auction.contract if auction.finished and auction.last_bid == bid else None

    def _stops_besides(self, found: Mapping[Call, Contract]) -> dict[Call, Contract]:
        stops = {bid: self._stop_in(bid) for bid in self.routes if bid not in found}
        return {bid: contract for bid, contract in stops.items() if contract}

    @property
    def stops(self) -> list[Contract]:
        """Where the notes let the player stop: at any turn they had, or after more questions."""
        found: dict[Call, Contract] = {}
        for length in range(self.given, len(self.auction.calls)):
            if self.auction.seat_of(length) == self.relayer:
                found |= replace(self, auction=self.auction.until(length))._stops_besides(found)
        deal = self.at_start
        while (enquiry := deal.position.enquiry) and enquiry.ask:
            if all(bid in found for bid in BIDS if bid > enquiry.ask):
                break
            deal = deal.after(enquiry.ask)
            found |= deal._stops_besides(found)
        return list(found.values())

    @cached_property
    def placing(self) -> Placing:
        """The contract against those stops and the suggested contract. The auction is over."""
        rivals = alternatives_among(self.stops, self.auction, self.hands)
        if self.suggested_auction.finished and (suggested := self.suggested_auction.contract):
            rivals = [*(each for each in rivals if each.bid != suggested.bid), suggested]
        return Placing(begin_trial(self.system, self.auction, self.hands, rivals=rivals))

    @cached_property
    def suggested_auction(self) -> Auction:
        """How it would have gone from the start, with the relayer making the suggested calls."""
        return bid_to_the_end(self.system, self.at_start.auction, self.hands)
