"""The natural call that scores best, on the assumption that it ends the auction."""

from collections.abc import Iterator

from conventions.auction import Contract
from conventions.call import CALL, DOUBLE, PASS, STRAINS, Call, Suit
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.scoring import game_level, is_game
from conventions.sets.batch import Batch
from conventions.sets.cells import ranges_of
from conventions.suggestions.first_bids import is_new_suit_force, limit_of_response, must_respond
from conventions.suggestions.guesses import meeting, seems_conventional, shown_in_words
from conventions.suggestions.misfit import (
    implied_strength,
    is_broken,
    is_left_to_judgement,
    misfit,
    natural_misfit,
    shows_its_suit,
)
from conventions.suggestions.quiet import plain_pass
from conventions.suggestions.suggestion import Suggestion, dice, named_spots, outlook, points
from conventions.suggestions.unlisted import unlisted_replies
from conventions.suggestions.worded import answered_ask, why_answer
from conventions.system import Inference, Option, Position, System
from conventions.system.agreement import Force, Kind
from conventions.system.dealer import Deals, deals_around, deals_of_two
from conventions.system.seats import (
    have_bid_game,
    have_called,
    shown_by_opponents,
)
from conventions.tricks.features import TwoHands
from conventions.tricks.prospects import ALWAYS, NEVER, SOMETIMES, Doubling, Prospects

DEALS = 150
_DRAWN = (400, 1200)  # Hands for each seat of a contested deal, at a first try and a second.
_FEWEST = 25
_NOT_TO_PLAY = (CALL["4N"], CALL["5N"])
# Points by which a call must beat a pass. The estimate is rough, and the auction may go on.
_MARGIN = 40
_TO_OVERRULE = 150  # Where partner has chosen the contract, knowing about this hand.
_TO_COME_IN = 200  # Where our side has only passed.
_TO_DOUBLE = 300
_TO_GUESS_SLAM = 80
_STRETCH = 2  # HCP below what words such as "game force" usually stand for.
_FEWEST_TRUMPS, _GAME_TRUMPS, _SLAM_TRUMPS = 6.5, 7.5, 8  # In both hands, on average.


