"""What the definition of a relay holds, once its lines are read."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import NamedTuple

from conventions.call import BIDS, CALL, Call
from conventions.errors import BridgeError
from conventions.lazy import cached_property
from conventions.sets.scale import VALUES, Scale, scale_of

OFF, SCAN = "off", "scan"  # What an arrow may point to, besides a question.
SUIT_NAMES = ("X", "Y", "Z")  # A row or a #USE line gives these their suits,
SIDE_SUITS = ("HI", "MID", "LO")  # and these are the suits that are left.
OTHERS = "others"

Tags = tuple[str, ...]


class Place(NamedTuple):
    note: str
    line: int  # In the note's body, counted from 1.


class Misdefined(BridgeError):
    """A mistake on one line of a definition."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place


class Arrow(NamedTuple):
    """`-> shortness X=Y Y=X`: the next question, and the suits or numbers that change."""

    target: str
    changes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Row:
    """One step of a question. A line that lists several gives a Row for each."""

    place: Place
    name: str = ""  # What a player calls the step, if that is not its words.
    words: str = ""
    patterns: tuple[str, ...] = ()  # They share the step.
    figures: str = ""  # Of the count, such as "0-2".
    condition: str | None = None
    arrow: Arrow | None = None
    zooms: bool | None = None  # None: only if it is the last.
    tags: Tags = ()
    why: str = ""
    promise: str = ""
    is_unused: bool = False


class Asks(Enum):
    """What a written question is about."""

    SHAPE = "#QUESTION"
    STRENGTH = "#STRENGTH"
    EXTRAS = "#EXTRAS"


@dataclass(eq=False)
class WrittenQuestion:
    place: Place
    about: Asks
    name: str
    words: str
    tags: Tags
    rows: list[Row] = field(default_factory=list)
    order: tuple[str, ...] = ()  # The suits that take the digits of its patterns.
    goes_on: bool = False  # It ends with "and so on".

    @property
    def patterns(self) -> tuple[str, ...]:
        """Its patterns, if it is just a list of them, which a #USE line may put in any order."""
        if all(len(row.patterns) == 1 and row.condition is None for row in self.rows):
            return tuple(row.patterns[0] for row in self.rows)
        return ()


@dataclass(frozen=True)
class Round:
    """One trip round the suits, looking for the same cards in each."""

    cards: int
    passes: frozenset[int]  # How many of them a suit must have for the scan to go past it.
    shortest: int  # The fewest cards in a suit that is scanned.
    skips_last: bool = False
    ends_early: bool = False  # As soon as the whole count has been placed.
    only_passed: bool = False  # It leaves out the suits at which the round before stopped.
    tags: Tags = ()


class SuitOrder(StrEnum):
    LONGEST = "longest"
    SHORTEST = "shortest"
    RANK = "rank"


@dataclass(eq=False)
class WrittenScan:
    place: Place
    order: SuitOrder
    lower_first: bool  # Of suits that the order leaves equal.
    shortest: int
    tags: Tags
    rounds: list[Round] = field(default_factory=list)
    goes_on: bool = False


class StopKind(StrEnum):
    TO_PLAY = "to play"
    SIGNAL = "signal"
    SLAM_TRY = "slam try"
    KEY_CARDS = "key cards"


class Stop(NamedTuple):
    """What some of the relayer's calls mean, other than the relay."""

    kind: StopKind
    named: frozenset[Call] = frozenset()
    groups: frozenset[str] = frozenset()  # Of "pass", "games", "slams" and "others".
    steps: int = 0  # So many of the cheapest bids that are still free.
    once_counted: bool = False
    straight_after_shape: bool = False
    answers: str = ""  # To a key-card ask.
    tags: Tags = ()


@dataclass(eq=False)
class WrittenStops:
    """The stops that apply while the teller's last bid is in a range."""

    place: Place
    tags: Tags = ()
    up_to: Call | None = None
    above: Call | None = None
    stops: list[Stop] = field(default_factory=list)

    def covers(self, bid: Call) -> bool:
        return bid <= (self.up_to or BIDS[-1]) and (self.above is None or bid > self.above)


@dataclass(eq=False)
class Definition:
    """One relay. Nothing changes it once it has been read."""

    place: Place
    name: str
    title: str = ""
    settings: dict[str, int] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # Of conditions, by #DEFINE.
    questions: dict[str, WrittenQuestion] = field(default_factory=dict)
    own: frozenset[str] = frozenset()  # The questions that it did not take from another relay.
    start: str = ""  # The question that it begins with.
    first_count: str = ""  # The question that follows the shape.
    scale: Scale = field(default_factory=lambda: scale_of("controls", VALUES["controls"]))
    extras: WrittenQuestion | None = None
    zoom_limit: Call | None = None
    zoom_tags: Tags = ()
    scan: WrittenScan | None = None
    never_asks: frozenset[Call] = frozenset({CALL["3N"]})
    last_ask: Call = CALL["7S"]
    stops: list[WrittenStops] = field(default_factory=list)
    runs_from: frozenset[Call] = frozenset()
    run_tags: Tags = ()
    directives: dict[str, Place] = field(default_factory=dict)  # The last line of each of its own.
    mistakes: list[Misdefined] = field(default_factory=list)

    @cached_property
    def asks_for_key_cards(self) -> bool:
        return any(stop.steps for block in self.stops for stop in block.stops)

    @cached_property
    def tags(self) -> frozenset[str]:
        """All the topics of its parts."""
        questions = [*self.questions.values(), *filter(None, [self.extras])]
        parts: list[WrittenQuestion | Row | WrittenScan | Round | WrittenStops | Stop] = [
            *questions,
            *(row for question in questions for row in question.rows),
            *([self.scan] if self.scan else []),
            *(self.scan.rounds if self.scan else []),
            *self.stops,
            *(stop for block in self.stops for stop in block.stops),
        ]
        own = (self.place.note, *self.zoom_tags, *self.run_tags)
        return frozenset(own).union(*(part.tags for part in parts))

    def topics(self, tags: Tags) -> Tags:
        """The notes that explain a part with these tags: the relay's own, if it has none."""
        return tags or (self.place.note,)

    def relay_over(self, answer: Call) -> Call | None:
        """The bid that asks again: the cheapest that may ask, up to the last ask."""
        for bid in BIDS[answer.rank + 1 : self.last_ask.rank + 1]:
            if bid not in self.never_asks:
                return bid
        return None
