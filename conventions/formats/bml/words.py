"""Reads the calls that BML's authors give in words: `cueLow`, `3new`, `2N+`, `1C-(any)-P`."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from conventions.call import SUIT_BY_LETTER, Call, Strain
from conventions.tables.outline import Parts, row_parts
from conventions.tables.patterns import Head, Pattern, Term, Variable, plain_calls, read_head
from conventions.tables.relative import INVITATION, WORDS, Relative
from conventions.tables.syntax import WrittenRow

_LONGEST = 200  # Of the calls that start a row.


@dataclass(frozen=True)
class Worded(Relative):
    """A call in words, in its author's sense, which may not be that of notes."""

    typed: str = field(default="", compare=False)
    level: int = 0  # As in `3new`.
    strain: Strain = None  # Of the words `strain` and `strain at any level`.
    only: tuple[Term, ...] = ()  # Of the word `described`: the calls of `(2C Landy)`.

    @property
    def is_wide(self) -> bool:
        """Whether it takes whatever calls are left, and so says little of any."""
        return self.word in ("any", "bid", "suit", "other", "other bid", "higher")


# By their letters alone, so that `newSuit`, `new-suit` and `New suit` are one.
_WORDS = {word.replace(" ", ""): word for word in WORDS if word != INVITATION} | {
    spelling: word
    for word, spellings in {
        "any": "anything anycall all interference",
        "bid": "anybid bids",
        "suit": "anysuit suits overcall overcalls anyovercall suitbid nx",
        "other": "other others otherbid otherbids anyother allother allothers else rest .. ... …",
        "higher": "higher higherbid higherbids",
        "new suit": "new newsuits anynewsuit othersuit unbid unbidsuit nonjump simpleovercall",
        "fourth suit": "fourthsuit 4thsuit",
        "jump": "jump jumps anyjump",
        "jump new suit": "jumpshift jumpnew newjump newsuitjump jumpovercall",
        "raise": "singleraise simpleraise support",
        "jump raise": "jumpsupport doubleraise",
        "cue": "cuebid",
        "jump cue": "jumpcuebid",
        "low cue": "cuelow cuelo cuelower lowcue lowercue",
        "high cue": "cuehi cuehigh cuehigher highcue highercue",
        "last cue": "cueover cueresp cueresponder cuerho",
        "original": "original",
        "completion": "complete completion accept",
        "major": "major majors",
        "minor": "minor minors",
        "notrump": "nt notrumps cheapestnt cheapestnotrump",
        "jump notrump": "jumpnt",
    }.items()
    for spelling in spellings.split()
}
# Our own `any` or `others` is for bids: authors give a double a row, or do not think of it.
_FOR_US = {"any": "bid", "other": "other bid", "suit": "cheapest suit"}
_AT_A_LEVEL = dict.fromkeys(("other", "suit"), "new suit") | dict.fromkeys(("any", "bid"), "bid")
_HYPHEN = re.compile(r"(?i)\b(jump|new|non|double|cue(?=-bid)|[1-7])-(?=[a-z]{3})")
_SEPARATOR = re.compile(r"(?<!\s)\s*[-;][-;\s]*")
_OTHER_GROUP = re.compile(r"([1-7])([CDHSN]{0,4})(?:other|O)([Mm])")
_OPEN_ENDED = re.compile(r"(.+?) ?(?:\+|(?:and|or) (?:higher|above|up))")
_GAP = re.compile(r": +|  +")
_FIRST_WORD = re.compile(r"([(\d.…]\S*) *")  # Unless it could start a sentence.
_DESCRIBED = re.compile(r"(\S{0,100}?)\(([^\s()]+) +([^()]{1,100})\) *(?:= *)?")


def _exact(text: str) -> tuple[Term, ...]:
    head = read_head(text)
    return head.patterns[0].terms if head and len(head.patterns) == 1 else ()


def _from(text: str, typed: str) -> tuple[Term, ...]:
    """The terms of `2N+`, `3x+` or `!h+`, given without the plus."""
    if text.upper() in SUIT_BY_LETTER:
        strain = SUIT_BY_LETTER[text.upper()]
        return (Worded("strain at any level", typed=typed, strain=strain),)
    match _exact(text):
        case [Call(is_bid=True) as lowest]:
            return (Worded("bid", lowest, typed=typed),)
        case [Variable(level, "X" | "Y" | "Z")]:
            return (Worded("bid", Call.bid(level, SUIT_BY_LETTER["C"]), typed=typed),)
    return ()


