"""Turns an auction that is told in words into calls: "We open 1♦ and they overcall 1♠"."""

import re
from itertools import pairwise
from typing import NamedTuple

from conventions.formats.markdown.calls import mentions, written

_LEVELS = ("one", "two", "three")
_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}[.)]) ")
_SPELT_OUT = re.compile(
    r"(?ai)(^\W*|\b(?:the|to|after|against|over|our|their|of|open(?:s|ed|ing)?|weak|strong) )"
    r"(one|two|three)[ -](?:(no[ -]?trumps?|nt)|(club|diamond|heart|spade)s?)\b"
)
_OF_A_GROUP = re.compile(r"(?ai)\b(one|two|three|[1-3])s? (?:of|in) (?:a|either) (major|minor)\b")
_GROUP_OPENED = re.compile(
    r"(?ai)\b(to|after|over|against|opposite|open(?:s|ed)?) ((?:an?|our|their|the|partner's) )?"
    r"(major|minor)(?:[- ]suit)?(?:(?= opening)|(?<=open a .....)|(?<=opens a .....))"
)
_THEIR_WEAK_TWO = re.compile(
    r"(?ai)\b((?:their|against|vs\.?|versus|they open|defen[cs]es? to) (?:an? )?weak) "
    r"(?:two|2)(?:'?s|[- ]bids?)?(?=$|[:,]| \(| opening)"
)
_STRONG_CLUB = re.compile(
    r"(?ai)\b((?:to|after|against|vs\.?|over) (?:(?:a|the|our|their) )?(?:strong|precision|polish))"
    r" club(?=$|[:,]| \(| opening)"
)
_THEIR_MULTI = re.compile(
    r"(?ai)\b((?:against|vs\.?|defen[cs]es? to|(?:they|opponents|opps) open) "
    r"(?:(?:a|the|their) )?multi)(?=$|:)"
)
_DESCRIBED = re.compile(r"\(([1-7]\S{1,4}|X|[Dd]bl)(?: ?[=:,]| [-–]|) ([^\W\d][^()]{0,60})\)")

