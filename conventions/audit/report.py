"""Finds the holes and contradictions in a system's notes."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from conventions.auction import Auction, Seat, Turn
from conventions.audit.checks import Walk
from conventions.audit.clashes import clashing_rows
from conventions.audit.findings import Fault, Finding
from conventions.audit.rows import WrittenRows
from conventions.deals.checking import replay
from conventions.hand import Hand
from conventions.relay import ONE_CLUB, relay_in, shown_shape
from conventions.relay.responder import lying_shapes
from conventions.system import System
from conventions.tables import compile_system

LIES = "lies"  # The slug of the note that admits that some shapes have no sequence.


class ExampleDeal(NamedTuple):
    """An example to replay."""

    slug: str
    auction: Auction
    hands: Mapping[Seat, Hand]


def audit(system: System) -> list[Finding]:
    """What is wrong with the bid tables. The same tables always give the same findings."""
    written, walk = WrittenRows(system), Walk(system)
    clashes = clashing_rows(system) | walk.clashes
    unreached = walk.reach.findings(written.typed, but=clashes)
    return _in_order([*written.findings(), *unreached, *clashes.values(), *walk.holes])


def audit_notes(notes: Mapping[str, str], examples: Iterable[ExampleDeal] = ()) -> list[Finding]:
    """`audit`, and what needs more than the tables: steps blocks, shapes and examples."""
    system, mistakes = compile_system(notes.items())
    findings = audit(system)
    known = {(found.note, found.line) for found in findings if found.kind is Fault.ILLEGAL}
    findings += [Finding.of_mistake(mistake) for mistake in mistakes if mistake[:2] not in known]
    if relay_in(system):
        findings += _shapes(system, admitted=LIES in notes)
    for example in examples:
        findings += _replayed(system, example)
    return _in_order(findings)


def _replayed(system: System, example: ExampleDeal) -> list[Finding]:
    """An example that cannot be checked is a gap in the notes, but no fault."""
    slug, auction, hands = example
    replayed = replay(system, auction, hands)
    if left := replayed.departure:
        return [Finding(Fault.EXAMPLE, str(left), left.before, hands=hands, example=slug)]
    return [
        Finding(Fault.UNCHECKED, str(call), call.before, hands=hands, example=slug, admitted=True)
        for call in replayed.unchecked[:1]
    ]


def _shapes(system: System, admitted: bool) -> list[Finding]:
    shapes = lying_shapes()
    commonest = shapes[0]
    text = (
        f"{len(shapes)} shapes, together {sum(shape.frequency for shape in shapes):.2%} of all "
        f"hands, have no relay sequence of their own: {commonest} shows {shown_shape(commonest)}."
    )
    opening = Turn(ONE_CLUB)
    auction = Auction.of([opening])
    if admitted:
        return [Finding(Fault.SHAPES, text, auction, LIES, admitted=True)]
    mounts = system.root.children[opening].mounts
    _, note, line = next(m.source for m in mounts if m.convention is relay_in(system))
    advice = f"Say what they bid in a note with the slug “{LIES}”."
    return [Finding(Fault.SHAPES, f"{text} {advice}", auction, note, line)]


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    kinds = list(Fault)
    return sorted(findings, key=lambda f: (f.admitted, kinds.index(f.kind), f.note, f.line or 0))
