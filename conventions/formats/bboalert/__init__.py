"""The records of BBOalert, the browser extension that fills in alerts.

`export` writes them. `notes` reads them, by these stages:

    lines         joins lines, and finds the keywords and scripts
    fields        splits a line that is meant for a record, and applies the `aliases`
    records       gathers those and the prose, with their `options` and `explanations`
    auctions      finds the calls that each record matches, by `patterns` and `automaton`
    winners       gives each call to its last match
    layout        divides the file into notes, whose `tables` nest the calls

`codes` spells the calls for both.
"""
