"""A summary, and how it is fitted to the room that there is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from conventions.lazy import cached_property
from conventions.summary.cutting import abbreviated, common_start, cut_down, without_asides
from conventions.summary.facts import Fact
from conventions.wording import capitalised, uncapitalised

LINE = 80  # Characters that a summary keeps within, if it can.
MORE = "…"
_LINE_END = re.compile(r"(?<=[^\s.,;:])(?=\n)")

# Any other first word may be a name, such as Stayman.
_ORDINARY = re.compile(
    r"(?:An?|Any|The|Both|No\w*|To|Weak|Strong|Natural|Long|Solid|Flat|Balanced|Minimum|Maximum"
    r"|Invit\w+|Game|Slam|Transfer|Raise|Takeout|Spades|Hearts|Diamonds|Clubs|Two|Three|Four|Five"
    r"|Six|One|Too|Good|Light|Short|Second|Preference|Support|Accepts|Declines)\b"
)


def _either(meanings: Sequence[str]) -> str:
    later = (uncapitalised(each) if _ORDINARY.match(each) else each for each in meanings[1:])
    return "; or ".join([*meanings[:1], *later])


@dataclass(frozen=True)
class Summary:
    meanings: tuple[str, ...] = ()  # In the notes' words, the commonest first.
    facts: tuple[Fact, ...] = ()  # True of every hand that makes the call, the most telling first.
    shorter: tuple[str, ...] = ()  # Wordings of its only meaning that say less and less.

    def _line(self, words: str, facts: int) -> str:
        kept = sorted(self.facts[:facts], key=lambda fact: fact.place)
        stated = ", ".join(fact.text for fact in kept)
        if not words or not stated:
            return words or capitalised(stated)
        if words.endswith(("?", "!", ".")):
            return f"{words} {capitalised(stated)}"
        return words + ("; " if ":" in words else ": ") + stated

    def _forms(self, more: str) -> Iterator[str]:
        """From the whole line down. `more` ends a form that leaves out words."""
        if self.shorter:
            *fuller, least = (*self.meanings, *self.shorter)
            yield from (self._line(words, len(self.facts)) for words in fuller)
            yield from Summary((least,), self.facts)._forms(more)
            return
        meanings = [" ".join(_LINE_END.sub(";", meaning).split()) for meaning in self.meanings]
        whole = _either(meanings)
        wordings = [whole, abbreviated(whole)]
        lead = ""
        if len(meanings) > 1:
            lead = common_start(meanings) or f"{abbreviated(meanings[0])}; or others"
        essential = min(len(self.facts), 2)
        for facts in range(len(self.facts), essential - 1, -1):
            yield from (self._line(words, facts) for words in wordings)
        for facts in range(essential, -1, -1):
            yield from (self._line(words, facts) for words in (*wordings, lead) if words)
        bare = [without_asides(abbreviated(meaning)) for meaning in meanings]
        if bare:
            yield _either(bare) + more
            yield from cut_down(bare, more)

    def within(self, length: int, spelled: Callable[[str], str] = str, more: str = MORE) -> str:
        """The fullest form that fits, once it is `spelled` for where it goes."""
        forms = map(spelled, self._forms(more))
        whole = next(forms)
        if len(whole) <= length:
            return whole
        return next((f for f in forms if len(f) <= length), whole[: length - len(more)] + more)

    @cached_property
    def text(self) -> str:
        """The line. It is empty for a call that has neither words nor a condition."""
        return _on_a_line(self)

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=1 << 11)  # Many positions have equal summaries.
def _on_a_line(summary: Summary) -> str:
    return summary.within(LINE)
