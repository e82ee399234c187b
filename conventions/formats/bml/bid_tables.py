"""BML's tables as `bids` blocks: read by the table reader, checked, and written out again."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.formats.bml.blocks import Block
from conventions.formats.bml.dialects import BmlOutline
from conventions.formats.bml.faults import ListedLine
from conventions.formats.bml.files import SourceLine
from conventions.formats.bml.headings import put_under_heading
from conventions.formats.bml.inline import without_links
from conventions.formats.bml.settling import settle
from conventions.formats.bml.writing import block_of
from conventions.system import ANYWHERE
from conventions.tables.fences import Fence
from conventions.tables.limits import MAX_SEQUENCES
from conventions.tables.lines import read_lines
from conventions.tables.size import count_sequences
from conventions.tables.syntax import Table


class BidTables(NamedTuple):
    markdown: dict[Block, str]
    faults: list[ListedLine]
    describes_calls: bool  # Whether any row gives a call a meaning.


class _ReadBlock(NamedTuple):
    block: Block
    tables: list[Table]
    unused: list[tuple[int, str]]  # The index and text of each line that is in no table.


def _check_size(sequences: int) -> None:
    if sequences > MAX_SEQUENCES:
        raise Unreadable(
            f"The tables stand for more than {MAX_SEQUENCES:,} sequences, "
            "which is the most for a system."
        )


def bid_tables(source: Sequence[SourceLine], blocks: Mapping[Block, str]) -> BidTables:
    """The Markdown for each block of tables. `blocks` gives the heading that each is under."""
    fences = [
        Fence("bids", (), start, "\n".join(without_links(line.text) for line in source[start:end]))
        for _, start, end in blocks
    ]
    read: list[_ReadBlock] = []
    faults: list[ListedLine] = []
    scope, order, total = ANYWHERE, count(), 0
    for block, lines in zip(blocks, read_lines(fences), strict=True):
        outline = BmlOutline(order, scope)
        tables, scope = outline.read(lines), outline.scope
        faults += [*outline.doubts, *put_under_heading(tables, blocks[block])]
        for table in tables:
            size = count_sequences(table.rows)
            if size > MAX_SEQUENCES:
                for row in table.rows:
                    row.refuse_as_too_large()
            else:
                total += size
                _check_size(total)
        used = {line.number for line in lines}  # The rest are comments, or rows that were cut.
        unused = [at for at in range(block.start, block.end) if at not in used and source[at].text]
        read.append(_ReadBlock(block, tables, [(at, source[at].text) for at in unused]))
    settled = settle([table for each in read for table in each.tables], source)
    _check_size(sum(count_sequences(t.rows) for tables in settled.tables.values() for t in tables))
    markdown = {
        block: block_of([part for table in tables for part in settled.tables[table]], unused)
        for block, tables, unused in read
    }
    return BidTables(markdown, faults + settled.faults, settled.describes_calls)
