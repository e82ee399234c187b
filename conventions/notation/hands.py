"""Reads one hand, with or without suit labels."""

import re
from collections.abc import Sequence

from conventions.call import SUITS
from conventions.errors import Illegal, Unreadable
from conventions.hand import Hand
from conventions.notation.links import handviewer_fields
from conventions.notation.shapes import looks_like_shape
from conventions.notation.symbols import SUIT_BY_MARK, SUIT_WORD, symbol_of
from conventions.notation.text import ANY_CASE, MAX_LENGTH, quoted, read_with

# Each language's king, queen and jack.
_HONOURS = {"English": "KQJ", "French": "RDV", "Dutch": "HVB", "German": "KDB", "Polish": "KDW"}
_NATIONAL = set("".join(_HONOURS.values()))
_VOID = "∅"
_GAP = r"[-\s.,;:/|]"
_SEAT = re.compile(
    r"\A\s*(?:(?:north|east|south|west)\b:?[ ]*\n?|[NEW]:|S:(?=\S*\.)(?![^:]*[HDC]))", ANY_CASE
)
_SEVERAL = "it holds {} hands; give just one"
_NO_LABEL = "“D” and “H” could be suits or honours; use ♠♥♦♣, or write the honours as A, K, Q and J"


def _groups(text: str) -> list[str]:
    return [group for group in re.split(_GAP, text) if group]


def _is_one_suit(text: str) -> bool:
    """Whether any gaps in the text can be taken to part cards: `Q-T-8`, `AK T 3`."""
    groups = _groups(text)
    if len(groups) < 2:
        return True
    cards = list("".join(groups))
    spaced = groups == cards or ("T" in groups and len(groups) <= 3)
    return spaced and cards == sorted(cards, key="AKRHQDVJBWT98765432X".find)


def _only_run(parts: list[str], count: int) -> list[str] | None:
    """So many parts in a row that hold every card, if only one such run exists."""
    filled = [index for index, part in enumerate(parts) if part.strip()]
    starts = range(max(0, filled[-1] + 1 - count), min(filled[0], len(parts) - count) + 1)
    return parts[starts[0] : starts[0] + count] if len(starts) == 1 else None


def _in_order(text: str, count: int = 4) -> list[str]:
    """Split unlabelled suits at the strongest separator that gives the right number."""
    if not _groups(text):
        raise Unreadable("it has no cards")
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == count:
        return lines
    # The end of the last line is not a void in clubs.
    found = _only_run(text.split("\n"), count)
    if found and (found[-1] or text.endswith("\n\n")):
        return found
    text = text.strip()
    if text.count(".") != count - 1:
        text = text.removesuffix(".")
    for separator in (r"\.", r"[,;/|]", r"\t", r"\s{2,}"):
        found = _only_run(re.split(separator, text), count)
        if found and all(map(_is_one_suit, found)):
            return found
    words = re.findall(r"[^\s.,;:/|]+", text)
    has_gap = re.search(r"[.,;/|]\s*[.,;/|]|^[.,;/|]", text)  # It may stand for a void.
    if len(words) == count and not has_gap:
        return words
    dashed = re.sub(r"\s*-\s*", "-", text)
    if not re.search(r"[\s.,;/|]", dashed):
        if len(_groups(dashed)) == count:
            return _groups(dashed)
        for parts in (dashed.split("-"), dashed.replace("---", "--").split("-")):
            if len(parts) == count:
                return parts
    raise _no_four_suits(text, words, 4 - count)


