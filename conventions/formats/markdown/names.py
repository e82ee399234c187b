"""Finds the calls that a heading means by a name, such as "Stayman" or "a transfer to hearts"."""

import re
from collections import defaultdict
from collections.abc import Sequence

from conventions.formats.markdown.calls import only_calls
from conventions.formats.markdown.cues import Cue, topic_of
from conventions.formats.markdown.frames import Turns
from conventions.formats.markdown.routes import START, Route, follow_all, in_parallel

_ASKS = re.compile(
    r"puppet|stayman|gerber|blackwood|ogust|drury|checkback|nmf|new minor|jacoby(?! tr)"
)
# The calls that have their name in any system, by the last call before them.
_STANDARD = {
    "stayman": {"1NT": "2♣", "2NT": "3♣"},
    "puppet": {"2NT": "3♣"},
    "gerber": {"1NT": "4♣", "2NT": "4♣"},
    "jacoby": {"1♥": "2NT", "1♠": "2NT"},
    "ogust": {"2♦": "2NT", "2♥": "2NT", "2♠": "2NT"},
}
_SUIT_WORDS = str.maketrans({"♣": " clubs", "♦": " diamonds", "♥": " hearts", "♠": " spades"})
_DENIES = re.compile(r"\b(?:no|not|non|denies|without)\b.*")
_MOST_NAMED = 4


def _ask_in(text: str) -> str:
    return " ".join(_ASKS.findall(text.lower())).replace("puppet stayman", "puppet")


def stems(text: str) -> set[str]:
    """The words, with singular and plural alike."""
    words = re.findall(r"[^\W\d_]{3,}", text.lower().translate(_SUIT_WORDS))
    return {word.removesuffix("s") for word in words}


def standard_call(cue: Cue, before: Sequence[Route]) -> list[Route]:
    """The auctions after the call that everyone makes for the heading's convention."""
    calls = _STANDARD.get(_ask_in(cue.text), {})
    found = []
    for route in before:
        last = route.sequence[-1] if route.sequence else None
        call = calls.get(str(last.call)) if last and last.ours else None
        if call is None or (call == "2NT" and len(route.sequence) > 1):
            return []
        found += follow_all(only_calls(call), [route])
    return found


class Names:
    """The meanings that the rows so far have given."""

    def __init__(self) -> None:
        self.meanings: dict[Turns, str] = {}
        self._after: dict[Turns, list[tuple[Route, set[str]]]] = defaultdict(list)
        self._asks: dict[str, list[Route]] = defaultdict(list)

    def define(self, key: Turns, route: Route, meaning: str) -> None:
        if key not in self.meanings:
            self.meanings[key] = meaning
            start = _DENIES.sub("", meaning[:40].lower())
            self._after[key[:-1]].append((route, stems(start)))
            if ask := _ask_in(start):
                self._asks[ask].append(route)

    def are_defined(self, routes: Sequence[Route]) -> bool:
        return any(route.sequence in self.meanings for route in routes)

    def having(self, words: set[str], before: Route) -> list[Route]:
        """The next calls whose meanings start with all these words."""
        return [route for route, start in self._after.get(before.sequence, ()) if words <= start]

    def next_call(self, cue: Cue, before: Sequence[Route]) -> list[Route]:
        """The one call that has the heading's name, after each of these auctions."""
        words = stems(topic_of(cue))
        found = [self.having(words, route) for route in before] if words else []
        if len(found) > 0 and not any(found) and _is_just_an_ask(cue):
            standard = standard_call(cue, before)
            return [] if self.are_defined(standard) else standard
        is_each = all(len(each) == 1 for each in found)
        return [each[0] for each in found] if is_each else []

    def openings(self, cue: Cue) -> list[Route]:
        """The openings that have a name such as "the Multi" or "weak twos"."""
        name = re.search(r"\b(?:multi|flannery|gambling|(weak) twos?)\b", cue.wording)
        if name is None or stems(topic_of(cue)) - stems(name[0]):
            return []
        found = self.having({name[1] or name[0]}, START)
        if name[1]:
            weak = [r for r in found if re.fullmatch("2[♦♥♠]", str(r))]
            found = [r for r in weak if not re.search("(?i)multi|major", self.meanings[r.sequence])]
        plain = [each for route in found for each in follow_all(only_calls(str(route)), [START])]
        return in_parallel(plain) if name[1] or len(plain) == 1 else []

    def anywhere(self, cue: Cue) -> list[Route]:
        """The call of a convention such as Stayman, if only one row has its name."""
        named = self._asks.get(_ask_in(cue.text), []) if _is_just_an_ask(cue) else []
        if len(named) > _MOST_NAMED:
            return []
        return named if len({(r.last, self.meanings.get(r.sequence)) for r in named}) == 1 else []


def _is_just_an_ask(cue: Cue) -> bool:
    return bool(_ask_in(cue.text)) and not stems(_ASKS.sub("", topic_of(cue))) - {"convention"}
