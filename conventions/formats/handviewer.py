"""BBO handviewer links and forum diagrams. A link is only parsed, never fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from conventions.call import Call
from conventions.errors import BridgeError
from conventions.formats.board import (
    LETTER,
    Board,
    Corrupt,
    named,
    number_in,
    read_hands,
    read_seat,
    read_vulnerable,
    usual_dealer,
)
from conventions.formats.lin import VULNERABLE, add_calls, read_lin
from conventions.notation.text import ANY_CASE

LINK = re.compile(r"\[hv=|handviewer\.html\?|[?&;]lin=", ANY_CASE)
# Old links escape Latin-1 bytes, which are not UTF-8.
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def _queries(text: str) -> Iterator[str]:
    for part in re.split(r"(?=https?://|\[hv=)", text, flags=ANY_CASE):
        if link := LINK.search(part):
            query, *lines = part[link.end() :].split("\n")
            kept = ["lin=" if link[0].lower().endswith("lin=") else "", query.strip()]
            for line in map(str.strip, lines):  # A mail program may have wrapped the link.
                if not line or (" " in line and not re.search(r"\||%7C|&\w+=", line, ANY_CASE)):
                    break
                kept.append(line)
            query = "".join(kept)
            yield query.split("]")[0] if link[0].startswith("[") else query.rstrip(".>\"'")


def _fields(query: str) -> dict[str, str]:
    if "%20" not in query and " " not in query:  # Otherwise a plus is that of "5+ hearts".
        query = query.replace("+", " ")
    fields = {}
    for pair in re.split(r"&(?:amp;)?(?=\w+=|\Z)", query):
        name, _, value = pair.partition("=")
        value = re.sub(r"%u(?!D[89A-F])([0-9A-F]{4})", _character, value, flags=ANY_CASE)
        value = unquote(value, errors="surrogateescape").translate(_LATIN_1)
        fields[name.lower()] = value.replace("\0", "").strip()
    return fields


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


def _board(fields: dict[str, str], number: int | None) -> Board:
    calls: list[Call] = []
    alerts: dict[int, str] = {}
    add_calls(fields.get("a", ""), calls, alerts)
    keys = {seat: letter.lower() for seat, letter in LETTER.items()}
    return Board(
        number,
        read_seat(fields["d"]) if fields.get("d") else usual_dealer(number),
        read_vulnerable(fields.get("v", ""), VULNERABLE),
        read_hands({seat: fields.get(key, "") for seat, key in keys.items()}),
        tuple(calls),
        alerts,
        named({seat: fields.get(f"{key}n", "") for seat, key in keys.items()}),
    )


def read_links(text: str) -> Iterator[Board | Corrupt]:
    for place, fields in enumerate(map(_fields, _queries(text)), 1):
        number = number_in(fields.get("b", ""))
        if found := list(read_lin(fields.get("lin", ""))):
            yield from (b._replace(record=place) if isinstance(b, Corrupt) else b for b in found)
        elif not fields.keys() & set("nesw"):
            yield Corrupt(number, place, "the link holds no cards, and links are never fetched")
        else:
            try:
                yield _board(fields, number)
            except BridgeError as error:
                yield Corrupt(number, place, str(error))
