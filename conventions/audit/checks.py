"""Checks every written position, with the hands that each of our players can hold by then."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.audit.choices import Choices
from conventions.audit.clashes import rows_against_conventions
from conventions.audit.findings import Fault, Finding
from conventions.audit.holes import Hole, find_hole
from conventions.audit.reach import Reach
from conventions.call import PASS, Call
from conventions.computed.judgement import Judgement
from conventions.system import (
    SITUATIONS,
    Inference,
    Node,
    Position,
    Row,
    Scope,
    Situation,
    Source,
    System,
    Visit,
)
from conventions.system.cases import position_in
from conventions.system.inference import Tried
from conventions.tables.directives import scope_in_words


class _OurHands(NamedTuple):
    """What our two players can hold. Situations in which that is the same are checked once."""

    player: Inference
    partner: Inference
    cut_off_by: tuple[Source, ...] = ()  # The rows, if any, that no hand reaches on the way.


class _Case(NamedTuple):
    """Situations that have the same agreements and the same hands."""

    situations: Sequence[Situation]
    hands: _OurHands
    choices: Choices
    scopes: frozenset[Scope]  # Those that hold in these situations.


class Checked(NamedTuple):
    """What the checks of all positions have found."""

    reach: Reach
    holes: list[Finding]
    clashes: dict[Source, Finding]  # Of rows with conventions.


def check_positions(system: System) -> Checked:
    """Walks the system, as far as there is a situation in which its calls are made."""
    checked = Checked(Reach(), holes=[], clashes={})
    passers = _Passers(system)
    # The hands in each situation, for the positions that the walk is still to visit.
    ahead: dict[tuple[Turn, ...], dict[Situation, _OurHands]] = {(): passers.before_our_opening()}
    for visit in system.walk():
        hands = ahead.pop(visit.sequence)
        cases = _cases(system, visit, hands)
        _check(visit, cases, checked)
        visit.onward = []
        for turn, child in visit.node.children.items():
            if not (child.rows or child.mounts or child.children):
                continue
            if turn.ours:
                hands_next = _after(visit.node, turn.call, cases)
            elif visit.node is system.root:
                hands_next = passers.after_their_opening()
            else:
                hands_next = hands
            if hands_next:
                ahead[(*visit.sequence, turn)] = hands_next
                visit.follow(turn)
    return checked


class _Passers:
    """What our players have shown by passing before the opening."""

    def __init__(self, system: System) -> None:
        self._any_hand = Inference()
        self._passed: dict[Situation, Inference] = {}
        known: dict[tuple[Tried, ...], Inference] = {(): self._any_hand}
        for situation in SITUATIONS:
            position = system.position(Auction().at_table(*situation))
            hands = Choices(position, self._any_hand).making(PASS)
            if hands.cells:
                self._passed[situation] = known.setdefault(hands.calls, hands)

    def before_our_opening(self) -> dict[Situation, _OurHands]:
        """Our hands before we open. From third seat on, partner has passed."""
        return {
            situation: _OurHands(self._any_hand, self._passer(situation, seats_earlier=2))
            for situation in SITUATIONS
        }

    def after_their_opening(self) -> dict[Situation, _OurHands]:
        """Our hands once they have opened.

        From second seat on, partner has passed. In fourth seat, so has our next caller.
        """
        return {
            situation: _OurHands(
                player=self._passer(situation, seats_earlier=3),
                partner=self._passer(situation, seats_earlier=1),
            )
            for situation in SITUATIONS
        }

    def _passer(self, opening: Situation, seats_earlier: int) -> Inference:
        situation = Situation(opening.seat - seats_earlier, opening.vul)
        return self._passed.get(situation, self._any_hand)


def _cases(system: System, visit: Visit, hands_in: Mapping[Situation, _OurHands]) -> list[_Case]:
    """The cases to check at one position, in the order of the situations."""
    by_hands: dict[_OurHands, list[Situation]] = defaultdict(list)
    for situation, hands in hands_in.items():
        by_hands[hands].append(situation)
    cases = []
    for hands, with_these_hands in by_hands.items():
        for scopes, situations in visit.alike(tuple(with_these_hands)).items():
            position = position_in(system, visit, situations[0])
            cases.append(_Case(situations, hands, Choices(position, hands.player), scopes))
    order = list(hands_in)
    return sorted(cases, key=lambda case: order.index(case.situations[0]))


def _check(visit: Visit, cases: Sequence[_Case], checked: Checked) -> None:
    """Adds what is found at one position to `checked`."""
    for case in cases:
        position = case.choices.position
        for source, clash in rows_against_conventions(position):
            checked.clashes.setdefault(source, clash)
        if case.hands.cut_off_by:
            checked.reach.cut_off(position, case.hands.cut_off_by)
        else:
            checked.reach.try_rows(case.choices)
    checked.holes.extend(_holes(visit, [case for case in cases if not case.hands.cut_off_by]))


def _after(node: Node, call: Call, cases: Sequence[_Case]) -> dict[Situation, _OurHands]:
    """Our hands after one of our calls, in each situation in which it is made."""
    rows = [row for row in node.rows if row.ours and row.reading.call == call]
    hands_in: dict[Situation, _OurHands] = {}
    known: list[Inference] = []
    for case in cases:
        in_force = [row for row in rows if case.situations[0].within(row.scope)]
        if rows and not in_force and not case.choices.position.option(call):
            continue  # The call belongs to other seats or vulnerabilities.
        caller = case.choices.making(call)
        # Cases that show the same hands share one inference, so that they are one case from here.
        caller = next((same for same in known if same.calls == caller.calls), caller)
        known.append(caller)
        cut_off_by = case.hands.cut_off_by
        if not cut_off_by and not caller.cells:
            cut_off_by = tuple(row.source for row in in_force if row.reading.shows)
            if not cut_off_by:
                continue  # It is a convention's call, so there is no row to blame.
        hands = _OurHands(player=case.hands.partner, partner=caller, cut_off_by=cut_off_by)
        hands_in |= dict.fromkeys(case.situations, hands)
    by_seat = sorted(hands_in, key=lambda situation: situation.seat)
    return {situation: hands_in[situation] for situation in by_seat}


class _FoundHole(NamedTuple):
    hole: Hole
    position: Position  # The first that has it.
    situations: list[Situation]


def _holes(visit: Visit, cases: Sequence[_Case]) -> Iterator[Finding]:
    """One finding for each set of agreements that leaves a hand without a call."""
    found: dict[frozenset[Scope], _FoundHole] = {}
    for case in cases:
        known = found.get(case.scopes)
        hole = find_hole(case.choices, case.hands.partner, known.hole if known else None)
        if hole and not case.hands.partner.is_empty():
            first = found.setdefault(case.scopes, _FoundHole(hole, case.choices.position, []))
            first.situations.extend(case.situations)
    for hole, position, situations in found.values():
        auction = position.auction
        admitted = any(isinstance(each, Judgement) for each in position.agreements)
        outcome = "are left to judgement" if admitted else "have no call"
        text = f"{hole.how_common} of the hands here {outcome}, such as {hole.hand}."
        _, note, line = _last_source(visit, position)
        around = _scope([situation for case in cases for situation in case.situations])
        when = scope_in_words(_scope(situations), around)
        hands = {auction.player: hole.hand}
        yield Finding(Fault.HOLE, text, auction, note, line, when, hands, admitted=admitted)


def _scope(situations: Sequence[Situation]) -> Scope:
    """The narrowest scope that takes in all of these."""
    return Scope(frozenset(s.seat for s in situations), frozenset(s.vul for s in situations))


def _last_source(visit: Visit, position: Position) -> Source:
    """Where a row for the remaining hands would go."""
    here = [row.source for row in position.agreements if isinstance(row, Row)]
    here += [mount.source for mount in visit.node.mounts if mount.scope.covers(position.auction)]
    return max(here) if here else visit.mounted[-1].mount.source
