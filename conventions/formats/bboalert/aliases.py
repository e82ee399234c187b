"""The replacements of text that `Alias` lines make in the records after them."""

import re
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.formats.bboalert.options import EVERYWHERE, Situations
from conventions.formats.imports.upload import check_size

CONTEXT, CALL, EXPLANATION, WHOLE_LINE = "CBEG"  # As an alias's tags name them.
MOST_TRIES = 30_000_000  # Of one alias on one field. A long field counts as several.


class _Alias(NamedTuple):
    old: str
    new: str
    where: Situations


class Aliases:
    """Raises Unreadable if they take too long, or add more text than an import may have."""

    def __init__(self) -> None:
        self._by_field: dict[str, list[_Alias]] = {field: [] for field in "CBEG"}
        self._tries = self._added = 0
        # In all the situations of one case, the same aliases hold.
        self.cases: list[Situations] = [EVERYWHERE]

    def add(self, old: str, new: str, tags: str, where: Situations) -> None:
        for field in set(re.findall("@([CBEG])", tags)) or (CONTEXT, CALL, EXPLANATION):
            text = new.replace("&comma;", ",") if field == WHOLE_LINE else new
            self._by_field[field].append(_Alias(old, text, where))
        self.cases = [part for case in self.cases for part in (case & where, case - where) if part]

    def applied(self, text: str, field: str, case: Situations) -> str:
        """The latest alias goes first, so of two for the same text it is the one that is used."""
        aliases = self._by_field[field]
        if not aliases and len(self.cases) == 1:
            return text
        self._try(len(aliases), text)
        for old, new, where in reversed(aliases):
            if old in text and case <= where:
                self._added += text.count(old) * max(len(new) - len(old), 0)
                check_size(self._added, what="The aliases add")
                text = text.replace(old, new)
                self._try(len(aliases) * (len(text) > 100) + 10, text)
        return text

    def _try(self, aliases: int, text: str) -> None:
        # Reading a line again for each case is work too.
        self._tries += (aliases + 30 * (len(self.cases) > 1)) * (1 + len(text) // 50)
        if self._tries > MOST_TRIES:
            raise Unreadable("There are too many aliases for so many records. Remove some of them.")
