"""Which calls of an auction were the suggestion for the hand that made them."""

from collections.abc import Mapping, Sequence
from threading import Lock
from weakref import ref

from cachetools import LRUCache, cached

from conventions.auction import Seat
from conventions.call import Call
from conventions.hand import Hand
from conventions.suggestions import Suggestion, suggest
from conventions.system import Explained, Position, System


def _key(position: Position, hand: Hand, them: System | None) -> object:
    """It holds the systems weakly, so that old revisions are freed."""
    return ref(position.system), position.auction, hand, them and ref(them)


@cached(LRUCache(1 << 11), key=_key, lock=Lock())
def suggestion_for(position: Position, hand: Hand, them: System | None) -> Suggestion | None:
    """As `suggest`, but remembered: each click asks again about all the calls before it."""
    return suggest(position, hand, them)


def call_for(position: Position, hand: Hand, them: System | None) -> Call | None:
    """By the notes, or else as `suggestion_for` has it. None once the auction is over."""
    return (suggestion_for(position, hand, them) or position.choose(hand)).call


def followed(made: Explained, hands: Mapping[Seat, Hand], them: System | None) -> Suggestion | None:
    """The suggestion, if this call was it. `them` is the system of the caller's opponents."""
    enquiry = made.position.enquiry
    # To ask again is agreed in any case, and judging every past ask would slow a long relay's page.
    if made.seat not in hands or (enquiry and made.turn.call == enquiry.ask):
        return None
    suggestion = suggestion_for(made.position, hands[made.seat], them)
    return suggestion if suggestion and suggestion.call == made.turn.call else None


def suggestions_followed(
    explained: Sequence[Explained], hands: Mapping[Seat, Hand], ours: System, them: System | None
) -> dict[int, Suggestion]:
    """By index in `explained`, which has their calls as their own system sees them."""
    found = {
        index: followed(made, hands, them if made.turn.ours else ours)
        for index, made in enumerate(explained)
        if made.turn.ours or them
    }
    return {index: suggestion for index, suggestion in found.items() if suggestion}