def _terms(typed: str, ours: bool) -> tuple[Term, ...]:
    """What one alternative stands for. It is empty if that is not known."""
    letters = typed.lower().replace(" ", "")
    if exact := _exact(typed):
        return exact
    if letters in ("next", "step", "nextstep"):
        return _exact("1step")
    if typed in ("oM", "om"):
        return (Worded("other major" if typed == "oM" else "other minor", typed=typed),)
    if found := _OTHER_GROUP.fullmatch(typed):
        level, strains, group = found.groups()
        return (*_exact(level + strains), *_exact(f"{level}o{group}"))
    if found := _OPEN_ENDED.fullmatch(typed):
        return _from(found[1], typed)
    if word := _WORDS.get(letters):
        return (Worded(_FOR_US.get(word, word) if ours else word, typed=typed),)
    if letters[:1] in tuple("1234567") and (word := _WORDS.get(letters[1:])):
        is_fixed = "jump" in word or word in ("game", "slam", "higher")
        at_level = Worded(_AT_A_LEVEL.get(word, word), typed=typed, level=int(letters[0]))
        return () if is_fixed else (at_level,)
    head = read_head(typed, in_words=True)  # With a range, as in notes: `suit up to 2S`.
    term = head.patterns[0].terms[0] if head else None
    if isinstance(term, Relative) and term.word != INVITATION:
        return (Worded(term.word, term.lowest, term.highest, typed),)
    return ()


def _pattern(text: str, has_suit_marks: bool) -> Pattern | None:
    if (head := read_head(text)) and not (has_suit_marks and text[0] in "dD"):
        return head.patterns[0]
    bare = text.rstrip("!*")
    ours = not (bare.startswith("(") and bare.endswith(")"))
    parts = [part.strip() for part in re.split("[/,]", bare if ours else bare[1:-1])]
    terms: list[Term] = []
    for part in parts:
        if len(part) == 1 and part.isdigit():
            part += parts[-1][1:]  # `2/3H`
        if has_suit_marks and part.upper() in SUIT_BY_LETTER:
            terms.append(Worded("strain", typed=bare, strain=SUIT_BY_LETTER[part.upper()]))
        elif found := _terms(part, ours):
            terms += found
        else:
            return None
    return Pattern(tuple(dict.fromkeys(terms)), ours, alert=bare != text)


@lru_cache(maxsize=1024)
def _head(calls: str) -> Head | None:
    if not 0 < len(calls) <= _LONGEST:
        return None
    texts = _SEPARATOR.split(_HYPHEN.sub(r"\1", plain_calls(calls)))
    terminated = len(texts) > 1 and not texts[-1]
    # Only a mark tells a bare `!d` from a double.
    has_suit_marks = len(texts) == 1 and calls[0] in "!♣♦♥♠"
    patterns = [_pattern(text, has_suit_marks) for text in texts[: -1 if terminated else None]]
    found = tuple(pattern for pattern in patterns if pattern)
    return Head(found, terminated) if len(found) == len(patterns) else None


def _described(text: str) -> Parts | None:
    """How `(2C both majors) rare` divides. The words in the brackets start its meaning."""
    found = _DESCRIBED.match(text)
    head = _head(f"{found[1]}({found[2]})") if found else None
    if found is None or head is None or head.patterns[-1].is_general:
        return None
    *before, last = head.patterns
    term = Worded("described", typed=f"{found[2]} {found[3]}", only=last.terms)
    head = Head((*before, last._replace(terms=(term,))), terminated=False)
    return Parts(text[: found.end(3) + 1], head, False, found.start(3))


def word_of(row: WrittenRow) -> Worded | None:
    """The word for the row's last call, if it has one."""
    return next((term for term in row.patterns[-1].terms if isinstance(term, Worded)), None)


def is_described(pattern: Pattern) -> bool:
    return isinstance(term := pattern.terms[0], Worded) and bool(term.only)


def worded_parts(text: str, heads_rows: bool) -> Parts | None:
    """How a line divides if its calls are in words. `heads_rows` is whether rows stand below it.

    Without `=`, a word such as "new" more often starts a sentence, so the row needs another sign.
    """
    calls, equals, meaning = text.partition("=")
    if (head := _head(calls.rstrip())) and (equals or heads_rows or head.terminated):
        return Parts(calls.rstrip(), head, bool(equals), len(text) - len(meaning.lstrip()))
    gap = _GAP.search(text, 0, _LONGEST)
    if gap and (head := _head(text[: gap.start()])):
        return Parts(text[: gap.start()], head, False, gap.end())
    first = _FIRST_WORD.match(text)
    if first and (head := _head(first[1])):
        return Parts(first[1], head, False, first.end())
    return _described(text) if heads_rows or equals else None


def heading_in_words(text: str) -> Parts | None:
    """How `1H - (overcall) -` or `2N+ = natural` divides: rows that nobody would take for prose.

    In `2C - cue` the dash only sets off the meaning.
    """
    calls, equals, _ = text.partition("=")
    if not (equals or calls.endswith((")", "-", ";"))) or not _head(calls.rstrip()):
        return None
    return worded_parts(text, heads_rows=True)


def is_in_bml_words(row: WrittenRow) -> bool:
    """Whether notes could not be trusted to read the row's calls as they were typed."""
    if row.is_general:
        return any(isinstance(term, Worded) for each in row.patterns for term in each.terms)
    return bool(row.patterns) and row_parts(row.text).head is None


def with_floor(pattern: Pattern, lowest: Call | None) -> Pattern:
    """The pattern, with its `higher` starting at this bid."""
    terms = [
        replace(term, lowest=lowest) if isinstance(term, Worded) and term.word == "higher" else term
        for term in pattern.terms
    ]
    return pattern._replace(terms=tuple(terms))
