"""What one player's calls have shown: each call's condition, less those of all earlier rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from conventions.condition import ANY_HAND, Condition
from conventions.condition.plain import in_a_line
from conventions.condition.terms import Between
from conventions.hand import MAX_HCP, Hand
from conventions.lazy import cached_property
from conventions.sets.batch import Batch
from conventions.sets.cells import Bounds, Ranges, all_hands, every_cell, ranges_of
from conventions.sets.exact import HandSet, with_hcp
from conventions.sets.first_match import Sieve, first_met
from conventions.sets.picture import Picture
from conventions.sets.sampling import NO_CARDS, draw, draw_from
from conventions.sets.shows import Shows, bounds_of

_SLAM_COUNTS = ("aces", "kings", "keycards")


class Trial(NamedTuple):
    shows: Shows
    makes_call: bool  # Otherwise a hand that meets it makes some other call.


Tried = tuple[Trial, ...]  # What a hand tries at one turn, in order.


class Trawl(NamedTuple):
    """One round of a search for hands."""

    size: int  # How many to deal.
    evenly: bool  # Whether rare shapes and strengths come up as often as common ones.


_SHORT_SEARCH = (Trawl(100, evenly=True), Trawl(3_000, evenly=True))


@lru_cache(maxsize=1 << 9)
def cells_making(tried: Tried) -> int:
    """The cells of the hands that may make the call."""
    cells, sieve = 0, Sieve()
    for shows, makes_call in tried:
        taken = sieve.take(bounds_of(shows))
        if makes_call:
            cells |= taken.may
    return cells


_ranges = lru_cache(maxsize=1 << 8)(ranges_of)


def _is_counted(tried: Tried) -> bool:
    return isinstance(tried[-1].shows, Picture)


def _makes_call(tried: Tried, batch: Batch) -> NDArray[np.bool_]:
    makes = np.array([*(trial.makes_call for trial in tried), False])
    return makes[first_met([trial.shows for trial in tried], batch)]


@dataclass(frozen=True, eq=False)
class Inference:
    """The hands that make all of one player's calls. It tests them, bounds them and deals them."""

    calls: tuple[Tried, ...] = ()
    known: tuple[HandSet, ...] = ()  # What an enquiry has found out, if this is its teller.
    sifted: Bounds | None = None  # Its bounds, if they were worked out along with the calls.
    is_rough: bool = False  # Whether `known` has hands that do not make the calls.

    @cached_property
    def bounds(self) -> Bounds:
        """The cells that may hold such hands, and those that hold no others."""
        if self.sifted is not None:
            return self.sifted
        if not self.calls:
            return all_hands()
        cells = every_cell()
        for tried in self.calls:
            cells &= cells_making(tried)
        return Bounds(may=cells, must=0)

    @property
    def cells(self) -> int:
        """No such hand lies outside these."""
        return self.bounds.may

    def then(self, tried: Tried, bounds: Bounds) -> "Inference":
        """Those of the hands that make one more call, given the bounds that this leaves."""
        return Inference((*self.calls, tried), self.known, bounds, self.is_rough)

    def meeting(self, shows: Shows) -> "Inference":
        """Those of the hands that meet a condition."""
        return self.then((Trial(shows, makes_call=True),), self.bounds & shows.bounds())

    @property
    def ranges(self) -> Ranges | None:
        """Points and suit lengths, or None if the calls contradict each other."""
        return _ranges(self.cells) if self.cells else None

    @cached_property
    def hcp(self) -> tuple[int, int]:
        return self.ranges.hcp if self.ranges else (0, 0)

    def test(self, batch: Batch) -> NDArray[np.bool_]:
        """Exactly the hands that make all of the calls."""
        fits = np.ones(len(batch), dtype=bool)
        for tried in self.calls:
            fits &= _makes_call(tried, batch)
        return fits

    def allows(self, hand: Hand) -> bool:
        """As `test`, for one hand."""
        return all(
            next((makes_call for shows, makes_call in tried if shows.allows(hand)), False)
            for tried in self.calls
        )

    def sample(
        self, rng: Generator, size: int, partner: Hand | None, most_hcp: int = MAX_HCP
    ) -> Batch:
        """Up to so many hands that make all of the calls, from the cards that partner leaves."""
        if self.known:
            limit = with_hcp(self.known[0].scale, 0, min(most_hcp, self.hcp[1]))
            batch = draw_from(rng, [hands & limit for hands in self.known], size, partner)
        else:
            batch = draw(rng, self.cells, size, partner.cards if partner else NO_CARDS)
        return batch.where(self.test(batch))

    def trawl(self, size: int, *, evenly: bool = False) -> Batch:
        """Those that fit, of so many hands dealt from the cells. They are the same every time."""
        batch = draw(np.random.default_rng(size), self.cells, size, evenly=evenly)
        for tried in reversed(self.calls):
            if len(batch):
                batch = batch.where(_makes_call(tried, batch))
        return batch

    def search(self, trawls: Iterable[Trawl]) -> Batch | None:
        """The hands of the first trawl that finds any."""
        if not self.cells:
            return None
        for size, evenly in trawls:
            batch = self.trawl(size, evenly=evenly)
            if len(batch):
                return batch
        return None

    def is_empty(self) -> bool:
        """Whether no hand makes all of the calls, as far as a short search can tell."""
        return not self.bounds.must and not self._is_found

    @cached_property
    def _is_found(self) -> bool:
        return self.search(_SHORT_SEARCH) is not None

    def for_dealing(self) -> "Inference":
        """A quicker one that samples the same hands, but is no use for testing other hands.

        What is dealt from `known` fits the answers already, so only the rows ahead of them matter.
        """
        if not self.known or self.is_rough:
            return self
        calls = []
        for tried in self.calls:
            if _is_counted(tried):
                rivals = (trial for trial in tried if not trial.makes_call)
                tried = (*rivals, Trial(ANY_HAND, makes_call=True))
            calls.append(tried)
        return Inference(tuple(calls), self.known)

    @property
    def has_answered(self) -> bool:
        """Whether any of the calls answered an enquiry."""
        return any(map(_is_counted, self.calls))

    def _terms(self) -> Iterator[Condition]:
        for tried in self.calls:
            for shows, makes_call in tried:
                if makes_call and isinstance(shows, Condition):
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
            shows, *others = [trial.shows for trial in tried if trial.makes_call]
            if isinstance(shows, Condition) and not others:
                first = next(shows.terms())
                if isinstance(first, Between) and first.numbers[0].name in _SLAM_COUNTS:
                    answers.append(in_a_line(shows))
        return answers
