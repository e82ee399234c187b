"""Reads one row of a question, of the scan or of the stops. Each reader raises BridgeError."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from conventions.call import Call
from conventions.computed.keycard import ANSWER_ORDERS
from conventions.errors import Unreadable
from conventions.hand import ACE, BIT, KING, QUEEN
from conventions.notation import read_call
from conventions.relay.definition.syntax import Arrow, Place, Round, Row, Stop, StopKind, Tags
from conventions.wording import listed

_TAG = re.compile(r"(?<!\S)@([A-Za-z0-9][\w-]*)")
_ZOOM = re.compile(r"(?:^|[\s,;(])\(?(no zoom|zooms?)\)?$", re.IGNORECASE)
_ARROW = re.compile(r"->|→|=>|–>|—>")
_AND_SO_ON = re.compile(r"[\s,]*(?:\band so on\.?|\betc\.?|\.\.\.|…)$", re.IGNORECASE)
_PATTERN = r"(?:\d{4}|\d\d?(?:[=-]\d\d?){3})"
_FIGURE = r"(?:\w+|\(\w+ ?[-+] ?\d\d?\))"
_FIGURES = rf"(?:lowest(?: \d)?|{_FIGURE}(?: ?[-–] ?{_FIGURE}|\+)?)"
_BID = r"[1-7](?:NT?|[CDHS♣♦♥♠]|![cdhs])!?"
_SHARED = re.compile(r" or | ?/ ?")
_GROUPS = ("pass", "games", "slams", "others")
NAME = r"[A-Za-z][\w-]*"


def without_tags(text: str) -> tuple[str, Tags]:
    tags = tuple(tag.lower() for tag in _TAG.findall(text))
    return " ".join(_TAG.sub("", text).split()), tags


def without_and_so_on(text: str) -> tuple[str, bool]:
    """The line less a closing "and so on", and whether it had one."""
    words, tags = without_tags(text)
    rest, found = _AND_SO_ON.subn("", words)
    return " ".join([rest, *(f"@{tag}" for tag in tags)]) if rest else "", bool(found)


def read_settings(text: str, known: Collection[str] | None = None) -> dict[str, str]:
    """Words of the form `name=value`. With `known`, only those names are allowed."""
    settings = {}
    for word in re.sub(r" ?([=,]) ?", r"\1", text).split():
        name, _, value = word.partition("=")
        if not name or not value:
            raise Unreadable(f"“{word}” should be written name=value")
        if known is not None:
            name, value = name.lower(), value.lower()
            if name not in known:
                raise Unreadable(f"there is no “{name}” here, only {listed([*known])}")
        if name in settings:
            raise Unreadable(f"“{name}” is set twice")
        settings[name] = value
    return settings


def one_of(name: str, value: str, allowed: Sequence[str]) -> str:
    """The value of a setting, which must be one of these."""
    if value.lower() not in allowed:
        raise Unreadable(f"{name} is {listed(allowed, 'or')}, not “{value}”")
    return value.lower()


def read_bid(text: str) -> Call:
    call = read_call(text)
    if not call.is_bid:
        raise Unreadable(f"“{text}” is not a bid")
    return call


def read_bids(text: str) -> frozenset[Call]:
    return frozenset(map(read_bid, text.replace(",", " ").split()))


def _arrow(text: str) -> Arrow:
    target, _, changes = text.strip().partition(" ")
    if not re.fullmatch(NAME, target):
        raise Unreadable("the arrow needs the name of a question after it, or “off”")
    return Arrow(target.lower(), tuple(read_settings(changes).items()))


def _parts(text: str, place: Place) -> Row:
    """The row, with all that stands before its condition as its words."""
    text, tags = without_tags(text)
    zooms = None
    # Before a condition, these words are part of what the row says.
    if found := _ZOOM.search(text):
        text, zooms = text[: found.start()].rstrip(" ,;"), found[1].lower() != "no zoom"
    text, *arrows = _ARROW.split(text)
    if len(arrows) > 1:
        raise Unreadable("a row has at most one arrow")
    words, opened, rest = text.partition("{")
    condition, closed, after = rest.partition("}")
    if opened and not closed:
        raise Unreadable("the condition has no closing }")
    if after.strip():
        raise Unreadable(f"“{after.strip()}” follows the condition; only -> or “no zoom” may")
    name, equals, meaning = words.partition(" = ")
    if re.match(rf"{_BID}(?: = | [A-Z][a-z]| ?:)", words):
        raise Unreadable("a row has no bid of its own: its place in the question gives its step")
    return Row(
        place,
        name=name.strip() if equals else "",
        words=(meaning if equals else words).strip(),
        condition=condition if opened else None,
        arrow=_arrow(arrows[0]) if arrows else None,
        zooms=zooms,
        tags=tags,
        is_unused=words.strip().lower() == "unused" and not opened,
    )


def _in_turn(rows: list[Row]) -> list[Row]:
    """The steps of one line. What the line says of zooming is said of its last."""
    return [*(replace(row, zooms=None) for row in rows[:-1]), rows[-1]]


def read_shape_rows(text: str, place: Place) -> list[Row]:
    """A row in words with its condition, or patterns: a comma parts steps, and "or" shares one.

    >>> [row.patterns for row in read_shape_rows("5332, 7231 or 7321", Place("", 1))]
    [('5332',), ('7231', '7321')]
    """
    row = _parts(text, place)
    steps = [
        step.split("/")
        for step in _SHARED.sub("/", row.words).replace(";", ",").replace(",", " ").split()
    ]
    if steps and all(re.fullmatch(_PATTERN, pattern) for step in steps for pattern in step):
        return _in_turn([replace(row, words="", patterns=tuple(step)) for step in steps])
    if row.condition is None and not row.is_unused:
        raise Unreadable(
            f"“{row.words}” needs a condition in braces, such as {{S 4+}}, or {{any}} for all the "
            "hands that are left. Only patterns, such as 5431, need none"
        )
    return [row]


def read_strength_rows(text: str, place: Place, settings: Collection[str]) -> list[Row]:
    """A row in words with its condition, or counts: `0-2, 3, 4`."""
    row = _parts(text, place)
    words = re.sub(r"(?<!\()\b([A-Za-z]\w* ?\+ ?\d\d?)", r"(\1)", row.words)
    words = re.sub(rf"({_FIGURE}) or (?:fewer|less)\b", r"0-\1", words).replace(" or more", "+")
    steps = [step.strip() for step in re.split("[,;]", words)]
    known = {"lowest", *settings}
    names = set(re.findall(r"[^\W\d]\w*", words))
    if names <= known and all(re.fullmatch(_FIGURES, step) for step in steps):
        return _in_turn([replace(row, words="", figures=step) for step in steps])
    if row.condition is None and not row.is_unused:
        raise Unreadable(
            f"“{row.words}” is neither a count, such as 3 or 0-2, nor a row with a condition in "
            "braces. Put commas between counts, and any #SETTING above them"
        )
    return [row]


def read_length(text: str) -> int:
    """The value of `suits=2+`."""
    return int(one_of("suits", text.removesuffix("+") + "+", ("1+", "2+", "3+", "4+"))[0])


def _passes(text: str, cards: int) -> frozenset[int]:
    passes: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"(\d)(?:[-–](\d)|(\+))?", part)
        if found is None:
            raise Unreadable(f"pass is a number of cards, such as 1, 1-2 or 2+, not “{text}”")
        passes.update(range(int(found[1]), 1 + (cards if found[3] else int(found[2] or found[1]))))
    if not passes or not passes < set(range(cards + 1)):
        raise Unreadable(f"pass={text} must take in some, but not all, of 0 to {cards} cards")
    return frozenset(passes)


def read_round(text: str, shortest: int) -> Round:
    """A row of the scan, such as `AK pass=1 skip=last`."""
    text, tags = without_tags(text)
    ranks, _, rest = text.partition(" ")
    ranks = ranks.upper().replace("10", "T")
    if not set(ranks) <= set(BIT):
        raise Unreadable(f"a row of the scan starts with its cards, such as AK or Q, not “{ranks}”")
    cards = sum({BIT[rank] for rank in ranks})
    if cards.bit_count() > 1 and cards & ~(ACE | KING | QUEEN):
        raise Unreadable("only the ace, king and queen can be scanned together")
    settings = read_settings(rest, ("pass", "suits", "skip", "end", "only"))
    if cards.bit_count() > 1 and "pass" not in settings:
        raise Unreadable(
            f"say how many of {ranks} take the scan past a suit, such as pass=1 or pass=1-2"
        )
    for name, only_value in (("skip", "last"), ("end", "early"), ("only", "passed")):
        one_of(name, settings.get(name, only_value), (only_value,))
    return Round(
        cards,
        _passes(settings.get("pass", "1"), cards.bit_count()),
        read_length(settings["suits"]) if "suits" in settings else shortest,
        skips_last="skip" in settings,
        ends_early="end" in settings,
        only_passed="only" in settings,
        tags=tags,
    )


_KEY_CARDS = (
    "here key cards are asked in steps, one for each suit: next 4 steps = key cards. For one bid "
    "and one suit, write a row in a bid table, with #USE keycard under it"
)
_KINDS = "|".join(StopKind)
_STOP = re.compile(
    rf"(?:stop )?({_KINDS})(?: ({'|'.join(ANSWER_ORDERS)}))?"
    r",?( once counted| straight after shape)?"
)


def read_stop(text: str) -> Stop:
    """A row of the stops, such as `4H 4S = slam try`."""
    text, tags = without_tags(text)
    calls, _, meaning = text.partition("=")
    found = _STOP.fullmatch(meaning.strip().lower())
    if found is None and "key" in meaning.lower():
        raise Unreadable(_KEY_CARDS)
    if found is None or not calls.strip():
        kinds = listed([f"“{kind}”" for kind in StopKind], "or")
        raise Unreadable(f"a row of the stops is some calls, then =, then {kinds}")
    stop = Stop(
        StopKind(found[1]),
        once_counted=found[3] == " once counted",
        straight_after_shape=found[3] == " straight after shape",
        answers=found[2] or ANSWER_ORDERS[0],
        tags=tags,
    )
    steps = re.fullmatch(r"(?:next )?([1-4]) steps?", calls.strip().lower())
    if bool(steps) != (stop.kind is StopKind.KEY_CARDS):
        raise Unreadable(_KEY_CARDS)
    if steps:
        return stop._replace(steps=int(steps[1]))
    words = ["pass" if word == "p" else word for word in calls.lower().replace(",", " ").split()]
    groups = frozenset(word for word in words if word in _GROUPS)
    if stop.kind is not StopKind.TO_PLAY and groups - {"games"}:
        raise Unreadable(f"name the bids that are a {stop.kind}")
    named = frozenset(read_bid(word.upper()) for word in words if word not in _GROUPS)
    return stop._replace(named=named, groups=groups)
