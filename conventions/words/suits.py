"""Reads what is said of one suit: "5+♥", "6-card suit", "♠5+", "short in ♣".

It also tells 3♥, the call, from 3♥, the three hearts.
"""

from conventions.call import SUIT_BY_LETTER, Call
from conventions.words.figures import LONGEST_SUIT, Figure, limit_after, read_figure
from conventions.words.lengths import length_facts, stated_length
from conventions.words.points import UNITS
from conventions.words.spoken import Spoken
from conventions.words.term import SUPPORTED, UNNAMED, Term
from conventions.words.tokens import Cursor, Token
from conventions.words.vocabulary import Sense

_MOST_CARDS = {"void": 0, "singleton": 1, "stiff": 1}
_SHORT = 2  # For some, a doubleton is short.
_ASKING_FOR_IT = frozenset(["stayman", "stay", "puppet", "checkback", "cb", "relay"])
_NAMING_CALLS = frozenset(
    [Sense.BEFORE_CALL, Sense.IF, Sense.CIRCUMSTANCE, Sense.ELSE, Sense.ELSEWHERE]
)
_STEERING = frozenset([Sense.TRANSFER, Sense.PASSABLE, Sense.ASKS])
_CONVENTIONS = frozenset([Sense.TRANSFER, Sense.ARTIFICIAL, Sense.ASKS, Sense.UNKNOWN])
_NAMED_BY_CALLS = frozenset(["bid", "preempt", "splinter", "spl", "cue", "to_play", "relay"])
_BESIDE_LOW_LENGTHS = frozenset(
    [Sense.MARK, Sense.WITH, Sense.AND, Sense.NOT, Sense.NUMBER, Sense.SUIT, Sense.SUPPORT, *UNITS]
)


def read_suits(cursor: Cursor) -> str:
    """Passes a suit, or a choice such as "♥/♠"."""
    names = [cursor.next().text]
    while cursor.peek().text in ("/", "or") and cursor.peek(1).sense is Sense.SUIT:
        if cursor.peek().text == "or" and cursor.peek(2).sense is not Sense.MARK:
            break  # In "5♥ or ♠ support", another hand begins.
        cursor.next()
        names.append(cursor.next().text)
    return "/".join(names)


def _cards(cursor: Cursor, is_surely_cards: bool) -> str | None:
    """Passes the unit of a length, such as "card heart suit", and gives its suit."""
    start = cursor.at
    if cursor.take("good_suit"):
        return UNNAMED
    cursor.take_a(Sense.QUALITY)
    has_cards = cursor.take_a(Sense.CARDS) is not None
    after_cards = cursor.at
    if has_cards or (is_surely_cards and cursor.peek().text in ("in", "of")):
        _ = cursor.take("in") or cursor.take("of")
        _ = cursor.take("the") or cursor.take("a")
        cursor.take("side")
    if cursor.peek().sense is Sense.SUIT:
        suit = read_suits(cursor)
        if not cursor.take("support"):
            cursor.take("suit")
        return suit
    if cursor.take_a(Sense.OWN_SUIT):
        return UNNAMED
    if cursor.take_a(Sense.SUPPORT):
        return SUPPORTED
    # "7 cards in the minors" are not of one suit.
    is_of_one = has_cards and cursor.peek().sense is not Sense.TWO_SUITS
    cursor.at = after_cards if is_of_one else start
    return UNNAMED if is_of_one else None


def _pass_other_lengths(cursor: Cursor) -> None:
    """Passes the rest of 5♠332, 4♥-333 or 5♥(332)."""
    start, is_glued = cursor.at, cursor.peek().is_glued
    is_bracketed = not cursor.take("-") and cursor.take("(")
    digits = cursor.next().text
    is_rest = len(digits) > 1 and set(digits) <= set("1234") and "1" not in digits[:-1]
    is_whole = cursor.take(")") if is_bracketed else cursor.peek().text not in ("-", "+")
    if not (is_glued and is_rest and is_whole):
        cursor.at = start


def _may_be_a_call(figure: Figure, before: Token, cursor: Cursor, spoken: Spoken) -> bool:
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


def _is_bid_high(suit: str, call: Call | None) -> bool:
    return (
        call is not None and call.level > 3 and call.suit is not None and call.suit.letter == suit
    )


