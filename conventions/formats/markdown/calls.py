"""Finds the calls in plain words: those that start a row, and those that a heading names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from conventions.call import Call
from conventions.notation.spellings import TYPED, any_of
from conventions.tables.limits import MAX_DEPTH
from conventions.tables.patterns import Pattern, Term, read_head

Calls = tuple[Pattern, ...]

A_SENTENCE = "read as a sentence; if it is a row, put “:” after the call"

_SUIT_WORD = r"(?:club|diamond|heart|spade)s?"
_NOTRUMP = any_of(word for word in TYPED.notrump if word != "n")
_STRAIN = rf"(?:{_NOTRUMP}|[♣♦♥♠]{{1,4}}|[oO][Mm]|[CDHS]{{1,4}}|[cdhsNnMmXxYyZz])"
# "4 hearts" is a length, but "4 Hearts" and "1 heart" are bids.
_BID = (
    rf"[1-7](?:{_STRAIN}| (?:{_NOTRUMP}|[♣♦♥♠]|(?=[A-Z])(?i:{_SUIT_WORD})))|[12] {_SUIT_WORD}"
    r"|[12] [CDHS]|[1-7] of (?:the|a|our|either) (?:other )?(?:major|minor)"
)
_NON_BID = any_of(word for word in TYPED.non_bids if word not in ("no", "nb", "no bid"))
_ENDS = r"(?:(?![\w+'’#])|(?<=[♣♦♥♠])(?=[A-Z][a-z]))"
_MARK = r"(?:[!*]{1,2}| [!*](?=[ :]|$)| ?\((?:!|\*|A|(?i:alert))\))?"
_CALL = rf"(?:{_BID}|{_NON_BID}){_ENDS}{_MARK}"
_SLASHED = rf"{_CALL}(?: ?/ ?(?:{_CALL}|{_STRAIN}{_ENDS}{_MARK})){{0,12}}"
_LISTED = rf"{_SLASHED}(?:(?:,? or |, ?| & )(?=[1-7]){_SLASHED}){{0,12}}"
_THEIRS = rf"[(\[] ?{_LISTED} ?[)\]](?:/\({_CALL}\)){{0,4}}[!*]?"
_IN_ROW = re.compile(f"{_THEIRS}|{_LISTED}")
_IN_WORDS = re.compile(f"{_THEIRS}|{_SLASHED}")
_START = re.compile(rf"(?<![\w/+=.♣♦♥♠])(?<!\d[-–])(?:{_THEIRS}|{_SLASHED})")
_JOIN = re.compile(r" ?(?:[-=]{1,2}>|[→⇒>]|[-–—−‑]{1,3}|;) ?| |(?<=\))|(?=\()")
_TO_CALL = re.compile(r" ?(?:[-–—;→]{1,3} ?)?\?{1,3}|[-–—;]{1,3}$| [-–—]$")
_SEPARATOR = re.compile(
    r" ?(?:[-=]{1,2}>|[:=⇒→⟹➔➜|]{1,2}|[-–—]{1,2}(?= )|[–—]|(?<![a-z])-(?=[^\W\d])) ?"
)
_AFTER_LENGTH = re.compile(r"$|[,;.+]| ?[(\d]| (?:and|or|with|cards?|suit|support)\b")
_A_DOUBLE = re.compile(r"x (?:for )?(?:penalt|take-?out|t/o\b|neg(?:ative)?\b|support\b)")
_AS_SUBJECT = re.compile(
    r"(?:(?:[a-z]+ ){0,2}(?:is|are|was|were|would|should|will|must|has been|also|applies|remains)"
    r"|(?:[a-z]+ ){1,2}(?:can|may)|and|or|but|through|thru|then|from|as well|instead|here"
    r"|by (?:opener|responder|us|them)|after|over|cards?|etc)\b"
)
_AS_TITLE = re.compile(
    r"(?i)(?:opening(?: bid)?s?|opener|responses?|rebids?|continuations?|overcalls?|structure"
    r"|systems?|sequences?|auctions?|doubled|defen[cs]e)(?: and \w+)?(?: ?\(.{0,60}\))?:?$"
)


class Row(NamedTuple):
    calls: Calls
    meaning: str
    is_set_off: bool = False  # Whether a mark such as `:` parts the calls from the meaning.
    is_open: bool = False  # Whether it ends as `1NT - ?` does, with the next call to come.
    objection: str = ""  # Why it may be no row, though it starts like one.
    as_sequence: "Row | None" = None  # The other reading, if its meaning starts with a call.
    others: tuple[Calls, ...] = ()  # More sequences that it stands for.

    @property
    def is_title(self) -> bool:
        """Whether it is such as "1NT opening"."""
        return not self.is_set_off and bool(_AS_TITLE.match(self.meaning))


class Mention(NamedTuple):
    """Calls among other words."""

    calls: Calls
    start: int
    end: int


def _spelt(word: str) -> str:
    """One call, or the strain that follows a slash, as bid tables spell it."""
    if word.lower() in TYPED.non_bids and word.lower() != "d":
        return TYPED.non_bids[word.lower()].slug
    if group := re.fullmatch(r"(\d) of \w+ (other )?(major|minor)", word):
        return group[1] + "o" * bool(group[2]) + ("M" if group[3] == "major" else "m")
    word = re.sub(f"(?i){_SUIT_WORD}", lambda suit: suit[0][0], word)
    return re.sub(f"{_NOTRUMP}$", "N", word).replace(" ", "")


@lru_cache(maxsize=4096)
def _pattern(text: str) -> Pattern | None:
    bare = re.sub(r"(?i)\((?:a|alert)\)", "!", text)
    words = re.split(r",? or |[/,&]", re.sub(r"[!*()\[\]]", "", bare))
    head = read_head("/".join(_spelt(word.strip()) for word in words))
    if head is None:
        return None
    return Pattern(head.patterns[0].terms, text[0] not in "([", "!" in bare or "*" in bare)


class _Found(NamedTuple):
    pattern: Pattern
    join: str  # What stands between it and the call before.
    end: int


def _run(text: str, start: int, turn: re.Pattern[str]) -> list[_Found]:
    """The calls that follow each other from here."""
    found: list[_Found] = []
    join = ""
    while len(found) < MAX_DEPTH and (call := turn.match(text, start)):
        pattern = _pattern(call[0])
        if pattern is None:
            break
        found.append(_Found(pattern, join, call.end()))
        joined = _JOIN.match(text, call.end())
        if joined is None:
            break
        join, start = joined[0], joined.end()
    return found


def level_of(term: Term) -> int:
    """0 for a pass, a double or a redouble."""
    return 0 if isinstance(term, Call) and not term.is_bid else getattr(term, "level", 0)


def may_be_length(pattern: Pattern) -> bool:
    """Whether it could count cards, as `4♠` and `5M` do."""
    term = pattern.terms[0]
    return level_of(term) >= 3 and not (isinstance(term, Call) and term.suit is None)


def _starts_meaning(text: str, before: _Found, last: _Found) -> bool | None:
    """Whether the last of these calls is the meaning's first word. It is None if it may be."""
    is_tight = " " not in last.join and last.join not in ("→", "⇒", "->", "=>")
    if is_tight or not last.pattern.ours or _TO_CALL.match(text, last.end):
        return False
    is_dash = last.join.strip() in ("-", "–", "—", "--", "−", ";")
    is_last = last.end == len(text)
    if not before.pattern.ours and (before.join or is_last or _SEPARATOR.match(text, last.end)):
        return False
    level, level_before = level_of(last.pattern.terms[0]), level_of(before.pattern.terms[0])
    if may_be_length(last.pattern) and not before.join:
        if _SEPARATOR.match(text, last.end) and level >= level_before:
            return False
        if not is_dash or level < level_before or _AFTER_LENGTH.match(text, last.end):
            return True
        return None
    if _SEPARATOR.match(text, last.end):
        return False
    if not level:
        return not is_last or not before.join
    if before.join.strip() == last.join.strip() and before.join:
        return level < level_before or level > level_before + 2
    if level < level_before or is_dash:
        return level < level_before
    return level > 2 if last.join == " " else None  # An arrow may be a transfer.


