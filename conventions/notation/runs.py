"""Calls that are run together, as LIN and handviewer links write them."""

import re

from conventions.auction import SEATS, Contract
from conventions.call import BIDS, Call
from conventions.errors import Unreadable
from conventions.notation.spellings import IN_RUNS, any_of
from conventions.notation.text import ANY_CASE, quoted

LONGEST_AUCTION = 319
# An explanation, which may have brackets of its own, or a comment.
BRACKETED = r"\((?P<note>(?:[^()]|\([^()]*+\))*+)\) | \{[^{}]*+\}"

_SUIT_BIDS = {bid.slug.lower(): bid for bid in BIDS if bid.suit is not None}
_NOTRUMP_BIDS = {
    f"{level}{word}": Call.bid(level, None) for level in range(1, 8) for word in IN_RUNS.notrump
}
_CALLS = _SUIT_BIDS | _NOTRUMP_BIDS | IN_RUNS.non_bids
_BID = f"[1-7](?:[cdhs]|{any_of(IN_RUNS.notrump)})"
_PIECE = re.compile(
    rf"""(?P<call>{_BID} | {any_of(IN_RUNS.non_bids)}) | (?P<alert>[!*])
  | {BRACKETED} | [\s,?] | \A-+ | -[-\s]*+\Z | (?P<other>.+)""",
    ANY_CASE | re.VERBOSE | re.DOTALL,
)
_CONTRACT = re.compile(
    rf"-(?P<bid>{_BID})(?P<before>xx|[xdr])?(?P<seat>[nesw])(?P<after>xx|[xdr])?", ANY_CASE
)


def add_calls(run: str, calls: list[Call], alerts: dict[int, str]) -> None:
    """Adds the calls and alerts of a run such as `1Sp2N!(Jacoby)p` to those so far."""
    for piece in _PIECE.finditer(run):
        if len(calls) > LONGEST_AUCTION:
            return
        if piece["other"]:
            raise Unreadable(f"{quoted(piece['other'], 20)} is not a call")
        if piece["call"]:
            calls.append(_CALLS[piece["call"].lower()])
        elif calls and (piece["alert"] or piece["note"]):
            alerts[len(calls) - 1] = piece["note"] or alerts.get(len(calls) - 1, "")


def contract_in(run: str) -> Contract | None:
    """The contract that stands in place of the calls, if one does.

    >>> str(contract_in("-4sxe")), contract_in("-4sp")
    ('4♠ doubled by East', None)
    """
    found = _CONTRACT.fullmatch(run.upper())
    if found is None:
        return None
    declarer = next(seat for seat in SEATS if seat.name.startswith(found["seat"]))
    doubled = found["before"] or found["after"] or ""
    return Contract(_CALLS[found["bid"].lower()], declarer, _CALLS.get(doubled.lower()))


def is_run(text: str) -> bool:
    """Whether all of it reads as calls, or as a contract."""
    return bool(contract_in(text)) or not any(piece["other"] for piece in _PIECE.finditer(text))
