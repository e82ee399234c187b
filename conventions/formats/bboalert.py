"""Writes a system as the records of BBOalert, the browser extension that fills in alerts."""

import re
from functools import lru_cache
from itertools import chain

from conventions.auction import Auction, Turn
from conventions.call import DOUBLE, PASS, REDOUBLE, SUITS, Call
from conventions.formats.brief import MORE, shorter
from conventions.formats.entries import Gist, When, written_out
from conventions.system import System

# The box takes 69, but in answer to a question what is over 39 goes to the chat.
ALERT_LENGTH = 39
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


@lru_cache(maxsize=1 << 12)
def explanation(text: str, gist: Gist) -> str:
    """The text, or else the fullest of its shorter forms that fits an alert.

    >>> explanation("5+ ♠, 50% of the time", Gist())
    '5+ !S; 50 percent of the time'
    """
    # Without the rows above it, "7+ points" would hide that a weak two has at most 10.
    whole = [] if gist.strength else [text]
    forms = map(_plain, chain(whole, shorter(*gist)))
    fitting = next((form for form in forms if len(form) <= ALERT_LENGTH), None)
    if fitting is None:
        return _plain(text)[: ALERT_LENGTH - len(MORE)] + MORE
    return fitting


def _code(call: Call) -> str:
    return _CODES.get(call) or call.slug


@lru_cache(maxsize=1 << 6)
def _context(before: tuple[Turn, ...], ignores_doubles: bool) -> str:
    """All four players' calls from the opening on."""
    if ignores_doubles and all(turn.ours for turn in before):
        return "".join(_code(turn.call) + _PASS_OR_DOUBLE for turn in before)
    return "".join(map(_code, Auction.of(before).calls))


def _option(when: When) -> str:
    """The line that starts a block. Names are one word: a shared first word would exclude."""
    tags = [f"@{seat}" for seat in when.seats.strip("0")]
    tags += [side[letter] for side, letter in zip(_VULNERABILITY_TAGS, when.vul, strict=True)]
    return f"Option,Auto_{''.join(tags)}" if any(tags) else "Option"


def write_bboalert(name: str, system: System) -> str:
    blocks: dict[tuple[bool, When], list[str]] = {}
    for entry in written_out(system, for_alerts=True):
        last, text = entry.sequence[-1], explanation(entry.text, entry.gist)
        if not last.ours or not text:
            continue
        context = _context(entry.sequence[:-1], entry.ignores_doubles)
        record, seats = f"{context},{_code(last.call)},{text}", entry.when.seats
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
