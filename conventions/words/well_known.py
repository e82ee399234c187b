"""The usual hand for what every club player knows by name: a splinter, Gerber, "invitational".

These are guesses, to deal hands and suggest calls by. No promise or mark may depend on them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import CALL, DOUBLE, SUITS, Call
from conventions.hand import MAX_HCP
from conventions.sets.cells import Ranges
from conventions.words.naturalness import ANY_NAME, named_in
from conventions.words.phrases import lowered

_OPENING, _TOO_FEW = 12, 5  # HCP. With too few, partner has shown nothing to count on.
_WIDEST_RANGE = 10  # HCP. A wider one has no maximum to speak of.


class Situation(NamedTuple):
    """What is known as one of us calls."""

    sequence: tuple[Turn, ...]  # It ends with the call.
    own: Ranges
    partners: Ranges
    question: str = ""  # The words of partner's last call.

    @property
    def call(self) -> Call:
        return self.sequence[-1].call


_SPLINTER = r"(?<!mini.)(?:splinter|spl)"
_JACOBY = r"(?:jacoby|stenberg)(?! (?:transfer|trf))"
_ACE_ASK = r"blackwood|rkcb?|key.?card ask"
_RAISE = r"(?<!no )(?<!\d.card )(?:raise|support(?! (?:points|double|x))|fit|drury)"
_TAKEOUT = r"take.?out|t/o"
_GAME_FORCE = r"gf|fg|game.?forc\w+|forcing to game"
_STRONG = r"(?:strong|str)(?! suit)"
_WEAK = r"(?:weak|wk|pre|pre-?empt\w*|blocking)(?! suit)"
_INVITES = r"(?:inv(?:ites?|itation(?:al)?)?|limit(?: raise)?)"

# Every row that the words name applies, less any part that is about a suit that is not known.
_SHAPES = (
    (_SPLINTER, "{short} 0-1; {partners} 4+"),
    (r"^(?:singleton|void|shortness|shortage)(?:(?: or |/)(?:singleton|void))?$", "{short} 0-1"),
    (_JACOBY, "{partners} 4+"),
    (_RAISE, "{partners} {support}+"),
    (r"no (?:fit|support)", "not {partners} {support}+"),
    (r"stayman", "not S 6+; not H 6+"),
    (_TAKEOUT, "{doubled} 0-2; length 4-5"),
    (r"penalt(?:y|ies)", "{doubled} 4+"),
    (r"stop(?:per)?", "stopper {stopped}"),
    (r"quant(?:itative)?", "balanced"),
    (r"^pre(?:-?empt\w*)?$", "{opened_high} 7+"),
    (r"^multi(?:.colou?red)?$", "S 6 or H 6"),
    (r"solid (?:\w+ )?major", "(S 7+, top S 3) or (H 7+, top H 3)"),
    (r"gambling(?!.*major)|solid (?:\w+ )?minor", "(D 7+, top D 3) or (C 7+, top C 3)"),
    (r"(?:bad|good) hand, good suit", "top {own} 2+"),
    (r"(?:bad|good) hand, (?:bad|poor) suit", "top {own} 0-1"),
)
# The first row that the words name applies. It has our HCP together, or else the player's own.
_STRENGTHS: tuple[tuple[str, tuple[int, int] | str], ...] = (
    (_SPLINTER, (22, 26)),
    (r"gerber", (31, MAX_HCP)),
    (_ACE_ASK, (29, MAX_HCP)),
    (r"quant\w*.* 7nt?", (35, 36)),
    (r"quant(?:itative)?", (31, 32)),
    (r"ogust", (22, MAX_HCP)),
    (rf"{_INVITES}(?: ?\+| or \w+)", (23, MAX_HCP)),
    (r"limit|drury", (22, 24)),
    (r"slam (?:try|interest|inv\w*)|slammish|s/t", (28, MAX_HCP)),
    (_INVITES, (23, 24)),
    (rf"{_GAME_FORCE}|{_JACOBY}|{_STRONG}", (25, MAX_HCP)),
    (r"choice of games?", (25, 30)),
    (r"(?<!garbage )stayman", (23, MAX_HCP)),
    (rf"{_WEAK}|lebensohl", "hcp 3-8"),
    (r"neg(?:ative)?(?! (?:double|x|free))", "hcp 0-7"),
    (r"const(?:ructive)?", "hcp 7-10"),
    (r"positive", "hcp 8+"),
    (rf"{_TAKEOUT}|penalt(?:y|ies)", (20, MAX_HCP)),
    (r"forcing|f|f1r?", (18, MAX_HCP)),
)
# Likewise for an opening: the bids, the words and the strength.
_OPENINGS = (
    ("1N", _WEAK, "hcp 12-14"),
    ("1[CDHS]", rf"{_STRONG}|precision", "hcp 16+"),
    ("..", r"gambling", "hcp 9-13"),
    ("[2-7].", rf"{_WEAK}|multi|unusual|unt", "hcp 5-10"),
    ("..", _GAME_FORCE, "hcp 19+, hcp 23+ or losers 0-3"),
    ("2[CDHS]", rf"{_STRONG}|acol|benj\w*|playing tricks", "hcp 17+, hcp 22+ or losers 0-4"),
    ("1[CDHS]", "", "hcp 11-21"),
)
# The rest of such a clause is not about what the hand holds.
_HEDGE = re.compile(
    r"\b(?:no(?! fit| support)|no[nt]|den[iy]\w*|without|may\w*|can|could|if|unless|except|else"
    r"|possibl\w+|opposite|after|over|asks?|asking|for(?! take| pen)|with (?=fit|support))\b"
    r"[^,;\n]*"
)
_SHORT_IN = re.compile(rf"{_SPLINTER}(?: in| with)? ({ANY_NAME})")
_STOPPED = re.compile(rf"stop(?:per)? in ({ANY_NAME})|({ANY_NAME}) stop")
_FIGURES = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_FIGURE = rf"\b(?:[0-5]|{'|'.join(_FIGURES)})\b"
_ANSWER = re.compile(
    rf"({_FIGURE}(?:(?: or |/){_FIGURE})?) ?(aces?|kings?|key.?cards?|kcs?)?"
    r"(?:,? (with|and|\+|without|no) (?:the )?(?:trump )?(?:queen|q))?\.?"
)
_END_OF_RANGE = re.compile(r"\b(?:(min|minimum|bad hand)|max|maximum|good hand|super.?accept\w*)\b")


def _affirmed(meaning: str) -> str:
    return _HEDGE.sub("", lowered(meaning))


def _names(pattern: str, words: str) -> bool:
    return not pattern or bool(re.search(rf"\b(?:{pattern})(?!\w)", words))


def _longest(situation: Situation, *players: Ranges) -> str | None:
    """The suit in which they have shown most cards, and at least four: the later bid of equals."""
    bid = [turn.call.suit for turn in situation.sequence if turn.ours]
    latest = {suit: place for place, suit in enumerate(bid)}
    cards = {suit: sum(each.lengths[suit][0] for each in players) for suit in SUITS}
    suit = max(SUITS, key=lambda suit: (cards[suit], latest.get(suit, -1)))
    return suit.letter if any(each.lengths[suit][0] >= 4 for each in players) else None


def _letter(call: Call) -> str | None:
    return None if call.suit is None else call.suit.letter


def _named_by(phrase: re.Pattern[str], words: str) -> str | None:
    match = phrase.search(words)
    return named_in(match[0])[0].letter if match else None


def _suits(situation: Situation, words: str) -> dict[str, object]:
    """What the rows of shapes may speak of."""
    call, partners = situation.call, situation.partners
    bid = _letter(call)
    last_bid = next((each for each, _ in situation.sequence[::-1] if each.is_bid), call)
    held = {suit.letter: partners.lengths[suit][0] for suit in SUITS}
    raised = bid if bid and held[bid] >= 3 else _longest(situation, partners)
    suits = {
        "short": _named_by(_SHORT_IN, words) or bid,
        "stopped": _named_by(_STOPPED, words),
        "doubled": _letter(last_bid) if call == DOUBLE else None,
        "opened_high": bid if len(situation.sequence) == 1 and call > CALL["2N"] else None,
        "partners": raised,
        "support": raised and max(8 - held[raised], 3),
        "own": _longest(situation, situation.own),
    }
    return {name: each for name, each in suits.items() if each}


def _answer(situation: Situation, meaning: str) -> Iterator[str]:
    """Of a reply that only counts aces, kings or key cards."""
    if not (match := _ANSWER.fullmatch(lowered(meaning))):
        return
    counted = match[2] or lowered(situation.question)
    trumps = _longest(situation, situation.own, situation.partners)
    if re.search(r"kc|key", counted):
        number = trumps and f"keycards {trumps}"
    elif re.search(r"\bking", counted):
        number = "kings"
    else:
        number = "aces" if re.search(r"\bace|blackwood|gerber", counted) else None
    if number:
        figures = (_FIGURES.get(each, each) for each in re.findall(_FIGURE, match[1]))
        yield " or ".join(f"{number} {figure}" for figure in figures)
        if match[3] and trumps:
            yield f"{'not ' if match[3] in ('without', 'no') else ''}has {trumps}Q"


def usual_shape(situation: Situation, meaning: str) -> list[str]:
    """A condition's text for each thing, but for points, that the names in a meaning stand for."""
    words = _affirmed(meaning)
    parts = [p for pattern, shape in _SHAPES if _names(pattern, words) for p in shape.split("; ")]
    suits = _suits(situation, words) if parts else {}
    known = (part for part in parts if set(re.findall(r"{(\w+)}", part)) <= suits.keys())
    return [*(part.format_map(suits) for part in known), *_answer(situation, meaning)]


