"""Which bid asks again, and every way to stop the relay."""

from functools import cache

from conventions.call import BIDS, CALL, PASS, Call
from conventions.relay.phase import Phase, PlainCall
from conventions.relay.topics import Topic
from conventions.system.agreement import Kind, Reading

THREE_NOTRUMP, STOP_SIGNAL, COMPLETION = CALL["3N"], CALL["4D"], CALL["4H"]
_SLAM_TRIES = (CALL["4H"], CALL["4S"], CALL["5C"], CALL["5D"])


@cache
def relay_over(answer: Call) -> Call | None:
    """The bid that asks again: the cheapest, but 3NT is to play and 7NT leaves no answer.

    >>> [str(relay_over(CALL[slug])) for slug in ("2N", "3S", "4S", "7S")]
    ['3♣', '4♣', '4NT', 'None']
    """
    relay = answer.above()
    if relay == THREE_NOTRUMP:
        return answer.above(2)
    return None if relay == BIDS[-1] else relay


def _stop(
    call: Call, meaning: str, why: str, topic: Topic, then: Phase = Phase.PLACED
) -> PlainCall:
    topics = tuple(dict.fromkeys((topic, Topic.STOPPING)))
    alert = then in (Phase.OVER_SIGNAL, Phase.OVER_SLAM_TRY)
    return PlainCall(Reading(call, meaning, why, alert, topics, kind=Kind.STOP), then)


@cache
def stops_over(answer: Call, unlimited: bool, shape_known: bool) -> tuple[PlainCall, ...]:
    """Opener's agreed ways out of the relay. `unlimited`: responder has not yet shown controls."""
    if answer > THREE_NOTRUMP:
        why = "Above 3NT every call but the relay ends the auction."
        calls = [PASS, *(bid for bid in BIDS[answer.rank + 1 :] if bid != relay_over(answer))]
        return tuple(_to_play(call, why, Topic.SIGN_OFF) for call in calls)

    unwise = "" if shape_known else " (unwise before exact shape)"
    risk = "" if shape_known else " A super-positive will not stop, and its shape is still unknown."
    stops = []
    if answer < THREE_NOTRUMP:
        why = f"3NT is never a relay.{risk}"
        stops.append(_stop(THREE_NOTRUMP, f"To play{unwise}", why, Topic.STOPPING, Phase.OVER_3NT))
    elif not unlimited:
        stops.append(
            _to_play(PASS, "Responder has shown controls, so 3NT is not forcing.", Topic.STOPPING)
        )
    why = f"At 3NT or below, 4♦ asks for 4♥ so that opener can place the contract.{risk}"
    stops.append(
        _stop(
            STOP_SIGNAL, f"Stop signal: bid 4♥{unwise}", why, Topic.STOP_SIGNAL, Phase.OVER_SIGNAL
        )
    )
    for bid in BIDS:
        if bid in _SLAM_TRIES and bid.suit is not None:
            why = f"The stop signal was available, so a jump to game invites slam.{risk}"
            meaning = f"Slam try in {bid.suit.plural}{unwise}"
            stops.append(_stop(bid, meaning, why, Topic.SLAM_TRY, Phase.OVER_SLAM_TRY))
        elif bid.level >= 6:
            stops.append(_stop(bid, f"To play{unwise}", "A slam is to play.", Topic.SIGN_OFF))
    return tuple(stops)


def _to_play(call: Call, why: str, topic: Topic) -> PlainCall:
    return _stop(call, "To play", why, topic)


_WHY_PLACE = "After the stop signal and 4♥, opener passes or names the contract."
PLACINGS = tuple(
    _to_play(call, _WHY_PLACE, Topic.STOP_SIGNAL) for call in (PASS, *BIDS[COMPLETION.rank + 1 :])
)
FINAL_PASS = PlainCall(
    Reading(PASS, "To play", "The contract has been placed.", topics=(Topic.SIGN_OFF,)),
    Phase.PLACED,
)
