"""Follows written patterns through the auction, binding their variables on the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import BIDS, CLUBS, DIAMONDS, HEARTS, PASS, SPADES, Call, Suit
from conventions.errors import Illegal, Unreadable
from conventions.system import Scope
from conventions.tables.patterns import Bindings, Pattern, StepBid, Term, Variable

PAIRS = {"M": (HEARTS, SPADES), "m": (CLUBS, DIAMONDS)}
RANKED = ("X", "Y", "Z")
_UPWARDS = (CLUBS, DIAMONDS, HEARTS, SPADES)


class Expansion(NamedTuple):
    """One of the auctions that a written sequence stands for."""

    auction: Auction = Auction()
    sequence: tuple[Turn, ...] = ()  # `auction.sequence`, kept up call by call for speed
    bindings: Bindings = {}
    they_called: bool = False

    def then(self, turn: Turn, bindings: Bindings) -> "Expansion":
        """Raises Illegal."""
        auction = (self.auction.then if turn.ours else self.auction.then_theirs)(turn.call)
        unwritten = turn.call == PASS and not (turn.ours and self.sequence)
        sequence = self.sequence if unwritten else (*self.sequence, turn)
        return Expansion(auction, sequence, bindings, not turn.ours)

    def narrow(self, scope: Scope) -> Scope:
        """Passes written before the opening fix its seat."""
        if self.auction.calls[:1] != (PASS,):
            return scope
        return scope._replace(seats=scope.seats & {self.auction.opening_seat})

    def auction_in(self, scope: Scope) -> Auction:
        """The auction, moved to the first seat and vulnerability that the scope covers."""
        vul = next(vul for vul in Vulnerability if vul in scope.vuls)
        is_seated = self.auction.calls[:1] == (PASS,)
        return self.auction.at_table(1 if is_seated else min(scope.seats), vul)


class Move(NamedTuple):
    before: Expansion
    turn: Turn
    after: Expansion

    def narrow(self, scope: Scope) -> Scope:
        return (self.before if self.turn.ours else self.after).narrow(scope)


def candidates(name: str, bound: Bindings) -> Iterator[tuple[Suit, Bindings]]:
    """The suits that a new variable could take if none had been bid, and the bindings then."""
    if name.startswith("o"):
        raise Unreadable(f"{name} needs an earlier call with {name[1]}, such as 1{name[1]}")
    for suit in PAIRS.get(name, _UPWARDS):
        if name in PAIRS:
            (other,) = set(PAIRS[name]) - {suit}
            yield suit, {**bound, name: suit, f"o{name}": other}
        # Suits are numbered from spades down, so the lower suit has the higher number.
        elif all((name < other) == (suit > bound[other]) for other in RANKED if other in bound):
            yield suit, {**bound, name: suit}


def _suits(name: str, place: Expansion) -> list[tuple[Suit, Bindings]]:
    bound = place.bindings
    if name in bound:
        return [(bound[name], bound)]
    taken = {call.suit for call in place.auction.calls}
    return [(suit, bindings) for suit, bindings in candidates(name, bound) if suit not in taken]


def _calls(term: Term, place: Expansion) -> list[tuple[Call, Bindings]]:
    if isinstance(term, Variable):
        return [(Call.bid(term.level, suit), bound) for suit, bound in _suits(term.name, place)]
    if isinstance(term, StepBid):
        last_bid = place.auction.last_bid
        call = (last_bid.above if last_bid else BIDS[0].above)(term.above - (last_bid is None))
        if call is None:
            raise Illegal(f"there is no bid {term} above {last_bid or 'a pass'}")
        return [(call, place.bindings)]
    return [(term, place.bindings)]


def term_moves(term: Term, ours: bool, places: Sequence[Expansion]) -> list[Move]:
    moves, objection = [], ""
    for place in places:
        try:
            if place.they_called and not ours:
                place = place.then(Turn(PASS), place.bindings)
            calls = _calls(term, place)
        except Illegal as error:
            objection = objection or str(error)
            continue
        for call, bindings in calls:
            turn = Turn(call, ours)
            try:
                moves.append(Move(place, turn, place.then(turn, bindings)))
            except Illegal as error:
                objection = objection or str(error)
    # A variable that is being bound only offers candidates, and there may be none.
    is_unbound = isinstance(term, Variable) and any(term.name not in p.bindings for p in places)
    if objection and not moves and not is_unbound:
        raise Illegal(objection)
    return moves


def follow(patterns: Sequence[Pattern], places: Sequence[Expansion]) -> list[Move]:
    """Every legal way to make the last of these calls, starting from any of these places.

    A call that is illegal for only some suits of a variable is dropped for those suits. Raises
    BridgeError for a definite call that is legal nowhere.
    """
    moves: list[Move] = []
    for pattern in patterns:
        moves = [move for term in pattern.terms for move in term_moves(term, pattern.ours, places)]
        places = [move.after for move in moves]
    return moves
