"""A `#USE` line's settings, as sentences."""

from collections.abc import Mapping, Sequence

from conventions.computed.agreed_keycard import AgreedKeycard
from conventions.computed.gerber import Gerber
from conventions.computed.keycard import Keycard
from conventions.system.agreement import Convention
from conventions.tables.syntax import Use
from conventions.wording import listed
from explorer.markup.cards import suit_or_variable
from explorer.markup.relays import relay_words

_NAMED_KINGS = " Kings are named, not counted."


def _keycard(mounts: Sequence[Keycard], settings: Mapping[str, str]) -> str:
    first = mounts[0]
    trumps = (
        "for aces only"
        if first.trumps is None
        else f"with {suit_or_variable(settings['trumps'])} agreed"
    )
    ending = f"{trumps}.{_NAMED_KINGS * first.names_kings}"
    if first.asked:
        return f"{first.answers}, {ending}"
    ask = first.ask if all(each.ask == first.ask for each in mounts) else "the ask"
    return f"{first.answers} over {ask}, {ending}"


def use_words(use: Use, mounts: Sequence[Convention]) -> str:
    """What a note says after the convention's label."""
    match mounts[0] if mounts else None:
        case Keycard():
            return _keycard([each for each in mounts if isinstance(each, Keycard)], use.settings)
        case AgreedKeycard(answers=answers, or_last_suit=or_last_suit, names_kings=names_kings):
            otherwise = " With none agreed, partner’s last suit is trumps." if or_last_suit else ""
            more = otherwise + _NAMED_KINGS * names_kings
            return f"4NT asks once a suit is agreed, and the answers are {answers}.{more}"
        case Gerber(min_hcp=least):
            return f"4♣ asks for aces, with {least}+ HCP."
        case Convention(enquires=True) as relay:
            return " ".join(relay_words(relay, use.settings))
    return listed([f"{name} is {to}" for name, to in use.settings.items()]) if use.settings else ""
