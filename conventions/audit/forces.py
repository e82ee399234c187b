"""Finds the forces and invitations that partner cannot answer, and passes of a force."""

from collections.abc import Iterator

from conventions.audit.findings import Fault, Finding
from conventions.call import PASS
from conventions.computed.judgement import Judgement
from conventions.condition.definitions import InContext
from conventions.system import SITUATIONS, Node, Position, Situation, Source, System, Visit
from conventions.system.agreement import Force
from conventions.system.cases import position_in
from conventions.system.forces import obligation_at
from conventions.tables.directives import scope_in_words


def _faults(visit: Visit, position: Position) -> Iterator[tuple[Source, Finding]]:
    auction, obligation = position.auction, position.obligation
    if obligation is None or obligation.force is Force.TO_PLAY:
        return
    for row in visit.node.rows:
        is_written_pass = row.ours and row.reading.call == PASS and not row.generality
        if is_written_pass and position.is_forced and row.scope.covers(auction):
            text = f"No hand passes by this row, since {obligation.call} is {obligation.force}."
            where = row.source.note, row.source.line, scope_in_words(row.scope)
            yield row.source, Finding(Fault.UNREACHED, text, auction, *where)
    leading = [row for row in visit.node.made_by if row.scope.covers(auction)]
    is_admitted = any(isinstance(each, Judgement) for each in position.agreements)
    if leading and not is_admitted and not position.enquiry and not position.agreed_options:
        text = f"{obligation.call} is {obligation.force}, but the notes have no call here."
        source = leading[0].source
        # Notes that only explain their calls must stop somewhere, and no hand is sent there.
        is_gap = not any(row.reading.shows for row in leading)
        _, note, line = source
        yield source, Finding(Fault.FORCE, text, auction, note, line, admitted=is_gap)


def _is_plainly_answered(node: Node, situation: Situation) -> bool:
    """Whether there is no written pass, and some bid stands whatever has been shown."""
    rows = [row for row in node.rows if row.ours and situation.within(row.scope)]
    if any(row.reading.call == PASS and not row.generality for row in rows):
        return False
    return any(r.reading.call != PASS and not isinstance(r.reading.stated, InContext) for r in rows)


def _may_be_at_fault(system: System, visit: Visit, situation: Situation) -> bool:
    """Tells from the tags and rows alone, which is far quicker than making the position."""
    if _is_plainly_answered(visit.node, situation):
        return False
    path = list(system.root.path(visit.sequence))
    obligation = obligation_at(path, visit.auction.at_table(*situation))
    return obligation is not None and obligation.force is not Force.TO_PLAY


def unanswered_forces(system: System) -> list[Finding]:
    """One finding for each row, at the first auction in which it is at fault."""
    found: dict[Source, Finding] = {}
    for visit in system.walk():
        for situation, *_ in visit.alike(SITUATIONS).values() if visit.tagged else ():
            if _may_be_at_fault(system, visit, situation):
                for source, finding in _faults(visit, position_in(system, visit, situation)):
                    found.setdefault(source, finding)
    return list(found.values())
