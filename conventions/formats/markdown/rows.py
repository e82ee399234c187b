"""Judges which items are rows: by their own words, and then by the items around them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from conventions.call import PASS
from conventions.formats.markdown.calls import (
    A_SENTENCE,
    Row,
    has_row_within,
    level_of,
    may_be_length,
)
from conventions.formats.markdown.cues import read_cue
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import Item, has_rows, literal_calls, rows_of
from conventions.formats.markdown.lines import Line
from conventions.tables.patterns import Pattern, StepBid, read_head

LIKE_A_ROW = re.compile(
    r"(?i)(?:(?:any |all )?others?(?: suits?| bids?)?|higher|new suits?|any (?:bid|suit|call)|else"
    r"|(?:next|\w+st|\w+nd|third|\w+th) step|steps? \d|(?:jump )?(?:raise|cue(?:[- ]?bid)?)"
    r"|jump shift)\b(?! (?:\w+ ){0,2}(?:is|are|by|of)\b)"
    r"|\d(?:NT|[♣♦♥♠])\+|[089](?:NT|[♣♦♥♠])|[1-7] ?!?\w{1,3} ?[:=⇒]"
)
VERB = re.compile(r"\b(?:is|are|be|was|will|can|may|applies|apply)\b")
_NAMED = re.compile(r"([^():\d]{3,40}) \(([^()]{2,100})\) ?(?::| [-–—=] ) ?(\S.*)")
_FORCED = re.compile(r"(?i)(?:\w+ )?(?:forced|obligatory|compulsory)\b")
_WORDED = re.compile(r"(?i)(?:an? |the )?(?:\w+ )?(?:raises?|cue[- ]?bids?|jumps?|new suits?)\b")
_IN_WORDS = re.compile(
    r"(?i)(?:an? )?((?:single |simple |jump[ -])?raise|(?:jump )?(?:new suit|cue(?:[- ]?bid)?)"
    r"|jump[ -]shift)s?(?: ?[:=|⇒]| [-–—]) (\S.*)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_STEP = re.compile(
    rf"(?i)(?:step ([1-9])|([1-9])(?:st|nd|rd|th) step|({'|'.join(_ORDINALS)}) step)"
    r"(?: ?[:=]| [-–—]|(?= \d)) (\S.*)"
)


def _named_row(text: str) -> Row | None:
    """A row whose calls follow its name, as in "Stayman (2♣): asks for a major"."""
    found = _NAMED.fullmatch(text)
    if found is None:
        return None
    name, calls = read_cue(found[1]), read_cue(found[2])
    is_name = name.has_topic and not (name.is_conditional or name.is_after or name.is_opening)
    if not (is_name and calls.sequences) or calls.wording != "§" or calls.objection:
        return None
    first, *others = calls.sequences
    if any(len(each) < 2 for each in others) or (len(first) == 1 and may_be_length(first[0])):
        return None
    return Row(first, f"{found[1]}: {found[3]}", True, others=tuple(others))


def _worded_row(text: str) -> Row | None:
    """A row such as "New suit: forcing"."""
    found = _IN_WORDS.fullmatch(text)
    head = read_head(found[1], in_words=True) if found else None
    return Row(head.patterns, found[2], True) if found and head else None


def item_of(line: Line) -> Item:
    item = Item(line.number, line.text, bullet=line.bullet, after_blank=line.after_blank)
    row = line.row or _named_row(plain(line.text))
    if row and row.objection:
        item.objection, item.refused = row.objection, row
    elif row and not (row.is_title or row.is_open):
        item.row = row
    return item


def _leads_rows(item: Item) -> bool:
    """Whether it reads as the title of the rows that follow it at its own depth."""
    if item.children:
        return False
    if item.row:
        return len(item.row.calls) > 1 and not item.row.meaning
    text = plain(item.text)
    if text.endswith((":", "?")):
        return True
    if len(text.split()) > 7 or text.endswith(".") or VERB.search(text) or LIKE_A_ROW.match(text):
        return False
    cue = read_cue(text)
    return cue.is_conditional or (bool(cue.sequences) and (cue.is_after or cue.is_opening))


def _is_length(item: Item, parent: Item) -> bool:
    """Whether it describes the hand of the row above, as "5♠, 4♥" does."""
    if not (item.row and parent.row) or item.row.is_set_off or item.children:
        return False
    last, above = item.row.calls[0], parent.row.calls[-1]
    is_far = level_of(last.terms[0]) > level_of(above.terms[0]) + 1
    return is_far and may_be_length(last) and not re.match(r"(?!with)[^\W\d]", item.row.meaning)


def _is_remark(item: Item) -> bool:
    """Whether it is a sentence about a call, such as "2♠ excludes weak hands."."""
    row = item.row
    if row is None or row.is_set_off or item.children or len(row.calls) > 1:
        return False
    return row.meaning[:1].islower() and row.meaning.endswith(".")


def _take_meaning(item: Item) -> None:
    """Gives a bare call the text below it for its meaning."""
    assert item.row is not None
    texts = []
    for child in item.children:
        if child.row or child.children or child.objection:
            break
        texts.append(plain(child.text, keeps_addresses=True))
    item.row = item.row._replace(meaning="\n".join(texts))
    item.text = " ".join([item.text, *(child.text for child in item.children[: len(texts)])])
    del item.children[: len(texts)]


def _admit(items: Sequence[Item], parent: Item | None) -> None:
    """Makes rows of the doubtful items that are written as the rows beside them are."""
    rows = [item.row for item in items if item.row]
    are_singles = bool(rows) and all(row.is_set_off and len(row.calls) == 1 for row in rows)
    are_sequences = bool(rows) and all(len(row.calls) > 1 for row in rows)
    are_all_calls = len(items) > 1 and all(i.bullet and (i.row or i.refused) for i in items)
    for item in items:
        row = item.refused
        if row and row.as_sequence:
            row = row if are_singles else row.as_sequence if are_sequences else None
        elif row and are_all_calls and row.meaning.startswith(("is ", "are ")):
            words = row.meaning.partition(" ")[2]
            row = None if read_cue(words).is_conditional else row._replace(meaning=words)
        elif parent and parent.row and (step := _STEP.fullmatch(plain(item.text))):
            above = int(step[1] or step[2] or _ORDINALS.index(step[3].lower()) + 1)
            row = Row((Pattern((StepBid(above),)),), step[4], True)
        elif not item.row and (rows or (parent and parent.row)):
            row = _worded_row(plain(item.text, keeps_addresses=True))
        else:
            row = None
        if row:
            item.row, item.objection = row._replace(objection=""), ""


def _unindented(rows: Sequence[Item]) -> Sequence[Item]:
    """The rows from the first call that comes again, if a paste seems to have lost its indents."""
    calls = [item.row.calls for item in rows if item.row]
    runs = Counter(each for at, each in enumerate(calls) if calls[max(at - 1, 0) : at] != [each])
    repeated = {each for each, count in runs.items() if count > 1}
    if len(repeated) < 2 or any(item.children or item.after_blank for item in rows[1:]):
        return ()
    return rows[next(at for at, each in enumerate(calls) if each in repeated) :]


def _relayed(items: list[Item]) -> list[Item]:
    """The items of a list that has lost its indents, with a forced bid and its sequel put back.

    They end where the forced bid comes again, since it can then only stand beside the relay.
    """
    calls = literal_calls(items)
    if len(calls) != len(items) or any(item.children for item in items) or not _unindented(items):
        return items
    for at, row in enumerate(rows_of(items)):
        if at and _FORCED.match(row.meaning) and calls[at - 1].is_bid:
            if calls[at] != calls[at - 1].above(1) or calls[at] not in calls[at + 1 :]:
                break
            end = calls.index(calls[at], at + 1)
            sequel = [call for call in calls[at + 1 : end] if call != PASS]
            if not all(one < other for one, other in pairwise([calls[at], *sequel])):
                break
            items[at - 1].children, items[at].children = [items[at]], items[at + 1 : end]
            return [*items[:at], *items[end:]]
    return items


def _refuse(items: Sequence[Item], parent: Item | None) -> None:
    """Marks what is like a row, and is none."""
    rows = [item for item in items if item.row]
    refused, cause = _unindented(rows), "calls come twice in its table; indent those that answer"
    if parent and all(_is_length(item, parent) for item in rows):
        refused, cause = rows, "read as a length; for a call, put “:” after it"
    elif parent is None and len(rows) == 1 and _is_remark(rows[0]):
        refused, cause = rows, A_SENTENCE
    for item in refused:
        item.row, item.objection = None, cause
    is_table = bool(rows or (parent and parent.row))
    for item in items:
        text = plain(item.text)
        if item.row or item.objection:
            continue
        is_among_rows = is_table or re.match(r"(?i)(?:\w+ )?step\b|[\w ]{0,20}:", text)
        leads_in = item.children or text.endswith(":")
        if (is_among_rows and LIKE_A_ROW.match(text)) or (
            not leads_in and ((rows and _WORDED.match(text)) or has_row_within(text))
        ):
            item.objection = "it does not start with a call"


def _led(items: Sequence[Item]) -> list[Item]:
    """The items, with rows put below the text that leads into them from their own depth."""
    kept: list[Item] = []
    leader = None
    for item in items:
        if _leads_rows(item):
            leader = item
        elif leader and item.row and len(item.row.calls) == 1:
            leader.children.append(item)
            continue
        elif item.row or has_rows(item.children):
            leader = None
        elif leader and leader.children:
            leader.children.append(item)
            continue
        kept.append(item)
    return kept


def settled(items: list[Item], parent: Item | None = None) -> list[Item]:
    """The items of one depth and all below them, once each has been judged beside the others."""
    _admit(items, parent)
    items = _relayed(items)
    _refuse(items, parent)
    for item in items:
        item.children = settled(item.children, item)
    items = _led(items)
    for item in items:
        if item.row and not item.row.meaning and item.children:
            _take_meaning(item)
    return items