def _are_lengths(text: str, found: Sequence[_Found]) -> bool:
    """Whether all but the first of these calls count cards, as in `2♥ 5♥ 6♦, rare`."""
    first, *rest = found
    if len(rest) < 2 or not all(
        each.join == " " and each.pattern.ours and may_be_length(each.pattern) for each in rest
    ):
        return False
    lengths = [level_of(each.pattern.terms[0]) for each in rest]
    if _SEPARATOR.match(text, rest[-1].end) or _TO_CALL.match(text, rest[-1].end):
        return False
    is_leap = lengths[0] > max(level_of(first.pattern.terms[0]) + 1, 4)
    return is_leap and first.pattern.ours and sum(lengths) <= 13


@lru_cache(maxsize=1024)
def read_row(text: str) -> Row | None:
    """The calls that start these plain words, and their meaning.

    >>> row = read_row("1NT - 2♦/♥* ⇒ transfer")
    >>> [str(pattern) for pattern in row.calls], row.calls[-1].alert, row.meaning
    (['1NT', '2♦/2♥'], True, 'transfer')
    """
    found = _run(text, 0, _IN_ROW)
    if not found:
        return None
    if _are_lengths(text, found):
        del found[1:]
    objection, as_sequence = "", None
    while len(found) > 1 and (starts := _starts_meaning(text, *found[-2:])) is not False:
        if starts is None:
            objection = "its second call may be part of the meaning; put “:” before that"
            as_sequence = Row(tuple(each.pattern for each in found), text[found[-1].end :].strip())
        found.pop()
    calls, rest = tuple(each.pattern for each in found), text[found[-1].end :]
    if _TO_CALL.fullmatch(rest.rstrip(":")):
        return Row(calls, "", is_open=True)
    if separator := _SEPARATOR.match(rest):
        reply = _run(rest, separator.end(), _IN_ROW)
        if not calls[-1].ours and len(reply) == 1 and (end := _SEPARATOR.match(rest, reply[0].end)):
            return Row((*calls, reply[0].pattern), rest[end.end() :], True)  # 1♥-(2♥): 2♠ = raise
        return Row(calls, rest[separator.end() :], True, False, objection, as_sequence)
    if (
        re.match(r"[DdRrpx]\b|[Pp]as\b", text)
        and len(calls) == 1
        and rest
        and not _A_DOUBLE.match(text)
    ):
        return None
    meaning = re.sub(r"^\(([^()]*)\)$", r"\1", rest.lstrip(",;. "))
    if re.match(r"[-/)?]|\.\.|…", rest):
        objection = "what follows its first call is not understood"
    elif _AS_SUBJECT.match(meaning):
        objection = A_SENTENCE
    return Row(calls, meaning, objection=objection)


def only_calls(text: str) -> Calls:
    """The calls of a cell that holds nothing else."""
    found = _run(text, 0, _IN_ROW)
    if found and not text[found[-1].end :].strip(" :=-–—;?.¹²³†"):
        return tuple(each.pattern for each in found)
    return ()


def mentions(text: str) -> Iterator[Mention]:
    """Each call or sequence among these words. "Pass" or "double" alone is only a word."""
    at = 0
    while first := _START.search(text, at):
        found = _run(text, first.start(), _IN_WORDS)
        at = found[-1].end if found else first.end()
        if any(level_of(each.pattern.terms[0]) or not each.pattern.ours for each in found):
            yield Mention(tuple(each.pattern for each in found), first.start(), at)


def has_row_within(text: str) -> bool:
    """Whether it is such as "One more, 1♠-3♣: Bergen"."""
    return any(
        0 < start < 60 and len(calls) > 1 and re.match(r" ?[:=⇒] ?\w", text[end : end + 4])
        for calls, start, end in mentions(text[:200])
    )


def written(calls: Calls) -> str:
    return "-".join(map(str, calls))
