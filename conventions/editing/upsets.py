"""What else in a system a new promise or tag would change.

The pair may accept any few of the proposals, so none may rely on another to be harmless.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from conventions.auction import Auction, Seat, Turn
from conventions.call import PASS
from conventions.condition.definitions import BOTH_HANDS, InContext
from conventions.scoring import is_game
from conventions.sets.cells import every_cell
from conventions.sets.shows import bounds_of
from conventions.system import SITUATIONS, Node, Row, Scope, Situation, System
from conventions.system.agreement import Force, Reading, force_of
from conventions.system.forces import pass_may_end_it_below_game
from conventions.tables import WrittenSystem
from conventions.tables.lines import Origin

# Words that let partner stop, though they give no tag.
_MAY_STOP = re.compile(
    r"\b(?:nf|n/f|no[nt][- ]?forcing|passable|p/c|t/p|s/o|sign[- ]?off|to play|inv\w*+(?!\+))",
    re.IGNORECASE,
)


class Cause(Enum):
    """Why a row gets no promise, though its words state one."""

    RIVAL = (
        "Another row gives this call its words or a tag, and with a promise both would count. "
        "Give each row its own #SEAT or #VUL, or delete one."
    )
    IMPOSSIBLE = "No hand could keep it, given what the same player has shown."
    CONTRADICTED = "It would leave no hand for a later call of the same player."
    RELIED_ON = "Later calls go by what has been shown, so it could change what a hand bids."
    UNWRITABLE = "It cannot be written in this row, or in each copy of the row."
    TAG = "The notes let partner pass this call, so it is not made forcing."


class Addition(NamedTuple):
    """What is added to a row."""

    clauses: tuple[str, ...]  # Of its promise.
    force: Force | None  # For one round, or to game.


def _by_call(node: Node) -> dict[Turn, list[Row]]:
    rows = defaultdict(list)
    for row in node.rows:
        rows[Turn(row.reading.call, row.ours)].append(row)
    return rows


def _nodes(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.children.values()


def with_rivals(system: System) -> Iterator[Reading]:
    """Those that braces would bring into view, or that would bring another into view.

    See `tables/standing`. A call also has a tag only so far as all of its meanings agree on it.
    """
    for node in _nodes(system.root):
        for rows in _by_call(node).values() if len(node.rows) > 1 else ():
            if len(rows) > 1:
                yield from _rivals_among(rows)


def _is_settled(row: Row, other: Row) -> bool:
    """Whether the same one of two rows stands, whichever of them has a promise."""
    if row.generality or other.generality or row.reading.alert != other.reading.alert:
        return False
    if (row.scope, row.by_variable) == (other.scope, other.by_variable):
        return row.source < other.source
    return row.is_exception_to(other) or other.is_exception_to(row)


def _rivals_among(rows: Sequence[Row]) -> Iterator[Reading]:
    plain: dict[object, dict[str, Row]] = defaultdict(dict)  # The first with each text.
    tagged: dict[Scope, set[Reading]] = defaultdict(set)
    for row in rows:
        if row.reading.meaning and row.reading.shows is None:
            kind = row.scope, row.by_variable, row.generality, row.reading.alert
            plain[kind].setdefault(row.reading.meaning, row)
        if row.reading.force:
            tagged[row.scope].add(row.reading)
    # Of rows that are alike, the first two are enough to find one with other words.
    others = [row for alike in plain.values() for row in islice(alike.values(), 2)]
    for row in rows:
        own = row.reading
        has_other_words = any(
            other.reading.meaning != own.meaning
            and all(other.scope & row.scope)
            and not _is_settled(row, other)
            for other in others
        )
        has_other_tag = any(
            len(readings) > (own in readings)
            for scope, readings in tagged.items()
            if all(scope & row.scope)
        )
        if has_other_words or has_other_tag:
            yield own


def _cells(readings: Sequence[Reading]) -> int:
    """Of the hands that may make a call with these meanings."""
    stated = [reading.stated for reading in readings if reading.stated]
    if not stated or any(isinstance(each, InContext) for each in stated):
        return every_cell()
    return reduce(or_, (bounds_of(each).may for each in stated))


def _goes_by_what_is_shown(node: Node) -> bool:
    conditions = (row.reading.stated for row in node.rows) if node.has_context else ()
    if any(isinstance(each, InContext) and BOTH_HANDS in each.needs for each in conditions):
        return True
    return any(mount.convention.enquires for mount in node.mounts)


class _Player(NamedTuple):
    """The cells of one player's hands, without the new promises and with them."""

    before: int
    after: int
    promises: tuple[Origin, ...] = ()


