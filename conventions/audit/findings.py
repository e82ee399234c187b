"""What the audit reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from conventions.auction import Auction, Seat
from conventions.hand import Hand
from conventions.tables import Mistake
from conventions.wording import capitalised


class Fault(StrEnum):
    """The kinds of finding, in the order in which they are listed."""

    ILLEGAL = "Faulty row"
    UNREACHED = "Row that no hand reaches"
    CLASH = "Clashing texts"
    FORCE = "Force or invitation that goes unanswered"
    HOLE = "Hands with no call"
    SHAPES = "Shapes with no sequence"
    EXAMPLE = "Example that leaves the system"
    UNCHECKED = "Example that could not be checked"


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong or missing, and where."""

    kind: Fault
    text: str
    auction: Auction | None = None  # Up to the call in question. None if a row has no place.
    note: str = ""
    line: int | None = None
    when: str = ""  # The seats and vulnerabilities, where they matter.
    hands: Mapping[Seat, Hand] = field(default_factory=dict)
    example: str = ""
    admitted: bool = False  # The notes say so themselves.

    @staticmethod
    def of_mistake(mistake: Mistake, auction: Auction | None = None) -> "Finding":
        note, line, cause = mistake
        return Finding(Fault.ILLEGAL, f"{capitalised(cause)}.", auction, note, line)

    def __str__(self) -> str:
        """The finding on one line, as the `audit` command prints it.

        >>> print(Finding(Fault.HOLE, "No call.", Auction(), "openings", 3))
        Hands with no call [the opening; note openings, line 3]: No call.
        """
        where = []
        if self.auction is not None:
            where.append(self.auction.slug or "the opening")
        if self.when:
            where.append(self.when.lower())
        if self.note:
            line = f", line {self.line}" if self.line else ""
            where.append(f"note {self.note}{line}")
        if self.example:
            where.append(f"example {self.example}")
        kind = f"{self.kind} (admitted)" if self.admitted else self.kind
        return f"{kind} [{'; '.join(where)}]: {self.text}"
