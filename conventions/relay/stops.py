"""Every call of the relayer's that is not the relay."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from conventions.call import BIDS, CALL, PASS, Call, Suit
from conventions.computed.keycard import HIGHEST_ASK, Keycard
from conventions.relay.definition.syntax import (
    Definition,
    Place,
    Stop,
    StopKind,
    Tags,
    WrittenStops,
)
from conventions.relay.phase import Obeying, Phase, PlainCall
from conventions.relay.setup import Roles
from conventions.scoring import game_level, is_game
from conventions.system.agreement import Kind, Reading
from conventions.wording import capitalised, ordinal

THREE_NOTRUMP = CALL["3N"]
_GAMES = frozenset(bid for bid in BIDS if bid.level == game_level(bid.suit))
_SLAMS = frozenset(bid for bid in BIDS if bid.level >= 6)

# Where a definition has no #STOPS for the teller's last bid.
_NOWHERE = Place("", 0)
_USUAL_STOPS = (
    WrittenStops(
        _NOWHERE,
        up_to=THREE_NOTRUMP,
        stops=[Stop(StopKind.TO_PLAY, groups=frozenset({"pass", "games", "slams"}))],
    ),
    WrittenStops(
        _NOWHERE, above=THREE_NOTRUMP, stops=[Stop(StopKind.TO_PLAY, groups=frozenset({"others"}))]
    ),
)


class Prospect(NamedTuple):
    """What the relayer's choices depend on."""

    last_bid: Call
    relay: Call | None
    is_shape_known: bool
    has_counted: bool
    is_shape_new: bool  # The last answer completed it.
    suits: tuple[Suit, ...]  # The teller's, longest first, as far as that order is certain.


def _blocks(definition: Definition, last_bid: Call) -> list[WrittenStops]:
    own = [block for block in definition.stops if block.covers(last_bid)]
    return own or [block for block in _USUAL_STOPS if block.covers(last_bid)]


def _calls_of(stop: Stop, last_bid: Call) -> set[Call]:
    calls = set(stop.named)
    if "others" in stop.groups:
        calls.update([PASS, *BIDS])
    if "games" in stop.groups:
        calls |= _GAMES
    if "slams" in stop.groups:
        calls |= _SLAMS
    if "pass" in stop.groups and is_game(last_bid):
        calls.add(PASS)
    return calls


def _applies(stop: Stop, prospect: Prospect) -> bool:
    if stop.once_counted:
        return prospect.has_counted
    return prospect.is_shape_new or not stop.straight_after_shape


class _Claim(NamedTuple):
    call: Call
    stop: Stop
    block: WrittenStops
    place: int = 0  # Among the key-card asks.


def _claims(definition: Definition, prospect: Prospect) -> Iterator[_Claim]:
    """Each free call, with the first row that claims it."""
    free = [PASS, *(bid for bid in BIDS[prospect.last_bid.rank + 1 :] if bid != prospect.relay)]
    for block in _blocks(definition, prospect.last_bid):
        for stop in block.stops:
            if not _applies(stop, prospect):
                continue
            if stop.kind is StopKind.KEY_CARDS:
                asks = [c for c in free if c.is_bid and c not in definition.never_asks]
                asks = [bid for bid in asks if bid <= min(HIGHEST_ASK, definition.last_ask)]
                calls = asks[: min(stop.steps, len(prospect.suits))]
            else:
                calls = sorted(_calls_of(stop, prospect.last_bid).intersection(free))
            yield from (_Claim(call, stop, block, place) for place, call in enumerate(calls))
            free = [call for call in free if call not in calls]


def is_forcing(definition: Definition, prospect: Prospect) -> bool:
    """Whether the last bid could be passed, if only the teller had shown the count."""

    def may_pass(prospect: Prospect) -> bool:
        return any(claim.call == PASS for claim in _claims(definition, prospect))

    return not may_pass(prospect) and may_pass(prospect._replace(has_counted=True))


