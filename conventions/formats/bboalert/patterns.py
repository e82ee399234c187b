"""What the first two fields of a record match: calls, wildcards or a regular expression."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from conventions.call import PASS, Call
from conventions.formats.bboalert.automaton import Automaton
from conventions.formats.bboalert.codes import CODES, calls_in

_CODES = frozenset(CODES.values())
_WILDCARDS = str.maketrans("*_", "..")
_CHARACTER = r"(?:[-\w.]|\[[-^\w]{1,20}\])"
_ONE_CALL = re.compile(rf"\((?:[-\w.]{{2}}\|){{0,40}}[-\w.]{{2}}\)|{_CHARACTER}{{2}}")


class CallByCall:
    """A pattern that gives each turn a set of calls, as nearly all do. It is an Automaton that
    takes no time to build, whose state is the number of calls so far.
    """

    start = 0

    def __init__(self, turns: Sequence[Sequence[Call]]) -> None:
        self.turns = turns

    def moves(self, state: int) -> Mapping[Call, int]:
        return dict.fromkeys(self.turns[state], state + 1) if state < len(self.turns) else {}

    def accepts(self, state: int) -> bool:
        return state == len(self.turns)

    def uncontested(self) -> "CallByCall":
        """With the opponents passing wherever they may. The last turn is theirs."""
        theirs = (len(self.turns) - 1) % 2
        return CallByCall(
            [
                (PASS,) if at % 2 == theirs and PASS in calls else calls
                for at, calls in enumerate(self.turns)
            ]
        )


Pattern = CallByCall | Automaton


def is_unanchored(field: str) -> bool:
    return len(field) > 1 and field[0] == field[-1] == "/"


def is_open_ended(field: str) -> bool:
    """Whether any calls at all may come before or after those that it names."""
    return is_unanchored(field) and not ("^" in field and "$" in field)


def _turns(field: str) -> list[str] | None:
    """The pattern for each call, if it can be divided so."""
    plain = field.translate(_WILDCARDS)
    turns = _ONE_CALL.findall(plain)
    return turns if "".join(turns) == plain else None


@lru_cache(maxsize=1)
def choices_in(field: str) -> int | None:
    """At how many turns it has a choice of calls, if it can be divided into turns."""
    turns = _turns(field)
    return None if turns is None else sum(turn not in _CODES for turn in turns)


class Patterns:
    """Reads fields. Its methods raise Unreadable, and whatever `spend` does."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._calls: dict[str, tuple[Call, ...]] = {}

    def _automaton(self, field: str) -> Automaton:
        if is_unanchored(field):
            return Automaton(field[1:-1], is_whole=False, spend=self._spend)
        return Automaton(field.translate(_WILDCARDS), is_whole=True, spend=self._spend)

    def calls(self, field: str) -> tuple[Call, ...]:
        """The single calls that it matches, lowest first."""
        if field not in self._calls:
            found = calls_in(field)
            if found is None or len(found) != 1:
                pattern = self._automaton(field)
                moves = pattern.moves(pattern.start)
                found = tuple(call for call in moves if pattern.accepts(moves[call]))
            self._calls[field] = found
        return self._calls[field]

    def context(self, field: str) -> Pattern:
        turns = _turns(field)
        if turns is None:
            return self._automaton(field)
        return CallByCall([self.calls(turn) for turn in turns])
