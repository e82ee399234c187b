"""Finds the auctions that each record stands for, within bounds.

A pattern is followed through every legal auction, if that keeps within them. If not, it is read
with the opponents passing, and is matched against the auctions that the other records have.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from conventions.auction import objection_to
from conventions.call import BIDS, CALLS, PASS, Call
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.formats.bboalert.codes import Calls, calls_in
from conventions.formats.bboalert.options import EVERYWHERE, Situations, in_seat
from conventions.formats.bboalert.patterns import (
    CallByCall,
    Pattern,
    Patterns,
    choices_in,
    is_open_ended,
)
from conventions.formats.bboalert.records import Record
from conventions.formats.imports.result import Trouble, Unread
from conventions.notation.text import quoted
from conventions.tables.limits import MAX_DEPTH

MOST_FOR_RECORD = 2_000  # Auctions that one record may stand for.
MOST_FOR_FILE = 100_000  # Auctions that patterns may add, beyond one for each record.
_STEPS_FOR_RECORD = 50_000  # A step is about a microsecond.
_STEPS_FOR_FILE = 2_500_000
_MORE_FOR_EACH_RECORD = 20
_SPELLING = "calls are written 1C to 7N, Db, Rd and --"
_NO_AUCTION = f"it matches no legal auction; {_SPELLING}"
_NO_SUCH_SEAT = "its passes before the opening do not fit the seats of its option"
_TOO_MANY = "its pattern stands for too many auctions"
_UNCONTESTED = "with the opponents passing wherever they may, and in the file’s other auctions"


class Claim(NamedTuple):
    """A call that a record matches."""

    calls: Calls  # By all four players, from the opening to this call. It is ours.
    where: Situations


class Matches(NamedTuple):
    claims: dict[Record, list[Claim]]
    unread: list[Unread]


class _TooMany(Exception):
    """A pattern has passed a bound on its auctions or on the work of finding them."""


class _Allowance:
    """Steps of work: for the whole file, and for the record in hand."""

    def __init__(self, records: int) -> None:
        self._records = records
        self.renew()

    def renew(self) -> None:
        self.for_file = _STEPS_FOR_FILE + _MORE_FOR_EACH_RECORD * self._records
        self.for_record = _STEPS_FOR_RECORD

    def spend(self, steps: int) -> None:
        self.for_file -= steps
        self.for_record -= steps
        if self.for_file < 0 or self.for_record < 0:
            raise _TooMany


def _seated(pattern: Pattern) -> Iterator[tuple[int, Situations]]:
    """The pattern's state after each number of opening passes, and the seats that it is then for.

    A context is also tried without those passes, so one that has none fits every seat.
    """
    state = pattern.start
    yield state, EVERYWHERE
    for seat in (2, 3, 4):
        if (after := pattern.moves(state).get(PASS)) is None:
            return
        state = after
        yield state, in_seat(seat)


@lru_cache(maxsize=1 << 6)
def _written_out(context: str) -> Claim | None:
    """The auction of a context that is no pattern. Raises Illegal."""
    calls = calls_in(context)
    if calls is None:
        return None
    for at, call in enumerate(calls):
        if objection := objection_to(calls[:at], call):
            raise Illegal(objection)
    passes = next((at for at, call in enumerate(calls) if call != PASS), len(calls))
    if passes > 3:
        raise Illegal("four passes end the auction")
    if len(calls) - passes >= MAX_DEPTH:
        raise Illegal(f"an auction may have at most {MAX_DEPTH} calls")
    return Claim(calls[passes:], in_seat(passes + 1) if passes else EVERYWHERE)


def _claims(record: Record, contexts: Iterable[Claim], calls: Calls) -> list[Claim]:
    return [
        Claim((*before, call), shared)
        for before, where in contexts
        if (shared := where if record.where == EVERYWHERE else where & record.where)
        for call in calls
        if not objection_to(before, call)
    ]


def _contexts(pattern: Pattern, calls: Calls, allowance: _Allowance) -> list[Claim]:
    """Each legal auction that the pattern matches, and one of the calls may follow."""
    found: list[Claim] = []
    fruitless: set[tuple[int, Calls]] = set()
    highest = calls[-1] if calls[0].is_bid else BIDS[-1]

    def follow(state: int, before: Calls, since_bid: Calls, where: Situations) -> None:
        # What is legal depends only on the calls from the last bid on.
        if (state, since_bid) in fruitless:
            return
        if len(before) >= MAX_DEPTH:
            raise _TooMany
        count, moves = len(found), pattern.moves(state)
        allowance.spend(2 + len(moves))
        if pattern.accepts(state) and any(not objection_to(since_bid, call) for call in calls):
            found.append(Claim(before, where))
            if len(found) > MOST_FOR_RECORD:
                raise _TooMany
        for call, after in moves.items():
            if call <= highest and (before or call.is_bid) and not objection_to(since_bid, call):
                since = (call,) if call.is_bid else (*since_bid, call)
                follow(after, (*before, call), since, where)
        if len(found) == count:
            fruitless.add((state, since_bid))

    for state, where in _seated(pattern):
        follow(state, (), (), where)
    return found


_Tree = dict[Call, "_Tree"]


class _Known:
    """The auctions that the file has, each as far as the pass after its last call."""

    def __init__(self) -> None:
        self._trees: tuple[_Tree, _Tree] = {}, {}  # When we open, and when they do.
        self.defined: set[Calls] = set()

    def add(self, claims: Iterable[Claim]) -> None:
        for calls, _ in claims:
            self.defined.add(calls)
            if calls[0] != PASS and len(calls) < MAX_DEPTH - 1:
                tree = self._trees[(len(calls) - 1) % 2]
                for call in (*calls, PASS):
                    tree = tree.setdefault(call, {})

    def contexts(self, pattern: Pattern, allowance: _Allowance) -> list[Claim]:
        """Those that the pattern matches, at our turn."""
        found: dict[Calls, Situations] = {}
        for start, where in _seated(pattern):
            for side, root in enumerate(self._trees):
                waiting: list[tuple[int, Calls, _Tree]] = [(start, (), root)]
                while waiting:
                    state, before, tree = waiting.pop()
                    allowance.spend(1 + len(tree) // 8)
                    if len(before) % 2 == side and pattern.accepts(state):
                        found[before] = found.get(before, where) | where
                    moves = pattern.moves(state)
                    waiting += [(moves[c], (*before, c), tree[c]) for c in tree if c in moves]
        return [Claim(*each) for each in found.items()]


def _is_far_too_many(records: Iterable[Record]) -> bool:
    """Whether following their patterns would be a waste, if each choice doubles the auctions."""
    guesses = (min(2 ** (choices_in(r.context) or 0) - 1, MOST_FOR_RECORD) for r in records)
    return sum(guesses) > 4 * MOST_FOR_FILE


class _Matcher:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.allowance = _Allowance(len(records))
        self.patterns = Patterns(self.allowance.spend)
        self.context = lru_cache(maxsize=1 << 4)(self.patterns.context)
        self.claims: dict[Record, list[Claim]] = {}
        self.causes: dict[Record, str] = {}  # Why a record stands for no call.
        self.room = MOST_FOR_FILE

    def run(self) -> Matches:
        patterned = [record for record in self.records if not self._read_plainly(record)]
        is_crowded = _is_far_too_many(patterned)
        partly = [] if is_crowded else self._expand(patterned)
        if is_crowded := is_crowded or self._is_spent:
            partly = self._expand_only_simple([r for r in patterned if r not in self.causes])
        self._read_uncontested(partly)
        uncontested = [record for record in partly if self.claims.get(record)]
        self._apply_to_known(partly)
        return Matches(self.claims, list(self._listed(partly, set(uncontested), is_crowded)))

    @property
    def _is_spent(self) -> bool:
        return self.room < 0 or self.allowance.for_file < 0

    def _expand_only_simple(self, records: Sequence[Record]) -> list[Record]:
        """Starts again, or how much is read of a record would depend on its place in the file."""
        for record in records:
            self.claims.pop(record, None)
        self.room = MOST_FOR_FILE // 2  # The rest is kept for the other records.
        self.allowance.renew()
        self._expand([record for record in records if choices_in(record.context) in (0, 1)])
        self.room = max(self.room, 0) + MOST_FOR_FILE // 2
        return [r for r in records if r not in self.claims and r not in self.causes]

    def _read_plainly(self, record: Record) -> bool:
        """Reads a record that has no pattern. Returns whether it is one."""
        try:
            context, calls = _written_out(record.context), calls_in(record.call)
        except Illegal as error:
            self.causes[record] = str(error)
            return True
        if context is None or calls is None or len(calls) != 1:
            return False
        self.claims[record] = _claims(record, [context], calls)
        if not self.claims[record]:
            self.causes[record] = objection_to(context.calls, calls[0]) or _NO_SUCH_SEAT
        return True

    def _calls(self, record: Record) -> Calls:
        if calls := self.patterns.calls(record.call):
            return calls
        raise Unreadable(f"{quoted(record.call)} is not a call; {_SPELLING}")

    def _take(self, record: Record, claims: list[Claim]) -> None:
        self.room -= max(len(claims) - 1, 0)
        self.claims[record] = claims

    def _bounded(self, record: Record, contexts: Sequence[Claim]) -> list[Claim]:
        calls = self._calls(record)
        self.allowance.spend(len(contexts) * len(calls))
        claims = _claims(record, contexts, calls)
        if len(claims) > MOST_FOR_RECORD or self.room < 0 < len(claims) - 1:
            raise _TooMany
        return claims

    def _expand(self, records: Sequence[Record]) -> list[Record]:
        """Reads patterns in full. Returns the records that stand for too many auctions."""
        left = []
        for record in records:
            if self._is_spent:
                break
            self.allowance.for_record = _STEPS_FOR_RECORD
            try:
                calls = self._calls(record)
                if is_open_ended(record.context):
                    raise _TooMany
                contexts = _contexts(self.context(record.context), calls, self.allowance)
                self._take(record, self._bounded(record, contexts))
                if not self.claims[record]:
                    raise Illegal(_NO_SUCH_SEAT if contexts else _NO_AUCTION)
            except _TooMany:
                left.append(record)
            except BridgeError as error:
                self.causes[record] = str(error)
        return left

    def _by_context(self, records: Iterable[Record]) -> Iterator[tuple[Pattern, list[Record]]]:
        """Each run of records with one context, and its pattern. The allowance starts afresh."""
        self.allowance.renew()
        for context, group in groupby(records, key=lambda record: record.context):
            alike = list(group)
            self.allowance.for_record = _STEPS_FOR_RECORD
            with self._trying(alike):
                yield self.context(context), alike

    @contextmanager
    def _trying(self, records: Iterable[Record]) -> Iterator[None]:
        """Gives up on the records at a bound, or at a fault in their pattern."""
        try:
            yield
        except _TooMany:
            pass
        except BridgeError as error:
            self.causes |= dict.fromkeys(records, str(error))

    def _read_uncontested(self, records: Sequence[Record]) -> None:
        """Reads patterns with the opponents passing wherever they may."""
        for pattern, alike in self._by_context(records):
            if not isinstance(pattern, CallByCall):
                continue
            contexts: list[Claim] = []
            with self._trying(alike):
                contexts = _contexts(pattern.uncontested(), CALLS, self.allowance)
            for record in alike:
                self.allowance.for_record = _STEPS_FOR_RECORD
                with self._trying([record]):
                    self._take(record, self._bounded(record, contexts))

    def _apply_to_known(self, records: Sequence[Record]) -> None:
        """Matches patterns against the auctions that the file has, so that the last still wins."""
        known = _Known()
        for claims in self.claims.values() if records else ():
            known.add(claims)
        for pattern, alike in self._by_context(records):
            self.allowance.for_record = self.allowance.for_file
            contexts: list[Claim] = []
            with self._trying(alike):
                contexts = known.contexts(pattern, self.allowance)
            for record in alike:
                with self._trying([record]):
                    self._add_known(record, contexts, known)

    def _add_known(self, record: Record, contexts: Sequence[Claim], known: _Known) -> None:
        calls = self._calls(record)
        self.allowance.spend(len(contexts) * len(calls))
        claims = _claims(record, contexts, calls)
        new = [claim for claim in claims if claim.calls not in known.defined]
        if len(new) > min(self.room, MOST_FOR_RECORD):
            claims, new = [claim for claim in claims if claim.calls in known.defined], []
        self.room -= len(new)
        known.add(new)
        self.claims[record] = list(dict.fromkeys([*self.claims.get(record, ()), *claims]))

    def _listed(
        self, partly: Sequence[Record], uncontested: set[Record], is_crowded: bool
    ) -> Iterator[Unread]:
        for record, cause in self.causes.items():
            yield record.line.listed(cause)
        if is_crowded and uncontested:
            cause = (
                f"its patterns stand for too many auctions, so {len(uncontested):,} records are "
                f"read {_UNCONTESTED}"
            )
            yield Unread(partly[0].line.file, 0, "", cause, Trouble.DOUBT)
        if partly and self.allowance.for_file < 0:
            cause = "its patterns take too long to match, so a meaning may stand that one replaces"
            yield Unread(partly[0].line.file, 0, "", cause, Trouble.DOUBT)
        for record in partly:
            if record in self.causes or (is_crowded and record in uncontested):
                continue
            if record in uncontested:
                yield record.line.listed(
                    f"{_TOO_MANY}, so it is read {_UNCONTESTED}", Trouble.DOUBT
                )
            elif claims := self.claims.get(record):
                cause = f"{_TOO_MANY}, so it is read only in {len(claims):,} that the file has"
                yield record.line.listed(cause, Trouble.DOUBT)
            else:
                yield record.line.listed(f"{_TOO_MANY}; write out those that you need")


def match(records: Sequence[Record]) -> Matches:
    """The calls that each record matches, and the records that are read in part or not at all."""
    return _Matcher(records).run()
