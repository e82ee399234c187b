"""How much of a computed agreement is written out, where the whole would fill a book."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from conventions.call import Call

if TYPE_CHECKING:
    from conventions.sets.picture import Picture
    from conventions.system.agreement import Scanned
    from conventions.system.option import Option


class BriefAnswer(NamedTuple):
    """All that an export needs to know of one answer."""

    call: Call
    meanings: tuple[str, ...]
    goes_on: bool  # Whether there is more to write after it.
    scanned: "Sequence[tuple[Scanned, Picture]]" = ()  # Its readings, if it runs on into the scan.


class Excerpt(ABC):
    """The part of an agreement that exports write at one position.

    They follow it for as long as the opponents pass.
    """

    # Whether its calls mean the same if the opponents double on the way.
    ignores_doubles = False

    @abstractmethod
    def includes(self, option: "Option", *, for_alerts: bool) -> bool:
        """Whether one of the agreement's calls is written. Alerts need more calls than notes do."""

    @abstractmethod
    def goes_on(self, option: "Option") -> bool:
        """Whether there is more to write after a call that it includes."""

    def answers(self) -> Sequence[BriefAnswer]:
        """All of its calls, lowest first, where it can list them faster than its readings."""
        return ()
