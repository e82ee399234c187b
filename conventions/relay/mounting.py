"""Reads a `#USE relay` line: which definition it starts, and how that fits the auction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files

from conventions.auction import Auction
from conventions.call import BIDS, SUITS
from conventions.condition import Definitions
from conventions.condition.definitions import Names
from conventions.errors import Illegal, Unreadable
from conventions.relay.checks import MOST_STEPS_BUILT, Reach, faults_of
from conventions.relay.convention import Relay
from conventions.relay.definition.directives import MOUNT_SETTINGS
from conventions.relay.definition.reading import Block, read_definitions
from conventions.relay.definition.rows import one_of, read_bid
from conventions.relay.definition.syntax import SCAN, SUIT_NAMES, Definition, Misdefined, Place
from conventions.relay.definition.terms import NoSuitYet, Terms
from conventions.relay.interference import Survives
from conventions.relay.setup import Placing, Roles
from conventions.relay.tree import Start, Tree, build_tree
from conventions.wording import listed


@cache
def _standard() -> Start:
    """What `#USE relay` starts when it names no definition. Stored notes rely on its every bid."""
    blocks = files(__package__).joinpath("standard.md").read_text("utf-8").split("```")[1::2]
    content = "".join(block.removeprefix("relay") for block in blocks)
    (definition,) = read_definitions((Block("relay", 1, content),))
    return _usual_start(definition, Definitions().fixed)._replace(is_own=False)


def _usual_start(definition: Definition, names: Names, question: str = "") -> Start:
    terms = Terms(numbers=tuple(definition.settings.items()))
    return Start(definition, names, question or definition.start, terms)


def _roles(auction: Auction, *, asker_is_next: bool) -> Roles:
    teller = auction.player.partner if asker_is_next else auction.player
    if auction.opener is None or not auction.opener.is_ours:
        return Roles("the relayer", "the teller")
    return Roles(auction.role(teller.partner), auction.role(teller))


def _placing(auction: Auction, settings: Mapping[str, str]) -> Placing:
    last_bid, opener = auction.last_bid, auction.opener
    if last_bid is None or opener is None:
        raise Illegal(
            "a relay needs a bid before it. Indent #USE under the row of the bid that asks"
        )
    asker_is_next = one_of("next", settings.get("next", "answer"), ("answer", "ask")) == "ask"
    if "first" in settings:
        first = read_bid(settings["first"])
        if asker_is_next:
            raise Illegal("first= is the bid of the first answer, so it cannot go with next=ask")
        if first <= last_bid:
            raise Illegal(f"the first step cannot be {first}, as {last_bid} has been bid")
        last_bid = BIDS[first.rank - 1]
    levels = [level.name.lower() for level in Survives]
    survives = one_of("interference", settings.get("interference", "double"), levels)
    teller = auction.player.partner if asker_is_next else auction.player
    return Placing(
        last_bid,
        auction.sequence[-1].call,
        _roles(auction, asker_is_next=asker_is_next),
        teller_after_opener=(teller - opener) % 4,
        asker_is_next=asker_is_next,
        survives=Survives[survives.upper()],
        survives_at_once=one_of("direct", settings.get("direct", "on"), ("on", "off")) == "on",
        # Notes that name no definition were written when a relay came before their later rows.
        yields_to_rows="ask" in settings,
    )


def _with_settings(start: Start, settings: Mapping[str, str]) -> Start:
    """With the suits, numbers and orders of patterns that a #USE line gives."""
    definition, changes, orders = start.definition, [], []
    lists = {name: q.patterns for name, q in definition.questions.items() if q.patterns}
    for name, text in settings.items():
        if name.upper() in SUIT_NAMES or name in definition.settings:
            changes.append((name, text))
        elif name in lists:
            if sorted(text.split(",")) != sorted(lists[name]):
                raise Unreadable(f"{name} is {','.join(lists[name])} in any order, not “{text}”")
            orders.append((name, tuple(text.split(","))))
        elif name not in MOUNT_SETTINGS:
            known = listed([*MOUNT_SETTINGS, *definition.settings, *lists])
            raise Unreadable(f"the relay has no setting “{name}”, only {known}")
    return start._replace(terms=start.terms.changed(changes), orders=tuple(orders))


