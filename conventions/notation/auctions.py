"""Works out whose calls a typed auction holds."""

import re
from contextlib import suppress

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import CALLS, DOUBLE, PASS, Call
from conventions.errors import Illegal, Unreadable
from conventions.notation.calls import Mark, Sign, marks_in
from conventions.notation.grids import Grid, dashes_as_passes, read_grid
from conventions.notation.links import handviewer_fields
from conventions.notation.runs import add_calls, contract_in
from conventions.notation.text import ANY_CASE, MAX_LENGTH, read_with

_TURNS = [Turn(call, ours) for call in CALLS for ours in (True, False)]
_AS_WRITTEN = {spelling: turn for turn in _TURNS for spelling in (turn.slug, str(turn))}

_PBN_AUCTION = re.compile(r"\s*\[Auction [NESW]\]", ANY_CASE)
_PBN_NOTE = re.compile(r"\[Note [^\[\]]*\]", ANY_CASE)
_FOOTNOTE = re.compile(r"\s*(?:(\*+|[¹²³⁴-⁹†‡]|\(\d\))|(\d)[.)] )")


def _without_footnotes(text: str) -> str:
    """Drop the lines that explain a mark on an earlier call."""
    kept: list[str] = []
    for line in text.split("\n"):
        found = _FOOTNOTE.match(line)
        mark = found and (found[1] or f"({found[2]})")
        if not mark or not any(mark in earlier.lstrip("* ") for earlier in kept):
            kept.append(line)
    return "\n".join(kept)


def _dashes_are_passes(text: str, rows: list[list[Mark]]) -> bool:
    """Whether the text's dashes stand for passes, and do not only separate its calls."""
    if any(mark.bracketed and mark.what is not Sign.TO_CALL for row in rows for mark in row):
        return False
    # Each call is a "c" and each dash a "-", with a space between lines.
    layout = " ".join("".join("-" if m.what is Sign.DASH else "c" for m in row) for row in rows)
    if "--" in layout:
        return True
    if "cc" not in layout or "-" not in layout or re.search(r"[,;]|\w-|-\w", text):
        return False
    if len(rows) > 1 and max(map(len, rows)) == 4:
        return True
    # Dashes that pair the calls off, or stand beside written passes, may only part the rounds.
    parts_rounds = re.fullmatch(r"(c-c ?)+c?|(cc[- ])+cc", layout) or any(
        mark.what == PASS for row in rows for mark in row
    )
    if parts_rounds and "--" not in text:
        return False
    if parts_rounds:
        raise Unreadable("a dash could be a pass or a separator; write each pass as P")
    return True


def _without_header(text: str) -> Grid | list[Mark]:
    """A grid if the text shows four seats, and otherwise just its calls."""
    lines = text.split("\n")
    rows = [row for line in lines if (row := marks_in(line))]
    marks = [mark for row in rows for mark in row]
    if _dashes_are_passes(text, rows):
        return Grid(dashes_as_passes(marks))
    in_fours = len(rows) > 1 and max(map(len, rows)) == 4 and all(len(r) == 4 for r in rows[1:-1])
    if in_fours and not re.search(r"[-,;(\[]", text):
        return Grid(marks)
    marks = [mark for mark in marks if mark.what is not Sign.DASH]
    if len(marks) > 2 and marks[-1].what == DOUBLE and re.search(r"[-\s]\d[^-\s\d]+x\s*$", text):
        # "1S-2S-4Sx" ends in a doubled contract. That tells nothing about the calls before.
        return _doubled_contract(marks)
    return marks


def _doubled_contract(marks: list[Mark]) -> list[Mark]:
    """The marks with the last double given to the other side, if that is legal."""
    doubled = [*marks[:-1], marks[-1]._replace(bracketed=not marks[-2].bracketed)]
    with suppress(Illegal):
        _our_side(doubled, Vulnerability.NONE)
        return doubled
    return marks


