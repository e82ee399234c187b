"""The phases that a relay auction goes through. `moves` goes from one to the next."""

from enum import Enum, auto
from typing import NamedTuple

from conventions.call import Call
from conventions.computed.keycard import Keycard
from conventions.system.agreement import Reading


class Phase(Enum):
    """What the next of our calls has to do."""

    ANSWER = auto()  # The teller answers a relay,
    OBEY = auto()  # or obeys a stop, runs from it, or considers a slam try.
    ASK = auto()  # The relayer asks or stops,
    PLACE = auto()  # or places the contract after a stop signal.
    PLACED = auto()  # Whoever is to call passes.
    OFF = auto()  # The relay has nothing more to say.


TELLER_PHASES = (Phase.ANSWER, Phase.OBEY)


class Obeying(NamedTuple):
    """What the teller does over a stop, unless the hand has extras and may go on."""

    call: Call
    then: Phase
    meaning: str
    why: str
    topics: tuple[str, ...]
    runs: bool = False  # A hand with extras shows its count.
    judgement: str = ""  # Or, over a slam try, this says who may do as they think best.


class PlainCall(NamedTuple):
    """A call that describes no hand, and the phase that it leads to."""

    reading: Reading
    then: Phase
    obeying: Obeying | None = None
    keycard: Keycard | None = None  # It takes the auction over.
