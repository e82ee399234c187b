"""An agreed call, gathered from all the agreements that give it a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

from conventions.call import Call
from conventions.system.agreement import Force, Kind, Reading, force_of
from conventions.wording import alternatives


@dataclass(frozen=True)
class Option:
    """An agreed call, with everything that it can mean."""

    call: Call
    readings: tuple[Reading, ...]

    @staticmethod
    def of(call: Call, readings: Sequence[Reading]) -> "Option":
        """Keeps each reading that narrows. Of those with no condition, the first text stands."""
        plain = [reading for reading in readings if reading.shows is None]
        standing = ([reading for reading in plain if reading.meaning] or plain)[:1]
        return Option(call, tuple(r for r in readings if r.narrows or r in standing))

    @property
    def is_tested(self) -> bool:
        """Whether any of its meanings can be tested against a hand."""
        return any(reading.shows is not None for reading in self.readings)

    @property
    def narrows(self) -> bool:
        """Whether any of its meanings has a condition or a promise."""
        return any(reading.narrows for reading in self.readings)

    @property
    def is_on_offer(self) -> bool:
        """Whether it is only there for the asking, as key cards are once a suit is agreed."""
        return not any(reading.is_chosen or reading.narrows for reading in self.readings)

    @property
    def force(self) -> Force | None:
        return force_of(self.readings)

    @property
    def meaning(self) -> str:
        texts = list(dict.fromkeys(r.meaning for r in self.readings if r.meaning))
        return alternatives(texts)

    @property
    def why(self) -> str:
        return self.readings[0].why

    @property
    def alert(self) -> bool:
        return any(reading.alert for reading in self.readings)

    @property
    def kind(self) -> Kind | None:
        return next((reading.kind for reading in self.readings if reading.kind), None)

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(topic for r in self.readings for topic in r.topics))
