"""Takes a relay auction from one state to the next, by the calls alone."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from conventions.auction import Turn
from conventions.call import Call
from conventions.relay import interference
from conventions.relay.bidding import Round, some_liar_bids
from conventions.relay.counted import Between
from conventions.relay.differences import Answered
from conventions.relay.interference import Standing, Survives
from conventions.relay.key_cards import AfterKeyCardAsk
from conventions.relay.phase import TELLER_PHASES, Phase
from conventions.relay.readings import readings_for
from conventions.relay.replies import Trail, replies_with
from conventions.relay.setup import Before
from conventions.sets.exact import ANY_SHAPE
from conventions.sets.regions import Region
from conventions.system.agreement import Kind, Reading
from conventions.system.enquiry import Stage
from conventions.wording import capitalised

if TYPE_CHECKING:
    from conventions.relay.state import RelayState

_NOT_PART = "{} is not part of the relay, so the relay is over."
_ONLY_A_LIE = (
    "Only a hand that has lied about its shape bids {call}. {Asker} may ask again, and {teller} "
    "answers with the real cards, but the tree lists only truthful answers."
)
_AT_FACE_VALUE = (
    "No hand makes both {call} and {teller}’s calls before the relay, so those are set aside."
)


def after(state: "RelayState", turn: Turn) -> "RelayState | AfterKeyCardAsk":
    """The state after one more call, ours or theirs."""
    if state.phase is Phase.OFF:
        return state
    if not turn.ours:
        return _after_their_call(state, turn)
    if state.phase in TELLER_PHASES:
        return _after_reply(state, turn)
    return _after_plain_call(state, turn)


def _then(state: "RelayState", turn: Turn, track: Call, **changes: object) -> "RelayState":
    """The state after our call, which stands for `track`."""
    standing = state.standing
    if standing is not None:
        standing = None if turn.call.is_bid else standing._replace(is_direct=False)
    return replace(
        state,
        last_bid=track if track.is_bid else state.last_bid,
        turns=(*state.turns, turn),
        standing=standing,
        **changes,  # type: ignore[arg-type]
    )


def _after_their_call(state: "RelayState", turn: Turn) -> "RelayState":
    call, placing = turn.call, state.setup.placing
    if not call.is_bid and placing.survives is not Survives.NONE:
        return replace(state, turns=(*state.turns, turn))
    is_teller_next = state.phase is Phase.ANSWER
    relay = state.last_bid if is_teller_next else state.relay_bid
    has_started = bool(state.history) or placing.survives_at_once
    survives = placing.survives if has_started and call.is_bid else Survives.NONE
    if relay and interference.is_survived(call, relay, survives, teller_is_next=is_teller_next):
        return replace(state, turns=(*state.turns, turn), standing=Standing(call))
    what = call if call.is_bid else "double"
    return replace(_off(state, f"Their {what} ends the relay."), interrupted=True)


def _after_plain_call(state: "RelayState", turn: Turn) -> "RelayState | AfterKeyCardAsk":
    for reading, then, obeying, keycard in state.plain_calls:
        if reading.call != turn.call:
            continue
        track = state.relay_bid if reading.kind is Kind.RELAY else turn.call
        assert track is not None
        later = _then(
            state, turn, track, phase=then, obeying=obeying, read_last=partial(tuple, [reading])
        )
        return AfterKeyCardAsk(later, keycard, later.shown) if keycard else later
    return _off(state, _NOT_PART.format(turn.call))


def _after_reply(state: "RelayState", turn: Turn) -> "RelayState | AfterKeyCardAsk":
    cue, tree = state.cue, state.setup.tree
    call = interference.on_track(turn.call, cue.swaps)
    history = (*state.history, state.round._replace(made=call))
    ways = replies_with(call, tree.counting, cue, state.trails)
    if not ways:
        return _after_unlisted_reply(state, turn, call, history)
    trails = tuple(Trail(r.witness, r.question) for _, r in ways if r.question)
    before = state.trails

    def read_last() -> list[Reading]:
        readings = readings_for(ways, before, tree.lies, cue.swaps)
        return [reading for reading in readings if reading.call == turn.call]

    return _then(
        state,
        turn,
        call,
        phase=ways[0].reply.then,
        trails=trails,
        shown=tuple(trail.hands for trail in trails),
        history=history,
        read_last=read_last,
        obeying=None,
        is_shape_new=state.stage is Stage.SHAPE,
    )


def _after_unlisted_reply(
    state: "RelayState", turn: Turn, call: Call, history: tuple[Round, ...]
) -> "RelayState | AfterKeyCardAsk":
    setup = state.setup
    is_first = not state.history and setup.placing.yields_to_rows
    if is_first and (call <= state.last_bid or setup.elsewhere):
        # The call is for a bid table to explain, so the relay has never begun.
        return replace(state, phase=Phase.OFF, trails=(), shown=(), read_last=tuple)
    if state.uses_judgement:
        return _after_slam_move(state, call)
    roles = state.setup.placing.roles
    names = {"call": turn.call, "Asker": capitalised(roles.asker), "teller": roles.teller}
    later = _without_earlier_calls(state, turn)
    if later and (later.last_readings or later.phase is not Phase.OFF):
        return replace(later, notice=later.notice or _AT_FACE_VALUE.format(**names))
    if state.phase is Phase.ANSWER and call.is_bid and some_liar_bids(state.setup, history):
        # A lie can land on a step that no truthful hand uses, and the relayer may still ask.
        notice = state.notice if not state.trails else _ONLY_A_LIE.format(**names)
        changes = {"trails": (), "history": history, "read_last": tuple, "notice": notice}
        return _then(state, turn, call, phase=Phase.ASK, **changes)
    if state.phase is Phase.ANSWER and call.is_bid:
        return _off(state, f"No hand bids {turn.call} here, so the relay is over.")
    return _off(state, _NOT_PART.format(turn.call))


def _without_earlier_calls(state: "RelayState", turn: Turn) -> "RelayState | None":
    """The state after this call for a teller who had shown nothing, if this one has."""
    before, tree = state.setup.before, state.setup.tree
    # A relay that asks nothing about shape can only be read by the shapes that a table has shown.
    shapes = ANY_SHAPE if tree.first.stage is Stage.SHAPE else before.hands.may.shapes
    region = Region.of_shapes(tree.counting.scale, shapes)
    nothing = Between(region, region)
    if before.hands.may.by_shape == region.by_shape:
        return None
    later: RelayState | AfterKeyCardAsk
    later = state.opening(replace(state.setup, before=Before(nothing, before.rivals)))
    for each in (*state.turns, turn):
        later = later.after(each)
    return None if isinstance(later, AfterKeyCardAsk) else later


def _after_slam_move(state: "RelayState", call: Call) -> "RelayState":
    assert state.obeying is not None
    extras = state.setup.tree.counting.extras
    reading = Reading(
        call,
        f"A {extras.name}, moving over the slam try" if extras else "Accepts the slam try",
        state.obeying.judgement,
        topics=state.obeying.topics,
        shows=Answered(state.free_hands, lies=state.setup.tree.lies),
    )
    return replace(
        state,
        phase=Phase.OFF,
        shown=state.free_hands,
        read_last=partial(tuple, [reading]),
        notice="The relay is over: the rest is judgement.",
        left_to_judgement=True,
    )


def _off(state: "RelayState", cause: str) -> "RelayState":
    teller = state.setup.placing.roles.teller
    kept = f" What {teller} has shown still stands." if state.shown else ""
    return replace(state, phase=Phase.OFF, read_last=tuple, notice=cause + kept)