def _turns(marks: list[Mark]) -> tuple[list[Turn], bool]:
    """The calls, and whether everyone then passes."""
    if marks and marks[-1].what is Sign.TO_CALL:
        marks = marks[:-1]
    all_pass = bool(marks) and marks[-1].what is Sign.ALL_PASS
    turns = []
    for mark in marks[:-1] if all_pass else marks:
        if mark.what is Sign.ALL_PASS:
            raise Illegal("a call comes after the end of the auction")
        if not isinstance(mark.what, Call):
            raise Unreadable("“?” marks the player to call, so it can only come last")
        turns.append(Turn(mark.what, not mark.bracketed))
    return turns, all_pass


def _passed_out(auction: Auction) -> Auction:
    while not auction.finished:
        auction = auction.then(PASS)
    return auction


def _our_side(marks: list[Mark], vul: Vulnerability) -> Auction:
    turns, all_pass = _turns(marks)
    auction = Auction.of(turns, vul)
    return _passed_out(auction) if all_pass else auction


def _all_four(marks: list[Mark], vul: Vulnerability, we_dealt: bool | None = None) -> Auction:
    turns, all_pass = _turns(marks)
    calls = tuple(turn.call for turn in turns)
    if not calls:
        return _our_side(marks, vul)
    theirs = {index % 2 for index, turn in enumerate(turns) if not turn.ours}
    if len(theirs) > 1:
        raise Unreadable("both sides have calls in brackets, which are for the opponents")
    if theirs:
        we_dealt = theirs == {1}
    elif we_dealt is None:
        we_dealt = next((index for index, call in enumerate(calls) if call != PASS), 0) % 2 == 0
    auction = Auction(calls, we_dealt, vul)
    return _passed_out(auction) if all_pass else auction


def _suits_four_better(marks: list[Mark]) -> bool:
    """Whether four players get further than our side alone, so that any fault is theirs to name."""
    auction = Auction()
    for count, turn in enumerate(_turns(marks)[0], 1):
        if auction.finished:
            break
        if not auction.allows(turn.call):
            try:
                _all_four(marks[:count], Vulnerability.NONE)
            except Illegal:
                return False
            break
        auction = auction.then(turn.call)
    return True


def _in_diagram(fields: dict[str, str]) -> list[Mark]:
    if "a" not in fields:
        raise Unreadable("the diagram has no auction")
    contract = contract_in(fields["a"])
    if contract:
        raise Unreadable(f"the diagram has no auction, only its contract of {contract}")
    calls: list[Call] = []
    add_calls(fields["a"], calls, {})
    return marks_in(" ".join(call.slug for call in calls))


def _read(text: str, vul: Vulnerability) -> Auction:
    fields = handviewer_fields(text)
    if fields is not None:
        return _all_four(_in_diagram(fields), vul)
    tag = _PBN_AUCTION.match(text)
    if tag:
        marks = marks_in(_PBN_NOTE.sub("", text[tag.end() :]).replace("\n", " "))
        return _all_four([mark for mark in marks if mark.what is not Sign.DASH], vul)
    text = _without_footnotes(text)
    found = read_grid(text) or _without_header(text)
    if isinstance(found, Grid):
        if found.all_four:
            return _all_four(found.marks, vul, found.we_dealt)
        return _our_side(found.marks, vul)
    try:
        return _our_side(found, vul)
    except Illegal:
        names_sides = any(mark.bracketed and isinstance(mark.what, Call) for mark in found)
        if names_sides or not _suits_four_better(found):
            raise
    return _all_four(found, vul)


def read_auction(text: str, vul: Vulnerability = Vulnerability.NONE) -> Auction:
    """Read our side only or, where that is not a legal auction, all four seats.

    Of four seats, the side that opened is ours unless a grid says. Empty text is the empty auction.

    >>> read_auction("1NT 2H Dbl").slug
    '1N-(2H)-X'
    """
    if len(text) <= MAX_LENGTH:
        try:  # Every click brings a slug.
            return Auction.of([_AS_WRITTEN[call] for call in text.split("-")], vul)
        except (KeyError, Illegal):
            pass
    return read_with(lambda tidy: _read(tidy, vul), text)
