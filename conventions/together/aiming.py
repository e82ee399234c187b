"""Boards that are bid from the start, and dealt so that a note or a rule comes up."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, islice
from time import thread_time
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from conventions.auction import NORTH, SOUTH, Auction, Seat
from conventions.board import NORTH_SOUTH
from conventions.call import PASS
from conventions.deals.dealing import Hands, NoFit
from conventions.drills.relay_rules import RareHand
from conventions.drills.rules import Rule
from conventions.drills.syllabus import note_calls, rare_hand_for, rule_targets
from conventions.drills.targets import Target, any_target, in_enquiry, is_freak, pick, some_of
from conventions.hand import Hand
from conventions.system import Position, System
from conventions.system.agreement import Kind
from conventions.system.seats import have_called
from conventions.system.walk import mounts_in
from conventions.tables import WrittenSystem
from conventions.together.dealing import BoardSet, too_few, usual_start
from conventions.together.fitting import Fitting, any_cards_for, any_hand_for
from conventions.together.turns import Dealt

SECONDS = 3.0  # Of the processor's time, after which a set makes do with the boards that it has.
CANDIDATES = 24  # Deals to choose each board from.
CANDIDATES_FOR_A_RARE_HAND = 480
TRIES = 6  # Aims for each board.
MOST_WEIGHED = 96  # Of a note's rows.
MOST_AUCTIONS = 12  # Of those that one row covers.
# Common calls come up more often than rare ones, but by far less than they do at the table.
FLATTENING = 0.25

OUR_RELAY = "relay"  # As a note's slug, it stands for all the system's relays.

Aim = Target | RareHand

_GUESSED = (
    "Some of these calls have no condition or promise. Their hands go by the words, or else by "
    "what is natural, and may not suit."
)


class _Found(NamedTuple):
    board: Dealt
    fitting: Fitting


class _Dealer:
    def __init__(self, system: System, them: System | None, rng: Generator) -> None:
        self.system, self.them, self.rng = system, them, rng
        self._deadline = thread_time() + SECONDS
        self._hopeless: set[Aim] = set()
        self._spare: dict[Auction, list[Hands]] = {}
        self._fittings: dict[Aim, Fitting] = {}

    def fitting(self, aim: Aim) -> Fitting:
        if aim not in self._fittings:
            self._fittings[aim] = self._fitting(aim)
        return self._fittings[aim]

    def _fitting(self, aim: Aim) -> Fitting:
        auction = aim.after if isinstance(aim, Target) else aim.start
        made = len(aim.before.calls) + 1 if isinstance(aim, Target) else len(auction.calls)
        return Fitting(self.system, self.them, auction, leaves_reply=made < len(auction.calls))

    def _is_asked(self, position: Position, seat: Seat, hand: Hand) -> bool:
        """False if the hand is to call, and would not go into the enquiry."""
        if position.auction.player != seat:
            return True
        call = position.choose(hand).call
        return call is not None and in_enquiry(self.system, position.auction.then(call))

    def _rare_hands(self, aim: RareHand, fitting: Fitting, seat: Seat) -> Hands | None:
        """One search finds several, and the rest are kept for later boards."""
        spare = self._spare.setdefault(fitting.auction, [])
        if not spare:
            deals = fitting.deals(self.rng, CANDIDATES_FOR_A_RARE_HAND)
            rare = (hands for hands in deals if aim.test(hands[seat]))
            spare += [each for each in rare if self._is_asked(fitting.position, seat, each[seat])]
        return spare.pop() if spare else None

    def _hands(self, aim: Aim, fitting: Fitting, seat: Seat) -> Hands | None:
        if isinstance(aim, RareHand):
            return self._rare_hands(aim, fitting, seat)
        deals = fitting.deals(self.rng, CANDIDATES)
        deals.sort(key=lambda hands: (fitting.doubts(hands), -fitting.strength_of(hands)))
        ours = [hands for hands in deals if fitting.suits(hands)]
        if not ours:
            self._hopeless.add(aim)
        everyones = (hands for hands in ours if fitting.suits(hands, NORTH_SOUTH))
        return next(chain(everyones, ours), None)

    def board(self, aims: Iterable[Aim], number: int, sits: Seat) -> _Found | None:
        """A board for the first of the aims that has one. Whoever sits there makes its call."""
        for aim in aims:
            if thread_time() > self._deadline:
                break
            if aim in self._hopeless:
                continue
            fitting = self.fitting(aim).at(usual_start(number).seen_by(SOUTH).vul)
            enquiry = fitting.position.enquiry
            seat = aim.before.player if isinstance(aim, Target) else fitting.auction.player
            if isinstance(aim, RareHand) and enquiry:
                seat = enquiry.teller
            with suppress(NoFit):
                if hands := self._hands(aim, fitting, seat):
                    return _Found(fitting.board(hands, seat, sits, is_given=False), fitting)
        return None

    def anywhere(self, start: Auction, tries: int) -> Iterator[Target]:
        """Calls from all over the notes that follow an auction."""
        targets = filter(None, (any_target(self.system, start, self.rng) for _ in range(tries)))
        known = Fitting(self.system, self.them, start).unknown
        return (each for each in targets if self.fitting(each).unknown == known)

    def _ends_it(self, target: Target) -> bool:
        """Whether it is a pass or an asker's stop. Boards that are dealt for those are dull."""
        option = self.system.position(target.before).option(target.call)
        return target.call == PASS or (option is not None and option.kind is Kind.STOP)

    def _will_do(self, target: Target, is_choosy: bool) -> bool:
        if target in self._hopeless or not self.system.position(target.before).option(target.call):
            return False
        return not (is_choosy and self.fitting(target).unknown)

    def _next_of(self, row: deque[Target], is_choosy: bool) -> Target | None:
        """Takes a row's auctions in turn, and drops those that will not do."""
        while row and not self._will_do(row[0], is_choosy):
            row.popleft()
        row.rotate(-1)
        return row[-1] if row else None

    def _round(self, targets: Sequence[Target]) -> Iterator[Target]:
        """Common calls tend to come first. A rare one whose hands are a guess may miss its turn."""
        weights = np.array([self.fitting(each).commonness + 1 for each in targets]) ** FLATTENING
        for index in self.rng.choice(len(targets), len(targets), False, weights / weights.sum()):
            is_guessed = any(made.is_guessed for made in self.fitting(targets[index]).made)
            if not is_guessed or self.rng.random() * weights.max() <= weights[index]:
                yield targets[index]

    def aims_of(self, rule: Rule) -> list[Aim]:
        """An auction with a call that nothing explains comes only if there are no others."""
        if rare := rare_hand_for(self.system, rule.key):
            return [rare] * TRIES
        some = some_of(rule_targets(self.system, rule), MOST_AUCTIONS, self.rng)
        targets = [each for each in some if not self.fitting(each).unknown] or some
        return [pick(targets, self.rng) for _ in range(TRIES if targets else 0)]

    def in_turn(self, rows: Sequence[Sequence[Target]]) -> Iterator[Target]:
        """Goes round some of the rows.

        An auction with a call that nothing explains comes only if there are no others.
        """
        some = some_of(rows, MOST_WEIGHED, self.rng)
        some = [row for row in some if not self._ends_it(row[0])] or some
        for is_choosy in (True, False):
            next_of, waiting = partial(self._next_of, is_choosy=is_choosy), [*map(deque, some)]
            while targets := list(dict.fromkeys(filter(None, map(next_of, waiting)))):
                yield from self._round(targets)