class _StopWriter:
    """Puts the stops of one position into words."""

    def __init__(self, definition: Definition, roles: Roles, prospect: Prospect) -> None:
        self.definition, self.roles, self.prospect = definition, roles, prospect
        self.claims = sorted(_claims(definition, prospect), key=lambda claim: claim.call)
        self.extras = definition.extras.name if definition.extras else ""
        self.unwise = self.risk = ""
        if not prospect.is_shape_known and any(map(self._is_run_from, self.claims)):
            self.unwise = " (unwise before exact shape)"
            self.risk = f" A {self.extras} will not stop, and its shape is still unknown."

    def _is_run_from(self, claim: _Claim) -> bool:
        return claim.call in claim.stop.named & self.definition.runs_from and bool(self.extras)

    def plain_call(self, claim: _Claim) -> PlainCall:
        topics = self.definition.topics((*claim.stop.tags, *claim.block.tags))
        match claim.stop.kind:
            case StopKind.KEY_CARDS:
                return self._key_cards(claim, topics)
            case StopKind.SIGNAL if completion := claim.call.above():
                return self._signal(claim, completion, topics)
            case StopKind.SLAM_TRY:
                return self._slam_try(claim.call, topics)
        return self._to_play(claim, topics)

    def _why_to_play(self, claim: _Claim) -> str:
        call, stop, block, _ = claim
        if "others" in stop.groups:
            where = f"Above {block.above} every" if block.above else "Every"
            return f"{where} call but the relay ends the auction."
        if call == PASS and stop.once_counted:
            return (
                f"{capitalised(self.roles.teller)} has shown {self.definition.scale.plural}, so "
                f"{self.prospect.last_bid} is not forcing."
            )
        if call == PASS:
            return "A game or slam may be passed."
        if call in self.definition.never_asks:
            return f"{call} is never a relay."
        if call in _GAMES | _SLAMS:
            return f"A {'slam' if call in _SLAMS else 'game'} is to play."
        return "It is agreed as a sign-off."

    def _to_play(self, claim: _Claim, topics: Tags) -> PlainCall:
        call, why = claim.call, self._why_to_play(claim)
        meaning = f"To play{self.unwise if call.is_bid else ''}"
        if not self._is_run_from(claim):
            return PlainCall(_stop(call, meaning, why, topics), Phase.PLACED)
        obeying = Obeying(
            PASS,
            Phase.PLACED,
            f"No {self.extras}",
            f"Only a {self.extras} runs from {call}.",
            self.definition.topics((*self.definition.run_tags, *claim.block.tags)),
            runs=True,
        )
        return PlainCall(_stop(call, meaning, why + self.risk, topics), Phase.OBEY, obeying)

    def _signal(self, claim: _Claim, completion: Call, topics: Tags) -> PlainCall:
        where = f"At {claim.block.up_to} or below, " if claim.block.up_to else ""
        why = (
            f"{where}{claim.call} asks for {completion} so that {self.roles.asker} can place the "
            f"contract.{self.risk}"
        )
        obeying = Obeying(completion, Phase.PLACE, "As asked", "Partner wants to stop.", topics)
        if self._is_run_from(claim):
            obeying = obeying._replace(
                meaning=f"As asked: no {self.extras}",
                why=f"Only a {self.extras} refuses the stop signal.",
                runs=True,
            )
        meaning = f"Stop signal: partner bids {completion}{self.unwise}"
        reading = replace(
            _stop(claim.call, meaning, why, topics, alert=True),
            first_worded=f"Stop signal: bid {completion}{self.unwise}",
        )
        return PlainCall(reading, Phase.OBEY, obeying)

    def _slam_try(self, bid: Call, topics: Tags) -> PlainCall:
        has_signal = any(claim.stop.kind is StopKind.SIGNAL for claim in self.claims)
        why = "It proposes this contract, and invites slam."
        if has_signal:
            why = "The stop signal was available, so a jump to game invites slam."
        who = f"A {self.extras} uses its" if self.extras else f"{self.roles.teller} uses"
        passes = f"A hand that is no {self.extras}" if self.extras else "A minimum"
        obeying = Obeying(
            PASS,
            Phase.PLACED,
            "Declines the slam try",
            f"{passes} passes a slam try.",
            topics,
            judgement=f"{capitalised(who)} judgement over a slam try.",
        )
        meaning = f"Slam try in {'notrump' if bid.suit is None else bid.suit.plural}{self.unwise}"
        reading = _stop(bid, meaning, why + self.risk, topics, alert=True)
        return PlainCall(reading, Phase.OBEY, obeying)

    def _key_cards(self, claim: _Claim, topics: Tags) -> PlainCall:
        keycard = Keycard(self.prospect.suits[claim.place], claim.call, claim.stop.answers)
        suit = f"{ordinal(claim.place + 1)} longest" if claim.place else "longest"
        why = f"The free steps above the relay ask for key cards, here in the {suit} suit."
        asking = keycard.asking()
        reading = replace(asking, why=why, topics=(*topics, *asking.topics), kind=Kind.STOP)
        return PlainCall(reading, Phase.OFF, keycard=keycard)


def _stop(call: Call, meaning: str, why: str, topics: Tags, *, alert: bool = False) -> Reading:
    return Reading(call, meaning, why, alert, tuple(dict.fromkeys(topics)), kind=Kind.STOP)


@lru_cache(maxsize=1 << 9)
def stops_at(definition: Definition, roles: Roles, prospect: Prospect) -> tuple[PlainCall, ...]:
    """The relayer's agreed ways out of the relay, lowest first."""
    writer = _StopWriter(definition, roles, prospect)
    return tuple(map(writer.plain_call, writer.claims))


@lru_cache(maxsize=1 << 5)
def placings(completion: Call, roles: Roles, topics: Tags) -> tuple[PlainCall, ...]:
    """The relayer's calls once the teller has obeyed a stop signal."""
    why = f"After the stop signal and {completion}, {roles.asker} passes or names the contract."
    calls = (PASS, *BIDS[completion.rank + 1 :])
    return tuple(PlainCall(_stop(call, "To play", why, topics), Phase.PLACED) for call in calls)


@lru_cache(maxsize=1 << 5)
def final_pass(topics: Tags) -> PlainCall:
    reading = Reading(PASS, "To play", "The contract has been placed.", topics=topics)
    return PlainCall(reading, Phase.PLACED)
