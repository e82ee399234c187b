"""Reads notes kept in Markdown, or pasted from a word processor or a spreadsheet.

From text to a document:
    inline    a line's plain words, and its styles and links written safely
    calls     the calls that start a row, or stand in a heading
    lines     a file's lines, with their bullets, cells and wrapping settled
    items     the rows of an outline, and the text among them
    cells     the rows of a table or a spreadsheet
    nesting   which item stands below which
    rows      which items are rows
    document  headings, paragraphs and outlines

From a document to calls:
    phrases     an auction that is told in words, as calls
    cues        what a heading or a lead-in says about the auction
    titles      and the less that a file's title says
    routes      the auctions that calls stand for, with alternatives kept parallel
    frames      what a heading settles for the rows under it
    seen        what the tables so far have held
    names       the calls that go by a name, such as Stayman
    openings    what else shows that a heading's one call is an opening
    naming      the auction under a heading that names calls
    inheriting  and under one that takes it from above
    headings    chooses between those two, and checks the result against the words
    signs       what a table's own rows show of its auction
    rivals      keeps apart the tables for different styles of one auction
    answers     the auction that the pair gives for a table
    questions   asks for it, with likely auctions to offer
    settling    each table's auction, from all of those
    placing     puts each row in its auctions, and lists the rest

From calls to notes:
    writing   tables as `bids` blocks
    prose     and all else as Markdown
    sections  takes a document's blocks in order, each under its heading
    notes     gathers the files into notes
"""
