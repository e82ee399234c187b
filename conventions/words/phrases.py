"""The commonest phrases, as a club player takes them: "both majors", "transfer to hearts".

These are guesses, to deal hands and suggest calls by. No promise or mark may depend on them.
"""

import re
from collections.abc import Container, Sequence

from conventions.auction import Turn
from conventions.call import CALL, MAJORS, MINORS, SUITS, Suit
from conventions.words.naturalness import (
    ANY_NAME,
    Nature,
    Said,
    is_transfer,
    named_in,
    names_a_convention,
    nature_of,
    says_natural,
    suits_in,
)

COMING_IN = "hcp 9-15"  # For a convention that is a side's first call, once the other has opened.

_READ = 200  # Characters.
_KINDS = {"major": MAJORS, "minor": MINORS}
_COMPLETES = re.compile(r"(?<!super.)\b(?:complet\w+|accept\w*|forced|obligatory)\b")
_SEVERAL_HANDS = re.compile(r"\n|\b(?:either|one of)\b|(?:[,;] ?| )/ |[,;] or\b")
# A clause with one of these does not say that the player holds the suits that it names.
_NOT_HELD = re.compile(
    r"\b(?:no|not|den[iy]\w*|without|ask\w*|may\w*|can|could|if|possibl\w+|stop\w*|short\w*"
    r"|singleton|void|spl\w*|cue\w*|control\w*|values|toleran\w+|support|fit|pick|choice"
    r"|prefer\w*|for [2-7])\b|\?"
)
_OR = re.compile(r"\bor\b(?! (?:more|better|longer))|/")
_NO_MAJOR = re.compile(r"\b(?:no|denies(?: a)?|neither) majors?\b")
_STAYMAN = re.compile(r"(?:(?:simple|normal|standard|ordinary) )?stayman\.?")
_AND = r" ?(?:and|\+|&) ?"
_TWO_SUITS = re.compile(rf"(?:{ANY_NAME}){_AND}(?:{ANY_NAME})")
_WITH_A_SUIT = re.compile(rf"\b(?:with|long|two in|\d\d\+) (?:{ANY_NAME})")
_WITH_ANOTHER = re.compile(rf"({ANY_NAME}|major){_AND}(?:an? )?(major|minor|another|other)\b")
_ONE_OF_A_KIND = re.compile(r"\b(?:long|(?:one|single).?suite[rd]|weak two)\b.*\b(major|minor)\b")
_ONE_SUITER = re.compile(r"\b(?:one|single).?suite[rd]\b|\b(?:a|one|any) long suit\b")
_OTHER_SUITS = re.compile(r"\b(?:majors|minors|(?:one|two|three|single).?suite[rd])\b")
_MORE_CONVENTIONS = re.compile(
    r"\b(?:blackwood|rkcb?|key.?cards?|ogust|jacoby|unusual|ghestem|as(?:p|t|pt)ro|capp?ell?ett?i"
    r"|flannery|namyats|roudy|nmf|xyz|4sfg|super.?accept\w*)\b"
)


def lowered(meaning: str) -> str:
    """As much of it as a guess goes by, in lower case."""
    return meaning[:_READ].strip().lower()


def _clauses(meaning: str) -> list[str]:
    return [clause.strip() for clause in re.split("[,;:\n]", lowered(meaning))]


def _held(meaning: str) -> str:
    """The clauses that say what is surely held. There are none where the words list hands."""
    if _SEVERAL_HANDS.search(lowered(meaning)) or completes(meaning):
        return ""
    return ", ".join(c for c in _clauses(meaning) if not (_NOT_HELD.search(c) or _OR.search(c)))


def completes(meaning: str) -> bool:
    """Whether the call only does as partner asks."""
    return bool(_COMPLETES.search(_clauses(meaning)[0])) and not _NOT_HELD.match(lowered(meaning))


def only_relays(meaning: str) -> bool:
    """Whether the words say no more than that partner is to go on."""
    return lowered(meaning) in ("(r)", "relay", "waiting")


def is_stayman(meaning: str) -> bool:
    """The plain kind, which has a four-card major."""
    return any(_STAYMAN.fullmatch(clause) for clause in _clauses(meaning))


