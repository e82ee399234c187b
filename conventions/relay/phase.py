"""The phases that a relay auction goes through. `RelayState.after` moves from one to the next."""

from enum import Enum, auto
from typing import NamedTuple

from conventions.system.agreement import Reading


class Phase(Enum):
    """What the next of our calls has to do."""

    ANSWER = auto()  # Responder answers a relay,
    OVER_3NT = auto()  # or passes 3NT or runs,
    OVER_SIGNAL = auto()  # or obeys the stop signal or runs,
    OVER_SLAM_TRY = auto()  # or considers a slam try.
    ASK = auto()  # Opener relays or stops,
    PLACE = auto()  # or places the contract after the stop signal.
    PLACED = auto()  # Whoever is to call passes.
    OFF = auto()  # The relay has nothing more to say.


RESPONDER_PHASES = (Phase.ANSWER, Phase.OVER_3NT, Phase.OVER_SIGNAL, Phase.OVER_SLAM_TRY)


class PlainCall(NamedTuple):
    """A call that describes no hand, and the phase that it leads to."""

    reading: Reading
    then: Phase
