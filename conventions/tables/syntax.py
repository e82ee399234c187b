"""Bid tables as they are written, before a pattern becomes its calls."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import Call, Suit
from conventions.system import Scope, Source
from conventions.system.agreement import Convention, Reading
from conventions.tables.limits import TOO_LARGE
from conventions.tables.lines import Origin
from conventions.tables.patterns import Pattern


class Use(NamedTuple):
    """`#USE name setting=value`."""

    name: str
    settings: dict[str, str]


class Define(NamedTuple):
    """`#DEFINE name {condition}`."""

    name: str
    condition: str


class Link(NamedTuple):
    """`#AS AFTER 1N`. With no patterns it is `#SYSTEM ON`."""

    patterns: tuple[Pattern, ...]

    def __str__(self) -> str:
        return f"As after {'-'.join(map(str, self.patterns))}" if self.patterns else "System on"


class Variant(NamedTuple):
    """All that a reading depends on, besides its row."""

    call: Call
    bindings: tuple[tuple[str, Suit], ...]
    among: tuple[Call, ...] = ()  # The new suits that the row offers, if there are several.
    declines: bool = False  # Whether it stands for the pass of an invitation.


@dataclass(eq=False, slots=True)
class WrittenRow:
    """A row, a prefix, text, or a line such as #USE or #DEFINE, with the rows that continue it."""

    source: Source  # A pasted row has the line of its #PASTE.
    origin: Origin  # Where its text was typed.
    text: str  # the whole line
    scope: Scope
    patterns: tuple[Pattern, ...] = ()
    meaning: str = ""
    continued_to: Origin | None = None  # The last line of a meaning that has several.
    is_prefix: bool = False
    is_text: bool = False  # `> words`: shown, with the rows below it, but no part of the system.
    use: Use | None = None
    define: Define | None = None
    link: Link | None = None
    priority: tuple[Pattern | None, ...] = ()  # Of a #PRIORITY line. None is `others`.
    children: list["WrittenRow"] = field(default_factory=list)
    mistake: str = ""  # Why it is left out of the system, along with its children.
    is_too_large: bool = False  # Whether the mistake is its size, or its table's.
    lacks_blank_line: bool = False  # Whether the mistake is that no blank line sets it off.
    auction: Auction | None = None  # Once it is in the system: the first auction it stands for.
    readings: list[Reading] = field(default_factory=list)  # One for each call that it stands for.
    conventions: list[Convention] = field(default_factory=list)  # Or one for each of its mounts.
    variants: dict[Variant, Reading] = field(default_factory=dict)  # Each that has been made.
    times_read: int = 0  # How often building has been charged for its meaning.

    @property
    def is_general(self) -> bool:
        """Whether its calls are known only once the rows before it in the auction are."""
        return self.link is not None or any(pattern.is_general for pattern in self.patterns)

    @property
    def is_directive(self) -> bool:
        """Whether it stands among rows, but can have none below it."""
        return bool(self.use or self.link or self.priority)

    def refuse_as_too_large(self) -> None:
        self.mistake, self.is_too_large = TOO_LARGE, True


@dataclass(eq=False, slots=True)
class Table:
    """The rows that a note draws as one table."""

    rows: list[WrittenRow] = field(default_factory=list)
    hidden: bool = False

    def walk(self) -> Iterator[WrittenRow]:
        """Every row, from the top down."""
        waiting = self.rows[::-1]
        while waiting:
            row = waiting.pop()
            yield row
            waiting += row.children[::-1]
