"""Calls that are run together, as LIN and handviewer links write them."""

import re

from conventions.auction import SEATS, Contract
from conventions.call import CALL, DOUBLE, PASS, REDOUBLE, Call
from conventions.errors import Unreadable
from conventions.notation.text import ANY_CASE, quoted

LONGEST_AUCTION = 319
# An explanation, which may have brackets of its own, or a comment.
BRACKETED = r"\((?P<note>(?:[^()]|\([^()]*+\))*+)\) | \{[^{}]*+\}"

_CALLS = {**CALL, **{f"{level}NT": CALL[f"{level}N"] for level in range(1, 8)}}
_CALLS |= {"PASS": PASS, "D": DOUBLE, "DBL": DOUBLE, "R": REDOUBLE, "RDBL": REDOUBLE}
_PIECE = re.compile(
    rf"""(?P<call>{"|".join(sorted(_CALLS, key=len, reverse=True))}) | (?P<alert>[!*])
  | {BRACKETED} | [\s,?] | \A-+ | -[-\s]*+\Z | (?P<other>.+)""",
    ANY_CASE | re.VERBOSE | re.DOTALL,
)
_CONTRACT = re.compile(r"-([1-7](?:NT|[CDHSN]))(XX|[XDR])?([NESW])(XX|[XDR])?", ANY_CASE)


def add_calls(run: str, calls: list[Call], alerts: dict[int, str]) -> None:
    """Reads calls such as `1Sp2N!(Jacoby)p`."""
    for piece in _PIECE.finditer(run):
        if len(calls) > LONGEST_AUCTION:
            return
        if piece["other"]:
            raise Unreadable(f"{quoted(piece['other'], 20)} is not a call")
        if piece["call"]:
            calls.append(_CALLS[piece["call"].upper()])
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
    declarer = next(seat for seat in SEATS if seat.name.startswith(found[3]))
    return Contract(_CALLS[found[1]], declarer, _CALLS.get(found[2] or found[4]))


def is_run(text: str) -> bool:
    """Whether all of it reads as calls, or as a contract."""
    return bool(contract_in(text)) or not any(piece["other"] for piece in _PIECE.finditer(text))
