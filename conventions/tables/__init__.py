"""Agreements written as bid tables: BML in the fenced `bids` blocks of Markdown notes.

`compiler` runs the first three groups in turn, and makes a WrittenSystem.

From text to tables:
    markdown     the parser of notes
    stars        its rule for the star that marks an alert
    fences       finds a note's fenced blocks
    lines        a block's lines, with #COPY, #CUT and #PASTE carried out
    outline      arranges the lines into tables
    patterns     reads the calls that begin a row
    directives   reads the arguments of #SEAT, #USE and the other directives
    syntax       the tables and rows that result

Keeping them within bounds:
    limits       how large tables may grow
    size         counts a table's sequences without building them
    effort       adds up work, and stops at its limits
    costs        the work that each part of building takes

From tables to a trie:
    expansion    the auctions that a row's patterns stand for
    meanings     what a row says about each of its calls
    registry     what #USE can mount
    braces       a row's condition or promise, and its tag
    relative     what a call in words stands for
    longest      which of several new suits a hand bids
    standing     which of a call's rows without a condition counts
    writer       puts one row or convention into the trie
    build        has it write all the rows that name their calls
    general      and then those in words, and links
    rewording    spares both, after an edit that leaves each row its calls

For those who show or edit notes:
    steps        what a `steps` block prints
    relays       what a `relay` block prints, and what its preview reports
    printed      notes without what their pages leave out
    diff         what an edit did to one note's rows
    relay_diff   and to its relays
    dependence   what it does to the rows of the other notes
    skips        the bids that a variable skips, though they may be meant
    vicinity     the rows that a preview of one note needs
"""

from conventions.tables.compiler import Mistake, WrittenSystem, compile_system

__all__ = ["Mistake", "WrittenSystem", "compile_system"]
