"""The auctions that calls stand for. Alternatives stay parallel: 1♥/1♠ then 2♥/2♠ is a raise."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from conventions.auction import Seat, Turn
from conventions.call import BIDS, DIAMONDS, HEARTS, PASS, SUITS, Call, Suit
from conventions.errors import Illegal
from conventions.formats.markdown.calls import Calls
from conventions.system import ANYWHERE, Scope
from conventions.system.named import Named
from conventions.tables.expansion import SUIT_GROUPS, Expansion, candidates, term_moves
from conventions.tables.limits import MAX_DEPTH
from conventions.tables.patterns import Bindings, Pattern, Term, Variable
from conventions.tables.relative import Relative

MOST_ROUTES = 200  # For one row.
_MAJORS, _MINORS = set(SUIT_GROUPS["M"]), set(SUIT_GROUPS["m"])
_TRANSFER = re.compile(r"(?i)transfer|texas|\bxfer|\btrf|\btfr|namyats")
_OF_OWN_SUIT = re.compile(r"(?i)raise|rebid|support|preference")


class Fork(NamedTuple):
    """A choice among alternatives."""

    suits: tuple[Suit | None, ...]
    taken: int
    is_transfer: bool = False


class Route(NamedTuple):
    """One auction, with the choices that led to it."""

    expansion: Expansion = Expansion()
    forks: tuple[Fork, ...] = ()
    named: tuple[Turn, ...] = ()  # The bids that have no alert.
    last: Turn | None = None
    doubt: str = ""  # About the calls of the latest row.

    @property
    def sequence(self) -> tuple[Turn, ...]:
        return self.expansion.sequence

    @property
    def bindings(self) -> Bindings:
        return self.expansion.bindings

    def __str__(self) -> str:
        return "-".join(map(str, self.sequence))


START = Route()


def _suit(term: Term) -> Suit | None:
    return term.suit if isinstance(term, Call) and term.is_bid else None


def _bound(name: str, suit: Suit, bindings: Bindings) -> Bindings:
    return (
        dict(candidates(name, bindings))[suit] if name in SUIT_GROUPS else {**bindings, name: suit}
    )


def _forked(route: Route, fork: Fork) -> Route:
    """The route with one more choice. That between the majors says what M is, and so with m."""
    bindings, suit = route.bindings, fork.suits[fork.taken]
    for name, group in SUIT_GROUPS.items():
        if suit is not None and set(fork.suits) == set(group) and name not in bindings:
            bindings = _bound(name, suit, bindings)
    expansion = route.expansion._replace(bindings=bindings)
    return route._replace(expansion=expansion, forks=(*route.forks, fork))


def _is_transfer(suits: Sequence[Suit | None], route: Route, meaning: str) -> bool:
    is_after_notrump = bool(route.last and route.last.call.is_bid and route.last.call.suit is None)
    is_red = tuple(suits) == (DIAMONDS, HEARTS)
    return bool(_TRANSFER.search(meaning)) or (is_after_notrump and is_red)


def _runs_beside(fork: Fork, suits: Sequence[Suit | None], is_latest: bool) -> bool:
    """Whether each of these alternatives surely answers just one of the fork's."""
    real = set(suits) - {None}
    if real and set(fork.suits) == set(suits):
        return True
    overlaps = is_latest and bool(real & set(fork.suits)) and real != _MINORS
    return fork.is_transfer and (real == _MAJORS or overlaps)


def _chosen(pattern: Pattern, route: Route, meaning: str) -> Iterator[tuple[Term, Route]]:
    """Those of the alternatives that belong to this route."""
    terms = pattern.terms
    if len(terms) == 1:
        yield terms[0], route
        return
    suits = tuple(map(_suit, terms))
    real = set(suits) - {None}
    alike = [fork for fork in reversed(route.forks) if len(fork.suits) == len(suits)]
    for fork in alike:
        if _runs_beside(fork, suits, fork is route.forks[-1]):
            yield terms[fork.taken], _forked(route, Fork(suits, fork.taken))
            return
    for fork in alike:
        if real & set(fork.suits) and not (fork.is_transfer or real == _MINORS):
            doubt = f"{pattern} is read as one call for each of the alternatives above, in order"
            yield terms[fork.taken], route._replace(doubt=doubt)
            return
    # In "1♥/1♠, then 3♠/4♣/4♦/4♥ splinter", the bid in the suit that was opened is not meant.
    own = {f.suits[f.taken] for f in route.forks if not f.is_transfer and real & set(f.suits)}
    for at, term in enumerate(terms):
        if suits[at] is None or suits[at] not in own:
            doubt = f"{pattern} is read as leaving out the suit chosen above" if own & real else ""
            fork = Fork(suits, at, _is_transfer(suits, route, meaning))
            yield term, _forked(route, fork)._replace(doubt=doubt or route.doubt)