class Relays:
    """The definitions in a system's notes, and the places where its tables start them."""

    def __init__(
        self,
        blocks: Sequence[Block] = (),
        names: Definitions | None = None,
        charge: Callable[[Place, int], None] | None = None,
    ) -> None:
        """`charge` is told of the steps that are built, each time that a definition is."""
        self._charge = charge
        self._built: dict[Start, Tree | Misdefined] = {}
        self.blocks = tuple(blocks)
        self.definitions = read_definitions(self.blocks)
        self.names = (names or Definitions()).fixed
        self._starts: dict[Start, None] = {}  # With each definition's own settings.

    def _tree(self, start: Start) -> Tree:
        """Raises Misdefined."""
        if start not in self._built:
            try:
                self._built[start] = tree = build_tree(start)
                steps = tree.reach.steps_built
            except Misdefined as error:
                self._built[start], steps = error, MOST_STEPS_BUILT // 10
            if self._charge and start.is_own:
                self._charge(start.definition.place, steps)
        built = self._built[start]
        if isinstance(built, Misdefined):
            raise built
        return built

    def _find(self, ask: str) -> Start:
        """What `ask=` names: a relay, a question, or `relay.question`."""
        name, _, question = ask.lower().partition(".")
        found = [(each, question) for each in self.definitions if each.name == name]
        if not found and not question:
            found = [(each, name) for each in self.definitions if _has_own(each, name)]
        if len(found) > 1:
            choices = listed([f"ask={each.name}.{name}" for each, _ in found], "or")
            raise Unreadable(f"several relays have a “{name}”. Say which: {choices}")
        if not found:
            known = listed([each.name for each in self.definitions if each.name])
            there = f"The relays are: {known}" if known else "No note has a ```relay block"
            raise Unreadable(f"no relay or question is named “{name}”. {there}")
        ((definition, question),) = found
        if definition.mistakes:
            raise Unreadable(_about(definition.mistakes[0]))
        if question and question not in definition.questions and not _has_own(definition, question):
            raise Unreadable(f"the relay “{name}” has no question named “{question}”")
        return _usual_start(definition, self.names, question)

    def mount(self, auction: Auction, settings: Mapping[str, str]) -> Relay:
        """Raises BridgeError if it cannot follow this auction, or a setting is wrong."""
        usual = self._find(settings["ask"]) if "ask" in settings else _standard()
        start = _with_settings(usual, settings)
        placing = _placing(auction, settings)
        if start.is_own:
            self._starts[usual._replace(terms=usual.terms._replace(suits=start.terms.suits))] = None
        try:
            self._tree(start)
        except Misdefined as error:
            raise Unreadable(_about(error)) from None
        return Relay(start, placing)

    def starts_of(self, definition: Definition) -> list[Start]:
        """Where the tables start a definition, with its own settings."""
        return [start for start in self._starts if start.definition is definition]

    def usual_start(self, definition: Definition) -> Start:
        """Its first question, with its own settings."""
        return _usual_start(definition, self.names)

    def on_trial(self, definition: Definition) -> Relay:
        """A definition as it would be over 1♣, for one that no table starts. Raises Misdefined."""
        start = self._trial_start(definition)
        self._tree(start)
        return Relay(start, _placing(Auction().then(BIDS[0]), {}))

    def _trial_start(self, definition: Definition) -> Start:
        """Its usual start, with any suits that a #USE line would have to give it."""
        usual = self.usual_start(definition)
        for count in range(len(SUIT_NAMES) + 1):
            suits = tuple(zip(SUIT_NAMES[:count], SUITS, strict=False))
            start = usual._replace(terms=usual.terms._replace(suits=suits))
            try:
                self._tree(start)
            except Misdefined as error:
                if isinstance(error.__cause__, NoSuitYet):
                    continue
            return start
        return usual

    def mistakes(self) -> Iterator[Misdefined]:
        """The mistakes of all the definitions. Ask once the tables have mounted them."""
        reaches: list[Reach] = []
        for definition in self.definitions:
            yield from definition.mistakes
            if definition.mistakes:
                continue
            starts = self.starts_of(definition)
            if all(start.question != definition.start for start in starts):
                starts.append(self._trial_start(definition))
            try:
                reaches += [self._tree(start).reach for start in starts]
            except Misdefined as error:
                yield error
        yield from faults_of(reaches)


def _has_own(definition: Definition, question: str) -> bool:
    """Whether it has this question, and did not just take it from another relay."""
    if question == SCAN:
        return definition.scan is not None
    return question in definition.own


def _about(mistake: Misdefined) -> str:
    note, line = mistake.place
    return f"this relay has a mistake, in “{note}”, line {line}: {mistake}"
