"""Read partner: the relayer names responder's shape, controls and honours from the calls alone."""

import re
from dataclasses import replace
from functools import cached_property

from conventions.auction import Auction
from conventions.call import SUIT_BY_LETTER, SUITS
from conventions.drills.question import STAGES, Question, Unanswerable, Verdict
from conventions.drills.rules import rules_behind
from conventions.drills.targets import Target
from conventions.errors import Unreadable
from conventions.hand import ACE, BIT, KING, QUEEN, Shape
from conventions.handset import HandSet, in_suit, with_controls
from conventions.inference import Picture
from conventions.relay import RelayState
from conventions.wording import listed

_TOP_HONOURS = sum(in_suit(suit, ACE | KING | QUEEN) for suit in SUITS)


class ReadPartner(Question):
    """`auction` is the whole relay, and `part` is the stage that is asked about."""

    kind = "read"

    @cached_property
    def shown(self) -> Auction:
        """Up to the call that completes this stage."""
        for length in range(2, len(self.auction.calls), 2):
            auction = self.auction.until(length + (not self.auction.we_dealt))
            state = self.system.position(auction).find(RelayState)
            if state and state.relay and STAGES.index(state.stage) > STAGES.index(self.part):
                return auction
        return self.auction

    @cached_property
    def _picture(self) -> Picture:
        state, opener = self.system.position(self.shown).find(RelayState), self.auction.opener
        if state and opener is not None and self.shown.player == opener:
            # The relayer's hand is in view only for the honours.
            relayer = self.hands.get(opener) if self.part == "honours" else None
            if (picture := Picture(state.shown, relayer)).size:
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
            if answer.strip() not in map(str, range(13)):
                raise Unreadable(f"“{answer[:40]}” is not a number of controls")
            return with_controls(int(answer), int(answer))
        cards = set(re.findall(r"([SHDC])([AKQ])", answer))
        held = sum(in_suit(SUIT_BY_LETTER[suit], BIT[rank]) for suit, rank in cards)
        return HandSet(held=held, denied=_TOP_HONOURS ^ held)

    def _in_words(self) -> str:
        picture = self._picture
        if self.part == "shape":
            return listed([str(shape) for shape, _ in picture.shapes[:6]], "or")
        if self.part == "controls":
            controls = picture.strength_text[1]
            return f"{controls} control{'s' * (controls != '1')}"
        chances = [(s.symbol + r, picture.honours(s)[r]) for s in SUITS for r in "AKQ"]
        certain = (
            listed([card for card, chance in chances if chance == 1]) or "No honour for certain"
        )
        maybe = listed([card for card, chance in chances if 0 < chance < 1], "or")
        return f"{certain}; perhaps {maybe}" if maybe else certain

    def mark(self, answer: str) -> Verdict:
        """Every answer that the auction allows is right."""
        claimed, picture = self._claimed(answer), self._picture
        right = any((hands & claimed).size(picture.partner) for hands in picture.sets)
        made = [
            each
            for each in self.system.explain(self.shown)
            if each.seat == self.shown.player.partner and each.option and each.option.why
        ]
        reasons = [f"{each.turn}: {each.option.meaning}." for each in made if each.option]
        last = made[-1]
        assert last.option is not None
        rules = rules_behind(self.system, Target(last.position.auction, last.turn.call))
        return Verdict(right, self._in_words(), reasons, last.option.topics, rules)

    def following(self) -> "ReadPartner | None":
        later = STAGES[STAGES.index(self.part) + 1 :]
        return replace(self, part=later[0]) if later else None
