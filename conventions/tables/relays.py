"""A system's relays as its notes show them, and as the editor's preview reports on them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from conventions.auction import Auction
from conventions.relay import MountedRelay, Relay, relays_in
from conventions.relay.coverage import Coverage, coverage_of
from conventions.relay.definition.reading import without_comment
from conventions.relay.definition.syntax import Asks, Definition, Misdefined
from conventions.relay.described import Description, Part
from conventions.relay.places import places_asked
from conventions.tables.compiler import Mistake, WrittenSystem
from conventions.tables.fences import Fence
from conventions.wording import listed

_MOST_PLACES = 4  # At which one definition is shown or reported on.


def _mounts(system: WrittenSystem, definition: Definition) -> list[MountedRelay]:
    """The first place where the tables start each of its questions."""
    first: dict[str, MountedRelay] = {}
    for mounted in relays_in(system):
        if mounted.relay.definition is definition:
            first.setdefault(mounted.relay.start.question, mounted)
    return [*first.values()][:_MOST_PLACES]


def _has_line(fence: Fence, line: int) -> bool:
    return fence.line <= line < fence.line + fence.content.count("\n") + 1


def parts_of(system: WrittenSystem, note: str, fence: Fence) -> list[Part] | None:
    """A `relay` block in words. None if it is no part of the system, or a relay here is faulty."""
    definitions = [each for each in system.relays.definitions if each.place.note == note]
    if (note, fence) not in system.relay_blocks or any(each.mistakes for each in definitions):
        return None
    parts = []
    for definition in definitions:
        if definition.title and _has_line(fence, definition.place.line):
            parts.append(Part(definition.place, definition.title))
        mounts = _mounts(system, definition)
        start = mounts[0].relay.start if mounts else system.relays.usual_start(definition)
        for part in Description(start, mounts).parts():
            if part.place.note == note and _has_line(fence, part.place.line):
                parts.append(part)
    return parts


def source_of(fence: Fence) -> str:
    """A `relay` block as it was typed, less its comments, which are for editors."""
    return "\n".join(without_comment(line).rstrip() for line in fence.content.split("\n"))


def words_of(system: WrittenSystem, note: str, fence: Fence) -> list[str]:
    """A `relay` block as lines of plain text."""
    parts = parts_of(system, note, fence)
    if parts is None:
        return source_of(fence).splitlines()
    lines = []
    for part in parts:
        place = f"After {part.auction}:" if part.auction else ""
        lines.append(" ".join(filter(None, [place, part.heading, part.remark])))
        lines += (
            f"{line.label}: {line.text.removesuffix('.')}. {line.then}".strip()
            for line in part.lines
        )
    return lines


class Report(NamedTuple):
    """How well one relay covers the shapes, at one place."""

    name: str
    auction: Auction | None  # None if no table starts it yet.
    coverage: Coverage


def _trial(system: WrittenSystem, definition: Definition) -> Relay | None:
    try:
        return system.relays.on_trial(definition)
    except Misdefined:
        return None


def reports_on(system: WrittenSystem, note: str) -> Iterator[Report]:
    """For each relay that this note defines or starts, and that asks about shape."""
    started = {id(s.convention) for s in system.enquiry_starts if s.mount.source.note == note}
    found = [each for each in relays_in(system) if id(each.relay) in started][:_MOST_PLACES]
    trials = []
    for definition in system.relays.definitions:
        if definition.place.note == note and not definition.mistakes:
            mounts = _mounts(system, definition)
            found += mounts
            trials += [] if mounts else [_trial(system, definition)]
    placed = [(each.auction, each.relay) for each in dict.fromkeys(found)]
    for auction, relay in [*placed, *((None, trial) for trial in trials if trial)]:
        if places_asked(relay.setup):
            definition = relay.definition
            yield Report(definition.title or definition.name, auction, coverage_of(relay.setup))


def _standard_starts(system: WrittenSystem, note: str) -> Iterator[Mistake]:
    """The #USE lines that pass over the system's own relays."""
    own = listed([f"ask={each.name}" for each in system.relays.definitions if each.name], "or")
    for _, mount, relay in system.enquiry_starts:
        if (
            own
            and mount.source.note == note
            and isinstance(relay, Relay)
            and not relay.start.is_own
        ):
            cause = f"this starts the standard relay. For one of these notes, add {own}"
            yield Mistake(note, mount.source.line, cause)


def _open_shapes(reports: Iterable[Report], note: str) -> Iterator[Mistake]:
    """The rows that end the shape with more shapes left than they name."""
    found: dict[int, Mistake] = {}
    for shapes, place, patterns in (each for report in reports for each in report.coverage.shared):
        if place.note == note and len(shapes) > patterns:
            cause = (
                f"the shape ends here with {len(shapes)} shapes still possible, such as "
                f"{shapes[0]} and {shapes[1]}. Is an arrow missing, or a suit such as Y=C?"
            )
            found.setdefault(place.line, Mistake(note, place.line, cause))
    return iter(found.values())


def relay_warnings(system: WrittenSystem, note: str) -> list[Mistake]:
    """What the note's relays may do, but perhaps not on purpose."""
    open_shapes = _open_shapes(reports_on(system, note), note)
    return sorted({*_standard_starts(system, note), *_never_asked(system, note), *open_shapes})


def _never_asked(system: WrittenSystem, note: str) -> Iterator[Mistake]:
    """The note's relays that nothing starts, and their questions that nothing asks."""
    for definition in system.relays.definitions:
        if definition.place.note != note or definition.mistakes:
            continue
        starts = {start.question for start in system.relays.starts_of(definition)}
        if not starts:
            cause = (
                "no bid table starts this relay yet. Under the row of the bid that asks, write: "
                f"#USE relay ask={definition.name}"
            )
            yield Mistake(note, definition.place.line, cause)
        rows = (row for question in definition.questions.values() for row in question.rows)
        asked = {row.arrow.target for row in rows if row.arrow}
        asked |= {*starts, definition.start, definition.first_count}
        for name in sorted(definition.own - asked):
            question = definition.questions[name]
            cause = f"no arrow leads to “{name}”, so it is never asked"
            if question.about is Asks.STRENGTH:
                cause += ". Only the first #STRENGTH follows the shape by itself"
            yield Mistake(note, question.place.line, cause)