class _Decision:
    def __init__(self, position: Position, hand: Hand, them: System | None) -> None:
        self.position, self.auction, self.hand, self.them = position, position.auction, hand, them
        self.seat, self.contract = self.auction.player, self.auction.contract
        calls = self.auction.calls
        self.is_contested = have_called(self.auction)
        self.is_silent = all(call == PASS for call in calls[-2::-2])
        self.named = position.system.shown.named(self.auction)

    @cached_property
    def partner(self) -> Inference:
        position, seat = self.position, self.seat.partner
        for before, caller, (call, _), _ in position.explained[-1:]:
            if caller == seat and (reply := unlisted_replies(before).get(call)):
                return meeting(shown_in_words(before, seat), reply.hands)
        return meeting(shown_in_words(position, seat), limit_of_response(position))

    @cached_property
    def ask(self) -> Call | None:
        return answered_ask(self.position)

    @cached_property
    def deals(self) -> Deals:
        """Where the calls leave too few deals, theirs are set aside, and then partner's."""
        rng, hand = dice(self.hand), named_spots(self.hand)
        if self.is_contested:
            others = shown_by_opponents(self.position, self.them)
            others[self.seat.partner] = self.partner
            for size in _DRAWN:
                deals = deals_around(self.seat, hand, others, rng, size)
                if len(deals[self.seat]) >= _FEWEST:
                    return deals
        for shown, size in (
            (self.partner, DEALS),
            (self.partner, 20 * DEALS),
            (Inference(), DEALS),
        ):
            if len(partners := shown.sample(rng, size, hand)) >= _FEWEST:
                break
        own = Batch.of([hand]).where([0] * len(partners))
        ours = {self.seat: own, self.seat.partner: partners}
        return deals_of_two(ours, rng) if self.is_contested else ours

    @property
    def doubling(self) -> Doubling:
        if have_bid_game(self.auction):
            return ALWAYS
        contract = self.contract
        if contract and contract.doubled and contract.declarer.is_ours and contract.bid.level > 2:
            return ALWAYS
        return SOMETIMES if self.is_contested else NEVER

    @cached_property
    def ours(self) -> Prospects:
        hands = TwoHands(self.deals[self.seat], self.deals[self.seat.partner])
        return Prospects(hands, self.doubling, vulnerable=self.auction.vul.we)

    @cached_property
    def theirs(self) -> Prospects:
        hands = TwoHands(self.deals[self.seat.after()], self.deals[self.seat.after(3)])
        return Prospects(hands, vulnerable=self.auction.vul.they)

    def worth(self, contract: Contract | None) -> float:
        """Our average score in it."""
        if contract is None:
            return 0
        if contract.declarer.is_ours:
            return float(self.ours.scores(contract.bid, contract.doubled).mean())
        return -float(self.theirs.scores(contract.bid, contract.doubled).mean())

    def is_free(self, call: Call) -> bool:
        """Whether partner would take the call as natural, and not be misled by it."""
        option = self.position.option(call)
        if option is None:
            return True
        if option.alert or option.kind not in (None, Kind.STOP):
            return False
        if is_left_to_judgement(option):
            return not self._would_mislead(option)
        kept = (r.promise.allows(self.hand) for r in option.readings if r.promise)
        return not option.narrows or any(kept)

    def _would_mislead(self, option: Option) -> bool:
        """Whether its words or its promise are about other hands."""
        position, hand = self.position, self.hand
        if seems_conventional(position, option) or is_broken(position, option, hand):
            return True
        strength = implied_strength(position, option)
        return (
            strength is not None and hand.hcp < ranges_of(strength.bounds().may).hcp[0] - _STRETCH
        )

    def _trumps(self, suit: Suit) -> float:
        """In both hands, on average."""
        partners = self.deals[self.seat.partner].count("length", suit)
        return self.hand.shape[suit] + float(partners.mean())

    def _is_our_suit(self, suit: Suit) -> bool:
        """Whether one of us has shown it, and there are the trumps to play in it."""
        own = shown_in_words(self.position, self.seat)
        shown = [each.ranges.lengths[suit][0] for each in (own, self.partner) if each.ranges]
        return max(shown, default=0) >= 4 and self._trumps(suit) >= _FEWEST_TRUMPS

    def _has_place_to_play(self, bid: Call) -> bool:
        if bid.suit is None:
            # Where notrump was opened, 4NT after the answer to an ask is a sign-off.
            may_stop = self.ask is not None and self.auction.sequence[0].call.suit is None
            return bid not in _NOT_TO_PLAY or (bid.level == 4 and may_stop)
        if bid.suit in self.named.theirs:
            return False
        held, trumps = self.hand.shape[bid.suit], self._trumps(bid.suit)
        if is_game(bid):
            return trumps >= (_SLAM_TRUMPS if bid.level >= 6 else _GAME_TRUMPS)
        return held >= 4 or trumps >= _FEWEST_TRUMPS

    def bids(self, *, must_bid: bool) -> Iterator[Call]:
        """In each strain: the cheapest free bid, game and the slams."""
        legal = [call for call in self.auction.legal_calls() if call.is_bid]
        for strain in STRAINS:
            bids = [b for b in legal if b.suit == strain and self._has_place_to_play(b)]
            free = [bid for bid in bids if self.is_free(bid)]
            yield from free[:1]
            slams = (6,) if self.is_contested else (6, 7)  # They have left no room to find out.
            yield from (bid for bid in free[1:] if bid.level in (game_level(strain), *slams))
            if must_bid:  # Better a small lie than a force passed, or a level too high.
                yield from (b for b in bids[:2] if b not in free and self._is_plain(b))

    def _is_plain(self, bid: Call) -> bool:
        """Whether it is natural, and only its condition is against it."""
        option = self.position.option(bid)
        return bool(option and option.is_tested and not (option.alert or option.kind))

    def last_resorts(self) -> list[Call]:
        """Of a listed pass and the cheapest natural bids, those that the hand is nearest to."""
        position, last = self.position, self.auction.last_bid
        said = (*position.options, position.explained[-1].option)
        if last is None or not any(option and is_left_to_judgement(option) for option in said):
            return []
        cheapest = filter(None, map(last.above, range(1, len(STRAINS) + 1)))
        bids = [b for b in cheapest if b.suit not in self.named.theirs and b not in _NOT_TO_PLAY]
        misfits = {b: natural_misfit(b, self.hand) for b in bids if position.option(b) is None}
        for option in filter(is_left_to_judgement, position.options):
            is_cheap = option.call in bids or (option.call == PASS and not position.is_forced)
            is_artificial = seems_conventional(position, option)
            if is_cheap and (shows_its_suit(position, option) or not is_artificial):
                misfits[option.call] = misfit(position, option, self.hand)
        return [call for call, distance in misfits.items() if distance == min(misfits.values())]

    def _is_reasonable(self, bid: Call) -> bool:
        """Whether it is no jump, or one that should score."""
        last = self.auction.last_bid
        return not (last and bid.is_jump_over(last)) or self.worth(Contract(bid, self.seat)) > 0

    @cached_property
    def no_pass(self) -> str:
        """Why a pass is out of the question, if it is."""
        if self.position.is_forced:
            return f"{self.position.obligation}"
        last = self.auction.last_bid
        if self.ask and last and is_game(last) and self._has_place_to_play(last):
            return ""  # The answer happens to be a contract.
        if why := why_answer(self.position):
            return why
        if self.ask and last and last.suit is not None and not self._is_our_suit(last.suit):
            return f"{last} only answers {self.ask}."
        if must_respond(self.position, self.hand):
            return "The hand is too good to pass."
        if is_new_suit_force(self.position):
            return "Most play a new suit by responder as forcing."
        contract, calls = self.contract, self.auction.calls
        if not contract or not contract.declarer.is_ours:
            return ""
        if any(bid == contract.bid for _, bid in self.named.bids) or self._is_to_play:
            return ""
        if calls[-2] == PASS and calls[-1] == PASS:
            return ""  # Partner has chosen to leave it.
        has_turn_to_come = calls[-1] != PASS and calls[-2] == contract.bid
        return "" if has_turn_to_come else f"{contract.bid} is artificial."

    @cached_property
    def _is_to_play(self) -> bool:
        """Whether the notes make our last bid a sign-off."""
        ours = [m for m in self.position.explained if m.turn.ours and m.turn.call.is_bid]
        option = ours[-1].option if ours else None
        return bool(option and (option.force is Force.TO_PLAY or option.kind is Kind.STOP))

    @cached_property
    def margin(self) -> float:
        if self.is_silent:
            return _TO_COME_IN
        if self.contract and self.contract.declarer.is_ours:
            made = [m for m in self.position.explained if m.turn.call == self.contract.bid]
            if made[-1].option is None or self._is_to_play:
                return _TO_OVERRULE
        return _MARGIN

    @property
    def may_double(self) -> bool:
        """Whether a double would be for penalties: of a game, or once we have each bid."""
        contract = self.contract
        if not contract or not self.auction.allows(DOUBLE) or not self.is_free(DOUBLE):
            return False
        is_natural = any(bid == contract.bid for _, bid in self.named.bids)
        is_asking = contract.bid.suit is None and contract.bid.level in (4, 5)
        if (is_asking or not is_natural) and self.auction.calls[-1] == contract.bid:
            return False  # They are still bidding.
        have_bid = {seat for seat, _ in self.named.bids} >= {self.seat, self.seat.partner}
        return is_game(contract.bid) or have_bid

    def _passing(self, worth: float) -> Suggestion:
        contract = self.contract
        if contract is None:
            return Suggestion(PASS, "No bid looks worth making.")
        if contract.declarer.is_ours:
            why = f"{outlook(self.ours, contract.bid)}, and nothing else scores clearly more."
            return Suggestion(PASS, why, contract.bid)
        why = f"Their {outlook(self.theirs, contract.bid)}. Defending averages {points(worth)}"
        return Suggestion(PASS, f"{why}, and nothing else scores clearly more.")

    def suggestion(self) -> Suggestion:
        no_pass = self.no_pass
        bids = list(self.bids(must_bid=bool(no_pass)))
        if no_pass and not any(map(self._is_reasonable, bids)):
            bids = self.last_resorts() or bids
        if bids == [PASS]:
            return Suggestion(PASS, "The notes have a pass here, and no bid suits the hand better.")
        worth = {bid: self.worth(Contract(bid, self.seat)) for bid in bids if bid.is_bid}
        passing = self.worth(self.contract)
        # Slam on a guess needs more than slam that has been investigated.
        gains = {
            bid: each - passing - self.margin - _TO_GUESS_SLAM * (bid.level >= 6)
            for bid, each in worth.items()
        }
        if self.contract and self.may_double:
            worth[DOUBLE] = self.worth(self.contract._replace(doubled=DOUBLE))
            gains[DOUBLE] = worth[DOUBLE] - passing - _TO_DOUBLE
        best = max(gains, key=gains.__getitem__, default=PASS)
        if best == PASS or (gains[best] <= 0 and not no_pass):
            return self._passing(passing)
        against = "" if no_pass else f", against {points(passing)} for a pass"
        average = f"averages {points(worth[best])}{against}."
        if self.contract and best == DOUBLE:
            why = f"Their {outlook(self.theirs, self.contract.bid)}. A penalty double {average}"
            return Suggestion(best, f"{no_pass} {why}".strip())
        return Suggestion(
            best, f"{no_pass} {outlook(self.ours, best)}, and {average}".strip(), best
        )


def natural_suggestion(position: Position, hand: Hand, them: System | None) -> Suggestion:
    decision = _Decision(position, hand, them)
    if (why := plain_pass(position, hand)) and not (decision.no_pass or decision.ask):
        return Suggestion(PASS, why)
    return decision.suggestion()
