"""Read partner: the relayer names responder's shape, controls and honours from the calls alone."""

import re
from dataclasses import replace

from conventions.auction import Auction
from conventions.call import SUIT_BY_LETTER, SUITS
from conventions.drills.exercise import STAGES, Exercise, Marking, Unanswerable
from conventions.drills.rules import rules_behind
from conventions.drills.targets import Target
from conventions.errors import Unreadable
from conventions.hand import ACE, BIT, KING, QUEEN, Shape
from conventions.lazy import cached_property
from conventions.relay.decoder import layouts
from conventions.sets.exact import MAX_CONTROLS, HandSet, in_suit, with_controls
from conventions.sets.picture import Picture
from conventions.system import Option
from conventions.wording import counted, listed

_TOP_HONOURS = sum(in_suit(suit, ACE | KING | QUEEN) for suit in SUITS)
_LISTED = 6


def _honours_in_words(picture: Picture) -> str:
    """The aces and kings as whole layouts, since each depends on the others. Then the queens."""
    placings = dict.fromkeys(
        " ".join(
            suit.symbol + top
            for suit, holding in zip(SUITS, layout.split("."), strict=True)
            if (top := holding.rstrip("QJx"))
        )
        for layout, _ in layouts(picture)
    )
    ways = [*placings][:_LISTED] + ["others"] * (len(placings) > _LISTED)
    queens = {f"{suit.symbol}Q": picture.honours(suit)["Q"] for suit in SUITS}
    certain = listed([queen for queen, chance in queens.items() if chance == 1])
    maybe = listed([queen for queen, chance in queens.items() if 0 < chance < 1], "or")
    return "; ".join(filter(None, [listed(ways, "or"), certain, maybe and f"perhaps {maybe}"]))


class ReadPartner(Exercise):
    """`auction` is the whole relay, and `part` is the stage that is asked about."""

    kind = "read"

    @cached_property
    def shown(self) -> Auction:
        """Up to the call that completes this stage."""
        for length in range(2, len(self.auction.calls), 2):
            auction = self.auction.until(length + (not self.auction.we_dealt))
            enquiry = self.system.position(auction).enquiry
            if enquiry and enquiry.ask and STAGES.index(enquiry.stage) > STAGES.index(self.part):
                return auction
        return self.auction

    @cached_property
    def _picture(self) -> Picture:
        enquiry, opener = self.system.position(self.shown).enquiry, self.auction.opener
        if enquiry and opener is not None and self.shown.player == opener:
            # The relayer's hand is in view only for the honours.
            relayer = self.hands.get(opener) if self.part == "honours" else None
            if (picture := Picture(enquiry.known, relayer)).size:
                return picture
        raise Unanswerable("these calls do not end in a relay answer")

    @property
    def solution(self) -> object:
        return sorted((sorted(hands.shapes), *hands[1:]) for hands in self._picture.sets)

    def _claimed(self, answer: str) -> HandSet:
        if self.part == "shape":
            lengths = re.findall(r"[0-9]", answer)
            if len(lengths) != 4 or sum(map(int, lengths)) != 13:
                raise Unreadable(f"“{answer[:40]}” is not four suit lengths that add up to 13")
            return HandSet(frozenset({Shape(*map(int, lengths))}))
        if self.part == "controls":
            if answer.strip() not in map(str, range(MAX_CONTROLS + 1)):
                raise Unreadable(f"“{answer[:40]}” is not a number of controls")
            return with_controls(int(answer), int(answer))
        cards = set(re.findall(r"([SHDC])([AKQ])", answer))
        held = sum(in_suit(SUIT_BY_LETTER[suit], BIT[rank]) for suit, rank in cards)
        return HandSet(held=held, denied=_TOP_HONOURS ^ held)

    def _in_words(self) -> str:
        picture = self._picture
        if self.part == "shape":
            return listed([str(shape) for shape, _ in picture.shapes[:_LISTED]], "or")
        if self.part == "controls":
            return counted(picture.strength_text[1], "control")
        return _honours_in_words(picture)

    def mark(self, answer: str) -> Marking:
        """Every answer that the auction allows is right."""
        claimed, picture = self._claimed(answer), self._picture

        def fits(option: Option) -> bool:
            sets = [hands for r in option.readings if r.picture for hands in r.picture.sets]
            return any((hands & claimed).size(picture.partner) for hands in sets)

        right = any((hands & claimed).size(picture.partner) for hands in picture.sets)
        made = [
            (each.position, each.option)
            for each in self.system.explain(self.shown)
            if each.seat == self.shown.player.partner and each.option and each.option.why
        ]
        # The last call may zoom on, and its meaning would answer the next question.
        told = made if self.part == "honours" else made[:-1]
        reasons = [f"{option.call}: {option.meaning}." for _, option in told]
        of_stage = [
            (position, option)
            for position, option in made
            if (enquiry := position.enquiry) and enquiry.stage == self.part
        ]
        position, option = next((each for each in of_stage if not fits(each[1])), made[-1])
        # The negative fits every shape, but the question takes a positive for granted.
        answers = [o for o in position.options if not o.readings[0].ends_enquiry and fits(o)]
        slip = None if right else (answers or [option])[0].call
        if not right and len(answers) == 1 and slip != option.call:
            reasons.append(f"With your answer, partner would have bid {slip}, not {option.call}.")
        rules = rules_behind(self.system, Target(position.auction, option.call), slip)
        return Marking(right, self._in_words(), reasons, tuple(r.key for r in rules), rules)

    def following(self) -> "ReadPartner | None":
        later = STAGES[STAGES.index(self.part) + 1 :]
        return replace(self, part=later[0]) if later else None
