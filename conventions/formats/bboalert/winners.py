"""Settles which record gives a call its meaning, where several match: the last one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import DOUBLE, PASS
from conventions.formats.bboalert.auctions import Claim
from conventions.formats.bboalert.codes import Calls
from conventions.formats.bboalert.options import EVERYWHERE, Situations
from conventions.formats.bboalert.records import Record
from conventions.formats.imports.result import Trouble, Unread


class Winners(NamedTuple):
    won: dict[Record, list[Claim]]  # No two overlap.
    repeated: set[Record]  # They win nothing, but later records say all that they do.
    unread: list[Unread]


def turns_of(calls: Calls) -> list[Turn]:
    """The calls that notes write, of an auction whose last call is ours."""
    turns = (Turn(call, (len(calls) - at) % 2 == 1) for at, call in enumerate(calls))
    return [turn for turn in turns if turn.ours or turn.call != PASS]


def in_words(calls: Calls) -> str:
    return "-".join(map(str, turns_of(calls)))


def _clash(loser: Record, calls: Calls, winner: Record) -> Unread:
    where = f"line {winner.line.number}"
    if winner.line.file != loser.line.file:
        where = f"{winner.line.file}, {where}"
    meaning = shorten(winner.explanation.meaning[:200], 60, placeholder="…")
    means = f"means “{meaning}”" if winner.explanation.meaning else "has no meaning"
    cause = f"{in_words(calls)} {means}, from {where}, since the last match stands"
    return loser.line.listed(cause, Trouble.CLASH)


def _lacking_a_pass(won: Mapping[Record, Sequence[Claim]]) -> Iterator[Unread]:
    """Records that hand the opponents a long auction of ours, as leaving out its last `--` does."""
    defined = {claim.calls for claims in won.values() for claim in claims}
    # Nobody doubles partner, so an auction with a double is meant to be theirs.
    ours = defined - {calls[:-1] for calls in defined if calls[-1] == DOUBLE}
    for record, claims in won.items():
        calls = claims[0].calls
        is_theirs = len(calls) % 2 == 0 and len(calls) > 4 and set(calls[1:-1:2]) == {PASS}
        if is_theirs and len(claims) == 1 and calls[-2].is_bid and calls[:-1] in ours:
            cause = f"read as {in_words(calls)}; if those bids are yours, end the auction with --"
            yield record.line.listed(cause, Trouble.DOUBT)


def settle(claims: Mapping[Record, Sequence[Claim]]) -> Winners:
    """A record that wins nowhere is listed. One that wins somewhere is a rule with exceptions."""
    holders: dict[Calls, list[tuple[Record, Situations]]] = defaultdict(list)
    won: dict[Record, list[Claim]] = {}
    repeated, unread = set(), []
    for record in sorted(claims, key=lambda record: -record.order):
        clash = None
        for calls, where in claims[record]:
            for later, held in holders[calls]:
                if not where.isdisjoint(held):
                    where = where - held if held != EVERYWHERE else frozenset()
                    if later.explanation != record.explanation and any(record.explanation):
                        clash = clash or (calls, later)
            if where:
                holders[calls].append((record, where))
                won.setdefault(record, []).append(Claim(calls, where))
        if record not in won and clash:
            unread.append(_clash(record, *clash))
        elif record not in won and claims[record]:
            repeated.add(record)
    return Winners(won, repeated, [*unread, *_lacking_a_pass(won)])
