"""What an edit did to a note's relays, told question by question."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from conventions.relay.definition.reading import MOST_LINES, without_comment
from conventions.system import ANYWHERE
from conventions.tables.diff import RowChange, Verb
from conventions.tables.fences import relay_blocks

_HEADINGS = {
    "SCAN": "The scan",
    "STOPS": "The stops",
    "EXTRAS": "The hands with extras",
    "COUNT": "The count",
    "ZOOM": "The limit on zooms",
    "ASKS": "The bids that ask",
    "RUN": "The runs",
    "RELAY": "The relay’s heading",
}
_TAG = re.compile(r"\s@[\w-]+")
_ARROW = re.compile(r"->|=>")


def _parts(body: str) -> dict[str, list[str]]:
    """The lines of each part of the note's relays, under a name that a reader will know it by."""
    parts: dict[str, list[str]] = {}
    relay, heading = "", "The relay"
    lines = [line for fence in relay_blocks(body) for line in fence.content.split("\n")]
    for typed in lines[:MOST_LINES]:
        text = _ARROW.sub("→", _TAG.sub("", " ".join(without_comment(typed).split())))
        word, _, rest = text.partition(" ")
        directive = word[1:].upper() if word.startswith("#") else ""
        if directive == "RELAY" and parts:
            relay = f", in {rest.partition(' ')[0]}"
        if directive in ("QUESTION", "STRENGTH"):
            name, _, words = rest.partition(" ")
            heading, text = f"The question “{name}”{relay}", words
        elif directive in _HEADINGS:
            heading, text = _HEADINGS[directive] + relay, rest
        if text:
            is_setting = directive == "SETTING"
            parts.setdefault(f"The settings{relay}" if is_setting else heading, []).append(
                rest if is_setting else text
            )
    return parts


def relay_changes(old: str, new: str) -> Iterator[RowChange]:
    r"""The changes between two texts of one note.

    >>> block = "```relay\n#QUESTION equal Which shape?\n{}\n```".format
    >>> (change,) = relay_changes(block("7411, 5422"), block("5422, 7411"))
    >>> change.subject, change.was, change.now
    ('The question “equal”', '7411, 5422', '5422, 7411')
    """
    before, after = _parts(old), _parts(new)
    for name in dict.fromkeys([*after, *before]):
        was, now = before.get(name, []), after.get(name, [])
        changed = [
            each for each in SequenceMatcher(None, was, now).get_opcodes() if each[0] != "equal"
        ]
        if changed:
            (_, start, _, new_start, _), (_, _, end, _, new_end) = changed[0], changed[-1]
            # Rows that only come or go are told with their neighbours, whose steps they move.
            if start == end or new_start == new_end:
                start, end, new_start, new_end = 0, len(was), 0, len(now)
            verb = Verb.CHANGED if was and now else Verb.ADDED if now else Verb.REMOVED
            told = ("; ".join(lines) for lines in (was[start:end], now[new_start:new_end]))
            yield RowChange(verb, (), ANYWHERE, name, *told)
