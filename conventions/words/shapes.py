"""Reads whole shapes, such as `3=5=1=4` and `5-3-3-2`, and two-suiters, such as `5-4 majors`."""

from contextlib import suppress
from functools import lru_cache

from conventions.errors import BridgeError
from conventions.notation.shapes import read_shapes
from conventions.words.facts import NO_LIMIT, Bound, Facts, one_of, surely, within
from conventions.words.figures import LONGEST_SUIT, Figure
from conventions.words.lengths import length_facts
from conventions.words.spoken import Spoken
from conventions.words.term import Term
from conventions.words.tokens import Cursor
from conventions.words.vocabulary import Sense

_MOST_TOKENS = 11  # As in (4-1)-(5-3).
_SHORTEST_OF_TWO = 4  # 5-3 is more likely a fit than a two-suiter.


@lru_cache(maxsize=1 << 10)
def _shape_facts(text: str, is_in_suit_order: bool) -> Facts:
    """Without =, lengths are in suit order only if nothing else explains their order."""
    lengths = [digit for digit in text if digit.isdigit()]
    pattern = sorted(lengths, reverse=True)
    if "=" in text or (is_in_suit_order and lengths not in (pattern, pattern[::-1])):
        with suppress(BridgeError):
            exact = [surely(Bound(f"shape {shape}")) for shape in read_shapes(text)]
            if facts := one_of(exact):
                return facts
    return surely(Bound(f"shape {''.join(pattern)}"))


def _one_shape(cursor: Cursor, spoken: Spoken) -> Term | None:
    """Passes four lengths that add up to 13, if they come next."""
    text, digits, count = "", "", 0
    while len(digits) < 4 and count < _MOST_TOKENS:
        token = cursor.peek(count)
        is_part = token.sense is Sense.NUMBER or token.text in ("-", "=", "(", ")")
        if not is_part or (count and not token.is_glued):
            return None
        digits += token.text if token.sense is Sense.NUMBER else ""
        text += token.text
        count += 1
    if text.count("(") > text.count(")") and cursor.peek(count).text == ")":
        text, count = f"{text})", count + 1
    is_range = "-" in text and any(len(part) > 1 and part.isdigit() for part in text.split("-"))
    if len(digits) != 4 or sum(map(int, digits)) != 13 or is_range:
        return None
    if text.count("(") != text.count(")") or ("-" in text and text.count("-") < 2):
        return None
    if text[0] + text[-1] == "()" and cursor.peek(-1).sense in (Sense.SUIT, Sense.CARDS):
        return None  # In "4+♦ (4432)" it is the exception.
    cursor.at += count
    if cursor.peek().is_glued and cursor.take("+"):
        return Term(Sense.SHAPE)
    return Term(Sense.SHAPE, facts=_shape_facts(text, not spoken.letters))


def read_shape(cursor: Cursor, spoken: Spoken) -> Term | None:
    """Passes a shape, or a list such as "4414, 4405 or 3415" that has its clauses to itself."""
    # In "6♥, 4441 or 5440" the list is of three hands.
    starts_list = cursor.peek(-1).text in ("", ",", ";", ":") and not cursor.has_passed(
        [Sense.SUIT, Sense.CARDS, Sense.BALANCED]
    )
    if (first := _one_shape(cursor, spoken)) is None or not starts_list:
        return first
    after_first, shapes = cursor.at, [first.facts]
    while cursor.peek().text in (",", "or"):
        cursor.take(",")
        is_last = cursor.take("or")
        if (shape := _one_shape(cursor, spoken)) is None:
            break
        shapes.append(shape.facts)
        if is_last and len(shapes) > 2 and cursor.peek().text in ("", ",", ";", ".", "("):
            return Term(Sense.SHAPE, facts=one_of(shapes))
    cursor.at = after_first
    return first


def two_lengths(figure: Figure) -> tuple[int, int] | None:
    """The longer and the shorter, if the figure may be those of two suits: 5-4, 5/5 or 64."""
    numbers = figure.numbers
    if len(numbers) == 1 and figure.low == figure.high >= 10 * _SHORTEST_OF_TWO:
        numbers = divmod(numbers[0], 10)
    elif len(numbers) == 4 and figure.is_range and figure.low == min(numbers):  # 5-4 or 6-5.
        pairs = numbers[:2], numbers[2:]
        if figure.high > LONGEST_SUIT or any(b > a + 1 for a, b in pairs):
            return None
        numbers = min(map(max, pairs)), figure.low
    elif {figure.low, figure.high} - set(numbers):  # 6(5)-4 promises only its least.
        numbers = tuple(figure.low for _ in numbers)
    if len(numbers) != 2 or max(numbers) > LONGEST_SUIT or sum(numbers) > 13:
        return None
    return max(numbers), min(numbers)


def _two_suits(cursor: Cursor) -> tuple[str, ...]:
    """Passes "in the majors" or "♥ and a minor"."""
    start = cursor.at
    cursor.take("in")
    cursor.take("the")
    if both := cursor.take_a(Sense.TWO_SUITS):
        return tuple(both.text)
    if first := cursor.take_a(Sense.SUIT):
        _ = cursor.take("+") or cursor.take("-") or cursor.take_a(Sense.AND)
        cursor.take("a")
        if (second := cursor.take_a(Sense.SUIT)) and cursor.peek().text not in ("/", "or"):
            return first.text, second.text
    cursor.at = start
    return ()


def read_two_suiter(cursor: Cursor, figure: Figure, named: str, spoken: Spoken) -> Term | None:
    """Reads what follows a figure such as 5-4. Either suit may be the longer.

    `named` is the pair of suits that came just before it, if any did.
    """
    if (lengths := two_lengths(figure)) is None:
        return None
    suits = _two_suits(cursor) or tuple(named)
    if not suits and len(figure.numbers) > 1 and not figure.descends:
        return None
    longer, shorter = lengths
    is_floor = figure.limit not in (Sense.AT_MOST, Sense.UNDER)  # "Maximum 5-5" is a maximum.
    is_fit = cursor.peek().sense in (Sense.SUPPORT, Sense.CARDS, Sense.SUIT, Sense.OWN_SUIT)
    if shorter < _SHORTEST_OF_TWO or figure.is_rough or not is_floor or is_fit:
        return Term(Sense.SHAPE)
    facts = tuple(fact for suit in suits for fact in length_facts(suit, shorter, NO_LIMIT, spoken))
    if longer > shorter and suits and set(suits) <= set("SHDC") and suits[0] != suits[1]:
        facts += one_of([within(suit, longer) for suit in suits])
    elif not suits and longer > _SHORTEST_OF_TWO:
        facts += within("length", longer)
    return Term(Sense.SHAPE, facts=facts)
