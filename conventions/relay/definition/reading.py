"""From the `relay` blocks of all the notes to their definitions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from conventions.errors import BridgeError, Unreadable
from conventions.notation.text import plain_spaces
from conventions.relay.definition.directives import DefinitionReader
from conventions.relay.definition.rows import NAME
from conventions.relay.definition.syntax import (
    OFF,
    SCAN,
    Asks,
    Definition,
    Misdefined,
    Place,
    StopKind,
    WrittenQuestion,
)
from conventions.wording import listed

MOST_STEPS = 35  # In one question: there are no more bids.
MOST_LINES = 2000  # In all the relays of a system.
LONGEST_LINE = 500

_COMMENT = re.compile(r"(?:^|\s)//.*")
_RELAY = re.compile(rf"#RELAY +({NAME}):?(?: +like ?= ?({NAME}))?(?: +(.*))?", re.IGNORECASE)


class Block(NamedTuple):
    """One fenced `relay` block."""

    note: str
    line: int  # Of its first line of content.
    content: str


def without_comment(line: str) -> str:
    return _COMMENT.sub("", line)


def _lines(blocks: Iterable[Block]) -> Iterator[tuple[str, Place]]:
    for note, first, content in blocks:
        for number, line in enumerate(plain_spaces(content).split("\n"), first):
            if text := " ".join(without_comment(line).split()):
                yield text, Place(note, number)


def _begun(text: str, place: Place, earlier: list[Definition]) -> Definition:
    """The definition that a #RELAY line begins. Raises Unreadable."""
    found = _RELAY.fullmatch(text)
    if found is None:
        raise Unreadable("#RELAY takes a one-word name, and then a title: #RELAY club Over 1♣")
    name, like, title = found[1].lower(), (found[2] or "").lower(), found[3] or ""
    known = {definition.name: definition for definition in earlier}
    if name in known:
        raise Unreadable(f"the note “{known[name].place.note}” has a relay named “{name}” already")
    if not like:
        return Definition(place, name, title)
    if like not in known:
        raise Unreadable(f"no relay before this one is named “{like}”")
    other = known[like]
    return replace(
        other,
        place=place,
        name=name,
        title=title,
        settings=dict(other.settings),
        names=dict(other.names),
        questions=dict(other.questions),
        directives={},
        mistakes=[*other.mistakes],
    )


def _targets(question: WrittenQuestion) -> set[str]:
    return {row.arrow.target for row in question.rows if row.arrow}


def _choose_starts(reader: DefinitionReader) -> None:
    """Finds the question that the relay begins with, and the one that follows its shape."""
    definition = reader.definition
    new = [question for question in reader.own if question.name not in reader.inherited]
    counts = [question.name for question in new if question.about is Asks.STRENGTH]
    shapes = [question.name for question in new if question.about is Asks.SHAPE]
    if reader.inherited:
        led_to = set().union(*map(_targets, definition.questions.values()))
        counts, shapes = (
            [name for name in names if name not in led_to] for names in (counts, shapes)
        )
    if counts and definition.start == definition.first_count:
        definition.start = counts[0]
    definition.first_count = counts[0] if counts else definition.first_count
    definition.start = (
        shapes[0] if shapes else definition.start or (SCAN if definition.scan else "")
    )


