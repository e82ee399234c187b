"""What a table row and a computed convention both give a position: readings, and a choice.

A table row and a computed convention both answer one question: what can the next player call?
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from conventions.auction import Auction
from conventions.call import Call
from conventions.condition import Condition
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.sets.picture import Picture
from conventions.sets.shows import Shows
from conventions.system.enquiry import Enquiry, Stage
from conventions.system.excerpt import Excerpt

if TYPE_CHECKING:
    from conventions.system.position import Position


class Kind(StrEnum):
    """What a call does in the conversation, where that is more than describing a hand."""

    RELAY = "relay"
    PUPPET = "puppet"
    MARIONETTE = "marionette"
    STOP = "stop"


class Force(StrEnum):
    """What a call asks of partner."""

    FORCING = "forcing"
    GAME_FORCING = "game forcing"
    INVITATIONAL = "invitational"
    TO_PLAY = "to play"


class Scanned(NamedTuple):
    """An answer that ends in the scan for honours, in its parts."""

    zoomed: str  # What the bid says of shape or strength first, if anything.
    passed: tuple[str, ...]  # The steps before its last, whichever cards make them.
    step: str  # Its last step, whichever cards make it: "both or neither of ♣AK".
    holding: str  # That step, for just these hands.
    case: str  # The same with no "or" in it, to stand among alternatives.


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
    ends_enquiry: bool = False  # An answer after which nothing more is asked, such as a negative.
    next_stage: Stage | None = None  # After any other answer, what the next question is about.
    is_chosen: bool = True  # Otherwise a hand that fits may make this call, but is told another.
    scanned: Scanned | None = None
    promise: Condition | None = None  # In place of `shows`: true of its hands, but chooses none.
    force: Force | None = None
    first_worded: str = ""  # Its meaning as players' histories know it, if that has been reworded.

    @property
    def lasting_meaning(self) -> str:
        """For fingerprints, which must change only with the agreement."""
        return self.first_worded or self.meaning

    @cached_property
    def stated(self) -> Condition | None:
        """Its condition, or else its promise."""
        return self.condition or self.promise

    @property
    def narrows(self) -> bool:
        """Whether some hands may not fit it."""
        return self.shows is not None or self.promise is not None

    @cached_property
    def condition(self) -> Condition | None:
        """What it shows, if that is a condition from a table or a script."""
        return self.shows if isinstance(self.shows, Condition) else None

    @property
    def picture(self) -> Picture | None:
        """What it shows, if that is counted exactly."""
        return self.shows if isinstance(self.shows, Picture) else None


def force_of(readings: Sequence[Reading]) -> Force | None:
    """What a call with these readings asks of partner, who cannot tell which of them is meant."""
    forces = {each.force for each in readings if each.narrows or each.force}
    if len(forces) == 1:
        return forces.pop()
    return Force.FORCING if forces & {Force.FORCING, Force.GAME_FORCING} else None


@dataclass(frozen=True)
class Choice:
    """What an agreement does with one hand. `call` is None where it cannot say."""

    call: Call | None
    reading: Reading | None = None
    remark: str = ""
    also: Collection[Call] = ()  # Other calls that would be within the system.
    needs_spots: bool = False  # It cannot say, because the call depends on which card an x is.


class Agreement(ABC):
    """What one table row or one convention says at one position."""

    # Whether it counts its hands exactly. Its readings then exclude each other, and cover them all.
    counts_hands: ClassVar[bool] = False

    @property
    def remark(self) -> str:
        """Something to tell the reader here, such as why the relay is off."""
        return ""

    @property
    def topics(self) -> tuple[str, ...]:
        """The rules that govern the next call."""
        return ()

    @property
    def is_rough(self) -> bool:
        """Whether its count of hands includes some that earlier calls rule out."""
        return False

    @property
    def yields_to_rows(self) -> bool:
        """Whether a hand tries all the table rows here first, wherever they are written."""
        return False

    @property
    def takes_only(self) -> Shows | None:
        """If it counts its hands and has no answer for some, those that it has one for."""
        return None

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
        """The hand's call, or None to pass the hand on to the next agreement."""
        for reading in self.readings():
            if reading.shows is not None and reading.shows.allows(hand):
                return Choice(reading.call, reading)
        return None

    def chance(self, reading: Reading, partner: Hand | None) -> float | None:
        """The counted odds of one of its readings, given partner's cards; None if it has none."""
        return None

    def enquiry(self, auction: Auction) -> Enquiry | None:
        """Who is asking after this auction and what they know, if it is that kind of agreement."""
        return None

    def no_room(self, partner: Hand | None) -> float:
        """The chance that the answer to its question would pass 7NT, given partner's cards."""
        return 0.0

    def differences(self, call: Call, hand: Hand) -> list[str]:
        """What the hand has against every reading of the call at once, where it can tell."""
        return []

    def excerpt(self) -> Excerpt | None:
        """The part of it that exports write, if that is not all of it."""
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


class Gap(NamedTuple):
    """Shapes that a convention has no way to show."""

    text: str
    note: str  # The slug of the note in which a partnership says what such hands bid.


class Convention(ABC):
    """A computed convention, mounted in a bid table by `#USE name setting=value`."""

    enquires: ClassVar[bool] = False  # Whether an Enquiry starts where it is mounted.

    @property
    @abstractmethod
    def label(self) -> str:
        """What a note prints in place of the #USE line."""

    @property
    def effort(self) -> int:
        """The work of getting one mount ready, in the units of `tables/effort.py`."""
        return 0

    def given(self, position: "Position") -> "Convention":
        """If it enquires, itself for a teller who has made the calls up to where it is mounted.

        That position has only the rows that come before it.
        """
        return self

    @abstractmethod
    def at(self, auction: Auction, start: int) -> Agreement | None:
        """What it says after `auction`, whose `sequence[start:]` came after the mount."""

    def gaps(self) -> Sequence[Gap]:
        """What the audit should report of it, wherever it is mounted."""
        return ()


class StandingAsk(Convention):
    """A convention that is mounted once, and starts wherever we make its bid."""

    bid: ClassVar[Call]

    @abstractmethod
    def offer(self, position: "Position") -> Agreement | None:
        """The bid's meaning at a position that gives it none, if it asks there."""

    @abstractmethod
    def started(self, position: "Position") -> Convention:
        """What follows if the bid is made at this position. It may have nothing to say."""

    def at(self, auction: Auction, start: int) -> Agreement | None:
        return None
