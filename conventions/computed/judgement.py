"""`#USE judgement`: the notes admit that they leave the remaining hands to the player."""

from collections.abc import Mapping, Sequence
from typing import Self

from conventions.auction import Auction
from conventions.call import CALLS
from conventions.errors import Unreadable
from conventions.hand import Hand
from conventions.system.agreement import Agreement, Choice, Convention, Reading


class Judgement(Convention, Agreement):
    label = "Other hands: judgement"

    @classmethod
    def mount(cls, auction: Auction, settings: Mapping[str, str]) -> Self:
        if settings:
            raise Unreadable("judgement has no settings")
        return cls()

    def at(self, auction: Auction, start: int) -> Agreement | None:
        return self if len(auction.sequence) == start else None

    def readings(self) -> Sequence[Reading]:
        return ()

    @property
    def remark(self) -> str:
        return "A hand that fits no call here is left to judgement."

    def choose(self, hand: Hand) -> Choice:
        return Choice(None, remark="The notes leave this hand to judgement.", also=CALLS)
