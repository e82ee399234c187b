"""What a heading, or a line that leads into a table, says about the auction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from conventions.auction import Vulnerability
from conventions.formats.markdown.calls import Calls, Mention, may_be_length, mentions, only_calls
from conventions.formats.markdown.phrases import described_call, in_figures, read_story
from conventions.system import ANYWHERE, Scope


class Role(Enum):
    """Whose calls the table holds."""

    OPENER = auto()
    RESPONDER = auto()
    RESPONDER_AGAIN = auto()
    EITHER_AGAIN = auto()


@dataclass(frozen=True)
class Cue:
    text: str = ""
    sequences: tuple[Calls, ...] = ()  # The auctions that it names, which are alternatives.
    wording: str = ""  # Its words, less those auctions.
    role: Role | None = None
    scope: Scope = ANYWHERE
    styles: dict[str, str] = field(default_factory=dict)  # Such as the range of a 1NT.
    is_opening: bool = False
    is_later_call: bool = False  # Whether it calls its call a response or a rebid.
    is_after: bool = False  # Whether it says that the rows come after its auction.
    is_against: bool = False  # Whether the opponents made its first call.
    is_over: bool = False  # "Over 1NT" does not say whose call that is.
    is_contested: bool = False
    is_told: bool = False  # Whether its auction is in words, as in "If they double".
    is_whole: bool = False  # Whether those words start from the opening.
    goes_on: bool = False  # Whether they start after an auction that they do not give.
    has_topic: bool = False  # Whether it has words that are not known to leave the auction alone.
    topic_leads: bool = False  # Whether such words come before its call, as in "Jacoby 2NT".
    objection: str = ""  # Why no table can be placed by it.
    condition: str = ""  # As that, but it holds for the headings below it too.

    @property
    def is_conditional(self) -> bool:
        return bool(self.is_contested or self.condition or self.scope != ANYWHERE)

    @property
    def is_neutral(self) -> bool:
        """Whether it leaves the auction as it was, as "Responses" does."""
        says_more = self.sequences or self.has_topic or self.is_opening or self.styles
        return not (says_more or self.is_conditional or self.objection)


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})(?!\w)", re.IGNORECASE)


_AFTER = _words(
    r"after|following|opposite|facing|continu\w+|developments?|follow[- ]?ups?|responses|responding"
    r"|replies|answers|rebids|efter|etter|nach|après|dopo|po|na|svar|antworten|réponses|odpowiedzi"
)
_OPENING = _words(
    r"open(?:s|ed|ings?)?|öppning\w*|åpning\w*|åbning\w*|eröffnung\w*|ouvertures?|otwarci[ae]"
)
_FILLER = _words(
    rf"{_AFTER.pattern}|{_OPENING.pattern}"
    r"|(?:open|respond|advanc)er(?:['’]?s)?|partner(?:['’]?s)?|re-?bids?"
    r"|respon(?:se|ds?)|reply|answer|bid(?:s|ding)?|calls?|the|an?|our|we|my|to|of|by|in|on|at|for"
    r"|with|and|or|is|are|as|then|now|next|first|second|initial|further|later|subsequent|direct"
    r"|follows?|these|this|here|below|use|play|has|have|can|may|possible|options|structure|scheme"
    r"|systems?|tables?|summary|overview|notes?|description|meanings?|details|general|basic|main"
    r"|sequences?|auctions?|agreements?|actions?|steps|list|all|other|over|natural|hcp|points"
    r"|(?:one|two|three|[1-4])[- ]level|level|uncontested|constructive|shows?|describes?|hand"
    r"|what|how|do(?:es)?|choose|choices?|from|available|standard|normal|usual|agreed|you|your"
)
_UNCONTESTED = _words(
    r"(?:without|no|with no) (?:interference|competition|intervention)|non-?competitive"
    r"|(?:by an? )?(?:un|non-?)passed hand|double (?:negative|jumps?|raises?|fit)"
    r"|(?:to|for) the defen[cs]e|(?:direct|immediate) (?:seat|position)"
)
_AGAINST = _words(
    r"against|vs|versus|defen[cs]es?|defending|their|they open|opponents?|opps|mot|gegen"
    r"|rho opens|opposing|overcalling|overcalls (?:of|over|after)(?! our)"
)
_CONTESTED = _words(
    r"compet\w+|contested|interfer\w+|interven\w+|overcall\w*|(?:re)?doubl\w+|dbl|X|rho|lho"
    r"|(?:if|when|after|once) they|they (?:open|bid|come|pass|raise|act)s?"
    r"|defen[cds]\w+|balancing|reopening|protective|sandwich|lebensohl|rubensohl|run-?outs?"
    r"|escapes?|advanc\w+|take-?out|michaels|unusual|landy|cappelletti|opposing|inkliv|störning\w*"
)
_CONDITION = _words(
    r"if|when(?:ever)?|unless|except|only|old|obsolete|former|previous|alternative(?:ly)?|optional"
    r"|variant|version|option \w|proposed|proposal|(?:un)?favou?rable|matchpoints|imps|not"
)
_NO_CONDITION = _words(  # The auction can say these, or they say nothing.
    r"(?:if|when)(?= they| (?:we|i|you|partner) (?:has |have )?open| (?:the )?opp| [lr]ho)"
    r"|(?:if|when)(?= (?:opener|responder|partner) (?:shows|denies|accepts|raises)[\w ]*\( §)"
    r"|(?:our|my) (?:version|variant)|not (?:forcing|alert\w*|\d{4})|only (?:forcing|strong)"
)
_CONVENTION = _words(
    r"stayman|transfers?|jacoby|texas|smolen|puppet|drury|checkback|relays?|blackwood|gerber|rkcb?"
    r"|key ?cards?|ogust|bergen|splinters?|inverted|reverses?|nmf|xyz|fourth suit|4sf|gazzilli"
    r"|asks?|asking|[ei]nquiry|slams?|raises?|forcing (?:1nt|no ?trump)|negative|waiting"
    r"|game tr(?:y|ies)|trial bids?"
)
_OF_OPENINGS = _words(r"weak|strong|mini|multi|gambling|precision|polish|pre-?empts?|flannery|acol")
_PASSED = _words(r"(?:by |as )?(?:an? )?passed[- ](?:hand|partner|responder)s?|b?ph")
_ORDINAL = r"(?:1st|2nd|3rd|4th|first|second|third|fourth|[1-4])"
_SEATS = _words(
    rf"{_ORDINAL}(?:(?:-? ?(?:/|,|&|and|or) ?|-){_ORDINAL}){{0,3}}"
    r"[- ](?:seats?|hand|position|chair)"
    r"|seats? [1-4](?: ?(?:/|,|&|-|and|or)? ?[1-4]){0,3}"
)
_VULNERABLE = _words(r"(?:when |if )?(?:(?P<no>(?:non|not)[- ]?vul\w*|nv)|vul(?:n|nerable)?)")
_STYLES = {
    "range": re.compile(r"(?<![\d-])\d\d? ?[-–] ?\d\d(?![\d-])"),
    "strength": _words("weak|strong|mini"),
    "nature": _words("natural|artificial|multi|precision|polish"),
}
_ALTERNATIVE = re.compile(
    r"(?: opening)?,? (?:or|and|&|eller|oder|ou|lub) (?:after )?|, | / ", re.IGNORECASE
)
_REVERSED = re.compile(r"(?i)(?: (?:response|rebid|reply))? (?:to|after|over) (?:an? |our )?")
_REMARK = re.compile(r" \([^)]*$|:| [-–—=] ")
_OF_A_HAND = re.compile(
    r"(?i)\(?\d{1,2}\)?\d{0,2} ?[-–+]|(?:meaning|description|shows|range|strength|shape)\b:? \S"
    r"|.*\b(?:hcp|points|pts|(?:un|semi-?)?balanced|cards)\b"
)
_DEALING = _words(r"dealing|handling|coping|what|do|they come in|if|when|they|competitive|s")
_OF_ITS_ROWS = _words(r"(?:respons|rais|hand)e?s(?! to)|rebids|jumps?|with")  # "Weak responses"
_OVER = _words("after|to|over")
_LONGEST = 400


def names_convention(text: str) -> bool:
    """Whether it speaks of a call that is made later than the opening."""
    return bool(_CONVENTION.search(text))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<!\bvs\.)(?<=[^.\d]\.) (?=[A-Z])", text)


def describes_hand(text: str) -> bool:
    """Whether it is such as "15-17, balanced", and says nothing of the auction."""
    cue = read_cue(text)
    is_lead_in = cue.sequences or cue.is_contested or cue.is_after or text.endswith(":")
    return bool(_OF_A_HAND.match(text[:_LONGEST])) and not (is_lead_in or cue.scope != ANYWHERE)


def suits_an_opening(text: str) -> bool:
    return bool(_OF_OPENINGS.search(text)) and not names_convention(text)


def role_in(text: str) -> Role | None:
    """The player whom such words as "Opener's rebids" name."""
    text = text.lower()
    is_again = bool(re.search(r"\bre-?bids?\b|\bsecond (?:bid|call)", text))
    players = set(re.findall(r"\b(opener|responder)(?:['’]?s)?\b(?! is| has| show)", text))
    if players == {"opener"}:
        return Role.OPENER
    if players == {"responder"}:
        return Role.RESPONDER_AGAIN if is_again else Role.RESPONDER
    return Role.EITHER_AGAIN if is_again and not players and "respons" not in text else None


def take_scope(text: str) -> tuple[Scope, str]:
    """The seats and vulnerability that the words name, and the other words."""
    scope = ANYWHERE
    if _PASSED.search(text):
        scope = scope._replace(seats=frozenset({3, 4}))
    if named := " ".join(_SEATS.findall(text)).lower():
        names = enumerate(("first", "second", "third", "fourth"), 1)
        seats = frozenset(seat for seat, name in names if name in named or str(seat) in named)
        scope = scope._replace(seats=seats)
    for found in _VULNERABLE.finditer(text):
        scope &= ANYWHERE._replace(
            vuls=frozenset(v for v in Vulnerability if v.we != bool(found["no"]))
        )
    return scope, _VULNERABLE.sub("", _SEATS.sub("", _PASSED.sub("", text)))


def _alternatives(text: str, found: Sequence[Mention]) -> tuple[Calls, ...]:
    """The auctions that the mentions name. There are none if they are not plainly alternatives."""
    gaps = [text[one.end : other.start] for one, other in pairwise(found)]
    if len(found) == 2 and len(found[0].calls) == 1 and _REVERSED.fullmatch(gaps[0]):
        return (found[1].calls + found[0].calls,)
    if not all(map(_ALTERNATIVE.fullmatch, gaps)) or (gaps == [", "]):
        return ()
    sequences = [found[0].calls]
    for _, (calls, _, _) in pairwise(found):
        *before, last = sequences[-1]
        is_same_call = calls[-1].terms == last.terms
        if len(calls) == 1 and not is_same_call:
            if before and "N" in f"{last}{calls[0]}":
                return ()
            sequences[-1] = (*before, last._replace(terms=last.terms + calls[0].terms))
        elif before or is_same_call:
            sequences.append(calls)
        else:
            return ()
    return tuple(sequences)


def _is_length(text: str, mention: Mention) -> bool:
    """Whether it is such as the 5♠ of "11-15, 5♠"."""
    calls, start, _ = mention
    return len(calls) == 1 and may_be_length(calls[0]) and "," in text[:start]


def _has_topic(words: str) -> bool:
    return bool(re.search(r"[^\W\d_]", _FILLER.sub("", _OF_OPENINGS.sub("", words))))


def topic_of(cue: Cue) -> str:
    """Its words that say what it is about, such as the "stayman" of "Replies to Stayman"."""
    return _FILLER.sub("", cue.wording)


def has_own_topic(words: str) -> bool:
    """Whether they speak of more than the opponents' coming in."""
    return _has_topic(_CONTESTED.sub("", _AGAINST.sub("", _DEALING.sub("", words))))


