"""Reads BML as people write it, into Markdown notes whose bid tables have no mistakes.

`files` joins the files into one run of lines, and `blocks` cuts that up. `prose` and `bid_tables`
turn each block into Markdown, and `notes` gathers those under their headings.

In `bid_tables`, `dialects` reads the rows, `headings` gives them their heading's auction, and
`writing` prints them. Before that comes `settling`: `meant` expands the rows, `clashes` picks each
call's meaning, and `literal` spells out whatever notes would read otherwise. `inline` reads styles
and links, and `faults` is what an import lists. `export` goes the other way, from notes to BML.
"""
