"""Read partner: the asker names the teller's shape, count and honours from the calls alone."""

import re
from dataclasses import replace
from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import SUIT_BY_LETTER, SUITS, Call
from conventions.drills.exercise import Exercise, ExerciseKind, Marking, Unanswerable
from conventions.drills.syllabus import rules_behind
from conventions.drills.targets import Target
from conventions.errors import Unreadable
from conventions.hand import ACE, BIT, KING, QUEEN, Shape
from conventions.lazy import cached_property
from conventions.sets.exact import HandSet, in_suit, with_count
from conventions.sets.layouts import layouts
from conventions.sets.picture import Picture
from conventions.sets.scale import Scale
from conventions.summary import summary_of
from conventions.system import Option, Position
from conventions.system.enquiry import Stage
from conventions.wording import listed

_TOP_HONOURS = sum(in_suit(suit, ACE | KING | QUEEN) for suit in SUITS)
_LISTED = 6


def _read_shape(answer: str) -> HandSet:
    lengths = [int(digit) for digit in re.findall(r"[0-9]", answer)]
    if len(lengths) != 4 or sum(lengths) != 13:
        raise Unreadable(f"“{answer[:40]}” is not four suit lengths that add up to 13")
    return HandSet(frozenset({Shape(*lengths)}))


def _read_count(answer: str, scale: Scale) -> HandSet:
    if answer.strip() not in map(str, range(scale.most + 1)):
        raise Unreadable(f"“{answer[:40]}” is not a number of {scale.plural}")
    return with_count(scale, int(answer), int(answer))


def _read_honours(answer: str) -> HandSet:
    """The hands with the aces, kings and queens that are named, as in "HA CK", and no others."""
    cards = set(re.findall(r"([SHDC])([AKQ])", answer))
    held = sum(in_suit(SUIT_BY_LETTER[suit], BIT[rank]) for suit, rank in cards)
    return HandSet(held=held, denied=_TOP_HONOURS ^ held)


def _shapes_in_words(picture: Picture) -> str:
    return listed([str(shape) for shape, _ in picture.shapes[:_LISTED]], "or")


def _count_in_words(picture: Picture) -> str:
    _, count = picture.strength_text
    return picture.scale.in_words(count)


def _aces_and_kings(layout: str) -> str:
    """
    >>> _aces_and_kings("x.AKJxx.Qxx.Kxxx")
    '♥AK ♣K'
    """
    tops = [holding.rstrip("QJx") for holding in layout.split(".")]
    return " ".join(suit.symbol + tops[suit] for suit in SUITS if tops[suit])


def _honours_in_words(picture: Picture) -> str:
    """The aces and kings as whole layouts, since each depends on the others. Then the queens."""
    ways = list(dict.fromkeys(_aces_and_kings(layout) for layout, _ in layouts(picture)))
    if len(ways) > _LISTED:
        ways = [*ways[:_LISTED], "others"]
    queens = {f"{suit.symbol}Q": picture.honours(suit)["Q"] for suit in SUITS}
    certain = [queen for queen, chance in queens.items() if chance == 1]
    possible = [queen for queen, chance in queens.items() if 0 < chance < 1]
    parts = [listed(ways, "or"), listed(certain)]
    if possible:
        parts.append(f"perhaps {listed(possible, 'or')}")
    return "; ".join(part for part in parts if part)


_IN_WORDS = {
    Stage.SHAPE: _shapes_in_words,
    Stage.CONTROLS: _count_in_words,
    Stage.HONOURS: _honours_in_words,
}


def stages_told(position: Position) -> list[Stage]:
    """What the teller's answers have been about. A relay may leave out any of its stages."""
    picture = position.told({})
    asked = [
        made.position.enquiry.stage
        for made in position.explained
        if made.option and made.option.readings[0].picture and made.position.enquiry
    ]
    if picture is None or not asked:
        return []
    _, count = picture.strength_text
    is_told = {
        Stage.SHAPE: Stage.SHAPE in asked,
        Stage.CONTROLS: not count.endswith("+"),
        Stage.HONOURS: any(hands.names_cards for hands in picture.sets),
    }
    return [stage for stage in Stage if is_told[stage]]


class _Told(NamedTuple):
    """One of the teller's calls."""

    position: Position  # Just before it.
    option: Option

    @property
    def stage(self) -> Stage | None:
        """Of the question that it answered."""
        return self.position.enquiry.stage if self.position.enquiry else None


