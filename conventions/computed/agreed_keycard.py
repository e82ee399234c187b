"""`#USE keycard trumps=agreed`: 4NT asks for key cards wherever we have a trump suit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from conventions.auction import Auction, Turn
from conventions.call import HEARTS, SPADES, SUITS, Suit
from conventions.computed.keycard import Keycard
from conventions.computed.keycard_room import BLACKWOOD
from conventions.computed.script import ScriptedCalls
from conventions.condition.partnership import BothHands
from conventions.errors import Illegal
from conventions.sets.fits import FIT
from conventions.system import Position, Row
from conventions.system.agreement import Agreement, Convention, Force, StandingAsk
from conventions.system.named import Named


class _Offer(ScriptedCalls):
    """4NT, where no row gives it a meaning."""


@cache
def _offer(keycard: Keycard) -> _Offer:
    return _Offer((replace(keycard.asking(), is_chosen=False),))


def agreed_suit(named: Named, hands: BothHands) -> Suit | None:
    """A suit that both have bid, or have shown eight cards in. Of two: a major, then the later."""
    held = (s for s in SUITS if hands.own.lengths[s][0] + hands.partner.lengths[s][0] >= FIT)
    last_bid = {suit: turn for turn, suit in enumerate(named.ours)}
    return max(
        [*named.supported, *held],
        key=lambda suit: (suit in (SPADES, HEARTS), last_bid.get(suit, -1)),
        default=None,
    )


@dataclass(frozen=True)
class AgreedKeycard(StandingAsk):
    label = "Key cards"
    bid = BLACKWOOD

    answers: str
    or_last_suit: bool  # Whether, with no suit agreed, partner's last bid sets trumps.

    def _keycard(self, position: Position, shown_by: Auction) -> Keycard | None:
        """The ask at this position, given what has been shown by some point of the auction."""
        option, shown = position.option(self.bid), position.system.shown
        if option and option.force in (Force.INVITATIONAL, Force.TO_PLAY):
            return None
        others = (a for a in position.agreements if not isinstance(a, Row | _Offer))
        if position.enquiry or any(agreement.readings_of(self.bid) for agreement in others):
            return None
        after = position.node.children.get(Turn(self.bid)) if position.node else None
        if after and any(scope.covers(position.auction) for scope in after.scopes):
            return None
        named = shown.named(position.auction)
        last = named.partners_last
        if not named.ours and option is None:
            return None
        if last and last.suit is None and not (option and (option.alert or option.kind)):
            return None  # A raise of notrump is natural, unless its row says otherwise.
        trumps = agreed_suit(named, shown.both_hands(shown_by))
        if trumps is None and self.or_last_suit and named.partners:
            trumps = named.partners[-1]
        return None if trumps is None else Keycard(trumps, self.bid, self.answers)

    def offer(self, position: Position) -> Agreement | None:
        auction = position.auction
        if len(auction.sequence) < 2 and not self.or_last_suit:  # One call agrees nothing.
            return None
        if auction.finished or not auction.allows(self.bid) or position.option(self.bid):
            return None
        keycard = self._keycard(position, auction)
        return _offer(keycard) if keycard else None

    def started(self, position: Position) -> Convention:
        # The ask's own condition may be what shows the fit.
        return self._keycard(position, position.auction.then(self.bid)) or self


def mount_keycard(auction: Auction, settings: Mapping[str, str]) -> Convention:
    """Key cards with these trumps, or with whichever are agreed. Raises BridgeError."""
    trumps = settings.get("trumps", "").lower()
    if trumps not in ("agreed", "last"):
        return Keycard.mount(auction, settings)
    keycard = Keycard.mount(auction, {**settings, "trumps": "none"})
    if auction.calls or keycard.ask != BLACKWOOD:
        raise Illegal(
            f"trumps={trumps} is for every 4NT in the system, so write it once, "
            "in a table of its own and with no ask="
        )
    return AgreedKeycard(keycard.answers, or_last_suit=trumps == "last")
