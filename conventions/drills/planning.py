"""Makes the next question of a drill."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from numpy.random import Generator

from conventions.auction import SEATS, Auction, Seat
from conventions.deals.bidding import bid_on
from conventions.deals.dealing import Hands, NoFit, deal_pairs
from conventions.drills.bidding import LAST_RELAY, BidTheHand
from conventions.drills.exercise import Exercise, Unanswerable
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.read_partner import ReadPartner
from conventions.drills.rules import digest
from conventions.drills.targets import Target, any_target, in_the_relay
from conventions.relay import shown_shape
from conventions.system import System

TRIES = 8
DEALS = 12


def _our_calls(auction: Auction, since: Auction) -> list[Target]:
    ours = [index for index, turn in auction.written() if turn.ours and index >= len(since.calls)]
    return [Target(auction.until(index), auction.calls[index]) for index in ours]


@dataclass(frozen=True)
class Plan:
    system: System
    start: Auction = field(default_factory=Auction)
    depth: str = "honours"
    evenly: bool = False
    targets: Sequence[Target] = ()  # If there are any, each question is about one of these calls.
    liars: bool = False
    relay_only: bool = False  # Every hand has a positive response, and answers the relay.

    def _aims(self, rng: Generator) -> Iterator[Target | None]:
        """Calls that the deal must lead to. None leaves it to chance."""
        for _ in range(TRIES):
            if self.targets:
                yield self.targets[int(rng.integers(len(self.targets)))]
            elif self.evenly:
                yield any_target(self.system, self.start, rng, self.relay_only)
            else:
                yield None

    def _deals(self, rng: Generator) -> Iterator[tuple[Target | None, Hands]]:
        for aim in self._aims(rng):
            count = 1 if aim else DEALS * (40 if self.liars else 1)
            with suppress(NoFit):
                for hands in deal_pairs(
                    self.system, aim.after if aim else self.start, {}, rng, count
                ):
                    yield aim, hands

    def bid_the_hand(self, rng: Generator) -> Exercise | None:
        for aim, hands in self._deals(rng):
            start = aim.before if aim and self.targets else self.start
            enquiry = self.system.position(start).enquiry
            seat: Seat = SEATS[2 * rng.integers(2)]
            if aim:
                seat = aim.before.player
            elif enquiry and start.opener is not None and enquiry.answering:
                seat = start.opener.partner
            if self.liars and shown_shape(hands[seat].shape) == hands[seat].shape:
                continue
            question = BidTheHand(self.system, start, hands, self.depth).next_turn(
                start, seat, True
            )
            if question is None:
                continue
            after = question.auction.then(question.solution)
            if self.relay_only and not in_the_relay(self.system, after):
                continue
            # A hand that only passes teaches little, unless that pass is the point.
            if aim or question.solution.is_bid or question.auction.last_bid:
                return question
        return None

    def read_partner(self, rng: Generator) -> Exercise | None:
        for aim, hands in self._deals(rng):
            auction = bid_on(self.system, aim.after if aim else self.start, hands)
            for _ in range(3):
                enquiry = self.system.position(auction).enquiry
                if not (enquiry and enquiry.ask and enquiry.answering):
                    break
                scanned = any(hands.held | hands.denied for hands in enquiry.known)
                if scanned and (enquiry.ask > LAST_RELAY or rng.random() < 0.5):
                    break
                auction = bid_on(self.system, auction, hands)
            enquiry, opener = self.system.position(auction).enquiry, auction.opener
            if enquiry and opener is not None and enquiry.known and enquiry.stage == "honours":
                truthful = any(shown.allows(hands[opener.partner]) for shown in enquiry.known)
                if truthful and auction.player == opener:
                    return ReadPartner(self.system, auction, {opener: hands[opener]}, part="shape")
        return None

    def _dealt_targets(self, rng: Generator) -> Iterator[Target]:
        """Calls as often as they come up, where the notes can bid at all."""
        if any(r.shows for option in self.system.options(self.start) for r in option.readings):
            for _, hands in self._deals(rng):
                made = _our_calls(bid_on(self.system, self.start, hands), self.start)
                bids = [t for t in made if t.call.is_bid and not self._is_relayers_turn(t.before)]
                if len(bids) > (0 if self.start.calls else 1):  # Else it is all openings.
                    yield bids[rng.integers(len(bids))]

    def _is_relayers_turn(self, auction: Auction) -> bool:
        enquiry = self.system.position(auction).enquiry
        return bool(enquiry and enquiry.ask)

    def know_the_meaning(self, rng: Generator) -> Exercise | None:
        aimed = self._aims(rng) if self.targets or self.evenly else self._dealt_targets(rng)
        walked = (
            any_target(self.system, self.start, rng) for _ in range(0 if self.targets else TRIES)
        )
        for source in (aimed, walked):
            for before, call in filter(None, source):
                with suppress(Unanswerable):
                    question = WhatDoesItMean(self.system, before.then(call))
                    if len(question.choices) > 1 and rng.random() < 0.5:
                        return question
                    return WhichCall(self.system, before, part=digest(question.solution))
        return None
