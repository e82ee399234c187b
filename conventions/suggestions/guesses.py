"""The hands that a row's words seem to describe. Nothing is ever marked by them."""

import re
from functools import lru_cache

from conventions.auction import Seat, Turn
from conventions.call import CALL, PASS, SUITS, Call
from conventions.condition import Condition, read_condition
from conventions.condition.compound import All
from conventions.hand import Hand
from conventions.suggestions.promised import gives_strength, least_lengths
from conventions.summary.repeats import stated_by
from conventions.system import Inference, Option, Position
from conventions.system.seats import with_natural_calls
from conventions.words.naturalness import Said
from conventions.words.phrases import COMING_IN, is_conventional, is_stayman, shape_in

_TO_INVITE, _FOR_GAME = 23, 25  # HCP, with the least that partner has shown.
_LEAST_OPENING = 10
_INVITES = re.compile(r"(?i)inv(?:ites?|itation(?:al)?)?\.?")


def has_only_words(option: Option) -> bool:
    return bool(option.meaning) and not (option.narrows or option.kind or option.is_on_offer)


def _sequence(position: Position, call: Call) -> tuple[Turn, ...]:
    return (*position.auction.sequence, Turn(call))


def seems_conventional(position: Position, option: Option) -> bool:
    """Of our next call, by its alert or its words."""
    return is_conventional(_sequence(position, option.call), Said(option.meaning, option.alert))


def _all(*conditions: Condition | None) -> Condition | None:
    parts = tuple(each for each in conditions if each)
    return All(parts) if len(parts) > 1 else next(iter(parts), None)


@lru_cache(maxsize=1 << 11)
def _described(sequence: tuple[Turn, ...], said: Said) -> Condition | None:
    stated = stated_by(said.meaning, sequence[-1].call, said.alert)
    counted = [suit for suit in SUITS if stated and least_lengths(stated)[suit]]
    shape = shape_in(sequence, said.meaning, counted)
    both = _all(stated, read_condition(shape) if shape else None)
    return both if both and both.bounds().may else stated


def described(position: Position, option: Option) -> Condition | None:
    """What the words of our next call state, with the shape that their phrases stand for."""
    return _described(_sequence(position, option.call), Said(option.meaning, option.alert))


def breaks_words(position: Position, option: Option, hand: Hand) -> bool:
    hands = described(position, option)
    return hands is not None and not hands.allows(hand)


def _of_response(position: Position, option: Option) -> Condition | None:
    least, _ = shown_in_words(position, position.auction.player.partner).hcp
    if not _LEAST_OPENING <= least < _TO_INVITE:
        return None
    to_invite, for_game = _TO_INVITE - least, _FOR_GAME - least
    if is_stayman(option.meaning):
        return read_condition(f"hcp {to_invite}+")
    if _INVITES.fullmatch(option.meaning):
        return read_condition(f"hcp {to_invite}-{for_game - 1}")
    if option.call == CALL["3N"] and option.meaning.lower() == "to play":
        return read_condition(f"hcp {for_game}-{for_game + 5}")
    return None


def usual_strength(position: Position, option: Option) -> Condition | None:
    """Where the words give none: for some responses, or a convention over their opening."""
    auction, hands = position.auction, described(position, option)
    if option.call == PASS or (hands and gives_strength(hands)):
        return None
    if sum(turn.ours for turn in auction.sequence) == 1:
        return _of_response(position, option)
    is_coming_in = auction.sequence and not any(turn.ours for turn in auction.sequence)
    if is_coming_in and option.call.is_bid and seems_conventional(position, option):
        return read_condition(COMING_IN)
    return None


def meeting(shown: Inference, *guesses: Condition | None) -> Inference:
    """A guess that contradicts the player's other calls is set aside."""
    for guess in guesses:
        narrower = shown.meeting(guess) if guess else shown
        shown = narrower if narrower.cells else shown
    return shown


def shown_in_words(position: Position, seat: Seat) -> Inference:
    """What one of our players has shown, with a guess for each call that has only words."""
    shown = with_natural_calls(position, seat)
    for before, caller, _, option in position.explained:
        if caller == seat and option and has_only_words(option):
            shown = meeting(shown, described(before, option), usual_strength(before, option))
    return shown
