"""The hands that a row's words seem to describe. Nothing is ever marked by them.

A hand that `described` allows suits the words. One that it does not allow may suit a part of them
that was not read, so only `breaks_words` can say that a hand is wrong for a call.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Seat, Turn
from conventions.call import MAJORS, PASS, SUITS, Call
from conventions.condition import Condition, read_condition
from conventions.condition.compound import All, Either
from conventions.hand import Hand
from conventions.sets.cells import Bounds, Ranges, every_cell, ranges_of
from conventions.suggestions.promised import (
    REAL_SUIT,
    breadth,
    gives_shape,
    gives_strength,
    least_lengths,
)
from conventions.summary.repeats import stated_by
from conventions.system import Inference, Option, Position
from conventions.system.inference import cells_making
from conventions.system.natural import natural_reading
from conventions.system.seats import with_natural_calls
from conventions.words import Spoken
from conventions.words.hands_listed import beginnings, hands_listed
from conventions.words.naturalness import Said, says_natural
from conventions.words.phrases import COMING_IN, completes, is_conventional, shape_in
from conventions.words.well_known import Situation, usual_points, usual_shape

_LONG_SUIT = 6
_ANY_OPENING = 22  # A range from no points to more than this says nothing of strength.


class _Guess(NamedTuple):
    suited: Condition | None  # Hands that suit the words. There may be others.
    needed: Condition | None  # What every hand that suits them has.


def says_no_strength(hcp: tuple[int, int]) -> bool:
    least, most = hcp
    return least == 0 and most > _ANY_OPENING


def _is_conventional(auction: Auction, option: Option) -> bool:
    sequence = (*auction.sequence, Turn(option.call))
    return is_conventional(sequence, Said(option.meaning, option.alert))


def seems_conventional(position: Position, option: Option) -> bool:
    """Of our next call, by its alert or its words."""
    return _is_conventional(position.auction, option)


def _all(*conditions: Condition | str | None) -> Condition | None:
    """Any that contradicts those before it is set aside."""
    parts: list[Condition] = []
    cells = every_cell()
    for each in filter(None, conditions):
        part = read_condition(each) if isinstance(each, str) else each
        if part not in parts and (left := cells & part.bounds().may):
            parts, cells = [*parts, part], left
    return All(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


def _any(conditions: Iterable[Condition | None]) -> Condition | None:
    parts = tuple(filter(None, conditions))
    return Either(parts) if len(parts) > 1 else next(iter(parts), None)


def meeting(shown: Inference, *guesses: Condition | None) -> Inference:
    """A guess that contradicts the player's other calls is set aside."""
    for guess in guesses:
        narrower = shown.meeting(guess) if guess else shown
        shown = narrower if narrower.cells else shown
    return shown


def _of_one_hand(situation: Situation, said: Said) -> _Guess:
    """A late clause may keep a promise from being read, yet leave the first ones a fair guess."""
    read = [stated_by(words, situation.call, said.alert) for words in beginnings(said.meaning)]
    fullest = max(read, key=lambda each: len(list(each.terms())) if each else 0)
    counted = [suit for suit in SUITS if fullest and least_lengths(fullest)[suit]]
    letters = {suit.letter for suit in counted}
    usual = [part for part in usual_shape(situation, said.meaning) if part[0] not in letters]
    shape = (*usual, shape_in(situation.sequence, said.meaning, counted))
    return _Guess(_all(fullest, *shape), _all(read[0], *shape))


def _of_alternative(situation: Situation, said: Said) -> _Guess:
    """Each needs its own strength and shape, or the widest would stand for them all."""
    hands, needed = _of_one_hand(situation, said)
    suit = situation.call.suit
    if suit is not None and says_natural(said.meaning, suit) and not (hands and gives_shape(hands)):
        hands = _all(hands, f"{suit.letter} {REAL_SUIT}+")
    points = usual_points(situation, said.meaning)
    if not (hands and gives_strength(hands)) and (hands or points != usual_points(situation, "")):
        hands = _all(hands, points)
    is_any_opening = len(situation.sequence) == 1 and not (hands and gives_strength(hands))
    return _Guess(None if is_any_opening else hands, needed)


