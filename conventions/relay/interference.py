"""How a relay keeps to its standard track, the auction as it would have gone, when they bid."""

from enum import IntEnum
from typing import NamedTuple

from conventions.call import DOUBLE, PASS, Call


class Survives(IntEnum):
    """The most that the opponents can do with the relay still on, as `interference=` names it."""

    NONE = -2
    DOUBLE = -1
    RELAY = 0  # A bid up to the relay itself. The numbers count steps above the relay.
    FIRST = 1
    SECOND = 2


class Standing(NamedTuple):
    """The opponents' bid, while it is the last bid of the auction."""

    bid: Call
    is_direct: bool = True  # Otherwise it has come round, and a pass would end the auction.


class Swap(NamedTuple):
    """A call that takes the place of a bid which the opponents have made impossible."""

    call: Call
    bid: Call
    why: str
    is_chosen: bool = True  # Otherwise it is allowed, but no hand is told to make it.


Swaps = tuple[Swap, ...]


def is_survived(bid: Call, relay: Call, survives: Survives, *, teller_is_next: bool) -> bool:
    """Whether there is still room after their bid. `relay` is the one just made, or the next."""
    most = survives if teller_is_next else min(survives, Survives.FIRST)
    return survives >= Survives.RELAY and bid.rank - relay.rank <= most


def swaps_for_asker(standing: Standing | None, relay: Call | None) -> Swaps:
    """The call that asks, where their bid has taken the relay away."""
    if standing is None or relay is None or standing.bid < relay:
        return ()
    bid = standing.bid
    if not standing.is_direct:
        return (Swap(DOUBLE, relay, f"Their {bid} is the relay’s own bid, so double asks."),)
    took = "the relay" if bid == relay else "the first step"
    return (Swap(PASS, relay, f"Their {bid} took {took}, so pass asks."),)


def swaps_for_teller(standing: Standing | None, relay: Call) -> Swaps:
    """The calls that stand for the steps which their bid has taken away."""
    if standing is None or standing.bid <= relay:
        return ()
    bid, first = standing.bid, relay.above()
    assert first is not None
    if not standing.is_direct:
        return (Swap(DOUBLE, first, f"Their {bid} took the first step, so double shows it."),)
    if bid == first:
        why = f"Their {bid} took the first step, so pass shows it."
        defending = f"{why} So does double, with a hand that wants to defend."
        return Swap(PASS, first, why), Swap(DOUBLE, first, defending, is_chosen=False)
    why = f"Their {bid} took the second step, so pass shows the first and double the second."
    return Swap(PASS, first, why), Swap(DOUBLE, bid, why)


def on_track(call: Call, swaps: Swaps) -> Call:
    """The bid that a call stands for."""
    return next((swap.bid for swap in swaps if swap.call == call), call)


def at_table(bid: Call, swaps: Swaps) -> Call:
    """The call that is made for a bid of the standard track."""
    return next((swap.call for swap in swaps if swap.bid == bid), bid)
