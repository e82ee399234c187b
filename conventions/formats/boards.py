"""A set of boards in any mixture of the formats that can be read, told apart by content."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from conventions.board import Board
from conventions.errors import Unreadable
from conventions.formats.fields import Corrupt
from conventions.formats.handviewer import read_links
from conventions.formats.lin import read_lin
from conventions.formats.pbn import read_pbn
from conventions.notation.links import HANDVIEWER, START, HandviewerLink, link_at
from conventions.notation.text import ANY_CASE

MAX_BYTES = 10 * 1024 * 1024
MAX_BOARDS = 5_000
_PBN = re.compile(r'\[\s*+(board|deal|auction)\s*+["“]', ANY_CASE)
_LIN = re.compile(r"\b(?:md|pn|qx|vg)\|", ANY_CASE)
_LIN_LINE = re.compile(r"^[a-z]{2}\|.*", ANY_CASE | re.MULTILINE)
# A board of any format has at most one of each.
_ONCE_A_BOARD = re.compile(rf"{_PBN.pattern}|\b(md|qx)\||({HANDVIEWER})", ANY_CASE)
# A link in a file's own tags and comments is not one more board.
_PBN_ASIDE = r"""\[\s*+\w++\s*+["“][^\n\]]*+ | \{[^{}]*+\} | (?:^%|(?<!\S);).*"""
_LIN_ASIDE = r"\b(?:nt|at|an)\|[^|]*+(?:.*\|)?"
_SHORT_LINK = r"https?://(?:www\.)?(?:tinyurl\.(?:bridgebase\.)?com|bit\.ly)/\w"
_FLAGS = ANY_CASE | re.VERBOSE | re.MULTILINE


class Played(NamedTuple):
    boards: list[Board]
    corrupt: list[Corrupt]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable("That is over 10 MB. Split it into smaller files.")


def _check_count(boards: int) -> None:
    if boards > MAX_BOARDS:
        raise Unreadable(f"That is over {MAX_BOARDS:,} boards. Split it into smaller files.")


def _check_marks(text: str) -> None:
    """Refuses too many boards without reading any."""
    marks: Counter[str] = Counter()
    for found in _ONCE_A_BOARD.finditer(text):
        mark = (found[1] or found[2] or found[3]).lower()
        marks[mark] += 1
        _check_count(marks[mark])


def _without_links(text: str, is_pbn: bool) -> tuple[str, list[HandviewerLink]]:
    """Takes the links out of the text, and returns what is left and the links."""
    asides = f"{_PBN_ASIDE} | {_LIN_ASIDE}" if is_pbn else _LIN_ASIDE
    pattern = re.compile(f"(?P<link>{START}) | (?P<short>{_SHORT_LINK}) | {asides}", _FLAGS)
    kept: list[str] = []
    links: list[HandviewerLink] = []
    start = searched = 0
    while found := pattern.search(text, searched):
        searched = found.end()
        if found["short"]:
            links.append(HandviewerLink("", found.end()))  # To be listed, as a link without cards.
            _check_count(len(links))
        elif found["link"]:
            # The words that lead up to a link go with it.
            before, _, line = text[start : found.start()].rpartition("\n")
            kept += [before, line[: max(line.rfind("|"), line.rfind("]")) + 1]]
            links.append(link_at(text, found.end()))
            _check_count(len(links))
            start = searched = links[-1].end
    return "\n".join([*kept, text[start:]]), links


def _records(text: str) -> Iterator[Board | Corrupt]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    is_pbn = bool(_PBN.search(text))
    text, links = _without_links(text, is_pbn)
    if is_pbn:
        yield from read_pbn(_LIN_LINE.sub("", text))
        text = re.sub(_PBN_ASIDE, "", text, flags=_FLAGS) if _LIN.search(text) else ""
    if _LIN.search(text):
        yield from read_lin(text)
    yield from read_links(links)


def has_boards(text: str) -> bool:
    """Whether there is a record of a board, readable or not."""
    return next(_records(text), None) is not None


def read_boards(*texts: str) -> Played:
    """The boards in PBN, LIN and handviewer links. Raises Unreadable for none, or too many."""
    _check_marks("\n".join(texts))
    found = list(islice(chain.from_iterable(map(_records, texts)), MAX_BOARDS + 1))
    _check_count(len(found))
    if not found:
        raise Unreadable(
            "No board was found. Give PBN, LIN or a full handviewer link; "
            "a shortened link holds no cards."
        )
    return Played(
        [board for board in found if isinstance(board, Board)],
        [board for board in found if isinstance(board, Corrupt)],
    )
