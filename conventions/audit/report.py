"""Runs all of the audit's checks on a system's notes, and puts the findings in order."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from conventions.auction import Auction, Seat
from conventions.audit.checks import check_positions
from conventions.audit.clashes import clashing_rows
from conventions.audit.findings import Fault, Finding
from conventions.audit.forces import unanswered_forces
from conventions.audit.rows import WrittenRows
from conventions.deals.checking import replay
from conventions.hand import Hand
from conventions.system import System
from conventions.system.agreement import Gap
from conventions.tables import WrittenSystem, compile_system


class ExampleDeal(NamedTuple):
    """An example to replay."""

    slug: str
    auction: Auction
    hands: Mapping[Seat, Hand]


def audit_notes(notes: Mapping[str, str], examples: Iterable[ExampleDeal] = ()) -> list[Finding]:
    """What is wrong with these notes, given by slug. The same notes always give the same list."""
    system, mistakes = compile_system(notes.items())
    findings = _in_tables(system)
    # Of the compiler's mistakes, that leaves those outside the tables, as in a `steps` block.
    known = {(found.note, found.line) for found in findings if found.kind is Fault.ILLEGAL}
    findings += [Finding.of_mistake(m) for m in mistakes if (m.note, m.line) not in known]
    findings += _gaps(system, slugs=notes.keys())
    for example in examples:
        findings += _replayed(system, example)
    return _in_order(findings)


def _in_tables(system: WrittenSystem) -> list[Finding]:
    written, checked = WrittenRows(system), check_positions(system)
    clashes = clashing_rows(system) | checked.clashes
    unreached = checked.reach.findings(written.origin_of, but=clashes)
    forces = unanswered_forces(system)
    return [*written.findings(), *unreached, *clashes.values(), *forces, *checked.holes]


def _replayed(system: System, example: ExampleDeal) -> list[Finding]:
    """Where the example leaves the system or, as no fault, where it first cannot be checked."""
    slug, auction, hands = example
    replayed = replay(system, auction, hands)
    if left := replayed.departure:
        return [Finding(Fault.EXAMPLE, str(left), left.before, hands=hands, example=slug)]
    return [
        Finding(Fault.UNCHECKED, str(call), call.before, hands=hands, example=slug, admitted=True)
        for call in replayed.unchecked[:1]
    ]


def _gaps(system: System, slugs: Collection[str]) -> list[Finding]:
    """Each gap in a convention, where it is first mounted. A note with its slug admits it."""
    found: dict[Gap, Finding] = {}
    for visit in system.walk():
        for mount in visit.node.mounts:
            auction = visit.auction.at_table(min(mount.scope.seats), mount.scope.first_vul)
            for gap in system.convention(mount, auction, len(visit.sequence)).gaps():
                if gap.note in slugs:
                    finding = Finding(Fault.SHAPES, gap.text, auction, gap.note, admitted=True)
                else:
                    advice = f"Say what they bid in a note whose name in links is “{gap.note}”."
                    text = f"{gap.text} {advice}"
                    _, note, line = mount.source
                    finding = Finding(Fault.SHAPES, text, auction, note, line)
                found.setdefault(gap, finding)
    return list(found.values())


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """By kind, note and line, with those that the notes admit last."""
    kinds = list(Fault)
    return sorted(findings, key=lambda f: (f.admitted, kinds.index(f.kind), f.note, f.line or 0))
