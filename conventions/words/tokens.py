"""Cuts a meaning into numbers, marks, and the words and phrases of the vocabulary."""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

from conventions.notation import with_symbols
from conventions.words.vocabulary import AFTER_A_FIGURE, AS_WRITTEN, PHRASES, Entry, Sense


class Token(NamedTuple):
    sense: Sense
    text: str  # One spelling for each number, mark and suit.
    is_glued: bool = False  # Whether no space comes before it.
    written: str = ""  # Its first word, as it was typed.


END = Token(Sense.MARK, "")

_LINK = re.compile(r"\[([^\[\]]*)\]\((?:[^()\[\]]|\([^()\[\]]*\))*\)")
_ALIKE = str.maketrans("–—−‑‐[]{}∼", "-----()()~", '*_`\\"“”')
_PIECE = re.compile(
    r"""([^\S\n]*)(
        \n | [♠♥♦♣](?:['’]?s(?![^\W\d]))? | [0-9]+\.[0-9]+ | [1-4](?:st|nd|rd|th)\b | [0-9]+
        | [fF]1[rR]?\b | [^\W\d]+(?:['’][^\W\d]+)? | -+ | \S
    )""",
    re.VERBOSE,
)
_ITEM = re.compile(
    r"(?:(?<!\S)(?:\(?(?:[a-fA-F1-6]|i{1,3})\)|[AB]:)|^[ \t]*(?:[-•]|[a-f1-6]\.))(?=\s)",
    re.MULTILINE,
)
_BREAK = re.compile(r"<br ?/?>|\\n|\r\n?", re.IGNORECASE)
_HOLDING = re.compile("[AKQJTH]{1,5}x{1,8}|AKQJT?")
_FOOTNOTE = re.compile("[⁰¹²³⁴-⁹]+")  # It would otherwise become a figure.
# Turns of phrase that hold figures, and the same more plainly.
_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), plainly)
    for pattern, plainly in [
        (r"\b([1-3]|one|two) (out )?of (the )?top ([3-5]|three|five)( honou?rs)?\b", "quality"),
        (r"(?<=\d)(\.5|1⁄2)(?=\+? (playing |quick )?(tricks|losers))", ""),
        (r"\b(?:any(?:thing|where) )?(?:between (\d\d?) and|from (\d\d?) to)(?= \d)", r"\1\2 to"),
        (r"\bin the (\d\d?-+\d\d?(?: hcp| point)?) range\b", r"\1"),
    ]
]
_ITEM_MARK = "•"
_MARKS = frozenset(",;.:()+-=/!")
_ABBREVIATIONS = frozenset(
    ["unbal", "approx", "ca", "usu", "occas", "occ", "poss", "incl", "e_._g", "vs"]
)
_BEGINNINGS = {phrase[:length] for phrase in PHRASES for length in range(1, len(phrase))}


def _phrase_at(pieces: list[str], start: int) -> tuple[Entry | None, int]:
    """The longest phrase that starts there, and where it ends."""
    words: tuple[str, ...] = (pieces[start].lower(),)
    found, end, index = PHRASES.get(words), start + 1, start + 1
    while words in _BEGINNINGS and index < len(pieces):
        if pieces[index] != "-":
            words += (pieces[index].lower(),)
            if words in PHRASES:
                found, end = PHRASES[words], index + 1
        index += 1
    return found, end


def _not_in_vocabulary(piece: str) -> Entry:
    if piece in _MARKS:
        return Sense.MARK, piece
    if piece.isascii() and piece.isdigit() and len(piece) <= 4:
        return Sense.NUMBER, piece
    if _HOLDING.fullmatch(piece):
        return Sense.QUALITY, piece
    if piece == "\n":
        return Sense.LINE, piece
    return (Sense.ITEM if piece == _ITEM_MARK else Sense.UNKNOWN), piece


def _plain(words: str) -> str:
    text = _LINK.sub(
        r"\1", _BREAK.sub("\n", unicodedata.normalize("NFKC", _FOOTNOTE.sub("†", words)))
    )
    text = with_symbols(text).translate(_ALIKE)
    for pattern, plainly in _REWORDINGS:
        text = pattern.sub(plainly, text)
    if len(_ITEM.findall(text)) > 1 or "\n" in text:
        text = _ITEM.sub(_ITEM_MARK, text)
    return text.strip()


def tokens_of(words: str) -> list[Token]:
    """
    >>> [token.text for token in tokens_of("At least five !hs, game-forcing")]
    ['at_least', '5', 'H', ',', 'game_forcing']
    """
    found = _PIECE.findall(_plain(words))
    pieces = ["-" if piece[0] == "-" else piece for _, piece in found]
    tokens: list[Token] = []
    last, index = END, 0
    while index < len(pieces):
        piece, is_glued = pieces[index], not found[index][0]
        if piece[0] in "♠♥♦♣":
            pieces[index] = piece[0]
        entry, end = _phrase_at(pieces, index)
        if end == index + 1 and piece in AS_WRITTEN:
            entry = AS_WRITTEN[piece]
        if entry is None and is_glued and (last.sense is Sense.NUMBER or last.text in ("+", "=")):
            entry = AFTER_A_FIGURE.get(piece)
        if piece != "." or last.text not in _ABBREVIATIONS:
            last = Token(*(entry or _not_in_vocabulary(piece)), is_glued, piece)
            tokens.append(last)
        index = end
    return tokens


class Cursor:
    """A place among tokens. Past either end of them it finds END."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else END

    def has_passed(self, senses: Container[Sense]) -> bool:
        return any(token.sense in senses for token in self.tokens[: self.at])

    def next(self) -> Token:
        self.at += 1
        return self.peek(-1)

    def take(self, *texts: str) -> bool:
        """Passes these tokens, if they all come next."""
        for ahead, text in enumerate(texts):
            if self.peek(ahead).text != text:
                return False
        self.at += len(texts)
        return True

    def take_a(self, *senses: Sense) -> Token | None:
        """Passes the next token, if it has one of these senses."""
        return self.next() if self.peek().sense in senses else None
