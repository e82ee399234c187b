"""The auction after a relayer has asked for key cards, with what the relay had found out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

from conventions.auction import Auction, Turn
from conventions.call import SUITS, Call
from conventions.computed.keycard import Keycard
from conventions.hand import ACE, KING, QUEEN
from conventions.lazy import cached_property
from conventions.sets.batch import Batch
from conventions.sets.exact import HandSet, in_suit, of_suit
from conventions.system.agreement import Agreement, Listed, Reading
from conventions.system.enquiry import Enquiry
from conventions.system.excerpt import Excerpt
from conventions.system.option import Option

if TYPE_CHECKING:
    from conventions.relay.state import RelayState


class _FirstAnswers(Excerpt):
    """Exports write the answers to the ask, and nothing after them."""

    ignores_doubles = True

    def includes(self, option: Option, *, for_alerts: bool) -> bool:
        return True

    def goes_on(self, option: Option) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class AfterKeyCardAsk(Agreement):
    relay: "RelayState"  # Just after the ask.
    keycard: Keycard
    shown: tuple[HandSet, ...]
    turns: tuple[Turn, ...] = ()

    @cached_property
    def _said(self) -> Listed:
        return self.keycard.following(self.turns) or Listed(())

    @property
    def last_readings(self) -> tuple[Reading, ...]:
        """Of the ask."""
        return self.relay.last_readings

    def after(self, turn: Turn) -> "AfterKeyCardAsk":
        shown = self.shown
        if turn.ours and not any(each.ours for each in self.turns):
            facts = list(self._ways_to_answer(turn.call))
            narrowed = (hands.narrow(fact) for hands in shown for fact in facts)
            shown = tuple(filter(None, narrowed)) or shown
        return replace(self, shown=shown, turns=(*self.turns, turn))

    def _ways_to_answer(self, call: Call) -> Iterator[HandSet]:
        """Each placing of the key cards and the trump queen that gives this first answer."""
        trumps = self.keycard.trumps
        assert trumps is not None
        cards = [*(in_suit(s, ACE) for s in SUITS), in_suit(trumps, KING), in_suit(trumps, QUEEN)]
        conditions = [reading.shows for reading in self.readings_of(call) if reading.shows]
        for held in map(sum, product(*((0, card) for card in cards))):
            batch = Batch([of_suit(suit, held) for suit in SUITS])
            if any(shows.test(batch) for shows in conditions):
                yield HandSet(held=held, denied=sum(cards) ^ held)

    def readings(self) -> Sequence[Reading]:
        return self._said.readings()

    def goes_on(self, reading: Reading) -> bool:
        return self._said.goes_on(reading)

    @property
    def remark(self) -> str:
        return self._said.remark

    def enquiry(self, auction: Auction) -> Enquiry:
        enquiry = self.relay.enquiry(auction)
        # The answers about the queen and the kings are not counted.
        has_told_more = sum(turn.ours and turn.call.is_bid for turn in self.turns) > 2
        return enquiry._replace(known=self.shown, is_rough=enquiry.is_rough or has_told_more)

    def excerpt(self) -> Excerpt:
        return _FirstAnswers()
