"""Roman Key Card Blackwood on any bid, or plain aces when no suit is agreed.

`keycard_script` writes out the answers and what follows; `keycard_room` finds the bids for it.
`keycard_kings` and `keycard_exclusion` write out the two variants.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from conventions.auction import Auction, Turn
from conventions.call import CALL, DOUBLE, SUIT_BY_NAME, Call, Strain
from conventions.computed.keycard_exclusion import EXCLUSION, exclusion_ask
from conventions.computed.keycard_kings import NamedKingsScript
from conventions.computed.keycard_room import BLACKWOOD, Room
from conventions.computed.keycard_script import FIRST_STEPS, SCRIPT, KeycardScript
from conventions.computed.script import ScriptedCall, ScriptedCalls
from conventions.errors import Illegal, Unreadable
from conventions.notation import read_call
from conventions.system.agreement import Convention, Listed, Reading

ANSWER_ORDERS = tuple(FIRST_STEPS)
HIGHEST_ASK = CALL["5N"]  # Its fifth step is 6NT, the last bid below seven.
_TRUMPS: dict[str, Strain] = {"none": None, **SUIT_BY_NAME}


@dataclass(frozen=True)
class Keycard(Convention):
    """One ask and all that follows it. Raises BridgeError for an ask or order that it cannot play.

    >>> kickback = Keycard(SUIT_BY_NAME["H"], CALL["4S"], "1430")
    >>> first = kickback.following([]).readings()[0]
    >>> str(first.call), first.meaning
    ('4NT', 'One key card or four')
    """

    label = "Key-card answers"

    trumps: Strain
    ask: Call
    answers: str = "0314"
    asked: bool = True  # Whether it is mounted under the ask, rather than at the position before.
    names_kings: bool = False  # Whether answers name a king, rather than count the kings.

    def __post_init__(self) -> None:
        if not self.ask.is_bid:
            raise Illegal(f"only a bid can ask for key cards, not {self.ask}")
        if self.ask > HIGHEST_ASK:
            raise Illegal(
                f"{self.ask} leaves too little room for the answers; "
                f"the highest ask is {HIGHEST_ASK}"
            )
        if self.answers == EXCLUSION:
            if self.trumps is None or self.ask.suit in (None, self.trumps) or self.names_kings:
                raise Illegal(
                    "answers=exclusion needs a trump suit, an ask in another suit, and no kings="
                )
        elif self.answers not in ANSWER_ORDERS:
            raise Unreadable(
                f"answers is {', '.join(ANSWER_ORDERS)} or {EXCLUSION}, not “{self.answers}”"
            )
        if self.names_kings and self.trumps is None:
            raise Illegal("kings=named needs a trump suit")

    @classmethod
    def mount(cls, auction: Auction, settings: Mapping[str, str]) -> Self:
        for name in settings:
            if name not in ("trumps", "ask", "answers", "kings"):
                raise Unreadable(
                    f"keycard has no setting “{name}”, only trumps, ask, answers and kings"
                )
        if "trumps" not in settings:
            raise Unreadable("keycard needs its trumps, such as trumps=S, trumps=M or trumps=none")
        trumps = _read_trumps(settings["trumps"])
        turns = _without_doubles(auction.sequence)
        our_last = turns[-1].call if turns and turns[-1].ours else None
        ask = _read_ask(settings["ask"], our_last) if "ask" in settings else BLACKWOOD
        answers, kings = settings.get("answers", cls.answers), settings.get("kings", "counted")
        if kings.lower() not in ("counted", "named"):
            raise Unreadable(f"kings is counted or named, not “{kings}”")
        keycard = cls(trumps, ask, answers.lower(), ask == our_last, kings.lower() == "named")
        if not keycard.asked and not auction.allows(ask):
            raise Illegal(f"keycard belongs under our {ask}, or where we can still bid it")
        return keycard

    def at(self, auction: Auction, start: int) -> Listed | None:
        turns = _without_doubles(auction.sequence[start:])
        if self.asked:
            return self.following(turns)
        if not turns:
            return ScriptedCalls((self.asking(),))
        return self.following(turns[1:]) if turns[0] == Turn(self.ask) else None

    def asking(self) -> Reading:
        """The ask's own reading. It has no condition, so no hand chooses it."""
        return _tree(self.trumps, self.ask, self.answers, names_kings=self.names_kings).reading

    def following(self, turns: Sequence[Turn]) -> Listed | None:
        """What it says after these turns, ours and theirs, which came after the ask."""
        turns = _without_doubles(turns)
        if all(turn.ours for turn in turns):
            tree = _tree(self.trumps, self.ask, self.answers, names_kings=self.names_kings)
            calls = [self.ask, *(turn.call for turn in turns)]
            return SCRIPT.walk([tree], calls, Room(self.trumps, self.ask).is_final)
        if all(turn.ours for turn in turns[:-1]):
            return Listed((), f"Their {turns[-1].call} ends the {self.ask} enquiry.")
        return None


def _read_trumps(text: str) -> Strain:
    if text.lower() not in _TRUMPS:
        raise Unreadable(
            "trumps is S, H, D, C, none, agreed, last, or a variable that an earlier call "
            f"has bound; not “{text}”"
        )
    return _TRUMPS[text.lower()]


def _read_ask(text: str, our_last: Call | None) -> Call:
    if text.lower() == "this":
        if our_last is None:
            raise Illegal("ask=this belongs under the row of our bid that asks")
        return our_last
    try:
        return read_call(text)
    except Unreadable as error:
        raise Unreadable(f"ask is a bid such as 4D, or “this”; {error}") from None


def _without_doubles(turns: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in turns if turn != Turn(DOUBLE, ours=False)]


@cache  # Five strains, 25 asks and five sets of answers.
def _tree(trumps: Strain, ask: Call, answers: str, *, names_kings: bool) -> ScriptedCall:
    if trumps is not None and answers == EXCLUSION:
        return exclusion_ask(trumps, ask)
    if trumps is not None and names_kings:
        return NamedKingsScript(trumps, ask, answers).ask()
    return KeycardScript(Room(trumps, ask), answers).ask()
