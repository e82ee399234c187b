"""What the slam asks share: a small tree of calls, and the walk down it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from conventions.call import PASS, Call
from conventions.condition import read_condition
from conventions.system.agreement import Kind, Listed, Reading

Counts = tuple[int, ...]  # The numbers of aces, kings or key cards that one answer may show.


class ScriptedCall(NamedTuple):
    """A call, and the calls that partner chooses from next, in the order they are tried."""

    reading: Reading
    then: Sequence["ScriptedCall"] = ()


class ScriptedCalls(Listed):
    def goes_on(self, reading: Reading) -> bool:
        return reading.call != PASS


class Script(NamedTuple):
    """Writes the calls of one convention."""

    topic: str

    def step(
        self,
        call: Call,
        meaning: str,
        why: str,
        condition: str | None,
        then: Sequence[ScriptedCall] = (),
        *,
        alert: bool = False,
        kind: Kind | None = None,
    ) -> ScriptedCall:
        shows = read_condition(condition) if condition else None
        reading = Reading(
            call, meaning, why=why, alert=alert, topics=(self.topic,), shows=shows, kind=kind
        )
        return ScriptedCall(reading, then)

    def ask(
        self,
        call: Call,
        meaning: str,
        why: str,
        condition: str | None,
        answers: Sequence[ScriptedCall],
    ) -> ScriptedCall:
        return self.step(call, meaning, why, condition, answers, alert=True, kind=Kind.RELAY)

    def final_pass(self) -> ScriptedCall:
        why = "The asker has heard the answers and placed the contract."
        return self.step(PASS, "Accepts the contract", why, "any")

    def sign_off(
        self, contract: Call, over: Call, meaning: str, why: str, condition: str | None
    ) -> ScriptedCall:
        """The asker bids the contract, or passes if the answer has just named it."""
        if contract == over:
            return self.step(PASS, meaning, why, condition)
        return self.step(contract, meaning, why, condition, [self.final_pass()])

    def walk(
        self, steps: Sequence[ScriptedCall], calls: Sequence[Call], is_final: Callable[[Call], bool]
    ) -> ScriptedCalls | None:
        """What comes after our `calls`, which start with the ask.

        Once there is an answer, the asker may place the contract with any bid that `is_final`.
        """
        for index, call in enumerate(calls):
            step = next((step for step in steps if step.reading.call == call), None)
            is_askers_rebid = index > 0 and index % 2 == 0
            if step is not None:
                steps = step.then
            elif steps and is_askers_rebid and call.is_bid and is_final(call):
                steps = [self.final_pass()]
            else:
                return None
        return ScriptedCalls(tuple(step.reading for step in steps)) if steps else None


def one_of(term: str, counts: Sequence[int]) -> str:
    """The condition that a term has one of these counts.

    >>> one_of("aces", (0, 4))
    'aces 0 or aces 4'
    """
    return " or ".join(f"{term} {count}" for count in counts)


def in_words(counts: Sequence[int], noun: str) -> str:
    """The meaning of an answer that shows one of these counts.

    >>> in_words((0, 4), "ace"), in_words((1,), "king")
    ('No aces or four', 'One king')
    """
    first, *others = (("no", "one", "two", "three", "four", "five")[count] for count in counts)
    nouns = noun if counts[0] == 1 else f"{noun}s"
    return " or ".join([f"{first.capitalize()} {nouns}", *others])