def _no_four_suits(text: str, words: list[str], others: int) -> Unreadable:
    cards = len("".join(_groups(text)))
    if cards in (26, 39, 52):
        return Unreadable(_SEVERAL.format(cards // 13))
    suits = len(_groups(text)) + others
    if 3 in (suits, len(words) + others) and (cards == 13 or others):
        return Unreadable("it shows three suits, so which is void? Write a void as -")
    if suits == 4 or suits == cards:
        return Unreadable("it is not clear where each suit ends; write it as AQ953.K2.T84.J76")
    return Unreadable(f"it has {suits} {'suit' if suits == 1 else 'suits'}, not 4")


def _labelled(text: str, labels: str) -> list[str]:
    """The four holdings, spades first, of a hand whose suits have these labels."""
    parts = re.split(f"([{labels}])", text)
    marks, between = parts[1::2], parts[::2]
    suits = [SUIT_BY_MARK[mark] for mark in marks]
    if len(suits) > 4 and len(suits) % 4 == 0 and suits == suits[:4] * (len(suits) // 4):
        raise Unreadable(_SEVERAL.format(len(suits) // 4))
    for mark in marks:
        if marks.count(mark) > 1:
            twice = f"it names {SUIT_BY_MARK[mark].plural} twice"
            raise Unreadable(_NO_LABEL if mark in "DH" else twice)
    inner = [part for part in between[1:-1] if _groups(part)]
    # In "♠ AK32♥ Q543♦ J6543♣" only the spacing shows that labels follow their cards.
    hugs_next = bool(inner) and all(part[0].isspace() and part[-1].isalnum() for part in inner)
    labels_follow = not _groups(between[-1]) and (bool(_groups(between[0])) or hugs_next)
    if _groups(between[0]) and not labels_follow:
        raise Unreadable(f"{quoted(between[0], 20)} has no suit label")
    holdings = between[:-1] if labels_follow else between[1:]
    if marks == ["♠", "♣"] and not labels_follow:  # A paste from the web lost the red symbols.
        return [*_in_order(holdings[0].rstrip(" \t").rstrip(".,;/|"), 3), holdings[1]]
    if len(marks) < 4 and not all(map(_is_one_suit, holdings)):
        raise Unreadable("some suits have no label; label all four, or none")
    # Among labels that stand apart, the D of "S AKD32 H 5432 C 5432" may be a queen.
    gaps = [part[:1] if labels_follow else part[-1:] for part in between[1:-1]]
    joined = [gap.isalnum() for gap in gaps]
    for mark, is_joined in zip(marks if labels_follow else marks[1:], joined, strict=False):
        if mark in "DH" and is_joined and any(gap.isspace() or gap == "." for gap in gaps):
            raise Unreadable(_NO_LABEL)
    by_suit = dict(zip(suits, holdings, strict=True))
    if len(by_suit) < len(suits):
        raise Unreadable("it names a suit twice")
    return [by_suit.get(suit, "") for suit in SUITS]


def _hand_of(suits: Sequence[str]) -> Hand:
    """The hand, if every language that has its honour letters agrees on it."""
    holdings = ["".join(_groups(suit)).replace("X", "x") for suit in suits]
    holdings = ["" if holding == _VOID else holding for holding in holdings]
    if any(_VOID in holding for holding in holdings):
        raise Unreadable("a void suit has cards")
    letters = _NATIONAL.intersection("".join(holdings))
    readings: dict[Hand, str] = {}
    objections = []
    for language, honours in _HONOURS.items():
        if letters <= set(honours):
            english = str.maketrans(honours, "KQJ")
            try:
                hand = Hand(tuple(holding.translate(english) for holding in holdings))
                readings.setdefault(hand, language)
            except Illegal as objection:
                objections.append(objection)
    if len(readings) > 1:
        languages = " and ".join(readings.values())
        raise Unreadable(f"its honours differ in {languages}; write them as A, K, Q and J")
    if readings:
        return next(iter(readings))
    if objections:
        raise objections[0]
    foreign = min(letters - set("KQJ"))
    raise Unreadable(f"“{foreign}” is not a card in the language of the other honours")


def _read(text: str) -> Hand:
    fields = handviewer_fields(text)
    if fields is not None:
        hands = [fields[seat] for seat in "nesw" if fields.get(seat, "").strip("shdcSHDC")]
        if len(hands) != 1:
            raise Unreadable(_SEVERAL.format(len(hands)) if hands else "the diagram has no hand")
        text = hands[0]
    if looks_like_shape(text):
        raise Unreadable("it is a shape, not a hand; give the cards, as in AQ953.K2.T84.J76")
    text = re.sub("!([shdc])", symbol_of, _SEAT.sub("", text), flags=ANY_CASE)
    text = re.sub(rf"\b({SUIT_WORD})\b", symbol_of, text, flags=ANY_CASE)
    text = re.sub(r"\b\d\d? ?(?:hcp|points|pts)\b", "", text, flags=ANY_CASE)
    text = re.sub(r"void|none", _VOID, text, flags=ANY_CASE)
    text = re.sub(r"[()\[\]]", "", text.rstrip("!?")).replace("10", "T")
    stray = re.search(rf"(?!{_GAP})[^2-9AKQJTXRDVHBWSC♠♥♦♣{_VOID}]", text, ANY_CASE)
    if stray:
        raise Unreadable(f"{quoted(stray[0])} is not a card")
    text = text.upper()
    if re.search("[♠♥♦♣]", text):
        return _hand_of(_labelled(text, "♠♥♦♣"))
    if re.search("[SC]", text):  # No language has an honour S or C.
        return _hand_of(_labelled(text, "SHDC"))
    return _hand_of(_in_order(text))


def read_hand(text: str) -> Hand:
    """A hand in any spelling.

    >>> str(read_hand("♠Q-10-8-7-6 ♥AKxxx ♦— ♣J 10 5"))
    'QT876.AKxxx..JT5'
    """
    if len(text) <= MAX_LENGTH:
        try:  # Most hands come as S.H.D.C, thousands at a time.
            return Hand(tuple(text.rstrip().split(".")))
        except Illegal:
            pass
    return read_with(_read, text)
