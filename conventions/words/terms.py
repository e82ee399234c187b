"""Joins each figure to its unit: points, cards of a suit, something else, or a call."""

from conventions.words.facts import FORCING, GAME_FORCING, Bound, surely, within
from conventions.words.figures import LIMITS, LONGEST_SUIT, Figure, read_figure
from conventions.words.points import UNITS, is_surely_points, read_points
from conventions.words.shapes import read_shape, read_two_suiter
from conventions.words.spoken import Spoken
from conventions.words.suits import read_length, read_shortness, read_suit_then_length, read_suits
from conventions.words.term import Term
from conventions.words.tokens import END, Cursor, Token
from conventions.words.vocabulary import Sense

_FACTS_OF_WORDS = {
    Sense.BALANCED: surely(Bound("balanced")),
    Sense.SEMI_BALANCED: within("shortest", 2),
    Sense.UNBALANCED: surely(Bound("not balanced")),
    Sense.FORCING: surely(Bound(FORCING)),
    Sense.GAME_FORCING: surely(Bound(GAME_FORCING), Bound(FORCING)),
}
_BEFORE_FIGURES = frozenset([Sense.NUMBER, Sense.ABOUT, *LIMITS, *UNITS])


_SMALL_WORDS = frozenset(["if", "when", "in", "at", "by", "as", "a", "an", "the"])
_MOST_SMALL_WORDS = 4


def _suits_before(cursor: Cursor) -> str:
    """The two suits of "majors 5-4", or of "majors, 5-4" where they have a clause to themselves."""
    is_apart = cursor.peek(-1).text in (",", ";") and cursor.peek(-3).text in ("", ",", ";")
    pair = cursor.peek(-2 if is_apart else -1)
    return pair.text if pair.sense is Sense.TWO_SUITS else ""


def _is_of_cards(following: Token) -> bool:
    """Whether a high figure before this counts cards, as in "9+ trumps"."""
    return (
        following.sense in (Sense.CARDS, Sense.OWN_SUIT, Sense.TWO_SUITS)
        or following.text in ("trumps", "fit")
        or (following.sense is Sense.SUIT and following.is_glued)
    )


def _with_unit(figure: Figure, before: Token, pair: str, cursor: Cursor, spoken: Spoken) -> Term:
    """Reads what follows a figure. `before` and `pair` are what came before it."""
    if unit := cursor.take_a(*UNITS):
        return read_points(figure, unit.sense, cursor)
    if cursor.take_a(Sense.OTHER_UNIT) or (figure.high < 3 and cursor.take_a(Sense.STOPPER)):
        return Term(Sense.COUNT)
    if figure.high <= 7 and figure.is_bare and cursor.take_a(Sense.NOTRUMP):
        return Term(Sense.CALL)
    if term := read_two_suiter(cursor, figure, pair, spoken):
        return term
    if figure.high <= LONGEST_SUIT and (term := read_length(figure, before, cursor, spoken)):
        return term
    if figure.is_bare and figure.low == 2 and before.text in ("weak", "strong", "acol"):
        return Term(Sense.FILLER, "two")
    if is_surely_points(figure, spoken.call) and not _is_of_cards(cursor.peek()):
        return read_points(figure, Sense.HCP, cursor)
    return Term(Sense.NUMBER, figure=figure)


def _figure_term(cursor: Cursor, spoken: Spoken) -> Term | None:
    start, before, pair = cursor.at, cursor.peek(-1), _suits_before(cursor)
    has_minus = (
        before.text == "-" and cursor.peek().is_glued and cursor.peek(-2).sense is Sense.MARK
    )
    if unit := cursor.take_a(*UNITS):  # As in "HCP: 12-14".
        _ = cursor.take(":") or cursor.take("=")
    figure = read_figure(cursor)
    has_own_unit = cursor.peek().sense in (Sense.SUIT, Sense.CARDS, Sense.OTHER_UNIT)
    if figure is None or (unit and has_own_unit):
        cursor.at = start
        return None
    if has_minus:  # "-11" may be at most 11.
        return Term(Sense.NUMBER, figure=figure)
    if unit:
        return read_points(figure, unit.sense, cursor)
    return _with_unit(figure, before, pair, cursor, spoken)


def _describes_a_shape(cursor: Cursor, spoken: Spoken) -> bool:
    """Whether the next word is the strength of a shape, as in "minimum 4441", and no limit."""
    start = cursor.at
    word = cursor.take_a(Sense.MINIMUM, Sense.MAXIMUM, Sense.EXACTLY)
    found = word is not None and read_shape(cursor, spoken) is not None
    cursor.at = start
    return found


def _circumstances(cursor: Cursor) -> Term | None:
    """Passes seats and vulnerabilities, with their small words: "when NV in 1st/2nd seat"."""
    names: list[str] = []
    ahead = 0
    while ahead < _MOST_SMALL_WORDS:
        token = cursor.peek(ahead)
        ahead += 1
        if token.sense is Sense.CIRCUMSTANCE:
            names.append(token.text)
            cursor.at, ahead = cursor.at + ahead, 0
        elif token.text not in _SMALL_WORDS and not (names and token.text in ("/", "or", "and")):
            break
    return Term(Sense.IF, circumstances=frozenset(names)) if names else None


def _next_term(cursor: Cursor, spoken: Spoken) -> Term:
    if term := _circumstances(cursor):
        return term
    token = cursor.peek()
    if token.sense is Sense.NUMBER or token.text == "(":
        term = read_shape(cursor, spoken) or _figure_term(cursor, spoken)
    elif token.sense in _BEFORE_FIGURES and not _describes_a_shape(cursor, spoken):
        term = _figure_term(cursor, spoken)
    elif token.sense in (Sense.SHORT, Sense.SUIT):
        term = read_shortness(cursor, spoken)
        if term is None and token.sense is Sense.SUIT:
            term = read_suit_then_length(cursor, spoken) or Term(Sense.SUIT, read_suits(cursor))
    if term is None:
        cursor.next()
        return Term(token.sense, token.text, _FACTS_OF_WORDS.get(token.sense, ()))
    return term


def terms_of(tokens: list[Token], spoken: Spoken) -> list[Term]:
    cursor, terms = Cursor(tokens), []
    while cursor.peek() is not END:
        terms.append(_next_term(cursor, spoken))
    return terms
