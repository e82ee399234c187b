"""The seats and vulnerabilities that a new meaning can be for."""

from conventions.auction import Auction, Vulnerability
from conventions.system import ANYWHERE, Position, Row, Scope
from conventions.tables.directives import scope_in_words


def is_expressible(scope: Scope) -> bool:
    """Whether #SEAT and #VUL can say it."""
    we, they = {vul.we for vul in scope.vuls}, {vul.they for vul in scope.vuls}
    return scope.vuls == {vul for vul in ANYWHERE.vuls if vul.we in we and vul.they in they}


def writable_scope(row: Row, auction: Auction) -> Scope:
    """The row's scope or, if no table could say that, its part for this vulnerability."""
    if is_expressible(row.scope):
        return row.scope
    return row.scope._replace(vuls=frozenset({auction.vul}))


def usual_scope(position: Position) -> Scope:
    """The scope of all the rows here or, if there are none, of those for the call before."""
    rows = [each for each in position.agreements if isinstance(each, Row)]
    if not rows and position.node:
        rows = [row for row in position.node.made_by if row.scope.covers(position.auction)]
    scopes = {row.scope for row in rows}
    return scopes.pop() if len(scopes) == 1 and all(map(is_expressible, scopes)) else ANYWHERE


def seat_choices(auction: Auction, usual: Scope) -> dict[str, frozenset[int]]:
    """Sets of opening seats that have the auction's own, by their names."""
    seat = auction.opening_seat
    pair = frozenset({1, 2} if seat <= 2 else {3, 4})
    return {
        scope_in_words(Scope(seats=seats)) or "Opened in any seat": seats
        for seats in (ANYWHERE.seats, usual.seats, pair, frozenset({seat}))
    }


def vulnerability_choices(auction: Auction, usual: Scope) -> dict[str, frozenset[Vulnerability]]:
    """Likewise for vulnerabilities."""
    ours = frozenset(vul for vul in Vulnerability if vul.we == auction.vul.we)
    return {
        scope_in_words(Scope(vuls=vuls)) or "Any vulnerability": vuls
        for vuls in (ANYWHERE.vuls, usual.vuls, ours, frozenset({auction.vul}))
    }
