"""`#USE keycard trumps=agreed`: 4NT asks for key cards wherever we have a trump suit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from conventions.auction import Auction, Turn
from conventions.call import HEARTS, SPADES, Suit
from conventions.computed.keycard import Keycard
from conventions.computed.keycard_room import BLACKWOOD
from conventions.computed.script import ScriptedCalls
from conventions.errors import Illegal
from conventions.system import Position, Row
from conventions.system.agreement import Agreement, Convention, Force, StandingAsk
from conventions.system.named import Named


class _Offer(ScriptedCalls):
    """4NT, where no row gives it a meaning."""


@cache
def _offer(keycard: Keycard) -> _Offer:
    return _Offer((replace(keycard.asking(), is_chosen=False),))


@lru_cache(maxsize=1 << 10)
def agreed_suit(named: Named, fits: tuple[Suit, ...]) -> Suit | None:
    """A suit that both have bid, or have shown eight cards in. Of two: a major, then the later."""
    last_bid = {suit: turn for turn, suit in enumerate(named.ours)}
    return max(
        [*named.supported, *fits],
        key=lambda suit: (suit in (SPADES, HEARTS), last_bid.get(suit, -1)),
        default=None,
    )


@dataclass(frozen=True)
class AgreedKeycard(StandingAsk):
    label = "Key cards"
    bid = BLACKWOOD

    answers: str
    or_last_suit: bool  # Whether, with no suit agreed, partner's last bid sets trumps.
    names_kings: bool = False

    def _keycard(self, position: Position, *, is_made: bool) -> Keycard | None:
        """The ask at this position, which is either on offer or has just been made."""
        if position.enquiry:
            return None
        option = position.option(self.bid)
        if option and (not is_made or option.force in (Force.INVITATIONAL, Force.TO_PLAY)):
            return None
        others = (a for a in position.agreements if type(a) not in (Row, _Offer))
        if any(agreement.readings_of(self.bid) for agreement in others):
            return None
        after = position.node.children.get(Turn(self.bid)) if position.node else None
        if after and any(scope.covers(position.auction) for scope in after.scopes):
            return None
        named = position.past.named
        last = named.partners_last
        if not named.ours and option is None:
            return None
        if last and last.suit is None and not (option and (option.alert or option.kind)):
            return None  # A raise of notrump is natural, unless its row says otherwise.
        past = position.past
        if is_made:  # The ask's own condition may be what shows the fit.
            past = past.after(position.system.shown.made(position, Turn(self.bid)))
        trumps = agreed_suit(named, past.fits)
        if trumps is None and self.or_last_suit and named.partners:
            trumps = named.partners[-1]
        if trumps is None:
            return None
        return Keycard(trumps, self.bid, self.answers, names_kings=self.names_kings)

    def offer(self, position: Position) -> Agreement | None:
        auction = position.auction
        if len(auction.sequence) < 2 and not self.or_last_suit:  # One call agrees nothing.
            return None
        if auction.finished or not auction.allows(self.bid):
            return None
        keycard = self._keycard(position, is_made=False)
        return _offer(keycard) if keycard else None

    def started(self, position: Position) -> Convention:
        return self._keycard(position, is_made=True) or self


def mount_keycard(auction: Auction, settings: Mapping[str, str]) -> Convention:
    """Key cards with these trumps, or with whichever are agreed. Raises BridgeError."""
    trumps = settings.get("trumps", "").lower()
    if trumps not in ("agreed", "last"):
        return Keycard.mount(auction, settings)
    keycard = Keycard.mount(auction, {**settings, "trumps": "S"})  # Any suit checks the settings.
    if auction.calls or keycard.ask != BLACKWOOD:
        raise Illegal(
            f"trumps={trumps} is for every 4NT in the system, so write it once, "
            "in a table of its own and with no ask="
        )
    return AgreedKeycard(keycard.answers, trumps == "last", keycard.names_kings)