def _bids(term: Variable, route: Route, meaning: str) -> Iterator[tuple[Call, Route]]:
    """The bids that a variable stands for."""
    bindings, name = route.bindings, term.name.removeprefix("o")
    if term.name in bindings:
        yield Call.bid(term.level, bindings[term.name]), route
        return
    group = SUIT_GROUPS.get(name, SUITS[::-1])
    named = [turn for turn in route.named if turn.call.suit in group]
    suits = [suit for suit in group if suit not in {turn.call.suit for turn in named}]
    transfers = [fork for fork in route.forks if fork.is_transfer and len(fork.suits) == 2]
    if name == "M" and transfers:
        suits = [group[transfers[-1].taken]]
    elif name not in SUIT_GROUPS:
        suits = [suit for suit in suits if suit not in map(bindings.get, ("M", "m", "X", "Y", "Z"))]
    elif named and (name != term.name or name == "M" or _OF_OWN_SUIT.search(meaning)):
        first = named[0]
        is_plain = first == route.sequence[0] and first.ours
        if not (is_plain or first.ours or name != term.name):
            route = route._replace(doubt=f"{term} is read as leaving out the opponents' suit")
        else:
            suits = [suit for suit in group if suit == first.call.suit]
            doubt = f"{name} is read as the suit of {first}"
            route = route if is_plain else route._replace(doubt=doubt)
    elif named and all(turn.ours for turn in named):
        suits = list(group)  # One who meant only the unbid minor would have named it.
    elif named:
        route = route._replace(doubt=f"{term} is read as leaving out the opponents' suit")
    elif name != term.name:
        raise Illegal(f"{term} needs an earlier call that says what {name} is")
    for suit in suits:
        bound = _bound(name, suit, bindings)
        after = route._replace(expansion=route.expansion._replace(bindings=bound))
        if len(suits) > 1:
            after = after._replace(forks=(*route.forks, Fork(tuple(suits), suits.index(suit))))
        yield Call.bid(term.level, bound[term.name]), after


def _in_words(term: Relative, route: Route) -> list[Call]:
    """The bids that such words as "new suit" stand for."""
    if not route.sequence:
        return []
    named = Named.of((), Seat.WEST)
    for turn in route.sequence:
        named = named.after(turn, is_artificial=turn not in route.named)
    last_bid = route.expansion.auction.last_bid or PASS
    return term.calls([bid for bid in BIDS if bid > last_bid], named)


def _calls(term: Term, route: Route, meaning: str) -> Iterable[tuple[Term, Route]]:
    if isinstance(term, Relative):
        return [(call, route) for call in _in_words(term, route)]
    return _bids(term, route, meaning) if isinstance(term, Variable) else [(term, route)]


def _then(route: Route, term: Term, pattern: Pattern, meaning: str) -> Route:
    (move,) = term_moves(term, pattern.ours, [route.expansion])
    if len(move.after.sequence) >= MAX_DEPTH:
        raise Illegal(f"a sequence may have at most {MAX_DEPTH} calls")
    is_natural = move.turn.call.is_bid and not (pattern.alert or _TRANSFER.search(meaning[:80]))
    named = (move.turn,) if is_natural else ()
    return Route(move.after, route.forks, route.named + named, move.turn, route.doubt)


def follow(calls: Calls, route: Route, meaning: str = "") -> list[Route]:
    """Every auction that these calls make of this one. Raises Illegal if there is none."""
    routes = [route._replace(doubt="")]
    for at, pattern in enumerate(calls, 1):
        found, objection = [], f"{pattern} stands for no call here"
        words = meaning if at == len(calls) else ""
        for before in routes:
            for term, chosen in _chosen(pattern, before, words):
                for call, bound in _calls(term, chosen, words):
                    try:
                        found.append(_then(bound, call, pattern, words))
                    except Illegal as error:
                        objection = str(error)
        if not found:
            raise Illegal(objection)
        if len(found) > MOST_ROUTES:
            raise Illegal(f"it stands for more than {MOST_ROUTES} auctions")
        routes = found
    return routes


def follow_all(calls: Calls, routes: Sequence[Route], meaning: str = "") -> list[Route]:
    """As `follow`, from each of these auctions. It is empty if the calls follow none."""
    found = []
    for route in routes:
        with suppress(Illegal):
            found += follow(calls, route, meaning)
    return found if len(found) <= MOST_ROUTES else []


def _readings(calls: Calls) -> Iterator[Calls]:
    """Calls with no brackets are our side's or, if that cannot be, all four players'."""
    yield calls
    if len(calls) > 1 and all(pattern.ours for pattern in calls):
        yield tuple(each._replace(ours=at % 2 == 0) for at, each in enumerate(calls))


def from_start(calls: Calls, meaning: str = "", is_row: bool = False) -> tuple[list[Route], Scope]:
    """The auctions that begin with these calls, and the seats that any first passes leave.

    Raises Illegal.
    """
    passes = next((at for at, each in enumerate(calls) if each.terms != (PASS,)), 0)
    scope = ANYWHERE
    if passes:
        is_passed_hand = calls[passes].ours and (passes > 1 or calls[0].ours)
        seats = {3, 4} if is_passed_hand and passes < 3 else {min(passes + 1, 4)}
        scope = scope._replace(seats=frozenset(seats))
    objections = []
    for reading in _readings(calls[passes:]):
        try:
            routes = follow(reading, START, meaning)
        except Illegal as error:
            objections.append(error)
            continue
        ends_it = reading[-1].ours and reading[-1].terms == (PASS,) and len(reading) == 2
        if is_row or not ends_it:
            return routes, scope
    raise objections[0] if objections else Illegal("nothing can follow it")


def without_last(routes: Sequence[Route]) -> list[Route]:
    """The auctions before the last call of each of these."""
    earlier = dict.fromkeys(route.sequence[:-1] for route in routes)
    calls = [tuple(Pattern((turn.call,), turn.ours) for turn in turns) for turns in earlier]
    return in_parallel([follow(each, START)[0] for each in calls])


def in_parallel(routes: Sequence[Route]) -> list[Route]:
    """Auctions that were named one by one, with a choice marked wherever their suits differ."""
    marked = list(routes)
    if len({len(route.sequence) for route in routes}) == 1 and not any(r.forks for r in routes):
        for turns in zip(*(route.sequence for route in routes), strict=True):
            suits = tuple(_suit(turn.call) for turn in turns)
            if len(set(suits)) == len(suits) > 1:
                marked = [_forked(route, Fork(suits, at)) for at, route in enumerate(marked)]
    return list({route.sequence: route for route in marked}.values())
