"""The one interface between agreements and everything that shows or plays them.

A table row and a computed convention both answer one question: what can the next player call?
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from conventions.auction import Auction
from conventions.call import Call
from conventions.hand import Hand
from conventions.sets.batch import Batch, Flags

NO_CALL = -9  # In place of a rank.


class Shows(Protocol):
    """The hands behind a call."""

    def allows(self, hand: Hand) -> bool: ...

    def test(self, batch: Batch) -> Flags: ...

    def describe(self) -> str: ...

    def __hash__(self) -> int: ...


class Kind(StrEnum):
    """What a call does in the conversation, where that is more than describing a hand."""

    RELAY = "relay"
    PUPPET = "puppet"
    MARIONETTE = "marionette"
    STOP = "stop"


@dataclass(frozen=True, eq=False)
class Reading:
    """One thing that a call can mean."""

    call: Call
    meaning: str
    why: str = ""
    alert: bool = False
    # Stable rule names, most telling first. Each may be a note's slug.
    topics: tuple[str, ...] = ()
    shows: Shows | None = None  # None: it says nothing that can be tested against a hand.
    kind: Kind | None = None


@dataclass(frozen=True)
class Choice:
    """What an agreement does with one hand. `call` is None where it cannot say."""

    call: Call | None
    reading: Reading | None = None
    remark: str = ""
    also: Collection[Call] = ()  # Other calls that would be within the system.


class Agreement(ABC):
    """What one table row or one convention says at one position."""

    counts_hands: ClassVar[bool] = False  # Whether `chance` can give exact odds.

    @property
    def remark(self) -> str:
        """Something to tell the reader here, such as why the relay is off."""
        return ""

    @property
    def topics(self) -> tuple[str, ...]:
        """The rules that govern the next call."""
        return ()

    @abstractmethod
    def readings(self) -> Sequence[Reading]:
        """Every reading of every call, in the order in which a hand tries them."""

    def readings_of(self, call: Call) -> Sequence[Reading]:
        return [reading for reading in self.readings() if reading.call == call]

    def claims(self, call: Call) -> bool:
        """Whether a table row for this call would clash with it."""
        return False

    def goes_on(self, reading: Reading) -> bool:
        """Whether it has more to say after one of its own readings."""
        return False

    def choose(self, hand: Hand) -> Choice | None:
        """None passes the hand on to the next agreement."""
        for reading in self.readings():
            if reading.shows is not None and reading.shows.allows(hand):
                return Choice(reading.call, reading)
        return None

    def choose_all(self, batch: Batch) -> NDArray[np.int_]:
        """The rank of each hand's call, or NO_CALL."""
        ranks = np.full(len(batch), NO_CALL)
        for reading in reversed(self.readings()):
            if reading.shows is not None:
                ranks[reading.shows.test(batch)] = reading.call.rank
        return ranks

    def chance(self, reading: Reading, partner: Hand | None) -> float | None:
        """The exact odds of one of its readings, given partner's cards; None if it has none."""
        return None


class Listed(Agreement):
    """Readings that a hand tries in order, as it would the rows of a table."""

    def __init__(self, readings: Sequence[Reading], remark: str = "") -> None:
        self._listed, self._remark = readings, remark

    def readings(self) -> Sequence[Reading]:
        return self._listed

    @property
    def remark(self) -> str:
        return self._remark


class Convention(ABC):
    """A computed convention, mounted in a bid table by `#USE name setting=value`."""

    label: ClassVar[str]  # What a note prints in place of the #USE line.

    @classmethod
    @abstractmethod
    def mount(cls, auction: Auction, settings: Mapping[str, str]) -> Self:
        """Raises BridgeError if it cannot follow this auction, or a setting is wrong."""

    @abstractmethod
    def at(self, auction: Auction, start: int) -> Agreement | None:
        """What it says after `auction`, whose `sequence[start:]` came after the mount."""