@lru_cache(maxsize=1 << 11)
def _in_words(situation: Situation, said: Said) -> _Guess:
    call = situation.call
    listed = hands_listed(Spoken(said.meaning, call, call.suit is not None, said.alert))
    if listed == [said.meaning]:
        return _of_one_hand(situation, said)
    stated = stated_by(said.meaning, call, said.alert)
    if len(listed) == 1:
        return _Guess(_all(stated, _of_one_hand(situation, Said(listed[0], said.alert))[0]), stated)
    each = [_of_alternative(situation, Said(words, said.alert)) for words in listed]
    needed = [guess.needed for guess in each]
    return _Guess(
        _all(stated, _any(guess.suited for guess in each)),
        _all(stated, _any(needed) if all(needed) else None),
    )


class _Call(NamedTuple):
    """A call of ours, with all that a guess at it goes by. Unlike a position, it can be a key."""

    past: "_Call | None"  # Our side's call before it.
    auction: Auction
    call: Call
    option: Option | None
    cells: int = 0  # Once it is made, of the hands that its conditions or promises allow.

    @property
    def said(self) -> Said:
        return Said(self.option.meaning, self.option.alert) if self.option else Said()

    @property
    def situation(self) -> Situation:
        past, seat = self.past, self.auction.player
        asked = past.option if past and past.auction.player == seat.partner else None
        return Situation(
            (*self.auction.sequence, Turn(self.call)),
            _ranges(past, seat),
            _ranges(past, seat.partner),
            asked.meaning if asked else "",
        )

    @property
    def guess(self) -> _Guess:
        return _in_words(self.situation, self.said)

    @property
    def points(self) -> str:
        words = [self.said.meaning, self.option.force if self.option else None]
        return usual_points(self.situation, ", ".join(filter(None, words)))

    @property
    def strength(self) -> Condition | None:
        option, sequence, hands = self.option, self.auction.sequence, self.guess.suited
        if option is None or self.call == PASS or (hands and gives_strength(hands)):
            return None
        is_coming_in = sequence and self.call.is_bid and not any(turn.ours for turn in sequence)
        is_convention = is_coming_in and _is_conventional(self.auction, option)
        return _all(self.points or (COMING_IN if is_convention else ""))

    @property
    def hands(self) -> Condition | None:
        return _all(self.guess.suited, self.strength)

    def as_usual(self, shown: Inference) -> Inference:
        """With the strength and the shape that its promise and its words leave unsaid."""
        option, natural = self.option, natural_reading(self.auction.calls, self.call)
        if option is None:
            return meeting(shown, natural)
        hands = self.guess.suited
        given = [*filter(None, [hands, *(reading.promise for reading in option.readings)])]
        shown = meeting(shown, None if any(map(gives_strength, given)) else self.strength)
        if natural is None or _is_conventional(self.auction, option) or completes(option.meaning):
            return shown
        has_shape = any(map(gives_shape, given))
        if (suit := self.call.suit) in MAJORS and not self.auction.sequence:
            # An opening's "six-card major" is the one that is bid.
            has_shape = any(least_lengths(each)[suit] for each in given)
        for part in natural.parts if isinstance(natural, All) else [natural]:
            if says_no_strength(shown.hcp) if gives_strength(part) else not has_shape:
                shown = meeting(shown, part)
        return meeting(shown, self._as_first_suit(shown))

    def _as_first_suit(self, shown: Inference) -> Condition | None:
        """A player first shows their longest suit, or the higher of two. A long one has honours."""
        suit, situation = self.call.suit, self.situation
        if suit is None or shown.ranges is None or any(least for least, _ in situation.own.lengths):
            return None
        length, is_raise = shown.ranges.lengths[suit][0], situation.partners.lengths[suit][0] >= 3
        if length < REAL_SUIT or is_raise or "canap" in self.said.meaning.lower():
            return None
        higher = (other for other in SUITS if Call.bid(1, other) > Call.bid(1, suit))
        honours = f"honours {suit.letter} 2+" if length >= _LONG_SUIT else ""
        return _all(f"longest {suit.letter}", honours, *(f"{each.letter} 0-4" for each in higher))


