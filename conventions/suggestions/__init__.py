"""A call for a hand where the notes leave it to the player. A suggestion is never an agreement.

It deals the unseen hands, estimates the tricks on each deal, and compares what contracts score.
`relayer` decides whether to ask again, `promised` picks among the calls whose promise the hand
keeps, `worded` answers a convention by the `guesses` that words allow, `first_bids` opens and
responds, and `natural` serves everywhere else.
"""

from conventions.call import Call
from conventions.hand import Hand
from conventions.suggestions.first_bids import first_bid
from conventions.suggestions.natural import natural_suggestion
from conventions.suggestions.promised import only_words, promised_suggestion, unread_bids
from conventions.suggestions.relayer import is_relayers_choice, relayers_suggestion
from conventions.suggestions.suggestion import Suggestion
from conventions.suggestions.worded import open_replies, worded_answer
from conventions.system import Position, System

__all__ = ["Suggestion", "next_call", "suggest"]


def next_call(position: Position, hand: Hand, them: System | None = None) -> Call | Suggestion:
    """By the notes, or else suggested. `them` reads their calls. The auction must not be over."""
    choice = position.choose(hand)
    if is_relayers_choice(position, choice):
        return relayers_suggestion(position, hand) or natural_suggestion(position, hand, them)
    if choice.call:
        return choice.call
    if found := promised_suggestion(position, hand) or worded_answer(position, hand):
        return found
    found = first_bid(position, hand) or natural_suggestion(position, hand, them)
    replies = [option.call for option in open_replies(position, hand)]
    if (unread := unread_bids(position, hand) or replies) and unread != [found.call]:
        return found._replace(why=f"{only_words(unread)}, so look there first. {found.why}")
    return found


def suggest(position: Position, hand: Hand, them: System | None = None) -> Suggestion | None:
    """None where the notes choose the call, or the auction is over."""
    found = None if position.auction.finished else next_call(position, hand, them)
    return found if isinstance(found, Suggestion) else None
