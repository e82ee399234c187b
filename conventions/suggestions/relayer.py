"""Whether the relayer asks again or stops: in which contract, and by which route."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.sets.batch import Batch
from conventions.suggestions.suggestion import Suggestion, dice, named_spots, outlook, points
from conventions.system import Option, Position, Stage
from conventions.system.agreement import Choice, Kind
from conventions.system.position import NO_CALL
from conventions.tricks.features import TwoHands
from conventions.tricks.prospects import Prospects

DEALS = 400
_LOW = Call.bid(3, None).rank - 4  # Up to 3♣, an ask about shape leaves room for every game.
_WORTH_KNOWING = 4  # Points that seeing partner's hand must add, for a question to be worth it.
_SLACK = 8  # What one question may seem to cost, since the next may be the one that tells.
_SAFE = 60  # An answer is awkward if the best contract left scores this much less than today's,
_MOST_AWKWARD = 0.05  # and the ask is past the last safe spot if more answers than this are.


class Route(NamedTuple):
    """The first call on the way to a contract."""

    call: Call
    completion: Call | None = None  # Partner's forced reply, if the call is a signal.


def is_relayers_choice(position: Position, choice: Choice) -> bool:
    enquiry = position.enquiry
    if enquiry is None or enquiry.asker != position.auction.player:
        return False
    has_choice = enquiry.ask or any(option.kind is Kind.STOP for option in position.options)
    return bool(has_choice) and choice.call in (None, enquiry.ask)


def is_sign_off(option: Option) -> bool:
    """Whether it is a relayer's way to stop that simply names the contract."""
    return option.kind is Kind.STOP and not option.alert


def has_room_for_shape(position: Position) -> bool:
    """Whether the shape is still open, and so low that asking again can cost nothing."""
    enquiry = position.enquiry
    is_open = enquiry is not None and enquiry.stage is Stage.SHAPE
    return is_open and position.auction.calls[-2].rank < _LOW


def _direct(position: Position) -> dict[Call, Route]:
    """The contracts that one call ends the auction in."""
    contract, found = position.auction.contract, {}
    for option in position.options:
        if is_sign_off(option):
            if option.call.is_bid:
                found[option.call] = Route(option.call)
            elif option.call == PASS and contract and contract.declarer.is_ours:
                found[contract.bid] = Route(PASS)
    return found


def routes(position: Position) -> dict[Call, Route]:
    """Each contract that the relayer can still stop in. A slam try serves if nothing else does."""
    tries: dict[Call, Route] = {}
    signalled: dict[Call, Route] = {}
    for option in position.options:
        if option.kind is Kind.STOP and option.alert:
            after = position.after(option.call)
            reply = after.options[0].call if after.options else PASS
            if reply == PASS:
                tries[option.call] = Route(option.call)
            else:
                signalled |= dict.fromkeys(_direct(after.after(reply)), Route(option.call, reply))
    found = tries | signalled | _direct(position)
    return {bid: found[bid] for bid in sorted(found)}


class _Asking(NamedTuple):
    worth: float  # If the relayer then stops.
    awkward: float  # The chance of an answer that leaves no good contract.


def _asking(
    position: Position, ask: Call, partners: Batch, prospects: Prospects, best_now: Call
) -> _Asking:
    """Each contract is picked on half the deals and scored on the others, so luck adds nothing."""
    asked = position.after(ask)
    answers, is_even = asked.choose_all(partners), np.arange(len(partners)) % 2 == 0
    total, awkward = 0.0, 0
    for rank in np.unique(answers).tolist():
        given: NDArray[np.bool_] = answers == rank
        bids = list(routes(asked.after(Call(rank)))) if rank != NO_CALL else []
        if not bids:  # The answer forces another question, or ends the relay: judge it later.
            is_lost = rank == NO_CALL or Call(rank) > best_now
            total += -1000 * given.sum() if is_lost else prospects.scores(best_now)[given].sum()
            awkward += given.sum() * is_lost
            continue
        scores = np.array([prospects.scores(bid) for bid in bids])
        with_answer = 0.0
        for half in (is_even, ~is_even):
            guide = given & ~half
            picked = scores[:, guide if guide.sum() > 1 else slice(None)].mean(axis=1).argmax()
            with_answer += scores[picked, given & half].sum()
        if best_now in bids:  # The answer can be ignored, so it cannot cost.
            with_answer = max(with_answer, prospects.scores(best_now)[given].sum())
        total += with_answer
        left = scores[:, given].mean(axis=1).max()
        if left < prospects.scores(best_now)[given].mean() - _SAFE:
            awkward += given.sum()
    return _Asking(total / len(partners), awkward / len(partners))


def _by(route: Route, contract: Call) -> str:
    if route.completion:
        then = "pass" if contract == route.completion else f"bid {contract}"
        return f"Signal with {route.call}, and {then} over partner’s {route.completion}."
    return "Pass to play there." if route.call == PASS else f"Sign off in {contract}."


def relayers_suggestion(position: Position, hand: Hand) -> Suggestion | None:
    """None if the notes offer neither a question nor a contract, or no hand fits the answers."""
    enquiry = position.enquiry
    assert enquiry is not None
    ask = enquiry.ask
    if ask and has_room_for_shape(position):
        return Suggestion(ask, "Ask again: partner’s shape is not yet known, and there is room.")
    stops = routes(position)
    if not stops:
        return ask and Suggestion(ask, "Ask again: the notes have no way to stop here.")
    own = named_spots(hand)
    teller = position.inference(enquiry.teller).for_dealing()
    partners = teller.sample(dice(hand), DEALS, own)
    if not len(partners):
        return None
    prospects = Prospects(TwoHands(Batch.of([own]), partners), vulnerable=position.auction.vul.we)
    scores = np.array([prospects.scores(bid) for bid in stops])
    best = list(stops)[int(scores.mean(axis=1).argmax())]
    now = float(prospects.scores(best).mean())
    standing = f"{outlook(prospects, best)}, and averages {points(now)}."
    reason = ""
    if ask:
        reason = "More questions would hardly change the contract."
        if scores.max(axis=0).mean() - now > _WORTH_KNOWING or enquiry.stage is Stage.SHAPE:
            asking = _asking(position, ask, partners, prospects, best)
            gain = asking.worth - now
            if gain > -_SLACK and asking.awkward <= _MOST_AWKWARD:
                why = "Ask again: it is safe, and the answer may change the contract."
                return Suggestion(ask, f"{why} For now {standing}")
            reason = "Another question could carry you past it."
    why = " ".join(filter(None, [standing, reason, _by(stops[best], best)]))
    return Suggestion(stops[best].call, why, best)