def _is_open(call: Call, option: Option | None) -> bool:
    """Whether the notes leave room for a guess at its hands."""
    return call != PASS and not (option and (option.is_tested or option.kind or option.is_on_offer))


def _narrowed(shown: Inference, calls: Iterable[_Call]) -> Inference:
    """What the words of any call say outranks what is only usual for another."""
    guessed = [each for each in calls if _is_open(each.call, each.option)]
    shown = meeting(shown, *(each.guess.suited for each in guessed))
    for each in guessed:
        shown = each.as_usual(shown)
    return shown


def _calls_made(position: Position) -> list[_Call]:
    made: list[_Call] = []
    for before, _, (call, ours), option in position.explained:
        if ours:
            cells = cells_making(before.tried_for(call)) if option and option.narrows else 0
            made.append(_Call(made[-1] if made else None, before.auction, call, option, cells))
    return made


@lru_cache(maxsize=1 << 9)
def _ranges(last: _Call | None, seat: Seat) -> Ranges:
    """What the player seems to have shown, up to that call."""
    calls, cells = list[_Call](), every_cell()
    while last:
        if last.auction.player == seat:
            calls, cells = [last, *calls], cells & last.cells or cells
        last = last.past
    return ranges_of(_narrowed(Inference(sifted=Bounds(may=cells, must=0)), calls).cells)


def _next(position: Position, call: Call) -> _Call:
    made = _calls_made(position)
    return _Call(made[-1] if made else None, position.auction, call, position.option(call))


def described(position: Position, option: Option) -> Condition | None:
    """Hands that suit the words of our next call, with the shape that their phrases stand for.

    Where the words list hands, these fit one of those that can be read.
    """
    return _next(position, option.call).guess.suited


def breaks_words(position: Position, option: Option, hand: Hand) -> bool:
    """No hand breaks a list that has an alternative that cannot be read."""
    needed = _next(position, option.call).guess.needed
    return needed is not None and not needed.allows(hand)


def usual_strength(position: Position, option: Option) -> Condition | None:
    """Where the words give no figures: by their names, and by what partner has shown."""
    return _next(position, option.call).strength


def likely_hands(position: Position, option: Option) -> Condition | None:
    """Those that are `described`, with the `usual_strength`."""
    return _next(position, option.call).hands


def is_unread(position: Position, option: Option) -> bool:
    """Whether our next call is a convention, and nothing at all says which hands make it."""
    if option.narrows or option.kind or option.call == PASS or completes(option.meaning):
        return False
    if not seems_conventional(position, option):
        return False
    call = _next(position, option.call)
    return call.guess.suited is None and call.points == usual_points(call.situation, "")


def better_described(position: Position, option: Option) -> list[Condition]:
    """The hands of each other call whose words describe them more closely than this one's do."""
    call = _next(position, option.call)
    own, closer = call.hands, []
    for other in position.options:
        if other.call == option.call or other.is_tested or other.kind:
            continue
        rival = call._replace(call=other.call, option=other)
        if (hands := rival.hands) and gives_shape(hands):
            is_narrower = own and gives_strength(hands) and breadth(hands) <= breadth(own)
            closer += [hands] if is_narrower or not (own and gives_shape(own)) else []
    return closer


def guessed(shown: Inference, calls: Iterable[tuple[Position, Call]]) -> Inference:
    """Narrows a player's hands by whatever the notes leave unsaid of their calls.

    A call's strength and its shape each go by its promise, or else its words, or else as natural.
    """
    unsaid = (_next(before, call) for before, call in calls if _is_open(call, before.option(call)))
    return _narrowed(shown, unsaid)


def shown_in_words(position: Position, seat: Seat) -> Inference:
    """What one of our players has shown, with a guess for each call that has no condition."""
    agreed = (made for made in position.explained if made.seat == seat and made.option)
    calls = ((made.position, made.turn.call) for made in agreed)
    return guessed(with_natural_calls(position, seat), calls)
