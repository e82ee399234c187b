"""What a call is taken to show where no notes say: what it would in most natural systems."""

from functools import lru_cache

from conventions.call import CLUBS, DOUBLE, HEARTS, PASS, SPADES, Call
from conventions.condition import Condition, read_condition

Calls = tuple[Call, ...]


def _opening(bid: Call) -> str:
    if bid.suit is None:
        ranges = {1: "hcp 14-17", 2: "hcp 20-22"}
        return f"{ranges[bid.level]}, shortest 2+, length 4-6" if bid.level in ranges else ""
    suit = bid.suit.letter
    if bid.level == 1:
        return f"hcp 11-21, {suit} {5 if bid.suit in (HEARTS, SPADES) else 3}+"
    if bid.level == 2:
        return "hcp 19+" if bid.suit == CLUBS else f"hcp 5-11, {suit} 6"
    return f"hcp 4-11, {suit} {6 if bid.level == 3 else 7}+"


def _coming_in(call: Call, over: Call) -> str:
    """A side's first action, once the other side has opened."""
    if call == DOUBLE:
        return "hcp 14+" if over.suit is None else f"hcp 11+, hcp 17+ or {over.suit.letter} 0-3"
    if call.suit is None:
        is_cheapest = call.is_bid and call.rank - over.rank < 5 and call.level < 4
        return "hcp 15-19, shortest 2+" if is_cheapest and over.level + 1 > call.level else ""
    if call.rank - over.rank > 5:
        return f"hcp 4-15, {call.suit.letter} 6+"
    return f"hcp {5 + 2 * min(call.level, 3)}-17, {call.suit.letter} 5+"


def _later(call: Call, own: Calls, partners: Calls) -> str:
    """A call by a side that is already in the auction."""
    is_first = all(each == PASS for each in own)
    is_forced = partners[-1:] == (DOUBLE,)
    strength = "hcp 5+" if is_first and not is_forced else ""
    if call.suit is None:
        return strength
    has_bid, has_partner_bid = (any(c.suit == call.suit for c in each) for each in (own, partners))
    if has_partner_bid:
        length = 3 if is_first else 2  # Later it may be mere preference.
    else:
        length = 5 if has_bid or (call.level > 1 and is_first and not is_forced) else 4
    return ", ".join(filter(None, [strength, f"{call.suit.letter} {length}+"]))


@lru_cache(maxsize=1 << 12)
def natural_reading(before: Calls, call: Call) -> Condition | None:
    """Of a call that follows these, by all four seats. None if it says nothing."""
    own, partners, theirs = before[-4::-4], before[-2::-4][::-1], before[-1::-2]
    last_bid = next((each for each in reversed(before) if each.is_bid), None)
    ours = (*own, *partners)
    is_cue = call.suit is not None and any(each.suit == call.suit for each in theirs)
    if last_bid is None:
        text = "hcp 0-12" if call == PASS else _opening(call)
    elif call == PASS or (is_cue and all(each.suit != call.suit for each in ours)):
        text = ""
    elif all(each == PASS for each in ours):
        text = _coming_in(call, last_bid)
    else:
        text = _later(call, own, partners)
    return read_condition(text) if text else None
