"""Why a hand makes one call, and where it differs from what another promises."""

from conventions.call import PASS, Call
from conventions.condition import ANY_HAND
from conventions.hand import Hand
from conventions.system.agreement import Choice, Reading
from conventions.system.position import Position
from conventions.system.words import condition_words
from conventions.wording import aside, listed

NO_AGREEMENT = "The notes have no agreement for the next call."


def reason_for_choice(reading: Reading, hand: Hand) -> str:
    """Why the hand makes the call."""
    if reading.shows is ANY_HAND:
        return reading.why or "No earlier call fits."
    if reading.condition:
        facts = [fact for term in reading.condition.terms() for fact in term.deciding(hand)]
        return f"This hand has {listed(list(dict.fromkeys(facts))[:5])}."
    return f"{reading.meaning}. {reading.why}"


def mismatch(position: Position, hand: Hand, call: Call) -> str:
    """For a call that the hand does not make: what it promises, and how the hand differs."""
    option = position.option(call)
    if call == PASS and position.is_forced:
        return str(position.obligation)
    if option is None:
        return f"{call} has no agreed meaning here."
    if any(reading.promise and reading.promise.allows(hand) for reading in option.readings):
        return ""
    tested = [(r, shows) for r in option.readings if (shows := r.shows or r.promise)]
    if not tested or any(shows.allows(hand) for _, shows in tested):
        chosen = position.choose(hand).call
        if tested and chosen:
            return f"{call} denies a hand for {chosen}."
        return ""
    for agreement in position.agreements:
        if facts := agreement.differences(call, hand):
            return f"{call} promises: {option.meaning}. This hand has {listed(facts)}."
    differing = {reading: shows.differences(hand) for reading, shows in tested}
    reading = min(differing, key=lambda each: differing[each].distance)
    promise = reading.meaning
    if reading.stated:
        promise += aside(condition_words(reading))
    nearest = ", in its meaning nearest to this hand" if len(tested) > 1 else ""
    facts = differing[reading].facts
    differs = f" This hand has {listed(facts)}." if facts else ""
    return f"{call} promises{nearest}: {promise}.{differs}"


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
    if any(option.narrows for option in position.options):
        return f"{seat}’s hand fits none of these calls."
    return f"The notes give these calls no conditions, so they choose none for {seat}’s hand."
