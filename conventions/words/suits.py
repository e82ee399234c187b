"""Reads what is said of one suit: "5+♥", "6-card suit", "♠5+", "short in ♣"."""

from conventions.words.calls import may_be_a_call
from conventions.words.figures import LONGEST_SUIT, Figure, limit_after, read_figure
from conventions.words.lengths import length_facts, stated_length
from conventions.words.spoken import Spoken
from conventions.words.term import SUPPORTED, UNNAMED, Term
from conventions.words.tokens import Cursor, Token
from conventions.words.vocabulary import Sense

_MOST_CARDS = {"void": 0, "singleton": 1, "stiff": 1}
_SHORT = 2  # For some, a doubleton is short.
_ASKING_FOR_IT = frozenset(["stayman", "stay", "puppet", "checkback", "cb", "relay"])


def read_suits(cursor: Cursor) -> str:
    """Passes a suit, or a choice such as "♥/♠"."""
    names = [cursor.next().text]
    while cursor.peek().text in ("/", "or") and cursor.peek(1).sense is Sense.SUIT:
        if cursor.peek().text == "or" and cursor.peek(2).sense is not Sense.MARK:
            break  # In "5♥ or ♠ support", another hand begins.
        cursor.next()
        names.append(cursor.next().text)
    return "/".join(names)


def _cards(cursor: Cursor) -> str | None:
    """Passes the unit of a length, such as "card heart suit", and gives its suit."""
    start = cursor.at
    cursor.take_a(Sense.QUALITY)
    has_cards = cursor.take_a(Sense.CARDS) is not None
    after_cards = cursor.at
    if has_cards:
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
    cursor.at = after_cards if has_cards else start
    return UNNAMED if has_cards else None


def _pass_other_lengths(cursor: Cursor) -> None:
    """Passes the rest of 5♠332, 4♥-333 or 5♥(332)."""
    start, is_glued = cursor.at, cursor.peek().is_glued
    is_bracketed = not cursor.take("-") and cursor.take("(")
    digits = cursor.next().text
    is_rest = len(digits) > 1 and set(digits) <= set("1234") and "1" not in digits[:-1]
    is_whole = cursor.take(")") if is_bracketed else cursor.peek().text not in ("-", "+")
    if not (is_glued and is_rest and is_whole):
        cursor.at = start


def read_length(figure: Figure, before: Token, cursor: Cursor, spoken: Spoken) -> Term | None:
    """Passes the suit that follows a figure, if one does. `before` came before the figure."""
    start, first = cursor.at, cursor.peek()
    if (suit := _cards(cursor)) is None:
        return None
    is_one_word = cursor.at == start + 1 and first.sense is Sense.SUIT
    if is_one_word and figure.is_bare and may_be_a_call(figure, before, cursor, spoken):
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
    may_be_points = is_apart and (figure.high == LONGEST_SUIT or (figure.high > 5 and is_raise))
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
    most = _MOST_CARDS.get(word.text, _SHORT)
    return Term(Sense.SHAPE, facts=length_facts(suit, 0, most, spoken))
