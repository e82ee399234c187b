"""Asks for the auction of a table, and carries out the pair's answer."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from conventions.errors import BridgeError, Illegal
from conventions.formats.imports.choices import Place
from conventions.formats.imports.result import Question
from conventions.formats.markdown.answers import OPENINGS, read_answer
from conventions.formats.markdown.calls import Row, level_of
from conventions.formats.markdown.frames import Frame, Turns, is_contested, spelt, suits_role
from conventions.formats.markdown.headings import under
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import Item, rows_of
from conventions.formats.markdown.routes import follow_all
from conventions.formats.markdown.seen import Seen
from conventions.system import Scope

Held = Collection[tuple[Turns, Scope]]

_MOST_OFFERS = 4


def sharing(frame: Frame) -> Iterator[Frame]:
    """The frame, and those over it that have its auction, as a heading has that of "Responses"."""
    yield frame
    parent = frame.parent
    if parent and parent.parent and not (parent.routes or parent.question):
        is_same = frame.cue.is_neutral and not frame.cue.role and frame.why == parent.why
        yield from sharing(parent) if is_same else ()


def _settle(frames: Sequence[Frame], rows: Sequence[Row], typed: str, held: Held) -> None:
    """Raises BridgeError, and then changes nothing."""
    routes, scope = read_answer(typed)
    if not any(follow_all(row.calls, routes) for row in rows):
        raise Illegal(f"none of the rows can follow {spelt(routes)}")
    scopes = [scope & frame.scope if all(scope & frame.scope) else scope for frame in frames]
    if shared := [route for route in routes if (route.sequence, scopes[0]) in held]:
        raise Illegal(
            f"{spelt(shared)} has a table for another range or style; "
            "give one of the two its seats or vulnerability"
        )
    for frame, narrowed in zip(frames, scopes, strict=True):
        frame.routes, frame.scope, frame.is_answered = routes, narrowed, True
        frame.is_contested, frame.condition, frame.styles = False, "", {}


def _likely(frame: Frame, rows: Sequence[Row]) -> Iterator[str]:
    yield from frame.offers
    if cue := next((each.cue for each in frame.lineage() if each.cue.sequences), None):
        alone = under(Seen(), Frame(), replace(cue, condition=""))
        yield from [spelt(alone.routes)] if alone.routes else []
    if not frame.cue.text or any(level_of(row.calls[0].terms[0]) == 1 for row in rows):
        yield OPENINGS


def _is_apt(offer: str, frame: Frame, rows: Sequence[Row]) -> bool:
    """Whether the auction suits the heading, and most of the rows can follow it."""
    try:
        routes, _ = read_answer(offer)
    except BridgeError:
        return False
    if frame.cue.is_contested and not is_contested(routes):
        return False
    legal = sum(bool(follow_all(row.calls, routes)) for row in rows)
    return suits_role(routes, frame.cue.role) and 3 * legal >= 2 * len(rows)


def ask(
    place: Place, items: Sequence[Item], frames: Sequence[Frame], typed: str | None, held: Held
) -> Question:
    """The question for these rows. The frames get the auction that was typed, or wait for one.

    The answer may not be one that is `held` by a rival table.
    """
    rows, frame = rows_of(items), frames[0]
    likely = dict.fromkeys(_likely(frame, rows))
    offers = [offer for offer in likely if _is_apt(offer, frame, rows[:20])][:_MOST_OFFERS]
    objection = ""
    if typed is not None:
        try:
            _settle(frames, rows, typed, held)
        except BridgeError as error:
            objection = str(error)
    for each in () if frame.routes else frames:
        each.question = place
    headings = [*dict.fromkeys(each.cue.text[:200] for each in frame.lineage() if each.cue.text)]
    texts = [plain(item.text) for item in items]
    heading = " / ".join(reversed(headings[:2]))
    return Question(place, heading, texts, offers, typed is not None and not objection, objection)
