"""One turn of an auction: what may be called, who is asking, and what each player has shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from itertools import takewhile
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.auction import Auction, Seat, Turn
from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.sets.batch import Batch
from conventions.sets.first_match import Sieve, first_met
from conventions.sets.picture import Picture
from conventions.sets.shows import bounds_of
from conventions.system.agreement import Agreement, Choice, Kind, Reading
from conventions.system.enquiry import Enquiry
from conventions.system.forces import Obligation
from conventions.system.inference import Inference, Trial, Tried
from conventions.system.option import Option
from conventions.system.past import Past
from conventions.system.trie import Node, Row
from conventions.wording import listed

if TYPE_CHECKING:
    from conventions.system.system import System

NO_CALL = -9  # In place of a rank.


@lru_cache(maxsize=1 << 10)
def _precedence(readings: tuple[Reading, ...]) -> dict[Reading, list[Call]]:
    taken: dict[Call, int] = {}
    precedence, sieve = {}, Sieve()
    for reading in readings:
        assert reading.shows is not None
        own = bounds_of(reading.shows)
        precedence[reading] = [
            call for call, cells in taken.items() if call != reading.call and cells & own.may
        ]
        taken[reading.call] = taken.get(reading.call, 0) | sieve.take(own).may
    return precedence


@lru_cache(maxsize=1 << 8)
def _options(readings: tuple[Reading, ...]) -> tuple[Option, ...]:
    by_call: dict[Call, list[Reading]] = {}
    for reading in readings:
        by_call.setdefault(reading.call, []).append(reading)
    return tuple(Option.of(call, by_call[call]) for call in sorted(by_call))


def stated_readings(option: Option) -> list[Reading]:
    """Its readings, unless one has words but no condition, and so may be any hand."""
    readings = [reading for reading in option.readings if reading.stated]
    if len(readings) == len(option.readings):
        return readings
    known = {"", *(reading.meaning for reading in readings)}
    return readings if all(reading.meaning in known for reading in option.readings) else []


@dataclass(frozen=True)
class Position:
    """An auction, with the agreements that govern our next call, in the order they are tried."""

    system: "System"
    auction: Auction
    agreements: tuple[Agreement, ...]
    node: Node | None = None
    obligation: Obligation | None = None
    known_past: Past | None = field(default=None, compare=False, repr=False)

    @cached_property
    def past(self) -> Past:
        return self.known_past or self.system.shown.past(self.auction)

    def moved_to(self, auction: Auction, past: Past) -> "Position":
        """The same calls in another seat or vulnerability, which has the same agreements."""
        return Position(self.system, auction, self.agreements, self.node, self.obligation, past)

    @property
    def is_forced(self) -> bool:
        """Whether a pass would drop a force."""
        return self.obligation is not None and self.obligation.bars_pass

    @cached_property
    def _agreement_of(self) -> dict[Reading, Agreement]:
        legal = set(self.auction.legal_calls()) if self.agreements else ()
        return {
            reading: agreement
            for agreement in self.agreements
            for reading in agreement.readings()
            if reading.call in legal
        }

    @cached_property
    def rules(self) -> "Rules":
        rows = tuple(each.reading for each in self.agreements if type(each) is Row)
        return Rules(tuple(self._agreement_of), rows, is_opening=self.auction.opener is None)

    @cached_property
    def options(self) -> list[Option]:
        """Each agreed call once: pass, double, redouble, then the bids upwards."""
        return list(_options(tuple(self._agreement_of)))

    @property
    def agreed_options(self) -> list[Option]:
        """Those that the notes give this position, rather than every position like it."""
        return [option for option in self.options if not option.is_on_offer]

    def _readings_of(self, call: Call) -> list[tuple[int, Reading]]:
        """The call's readings, each with the index of its agreement."""
        found: list[tuple[int, Reading]] = []
        for index, each in enumerate(self.agreements):
            if type(each) is not Row:
                found += [(index, reading) for reading in each.readings_of(call)]
            elif each.reading.call == call:  # Rows are most of them, and are quicker not asked.
                found.append((index, each.reading))
        return found

    def option(self, call: Call) -> Option | None:
        """One call's meaning, without working out the others."""
        readings = [reading for _, reading in self._readings_of(call)]
        return Option.of(call, readings) if readings else None

    @cached_property
    def precedence(self) -> dict[Reading, list[Call]]:
        """For each table condition, the other calls that take some of its hands first."""
        return _precedence(tuple(r for r in self._agreement_of if r.condition))

    def why(self, option: Option) -> str:
        """Why the call means what it does or, for a table's row, which calls it denies."""
        earlier = [call for reading in option.readings for call in self.precedence.get(reading, ())]
        if option.why or not earlier:
            return option.why
        return f"It denies a hand for {listed([str(c) for c in sorted(set(earlier))], 'or')}."

    def goes_on(self, option: Option) -> bool:
        """Whether there are agreements after one of `options`, without working them out."""
        if any(self._agreement_of[reading].goes_on(reading) for reading in option.readings):
            return True
        if self.node is None:
            return False
        if option.call == PASS and self.auction.opener is None:
            return self.auction.opening_seat < 3
        child = self.node.children.get(Turn(option.call))
        return child is not None and bool(child.children or child.mounts)

    def after(self, call: Call) -> "Position":
        """The position after our next call, and their pass. Raises Illegal."""
        return self.system.position(self.auction.then(call))

    @cached_property
    def explained(self) -> list["Explained"]:
        """Each written call so far, with what it meant when it was made."""
        return self.system.explain(self.auction)

    @cached_property
    def enquiry(self) -> Enquiry | None:
        """Who is asking, or was, and what they have found out."""
        for agreement in self.agreements:
            if enquiry := agreement.enquiry(self.auction):
                return enquiry
        return None

    def told(self, hands: Mapping[Seat, Hand]) -> Picture | None:
        """What an enquiry has found out, given the asker's cards if they are among these hands."""
        if self.enquiry is None or not self.enquiry.known:
            return None
        return Picture(self.enquiry.known, hands.get(self.enquiry.asker))

    def inference(self, seat: Seat) -> Inference:
        """All that one of our players has shown. A call with no condition narrows nothing."""
        calls = tuple(
            made.position.tried_for(made.turn.call)
            for made in self.explained
            if made.seat == seat and made.option and made.option.narrows
        )
        if self.enquiry and self.enquiry.teller == seat:
            return Inference(calls, self.enquiry.known, is_rough=self.enquiry.is_rough)
        return Inference(calls)

    def tried_for(self, call: Call) -> Tried:
        """The conditions that a hand tries here, as far as the last one that makes this call."""
        # A promise takes no hands from other calls, and they take none from it.
        tried = [Trial(r.promise, True) for r in self.promised if r.call == call and r.promise]
        defining = [index for index, _ in self._readings_of(call)]
        for agreement in self.agreements[: max(defining, default=-1) + 1]:
            # A relay's answers exclude each other already, and are slow to list.
            exact = agreement.claims(call)
            readings = agreement.readings_of(call) if exact else agreement.readings()
            tried += [Trial(r.shows, r.call == call) for r in readings if r.shows is not None]
        while tried and not tried[-1].makes_call:
            tried.pop()
        return tuple(tried)

    def no_room(self, partner: Hand | None = None) -> float:
        """The chance that the answer to a question would pass 7NT, given partner's cards."""
        return max((agreement.no_room(partner) for agreement in self.agreements), default=0)

    def chance(self, *readings: Reading, partner: Hand | None = None) -> float | None:
        """The exact odds that the next call has one of these readings from `options`."""
        total = 0.0
        for reading in readings:
            chance = self.counted_chance(reading, partner)
            if chance is None or (reading.picture and self._agreement_of[reading].is_rough):
                return None
            total += chance
        return min(total, 1.0)

    def counted_chance(self, reading: Reading, partner: Hand | None) -> float | None:
        """As `chance`, but also where the count is rough. It is 0 only if no hand fits."""
        if self.loses_hands(reading):
            return None
        return self._agreement_of[reading].chance(reading, partner)

    def can_estimate(self, option: Option, partner: Hand | None) -> bool:
        """Whether it has no exact odds, but dealing hands would show how often it is made."""
        if not option.is_tested or self.chance(*option.readings, partner=partner) is not None:
            return False
        if not any(reading.is_chosen for reading in option.readings):
            return False
        is_rough = any(agreement.is_rough for agreement in self.agreements)
        return is_rough or any(reading.condition for reading in self._agreement_of)

    @cached_property
    def _taken_first(self) -> int:
        """The cells of the hands that may be taken before an agreement that counts hands."""
        earlier = takewhile(lambda agreement: not agreement.counts_hands, self.agreements)
        taken = (r.shows.bounds().may for other in earlier for r in other.readings() if r.shows)
        return reduce(or_, taken, 0)

    def loses_hands(self, reading: Reading) -> bool:
        """Whether an earlier row takes hands that are counted for this reading."""
        taken = self._taken_first
        return bool(taken and reading.shows and taken & reading.shows.bounds().may)

    @cached_property
    def promised(self) -> list[Reading]:
        """The readings that have a promise in place of a condition."""
        return [a.reading for a in self.agreements if type(a) is Row and a.reading.promise]

    def choose(self, hand: Hand) -> Choice:
        """The first call whose condition the hand meets, and `also` any whose promise it keeps."""
        if self.auction.finished:
            return Choice(None)
        for agreement in self.agreements:
            if choice := agreement.choose(hand):
                break
        else:
            choice = Choice(None)
        kept = {r.call for r in self.promised if r.promise and r.promise.allows(hand)}
        return replace(choice, also=kept.union(choice.also)) if kept else choice

    def choose_all(self, batch: Batch) -> NDArray[np.int_]:
        """The rank of each hand's call, or NO_CALL."""
        readings = [r for agreement in self.agreements for r in agreement.readings() if r.shows]
        ranks = np.array([*(reading.call.rank for reading in readings), NO_CALL])
        return ranks[first_met([r.shows for r in readings if r.shows], batch)]

    @property
    def remarks(self) -> list[str]:
        remarks = [agreement.remark for agreement in self.agreements if agreement.remark]
        return [str(self.obligation), *remarks] if self.is_forced else remarks


class Rules(NamedTuple):
    """All that the meanings of our calls depend on, but for the past. Many positions share one."""

    readings: tuple[Reading, ...]  # Of the legal calls, in the order they are tried.
    of_rows: tuple[Reading, ...]
    is_opening: bool


class Explained(NamedTuple):
    """A written call of an auction. `option` is None where there is no agreement."""

    position: Position  # Ours, just before the call.
    seat: Seat
    turn: Turn
    option: Option | None


def captain(explained: Sequence[Explained]) -> Seat | None:
    """Whoever last relayed, or whose partner last made a puppet or marionette."""
    for made in reversed(explained):
        kind = made.option.kind if made.option and made.turn.ours else None
        if kind is Kind.RELAY:
            return made.seat
        if kind in (Kind.PUPPET, Kind.MARIONETTE):
            return made.seat.partner
    return None
