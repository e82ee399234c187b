"""A relay as a convention: mounted by `#USE relay`, it explains auctions and bids hands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.relay.bidding import NO_ANSWER, NO_ROOM, UNNAMED, bid_rounds, has_answers
from conventions.relay.counted import Between, lowest_count, making
from conventions.relay.coverage import shapes_without_a_sequence
from conventions.relay.definition.syntax import Definition
from conventions.relay.key_cards import AfterKeyCardAsk
from conventions.relay.phase import Phase
from conventions.relay.setup import Before, Placing, Rival, Setup
from conventions.relay.state import RelayState
from conventions.relay.teller import Teller, UnnamedCard
from conventions.relay.tree import Start, build_tree
from conventions.system import Position, System
from conventions.system.agreement import Convention, Gap

_START_EFFORT = 300


class BidOut(NamedTuple):
    calls: list[Call]  # Ours, since the mount.
    remarks: list[str]


@dataclass(frozen=True)
class Relay(Convention):
    enquires = True

    start: Start
    placing: Placing
    before: Before | None = None  # None: the teller has shown nothing.

    @property
    def definition(self) -> Definition:
        return self.start.definition

    @property
    def label(self) -> str:
        asker, teller = self.placing.roles
        return f"Relay from here: {asker} asks, and {teller} answers"

    @cached_property
    def opening(self) -> RelayState:
        """The state where it is mounted. Raises Misdefined."""
        return _opening(self)

    @property
    def setup(self) -> Setup:
        return self.opening.setup

    @property
    def effort(self) -> int:
        """Each mount has questions of its own, since its teller has shown something else."""
        steps = build_tree(self.start).reach.steps_built if self.start.is_own else 0
        return _START_EFFORT + 3 * steps

    def given(self, position: Position) -> "Relay":
        scale, player = self.definition.scale, position.auction.player
        teller = player.partner if self.placing.asker_is_next else player
        calls = position.inference(teller).calls
        hands = making(calls, scale)
        if not hands.may:  # The earlier calls contradict each other.
            hands = Between.all_hands(scale)
        rivals: tuple[Rival, ...] = ()
        if self.placing.yields_to_rows and teller == player:
            readings = (r for row in position.agreements for r in row.readings())
            rivals = tuple(
                Rival(reading.call, reading.shows) for reading in readings if reading.shows
            )
        made = [each.turn.call for each in position.explained if each.seat == teller]
        has_bid = any(call.is_bid for call in made) and hands.may != Between.all_hands(scale).may
        start = self.start
        if start.is_own:  # The standard relay's steps and lies never depend on the notes.
            start = start._replace(shapes=hands.may.shapes, floor=lowest_count(calls, scale))
        return replace(self, start=start, before=Before(hands, rivals, has_bid))

    def at(self, auction: Auction, start: int) -> RelayState | AfterKeyCardAsk | None:
        state: RelayState | AfterKeyCardAsk = self.opening
        for turn in auction.sequence[start:]:
            if isinstance(state, RelayState) and state.phase is Phase.OFF and not state.shown:
                return None
            state = state.after(turn)
        return state

    def gaps(self) -> Sequence[Gap]:
        return shapes_without_a_sequence(self.setup)

    def bid_out(self, hand: Hand) -> BidOut:
        """The teller's auction with the relayer always asking, to the last answer that fits."""
        setup = self.setup
        for rival in setup.before.rivals:
            if rival.shows.allows(hand):
                return BidOut([rival.call], [])
        if not has_answers(setup, hand):
            return BidOut([], [NO_ANSWER])
        calls: list[Call] = []
        remarks = []
        skipped = 0 if self.placing.asker_is_next else 1  # The first ask came before the mount.
        teller = Teller(hand, setup.tree.lies)
        try:
            for ask, reply in bid_rounds(setup, teller):
                if reply is None:
                    remarks.append(NO_ROOM)
                    break
                calls += (ask, reply.call)
        except UnnamedCard:
            remarks.append(UNNAMED)
        if teller.shape != hand.shape:
            remarks.insert(0, setup.tree.lies.told_by(hand))
        return BidOut(calls[skipped:], remarks)


@lru_cache(maxsize=1 << 7)
def _opening(relay: Relay) -> RelayState:
    """Equal relays share their states, so an edit elsewhere in the notes leaves them ready."""
    before = relay.before or Before(Between.all_hands(relay.definition.scale))
    return RelayState.opening(Setup(build_tree(relay.start), relay.placing, before))


class MountedRelay(NamedTuple):
    """One of a system's relays, where it starts."""

    auction: Auction
    relay: Relay

    def after(self, calls: Sequence[Call]) -> Auction:
        """The auction with these calls of ours after its start."""
        auction = self.auction
        for call in calls:
            auction = auction.after(Turn(call))
        return auction


def relays_in(system: System) -> list[MountedRelay]:
    """The relays that a system plays, those that start earliest first."""
    starts = ((start.auction, start.convention) for start in system.enquiry_starts)
    return [MountedRelay(auction, each) for auction, each in starts if isinstance(each, Relay)]


def setup_at(position: Position) -> Setup | None:
    """The relay that is running at a position, or that ran before it."""
    for agreement in position.agreements:
        if isinstance(agreement, RelayState | AfterKeyCardAsk):
            return (agreement if isinstance(agreement, RelayState) else agreement.relay).setup
    return None
