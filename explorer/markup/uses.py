"""A `#USE` line's settings, as sentences."""

from collections.abc import Iterator, Mapping, Sequence

from conventions.call import SUIT_BY_NAME
from conventions.computed.gerber import Gerber
from conventions.computed.keycard import Keycard
from conventions.relay.convention import Relay
from conventions.relay.definition.directives import MOUNT_SETTINGS
from conventions.relay.definition.syntax import SUIT_NAMES
from conventions.relay.interference import Survives
from conventions.system.agreement import Convention
from conventions.tables.syntax import Use
from conventions.wording import listed

_SURVIVES = {
    Survives.NONE: "It is off if they bid or double",
    Survives.DOUBLE: "It stays on over a double",
    Survives.RELAY: "It stays on over a double, or a bid up to the relay",
    Survives.FIRST: "It stays on over a double, or a bid up to the first step",
    Survives.SECOND: "It stays on over a double, or a bid up to the second step",
}


def _suit(typed: str) -> str:
    """A suit's symbol, or the variable that stands for one."""
    return SUIT_BY_NAME[typed.lower()].symbol if typed.lower() in SUIT_BY_NAME else typed


def _keycard(mounts: Sequence[Keycard], settings: Mapping[str, str]) -> str:
    first = mounts[0]
    trumps = "for aces only" if first.trumps is None else f"with {_suit(settings['trumps'])} agreed"
    if first.asked:
        return f"{first.answers}, {trumps}."
    ask = first.ask if all(each.ask == first.ask for each in mounts) else "the ask"
    return f"{first.answers} over {ask}, {trumps}."


def _relay(relay: Relay, settings: Mapping[str, str]) -> Iterator[str]:
    start, placing = relay.start, relay.placing
    if start.question != relay.definition.start:
        yield f"It starts at “{start.question.replace('_', ' ')}”."
    if "first" in settings:
        yield f"The first step is {placing.last_bid.above()}."
    if placing.asker_is_next:
        yield "The next call asks."
    if "interference" in settings or not placing.survives_at_once:
        is_later = not placing.survives_at_once and placing.survives > Survives.DOUBLE
        but = ", though any bid before the first answer ends it" if is_later else ""
        yield f"{_SURVIVES[placing.survives]}{but}."
    changes = []
    for name, value in settings.items():
        if name.upper() in SUIT_NAMES:
            changes.append(f"{name.upper()} is {_suit(value)}")
        elif name not in MOUNT_SETTINGS:
            spelled = name.replace("_", " ").replace("hcp", "HCP")
            changes.append(f"{spelled} is {value.replace(',', ' then ')}")
    if changes:
        yield f"Here {listed(changes)}."


def use_words(use: Use, mounts: Sequence[Convention]) -> str:
    """What a note says after the convention's label."""
    match mounts[0] if mounts else None:
        case Keycard():
            return _keycard([each for each in mounts if isinstance(each, Keycard)], use.settings)
        case Gerber(min_hcp=least):
            return f"4♣ asks for aces, with {least}+ HCP."
        case Relay() as relay:
            return " ".join(_relay(relay, use.settings))
    return listed([f"{name} is {to}" for name, to in use.settings.items()]) if use.settings else ""
