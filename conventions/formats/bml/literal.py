"""Writes out, call by call, the rows that notes would read otherwise than their author meant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conventions.errors import Unreadable
from conventions.formats.bml.clashes import FirstMeanings
from conventions.formats.bml.meant import Meant, Reached
from conventions.formats.imports.upload import MAX_BYTES
from conventions.tables.patterns import Pattern
from conventions.tables.syntax import Table, WrittenRow


def _literal_row(call: Meant) -> WrittenRow:
    turns, row = call.route.turns, call.row
    patterns = [Pattern((turn.call,), turn.ours) for turn in turns]
    patterns[-1] = patterns[-1]._replace(alert=row.patterns[-1].alert)
    text = "-".join(turn.slug for turn in turns)
    return replace(row, text=text, patterns=tuple(patterns), meaning=call.meaning, children=[])


class Rewriter:
    def __init__(self, definitions: FirstMeanings) -> None:
        self.definitions = definitions
        self.characters = 0

    def rows(
        self, rows: Sequence[WrittenRow], branch: Reached, all_literal: bool = False
    ) -> Iterator[WrittenRow]:
        """The rows, with each that notes would misread split into its calls.

        Below a row that was split, no variable is bound, so all are literal.
        """
        for row in rows:
            if row.mistake or not (all_literal or row in branch.rewritten):
                self._count(*Table([row]).walk())
                yield row
                continue
            calls = sorted(branch.below.get(row, ()), key=lambda call: call.route.turns)
            for call in calls:
                is_split = (
                    len(calls) > 1 or call.route.is_added or bool(call.route.expansion.bindings)
                )
                yield from self._call(call, all_literal or is_split)

    def _call(self, call: Meant, all_literal: bool) -> Iterator[WrittenRow]:
        row = _literal_row(call)
        self._count(row)
        if not call.is_left_out:
            row.children = list(self.rows(call.row.children, call, all_literal))
        if call not in self.definitions.beaten:
            yield row
            return
        if self.definitions.is_clash(call):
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
