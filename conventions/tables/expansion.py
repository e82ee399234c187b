"""Follows written patterns through the auction, binding their variables on the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import BIDS, CLUBS, DIAMONDS, HEARTS, PASS, SPADES, Call, Suit
from conventions.errors import Illegal, Unreadable
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Bindings, Pattern, StepBid, Term, Variable
from conventions.tables.relative import Relative

NO_SUCH_SEAT = "the passes before the opening do not fit the #SEAT above"

SUIT_GROUPS = {"M": (HEARTS, SPADES), "m": (CLUBS, DIAMONDS)}
RANKED = ("X", "Y", "Z")
_UPWARDS = (CLUBS, DIAMONDS, HEARTS, SPADES)


class Expansion(NamedTuple):
    """One of the auctions that a written sequence stands for."""

    auction: Auction = Auction()
    sequence: tuple[Turn, ...] = ()  # `auction.sequence`, kept up call by call for speed
    bindings: Bindings = {}
    they_called: bool = False

    def then(self, turn: Turn, bindings: Bindings) -> "Expansion":
        """The expansion after one more call. Raises Illegal."""
        auction = self.auction.after(turn)
        unwritten = turn.call == PASS and not (turn.ours and self.sequence)
        sequence = self.sequence if unwritten else (*self.sequence, turn)
        return Expansion(auction, sequence, bindings, not turn.ours)

    def narrow(self, scope: Scope) -> Scope:
        """The scope, cut down to the one seat that any passes before the opening fix."""
        if self.auction.calls[:1] != (PASS,):
            return scope
        return scope._replace(seats=scope.seats & {self.auction.opening_seat})

    def auction_in(self, scope: Scope) -> Auction:
        """The auction, moved to the first seat and vulnerability that the scope covers."""
        if scope == ANYWHERE:
            return self.auction.at_table(1, Vulnerability.NONE)
        is_seated = self.auction.calls[:1] == (PASS,)
        return self.auction.at_table(1 if is_seated else min(scope.seats), scope.first_vul)


class Move(NamedTuple):
    """One call that a pattern stands for, and the expansions on either side of it."""

    before: Expansion
    turn: Turn
    after: Expansion

    @property
    def binds(self) -> bool:
        """Whether it binds a variable. One that is already bound names a call as a literal does."""
        return self.after.bindings is not self.before.bindings

    def narrow(self, scope: Scope) -> Scope:
        return (self.before if self.turn.ours else self.after).narrow(scope)


def candidates(name: str, bound: Bindings) -> Iterator[tuple[Suit, Bindings]]:
    """The suits that a new variable could take if none had been bid, and the bindings then."""
    if name.startswith("o"):
        raise Unreadable(f"{name} needs an earlier call with {name[1]}, such as 1{name[1]}")
    for suit in SUIT_GROUPS.get(name, _UPWARDS):
        if name in SUIT_GROUPS:
            (other,) = set(SUIT_GROUPS[name]) - {suit}
            yield suit, {**bound, name: suit, f"o{name}": other}
        # Suits are numbered from spades down, so the lower suit has the higher number.
        elif all((name < other) == (suit > bound[other]) for other in RANKED if other in bound):
            yield suit, {**bound, name: suit}


def _suits(name: str, expansion: Expansion) -> list[tuple[Suit, Bindings]]:
    bound = expansion.bindings
    if name in bound:
        return [(bound[name], bound)]
    taken = {call.suit for call in expansion.auction.calls}
    return [(suit, bindings) for suit, bindings in candidates(name, bound) if suit not in taken]


def _calls(term: Term, expansion: Expansion) -> list[tuple[Call, Bindings]]:
    if isinstance(term, Variable):
        return [(Call.bid(term.level, suit), bound) for suit, bound in _suits(term.name, expansion)]
    if isinstance(term, StepBid):
        last_bid = expansion.auction.last_bid
        call = last_bid.above(term.above) if last_bid else BIDS[0].above(term.above - 1)
        if call is None:
            raise Illegal(f"there is no bid {term} above {last_bid or 'a pass'}")
        return [(call, expansion.bindings)]
    if isinstance(term, Relative):
        raise Unreadable(f"“{term}” cannot be used here; write the call out")
    return [(term, expansion.bindings)]


def term_moves(term: Term, ours: bool, expansions: Sequence[Expansion]) -> list[Move]:
    """Every legal way to make this call. Raises BridgeError as `follow` does."""
    moves, objection = [], ""
    for expansion in expansions:
        try:
            if expansion.they_called and not ours:
                expansion = expansion.then(Turn(PASS), expansion.bindings)
            calls = _calls(term, expansion)
        except Illegal as error:
            objection = objection or str(error)
            continue
        for call, bindings in calls:
            turn = Turn(call, ours)
            try:
                moves.append(Move(expansion, turn, expansion.then(turn, bindings)))
            except Illegal as error:
                objection = objection or str(error)
    if moves or not objection:
        return moves
    if isinstance(term, Variable) and any(term.name not in each.bindings for each in expansions):
        return []  # A variable that is being bound only offers candidates, and there may be none.
    raise Illegal(objection)


def follow(patterns: Sequence[Pattern], expansions: Sequence[Expansion]) -> list[Move]:
    """Every legal way to make the last of these calls, starting from any of these expansions.

    A call that is illegal for only some suits of a variable is dropped for those suits. Raises
    BridgeError for a definite call that is legal nowhere.
    """
    moves: list[Move] = []
    for index, pattern in enumerate(patterns):
        if index > 0:
            expansions = [move.after for move in moves]
        moves = []
        for term in pattern.terms:
            moves += term_moves(term, pattern.ours, expansions)
    return moves
