"""Reads the lines of one relay into its Definition. Each line's reader raises BridgeError."""

import re
from dataclasses import replace

from conventions.call import BIDS
from conventions.condition.grammar import check_name
from conventions.errors import Unreadable
from conventions.relay.definition import rows
from conventions.relay.definition.rows import NAME, one_of, read_settings, without_tags
from conventions.relay.definition.syntax import (
    OFF,
    OTHERS,
    SCAN,
    SIDE_SUITS,
    SUIT_NAMES,
    Asks,
    Definition,
    Place,
    SuitOrder,
    Tags,
    WrittenQuestion,
    WrittenScan,
    WrittenStops,
)
from conventions.relay.definition.terms import read_number
from conventions.sets.scale import VALUES, Values, scale_of
from conventions.wording import listed

MOUNT_SETTINGS = ("ask", "first", "next", "interference", "direct")  # Those of any #USE relay.
_ONCE = ("COUNT", "EXTRAS", "ZOOM", "SCAN", "ASKS", "RUN")
_DIRECTIVES = ("QUESTION", "ORDER", "PROMISE", "STRENGTH", "STOPS", "SETTING", "DEFINE", *_ONCE)
_SINGLETONS = tuple(f"singleton_{honour}" for honour in Values._fields)

Section = WrittenQuestion | WrittenScan | WrittenStops


