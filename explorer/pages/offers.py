"""What the explorer offers an editor at a position: to add a call, or to change a meaning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import Call
from conventions.editing.edit import objection_to
from conventions.editing.written import rows_for
from conventions.lazy import cached_property
from conventions.system import Position
from conventions.system.agreement import Reading
from conventions.system.words import condition_words
from explorer.location import Location, reversed_url
from explorer.pages.links import with_query


class Offer(NamedTuple):
    call: Call
    words: str
    url: str


@dataclass(frozen=True)
class Offers:
    location: Location
    back: str = ""  # Where a form returns to, if not to the location.

    def _url(self, auction: Auction, **chosen: object) -> str:
        form = reversed_url("admin:explorer_notebook_call", str(self.location.notebook.pk))
        place = {"auction": auction.slug, "vul": auction.vul.value}
        return with_query(form, {**place, **chosen, "next": self.back or self.location.here})

    def _changes(self, position: Position, call: Call) -> Iterator[Offer]:
        rows = rows_for(position, call)
        for number, row in enumerate(rows):
            words = row.reading.meaning
            if not words or sum(other.reading.meaning == words for other in rows) > 1:
                words = ": ".join(filter(None, [words, condition_words(row.reading)]))
            yield Offer(call, words, self._url(position.auction, call=call.slug, meaning=number))

    @property
    def add_url(self) -> str:
        """The form for a new next call. Empty once the auction is over."""
        auction = self.location.auction
        return "" if auction.finished else self._url(auction)

    @property
    def lacks_calls(self) -> bool:
        return not (self.location.position.options or self.location.auction.finished)

    @property
    def has_computed_calls(self) -> bool:
        """Whether there are next bids, but no row gives any call its meaning."""
        return not self.next_calls and any(o.call.is_bid for o in self.location.position.options)

    @cached_property
    def next_calls(self) -> list[Offer]:
        """Each meaning that a row gives a next call."""
        position = self.location.position
        return [
            each for option in position.options for each in self._changes(position, option.call)
        ]

    @cached_property
    def last_call(self) -> list[Offer]:
        """Likewise for the call just made, if it is ours."""
        last = self.location.explained[-1:]
        ours = (made for made in last if made.turn.ours)
        return [each for made in ours for each in self._changes(made.position, made.turn.call)]

    @property
    def define_url(self) -> str:
        """The form that gives the call just made its first meaning, if it can have one."""
        made = self.location.explained[-1]
        return self._define_url(made.position, made.turn.call)

    def _define_url(self, position: Position, call: Call) -> str:
        return "" if objection_to(position, call) else self._url(position.auction, call=call.slug)

    def form_for(self, position: Position, call: Call, reading: Reading | None = None) -> str:
        """The form for a call's row, with this reading if it has several, or for its first meaning.

        Empty if no row can give the call its meaning, as in a computed convention.
        """
        if position.option(call) is None:
            return self._define_url(position, call)
        readings = [row.reading for row in rows_for(position, call)]
        if not readings:
            return ""
        number = readings.index(reading) if reading in readings else 0
        return self._url(position.auction, call=call.slug, meaning=number)
