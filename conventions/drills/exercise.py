"""What every kind of exercise can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, NamedTuple

from conventions.auction import Auction, Seat
from conventions.call import CALL
from conventions.deals.opponents import Opponents
from conventions.drills.rules import Rule
from conventions.errors import BridgeError
from conventions.hand import Hand
from conventions.system import System
from conventions.system.enquiry import Stage

LAST_ASK = CALL["5N"]  # Beyond this the questions are about tens and nines.


class ExerciseKind(StrEnum):
    """As an exercise's URL spells it. Stored attempts are identified by these values."""

    BID = "bid"
    READ = "read"
    MEANING = "meaning"
    CALL = "call"


class Marking(NamedTuple):
    right: bool
    answer: str  # The right answer, in a sentence.
    reasons: list[str]
    topics: tuple[str, ...]
    rules: list[Rule]
    is_counted: bool = True  # Otherwise the notes can neither confirm the answer nor rule it out.
    lead: str = "The answer is"  # What stands before `answer`, unless the player was right.
    remark: str = ""  # To be said even of a right answer.


@dataclass(frozen=True)
class Exercise(ABC):
    """One thing that a drill asks.

    It holds only what the player may know, so a link to it gives nothing away. The hands of live
    opponents are the exception, which a link must hide.
    """

    kind: ClassVar[ExerciseKind]
    asks_for_call: ClassVar[bool] = False  # Whether the answer is the auction's next call.

    system: System
    auction: Auction
    hands: Mapping[Seat, Hand] = field(default_factory=dict)
    depth: Stage = Stage.HONOURS  # How far an enquiry goes.
    part: str = ""  # Which of the exercises about this auction it is.
    opponents: Opponents | None = None  # Without them, the other side passes from here on.

    @property
    def hand(self) -> Hand | None:
        """The player's own hand."""
        return self.hands.get(self.auction.player)

    @property
    def shows_hand(self) -> bool:
        """Whether the player sees that hand while answering."""
        return False

    @property
    def shown(self) -> Auction:
        """The calls that the player sees."""
        return self.auction

    @property
    def shown_at_end(self) -> Auction:
        """The calls that the player sees once it is marked, if no exercise follows."""
        return self.shown

    @property
    def caveat(self) -> str:
        """What the player should know before answering, if anything."""
        return ""

    @property
    def ending(self) -> str:
        """Why the auction stops short, if no exercise follows and that needs saying."""
        return ""

    @property
    @abstractmethod
    def solution(self) -> object:
        """What is right, in a form that changes if an edit changes that. Raises Unanswerable."""

    @abstractmethod
    def mark(self, answer: str) -> Marking:
        """Says whether the answer is right, and why. Raises BridgeError if it cannot be read."""

    def following(self) -> "Exercise | None":
        """The next exercise about the same deal."""
        return None


class Unanswerable(BridgeError):
    """The system has no answer to this exercise, perhaps since an edit."""
