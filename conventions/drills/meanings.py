"""Know the meaning, in both directions. It needs no conditions."""

from conventions.auction import Auction
from conventions.call import Call
from conventions.drills.exercise import Exercise, Marking, Unanswerable
from conventions.drills.rules import agreement_text, digest, rules_behind
from conventions.drills.targets import Target
from conventions.errors import Unreadable
from conventions.lazy import cached_property
from conventions.notation import read_call
from conventions.system import Option, System
from conventions.system.agreement import Kind

CHOICES = 4


def _texts(system: System, auction: Auction) -> dict[Call, tuple[Option, str]]:
    options = [option for option in system.options(auction) if option.meaning]
    return {option.call: (option, agreement_text(option)) for option in options}


def _verdict(
    system: System, before: Auction, option: Option, slip: Call | None, mistake: str
) -> Marking:
    """`slip` is None for a right answer."""
    reasons = list(filter(None, ["" if slip is None else mistake, option.why]))
    rules = rules_behind(system, Target(before, option.call), slip)
    said = f"{option.call}: {agreement_text(option)}"
    return Marking(slip is None, said, reasons, option.topics, rules)


class WhatDoesItMean(Exercise):
    """The auction ends with the call that is asked about."""

    kind = "meaning"

    @cached_property
    def target(self) -> Target:
        if target := Target.ending(self.auction):
            return target
        raise Unanswerable("this auction does not end with one of our calls")

    @property
    def solution(self) -> str:
        found = _texts(self.system, self.target.before).get(self.target.call)
        if found is None:
            raise Unanswerable(f"the notes give {self.auction} no meaning")
        return found[1]

    @cached_property
    def _meant_by(self) -> dict[str, Target]:
        """The right text, then those of the nearest calls here and in earlier rounds."""
        before, call = self.target
        texts = {self.solution: self.target}
        earlier = [before.until(index) for index, turn in before.written() if turn.ours]
        for auction in (before, *reversed(earlier)):
            nearby = sorted(
                _texts(self.system, auction).values(),
                key=lambda each: abs(each[0].call.rank - call.rank),
            )
            for option, text in nearby:
                if len(texts) < CHOICES and option.kind is not Kind.STOP:
                    texts.setdefault(text, Target(auction, option.call))
            if len(texts) == CHOICES:
                break
        return texts

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each with the value that names it, in an order that does not hint at the call."""
        return sorted((digest(self.auction.slug, text), text) for text in self._meant_by)

    def mark(self, answer: str) -> Marking:
        text = dict(self.choices).get(answer)
        if text is None:
            raise Unreadable("that is no longer one of the choices")
        before, call = self.target
        option, meant = _texts(self.system, before)[call][0], self._meant_by[text]
        slip = None if text == self.solution else meant.call
        return _verdict(self.system, before, option, slip, f"“{text}” is {meant.after}.")


class WhichCall(Exercise):
    """`part` names the meaning by its digest, so that the link does not hold the call."""

    kind = "call"

    @cached_property
    def _right(self) -> list[tuple[Option, str]]:
        found = [
            each
            for each in _texts(self.system, self.auction).values()
            if digest(each[1]) == self.part
        ]
        if not found:
            raise Unanswerable("no call has that meaning here any more")
        return found

    @property
    def meaning(self) -> str:
        return self._right[0][1]

    @property
    def solution(self) -> list[Call]:
        return [option.call for option, _ in self._right]

    @property
    def choices(self) -> list[Call]:
        """A run of neighbouring calls, with the right one anywhere in it."""
        right, calls = self.solution[0], sorted(_texts(self.system, self.auction))
        if len(calls) < CHOICES:
            others = [call for call in self.auction.legal_calls() if call not in calls]
            others.sort(key=lambda call: abs(call.rank - right.rank))
            calls = sorted([*calls, *others[: CHOICES - len(calls)]])
        first = calls.index(right) - int(digest(self.auction.slug, self.part), 16) % CHOICES
        first = max(min(first, len(calls) - CHOICES), 0)
        return calls[first : first + CHOICES]

    def mark(self, answer: str) -> Marking:
        call, texts = read_call(answer), _texts(self.system, self.auction)
        if call in self.solution:
            return _verdict(self.system, self.auction, texts[call][0], None, "")
        said = f"is: {texts[call][1]}" if call in texts else "has no agreed meaning"
        return _verdict(self.system, self.auction, self._right[0][0], call, f"{call} {said}.")