def _as_set(title: str, found: Sequence[_Found], count: int, rng: Generator) -> BoardSet:
    """Shuffled, so that a board's number does not tell whose call it is about."""
    boards = [found[index].board for index in rng.permutation(len(found))]
    fittings = [each.fitting for each in found]
    ours = any_hand_for(made for each in fittings for made in each.unread)
    guessed = [_GUESSED] if any(each.guessed_calls for each in fittings) else []
    theirs = any_cards_for(call for each in fittings for call in each.unexplained)
    return BoardSet(title, boards, too_few(boards, count), (*ours, *guessed, *theirs))


def _into_relays(system: System) -> list[Target]:
    """The first calls that keep each enquiry going. What follows them is left to the cards."""
    quiet = [start for start in system.enquiry_starts if not have_called(start.auction)]
    return [
        Target(start.auction, option.call)
        for start in quiet or system.enquiry_starts
        for option in system.options(start.auction)
        if in_enquiry(system, start.auction.then(option.call)) and not is_freak(option.readings[0])
        if option.kind is not Kind.STOP
    ]


def _mounted_calls(system: System, note: str, rng: Generator) -> list[list[Target]]:
    """The first calls of the computed conventions that a note explains, such as Gerber."""
    places = defaultdict(list)
    for sequence, mount in mounts_in(system.root):
        places[mount.source].append((sequence, mount))
    lines = (
        [
            Target(auction, option.call)
            for sequence, mount in some_of(found, MOST_AUCTIONS, rng)
            for auction in [mount.scope.auction_of(sequence)]
            for option in system.options(auction)
            if note in option.topics
        ]
        for found in places.values()
    )
    return [some_of(targets, len(targets), rng) for targets in lines if targets]


