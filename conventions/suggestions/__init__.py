"""A call for a hand where the notes leave it to the player. A suggestion is never an agreement.

It deals the unseen hands, estimates the tricks on each deal, and compares what contracts score.
`relayer` decides whether to ask again, `promised` picks among the calls whose promise the hand
keeps, `worded` answers a convention by the `guesses` that words allow, and `unlisted` where the
notes have no row. `openings` opens, `first_bids` responds, and `natural` serves everywhere else.
"""

from conventions.call import Call
from conventions.hand import Hand
from conventions.suggestions.first_bids import early_bid, suit_first
from conventions.suggestions.misfit import is_broken, owning_up
from conventions.suggestions.natural import natural_suggestion
from conventions.suggestions.openings import opening
from conventions.suggestions.promised import only_words, unread_bids
from conventions.suggestions.relayer import is_relayers_choice, relayers_suggestion
from conventions.suggestions.suggestion import Suggestion
from conventions.suggestions.unlisted import unlisted_answer
from conventions.suggestions.worded import open_replies, promised_suggestion, worded_answer
from conventions.system import Position, System

__all__ = ["Suggestion", "next_call", "suggest"]


def next_call(position: Position, hand: Hand, them: System | None = None) -> Call | Suggestion:
    """By the notes, or else suggested. `them` reads their calls. The auction must not be over."""
    choice = position.choose(hand)
    if is_relayers_choice(position, choice):
        return relayers_suggestion(position, hand) or natural_suggestion(position, hand, them)
    if choice.call:
        return choice.call
    return owning_up(position, hand, suit_first(position, hand, _judged(position, hand, them)))


def _judged(position: Position, hand: Hand, them: System | None) -> Suggestion:
    if not position.auction.sequence:
        found = opening(position, hand)
    elif answer := promised_suggestion(position, hand) or worded_answer(position, hand):
        return answer
    else:
        found = unlisted_answer(position, hand) or early_bid(position, hand)
    found = found or natural_suggestion(position, hand, them)
    calls = unread_bids(position, hand) or [o.call for o in open_replies(position, hand)]
    options = (option for option in position.options if option.call in calls)
    unread = [option.call for option in options if not is_broken(position, option, hand)]
    if unread and unread != [found.call]:
        return found._replace(why=f"{only_words(unread)}, so look there first. {found.why}")
    return found


def suggest(position: Position, hand: Hand, them: System | None = None) -> Suggestion | None:
    """None where the notes choose the call, or the auction is over."""
    found = None if position.auction.finished else next_call(position, hand, them)
    return found if isinstance(found, Suggestion) else None