class ReadPartner(Exercise):
    """The player says what partner has shown. Every answer that the auction allows is right.

    `auction` is the whole enquiry, and `part` is the stage that is asked about.
    """

    kind = ExerciseKind.READ

    @property
    def stage(self) -> Stage:
        return Stage(self.part)

    @property
    def shows_hand(self) -> bool:
        return self.stage is Stage.HONOURS

    @cached_property
    def shown(self) -> Auction:
        """The auction up to the call that completes this stage."""
        for before, _ in Target.each_of(self.auction, since=2):
            enquiry = self.system.position(before).enquiry
            if enquiry and enquiry.ask and enquiry.stage.is_after(self.stage):
                return before
        return self.auction

    @cached_property
    def _position(self) -> Position:
        return self.system.position(self.shown)

    @cached_property
    def _picture(self) -> Picture:
        """What the player can know of partner's hand."""
        enquiry = self._position.enquiry
        if enquiry and enquiry.asker == self.shown.player:
            picture = self._position.told(self.hands if self.shows_hand else {})
            if picture and picture.size and self._told:
                return picture
        raise Unanswerable("these calls do not end in a relay answer")

    @property
    def scale(self) -> Scale:
        return self._picture.scale

    @property
    def counts(self) -> range:
        """The answers to offer for the count."""
        return range(self.scale.most + 1)

    def _claimed(self, answer: str) -> HandSet:
        if self.stage is Stage.CONTROLS:
            return _read_count(answer, self.scale)
        return _read_shape(answer) if self.stage is Stage.SHAPE else _read_honours(answer)

    @property
    def solution(self) -> object:
        return sorted(
            (sorted(hands.shapes), hands.strengths, hands.held, hands.denied)
            + ((hands.barred,) if hands.barred else ())
            for hands in self._picture.sets
        )

    @cached_property
    def _told(self) -> list[_Told]:
        """Partner's answers, and any other calls of theirs that a convention explains."""
        return [
            _Told(made.position, made.option)
            for made in self._position.explained
            if made.seat == self.shown.player.partner
            and made.option
            and (made.option.readings[0].picture or made.option.why)
        ]

    def _allows(self, picture: Picture, claimed: HandSet) -> bool:
        """Whether some hand is in both, opposite whatever cards the player sees."""
        return any((hands & claimed).size(self._picture.partner) for hands in picture.sets)

    def _fits(self, option: Option, claimed: HandSet) -> bool:
        pictures = [reading.picture for reading in option.readings if reading.picture]
        return any(self._allows(picture, claimed) for picture in pictures)

    def _deciding_call(self, claimed: HandSet) -> _Told:
        """Partner's first call of this stage that rules out the claim, or else their last call."""
        for told in self._told:
            if told.stage is self.stage and not self._fits(told.option, claimed):
                return told
        return self._told[-1]

    def _calls_with(self, position: Position, claimed: HandSet) -> list[Call]:
        """The answers that the claimed hands would give here."""
        # A negative fits every shape, but the exercise takes for granted that the asking goes on.
        answers = [option for option in position.options if not option.readings[0].ends_enquiry]
        return [option.call for option in answers if self._fits(option, claimed)]

    def mark(self, answer: str) -> Marking:
        claimed = self._claimed(answer)
        right = self._allows(self._picture, claimed)
        # The last call may zoom on, and its meaning would answer the next exercise.
        explained = self._told if self.stage is Stage.HONOURS else self._told[:-1]
        reasons = [f"{option.call}: {summary_of(at, option)}." for at, option in explained]
        position, option = self._deciding_call(claimed)
        slip = None
        if not right:
            instead = self._calls_with(position, claimed)
            slip = instead[0] if instead else option.call
            if len(instead) == 1 and slip != option.call:
                reasons.append(
                    f"With your answer, partner would have bid {slip}, not {option.call}."
                )
        rules = rules_behind(self.system, Target(position.auction, option.call), slip)
        topics = tuple(rule.key for rule in rules)
        return Marking(right, _IN_WORDS[self.stage](self._picture), reasons, topics, rules)

    def following(self) -> "ReadPartner | None":
        stages = stages_told(self.system.position(self.auction))
        later = [stage for stage in stages if stage.is_after(self.stage)]
        return replace(self, part=later[0]) if later else None
