"""Reads BML as people write it, into Markdown notes whose bid tables have no mistakes.

`files` joins the files into one run of lines, and `blocks` cuts that up. `prose` and `bid_tables`
turn each block into Markdown, and `notes` gathers those under their headings.

In `bid_tables`, `dialects` reads the rows, with `words` for calls such as `cue` and `reused` for
letters in loose use. `headings` gives the rows their heading's auction, and `writing` prints them.
Before that comes `settling`:

- `meant` expands the rows into `routes`. `senses` says what a word stands for, from the `suits`
  that have been shown. `links` reads "system on", and `linking` places the link.
- `clashes` picks each call's meaning.
- `literal` spells out whatever notes would read otherwise, in one of their `terms` if it can.
- `proving` tries the links.

`inline` reads styles and links, and `faults` is what an import lists. `export` goes the other way,
from notes to BML.
"""