def _with_calls(cue: Cue, text: str, found: Sequence[Mention]) -> Cue:
    """The cue, with what the calls among its words and the words beside them say."""
    before, after = text[: found[0].start], text[found[-1].end :]
    sequences = _alternatives(text, found)
    objection = ""
    if not sequences:
        sequences, objection = (found[0].calls,), "it names several calls"
    elif re.match(r" ?[-–] ?[(\[]|[-–/]\w| ?\((?:\?|any|bid|suit)", after):
        objection = "part of its auction is not a call"
    elif re.search(r"(?i)\b(?:as|like|than|before|instead of|see|cf)\b(?: \w+)? $", before):
        objection = "it only compares the rows with an auction"
    is_single = all(len(calls) == 1 for calls in sequences)
    topic_leads = _has_topic(_AGAINST.sub("", take_scope(before)[1]))
    is_named = (topic_leads or cue.styles) and not (cue.is_contested or _OVER.search(before))
    if is_single and is_named and not sequences[0][0].ours:
        # The brackets of "Stayman (2♣)" are not the opponents'.
        sequences, topic_leads = ((sequences[0][0]._replace(ours=True),),), False
    noun = f"{before.split()[-1] if before.split() else ''} | {after[:12]}".lower()
    return replace(
        cue,
        sequences=sequences,
        objection=objection,
        role=role_in(before) if _OVER.search(before) else None,
        is_opening=cue.is_opening and not re.search(r"(?i)\bresponse\b", text),
        is_later_call=is_single
        and bool(re.search(r"\b(?:response|rebid) \||\| +(?:response|rebid)\b", noun)),
        is_over=bool(re.search(r"(?i)\bover (?!our|partner)(?:\S+ ){0,2}$", before)),
        topic_leads=topic_leads,
    )


