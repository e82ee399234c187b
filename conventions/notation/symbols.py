"""The many ways to write a suit symbol."""

import re

from conventions.call import SUITS

SUIT_BY_MARK = {mark: suit for suit in SUITS for mark in (suit.letter, suit.symbol)}
SUIT_WORD = "(?:spade|heart|diamond|club)s?"

_LOOKALIKES = str.maketrans("♤♡♢♧❤", "♠♥♦♣♥")
_EMOJI_STYLE = re.compile("(?<=[♠♥♦♣])[\ufe0e\ufe0f]+")
_SHORTCODE = re.compile(f":({SUIT_WORD}):", re.IGNORECASE | re.ASCII)
# A plural or a holding may follow, but no other word. After a word, "!S" starts a sentence.
_BANG = re.compile(
    r"(?:!(?=[shdc])|(?<![a-wyz]{2})!)([shdcSHDC])(?=(?:s|[AKQJTx0-9]*)(?![^\W\d_]))"
)


def symbol_of(match: re.Match[str]) -> str:
    """The symbol of the suit that the match's first group names."""
    return SUIT_BY_MARK[match[1][0].upper()].symbol


def plain_symbols(text: str) -> str:
    """Turn emoji, outlines and `:spades:` into ♠♥♦♣. `!s` is left, since `!` can be an alert."""
    return _SHORTCODE.sub(symbol_of, _EMOJI_STYLE.sub("", text.translate(_LOOKALIKES)))


def with_symbols(text: str) -> str:
    """Write every suit in running prose as ♠♥♦♣.

    >>> with_symbols("4!hs and the !SA? Good!So 2:clubs:")
    '4♥s and the ♠A? Good!So 2♣'
    """
    if text.isascii() and "!" not in text and ":" not in text:
        return text
    return _BANG.sub(symbol_of, plain_symbols(text))
