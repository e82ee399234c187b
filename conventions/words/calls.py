"""Tells 3♥, the call, from 3♥, the three hearts."""

from conventions.call import SUIT_BY_LETTER, Call
from conventions.words.figures import Figure
from conventions.words.points import UNITS
from conventions.words.spoken import Spoken
from conventions.words.tokens import Cursor, Token
from conventions.words.vocabulary import Sense

_NAMING_CALLS = frozenset([Sense.BEFORE_CALL, Sense.IF, Sense.ELSE, Sense.ELSEWHERE])
_STEERING = frozenset([Sense.TRANSFER, Sense.PASSABLE, Sense.ASKS])
_CONVENTIONS = frozenset([Sense.TRANSFER, Sense.ARTIFICIAL, Sense.ASKS, Sense.UNKNOWN])
_NAMED_BY_CALLS = frozenset(["bid", "preempt", "splinter", "spl", "cue", "to_play", "relay"])
_BESIDE_LOW_LENGTHS = frozenset(
    [Sense.MARK, Sense.WITH, Sense.AND, Sense.NOT, Sense.NUMBER, Sense.SUIT, Sense.SUPPORT, *UNITS]
)


def may_be_a_call(figure: Figure, before: Token, cursor: Cursor, spoken: Spoken) -> bool:
    """Whether the bare number and the suit that have just been passed may be a call."""
    suit, after, level = cursor.peek(-1), cursor.peek(), figure.low
    is_plural = suit.written[0] in "♠♥♦♣" and len(suit.written) > 1
    if is_plural or not 1 <= level <= 7:
        return False
    if level == 1 or before.sense in _NAMING_CALLS or after.sense is Sense.AFTER_CALL:
        return True
    if after.text in ("=", ":"):
        return True
    is_among_lengths = (
        before.sense is Sense.SUIT or {before.sense, after.sense} <= _BESIDE_LOW_LENGTHS
    )
    if level == 2 and not is_among_lengths:
        return True  # As in "strong 2♣".
    strain = SUIT_BY_LETTER.get(suit.text)
    if spoken.call and strain is not None and Call.bid(level, strain) < spoken.call:
        return False
    is_later = before.text in (",", ";", ".")
    is_game = level == 4 and suit.text in ("S", "H", "M")
    return (
        before.sense in _STEERING
        or after.text in _NAMED_BY_CALLS
        or (is_game and before.sense in (Sense.INVITING, Sense.QUALITY))
        or (is_later and level < 4 and cursor.has_passed(_CONVENTIONS))  # "Lebensohl, 3♣"
        or (is_later and after.sense is Sense.SUIT)  # "20-21; 4♦ hearts"
        or (is_later and is_game and after.sense in (Sense.MINIMUM, Sense.VALUES))
    )
