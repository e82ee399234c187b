"""What the rows of a table show of its auction, where the words over it leave a choice."""

import re
from collections.abc import Sequence

from conventions.call import BIDS, DOUBLE, Call
from conventions.formats.markdown.calls import Row, level_of
from conventions.formats.markdown.cues import Cue, names_convention, topic_of
from conventions.formats.markdown.names import stems
from conventions.formats.markdown.routes import Route, follow_all

# By the call, what is said of an opening and hardly ever of a response.
_OF_AN_OPENING = {
    r"1[♣♦♥♠Mm]": r"\b1[0-2] ?[-–] ?(?:1[5-9]|2\d)\b|\bopening\b",
    r"1NT": r"\b1[0-6]\)? ?(?:[-–]|to) ?1[2-8]\b",
    r"2♣": r"\b2[0-3] ?\+|\bstrong|\bbig\b|\b1[01] ?[-–] ?1[56]\b",
    r"2[♦♥♠M]": r"\bweak (?:two|2)|^weak$|\bmulti\b|flannery|muiderberg|\b[4-6] ?[-–] ?1[01]\b",
    r"2NT": r"\b(?:19|2[01]) ?(?:[-–]|to) ?2[0-3]\b",
    r"3NT": r"gambling",
}
# The openings that go by a name.
_NAMES = {
    r"\bmulti\b|flannery": "2♦",
    r"\bweak (?:twos?|2'?s)\b": "2[♦♥♠M]",
    r"\bpre-?empts\b": "[2-5][♣♦♥♠MmX]",
    r"\bgambling\b": "3NT",
}
# By the opening, a response that it nearly always has, and what is said of that.
_USUAL_RESPONSES = {
    "2♣": ("2♦", "waiting"),
    "2[♦♥♠]": ("2NT", "ogust|feature"),
    "2NT": ("3♣", "stayman"),
}
_OF_A_RESPONSE = re.compile(
    r"(?i)waiting|negative|raise|support|invit|splinter|puppet|ogust|feature|[ei]nquiry"
)
_OF_A_LATER_CALL = re.compile(r"(?i)relay|\basks?\b|forcing|or correct|to play|p/c|transfer")
_KINDS = re.compile(r"raises|splinters|shifts|jumps|new suits|sign ?offs|invitations|positives")
_OF_A_HAND = re.compile(
    r"\b(?:game|forcing|non|invitational|weak|strong|good|bad|limit|pre ?emptive|positive|negative"
    r"|artificial|conventional|suit|major|minor|notrump|jump|fit|support|trumps?|balanced|slam"
    r"|unbalanced|interest|values|hands|without|card|three|four|bergen|inverted|higher|special)\b"
)
_OF_A_DEFENCE = re.compile(r"(?i)overcall|take-?out|landy|michaels|unusual|cue|stop|penalt|majors")


def _is_for(row: Row, calls: str) -> bool:
    return row.calls[0].ours and all(re.fullmatch(calls, str(term)) for term in row.calls[0].terms)


def is_like_an_opening(row: Row) -> bool:
    return any(
        _is_for(row, calls) and re.search(words, row.meaning[:200].lower())
        for calls, words in _OF_AN_OPENING.items()
    )


def are_like_openings(rows: Sequence[Row]) -> bool:
    """Whether they are all bids, and several are described as only openings are."""
    are_bids = all(level_of(row.calls[0].terms[0]) for row in rows)
    like = sum(map(is_like_an_opening, rows))
    is_defence = any(re.search("(?i)overcall|stop|rebid|revers", row.meaning) for row in rows)
    return are_bids and not is_defence and like >= max(2, len(rows) / 3)


def are_named_openings(rows: Sequence[Row], heading: str) -> bool:
    """Whether they are the very openings that a heading such as "Weak twos" names."""
    if any(_OF_A_RESPONSE.search(r.meaning) or _OF_A_LATER_CALL.search(r.meaning) for r in rows):
        return False
    return any(
        re.search(name, heading.lower()) and all(_is_for(row, calls) for row in rows)
        for name, calls in _NAMES.items()
    )


def answer_an_opening(rows: Sequence[Row], openings: Sequence[Route]) -> bool:
    """Whether they have such a row as the waiting 2♦, which shows 2♣ to be the opening."""
    return any(
        all(re.fullmatch(opening, str(route)) for route in openings)
        and any(_is_for(row, call) and re.search(words, row.meaning[:200].lower()) for row in rows)
        for opening, (call, words) in _USUAL_RESPONSES.items()
    )


def have_a_double(rows: Sequence[Row]) -> bool:
    return any(row.calls[0].ours and DOUBLE in row.calls[0].terms for row in rows)


def double_an_opening(rows: Sequence[Row]) -> bool:
    """Whether nothing in them suggests that our side has called already."""
    return not any(
        re.search(r"(?i)\bneg|support|stolen|raise|lebensohl\W*$", r.meaning) for r in rows
    )


def are_like_later_calls(rows: Sequence[Row]) -> bool:
    return are_like_responses(rows) or any(_OF_A_LATER_CALL.search(row.meaning) for row in rows)


def are_like_responses(rows: Sequence[Row]) -> bool:
    """Whether they speak of what partner's bid is answered with, and not the opponents'."""
    meanings = [row.meaning[:200] for row in rows]
    if any("stayman" in meaning.lower() for meaning in meanings):
        return True
    return any(map(_OF_A_RESPONSE.search, meanings)) and not are_like_a_defence(rows)


def are_like_a_defence(rows: Sequence[Row]) -> bool:
    return any(_OF_A_DEFENCE.search(row.meaning[:200]) for row in rows)


def are_of_a_kind(rows: Sequence[Row], cue: Cue) -> bool:
    """Whether the heading only sorts them, as "Raises" and "Game-forcing responses" do."""
    topic = topic_of(cue)
    if re.search(r"transfers|texas", topic):
        return _starts_transfers(rows[0])
    if re.search(
        r"respon|with(?:out)? (?:\w+ )*(?:support|fit)", cue.wording
    ) and not names_convention(topic):
        return not stems(_OF_A_HAND.sub("", topic))
    return bool(_KINDS.search(topic)) and not stems(_OF_A_HAND.sub("", _KINDS.sub("", topic)))


def sorts_responses(words: str) -> bool:
    """Whether they only say what kind of responses are meant, as "transfer" does."""
    return not stems(_OF_A_HAND.sub("", words)) - {"transfer", "natural", "our", "the"}


def _starts_transfers(row: Row) -> bool:
    """Whether it makes a transfer, and does not complete one."""
    is_answer = re.search(r"(?i)complet|accept|forced|break|doubleton|support", row.meaning)
    return not is_answer and str(row.calls[0].terms[0]).endswith("♦")


def are_like_answers(rows: Sequence[Row], routes: Sequence[Route]) -> bool:
    """Whether they start with the cheapest bid, as the answers to a question do."""
    asking, first = routes[0].sequence[-1].call, rows[0].calls[0].terms[0]
    is_next = isinstance(first, Call) and asking in BIDS and first == asking.above(1)
    return is_next and all(follow_all(row.calls, routes) for row in rows)
