"""A definition in a player's words, part by part: what a note shows in place of its source."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import BIDS, Call
from conventions.condition.plain import in_a_line
from conventions.errors import BridgeError
from conventions.hand import ranks_of
from conventions.relay.conditions import Conditions
from conventions.relay.convention import MountedRelay
from conventions.relay.definition.syntax import (
    OFF,
    SCAN,
    Asks,
    Definition,
    Place,
    Round,
    Row,
    Stop,
    StopKind,
    SuitOrder,
    WrittenQuestion,
    WrittenScan,
    WrittenStops,
)
from conventions.relay.honours import HONOUR_NAMES, how_many
from conventions.relay.places import Asked, is_given, places_asked
from conventions.relay.steps import Step
from conventions.relay.tree import Start
from conventions.wording import capitalised, counted, listed, ordinal, uncapitalised

_GROUPS = {"pass": "A pass of game", "games": "any game", "slams": "any slam"}
_STOPS = {
    StopKind.TO_PLAY: "To play",
    StopKind.SIGNAL: "Stop signal: partner bids the next step, and the relayer places the contract",
    StopKind.SLAM_TRY: "A slam try in that strain",
    StopKind.KEY_CARDS: "Ask for key cards in each suit, longest first",
}


class Line(NamedTuple):
    label: Call | str  # Its bid, where an auction shows it, or else its place among the steps.
    text: str
    then: str = ""  # What comes next.
    auction: Auction | None = None  # Ending in that bid.


class Part(NamedTuple):
    """A question, the scan or some stops."""

    place: Place
    heading: str
    remark: str = ""
    lines: Sequence[Line] = ()
    auction: Auction | None = None  # In which its lines are shown.


def _step_label(index: int) -> str:
    return capitalised(ordinal(index + 1, in_figures=True))


class Description:
    """The parts of one definition that has no mistake. It is shown at the places given, if any."""

    def __init__(self, start: Start, mounted: Sequence[MountedRelay]) -> None:
        self.definition, self.terms, self.mounted = start.definition, start.terms, mounted
        self.conditions = Conditions(start.definition, start.names)
        self.scale = self.definition.scale

    def parts(self) -> list[Part]:
        definition = self.definition
        parts = [self._question(definition.questions[name]) for name in definition.own]
        if definition.extras and "EXTRAS" in definition.directives:
            parts.append(self._extras(definition.extras))
        if definition.scan and "SCAN" in definition.directives:
            parts.append(_scan(definition.scan))
        if "STOPS" in definition.directives:
            parts += map(_stops, definition.stops)
        parts += (Part(place, "", sentence) for place, sentence in _sentences(definition))
        return sorted(parts, key=lambda part: part.place)

    def _question(self, written: WrittenQuestion) -> Part:
        if written.about is Asks.STRENGTH:
            figures = self.terms.with_numbers(written.rows[0].figures)
            has_floor = written.name == self.definition.first_count and figures[:1] not in ("", "0")
            remark = "The first step also takes any hand below it." if has_floor else ""
            return Part(written.place, self._words(written.words), remark, self._counts(written))
        for mounted in self.mounted:
            if places := places_asked(mounted.relay.setup).get(written):
                return self._as_asked(written, mounted, places)
        lines = [
            Line(_step_label(index), self._as_written(row), self._then(row, written))
            for index, row in enumerate(written.rows)
        ]
        return Part(written.place, self._words(written.words), lines=lines)

    def _words(self, text: str) -> str:
        return capitalised(self.terms.words_in_general(text))

    def _as_written(self, row: Row) -> str:
        text = self._words(row.words or listed(row.patterns, "or"))
        if row.condition is not None and (not text or row.patterns):
            condition = self._condition(row.condition)
            text = f"{text} with {condition}" if text else condition
        return f"{self._words(row.name)}: {uncapitalised(text)}" if row.name else capitalised(text)

    def _condition(self, condition: str) -> str:
        if condition.strip() == "any":
            return "any other hand"
        try:
            return in_a_line(self.conditions.condition(condition, self.terms))
        except BridgeError:  # It has a suit that only an auction can settle.
            return self.terms.with_numbers(condition)

    def _then(self, row: Row, written: WrittenQuestion) -> str:
        target = row.arrow.target if row.arrow else ""
        if target == OFF:
            return "The relay is off."
        zooms = row is written.rows[-1] and not written.goes_on if row.zooms is None else row.zooms
        if row.is_unused or not (target or zooms):
            return ""
        if not target:
            target = self.definition.first_count if written.about is Asks.SHAPE else ""
        if target in ("", SCAN):
            return f"{'Zooms into' if zooms else 'Next:'} the scan." if self.definition.scan else ""
        question = self._words(self.definition.questions[target].words)
        return f"Zooms into: {question}" if zooms else f"Next: {question}"

    def _as_asked(
        self, written: WrittenQuestion, mounted: MountedRelay, places: list[Asked]
    ) -> Part:
        asked = next((place for place in places if not place.is_zoomed), places[0])
        auction = mounted.after(asked.calls)
        lines = [
            self._line(step, written, auction, BIDS[asked.first + index])
            if is_given(step, mounted.relay.setup)
            else Line(BIDS[asked.first + index], "Unused here")
            for index, step in enumerate(asked.question.steps)
            if step.row and asked.first + index < len(BIDS)
        ]
        remark = f"One of {len(places)} places where it comes up." if len(places) > 1 else ""
        return Part(written.place, capitalised(asked.question.ask), remark, lines, auction)

    def _line(self, step: Step, written: WrittenQuestion, auction: Auction, bid: Call) -> Line:
        assert step.row is not None
        text = step.answers[0].text or "any other hand"
        if step.row.name and step.name.split()[-1] not in text:
            text = f"{step.name}: {text}"
        onward = step.answers[0].then
        zooms = step.zooms and onward is not None and onward.zoomed_at(bid.rank) is not None
        then = self._then(replace(step.row, zooms=zooms), written)
        return Line(bid, capitalised(text), then, auction.then(bid))

    def _count(self, row: Row) -> str:
        if not row.figures:
            return self._as_written(row)
        figures = self.terms.words(row.figures)
        text = self.scale.in_words(figures)
        if re.fullmatch(r"lowest( \d)?", figures):
            several = figures.removeprefix("lowest").strip()
            text = f"The {several} lowest counts" if several else "The lowest count"
            text += " that the hand can have"
        return f"{text} with {self._condition(row.condition)}" if row.condition else text

    def _counts(self, written: WrittenQuestion) -> list[Line]:
        is_asked = written.about is Asks.STRENGTH
        lines = [
            Line(_step_label(index), self._count(row), self._then(row, written) if is_asked else "")
            for index, row in enumerate(written.rows)
        ]
        if written.goes_on:
            lines.append(Line("…", f"And so on, a step for each {self.scale.unit}"))
        return lines

    def _extras(self, extras: WrittenQuestion) -> Part:
        remark = "The steps in which it shows its count, when it zooms past the limit or runs."
        return Part(extras.place, f"A {extras.name}", remark, self._counts(extras))


def _round(round_: Round) -> str:
    cards = [HONOUR_NAMES.get(rank, rank) for rank in ranks_of(round_.cards)]
    having = "it" if round_.passes == {1} else "none"
    if len(cards) > 1:
        having = how_many(sorted(round_.passes), len(cards))
        having = "just one" if having == "one" else having
    rules = [f"{capitalised(listed(cards))}: go past a suit with {having}."]
    if round_.only_passed:
        rules.append("Only the suits that were passed in the round before.")
    if round_.skips_last:
        rules.append("The last suit is left out.")
    if round_.ends_early:
        rules.append("The round ends once the whole count is placed.")
    return " ".join(rules)


def _scan(scan: WrittenScan) -> Part:
    first = "lower" if scan.lower_first else "higher"
    order = f"{scan.order} first, and the {first} of equals"
    if scan.order is SuitOrder.RANK:
        order = f"the {first} first"
    lines = [
        Line(
            _step_label(index),
            _round(each),
            f"Suits of {each.shortest}+ cards." if each.shortest != scan.shortest else "",
        )
        for index, each in enumerate(scan.rounds)
    ]
    if scan.goes_on:
        lines.append(Line("…", "And so on, a round for each lower card"))
    else:
        lines.append(Line("End", "One more step says that nothing was denied, and the relay ends"))
    remark = f"Each round goes through the suits of {scan.shortest}+ cards, {order}."
    return Part(scan.place, "The scan for honours", remark, lines)


def _stop(stop: Stop) -> Line:
    calls = [*map(str, sorted(stop.named)), *(v for k, v in _GROUPS.items() if k in stop.groups)]
    if "others" in stop.groups:
        calls.append("any other call")
    if stop.steps:
        calls.append(f"the next {counted(str(stop.steps), 'free step')}")
    text = _STOPS[stop.kind] + (f" ({stop.answers})" if stop.steps else "")
    if stop.once_counted:
        text += ", once the count has been shown"
    if stop.straight_after_shape:
        text += ", straight after the shape"
    return Line(capitalised(listed(calls, "or")), text)


def _stops(block: WrittenStops) -> Part:
    limits = [f"above {block.above}"] if block.above else []
    limits += [f"{block.up_to} or lower"] if block.up_to else []
    heading = f"To stop when the last answer is {listed(limits)}" if limits else "To stop"
    return Part(block.place, heading, lines=[*map(_stop, block.stops)])


def _count_in_words(definition: Definition) -> str:
    scale = definition.scale
    honours = zip(scale.values._fields, scale.values, scale.singleton, strict=True)
    worth = [(name, value, less) for name, value, less in honours if value]
    values = ", ".join(f"{name} {value}" for name, value, _ in worth)
    text = f"{capitalised(scale.plural)}: {values}."
    alone = [f"a singleton {name} counts {less}" for name, value, less in worth if less != value]
    return f"{text} {capitalised(listed(alone)) or 'Singletons count in full'}."


def _asks_in_words(definition: Definition) -> str:
    never = listed([str(bid) for bid in sorted(definition.never_asks)], "or")
    text = f"The relay is the cheapest bid{f', but never {never}' if never else ''}."
    return text if definition.last_ask == BIDS[-2] else f"{text} The last is {definition.last_ask}."


def _sentences(definition: Definition) -> Iterator[tuple[Place, str]]:
    """A sentence for each directive that has no rows."""
    extras, limit = definition.extras, definition.zoom_limit
    runs = listed([str(bid) for bid in sorted(definition.runs_from)], "or")
    but = f", unless the hand is a {extras.name}" if extras else ""
    sentences = {
        "COUNT": _count_in_words(definition),
        "ZOOM": f"A zoom into the count stops at {limit}{but}." if limit else "",
        "ASKS": _asks_in_words(definition),
        "RUN": f"A {extras.name} does not stop over {runs}, but shows its count." if extras else "",
    }
    for name, place in definition.directives.items():
        if sentences.get(name):
            yield place, sentences[name]
