"""What one player's calls have shown: each call's condition, less those of all earlier rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conventions.auction import Seat
from conventions.call import Call
from conventions.condition import ANY_HAND, Condition
from conventions.condition.terms import Between
from conventions.lazy import cached_property
from conventions.sets.batch import Batch
from conventions.sets.cells import Ranges, every_cell, first_match, ranges_of
from conventions.sets.picture import Picture
from conventions.system import Explained, Position
from conventions.system.agreement import Kind, Reading, Shows

Tried = tuple[tuple[Shows, bool], ...]  # Conditions in order, and whether each makes the call.
_SLAM_COUNTS = ("aces", "kings", "keycards")
_WORTH_SIFTING = 2000  # Fewer hands take no longer to test than one.


def tried_for(position: Position, call: Call) -> Tried:
    """Empty if the call has no condition, and so says nothing about the hand."""
    tried: list[tuple[Shows, bool]] = []
    passed: list[Reading] = []
    last = max((n for n, a in enumerate(position.agreements) if a.readings_of(call)), default=-1)
    for agreement in position.agreements[: last + 1]:
        # A relay's answers exclude each other already, and are slow to list.
        exact = agreement.claims(call)
        for reading in agreement.readings_of(call) if exact else agreement.readings():
            if reading.shows is not None and reading.call == call:
                tried += [(r.shows, False) for r in passed if r.shows] + [(reading.shows, True)]
                passed = []
            else:
                passed.append(reading)
    return tuple(tried)


def first_met(conditions: Sequence[Shows], batch: Batch) -> NDArray[np.int_]:
    """For each hand, the index of the first condition that it meets, or else their number."""
    met = np.full(len(batch), len(conditions))
    places, waiting = np.arange(len(batch)), np.ones(len(batch), dtype=bool)
    for index, shows in enumerate(conditions):
        left = int(np.count_nonzero(waiting))
        if not left:
            break
        # Dropping hands loses the batch's counts, so it waits until most of them can go.
        if len(batch) > max(4 * left, _WORTH_SIFTING):
            batch, places, waiting = batch.where(waiting), places[waiting], waiting[waiting]
        meets = np.flatnonzero(waiting & shows.test(batch))
        met[places[meets]], waiting[meets] = index, False
    return met


@dataclass(frozen=True)
class Inference:
    calls: tuple[Tried, ...]

    @staticmethod
    def by(seat: Seat, explained: Sequence[Explained]) -> "Inference":
        """A call with no agreement, or with no condition, narrows nothing."""
        tried = [
            tried_for(made.position, made.turn.call)
            for made in explained
            if made.seat == seat and made.option and any(r.shows for r in made.option.readings)
        ]
        return Inference(tuple(tried))

    @cached_property
    def cells(self) -> int:
        cells = every_cell()
        for tried in self.calls:
            cells &= _first_match(tried)
        return cells

    @property
    def ranges(self) -> Ranges | None:
        """None if the calls contradict each other."""
        return _ranges(self.cells) if self.cells else None

    def _terms(self) -> Iterator[Condition]:
        for tried in self.calls:
            for shows, wanted in tried:
                if wanted and isinstance(shows, Condition):
                    yield from shows.terms()

    @cached_property
    def counted_in(self) -> set[str]:
        """The names of the whole-hand numbers that its own conditions use."""
        numbers = [n for term in self._terms() if isinstance(term, Between) for n in term.numbers]
        return {n.name for n in numbers if n.suit is None or n.name == "support"}

    @property
    def slam_answers(self) -> list[str]:
        """The conditions that lead with aces, kings or key cards, which no range can hold."""
        answers = []
        for tried in self.calls:
            shows, *others = [shows for shows, wanted in tried if wanted]
            if isinstance(shows, Condition) and not others:
                first = next(shows.terms())
                if isinstance(first, Between) and first.numbers[0].name in _SLAM_COUNTS:
                    answers.append(shows.describe())
        return answers

    @property
    def by_relay(self) -> bool:
        return any(isinstance(tried[-1][0], Picture) for tried in self.calls)

    def apart_from_relay(self) -> "Inference":
        """For a hand known to fit the relay's answers, only the rows ahead of them matter."""
        calls = [
            (*(each for each in tried if not each[1]), (ANY_HAND, True))
            if isinstance(tried[-1][0], Picture)
            else tried
            for tried in self.calls
        ]
        return Inference(tuple(calls))

    def test(self, batch: Batch) -> NDArray[np.bool_]:
        """Exactly the hands that make all of the calls."""
        fits = np.ones(len(batch), dtype=bool)
        for tried in self.calls:
            makes = np.array([*(wanted for _, wanted in tried), False])
            fits &= makes[first_met([shows for shows, _ in tried], batch)]
        return fits


_first_match = lru_cache(maxsize=1 << 9)(first_match)
_ranges = lru_cache(maxsize=1 << 8)(ranges_of)


def captain(explained: Sequence[Explained]) -> Seat | None:
    """Whoever last relayed, or whose partner last made a puppet or marionette."""
    for made in reversed(explained):
        kind = made.option.kind if made.option and made.turn.ours else None
        if kind is Kind.RELAY:
            return made.seat
        if kind in (Kind.PUPPET, Kind.MARIONETTE):
            return made.seat.partner
    return None
