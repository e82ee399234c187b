"""The rows as they are written: those that are left out, and those that are copies."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, groupby

from conventions.auction import Auction
from conventions.audit.findings import Fault, Finding
from conventions.system import Source, System
from conventions.tables.compiler import Mistake, WrittenSystem
from conventions.tables.fences import Fence
from conventions.tables.limits import TOO_LARGE
from conventions.tables.written import Table, WrittenRow


class WrittenRows:
    def __init__(self, system: System) -> None:
        blocks = system.tables if isinstance(system, WrittenSystem) else {}
        self._tables = [table for tables in blocks.values() for table in tables]
        self._clips: dict[str, dict[int, list[Source]]] = {}
        self._copies: dict[Source, list[Source]] = {}
        for (_, fence), tables in blocks.items():
            self._match_copies(fence, tables)

    def twins(self, source: Source) -> list[Source]:
        """The rows that #COPY, #CUT and #PASTE made from the same typed row, first one first."""
        return self._copies.get(source) or [source]

    def _match_copies(self, fence: Fence, tables: list[Table]) -> None:
        """A pasted row has the line of its #PASTE, so it is known by its place in the clip."""
        sources = sorted(row.source for table in tables for row in table.walk())
        by_line = {line: list(rows) for line, rows in groupby(sources, lambda s: s.line)}
        copying: list[tuple[dict[int, list[Source]], Iterator[int]]] = []
        for line, text in enumerate(fence.content.split("\n"), fence.line):
            directive, name, *_ = [*text.split(None, 2), "", ""]
            directive = directive.upper()
            if directive in ("#COPY", "#CUT"):
                self._clips[name] = defaultdict(list)
                copying.append((self._clips[name], count()))
            elif directive in ("#ENDCOPY", "#ENDCUT"):
                del copying[-1:]
            for index, source in enumerate(by_line.get(line, ())):
                places = [(clip, next(counter)) for clip, counter in copying]
                if directive == "#PASTE" and name in self._clips:
                    places.insert(0, (self._clips[name], index))
                if places:
                    (first, place), *others = places
                    first[place].append(source)
                    self._copies[source] = first[place]
                    for clip, other_place in others:
                        clip[other_place] = first[place]

    def findings(self) -> Iterator[Finding]:
        placed = {row.source for table in self._tables for row in table.walk() if row.auction}
        seen: set[Source] = set()
        for row, after in self._tried():
            _, note, line = row.source
            twins = self.twins(row.source)
            if row.mistake:
                yield Finding.of_mistake(Mistake(note, line, row.mistake), after)
            elif row.patterns and all(row.scope) and twins[0] not in seen:
                seen.add(twins[0])
                if placed.isdisjoint(twins):
                    calls = "-".join(map(str, row.patterns))
                    text = f"{calls} stands for no legal call here, whichever suit is tried."
                    yield Finding(Fault.ILLEGAL, text, after, note, line)

    def _tried(self) -> Iterator[tuple[WrittenRow, Auction | None]]:
        """Each row that has a mistake or a place to go, with the auction that it continues."""
        for table in self._tables:
            refused = any(row.mistake == TOO_LARGE for row in table.rows)
            after = {child: row.auction for row in table.walk() for child in row.children}
            for row in table.walk():
                if row.mistake or (not refused and (row not in after or after[row])):
                    yield row, after.get(row)
