"""The symmetric relay over a strong 1♣: shape, then controls, then honours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from conventions.auction import Auction, Turn
from conventions.call import Call, Suit
from conventions.errors import Illegal
from conventions.hand import Hand, Shape
from conventions.relay.responder import Responder, UnnamedCard, lie_told, shown_shape
from conventions.relay.settings import Settings
from conventions.relay.shape import ShapeQuestion, opening_question
from conventions.relay.state import NO_ROOM, ONE_CLUB, UNNAMED, RelayState
from conventions.relay.steps import Question, lay
from conventions.relay.stops import Phase, relay_over
from conventions.sets.exact import HandSet
from conventions.system import System
from conventions.system.agreement import Convention

__all__ = ["ONE_CLUB", "Relay", "RelayState", "Settings", "relay_in", "shown_shape"]


class BidOut(NamedTuple):
    calls: list[Call]  # Ours, from 1♣.
    remarks: list[str]

    @property
    def auction(self) -> Auction:
        return Auction.of(map(Turn, self.calls))


class ShapeSequence(NamedTuple):
    """How one shape is shown."""

    auction: Auction  # To the lowest bid that pins the shape down.
    zooms: bool  # Whether higher bids show the same shape with more controls.
    mirrors: list[tuple[Suit, Suit, Shape]]  # Swap these two suits to get this shape.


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

    def bid_out(self, hand: Hand) -> BidOut:
        """Responder's auction with opener always asking, to the last answer that fits.

        >>> Relay().bid_out(Hand(("AK54", "A32", "432", "432"))).auction.slug[:29]
        '1C-1S-1N-2S-2N-4D-4H-4S-4N-5D'
        """
        calls: list[Call] = []
        remarks, responder = [], Responder(hand)
        relay: Call | None = ONE_CLUB
        question: Question | None = opening_question(self.settings)
        while relay and question:
            try:
                laid = lay(question, relay.rank + 1, responder)
            except UnnamedCard:
                remarks.append(UNNAMED)
                break
            if not laid:
                remarks.append(NO_ROOM)
                break
            answer, _, path = laid[0]
            calls += (relay, answer)
            relay, question = relay_over(answer), path[-1][2].then
        if question and (lie := lie_told(hand)):
            remarks.insert(0, lie)
        return BidOut(calls, remarks)

    def sequence_of(self, shape: Shape) -> ShapeSequence:
        """The auction for a shape, or for the shape that it shows if it has to lie.

        A lie has no mirrors: they would be those of another shape.
        """
        shown = shown_shape(shape)
        hands = HandSet(frozenset({shown})) & self.settings.positive
        calls: list[Call] = []
        mirrors = []
        relay: Call | None = ONE_CLUB
        question: Question | None = opening_question(self.settings)
        while relay and isinstance(question, ShapeQuestion):
            answer, _, path = lay(question, relay.rank + 1, hands)[0]
            calls += (relay, answer)
            mirrors += [step.mirror for _, _, step in path if step.mirror]
            relay, question = relay_over(answer), path[-1][2].then
        return ShapeSequence(
            Auction.of(map(Turn, calls)),
            not isinstance(path[-1][0], ShapeQuestion),
            [(high, low, shape.swapped(high, low)) for high, low in mirrors if shown == shape],
        )


def relay_in(system: System) -> Relay | None:
    """The relay that a system plays, if it plays one."""
    start = system.enquiry_start
    convention = start.mount.convention if start else None
    return convention if isinstance(convention, Relay) else None
