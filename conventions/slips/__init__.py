"""Finds what a note says that its writer probably did not mean, and offers the edit.

slip        what a check reports, and its fix
note        one note, as it was typed and as it was compiled
loose_rows  reads a line of text as the row that it looks like
stray       rows outside a table
split       tables that a blank line has split
dashes      calls in words that spaces have turned into a meaning
unalerted   artificial bids whose suit a call in words takes for a real one
braces      tags and rows that the engine does not read
losses      the hands that the rows of one position lose to each other
priority    the #PRIORITY line that gives them back
starved     rows that earlier rows starve
shorter     openings that take hands with a longer suit
"""

from collections.abc import Container
from operator import attrgetter

from conventions.slips.braces import dead_tags, never_bid
from conventions.slips.dashes import spaced_dashes
from conventions.slips.note import TypedNote
from conventions.slips.shorter import shorter_suits
from conventions.slips.slip import Fix, Slip
from conventions.slips.split import split_tables
from conventions.slips.starved import starved_rows
from conventions.slips.stray import stray_rows
from conventions.slips.unalerted import unalerted_bids

__all__ = ["Fix", "Slip", "TypedNote", "never_bid", "slips_in"]

_line = attrgetter("line")


def slips_in(note: TypedNote, note_slugs: Container[str]) -> list[Slip]:
    """`note_slugs` names all the notes of its system.

    Rows that lose hands come last, since mending the others may change which rows compete.
    """
    found = [*stray_rows(note), *split_tables(note), *dead_tags(note, note_slugs)]
    found += [*spaced_dashes(note), *unalerted_bids(note)]
    starved = sorted(starved_rows(note), key=_line)
    reordered = {slip.line for slip in starved if slip.fix}
    return [*sorted(found, key=_line), *starved, *shorter_suits(note, reordered)]
