"""Writes a system as the records of BBOalert, the browser extension that fills in alerts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import PASS, SUITS
from conventions.formats.bboalert.codes import CODES
from conventions.formats.entries import When, written_out
from conventions.summary import Summary
from conventions.system import System

# The box takes 69, but in answer to a question what is over 39 goes to the chat.
ALERT_LENGTH = 39
_PASS_OR_DOUBLE = "(--|Db)"
_SAME_CONTEXT = "+"
_OUR_VULNERABILITY = {"Y": "@v", "N": "@n", "0": ""}
_THEIR_VULNERABILITY = {"Y": "@V", "N": "@N", "0": ""}

# The format has no quoting, so whatever it would act on is reworded.
_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in [
        (r"(?<=[\d+])#", " cards"),
        (r"!(?=[CDHSNcdhsn])", "! "),  # a suit symbol
        (r"<(?=[A-Za-z/!?])", "< "),  # HTML
    ]
]
_CHARACTERS = str.maketrans(
    {",": ";", "#": " no. ", "@": " at ", "%": " percent ", "&": " and ", "\\": "/"}
    | {"–": "-", "’": "'"}
    | {suit.symbol: f"!{suit.letter}" for suit in SUITS}
)


class _Block(NamedTuple):
    """The records under one Option line. Blocks sort with the general before the specific."""

    has_leading_passes: bool
    when: When


class _Record(NamedTuple):
    context: str
    call: str
    text: str


def _plain(text: str) -> str:
    """The text on one line, without any character that BBOalert would act on."""
    for pattern, words in _REWORDED:
        text = pattern.sub(words, text)
    return re.sub(r" (?=[;)])", "", " ".join(text.translate(_CHARACTERS).split()))


@lru_cache(maxsize=1 << 12)
def explanation(summary: Summary) -> str:
    """The summary, or else the fullest of its shorter forms that fits an alert.

    >>> explanation(Summary(("5+ ♠, 50% of the time",)))
    '5+ !S; 50 percent of the time'
    """
    return summary.within(ALERT_LENGTH, _plain, more="...")


@lru_cache(maxsize=1 << 6)
def _context(before: tuple[Turn, ...], ignores_doubles: bool) -> str:
    """All four players' calls from the opening on."""
    if ignores_doubles and all(turn.ours for turn in before):
        return "".join(CODES[turn.call] + _PASS_OR_DOUBLE for turn in before)
    return "".join(CODES[call] for call in Auction.of(before).calls)


def _option(when: When) -> str:
    """The line that starts a block."""
    we, they = when.vul[0], when.vul[1]
    tags = "".join(f"@{seat}" for seat in when.seats.strip("0"))
    tags += _OUR_VULNERABILITY[we] + _THEIR_VULNERABILITY[they]
    # The name is one word, since options that share a first word exclude each other.
    return f"Option,Auto_{tags}" if tags else "Option"


def _lines(records: Iterable[_Record]) -> Iterator[str]:
    """One block's records. Repeated contexts would be half of a large file."""
    previous = ""
    for context, call, text in records:
        yield f"{_SAME_CONTEXT if context and context == previous else context},{call},{text}"
        previous = context


def write_bboalert(name: str, system: System) -> str:
    """A record for each of our calls that has a meaning, in blocks by seat and vulnerability."""
    blocks: dict[_Block, list[_Record]] = {}
    for entry in written_out(system, for_alerts=True):
        last, text = entry.sequence[-1], explanation(entry.summary or Summary())
        if not last.ours or not text:
            continue
        context = _context(entry.sequence[:-1], entry.ignores_doubles)
        # Leading passes pin a later seat, but without them a record fits every seat.
        if entry.when.seats in ("0", "1", "12"):
            block = _Block(has_leading_passes=False, when=entry.when)
            contexts = [context]
        else:
            block = _Block(has_leading_passes=True, when=When(vul=entry.when.vul))
            contexts = [CODES[PASS] * (int(seat) - 1) + context for seat in entry.when.seats]
        blocks.setdefault(block, []).extend(
            _Record(each, CODES[last.call], text) for each in contexts
        )
    lines = [f"BBOalert,{_plain(name)}"]
    for block in sorted(blocks):
        lines += ["", _option(block.when), *_lines(blocks[block])]
    return "\n".join(lines) + "\n"