def _calls_of(system: WrittenSystem, note: str, rng: Generator) -> list[list[Target]]:
    """The calls of each row or rule."""
    if note == OUR_RELAY and system.enquiry_starts:
        return [[target] for target in _into_relays(system)]
    if rows := note_calls(system, note, rng, MOST_AUCTIONS):
        return rows
    if any(slug == note for slug, _ in system.relay_blocks):
        return [[target] for target in _into_relays(system)]
    return _mounted_calls(system, note, rng)


def defines_calls(system: WrittenSystem, note: str) -> bool:
    return bool(rare_hand_for(system, note) or _calls_of(system, note, np.random.default_rng(0)))


def _calls_after(dealer: _Dealer, pinned: Auction) -> list[list[Target]]:
    if not pinned.calls:
        return []
    last = Target.ending(pinned)
    targets = list(dealer.anywhere(pinned, MOST_WEIGHED)) or ([last] if last else [])
    return [[target] for target in targets]


def boards_for_note(
    system: WrittenSystem,
    note: str,
    title: str,
    pinned: Auction,
    count: int,
    rng: Generator,
    them: System | None = None,
) -> BoardSet:
    """Each player gets half of the note's calls. Raises NoFit.

    A note that defines none stands for whatever follows the auction that it is `pinned` to.
    """
    dealer = _Dealer(system, them, rng)
    aims: Iterator[Aim]
    if rare := rare_hand_for(system, note):
        aims = cycle([rare])
    elif rows := _calls_of(system, note, rng) or _calls_after(dealer, pinned):
        aims = dealer.in_turn(rows)
    else:
        raise NoFit(f"“{title}” defines no calls, so no boards can be dealt for it.")
    tries, found = islice(aims, TRIES * count + MOST_WEIGHED), list[_Found]()
    while len(found) < count and (
        board := dealer.board(tries, len(found) + 1, (SOUTH, NORTH)[len(found) % 2])
    ):
        found.append(board)
    if not found:
        raise NoFit(f"No deal was found on which the notes lead to a call of “{title}”.")
    return _as_set(title, found, count, rng)


def boards_for_rules(
    system: System,
    own: Sequence[Rule],
    partners: Sequence[Rule] | None,
    count: int,
    rng: Generator,
    them: System | None = None,
) -> BoardSet:
    """South meets `own` rules, in their order, and North meets `partners`. Raises NoFit.

    South must not learn what North has due, or whether anything is. So North's rules come at most
    once each, in no order, and a coin's toss picks between one and a call from anywhere.
    """
    dealer, found = _Dealer(system, them, rng), list[_Found]()
    hidden = partners or ()
    waiting = {SOUTH: cycle(own), NORTH: (hidden[index] for index in rng.permutation(len(hidden)))}
    for number in range(1, count + 1):
        sits = SOUTH if partners is None or number % 2 else NORTH
        rules = islice(waiting[sits], len(own) if sits == SOUTH else int(rng.integers(2)))
        aims: Iterable[Aim] = (a for rule in rules for a in dealer.aims_of(rule))
        if partners is not None:
            aims = chain(aims, dealer.anywhere(Auction(), TRIES))
        if board := dealer.board(aims, number, sits):
            found.append(board)
    if not found:
        raise NoFit("No deal was found on which the notes lead to a rule that is due.")
    return _as_set("Rules that are due", found, count, rng)
