"""Settles which row gives a call its meaning, where several do: in BML, the first stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from conventions.formats.bml.meant import MeantTables
from conventions.formats.bml.routes import Calls, Meant
from conventions.system import Scope
from conventions.words.naturalness import Said


def _overlap(one: Scope, other: Scope) -> bool:
    """Whether they share a case, and neither is an exception to the other."""
    shared = one & other
    return all(shared) and shared not in (one, other)


def _rank(call: Meant) -> tuple[bool, int, bool]:
    return bool(call.gives_way_to), call.route.generality, call.route.is_wide


def _notes_agree(winner: Meant, loser: Meant) -> bool:
    """Whether notes pick the same winner: the first, unless a literal call meets a variable."""
    if winner.route.binds != loser.route.binds:
        return loser.route.binds
    return winner.row.source < loser.row.source


class FirstMeanings:
    """The meaning that stands for each call and scope, and the calls that lose to it."""

    def __init__(self, tables: Sequence[MeantTables]) -> None:
        self.standing: dict[Calls, dict[Scope, Meant]] = defaultdict(dict)
        self.beaten: dict[Meant, Meant] = {}  # Each by the call whose meaning stands.
        calls = [call for table in tables for call in table.calls if call.row.meaning]
        # A word leaves a call to the row beside it, even if that row gives it no meaning.
        calls = [call for call in calls if not call.gives_way_to or call.gives_way_to.row.meaning]
        calls.sort(key=lambda call: (_rank(call), call.is_guess, call.row.source))
        for call in calls:
            first = self.standing[call.sequence].setdefault(call.scope, call)
            if first is not call:
                self.beaten[call] = first
        self.defining_rows = {call.row for call in calls if call not in self.beaten}

    def meanings(self) -> dict[Calls, Said]:
        """What is said of each call, in the first of its scopes."""
        return {calls: next(iter(scoped.values())).said for calls, scoped in self.standing.items()}

    def winner(self, sequence: Calls, scope: Scope) -> Meant | None:
        """The call whose meaning stands throughout this scope."""
        scoped = self.standing.get(sequence, {})
        covering = (call for each, call in scoped.items() if each & scope == scope)
        return min(covering, key=_rank, default=None)

    def is_written(self, sequence: Calls) -> bool:
        """Whether a row surely gives this call a meaning."""
        return not all(call.is_guess for call in self.standing.get(sequence, {}).values())

    def mark_misread_rows(self) -> None:
        for loser, winner in self.beaten.items():
            if loser.route.generality:
                continue  # It depends on how the words are written, so `literal` sees to it.
            if not _notes_agree(winner, loser) and loser.said != winner.said:
                loser.parent.rewrite(loser.row)

    def is_clash(self, call: Meant) -> bool:
        """Whether its words are lost against the author's wish, unlike those of `2X` after `2C`."""
        winner = self.beaten.get(call)
        if winner is None or winner.said == call.said:
            return False
        if call.row not in self.defining_rows:
            return True
        if call.is_guess or (call.route.generality and _rank(winner) < _rank(call)):
            return False
        exception = call.gives_way_to if call.is_left_out else None
        return exception is None or call.row.source < exception.row.source

    def clashes(self) -> Iterator[tuple[Meant, Meant]]:
        """Each call whose meaning is lost, with the one that stands."""
        yield from ((call, winner) for call, winner in self.beaten.items() if self.is_clash(call))
        for scoped in self.standing.values():
            calls = list(scoped.values())
            for at, call in enumerate(calls):
                for earlier in calls[:at]:
                    if _overlap(call.scope, earlier.scope) and call.said != earlier.said:
                        yield call, earlier
