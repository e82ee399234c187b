"""The one line for each call that a player could say to an opponent.

It is made from the row's own words and from what the call really shows, earlier rows allowed for.
It may be looser than the rule, but is never tighter.

facts     what is true of every hand that makes a call
meanings  which of a call's several meanings are said, and in what order
repeats   whether a promise says any more than its row's words
scan      the step of an answer about honours
line      a Summary, and how it is fitted to a length
cutting   shorter and shorter forms of a meaning's words
calls     the summary of each call at a position
rows      the line for a row as a note writes it
"""

from conventions.summary.calls import shown_before, summary_of, summary_of_made
from conventions.summary.line import Summary

__all__ = ["Summary", "shown_before", "summary_of", "summary_of_made"]
