"""Know the meaning, in both directions. It needs no conditions."""

from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import Call
from conventions.drills.exercise import Exercise, ExerciseKind, Marking, Unanswerable
from conventions.drills.rules import digest
from conventions.drills.syllabus import rules_behind
from conventions.drills.targets import Target
from conventions.errors import Unreadable
from conventions.lazy import cached_property
from conventions.notation import read_call
from conventions.summary import summary_of
from conventions.system import Option, System
from conventions.system.agreement import Kind
from conventions.system.words import agreement_text

CHOICES = 4


class _Meant(NamedTuple):
    """An agreed call, with the words that the player is given for it."""

    option: Option
    text: str
    key: str  # Its whole rule, whose digest names it in links and forms.


class _Slip(NamedTuple):
    """The call that a wrong answer stands for, and a sentence that says so."""

    call: Call
    reason: str


def _meanings(system: System, auction: Auction) -> dict[Call, _Meant]:
    position = system.position(auction)
    return {
        option.call: _Meant(option, summary_of(position, option).text, agreement_text(option))
        for option in position.options
        if option.meaning
    }


def _marking(system: System, before: Auction, meant: _Meant, slip: _Slip | None = None) -> Marking:
    """The marking of a right answer, unless a slip is given."""
    option = meant.option
    reasons = [slip.reason] if slip else []
    if option.why:
        reasons.append(option.why)
    return Marking(
        right=slip is None,
        answer=f"{option.call}: {meant.text}",
        reasons=reasons,
        topics=option.topics,
        rules=rules_behind(system, Target(before, option.call), slip.call if slip else None),
    )


class WhatDoesItMean(Exercise):
    """The player picks the meaning of the auction's last call."""

    kind = ExerciseKind.MEANING

    @cached_property
    def target(self) -> Target:
        if target := Target.ending(self.auction):
            return target
        raise Unanswerable("this auction does not end with one of our calls")

    @cached_property
    def _right(self) -> _Meant:
        meant = _meanings(self.system, self.target.before).get(self.target.call)
        if meant is None:
            raise Unanswerable(f"the notes give {self.auction} no meaning")
        return meant

    @property
    def solution(self) -> str:
        return self._right.key

    @property
    def meaning(self) -> str:
        """The right choice."""
        return self._right.text

    @cached_property
    def _meant_by(self) -> dict[str, tuple[Target, str]]:
        """The right text, then those of the nearest calls here and in earlier rounds."""
        before, call = self.target
        texts = {self.meaning: (self.target, self.solution)}
        earlier = [target.before for target in Target.each_of(before)]
        for auction in (before, *reversed(earlier)):
            nearest_first = sorted(
                _meanings(self.system, auction).values(),
                key=lambda meant: abs(meant.option.call.rank - call.rank),
            )
            for option, text, key in nearest_first:
                # The same rule reads differently after other calls, and would be right as well.
                if option.kind is not Kind.STOP and all(key != own for _, own in texts.values()):
                    texts.setdefault(text, (Target(auction, option.call), key))
                if len(texts) == CHOICES:
                    return texts
        return texts

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each text after the value that names it, in an order that does not hint at the call."""
        slug = self.auction.slug
        return sorted((digest(slug, key), text) for text, (_, key) in self._meant_by.items())

    def mark(self, answer: str) -> Marking:
        text = dict(self.choices).get(answer)
        if text is None:
            raise Unreadable("that is no longer one of the choices")
        if text == self.meaning:
            return _marking(self.system, self.target.before, self._right)
        chosen, _ = self._meant_by[text]
        slip = _Slip(chosen.call, f"“{text}” is {chosen.after}.")
        return _marking(self.system, self.target.before, self._right, slip)


class WhichCall(Exercise):
    """The player picks the call that has a given meaning.

    `part` names the meaning by its digest, so that the link does not hold the call.
    """

    kind = ExerciseKind.CALL
    asks_for_call = True

    @cached_property
    def _agreed(self) -> dict[Call, _Meant]:
        return _meanings(self.system, self.auction)

    @cached_property
    def _right(self) -> list[_Meant]:
        named = {meant.text for meant in self._agreed.values() if digest(meant.key) == self.part}
        if not named:
            raise Unanswerable("no call has that meaning here any more")
        # The player sees only the summary, so every call that has it is right.
        return [meant for meant in self._agreed.values() if meant.text in named]

    @property
    def meaning(self) -> str:
        return self._right[0].text

    @property
    def solution(self) -> list[Call]:
        return [meant.option.call for meant in self._right]

    @property
    def choices(self) -> list[Call]:
        """A run of neighbouring calls, with the right one anywhere in it."""
        right, calls = self.solution[0], sorted(self._agreed)
        if len(calls) < CHOICES:
            others = [call for call in self.auction.legal_calls() if call not in calls]
            others.sort(key=lambda call: abs(call.rank - right.rank))
            calls = sorted([*calls, *others[: CHOICES - len(calls)]])
        place_in_run = int(digest(self.auction.slug, self.part), 16) % CHOICES
        first = max(min(calls.index(right) - place_in_run, len(calls) - CHOICES), 0)
        return calls[first : first + CHOICES]

    def mark(self, answer: str) -> Marking:
        call = read_call(answer)
        if call in self.solution:
            return _marking(self.system, self.auction, self._agreed[call])
        if call in self._agreed:
            slip = _Slip(call, f"{call} is: {self._agreed[call].text}.")
        else:
            slip = _Slip(call, f"{call} has no agreed meaning.")
        return _marking(self.system, self.auction, self._right[0], slip)