class DefinitionReader:
    """Takes a relay's lines in turn. It may start with what another relay has."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.inherited = set(definition.questions)
        self.own: list[WrittenQuestion] = []
        self.section: Section | None = None  # What the next row belongs to.
        self._promise = ""
        self._is_skipping = False  # The rows of a faulty heading would only add noise.

    def read(self, text: str, place: Place) -> None:
        if text.startswith("#"):
            self._directive(text[1:], place)
        elif text.startswith(("```", "~~~")):
            self._is_skipping = True
            raise Unreadable("the relay block above this has no closing ```")
        elif (word := text.split()[0]) in ("RELAY", *_DIRECTIVES):
            self._is_skipping = True
            raise Unreadable(f"write #{word}, with its #")
        elif self._is_skipping:
            return
        elif isinstance(self.section, WrittenQuestion):
            self._question_row(self.section, text, place)
        elif isinstance(self.section, WrittenScan):
            self._scan_row(self.section, text)
        elif isinstance(self.section, WrittenStops):
            self.section.stops.append(rows.read_stop(text))
        else:
            raise Unreadable(
                "this row belongs to nothing. Start a question above it, such as "
                "#QUESTION first_response Which suits?"
            )

    def _directive(self, text: str, place: Place) -> None:
        word, _, rest = text.partition(" ")
        name = word.upper()
        if name in ("DEFINE", "SETTING", "ORDER", "PROMISE"):
            self._aside(name, rest.strip())
            return
        self.section, self._promise, self._is_skipping = None, "", True
        if name not in _DIRECTIVES:
            known = listed([f"#{each}" for each in ("RELAY", *_DIRECTIVES)])
            raise Unreadable(f"“#{word}” is not a directive of relays. There are {known}")
        if name in _ONCE and name in self.definition.directives:
            raise Unreadable(f"this relay has a #{name} already. Begin another with #RELAY")
        self._heading(name, *without_tags(rest), place)
        self.definition.directives[name] = place
        self._is_skipping = False

    def _aside(self, name: str, text: str) -> None:
        """Reads a directive that may stand among rows."""
        if name == "DEFINE":
            self._define(text)
        elif name == "SETTING":
            self._settings(text)
        elif self._is_skipping:
            return
        elif not isinstance(self.section, WrittenQuestion) or self.section.about is not Asks.SHAPE:
            raise Unreadable(f"#{name} belongs under a #QUESTION")
        elif name == "ORDER":
            self.section.order = _order(text)
        else:
            self._promise = text

    def _heading(self, name: str, text: str, tags: Tags, place: Place) -> None:
        definition = self.definition
        match name:
            case "QUESTION" | "STRENGTH":
                self._question(Asks(f"#{name}"), text, tags, place)
            case "COUNT":
                self._count(text)
            case "EXTRAS" if text.lower() == "none":
                definition.extras, definition.runs_from = None, frozenset()
            case "EXTRAS":
                noun = f"hand with {text}" if text.endswith("s") else text or "maximum"
                extras = WrittenQuestion(place, Asks.EXTRAS, noun, "", tags)
                self.section = definition.extras = extras
            case "ZOOM":
                limit = read_settings(text, ("limit",)).get("limit")
                if limit is None:
                    raise Unreadable("#ZOOM takes the highest bid of a zoom: #ZOOM limit=3N")
                definition.zoom_limit = None if limit == "none" else rows.read_bid(limit)
                definition.zoom_tags = tags
            case "SCAN":
                self.section = definition.scan = _scan(text, tags, place)
            case "ASKS":
                self._asks(text)
            case "STOPS":
                if name not in definition.directives:  # Its own take the place of another relay's.
                    definition.stops = []
                self.section = _stops(text, tags, place)
                definition.stops.append(self.section)
            case "RUN":
                definition.runs_from, definition.run_tags = rows.read_bids(text), tags

    def _question(self, about: Asks, text: str, tags: Tags, place: Place) -> None:
        name, _, words = text.partition(" ")
        name = name.removesuffix(":").lower()
        if not re.fullmatch(NAME, name) or not words:
            raise Unreadable(
                f"{about.value} takes a one-word name, and then the question in words: "
                f"{about.value} {_EXAMPLES[about]}"
            )
        if name in (OFF, SCAN, *MOUNT_SETTINGS):
            raise Unreadable(f"“{name}” already means something in a relay. Choose another name")
        if earlier := next((each for each in self.own if each.name == name), None):
            raise Unreadable(f"“{name}” is already a question, on line {earlier.place.line}")
        self.section = WrittenQuestion(place, about, name, words, tags)
        self.definition.questions[name] = self.section
        self.own.append(self.section)

    def _count(self, text: str) -> None:
        term, _, rest = text.lower().partition(" ")
        term = one_of("the count", term, [*VALUES])
        settings = read_settings(rest.removeprefix("points"), _SINGLETONS)
        singleton = [
            int(one_of(name, settings.get(name, str(full)), [*map(str, range(full + 1))]))
            for name, full in zip(_SINGLETONS, VALUES[term], strict=True)
        ]
        self.definition.scale = scale_of(term, Values(*singleton))

    def _asks(self, text: str) -> None:
        settings = read_settings(text, ("never", "last"))
        if never := settings.get("never"):
            self.definition.never_asks = rows.read_bids("" if never == "none" else never)
        if "last" in settings:
            self.definition.last_ask = min(rows.read_bid(settings["last"]), BIDS[-2])

    def _define(self, text: str) -> None:
        found = re.fullmatch(r"([^\s={]+)[\s=]*\{([^{}]*)\}", text)
        if found is None:
            raise Unreadable("#DEFINE takes a name and a condition: #DEFINE weak {hcp 0-7}")
        check_name(found[1])
        self.definition.names[found[1].lower()] = found[2]

    def _settings(self, text: str) -> None:
        for name, value in read_settings(text).items():
            check_name(name)
            if name in (*MOUNT_SETTINGS, *SIDE_SUITS, *VALUES, "lowest"):
                raise Unreadable(f"“{name}” already means something in a relay")
            self.definition.settings[name] = read_number(name, value)

    def _question_row(self, question: WrittenQuestion, text: str, place: Place) -> None:
        if text.startswith(">"):
            if not question.rows:
                raise Unreadable("a line that begins with > explains the row above it")
            last = question.rows[-1]
            question.rows[-1] = replace(last, why=f"{last.why} {text[1:].strip()}".strip())
        elif question.goes_on:
            raise Unreadable("no row can follow “and so on”")
        elif question.about is Asks.SHAPE:
            steps = rows.read_shape_rows(text, place)
            question.rows += [replace(row, promise=self._promise) for row in steps]
        else:
            text, goes_on = rows.without_and_so_on(text)
            if text:
                question.rows += rows.read_strength_rows(text, place, self.definition.settings)
            if goes_on and not (question.rows and question.rows[-1].figures):
                raise Unreadable("“and so on” needs a count before it, such as 5")
            question.goes_on = goes_on

    def _scan_row(self, scan: WrittenScan, text: str) -> None:
        if scan.goes_on:
            raise Unreadable("no row can follow “and so on”")
        text, goes_on = rows.without_and_so_on(text)
        if text:
            scan.rounds.append(rows.read_round(text, scan.shortest))
        if goes_on and not (scan.rounds and scan.rounds[-1].cards.bit_count() == 1):
            raise Unreadable("“and so on” needs a round of one card before it, such as Q")
        if scan.rounds and scan.rounds[0].only_passed:
            del scan.rounds[0]
            raise Unreadable("only=passed needs a round before it")
        scan.goes_on = goes_on


_EXAMPLES = {
    Asks.SHAPE: "shortness Which suit is short?",
    Asks.STRENGTH: "count How many controls?",
}


def _order(text: str) -> tuple[str, ...]:
    words = text.replace(",", " ").split()
    order = tuple(OTHERS if word.lower() == OTHERS else word.upper() for word in words)
    known = {*SUIT_NAMES, *SIDE_SUITS, *"SHDC", OTHERS}
    is_whole = len(order) == 4 or (OTHERS in order and len(order) < 4)
    if not is_whole or not set(order) <= known or len(set(order)) < len(order):
        raise Unreadable(
            "#ORDER names the suit of each digit once, with “others” for the rest from the top "
            "down: #ORDER X others Z"
        )
    return order


def _scan(text: str, tags: Tags, place: Place) -> WrittenScan | None:
    if text.lower() == "none":
        return None
    settings = read_settings(text, ("order", "ties", "suits"))
    order = one_of("order", settings.get("order", SuitOrder.LONGEST), [*SuitOrder])
    ties = one_of("ties", settings.get("ties", "higher"), ("higher", "lower"))
    shortest = rows.read_length(settings.get("suits", "2+"))
    return WrittenScan(place, SuitOrder(order), ties == "lower", shortest, tags)


def _stops(text: str, tags: Tags, place: Place) -> WrittenStops:
    found = re.fullmatch(r"(?:above (\S+))? ?(?:up to (\S+))?", text, re.IGNORECASE)
    if found is None:
        raise Unreadable("write #STOPS alone, or as #STOPS up to 3N, or as #STOPS above 3N")
    above, up_to = (rows.read_bid(bid) if bid else None for bid in found.groups())
    return WrittenStops(place, tags, up_to, above)
