"""The answer to partner's convention or force, among replies that have no condition."""

import re

from conventions.call import PASS, Call
from conventions.condition import Condition, read_condition
from conventions.condition.plain import in_a_line
from conventions.hand import Hand
from conventions.suggestions.guesses import (
    described,
    seems_conventional,
    shown_in_words,
)
from conventions.suggestions.misfit import (
    has_other_strength,
    is_broken,
    is_left_to_judgement,
    shows_its_suit,
)
from conventions.suggestions.promised import (
    OF_SHAPE,
    OF_STRENGTH,
    REAL_SUIT,
    SUPPORT,
    best_kept,
    breadth,
    gives_shape,
    gives_strength,
    suit_preference,
)
from conventions.suggestions.suggestion import Suggestion
from conventions.suggestions.unlisted import unlisted_replies
from conventions.system import Option, Position
from conventions.system.agreement import Force
from conventions.words import Spoken, braces_for
from conventions.words.naturalness import says_natural
from conventions.words.phrases import completes, only_relays
from conventions.words.well_known import end_of_range

MAY_PASS = re.compile(r"(?i)\b(?:p/c|pass(?:/| or )correct|nf|no[nt].forcing|to play)\b")
_NATURAL = re.compile(r"(?i)\bnat(?:ural)?\b")
_TO_PLAY = re.compile(r"(?i)\b(?:to play|t/p)\b")
_SUPER_ACCEPT = re.compile(r"(?i)\bsuper")
_EXTRAS = re.compile(r"(?i)\b(?:super\w*|strong|str|extras?|inv\w*|slam|s/t|gf|fg|game)\b")
_OWN_SUIT = 6


def _says_forcing(option: Option) -> bool:
    call = option.call
    braces = braces_for(Spoken(option.meaning, call, call.suit is not None, option.alert))
    return Force.FORCING in braces


def _replies(position: Position) -> list[Option]:
    return [option for option in position.options if is_left_to_judgement(option)]


def why_answer(position: Position) -> str:
    """Why partner's call needs an answer, or "". Only where it, or a reply, has no condition."""
    sequence, replies = position.auction.sequence, _replies(position)
    if position.is_forced:
        return str(position.obligation) if replies else ""
    if not sequence or not sequence[-1].ours or position.option(PASS):
        return ""
    before, _, (call, _), option = position.explained[-1]
    if option is None or not call.is_bid or not (replies or is_left_to_judgement(option)):
        return ""
    if option.force is Force.TO_PLAY or MAY_PASS.search(option.meaning):
        return ""
    if seems_conventional(before, option):
        return f"{call} is artificial{'' if option.alert else ', by its words'}."
    return f"{call} is forcing, by its words." if _says_forcing(option) else ""


def answered_ask(position: Position) -> Call | None:
    """Our convention, if partner has just answered it with a bid that shows no suit of its own."""
    if [turn.ours for turn in position.auction.sequence[-2:]] != [True, True]:
        return None
    (start, _, _, ask), (before, _, (call, _), option) = position.explained[-2:]
    if not (ask and call.is_bid and is_left_to_judgement(ask) and seems_conventional(start, ask)):
        return None
    if option is None:
        reply = unlisted_replies(before).get(call)
        return None if reply is None or reply.is_natural else ask.call
    words = option.meaning
    if not is_left_to_judgement(option) or option.force is Force.TO_PLAY or MAY_PASS.search(words):
        return None
    is_natural = completes(words) or says_natural(words, call.suit)
    return None if is_natural or shows_its_suit(before, option) else ask.call


def _is_jump(position: Position, call: Call) -> bool:
    last = position.auction.last_bid
    return last is not None and call.is_jump_over(last)


def _is_at_its_end(position: Position, hand: Hand, words: str) -> bool | None:
    """Whether the hand is the minimum or maximum that the words ask for. None if unknown."""
    own = shown_in_words(position, position.auction.player).ranges
    end = own and end_of_range(own, words)
    return read_condition(end).allows(hand) if end else None


def _lacks_suit_to_play(position: Position, hand: Hand, option: Option) -> bool:
    """Whether the bid is to play in a suit of the player's own, and the hand has no long one."""
    suit = option.call.suit
    if suit is None or not _TO_PLAY.search(option.meaning) or shows_its_suit(position, option):
        return False
    partners = shown_in_words(position, position.auction.player.partner).ranges
    return bool(partners and partners.lengths[suit][0] < SUPPORT and hand.shape[suit] < _OWN_SUIT)


