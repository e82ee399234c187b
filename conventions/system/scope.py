"""The seats and vulnerabilities that agreements tell apart."""

from collections.abc import Iterable
from functools import cache, reduce
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability


class Scope(NamedTuple):
    """The opening seats and the vulnerabilities in which an entry holds."""

    seats: frozenset[int] = frozenset({1, 2, 3, 4})
    vuls: frozenset[Vulnerability] = frozenset(Vulnerability)

    @property
    def first_vul(self) -> Vulnerability:
        """The vulnerability that stands for the scope where only one can be shown."""
        return next(vul for vul in Vulnerability if vul in self.vuls)

    def auction_of(self, sequence: Iterable[Turn]) -> Auction:
        """These written calls, in the first seat and vulnerability that it covers."""
        return reduce(Auction.after, sequence, Auction()).at_table(min(self.seats), self.first_vul)

    def covers(self, auction: Auction) -> bool:
        return auction.opening_seat in self.seats and auction.vul in self.vuls

    @staticmethod
    def of(auction: Auction) -> "Scope":
        """Just the auction's own seat and vulnerability."""
        return Scope(frozenset({auction.opening_seat}), frozenset({auction.vul}))

    def without(self, *others: "Scope") -> list["Scope"]:
        """The parts of it that lie outside all the others."""
        parts = [self]
        for other in others:
            parts = [rest for part in parts for rest in part._outside(other)]
        return parts

    def _outside(self, other: "Scope") -> list["Scope"]:
        if not all(self & other):
            return [self]
        other_seats = Scope(self.seats - other.seats, self.vuls)
        other_vuls = Scope(self.seats & other.seats, self.vuls - other.vuls)
        return [part for part in (other_seats, other_vuls) if all(part)]

    @cache  # noqa: B019 (there are only 256 scopes)
    def __and__(self, other: "Scope") -> "Scope":
        return Scope(self.seats & other.seats, self.vuls & other.vuls)


ANYWHERE = Scope()


class Situation(NamedTuple):
    """One of the cases that a scope can tell apart."""

    seat: int  # Of the opening.
    vul: Vulnerability

    def within(self, scope: Scope) -> bool:
        return self.seat in scope.seats and self.vul in scope.vuls


SITUATIONS = tuple(Situation(seat, vul) for seat in (1, 2, 3, 4) for vul in Vulnerability)
