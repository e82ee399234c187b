"""Makes the next exercise of a drill."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from numpy.random import Generator

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Seat
from conventions.call import PASS
from conventions.deals.bidding import bid_on
from conventions.deals.dealing import Hands, NoFit, deal_pairs, full_deals
from conventions.deals.opponents import Opponents
from conventions.drills.bidding import BidTheHand, is_decision
from conventions.drills.exercise import LAST_ASK, Exercise, Unanswerable
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.read_partner import ReadPartner, stages_told
from conventions.drills.rules import digest
from conventions.drills.targets import Target, any_target, in_enquiry, next_ask, pick
from conventions.hand import Hand
from conventions.suggestions.promised import has_the_strength
from conventions.system import System
from conventions.system.enquiry import Stage
from conventions.system.seats import have_called

TRIES = 8
TRIES_FOR_A_PROMISE = 40
DEALS = 12  # For each try.
DEALS_FOR_A_RARE_HAND = 480
DEALS_COMPARED = 6  # In search of one with a second question, against live opponents.
MOST_FURTHER_QUESTIONS = 3  # After shape and a first count, in "Read partner".


def _coin_toss(rng: Generator) -> bool:
    return rng.random() < 0.5


@dataclass(frozen=True)
class Plan:
    """What a drill's exercises are about.

    Each of its public methods makes one exercise, or None if it finds none of that kind.
    """

    system: System
    start: Auction = field(default_factory=Auction)
    depth: Stage = Stage.HONOURS
    evenly: bool = False  # Every branch comes up equally often, however rare its hands.
    targets: Sequence[Target] = ()  # If there are any, each exercise is about one of these calls.
    rare_hand: Callable[[Hand], bool] | None = None  # A test that the player's hand must pass.
    enquiry_only: bool = False  # The player's first call keeps the enquiry going.
    them: System | None = None  # The system of live opponents, in "Bid the hand".

    def _aims(self, rng: Generator) -> Iterator[Target | None]:
        """Calls that the deal must lead to. None leaves it to chance."""
        for _ in range(TRIES):
            if self.targets:
                yield pick(self.targets, rng)
            elif self.evenly:
                yield any_target(self.system, self.start, rng, enquiry_only=self.enquiry_only)
            else:
                yield None

    def _is_promised(self, aim: Target) -> bool:
        """Whether the call has only a promise, so that no auction is sure to lead to it."""
        option = self.system.position(aim.before).option(aim.call)
        return option is not None and option.narrows and not option.is_tested

    def _promised_aims(self, rng: Generator) -> Iterator[Target]:
        """More calls to try, for notes whose promises are few or start late in the auction."""
        for _ in range(TRIES_FOR_A_PROMISE if self.system.has_promises else 0):
            aim = (
                pick(self.targets, rng)
                if self.targets
                else any_target(self.system, self.start, rng)
            )
            if aim and self._is_promised(aim):
                yield aim

    def _deals(
        self, aims: Iterable[Target | None], rng: Generator
    ) -> Iterator[tuple[Target | None, Hands]]:
        """Our two hands, and those of live opponents, with the aim that they were dealt for."""
        for aim in aims:
            if aim:
                auction, count = aim.after, DEALS if self._is_promised(aim) else 1
            elif self.rare_hand:
                auction, count = self.start, DEALS_FOR_A_RARE_HAND
            else:
                auction, count = self.start, DEALS
            with suppress(NoFit):
                # Live opponents have yet to decide on the pass that ends a quiet start.
                them = self.them if aim or have_called(auction) else None
                deal = full_deals if self.them else deal_pairs
                for hands in deal(self.system, auction, {}, rng, count, them):
                    yield aim, hands

    def _at_table(self, aim: Target | None, hands: Hands, rng: Generator) -> BidTheHand:
        """The deal at its start, once any live opponents have had their turn."""
        start = aim.before if aim and (self.targets or self._is_promised(aim)) else self.start
        if self.them is None:
            return BidTheHand(self.system, start, hands, self.depth)
        opponents = Opponents(
            self.them, {seat: hands[seat] for seat in (NORTH, SOUTH)}, self.system
        )
        if not aim and (start.calls or _coin_toss(rng)):
            start = opponents.reply(start, len(start.calls) - 1)
        ours = {seat: hands[seat] for seat in (WEST, EAST)}
        return BidTheHand(self.system, start, ours, self.depth, opponents=opponents)

    def bid_the_hand(self, rng: Generator) -> Exercise | None:
        found = self._hands_to_bid(rng)
        # A chosen call must come up even if it is always the player's last.
        if self.them is None or self.targets:
            return next(found, None)
        exercise = None
        for exercise in islice(found, DEALS_COMPARED):
            if exercise.following():
                break
        return exercise

    def _hands_to_bid(self, rng: Generator) -> Iterator[BidTheHand]:
        """The first question of each deal that is worth asking."""
        aims = chain(self._aims(rng), self._promised_aims(rng))
        for aim, hands in self._deals(filter(self._can_be_bid, aims), rng):
            seat = self._players_seat(aim, rng)
            if self.rare_hand and not self.rare_hand(hands[seat]):
                continue
            dealt = self._at_table(aim, hands, rng)
            exercise = dealt.next_decision(self.system.position(dealt.auction), seat)
            if exercise is None:
                continue
            after = exercise.auction.then(exercise.solution)
            if aim and self._is_promised(aim) and not self._suits(aim, exercise):
                continue
            if self.enquiry_only and not in_enquiry(self.system, after):
                continue
            # A hand that only passes teaches little, unless that pass is the point.
            if aim or self._has_our_call(exercise, after):
                yield exercise

    def _suits(self, aim: Target, exercise: BidTheHand) -> bool:
        """Whether the hand makes the call, and any opening of its own that has only a promise.

        Such a promise may leave out the strength, and nobody pre-empts with 20 points.
        """
        if Target(exercise.auction, exercise.solution) != aim or exercise.hand is None:
            return False
        for own in Target.each_of(aim.before):
            is_opening = own.call.is_bid and not own.before.sequence
            if is_opening and own.before.player == aim.before.player and self._is_promised(own):
                position = self.system.position(own.before)
                return has_the_strength(position, exercise.hand, own.call)
        return True

    def _has_our_call(self, exercise: BidTheHand, after: Auction) -> bool:
        """Whether there is more to it than passing. Against live opponents, our side must act."""
        if exercise.opponents is None:
            return after.last_bid is not None
        return any(turn.ours and turn.call != PASS for turn in after.sequence)

    def _can_be_bid(self, aim: Target | None) -> bool:
        """False for a target that no hand decides, such as a sign-off, so none is dealt for it."""
        if aim and not self.system.has_conditions and not self._is_promised(aim):
            return False
        return not (aim and self.targets) or is_decision(self.system.position(aim.before))

    def _players_seat(self, aim: Target | None, rng: Generator) -> Seat:
        """Whoever makes the call aimed at, or else whoever is being asked, or else either of us."""
        either = pick((WEST, EAST), rng)
        if aim:
            return aim.before.player
        enquiry = self.system.position(self.start).enquiry
        return enquiry.teller if enquiry and enquiry.answering else either

    def read_partner(self, rng: Generator) -> Exercise | None:
        for aim, hands in self._deals(self._aims(rng), rng):
            auction = self._asked_out(aim.after if aim else self.start, hands, rng)
            enquiry = self.system.position(auction).enquiry
            if enquiry is None or enquiry.stage is not Stage.HONOURS:
                continue
            is_truthful = any(known.allows(hands[enquiry.teller]) for known in enquiry.known)
            if is_truthful and auction.player == enquiry.asker:
                own_hand = {enquiry.asker: hands[enquiry.asker]}
                if stages := stages_told(self.system.position(auction)):
                    return ReadPartner(self.system, auction, own_hand, part=stages[0])
        return None

    def _asked_out(self, start: Auction, hands: Hands, rng: Generator) -> Auction:
        """The auction with the asker going on until some honours are placed, or a little longer."""
        auction = bid_on(self.system, start, hands)
        for _ in range(MOST_FURTHER_QUESTIONS):
            enquiry = self.system.position(auction).enquiry
            if enquiry is None or enquiry.ask is None or not enquiry.answering:
                break
            has_placed_cards = any(known.names_cards for known in enquiry.known)
            if has_placed_cards and (enquiry.ask > LAST_ASK or _coin_toss(rng)):
                break
            auction = bid_on(self.system, auction, hands)
        return auction

    def know_the_meaning(self, rng: Generator) -> Exercise | None:
        for target in self._targets_to_explain(rng):
            if target is None:
                continue
            with suppress(Unanswerable):
                exercise = WhatDoesItMean(self.system, target.after)
                if len(exercise.choices) > 1 and _coin_toss(rng):
                    return exercise
                return WhichCall(self.system, target.before, part=digest(exercise.solution))
        return None

    def _targets_to_explain(self, rng: Generator) -> Iterator[Target | None]:
        if self.targets:
            return self._aims(rng)
        preferred = self._aims(rng) if self.evenly else self._dealt_targets(rng)
        # Walking the tree needs no conditions, so it works where dealing does not.
        walked = (any_target(self.system, self.start, rng) for _ in range(TRIES))
        return chain(preferred, walked)

    def _dealt_targets(self, rng: Generator) -> Iterator[Target]:
        """Calls as often as they come up, where the notes can bid at all."""
        if not any(option.is_tested for option in self.system.options(self.start)):
            return
        fewest_bids = 1 if self.start.calls else 2  # Or the drill would be all openings.
        for _, hands in self._deals(self._aims(rng), rng):
            auction = bid_on(self.system, self.start, hands)
            bids = [
                target
                for target in Target.each_of(auction, since=len(self.start.calls))
                if target.call.is_bid and next_ask(self.system.position(target.before)) is None
            ]
            if len(bids) >= fewest_bids:
                yield pick(bids, rng)