_CALL = r"[1-7](?:NT|[♣♦♥♠Mm])(?:/[1-7](?:NT|[♣♦♥♠Mm]))*"
_STYLE = r"weak|strong|mini|natural|artificial|multi|precision|polish|\d\d?[-–]\d\d"
_PARTS = {
    "we": r"(?P<who>we|i|you|(?:my |our |your )?partner|opener|responder)(?: has| have)?",
    "they": r"(?P<who>they|(?:the |an )?(?:opponents?|opps|next hand)|[lr]ho)(?: has| have)?",
    "a": rf"(?:(?:a|an|the) )?(?:(?:{_STYLE}) )?",
    "our": rf"(?:(?:our|my|partner['’]s|the|a) )?(?:(?:{_STYLE}) )?",
    "their": rf"(?:(?:their|an opposing|the|a) )?(?:(?:{_STYLE}) )?",
    "bid": r"(?:open(?:s|ed)?|(?:re)?bids?|respond(?:s|ed)?|overcall(?:s|ed)?|(?:raise|jump)s? to"
    r"|(?:comes? in|intervenes?|interferes?|competes?) with)(?: with)?",
    "kind": r"(?:(?:take-?out|penalty|direct) )?",
    "call": rf"(?P<call>{_CALL})",
    "first": rf"(?P<first>{_CALL})(?: opening(?: bid)?)?",
}
_DOUBLES = r"(?:double[sd]?|makes? a {kind}double(?: of)?)"
_OVERCALLS = r"(?:overcall(?:s|ed)?|(?:comes? in|intervenes?|interferes?) over)"
# Each with the calls that it stands for. The longer of two that start alike comes first.
_CLAUSES = [
    (re.compile(rf"(?<![\w(/-]){clause.format(**_PARTS)}(?![\w/-])", re.IGNORECASE), calls)
    for clause, calls in [
        ("{they} " + _OVERCALLS + " {our}{first} with {a}{call}", "{first}-({call})"),
        ("{they} {bid} {a}{call} (?:over|after) {our}{first}", "{first}-({call})"),
        ("{they} " + _DOUBLES + " {our}{first}", "{first}-(X)"),
        ("{they} {bid} {a}{call}", "({call})"),
        ("{they} " + _DOUBLES, "(X)"),
        ("{they} redouble[sd]?", "(XX)"),
        ("{they} pass(?:es|ed)?", "(P)"),
        ("{we} " + _OVERCALLS + " {their}{first} with {a}{call}", "({first})-{call}"),
        ("{we} overcalls? {a}{call} (?:over|after) {their}{first}", "({first})-{call}"),
        ("{we} " + _DOUBLES + " {their}{first}", "({first})-X"),
        ("{we} {bid} {a}{call}", "{call}"),
        ("{we} " + _DOUBLES, "X"),
        ("{we} redouble[sd]?", "XX"),
        ("{we} pass(?:es|ed)?", "P"),
        ("their {a}{first} (?:(?:is|gets) )?doubled", "({first})-X"),
        ("{our}{first} (?:(?:is|gets|has been) )?doubled", "{first}-(X)"),
        ("{our}{first} (?:is|gets) overcalled (?:with|by) {a}{call}", "{first}-({call})"),
        ("(?:an?|their) {kind}double of (?=our|partner){our}{first}", "{first}-(X)"),
        ("their {kind}double of {our}{first}", "{first}-(X)"),
        ("(?:our|partner['’]s) {kind}double of {their}{first}", "({first})-X"),
        ("a {kind}double of (?=their|an opp){their}{first}", "({first})-X"),
        ("(?<=ing to )a {kind}double of {their}{first}", "({first})-X"),
        ("(?:an?|their) {call} overcall (?:of|over) (?=our){our}{first}", "{first}-({call})"),
        ("(?:our|partner['’]s) {call} overcall (?:of|over) {their}{first}", "({first})-{call}"),
        ("their {call} overcall", "({call})"),
        ("their {kind}double", "(X)"),
        ("(?:our|partner['’]s) {kind}double", "X"),
        ("(?:our|partner['’]s) {call} overcall", "{call}"),
        ("(?:(?<=after )|(?<=over ))an? {call} overcall", "({call})"),
        ("(?:(?<=after )|(?<=over ))(?:an? )?{kind}double", "(X)"),
    ]
]
# These only follow another clause.
_SEQUELS = [
    (re.compile(rf"{clause.format(**_PARTS)}(?![\w/-])", re.IGNORECASE), calls)
    for clause, calls in [
        ("{a}{call} (?:response|reply|rebid)", "{call}"),
        ("{a}{call} overcall", "({call})"),
        ("an? {kind}double", "(X)"),
    ]
]
_IN_CALLS = re.compile(rf"\(?{_CALL}\)?(?:-\(?(?:{_CALL}|XX?|Pass)\)?)*(?: opening)?")
_LINK = re.compile(r"(?i)[,;:]? (?:(?:and|then|if|when|but|[-–—]) ){0,2}")
_BEFORE = re.compile(r"(?i)\b(?:if|when(?:ever)?|once|after|over|against|vs\.?) $")
_AFTER = re.compile(
    r"(?i)(?: for (?:penalt\w+|take-?out))?(?:,? (?:showing|for|as) (?P<shown>[\w -]+)"
    r"| \((?P<remark>[^()]*)\))?(?: in \S+ seat| by a passed hand)?"
    r"(?:,? (?:then|(?:we|i|you|responder|opener) (?:play|bid|use)s?)"
    r"(?: as follows| th\w+(?: following)?)?)?\W*"
)
_NOT_DIRECT = re.compile(r"(?i)balanc(?:ing|e\b)|re-?open|protect|fourth|4th|pass-? ?out|sandwich")
_SEATS = {"i": 0, "you": 0, "lho": 1, "partner": 2, "rho": 3}


class Story(NamedTuple):
    before: str  # The words that lead up to it.
    calls: str
    after: str
    styles: str  # Such as the "weak" of "a weak 2♥".
    sense: str  # What its last call is said to show.
    is_whole: bool  # Whether it says that its first call is the opening.
    goes_on: bool  # Whether its first call follows an auction that it does not give.

    def __str__(self) -> str:
        return f"{self.before}after {self.styles} {self.calls}{self.after}".replace("  ", " ")


def _level(word: str) -> str:
    return word if word.isdigit() else str(_LEVELS.index(word.lower()) + 1)


def _group(word: str) -> str:
    return "M" if word.lower() == "major" else "m"


