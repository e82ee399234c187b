"""BBO's LIN: a run of `key|value|` entries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.board import EAST_WEST, EVERYBODY, NOBODY, NORTH_SOUTH, Board, Seats, usual_dealer
from conventions.call import SUITS, Call
from conventions.errors import BridgeError, Unreadable
from conventions.formats.fields import Corrupt, named, number_in, read_hands, read_vulnerable
from conventions.notation.runs import add_calls
from conventions.notation.text import ANY_CASE

_ORDER = (SOUTH, WEST, NORTH, EAST)
_WRITTEN = {NOBODY: "o", NORTH_SOUTH: "n", EAST_WEST: "e", EVERYBODY: "b"}
_INITIALS = {letter: seats for seats, letter in _WRITTEN.items()}
_INITIALS |= dict.fromkeys(("0", "-", ""), NOBODY)
# Looking for known keys, not counting bars, survives a title line or a bar in the commentary.
# A mail program may have broken a line anywhere.
_KEYS = "|".join(r"\n?".join(key) for key in ("md", "sv", "mb", "an", "pn", "ah", "qx", "nt", "at"))
_ENTRY = re.compile(rf"(?<![a-z0-9])({_KEYS})\s*+\|([^|]*+)\|?", ANY_CASE)


def read_bbo_vulnerable(text: str) -> Seats:
    return read_vulnerable(text, _INITIALS)


@dataclass
class _Record:
    heading: dict[str, str] = field(default_factory=dict)
    bidding: list[tuple[str, str]] = field(default_factory=list)


def _records(text: str) -> Iterator[_Record]:
    record = _Record()
    waiting: dict[str, str] = {}  # Names and the like, which may come before their own deal.
    for entry in _ENTRY.finditer(text):
        key, value = entry[1].replace("\n", "").lower(), entry[2].replace("\n", "").strip()
        begun = "md" in record.heading or bool(record.bidding)
        starts = key in ("qx", "md") or (key == "mb" and waiting.keys() & {"ah", "sv"})
        if starts and begun:
            yield record
            record, waiting, begun = _Record(waiting), {}, False
        if key in ("mb", "an"):
            record.heading, waiting = waiting | record.heading, {}
            record.bidding.append((key, value))
        elif key not in ("nt", "at"):
            is_next = begun and (key in record.heading or record.bidding)
            if is_next:
                waiting[key] = value
            else:
                record.heading[key] = value
    record.heading = waiting | record.heading
    if record.bidding or record.heading.keys() & {"md", "qx"}:
        yield record


def _board(record: _Record, number: int | None, names: list[str]) -> Board:
    if "md" not in record.heading:
        raise Unreadable("it has no deal")
    deal, dealer = "".join(record.heading["md"].split()), usual_dealer(number)
    if deal[:1].isdigit():
        if deal[0] not in "01234":
            raise Unreadable(f"“{deal[0]}” is not a dealer, which runs from 1 to 4")
        if deal[0] != "0":
            dealer = _ORDER[int(deal[0]) - 1]
        deal = deal[1:]
    texts = deal.rstrip(",").split(",")
    if len(texts) > 4:
        raise Unreadable(f"its deal has {len(texts)} hands")
    calls: list[Call] = []
    alerts: dict[int, str] = {}
    for key, value in record.bidding:
        if key == "mb":
            add_calls(value, calls, alerts)
        elif calls and value:
            alerts[len(calls) - 1] = value
    return Board(
        number,
        dealer,
        read_bbo_vulnerable(record.heading.get("sv", "")),
        read_hands(dict(zip(_ORDER, texts, strict=False))),
        tuple(calls),
        alerts,
        named(dict(zip(_ORDER, names, strict=False))),
    )


def read_lin(text: str) -> Iterator[Board | Corrupt]:
    names: list[str] = []
    for ordinal, record in enumerate(_records(text), 1):
        room = record.heading.get("qx", "")
        # A match names its players once: the open room's four, then the closed room's.
        if "pn" in record.heading or not room:
            names = record.heading.get("pn", "")[:1000].split(",")
        closed = room.lower().startswith("c") and len(names) > 5
        title = re.search(r"board\s*+[0-9]+|\A[0-9]+\Z", record.heading.get("ah", ""), ANY_CASE)
        number = number_in(title[0] if title else room)
        try:
            yield _board(record, number, names[4:] if closed else names)
        except BridgeError as error:
            yield Corrupt(number, ordinal, str(error))


def write_lin(boards: Iterable[Board]) -> bytes:
    """The deals, unplayed, a line each."""
    lines = []
    for board in boards:
        assert board.dealer is not None
        hands = ",".join(
            "".join(suit.letter + board.hands[seat].holdings[suit] for suit in SUITS)
            for seat in _ORDER
        )
        lines.append(
            f"qx|o{board.number}|pn|South,West,North,East|st||"
            f"md|{_ORDER.index(board.dealer) + 1}{hands}|rh||ah|Board {board.number}|"
            f"sv|{_WRITTEN[board.vulnerable]}|pg||\r\n"
        )
    return "".join(lines).encode("ascii")
