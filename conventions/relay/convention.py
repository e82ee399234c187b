"""The relay as a convention: mounted by `#USE relay`, it explains auctions and bids hands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from conventions.auction import Auction, Turn
from conventions.call import Call, Suit
from conventions.errors import Illegal
from conventions.hand import Hand, Shape
from conventions.relay.bidding import NO_ROOM, ONE_CLUB, UNNAMED, bid_rounds
from conventions.relay.gaps import shapes_without_a_sequence
from conventions.relay.phase import Phase
from conventions.relay.responder import Responder, UnnamedCard, lie_told, shown_shape
from conventions.relay.settings import Settings
from conventions.relay.state import RelayState
from conventions.sets.exact import HandSet
from conventions.system import System
from conventions.system.agreement import Convention, Gap
from conventions.system.enquiry import Stage


class BidOut(NamedTuple):
    calls: list[Call]  # Ours, from 1♣.
    remarks: list[str]

    @property
    def auction(self) -> Auction:
        return Auction.of(map(Turn, self.calls))


class Mirror(NamedTuple):
    """Swapping these two suits gives this shape."""

    high: Suit
    low: Suit
    shape: Shape


class ShapeSequence(NamedTuple):
    """How one shape is shown."""

    auction: Auction  # To the lowest bid that pins the shape down.
    zooms: bool  # Whether higher bids show the same shape with more controls.
    mirrors: list[Mirror]


@dataclass(frozen=True)
class Relay(Convention):
    label = "Relay from here"
    enquires = True

    settings: Settings = field(default_factory=Settings)

    @classmethod
    def mount(cls, auction: Auction, settings: Mapping[str, str]) -> Self:
        if auction.sequence != (Turn(ONE_CLUB),):
            raise Illegal("the relay belongs directly under our 1♣ opening")
        return cls(Settings.read(settings))

    def at(self, auction: Auction, start: int) -> RelayState | None:
        state = RelayState.opening(self.settings)
        for turn in auction.sequence[start:]:
            if state.phase is Phase.OFF and not state.shown:
                return None
            state = state.after(turn)
        return state

    def gaps(self) -> list[Gap]:
        return [shapes_without_a_sequence()]

    def bid_out(self, hand: Hand) -> BidOut:
        """Responder's auction with opener always asking, to the last answer that fits.

        >>> Relay().bid_out(Hand(("AK54", "A32", "432", "432"))).auction.slug[:29]
        '1C-1S-1N-2S-2N-4D-4H-4S-4N-5D'
        """
        calls: list[Call] = []
        remarks = []
        try:
            for ask, reply in bid_rounds(self.settings, Responder(hand)):
                if reply is None:
                    remarks.append(NO_ROOM)
                    break
                calls += (ask, reply.call)
                if reply.question is None:  # A negative shows no shape, so it tells no lie.
                    return BidOut(calls, [])
        except UnnamedCard:
            remarks.append(UNNAMED)
        if lie := lie_told(hand):
            remarks.insert(0, lie)
        return BidOut(calls, remarks)

    def sequence_of(self, shape: Shape) -> ShapeSequence:
        """The auction for a shape, or for the shape that it shows if it has to lie.

        A lie has no mirrors: they would be those of another shape.
        """
        shown = shown_shape(shape)
        hands = HandSet(frozenset({shown})) & self.settings.positive
        calls: list[Call] = []
        swaps = []
        for ask, reply in bid_rounds(self.settings, hands):
            assert reply is not None
            assert reply.question is not None
            calls += (ask, reply.call)
            swaps += [taken.answer.mirror for taken in reply.path if taken.answer.mirror]
            zooms = reply.path[-1].question.stage is not Stage.SHAPE
            if reply.question.stage is not Stage.SHAPE:
                break
        mirrors = [Mirror(*swap, shape.swapped(*swap)) for swap in swaps if shown == shape]
        return ShapeSequence(Auction.of(map(Turn, calls)), zooms, mirrors)


def relay_in(system: System) -> Relay | None:
    """The relay that a system plays, if it plays one."""
    start = system.enquiry_start
    convention = start.mount.convention if start else None
    return convention if isinstance(convention, Relay) else None
