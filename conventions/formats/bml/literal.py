"""Writes each row so that notes read it as its author meant.

It is left as it was typed if that will do. A call in words takes the word that notes have for it,
if that stands for the same calls. Any other row is written out, call by call.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice, product

from conventions.auction import Turn
from conventions.call import CALL
from conventions.errors import Unreadable
from conventions.formats.bml.clashes import FirstMeanings
from conventions.formats.bml.faults import ListedLine, doubt
from conventions.formats.bml.meant import MeantTables
from conventions.formats.bml.routes import Calls, Meant, Reached, generality_after
from conventions.formats.bml.terms import NotesReader, calls_text, ways_to_write
from conventions.formats.bml.words import is_in_bml_words
from conventions.formats.imports.upload import MAX_BYTES
from conventions.lazy import cached_property
from conventions.tables.expansion import RANKED, Expansion
from conventions.tables.meanings import with_suits
from conventions.tables.patterns import Pattern, Variable
from conventions.tables.syntax import Table, WrittenRow

_MOST_WAYS = 4  # Of writing one row, that are tried.
_MANY_CALLS = 8
_HIGHEST_WRITTEN = CALL["4S"]


def _literal_row(call: Meant) -> WrittenRow:
    turns, row = call.route.turns, call.row
    patterns = [Pattern((turn.call,), turn.ours) for turn in turns]
    patterns[-1] = patterns[-1]._replace(alert=row.patterns[-1].alert)
    text = "-".join(turn.slug for turn in turns)
    return replace(row, text=text, patterns=tuple(patterns), meaning=call.meaning, children=[])


def _is_alike(row: WrittenRow, other: WrittenRow) -> bool:
    return row.patterns[-1].is_general == other.patterns[-1].is_general


def _needs_bindings(row: WrittenRow, parent: Reached) -> bool:
    """Whether it, or a row below it, depends on the variables that are bound here."""
    bindings = parent.route.expansion.bindings
    names = {*bindings, *(RANKED if any(name in bindings for name in RANKED) else ())}
    for each in Table([row]).walk() if bindings else ():
        terms = (term for pattern in each.patterns for term in pattern.terms)
        if any(isinstance(term, Variable) and term.name in names for term in terms):
            return True
        if with_suits(each.meaning, each, bindings) != each.meaning:
            return True
    return False


def _by_exact_calls(row: WrittenRow, calls: Sequence[Meant]) -> list[list[Meant]]:
    """The calls, in groups that differ only in what the row gives in words."""
    groups: dict[Calls, list[Meant]] = defaultdict(list)
    for call in calls:
        turns = zip(call.route.turns, row.patterns, strict=True)
        groups[tuple(turn for turn, pattern in turns if not pattern.is_general)].append(call)
    return [groups[turns] for turns in sorted(groups)]


def _rows_below(calls: Sequence[Meant]) -> set[WrittenRow]:
    return {below.row for call in calls for below in call.walk()}


class Rewriter:
    """Its methods take the auctions that a written row follows, and how general that row is.

    They return None if one row cannot serve all those auctions. The caller then writes out its own.
    """

    def __init__(self, definitions: FirstMeanings, tables: Sequence[MeantTables] = ()) -> None:
        self.definitions, self.tables = definitions, tables
        self.characters = 0
        self.moved: set[WrittenRow] = set()  # Rows that are put after others.
        self.doubts: list[ListedLine] = []
        self.link_rows = {row for table in tables for row in table.linker.rows}
        self.unusual: set[WrittenRow] = set()  # Rows with words or a link, and those above them.
        for table in tables:
            self.unusual.update(call.row for call in table.linker.linked)
            for row in reversed(list(table.table.walk())):
                if is_in_bml_words(row) or not self.unusual.isdisjoint(row.children):
                    self.unusual.add(row)

    @cached_property
    def _notes(self) -> NotesReader:
        calls = [call for table in self.tables for call in table.calls]
        return NotesReader(calls, {call.sequence for call in calls if call.link})

    def rows(self, rows: Sequence[WrittenRow], branch: Reached) -> list[WrittenRow]:
        """The rows at the top of a table, with all below them."""
        written = self._rows(rows, [branch], 0, are_bound=True)
        assert written is not None  # After one auction, any row can be written out.
        return written

    def _rows(
        self,
        rows: Sequence[WrittenRow],
        parents: Sequence[Reached],
        generality: int,
        are_bound: bool,
    ) -> list[WrittenRow] | None:
        """`are_bound` is whether the rows above have kept their variables."""
        links = {parent.link.link: parent.link.row for parent in parents if parent.link}
        if len(links) > 1 or (links and not self._share_link(parents)):
            return None
        written: list[WrittenRow] = []
        for row in self._in_order(rows, parents):
            if row.mistake:
                self._count(*Table([row]).walk())
                parts = [row]
            elif row in self.link_rows:
                parts = [replace(row, mistake="it is shown as text, beside its link")]
            elif (found := self._row(row, parents, generality, are_bound)) is not None:
                parts = [*self._lost_words(row, parents), *found]
            else:
                return None
            written += parts
        for link, row in links.items():
            written.append(WrittenRow(row.source, row.origin, row.text, row.scope, link=link))
        return written

    @staticmethod
    def _share_link(parents: Sequence[Reached]) -> bool:
        """#SYSTEM ON does nothing where it has no target, but #AS AFTER would link them all."""
        links = [parent.link.link for parent in parents if parent.link]
        return len(links) == len(parents) or not links[0].patterns

    def _in_order(self, rows: Sequence[WrittenRow], parents: Sequence[Reached]) -> list[WrittenRow]:
        """Among general rows the first stands, so a row goes after those that it gives way to."""
        places: dict[WrittenRow, float] = {row: at for at, row in enumerate(rows)}
        calls = [call for parent in parents for each in parent.below.values() for call in each]
        yielding = [call for call in calls if call.gives_way_to and call.route.generality]
        for call in sorted(yielding, key=lambda call: (call.route.is_wide, call.route.breadth)):
            assert call.gives_way_to is not None
            other = call.gives_way_to.row
            if other in places and call.row in places and _is_alike(call.row, other):
                places[call.row] = max(places[call.row], places[other] + 1 / 64)
                self.moved.add(call.row)
        return sorted(rows, key=places.__getitem__)

    def _row(
        self, row: WrittenRow, parents: Sequence[Reached], generality: int, are_bound: bool
    ) -> list[WrittenRow] | None:
        is_misread = any(row in parent.rewritten for parent in parents)
        calls = [call for parent in parents for call in parent.below.get(row, ())]
        is_exact = not any(parent.route.generality for parent in parents)
        if is_exact and are_bound and not is_misread and row not in self.unusual:
            self._count(*Table([row]).walk())
            return [row]
        if not calls:
            return []
        may_stay = are_bound or (not is_exact and not _needs_bindings(row, parents[0]))
        if may_stay and not is_misread:
            whole = self._as_one(row, calls, parents, generality, keeps_variables=True)
            if whole:
                return [whole]
        written: list[WrittenRow] = []
        for group in _by_exact_calls(row, calls):
            is_general = row.is_general or len(parents) > 1
            if is_general and (one := self._as_one(row, group, parents, generality, False)):
                written.append(one)
            elif len(parents) > 1:
                if any(self._stands(call) or call.below for call in group):
                    return None
            elif row.is_general and (two := self._in_two(row, group, parents[0], generality)):
                written += two
            else:
                for call in sorted(group, key=lambda call: call.route.turns):
                    is_split = len(calls) > 1 or call.route.is_added
                    is_bound = are_bound and not (is_split or call.route.expansion.bindings)
                    written += self._call(call, generality, is_bound)
        return written

    def _in_two(
        self, row: WrittenRow, calls: Sequence[Meant], parent: Reached, generality: int
    ) -> list[WrittenRow] | None:
        """A row such as `(any)` with the replies that fit all its calls, and then the others.

        Those are written below each call, up to game if each of them has a place by then.
        """
        standing = [call for call in calls if self._stands(call)]
        if len(standing) < _MANY_CALLS or any(call.link for call in standing):
            return None
        characters = self.characters
        head = self._as_one(row, calls, [parent], generality, False, below=())
        if head is None:
            return None
        own = reduce(generality_after, head.patterns, generality)
        fitting = [
            child
            for child in row.children
            if child.mistake or self._row(child, standing, own, are_bound=False) is not None
        ]
        self.characters = characters
        head.children = self._rows(fitting, standing, own, are_bound=False) or []
        written = [head] if head.meaning or head.children else []
        others = sorted(set(row.children) - set(fitting), key=lambda child: child.source)
        low = [c for c in standing if max(turn.call for turn in c.route.turns) <= _HIGHEST_WRITTEN]
        if len(low) < len(standing) and _rows_below(low) == _rows_below(standing):
            standing = low
            cause = f"some rows below it are written out, and only up to {_HIGHEST_WRITTEN}"
            self.doubts.append(doubt(row, cause))
        for call in sorted(standing, key=lambda call: call.route.turns):
            bare = replace(_literal_row(call), meaning="")
            own = generality_after(generality, bare.patterns[-1])
            bare.children = self._rows(others, [call], own, are_bound=False) or []
            written += [bare] if bare.children else []
        return written

    def _stands(self, call: Meant) -> bool:
        """Whether the call needs writing: for its meaning or, if that is lost, for its replies."""
        if self._is_lost(call):
            return not call.is_left_out and bool(call.row.children)
        return not call.is_left_out and call not in self.definitions.beaten

    def _is_lost(self, call: Meant) -> bool:
        """Whether words lead to it, and its row's meaning stands for no call at all."""
        is_defining = call.row in self.definitions.defining_rows
        return bool(call.route.generality and call.row.meaning) and not is_defining

    def _lost_words(self, row: WrittenRow, parents: Sequence[Reached]) -> Iterator[WrittenRow]:
        calls = (call for parent in parents for call in parent.below.get(row, ()))
        if any(self._is_lost(call) and self.definitions.is_clash(call) for call in calls):
            yield replace(row, children=[], mistake="another meaning stands")

    def _as_one(
        self,
        row: WrittenRow,
        calls: Sequence[Meant],
        parents: Sequence[Reached],
        generality: int,
        keeps_variables: bool,
        below: Sequence[WrittenRow] | None = None,
    ) -> WrittenRow | None:
        """One row for all these calls, if notes would read it so. `below` replaces its children."""
        is_exact = keeps_variables and not calls[0].route.generality
        standing = [c for c in calls if self._stands(c) or (is_exact and not c.is_left_out)]
        meanings = {row.meaning} if keeps_variables else {call.meaning for call in standing}
        if self._is_lost(calls[0]):
            meanings = {""}
        if not standing or len(meanings) > 1:
            return None
        for patterns in self._ways(row, standing, keeps_variables):
            own = reduce(generality_after, patterns, generality)
            if is_exact or self._reads_back(patterns, own, calls, parents):
                characters = self.characters
                replies = row.children if below is None else below
                children = self._rows(replies, standing, own, are_bound=keeps_variables)
                if children is None:
                    self.characters = characters
                    return None
                is_as_typed = keeps_variables and not is_in_bml_words(row)
                text = row.text if is_as_typed else calls_text(patterns)
                one = replace(
                    row, text=text, patterns=patterns, meaning=meanings.pop(), children=children
                )
                self._count(one)
                return one
        return None

    @staticmethod
    def _ways(
        row: WrittenRow, calls: Sequence[Meant], keeps_variables: bool
    ) -> Iterator[tuple[Pattern, ...]]:
        ways = []
        for at, pattern in enumerate(row.patterns):
            if keeps_variables and not pattern.is_general:
                ways.append([pattern])
                continue
            made = sorted({call.route.turns[at].call for call in calls})
            if pattern.is_general:
                before = calls[0].sequence[: at - len(row.patterns)]
                ways.append(ways_to_write(pattern, made, before))
            else:
                ways.append([pattern._replace(terms=tuple(made))])
        return islice(product(*ways), _MOST_WAYS)

    def _reads_back(
        self,
        patterns: Sequence[Pattern],
        generality: int,
        calls: Sequence[Meant],
        parents: Sequence[Reached],
    ) -> bool:
        """Whether notes would give the row the calls that stand, and no others."""
        row = calls[0].row
        meant = {(call.parent, call.route.turns): call for call in calls}
        reached = [(parent, (), parent.route.expansion) for parent in parents]
        found: list[tuple[Reached, tuple[Turn, ...], Expansion]] = list(reached)
        for pattern in patterns:
            # Among exact rows, an alternative that is never legal is a mistake.
            for term in pattern.terms if len(pattern.terms) > 1 and not generality else ():
                alone = pattern._replace(terms=(term,))
                if not any(self._notes.step(alone, at) for _, _, at in found):
                    return False
            before, found = found, []
            for parent, turns, at in before:
                steps = self._notes.step(pattern, at)
                if steps is None or len(found) > 2 * len(meant) + 40 * len(parents):
                    return False
                found += [(parent, (*turns, turn), after) for turn, after in steps.items()]
        for parent, turns, after in found:
            call = meant.pop((parent, turns), None)
            if call and self._stands(call):
                continue
            if (call and call.below) or not self._loses(row, after, generality, call):
                return False
        return not any(self._stands(call) or call.below for call in meant.values())

    def _loses(self, row: WrittenRow, at: Expansion, generality: int, call: Meant | None) -> bool:
        """Whether notes would give this auction's last call to another row, and all below it."""
        if row not in self.definitions.defining_rows:
            return False
        other = call.gives_way_to if call else None
        winner = other or self.definitions.winner(at.sequence, at.narrow(row.scope))
        if winner is None or not winner.row.meaning or winner.row is row:
            return False
        if winner.route.generality != generality:
            return winner.route.generality < generality
        is_earlier = winner.row.source < row.source and winner.row not in self.moved
        is_first = other is not None or is_earlier
        return is_first and not row.children

    def _call(self, call: Meant, generality: int, are_bound: bool) -> Iterator[WrittenRow]:
        row = _literal_row(call)
        if call.is_left_out and call.route.generality:
            return
        self._count(row)
        if not call.is_left_out:
            own = generality_after(generality, row.patterns[-1])
            row.children = self._rows(call.row.children, [call], own, are_bound) or []
        if call not in self.definitions.beaten:
            if row.meaning or row.children or not call.route.generality:
                yield row
            return
        if self.definitions.is_clash(call) and not (call.route.is_wide or self._is_lost(call)):
            text = f"{row.text} = {row.meaning.splitlines()[0]}"
            yield replace(row, text=text, children=[], mistake="another meaning stands")
        if row.children:
            yield replace(row, meaning="")

    def _count(self, *rows: WrittenRow) -> None:
        self.characters += sum(max(len(row.text), len(row.meaning)) for row in rows)
        if self.characters > 2 * MAX_BYTES:
            raise Unreadable(
                f"Written out, the tables hold more than {2 * MAX_BYTES >> 20} MB, "
                "which is the most for an import."
            )