def in_figures(text: str) -> str:
    """The words, less a heading's number, with figures for the calls that they spell out.

    >>> in_figures("2.1 Responses to one of a major")
    'Responses to 1M'
    """
    text = _NUMBERING.sub("", text)
    text = re.sub(r"\b([Ww]eak) 2['’]?s\b", r"\1 twos", text)
    text = _STRONG_CLUB.sub(r"\1 1♣", _THEIR_MULTI.sub(r"\1 2♦", text))
    text = _SPELT_OUT.sub(lambda m: m[1] + _level(m[2]) + ("NT" if m[3] else m[4][0].upper()), text)
    text = _OF_A_GROUP.sub(lambda m: _level(m[1]) + _group(m[2]), text)
    text = _GROUP_OPENED.sub(lambda m: f"{m[1]} {m[2] or ''}1{_group(m[3])}", text)
    return _THEIR_WEAK_TWO.sub(r"\1 2♦/2♥/2♠", text)


def described_call(text: str, is_contested: bool) -> tuple[str, str]:
    """The words with `(2NT)` for `(2NT = minors)`, and what that call shows.

    Only a dash, or a heading about competition, tells it from a remark on a call of ours.
    """
    found = _DESCRIBED.search(text)
    if found is None or not (is_contested or text[: found.start()].rstrip().endswith(("-", "–"))):
        return text, ""
    bare = f"{text[: found.start()]}({found[1]}){text[found.end() :]}"
    is_joined = any(each.start < found.start() < each.end for each in mentions(bare))
    return (bare, found[2]) if is_joined else (text, "")


def _uniform(text: str) -> str:
    """The words, with each call spelt in one way."""
    # The verb of "they double 2♣" would pass for a call.
    text = re.sub(r"(?i)\b(they|we|i|you|opponents|opps) double (?=[1-7])", r"\1 doubles ", text)
    for calls, start, end in reversed(list(mentions(text))):
        text = text[:start] + written(calls) + text[end:]
    return re.sub(r"(?<=[♣♦♥♠])(?:,? or|,) (?=[1-7][♣♦♥♠](?![-/]))", "/", text)


def _clauses_from(text: str, at: int, is_sequel: bool) -> list[tuple[re.Match[str], str]]:
    for clause, calls in _CLAUSES + _SEQUELS * is_sequel:
        if found := clause.match(text, at):
            return [(found, calls.format(**found.groupdict())), *_linked(text, found.end())]
    return []


def _linked(text: str, at: int) -> list[tuple[re.Match[str], str]]:
    link = _LINK.match(text, at)
    return _clauses_from(text, link.end(), is_sequel=True) if link else []


def _clauses(text: str) -> list[tuple[re.Match[str], str]]:
    """The first run of clauses, each with its calls. It may start with calls in figures."""
    starts = [found.start() for clause, _ in _CLAUSES if (found := clause.search(text))]
    given = _IN_CALLS.search(text, 0, min(starts, default=len(text)))
    if given and (later := _linked(text, given.end())):
        return [(given, given[0].removesuffix(" opening")), *later]
    return _clauses_from(text, min(starts), is_sequel=False) if starts else []


def _skips_a_player(clauses: list[re.Match[str]]) -> bool:
    """Whether it is such as "partner opens and LHO doubles", with passes that it does not tell."""
    seats = [_SEATS.get((each.groupdict().get("who") or "-").lower()) for each in clauses]
    return any(
        one is not None and other is not None and (other - one) % 4 in (0, 3)
        for one, other in pairwise(seats)
    )


def read_story(text: str) -> Story | None:
    """The auction that these words tell, if nothing after it could change it.

    >>> str(read_story("When they overcall our 1NT with 2♥:"))
    'after 1NT-(2♥):'
    """
    text = _uniform(text)
    run = _clauses(text)
    if not run or _NOT_DIRECT.search(text) or _skips_a_player([clause for clause, _ in run]):
        return None
    (first, opening), (last, _) = run[0], run[-1]
    before, rest = text[: first.start()], _AFTER.fullmatch(text, last.end())
    is_whole = bool(re.search(r"(?i)\bopen(?:s|ed|ing)?\b", first[0]))
    calls = "-".join(calls for _, calls in run)
    if calls.startswith("(") and any(each.re in dict(_SEQUELS) for each, _ in run):
        return None  # After their opening, "a double" could be either side's.
    if re.search(r"(?i)(?:their|opponents?['’]s?|against) $", before) and calls[0] != "(":
        return None
    if rest is None or any(mentions(before)) or (is_whole and "-" not in calls):
        return None
    sense = rest["shown"] or rest["remark"] or ""
    return Story(
        _BEFORE.sub("", before),
        calls,
        rest[0],
        " ".join(re.findall(rf"(?i)\b(?:{_STYLE})\b", text[first.start() : last.end()])),
        sense if calls.endswith(")") else "",
        is_whole,
        goes_on=not (is_whole or "-" in opening or first.re is _IN_CALLS),
    )
