"""Why a hand makes one call, and where it differs from what another promises."""

from collections.abc import Sequence
from typing import NamedTuple

from conventions.call import PASS, Call
from conventions.condition import ANY_HAND, Condition
from conventions.hand import Hand
from conventions.system.agreement import Choice, Reading
from conventions.system.position import Position
from conventions.system.words import condition_words, is_restated
from conventions.wording import aside, listed

NO_AGREEMENT = "The notes have no agreement for the next call."


class _Objection(NamedTuple):
    """What is wrong with a call, and the facts about the hand that show it."""

    text: str
    facts: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.text} This hand has {listed(self.facts)}." if self.facts else self.text


def _deciding(condition: Condition, hand: Hand) -> list[str]:
    facts = [fact for term in condition.terms() for fact in term.deciding(hand)]
    return list(dict.fromkeys(facts))[:5]


def reason_for_choice(reading: Reading, hand: Hand) -> str:
    """Why the hand makes the call."""
    if reading.shows is ANY_HAND:
        return reading.why or "No earlier call fits."
    if reading.condition:
        return f"This hand has {listed(_deciding(reading.condition, hand))}."
    return f"{reading.meaning}. {reading.why}"


def mismatch(position: Position, hand: Hand, call: Call) -> str:
    """For a call that the hand does not make: what it promises, and how the hand differs."""
    return str(_objection(position, hand, call))


def reasons_against(position: Position, hand: Hand, call: Call, right: Reading) -> list[str]:
    """The mismatch of a wrong call, then why the hand makes the right one, with no fact twice."""
    objection = _objection(position, hand, call)
    if objection.facts and right.condition and right.shows is not ANY_HAND:
        more = [fact for fact in _deciding(right.condition, hand) if fact not in objection.facts]
        why = f"It also has {listed(more)}." if more else ""
    else:
        why = reason_for_choice(right, hand) if right.shows else right.why
    return [str(objection)] if why in str(objection) else [str(objection), why]


def _objection(position: Position, hand: Hand, call: Call) -> _Objection:
    option = position.option(call)
    if call == PASS and position.is_forced:
        return _Objection(str(position.obligation))
    if option is None:
        return _Objection(f"{call} has no agreed meaning here.")
    if any(reading.promise and reading.promise.allows(hand) for reading in option.readings):
        return _Objection("")
    tested = [(r, shows) for r in option.readings if (shows := r.shows or r.promise)]
    if not tested or any(shows.allows(hand) for _, shows in tested):
        chosen = position.choose(hand).call
        if tested and chosen:
            return _Objection(f"{call} denies a hand for {chosen}.")
        return _Objection("")
    for agreement in position.agreements:
        if facts := agreement.differences(call, hand):
            return _Objection(f"{call} promises: {option.meaning}.", facts)
    differing = {reading: shows.differences(hand) for reading, shows in tested}
    reading = min(differing, key=lambda each: differing[each].distance)
    promise = reading.meaning
    if reading.stated and not is_restated(promise, condition_words(reading)):
        promise += aside(condition_words(reading))
    nearest = ", in its meaning nearest to this hand" if len(tested) > 1 else ""
    return _Objection(f"{call} promises{nearest}: {promise}.", differing[reading].facts)


def remark_on_choice(position: Position, choice: Choice) -> str:
    """What there is to say of the choice for the hand to call: a lie, or why it has no call."""
    if choice.call is not None or choice.remark:
        return choice.remark
    seat = position.auction.player
    if not position.agreed_options:
        return NO_AGREEMENT
    if choice.also:
        calls = listed([str(call) for call in sorted(choice.also)], "and")
        return f"{seat}’s hand has what is promised by {calls}. The notes do not choose for it."
    if position.promised and not any(option.is_tested for option in position.options):
        return f"{seat}’s hand keeps none of the promises here."
    if any(option.narrows for option in position.options):
        return f"{seat}’s hand fits none of these calls."
    return f"The notes give these calls no conditions, so they choose none for {seat}’s hand."
