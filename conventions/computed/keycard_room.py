"""The room that a key-card ask leaves: which bids stop, and which ask for the queen or kings."""

from collections.abc import Collection
from typing import NamedTuple

from conventions.call import BIDS, CALL, CLUBS, DIAMONDS, HEARTS, SPADES, Call, Strain

THREE_NOTRUMP, BLACKWOOD, FIVE_NOTRUMP, SIX_NOTRUMP = (CALL[f"{n}N"] for n in (3, 4, 5, 6))
_GAME_LEVEL: dict[Strain, int] = {None: 3, SPADES: 4, HEARTS: 4, DIAMONDS: 5, CLUBS: 5}


def steps_above(bid: Call, count: int) -> tuple[Call, ...]:
    """The next so many bids, or as many as there are."""
    return BIDS[bid.rank + 1 : bid.rank + 1 + count]


class Room(NamedTuple):
    """The bids that are left after one ask, with one trump suit or none.

    >>> kickback, answer = Room(HEARTS, CALL["4S"]), CALL["4N"]
    >>> [str(find(answer)) for find in (kickback.stop, kickback.queen_ask, kickback.king_ask)]
    ['5♥', '5♣', '5♠']
    """

    trumps: Strain
    ask: Call

    @property
    def is_blackwood(self) -> bool:
        """Whether the ask is 4NT, which promises slam values and keeps 5NT for kings."""
        return self.ask == BLACKWOOD

    @property
    def five(self) -> Call:
        return Call.bid(5, self.trumps)

    @property
    def six(self) -> Call:
        return Call.bid(6, self.trumps)

    @property
    def seven(self) -> Call:
        return Call.bid(7, self.trumps)

    def game_above(self, over: Call) -> Call:
        """The cheapest bid in trumps that is at least game."""
        return next(b for b in BIDS[over.rank + 1 :] if b.suit == self.trumps and _is_game(b))

    def stop_in_trumps(self, over: Call) -> Call | None:
        """The cheapest game in trumps below slam, which may be the last bid itself."""
        if over > self.five:
            return None
        return over if over.suit == self.trumps and _is_game(over) else self.game_above(over)

    def stop(self, over: Call) -> Call | None:
        """Where the asker can stop below slam unaided: in trumps, or failing that in 5NT."""
        stop = self.stop_in_trumps(over) or FIVE_NOTRUMP
        if over > stop or (stop == FIVE_NOTRUMP and self.is_blackwood):
            return None
        return stop

    def small_slam(self, over: Call) -> Call:
        return self.six if over <= self.six else SIX_NOTRUMP

    def queen_ask(self, over: Call, taken: Collection[Call] = ()) -> Call | None:
        """The cheapest bid that can ask, if it is free and its answers do not pass six."""
        ask = next(iter(self._asks(over)), None)
        if ask is None or ask in taken or steps_above(ask, 2)[-1] > self.six:
            return None
        return ask

    def king_ask(self, over: Call, taken: Collection[Call] = ()) -> Call | None:
        """The ask repeated a level higher, or else the next free bid; never above 5NT."""
        lowest = min(steps_above(self.ask, 5)[-1], FIVE_NOTRUMP)
        return next((bid for bid in self._asks(over) if bid >= lowest and bid not in taken), None)

    def _asks(self, over: Call) -> list[Call]:
        """The bids below slam that would not be to play."""
        return [
            bid
            for bid in BIDS[over.rank + 1 : FIVE_NOTRUMP.rank + 1]
            if (bid.suit != self.trumps and bid != THREE_NOTRUMP)
            or (bid == FIVE_NOTRUMP and self.is_blackwood)
        ]

    def is_final(self, bid: Call) -> bool:
        """Whether a bid of the asker's that has no other meaning places the contract."""
        if self.trumps in (None, bid.suit):
            return _is_game(bid)
        if bid.suit is None:
            # Over a lower ask, it could be meant as a further question.
            return bid.level >= 6 or self.is_blackwood
        # A new suit may be a try for seven, which must not be passed.
        return bid.level == 7


def _is_game(bid: Call) -> bool:
    return bid.level >= _GAME_LEVEL[bid.suit]
