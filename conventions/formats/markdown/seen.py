"""What the tables so far have held, which later headings may refer to."""

from collections.abc import Sequence

from conventions.formats.markdown.cues import (
    Cue,
)
from conventions.formats.markdown.frames import (
    Frame,
    spelt,
    suits_role,
)
from conventions.formats.markdown.names import Names
from conventions.formats.markdown.routes import (
    START,
    Route,
    follow_all,
)


class Seen:
    def __init__(self) -> None:
        self.names = Names()
        self.recent: list[Frame] = []  # Those of the latest tables, from the first.
        self.sole: Sequence[Route] = ()  # The latest table's calls, if it is about just one thing.

    def has_had_table(self, frame: Frame, sole: Sequence[Route]) -> None:
        self.recent = [*(each for each in self.recent[-5:] if each is not frame), frame]
        self.sole = sole

    def is_deeper(self, parent: Frame) -> bool:
        """Whether the latest table was for a later turn than this heading's."""
        latest = self.recent[-1] if self.recent else parent
        return parent in latest.lineage() and latest.routes != parent.routes

    def rivals(self, cue: Cue, nested: Sequence[Route]) -> list[list[Route]]:
        """The other auctions in which recent tables have the call. An unclear one is empty."""
        calls, rivals = cue.sequences[0], []
        for each in reversed(self.recent):
            if calls[0].ours and each.calls & set(calls[0].terms) and each.routes != [START]:
                routes = follow_all(calls, each.routes, cue.text)
                is_other = routes and spelt(routes) != spelt(nested)
                if not each.routes or (is_other and suits_role(routes, cue.role)):
                    rivals.append(routes)
        return rivals