def _faults_of(question: WrittenQuestion, definition: Definition) -> Iterator[Misdefined]:
    if not question.rows:
        yield Misdefined(question.place, "this question has no answers")
    if len(question.rows) > MOST_STEPS:
        yield Misdefined(
            question.place, f"this has more than {MOST_STEPS} steps, so some have no bid"
        )
    for row in question.rows:
        target = row.arrow.target if row.arrow else ""
        then = definition.questions.get(target)
        if target and question.about is Asks.EXTRAS:
            yield Misdefined(row.place, "a row of #EXTRAS has no arrow: the scan comes next")
        elif target == SCAN and definition.scan is None:
            yield Misdefined(row.place, "this relay has no #SCAN")
        elif target not in ("", OFF, SCAN) and then is None:
            known = listed([*definition.questions])
            yield Misdefined(row.place, f"no question is named “{target}”. There are: {known}")
        elif question.about is Asks.STRENGTH and then and then.about is Asks.SHAPE:
            cause = (
                f"a #STRENGTH cannot lead back to the shape. To ask about strength before "
                f"“{target}”, use a #QUESTION with rows such as Minimum {{hcp 8-11}}"
            )
            yield Misdefined(row.place, cause)
        elif row.zooms and row is not question.rows[-1] and not (then and then.about is Asks.SHAPE):
            yield Misdefined(row.place, "only the last row can zoom into the count or the scan")


def _cycle(definition: Definition) -> Iterator[Misdefined]:
    questions = definition.questions
    try:
        TopologicalSorter({name: _targets(each) for name, each in questions.items()}).prepare()
    except CycleError as error:
        names = error.args[1][::-1]
        rows = questions[names[-2]].rows
        row = next(row for row in rows if row.arrow and row.arrow.target == names[-1])
        yield Misdefined(row.place, f"the questions go round in a circle: {' → '.join(names)}")


def _faults_of_run(definition: Definition, place: Place) -> Iterator[Misdefined]:
    if definition.extras is None:
        yield Misdefined(place, "#RUN needs an #EXTRAS, to say which hands run")
        return
    stops = [stop for block in definition.stops for stop in block.stops]
    named = {call for stop in stops if stop.kind is not StopKind.SLAM_TRY for call in stop.named}
    for call in sorted(definition.runs_from - named):
        yield Misdefined(place, f"no row of the #STOPS names {call} as to play, or as a signal")


def _finished(reader: DefinitionReader) -> None:
    """Checks a definition as a whole, if each of its lines could be read."""
    definition = reader.definition
    definition.own = frozenset(question.name for question in reader.own)
    _choose_starts(reader)
    if definition.mistakes:
        return
    faults = definition.mistakes
    if not definition.start:
        faults.append(
            Misdefined(definition.place, "this relay has no #QUESTION, #STRENGTH or #SCAN")
        )
    for question in filter(None, [*definition.questions.values(), definition.extras]):
        faults += _faults_of(question, definition)
    if definition.scan and not definition.scan.rounds:
        faults.append(Misdefined(definition.scan.place, "the scan needs a row for each round"))
    if "RUN" in definition.directives:
        faults += _faults_of_run(definition, definition.directives["RUN"])
    faults += _cycle(definition)


@lru_cache(maxsize=16)
def read_definitions(blocks: tuple[Block, ...]) -> tuple[Definition, ...]:
    """The relays of these blocks. One runs from its #RELAY line to the next, or the note's end.

    A note's first relay needs no such line, and then has the note's name.
    """
    definitions: list[Definition] = []
    reader = None
    for count, (text, place) in enumerate(_lines(blocks)):
        is_heading = text.upper().split()[0] == "#RELAY"
        if reader is None or is_heading or reader.definition.place.note != place.note:
            if reader:
                _finished(reader)
            reader = DefinitionReader(_opened(text if is_heading else "", place, definitions))
            definitions.append(reader.definition)
        try:
            if count == MOST_LINES or len(text) > LONGEST_LINE:
                raise Unreadable(
                    f"a system's relays may have {MOST_LINES:,} lines, of {LONGEST_LINE} characters"
                )
            if not is_heading:
                reader.read(text, place)
        except BridgeError as error:
            reader.definition.mistakes.append(Misdefined(place, str(error)))
        if count == MOST_LINES:
            break
    if reader:
        _finished(reader)
    return tuple(definitions)


def _opened(heading: str, place: Place, earlier: list[Definition]) -> Definition:
    try:
        return _begun(heading, place, earlier) if heading else Definition(place, place.note.lower())
    except Unreadable as error:
        return Definition(place, "", mistakes=[Misdefined(place, str(error))])
