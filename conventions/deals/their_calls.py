"""What the opponents' calls are taken to show at a table: to deal, to score and to tell a player.

With no system of theirs, our notes' row for a call comes first. The usual hand fills in the rest.
"""

import re

from conventions.auction import EAST, WEST, Auction, Seat
from conventions.call import CALL, PASS, SUITS, Call
from conventions.condition import ANY_HAND, Condition, read_condition
from conventions.condition.compound import All
from conventions.condition.plain import in_a_line
from conventions.deals.usual import NATURAL, PREEMPT, Scene, Usual, usual_for
from conventions.sets.cells import ranges_of
from conventions.suggestions.guesses import says_no_strength
from conventions.summary.repeats import stated_by
from conventions.system import Option, Position, System
from conventions.system.inference import Inference
from conventions.system.seats import Player, Sense, Source, as_natural, opponents_at
from conventions.words.naturalness import Said, suits_in
from conventions.words.phrases import COMING_IN, is_conventional, shape_in

_FREAK = 9  # A condition that allows a void and so many cards in every suit says nothing of shape.
_OTHER_SUITS = re.compile(r"(?i)\b(majors?|minors?|(one|two|single).suite[rd])\b")
# Openings that a row may describe by their name alone.
_KNOWN_AS = (
    (CALL["1N"], r"weak", Usual(NATURAL, "hcp 12-14", "balanced")),
    (CALL["1C"], r"strong|precision", Usual("strong", "hcp 16+", "")),
    (CALL["2D"], r"multi", Usual("Multi", "hcp 6-10", "(S 6, hcp S 4+) or (H 6, hcp H 4+)")),
)


def _scene(system: System, auction: Auction, index: int) -> Scene:
    """For the opponent who makes the call at that index."""
    past = system.position(auction.until(index + 1))
    shown = [ranges for seat in (WEST, EAST) if (ranges := past.inference(seat).ranges)]
    named = system.shown.named(past.auction).ours
    against = (s for s in SUITS if s in named or any(each.lengths[s][0] >= 5 for each in shown))
    least = sum(each.hcp[0] for each in shown)
    return Scene(auction.calls[:index], auction.vul.they, frozenset(against), least)


def _condition(*texts: str) -> Condition | None:
    text = ", ".join(filter(None, texts))
    return read_condition(text) if text else None


def usual_hands(system: System, auction: Auction, index: int) -> Condition | None:
    """Those on which a club player makes the opponents' call at that index, which is no pass."""
    usual = usual_for(auction.calls[index], _scene(system, auction, index))
    return _condition(*usual[1:]) if usual else None


def _is_at_odds(words: str, usual: Usual) -> bool:
    """Whether the words speak of some other hand."""
    if usual.name == PREEMPT and re.search(r"(?i)\b(strong|intermediate)\b", words):
        return True
    kinds = re.findall(r"penalt|takeout", words.lower().replace("-", ""))
    return bool(_OTHER_SUITS.search(words)) or not all(kind in usual.name for kind in kinds)


def _in_words(usual: Usual | None, option: Option, after: Auction) -> Usual | None:
    """The usual hand for a call that our notes have a row for. With no name, it is only a part."""
    call, words = option.call, option.meaning
    for opening, name, known in _KNOWN_AS:
        if call == opening and len(after.sequence) == 1 and re.search(rf"(?i)\b({name})\b", words):
            return known
    suits = suits_in(words, call)
    is_unusual = option.alert or any(suit != call.suit for suit in suits)
    if call.suit is not None:
        is_unusual |= is_conventional(after.sequence, Said(words))
    if usual and not is_unusual and not _is_at_odds(words, usual):
        return usual
    is_coming_in = after.sequence[0].ours and sum(not turn.ours for turn in after.sequence) == 1
    return Usual("", COMING_IN if is_coming_in else "", shape_in(after.sequence, words))


def _filled_in(stated: Condition, usual: Usual | None, call: Call) -> Condition:
    """With the usual strength or shape, where it gives none."""
    cells = stated.bounds().may
    if usual is None or not cells:
        return stated
    hcp, _, lengths = ranges_of(cells)
    is_long = call.suit is not None and lengths[call.suit][0] >= 4 and usual.name == NATURAL
    has_shape = any(least > 0 or most < _FREAK for least, most in lengths)
    has_shape |= not cells & read_condition("balanced").bounds().may
    rest = _condition(
        usual.strength if says_no_strength(hcp) else "",
        "" if has_shape else usual.shape,
        usual.honours if is_long or not has_shape else "",
    )
    if rest is None or not cells & rest.bounds().may:
        return stated
    return rest if stated == ANY_HAND else All((stated, rest))


def _assumed(position: Position, index: int, option: Option | None) -> Sense:
    auction = position.auction
    call = auction.calls[index]
    stated = [each.stated for each in option.readings if each.stated] if option else []
    if call == PASS:
        return (
            Sense(call, Source.OUR_NOTES, tuple(stated)) if stated else as_natural(auction, index)
        )
    usual = usual_for(call, _scene(position.system, auction, index))
    if option:
        usual = _in_words(usual, option, auction.until(index + 1))
        stated = stated or list(filter(None, [stated_by(option.meaning, call, option.alert)]))
    if stated:
        return Sense(call, Source.OUR_NOTES, tuple(_filled_in(s, usual, call) for s in stated))
    if usual and (usual.name or usual.shape) and (hands := _condition(*usual[1:])):
        source = Source.NATURAL if usual.name == NATURAL else Source.USUAL
        return Sense(call, source, (hands,), usual.name)
    return Sense(call, Source.NOTHING)


def _players(position: Position, them: System | None) -> dict[Seat, Player]:
    return opponents_at(position, them, _assumed)


def hands_of_opponents(position: Position, them: System | None) -> dict[Seat, Inference]:
    """By their system if it is known, or else by our notes' rows and the usual hand for a call."""
    return {seat: player.shown for seat, player in _players(position, them).items()}


def senses_of(position: Position, them: System | None) -> dict[int, Sense]:
    """For each of their calls but the passes, by its index."""
    auction, senses = position.auction, dict[int, Sense]()
    for seat, player in _players(position, them).items():
        turns = (i for i, c in enumerate(auction.calls) if auction.seat_of(i) == seat and c != PASS)
        senses |= dict(zip(turns, (s for s in player.senses if s.call != PASS), strict=True))
    return senses


def taken_to_show(sense: Sense, option: Option | None) -> str:
    """A sentence for a player who asks. Empty if the call's row says all that is known."""
    written = tuple(each.stated for each in option.readings) if option else ()
    if not sense.conditions or sense.conditions == written:
        return ""
    hands = "; or ".join(
        in_a_line(each) for each in sense.conditions if isinstance(each, Condition)
    )
    return f"Taken as {sense.name}: {hands}" if sense.name else f"Taken to show {hands}"