def _lacks_the_rest(position: Position, hand: Hand, option: Option) -> bool:
    """Whether it lacks a strength or a suit that the words imply and give no figure for."""
    return has_other_strength(position, option, hand) or _lacks_suit_to_play(position, hand, option)


def _is_ruled_out(position: Position, hand: Hand, option: Option) -> bool:
    suit, hands = option.call.suit, described(position, option)
    if suit is not None and _NATURAL.search(option.meaning) and not (hands and gives_shape(hands)):
        is_raise = suit in position.system.shown.named(position.auction).partners
        if hand.shape[suit] < (SUPPORT if is_raise else REAL_SUIT):
            return True
    if _lacks_the_rest(position, hand, option):
        return True
    is_at_end = _is_at_its_end(position, hand, option.meaning)
    return is_at_end is False or is_broken(position, option, hand)


def _may_need_more(position: Position, hand: Hand, option: Option) -> bool:
    """Whether the call seems to show a strength or a shape that was not read."""
    hands, words = described(position, option), option.meaning
    if (OF_SHAPE.search(words) or _SUPER_ACCEPT.search(words)) and not (
        hands and gives_shape(hands)
    ):
        return not completes(words)
    if (hands and gives_strength(hands)) or _is_at_its_end(position, hand, words):
        return False
    is_special = OF_STRENGTH.search(words) or _SUPER_ACCEPT.search(words)
    return bool(is_special) or _is_jump(position, option.call)


def narrowest(position: Position, hand: Hand, options: list[Option]) -> Option | None:
    """Of those whose words describe some hands."""

    def order(pair: tuple[Option, Condition]) -> tuple[int, tuple[int, int], Call]:
        option, hands = pair
        return breadth(hands), suit_preference(hand, option.call), option.call

    read = [(option, hands) for option in options if (hands := described(position, option))]
    return min(read, key=order)[0] if read else None


def by_its_words(option: Option, how: str = "the hand suits") -> Suggestion:
    return Suggestion(
        option.call, f"Going by the words alone, {how} {option.call}: {option.meaning}"
    )


def promised_suggestion(position: Position, hand: Hand) -> Suggestion | None:
    """The best promise that the hand keeps, of the calls whose other words allow it."""
    options = filter(is_left_to_judgement, position.options)
    barred = [o.call for o in options if o.narrows and _lacks_the_rest(position, hand, o)]
    reading = best_kept(position, hand, barred)
    if reading is None or reading.promise is None:
        return None
    why = f"The hand has what {reading.call} promises: {in_a_line(reading.promise)}."
    return Suggestion(reading.call, f"{why} The notes may mean more by it than that.")


def open_replies(position: Position, hand: Hand) -> list[Option]:
    """Those with no condition, which the hand does not plainly break, if one is called for."""
    if not why_answer(position):
        return []
    replies = (option for option in _replies(position) if option.call != PASS)
    return [option for option in replies if not _is_ruled_out(position, hand, option)]


def worded_answer(position: Position, hand: Hand) -> Suggestion | None:
    """The reply whose words the hand keeps, or else the one that is left."""
    left = [
        option
        for option in open_replies(position, hand)
        if (hands := described(position, option)) is None or hands.allows(hand)
    ]
    plain = [option for option in left if not _may_need_more(position, hand, option)]
    if kept := narrowest(position, hand, plain):
        return by_its_words(kept)
    asked_for = [o for o in plain if completes(o.meaning) or only_relays(o.meaning)]
    if len(asked_for) == 1:
        return by_its_words(asked_for[0], "the reply is")
    # A reply whose promise the hand keeps has not been eliminated, nor has one with no row.
    others = (*position.choose(hand).also, *unlisted_replies(position))
    if any(not _is_jump(position, call) for call in others):
        return None
    cheap = [o for o in left if not (_is_jump(position, o.call) or _EXTRAS.search(o.meaning))]
    for options in (plain, cheap):
        if len(options) == 1:
            return by_its_words(options[0], "the reply that is left is")
    return None
