"""Keeps the stars of `1♣*-1♦*` and `4*3*3*3`, which Markdown would read as italics."""

import re

from markdown_it.rules_inline import StateInline

from conventions.notation.spellings import BEFORE_STARS, any_of

_BID = rf"\d(?:{any_of(BEFORE_STARS.notrump)}|!?[CDHSM])"
_AFTER_CALL = re.compile(
    rf"(?:[\d♣♦♥♠\ufe0e\ufe0f]|{_BID}|\b{any_of(BEFORE_STARS.non_bids)})\)?$", re.IGNORECASE
)
_GOES_ON = re.compile(r"[-–]?\(?\d")


def alert_star(state: StateInline, silent: bool) -> bool:
    """An inline rule: a lone star after a call or digit is text, unless it closes italics."""
    at, text = state.pos, state.src
    if text[at] != "*" or text.startswith("**", at):
        return False
    if not _AFTER_CALL.search(text, max(at - 5, 0), at):
        return False
    last = state.delimiters[-1] if state.delimiters else None
    in_italics = last and last.marker == ord("*") and last.length != 2 and not last.close
    if in_italics and not _GOES_ON.match(text, at + 1):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True
