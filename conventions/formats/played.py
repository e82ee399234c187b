"""A set of boards in any format that can be read, told apart by content."""

import re
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.formats.board import Board, Corrupt
from conventions.formats.handviewer import LINK, read_links
from conventions.formats.lin import read_lin
from conventions.formats.pbn import read_pbn
from conventions.notation.text import ANY_CASE

MAX_BYTES = 10 * 1024 * 1024
_PBN = re.compile(r'\[\s*+(?:board|deal|auction)\s*+["“]', ANY_CASE)
_LIN = re.compile(r"\b(?:md|pn|qx|vg)\|", ANY_CASE)


class Played(NamedTuple):
    boards: list[Board]
    corrupt: list[Corrupt]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable("That is over 10 MB. Split it into smaller files.")


def read_boards(text: str) -> Played:
    """PBN, LIN or handviewer links. Raises Unreadable if there is no record of a board at all."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    link, lin = LINK.search(text), _LIN.search(text)
    if _PBN.search(text):
        found = list(read_pbn(text))
    elif link and (not lin or link.start() < lin.start()):  # LIN's commentary may hold links.
        found = list(read_links(text))
    else:
        found = list(read_lin(text)) if lin else []
    if not found:
        raise Unreadable(
            "No board was found. Give PBN, LIN or a full handviewer link; "
            "a shortened link holds no cards."
        )
    return Played(
        [board for board in found if isinstance(board, Board)],
        [board for board in found if isinstance(board, Corrupt)],
    )