def _suits_held(held: str, turn: Turn) -> Sequence[Suit]:
    pair = _TWO_SUITS.search(held)
    if pair:
        return named_in(pair[0])
    return suits_in(held, turn.call) or named_in(" ".join(_WITH_A_SUIT.findall(held)))


def _one_of(suits: Sequence[Suit], length: int) -> str:
    return " or ".join(f"{suit.letter} {length}+" for suit in suits)


def _with_another(first: str, second: str) -> str:
    suits = _KINDS.get(first) or named_in(first)
    others = _KINDS.get(second) or SUITS
    if rest := [suit for suit in others if suit not in suits]:
        return f"{_one_of(suits, 5)}, {_one_of(rest, 4)}"
    return ""


def _least_length(suits: Sequence[Suit], held: str, sequence: Sequence[Turn]) -> int:
    call, ours = sequence[-1]
    if len(suits) > 1:
        return 4 if call.rank < CALL["2N"].rank else 5
    if re.search(r"\b(?:long|weak.two|texas)\b", held):
        return 6
    side = [turn.call for turn in sequence if turn.ours == ours]
    if call.suit in suits:
        return 4 if len(side) > 1 else 5
    if len(side) > 1 and side[0].suit is None and suits[0] in MINORS:
        return 6
    return 4 if is_transfer(held) and call.is_bid and call.level == 1 else 5


def shape_in(sequence: Sequence[Turn], meaning: str, counted: Container[Suit] = ()) -> str:
    """A condition's text for the call that ends the sequence, or "" if no phrase gives a shape.

    It leaves out the suits that are `counted` already.

    >>> shape_in([Turn(CALL["2D"])], "weak, one long major")
    'S 6+ or H 6+'
    """
    held = _held(meaning)
    if match := _WITH_ANOTHER.search(held):
        return _with_another(match[1], match[2])
    if suits := _suits_held(held, sequence[-1]):
        length = _least_length(suits, held, sequence)
        lengths = [f"{suit.letter} {length}+" for suit in suits if suit not in counted]
        return ", ".join(lengths + ["unbalanced"] * (len(lengths) > 1))
    if match := _ONE_OF_A_KIND.search(held):
        return _one_of(_KINDS[match[1]], 6)
    if _ONE_SUITER.search(held):
        return "length 6+"
    if is_stayman(held):
        return "S 4 or H 4"
    is_denial = any(
        _NO_MAJOR.match(clause) and not _OR.search(clause) for clause in _clauses(meaning)
    )
    return "S 0-3, H 0-3" if is_denial and not _SEVERAL_HANDS.search(lowered(meaning)) else ""


def _speaks_of_others(meaning: str, suit: Suit) -> bool:
    """Whether the words are about other suits than this, even if they do not say which."""
    words = ", ".join(clause for clause in _clauses(meaning) if not _NOT_HELD.search(clause))
    kinds = (kind for kind, suits in _KINDS.items() if suit not in suits)
    is_about_others = (
        named_in(words) or _OTHER_SUITS.search(words) or any(k in words for k in kinds)
    )
    return bool(is_about_others) and suit not in named_in(words)


def is_conventional(sequence: Sequence[Turn], said: Said) -> bool:
    """Whether the call that ends the sequence is alerted, or names a convention or other suits."""
    turn, meaning = sequence[-1], said.meaning
    if said.alert or completes(meaning):
        return said.alert
    if _SEVERAL_HANDS.search(lowered(meaning)) and names_a_convention(_clauses(meaning)[0]):
        return True  # Even if one of its hands has the suit.
    suit, suits = turn.call.suit, _suits_held(_held(meaning), turn)
    if says_natural(meaning, suit) or list(suits) == [suit]:
        return False
    if _MORE_CONVENTIONS.search(lowered(meaning)):
        return True
    if suit is None:
        return turn.call != CALL["3N"] and (names_a_convention(meaning) or len(suits) > 1)
    if nature_of(sequence, said) is Nature.ARTIFICIAL:
        return True
    is_rebid = any(each.ours == turn.ours and each.call.suit == suit for each in sequence[:-1])
    return not is_rebid and suit not in suits and _speaks_of_others(meaning, suit)
