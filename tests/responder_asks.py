"""A made-up enquiry in which responder asks and opener tells, for what must not assume the relay.

1NT is any 4333 with 15-17. The cheapest bid then asks three times, and is answered in steps: for
the four-card suit from spades down, for the controls from 3 or fewer up, and for the ♠A.
"""

from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

from conventions.call import SUITS, Call, Suit
from conventions.tables.registry import CONVENTIONS
from conventions.hand import ACE, Shape
from conventions.relay.differences import Answered
from conventions.sets.exact import HandSet, in_suit, with_controls, with_hcp
from conventions.sets.picture import Picture
from conventions.system.agreement import Agreement, Convention, Kind, Reading
from conventions.system.enquiry import Enquiry, Stage
from conventions.tables import compile_system

NOTE = """```bids
1N = Strong and flat {hcp 15-17, shape 4333}
  #USE responder_asks
```"""

_SHAPES = {suit: Shape(*(4 if each == suit else 3 for each in SUITS)) for suit in SUITS}
_OPENINGS = HandSet(frozenset(_SHAPES.values())) & with_hcp(15, 17)
_SPADE_ACE = in_suit(Suit.SPADES, ACE)
_ANSWERS = {
    Stage.SHAPE: {f"Four {suit.plural}": HandSet(frozenset({_SHAPES[suit]})) for suit in SUITS},
    Stage.CONTROLS: {
        "At most 3 controls": with_controls(0, 3),
        **{f"{count} controls": with_controls(count, count) for count in range(4, 9)},
    },
    Stage.HONOURS: {"No ♠A": HandSet(denied=_SPADE_ACE), "The ♠A": HandSet(held=_SPADE_ACE)},
}


@dataclass(frozen=True)
class _State(Agreement):
    counts_hands = True

    last_bid: Call
    hands: HandSet = _OPENINGS
    answered: int = 0
    awaits_answer: bool = False

    @property
    def _is_over(self):
        return self.answered == len(Stage)

    @property
    def _stage(self):
        return Stage.HONOURS if self._is_over else list(Stage)[self.answered]

    @cache  # noqa: B019 (a reading is equal only to itself)
    def readings(self):
        if self._is_over:
            return []
        if not self.awaits_answer:
            return [Reading(self.last_bid.above(), f"Asks about {self._stage}", kind=Kind.RELAY)]
        return [
            Reading(self.last_bid.above(step), meaning, shows=Answered((hands,)))
            for step, (meaning, fact) in enumerate(_ANSWERS[self._stage].items(), 1)
            if (hands := self.hands.narrow(fact))
        ]

    def after(self, reading):
        if reading.picture is None:
            return _State(reading.call, self.hands, self.answered, awaits_answer=True)
        return _State(reading.call, reading.picture.sets[0], self.answered + 1)

    def goes_on(self, reading):
        return bool(self.after(reading).readings())

    def chance(self, reading, partner):
        size = self.hands.size(partner)
        if reading.picture is None or not size:
            return None
        return Picture(reading.picture.sets, partner).size / size

    def enquiry(self, auction):
        may_ask = not self.awaits_answer and not self._is_over
        return Enquiry(
            asker=auction.opener.partner,
            ask=self.last_bid.above() if may_ask else None,
            stage=self._stage,
            known=(self.hands,) if self.answered else (),
            answering=() if self._is_over else (self.hands,),
            awaits_answer=self.awaits_answer,
            is_asking=not self._is_over,
            has_counted=self._stage is Stage.HONOURS,
            is_over=self._is_over,
        )


class ResponderAsks(Convention):
    label = "Responder asks from here"
    enquires = True

    @classmethod
    def mount(cls, auction, settings):
        return cls()

    def at(self, auction, start):
        state = _State(auction.sequence[start - 1].call)
        for turn in auction.sequence[start:]:
            readings = state.readings_of(turn.call) if turn.ours else ()
            if not readings:
                return None
            state = state.after(readings[0])
        return state


def registered():
    """A context in which `NOTE` compiles, for tests that store it and ask for its pages."""
    return patch.dict(CONVENTIONS, responder_asks=ResponderAsks)


def responder_asks():
    """`NOTE` as a system."""
    with registered():
        return compile_system([("notrump", NOTE)])[0]