@lru_cache(maxsize=256)
def read_cue(text: str, is_contested: bool = False) -> Cue:
    """What these plain words say, perhaps under a heading that `is_contested`.

    >>> cue = read_cue("Opener's rebids after 1♥ - 2♣ by a passed hand")
    >>> len(cue.sequences[0]), cue.role.name, sorted(cue.scope.seats)
    (2, 'OPENER', [3, 4])
    """
    if len(text) > _LONGEST:
        return Cue(text, has_topic=True)
    words, sense = described_call(in_figures(text), is_contested)
    story = read_story(words)
    if story and story.goes_on and (has_own_topic(story.before) or names_convention(story.sense)):
        story = None  # "Stayman: if they double" is not about the auction above.
    cue = replace(_read(str(story) if story else words), text=text)
    if story:
        sense = sense or story.sense
        cue = replace(
            cue,
            is_told=True,
            is_whole=story.is_whole,
            goes_on=story.goes_on,
            is_against=False,
            is_contested="(" in story.calls,
        )
        if not cue.sequences:  # A double of ours is otherwise only a word.
            cue = replace(cue, sequences=(only_calls(story.calls),))
    return replace(cue, styles=cue.styles | {"sense": sense.lower()}) if sense else cue


def _read(text: str) -> Cue:
    found = list(mentions(text))
    if _OF_A_HAND.match(text) and all(_is_length(text, each) for each in found):
        found = []
    # Calls in a remark, as in "2♦ (transfer to 2♥)" or "2♦: 5♥", are no part of the auction.
    if found and _REMARK.match(text, found[0].end, found[-1].start):
        is_in_full = len(found) == 2 and len(found[1].calls) > len(found[0].calls) == 1
        if is_in_full and found[1].calls[-1:] == found[0].calls and text[found[1].end :] == ")":
            found = [found[1]._replace(start=found[0].start)]  # "Jacoby 2NT (1M-2NT)"
        found = found[:1]
    words = f"{text[: found[0].start]} § {text[found[-1].end :]}" if found else text
    scope, rest = take_scope(_UNCONTESTED.sub("", words))
    is_against = bool(_AGAINST.search(rest))
    condition = _CONDITION.search(_NO_CONDITION.sub("", rest))
    cue = Cue(
        text,
        wording=" ".join(re.findall(r"[^\W\d]+|§", re.split(r"[(:]", rest.lower())[0])),
        role=role_in(rest),
        scope=scope,
        styles={
            kind: re.sub(r"\W+", "–", style[0].lower())
            for kind, pattern in _STYLES.items()
            if (style := pattern.search(rest)) and (found or not _OF_ITS_ROWS.search(rest))
        },
        is_opening=bool(_OPENING.search(rest)),
        is_after=bool(_AFTER.search(rest)) or text.endswith("?"),
        is_against=is_against,
        is_contested=is_against or bool(_CONTESTED.search(rest)),
        has_topic=_has_topic(rest) or (not found and suits_an_opening(rest)),
        condition=f"tables cannot say “{condition[0]}”" if condition else "",
    )

    may_be_theirs = cue.is_contested or condition or "they" in rest.lower()
    if scope.vuls != ANYWHERE.vuls and (may_be_theirs or not scope.vuls):
        whose = "it is not clear who is vulnerable"
        cue = replace(cue, scope=scope._replace(vuls=ANYWHERE.vuls), condition=whose)
    return _with_calls(cue, text, found) if found else cue
