"""Small pieces of English that several packages need."""

from collections.abc import Sequence

_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
]


def ordinal(number: int, *, in_figures: bool = False) -> str:
    """A place in an order, in letters as far as the twelfth.

    >>> ordinal(3), ordinal(13), ordinal(21)
    ('third', '13th', '21st')
    """
    if number <= len(_ORDINALS) and not in_figures:
        return _ORDINALS[number - 1]
    if 4 <= number <= 20:
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """The items as a list in a sentence.

    >>> listed(["high", "middle", "equal"])
    'high, middle and equal'
    """
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """The text as the middle of a sentence. A word in capitals, such as HCP, stays as it is."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def continuing(text: str) -> str:
    """The text as the later part of a sentence. Other first words may be names, such as Stayman."""
    plain = text.split(" ")[0] in ("A", "An", "Any", "Both", "No", "The")
    return text[0].lower() + text[1:] if plain else text


def alternatives(meanings: Sequence[str]) -> str:
    """Several meanings of one call, as one text.

    >>> alternatives(["Weak", "A strong raise", "Stayman"])
    'Weak; or a strong raise; or Stayman'
    """
    return "; or ".join([*meanings[:1], *map(continuing, meanings[1:])])


def aside(text: str) -> str:
    """The text in brackets, to follow other words, unless it has brackets of its own.

    >>> "Weak" + aside("6 ♥"), "4♣" + aside("4 controls (super-positive)")
    ('Weak (6 ♥)', '4♣ – 4 controls (super-positive)')
    """
    return f" – {text}" if "(" in text else f" ({text})"


def counted(figures: int | str, noun: str) -> str:
    """The figures with their noun, singular or plural.

    >>> counted("1", "control"), counted("1–2", "control")
    ('1 control', '1–2 controls')
    """
    return f"{figures} {noun}" if str(figures) == "1" else f"{figures} {noun}s"


def span(low: int, high: int | None) -> str:
    """A range of numbers, which may have no upper end.

    >>> span(5, 5), span(5, 7), span(5, None)
    ('5', '5–7', '5+')
    """
    if high is None:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"