def _counted_on(partners: Ranges) -> int:
    """The HCP that a player takes partner to have, in deciding how high to bid."""
    least, most = partners.hcp
    if most < _OPENING:
        return max(least, most - 2)
    is_wide_opening = least >= _OPENING - 2 and most > _OPENING + 2
    return max(least, _OPENING) if is_wide_opening else least


def _making(together: tuple[int, int], situation: Situation) -> str:
    """A player who is too limited for that total is at the top of their range."""
    if (counted := _counted_on(situation.partners)) < _TOO_FEW or together[1] < counted:
        return ""
    least, most = together
    needed = min(least - counted, situation.own.hcp[1] - 1)
    return f"hcp {max(needed, 0)}" + ("+" if most == MAX_HCP else f"-{most - counted}")


def end_of_range(own: Ranges, meaning: str) -> str:
    """A condition's text for the minimum or maximum that a meaning speaks of, or ""."""
    ends = {bool(match[1]) for match in _END_OF_RANGE.finditer(_affirmed(meaning))}
    least, most = own.hcp
    if len(ends) != 1 or most - least > _WIDEST_RANGE:
        return ""
    middle = (least + most) // 2
    return f"hcp 0-{middle}" if ends.pop() else f"hcp {middle + 1}+"


def usual_points(situation: Situation, meaning: str) -> str:
    """A condition's text for the strength that the words or the call suggest, or ""."""
    call, words, earlier = situation.call, _affirmed(meaning), situation.sequence[:-1]
    if not earlier:
        rows = (row for row in _OPENINGS if re.fullmatch(row[0], call.slug))
        return next((points for _, pattern, points in rows if _names(pattern, words)), "")
    if end := end_of_range(situation.own, meaning):
        return end
    if call == CALL["3N"] and words in ("to play", "t/p"):
        return _making((25, 30), situation)
    points = next((points for pattern, points in _STRENGTHS if _names(pattern, words)), "")
    if not isinstance(points, str):
        return _making(points, situation)
    # Of a player who has shown values, or who doubles, "weak" and "negative" mean something else.
    return points if call.is_bid and situation.own.hcp[0] < _TOO_FEW else ""
