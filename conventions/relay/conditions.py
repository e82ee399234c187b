"""The conditions of a relay's rows, as regions and as words. Each method raises BridgeError."""

import re

from conventions.condition import ANY_HAND, Condition
from conventions.condition.definitions import Names
from conventions.condition.plain import in_a_line
from conventions.relay.counted import exactly
from conventions.relay.definition.syntax import SIDE_SUITS, SUIT_NAMES, Definition, Row
from conventions.relay.definition.terms import HAND_TYPES, Terms, written_out
from conventions.sets.regions import Region
from conventions.wording import uncapitalised


class Conditions:
    """Reads conditions with a relay's own names first, and then those of the bid tables."""

    def __init__(self, definition: Definition, names: Names) -> None:
        self.definition, self.names = definition, names
        types = {name: text for name, text in HAND_TYPES.items() if name not in names.named}
        self._own = types | definition.names
        self._small = {name.lower() for name in (*SUIT_NAMES, *SIDE_SUITS)} - names.named.keys()
        self._regions: dict[tuple[str, Terms], Region] = {}

    def condition(self, text: str, terms: Terms) -> Condition:
        text = re.sub(r"[A-Za-z]\w*", self._as_suit, written_out(text, self._own))
        return self.names.read(terms.condition(text))

    def _as_suit(self, word: re.Match[str]) -> str:
        """In capitals, if it names a suit."""
        return word[0].upper() if word[0].lower() in self._small else word[0]

    def region(self, text: str, terms: Terms) -> Region:
        if (text, terms) not in self._regions:
            self._regions[text, terms] = exactly(self.condition(text, terms), self.definition.scale)
        return self._regions[text, terms]

    def words(self, row: Row, terms: Terms) -> str:
        """What the row says, as the middle of a sentence. With no words, it is its condition."""
        if row.words or row.condition is None:
            return uncapitalised(terms.words(row.words))
        condition = self.condition(row.condition, terms)
        return "" if condition is ANY_HAND else in_a_line(condition)