def read_length(figure: Figure, before: Token, cursor: Cursor, spoken: Spoken) -> Term | None:
    """Passes the suit that follows a figure, if one does. `before` came before the figure."""
    start, first = cursor.at, cursor.peek()
    # "5♠ and 5 of a minor" and "4+ in a minor" count cards, where "5 of a minor" is a contract.
    is_second = before.sense is Sense.AND and cursor.peek(-3).sense is Sense.SUIT
    is_open = figure.limit is not None and first.text == "in"
    is_surely_cards = 3 <= figure.low <= figure.high <= 6 and (is_second or is_open)
    if (suit := _cards(cursor, is_surely_cards)) is None:
        return None
    is_one_word = cursor.at == start + 1 and first.sense is Sense.SUIT
    if is_one_word and figure.is_bare and _may_be_a_call(figure, before, cursor, spoken):
        return Term(Sense.CALL)
    figure, after = limit_after(cursor, figure), cursor.peek()
    _pass_other_lengths(cursor)
    is_unclear = (
        figure.descends
        # "Max 3♠" and "3♠ max" may be a maximum with three, or at most three.
        or figure.limit is Sense.MAXIMUM
        or (figure.is_bare and after.sense is Sense.MAXIMUM)
        or (figure.is_bare and figure.low == 1)
        or after.text in _ASKING_FOR_IT
        or (figure.limit is Sense.UNDER and figure.is_range)
        or (first.sense is Sense.QUALITY and figure.span()[0] == 0)
    )
    # "8+ ♦ transfer" and "6+ ♥ raise" may give points.
    is_apart = not first.is_glued and first.sense in (Sense.SUIT, Sense.SUPPORT)
    is_raise = (
        Sense.SUPPORT in (cursor.peek(-1).sense, after.sense) or after.sense is Sense.TRANSFER
    )
    is_preempt = after.sense is Sense.MARK and _is_bid_high(suit, spoken.call)
    is_high = figure.high > 5 if is_raise else figure.high == LONGEST_SUIT and not is_preempt
    may_be_points = is_apart and is_high
    # In French, "5-7H" is points.
    if may_be_points or (first.written == "H" and figure.high > (5 if figure.is_range else 7)):
        return Term(Sense.NUMBER, figure=figure)
    if is_unclear:
        return Term(Sense.SHAPE)
    return Term(Sense.LENGTH, suit, stated_length(suit, figure, spoken), figure)


def read_suit_then_length(cursor: Cursor, spoken: Spoken) -> Term | None:
    """Passes "♠5+". After a space, a higher figure may be points."""
    start, suit, is_glued = cursor.at, cursor.next().text, cursor.peek().is_glued
    figure = read_figure(cursor) if cursor.peek().sense is Sense.NUMBER else None
    after = cursor.peek()
    is_whole = after.text in ("", ",", ";") or (
        after.sense is Sense.SUIT and cursor.peek(1).sense is Sense.NUMBER and not after.is_glued
    )
    if figure and is_whole and not figure.descends and figure.high <= (6 if is_glued else 5):
        is_plain = is_glued or not figure.is_bare
        if is_plain and not (figure.is_bare and figure.low == 1):
            return Term(Sense.LENGTH, suit, stated_length(suit, figure, spoken), figure)
    cursor.at = start
    return None


def read_shortness(cursor: Cursor, spoken: Spoken) -> Term | None:
    """Passes "short in ♥" or "♣ void"."""
    start = cursor.at
    if word := cursor.take_a(Sense.SHORT):
        cursor.take("in")
        suit = read_suits(cursor) if cursor.peek().sense is Sense.SUIT else ""
    else:
        suit, word = read_suits(cursor), cursor.take_a(Sense.SHORT)
    # "A short club" is an opening, which may well be long.
    is_opening = suit in ("C", "D", "m", "minor") and not (spoken.call and spoken.call.level != 1)
    is_alone = cursor.peek().sense not in (Sense.SUIT, Sense.SUPPORT, Sense.OR)
    is_choice = "/" in (cursor.peek().text, cursor.peek(start - cursor.at - 1).text)
    if not (word and suit and is_alone) or is_choice or (is_opening and word.text == "short"):
        cursor.at = start
        return None
    names = word.text.split("_")[::2]  # Two, in "singleton or void".
    most = max(_MOST_CARDS.get(name, _SHORT) for name in names)
    return Term(Sense.SHAPE, facts=length_facts(suit, 0, most, spoken))