class _Line(NamedTuple):
    """An auction in some of its situations, and what the additions have done to it so far."""

    auction: Auction
    situations: tuple[Situation, ...]
    players: Mapping[Seat, _Player]
    ours: tuple[Origin, ...]  # The new promises of our side.
    game_forces: tuple[Origin, ...] = ()  # The new ones that are still in force.


class Upsets:
    """Walks a system that has had all the additions made, to find those that must be cut back.

    `origins` has the row of each reading that was added to.
    """

    def __init__(
        self,
        before: WrittenSystem,
        after: WrittenSystem,
        origins: Mapping[Reading, Origin],
        additions: Mapping[Origin, Addition],
    ) -> None:
        self._before, self._after = before, after
        self._origins, self._additions = origins, additions
        self._kept: set[Origin] = set()  # The promises that some hand keeps, somewhere.
        self._broken: set[Origin] = set()
        self._refused: dict[Origin, Cause] = {}
        self._untagged: set[Origin] = set()
        self._for_one_round: set[Origin] = set()
        passes = _by_call(after.root).get(Turn(PASS), [])
        first = [origins[row.reading] for row in passes if row.reading in origins]
        self._untagged.update(first)
        anyone = _Player(every_cell(), every_cell())
        players = dict.fromkeys(Seat, anyone)
        self._visit(after.root, _Line(Auction(), SITUATIONS, players, tuple(first)))
        self._refused |= dict.fromkeys(self._broken - self._kept, Cause.IMPOSSIBLE)

    def allowed(self, origin: Origin) -> Addition:
        """As much of a row's addition as upsets nothing."""
        clauses, force = self._additions[origin]
        if origin in self._untagged:
            force = None
        elif origin in self._for_one_round:
            force = Force.FORCING
        return Addition(() if origin in self._refused else clauses, force)

    def cause(self, origin: Origin) -> Cause:
        """Why nothing of it is allowed."""
        return self._refused.get(origin, Cause.TAG)

    def _refuse(self, origins: Sequence[Origin], cause: Cause) -> None:
        for origin in origins:
            self._refused.setdefault(origin, cause)

    def _visit(self, node: Node, line: _Line) -> None:
        if line.ours and (_goes_by_what_is_shown(node) or self._agrees_a_suit(line)):
            self._refuse(line.ours, Cause.RELIED_ON)
        if line.game_forces and self._may_stop(node, line):
            self._for_one_round.update(line.game_forces)
        # What a call shows for key cards also depends on the rows that are tried before it.
        rivals = {row.scope for row in node.rows if self._before.root.asks and row.reading.shows}
        for turn, child in node.children.items():
            auction = line.auction.after(turn)
            for situations, rows in self._groups(child.made_by, rivals, line.situations):
                onward = line._replace(auction=auction, situations=situations)
                seat = line.auction.player if turn.ours else line.auction.player.after(3)
                readings = [row.reading for row in rows]
                onward = self._promising(onward, seat, turn, readings)
                if turn.ours:
                    onward = self._tagging(onward, child, turn, readings)
                self._visit(child, onward)

    @staticmethod
    def _groups(
        rows: Sequence[Row], also: set[Scope], situations: tuple[Situation, ...]
    ) -> Iterator[tuple[tuple[Situation, ...], Sequence[Row]]]:
        """The situations that neither a call's rows nor `also` tell apart, with its rows there."""
        scopes = {row.scope for row in rows} | also
        if scopes <= {Scope()}:
            yield situations, rows
            return
        groups = defaultdict(list)
        for situation in situations:
            groups[frozenset(filter(situation.within, scopes))].append(situation)
        for held, alike in groups.items():
            yield tuple(alike), [row for row in rows if row.scope in held]

    def _is_new_promise(self, reading: Reading) -> bool:
        return reading in self._origins and reading.promise is not None

    def _promising(self, line: _Line, seat: Seat, turn: Turn, readings: list[Reading]) -> _Line:
        player = line.players[seat]
        old = [each for each in readings if each.stated and not self._is_new_promise(each)]
        new = []
        for reading in filter(self._is_new_promise, readings):
            is_kept = bool(player.after & _cells([reading]))
            (self._kept if is_kept else self._broken).add(self._origins[reading])
            new += [reading] if is_kept else []
        if not (old or new):
            return line
        if player.promises:
            for cells in (_cells([reading]) for reading in old):
                if player.before & cells and not player.after & cells:
                    self._refuse(player.promises, Cause.CONTRADICTED)
        origins = tuple(self._origins[reading] for reading in new)
        before = player.before & _cells(old) if old else player.before
        after = player.after & _cells([*old, *new]) or before
        players = {**line.players, seat: _Player(before, after, player.promises + origins)}
        return line._replace(players=players, ours=line.ours + origins if turn.ours else line.ours)

    def _agrees_a_suit(self, line: _Line) -> bool:
        """Whether the new promises show a fit, in which a standing 4NT would ask for key cards."""
        if not self._before.root.asks:
            return False
        for situation in dict.fromkeys((line.situations[0], line.situations[-1])):  # Passed or not.
            auction = line.auction.at_table(*situation)
            old, new = (system.shown.past(auction) for system in (self._before, self._after))
            if {*old.fits, *old.named.supported} != {*new.fits, *new.named.supported}:
                return True
        return False

    @staticmethod
    def _our_rows(node: Node, line: _Line) -> list[Reading]:
        scopes = {row.scope for row in node.rows}
        held = {scope for scope in scopes if any(s.within(scope) for s in line.situations)}
        return [row.reading for row in node.rows if row.ours and row.scope in held]

    def _may_stop(self, node: Node, line: _Line) -> bool:
        """Whether the notes here pass below game, or have a call there that partner may pass."""
        for reading in self._our_rows(node, line):
            call, force = reading.call, reading.force
            if call == PASS and pass_may_end_it_below_game(line.auction):
                return True
            # A call that is tagged `to play` ends a force by itself.
            is_short = call.is_bid and not is_game(call) and force is not Force.TO_PLAY
            if is_short and (force is Force.INVITATIONAL or _MAY_STOP.search(reading.meaning)):
                return True
        return False

    def _is_new_tag(self, reading: Reading) -> bool:
        origin = self._origins.get(reading)
        return origin is not None and self._additions[origin].force is not None

    def _tagging(self, line: _Line, node: Node, turn: Turn, readings: list[Reading]) -> _Line:
        """`node` has partner's answers to the call."""
        game_forces = line.game_forces
        for reading in filter(self._is_new_tag, readings):
            origin = self._origins[reading]
            if any(answer.call == PASS for answer in self._our_rows(node, line)):
                self._untagged.add(origin)
            elif reading.force is Force.GAME_FORCING:
                game_forces += (origin,)
                if is_game(turn.call):  # The tag would bar partner from passing it.
                    self._untagged.add(origin)
        old = force_of([reading for reading in readings if not self._is_new_tag(reading)])
        is_over = is_game(turn.call) or old is Force.TO_PLAY
        return line._replace(game_forces=() if is_over else game_forces)
