"""Writes a system as the records of BBOalert, the browser extension that fills in alerts."""

import re

from conventions.auction import Auction
from conventions.call import DOUBLE, PASS, REDOUBLE, SUITS, Call
from conventions.formats.written_out import Entry, When, written_out
from conventions.system import System

ALERT_LENGTH = 69
_MORE = "..."
_CODES = {PASS: "--", DOUBLE: "Db", REDOUBLE: "Rd"}
_PASS_OR_DOUBLE = "(--|Db)"
_VULNERABILITY_TAGS = ({"Y": "@v", "N": "@n", "0": ""}, {"Y": "@V", "N": "@N", "0": ""})

# The format has no quoting, so whatever it would act on is reworded.
_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in [
        (r"(?<=[\d+])#", " cards"),
        (r"!(?=[CDHSNcdhsn])", "! "),  # a suit symbol
        (r"<(?=[A-Za-z/!?])", "< "),  # HTML
        (r"(?<=[^\s.,;:])\n", ";\n"),
    ]
]
_CHARACTERS = str.maketrans(
    {",": ";", "#": " no. ", "@": " at ", "%": " percent ", "&": " and ", "\\": "/"}
    | {"–": "-", "’": "'"}
    | {suit.symbol: f"!{suit.letter}" for suit in SUITS}
)


def _plain(text: str) -> str:
    for pattern, words in _REWORDED:
        text = pattern.sub(words, text)
    return re.sub(r" (?=[;)])", "", " ".join(text.translate(_CHARACTERS).split()))


def explanation(meaning: str) -> str:
    """What does not fit the alert box follows a #, which sends it to the chat.

    >>> explanation("5+ ♠, 50% of the time")
    '5+ !S; 50 percent of the time'
    """
    text = _plain(meaning)
    if len(text) <= ALERT_LENGTH:
        return text
    room = ALERT_LENGTH - len(_MORE)
    clause = max(text.rfind("; ", 0, room + 2), text.rfind(" (", 0, room + 2))
    cut = clause if clause > room // 2 else text.rfind(" ", 0, room + 1)
    cut = cut if cut > 0 else room
    return f"{text[:cut]}{_MORE}#{text[cut:].lstrip('; ')}"


def _code(call: Call) -> str:
    return _CODES.get(call) or call.slug


def _context(entry: Entry) -> str:
    """All four players' calls from the opening on."""
    before = entry.sequence[:-1]
    codes = [_code(call) for call in Auction.of(before).calls]
    if entry.in_relay and all(turn.ours for turn in before):
        codes[1::2] = [_PASS_OR_DOUBLE] * len(before)
    return "".join(codes)


def _option(when: When) -> str:
    """The line that starts a block. Names are one word: a shared first word would exclude."""
    tags = [f"@{seat}" for seat in when.seats.strip("0")]
    tags += [side[letter] for side, letter in zip(_VULNERABILITY_TAGS, when.vul, strict=True)]
    return f"Option,Auto_{''.join(tags)}" if any(tags) else "Option"


def write_bboalert(name: str, system: System) -> str:
    blocks: dict[tuple[bool, When], list[str]] = {}
    for entry in written_out(system, stops=True):
        last, text = entry.sequence[-1], explanation(entry.text)
        if not last.ours or not text:
            continue
        record, seats = f"{_context(entry)},{_code(last.call)},{text}", entry.when.seats
        # Leading passes pin a later seat, but without them a record fits every seat.
        if seats[0] in "01":
            blocks.setdefault((False, entry.when), []).append(record)
        else:
            block = blocks.setdefault((True, entry.when._replace(seats="0")), [])
            block += ["--" * (int(seat) - 1) + record for seat in seats]
    lines = [f"BBOalert,{_plain(name)}"]
    for (_, when), records in sorted(blocks.items()):  # General before specific.
        lines += ["", _option(when), *records]
    return "\n".join(lines) + "\n"
