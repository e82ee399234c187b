"""Whether a hand breaks what the notes say of a call, and by how much."""

from functools import reduce
from operator import or_

import numpy as np

from conventions.call import PASS, Call
from conventions.condition import Condition
from conventions.hand import Hand
from conventions.sets.cells import HCP, LENGTHS, unpacked
from conventions.sets.shows import bounds_of
from conventions.suggestions.guesses import breaks_words, described, usual_strength
from conventions.suggestions.promised import REAL_SUIT, SUPPORT, gives_strength, least_lengths
from conventions.suggestions.suggestion import Suggestion
from conventions.system import Option, Position


def is_left_to_judgement(option: Option) -> bool:
    """Whether the call has words or a promise, and no condition to choose it."""
    is_said = bool(option.meaning) or option.narrows
    return is_said and not (option.is_tested or option.kind or option.is_on_offer)


def _promises(option: Option) -> list[Condition]:
    return [reading.promise for reading in option.readings if reading.promise]


def said_of(position: Position, option: Option) -> list[Condition]:
    """Its promises, or else what its words describe. A hand needs to meet only one."""
    return _promises(option) or list(filter(None, [described(position, option)]))


def shows_its_suit(position: Position, option: Option) -> bool:
    suit, said = option.call.suit, said_of(position, option)
    return suit is not None and any(least_lengths(hands)[suit] >= SUPPORT for hands in said)


def is_broken(position: Position, option: Option, hand: Hand) -> bool:
    """Whether the hand breaks the call's promise or, if it has none, plainly breaks its words."""
    if promises := _promises(option):
        return not any(promise.allows(hand) for promise in promises)
    return breaks_words(position, option, hand)


def implied_strength(position: Position, option: Option) -> Condition | None:
    """What a word such as "weak" or "game force" stands for, where the notes give no figures."""
    is_stated = any(map(gives_strength, said_of(position, option)))
    return None if is_stated else usual_strength(position, option)


def has_other_strength(position: Position, option: Option, hand: Hand) -> bool:
    strength = implied_strength(position, option)
    return strength is not None and not strength.allows(hand)


def misfit(position: Position, option: Option, hand: Hand) -> int:
    """How far it is to a hand that fits: 1 for each HCP, and 2 for each card in another suit."""
    if not is_broken(position, option, hand):
        return 0
    distance = np.abs(HCP - hand.hcp) + np.abs(LENGTHS - hand.shape).sum(axis=1)
    cells = reduce(or_, (bounds_of(hands).may for hands in said_of(position, option)), 0)
    fits = unpacked(cells).any(axis=0)
    return max(1, int(distance.min(where=fits, initial=distance.max())))


def natural_misfit(bid: Call, hand: Hand) -> int:
    """Likewise for a bid with no row: a suit needs four cards, and notrump two in every suit."""
    missing = 2 - min(hand.shape) if bid.suit is None else REAL_SUIT - hand.shape[bid.suit]
    return 2 * max(missing, 0)


def owning_up(position: Position, hand: Hand, found: Suggestion) -> Suggestion:
    """The suggestion, whose reason starts by saying so if the hand does not fit its call."""
    option = position.option(found.call)
    if not (option and is_left_to_judgement(option) and is_broken(position, option, hand)):
        return found
    name = "a pass" if found.call == PASS else found.call
    why = f"The hand does not fit what the notes say of {name}, but no other call will do."
    return found._replace(why=f"{why} {found.why}")
