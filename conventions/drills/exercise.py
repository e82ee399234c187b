"""What every kind of practice question can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from conventions.auction import Auction, Seat
from conventions.drills.rules import Rule
from conventions.errors import BridgeError
from conventions.hand import Hand
from conventions.system import System

STAGES = ("shape", "controls", "honours")


class Marking(NamedTuple):
    right: bool
    answer: str  # The right answer, in a sentence.
    reasons: list[str]
    topics: tuple[str, ...]
    rules: list[Rule]


@dataclass(frozen=True)
class Exercise(ABC):
    """It holds only what the player may know, so a link to it gives nothing away."""

    kind: ClassVar[str]

    system: System
    auction: Auction
    hands: Mapping[Seat, Hand] = field(default_factory=dict)
    depth: str = "honours"  # How far a relay goes.
    part: str = ""  # Which of the questions about this auction it is.

    @property
    def shown(self) -> Auction:
        """The calls that the player sees."""
        return self.auction

    @property
    @abstractmethod
    def solution(self) -> object:
        """Changes if an edit to the notes changes what is right. Raises Unanswerable."""

    @abstractmethod
    def mark(self, answer: str) -> Marking:
        """Raises BridgeError for an answer that cannot be read."""

    def following(self) -> "Exercise | None":
        """The next question about the same deal."""
        return None


class Unanswerable(BridgeError):
    """The system has no answer to this question, perhaps since an edit."""
