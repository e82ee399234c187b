"""Gerber: 4♣ over our notrump bid asks for aces, and then 5♣ for kings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from conventions.auction import Auction
from conventions.call import BIDS, CALL, Call
from conventions.computed.script import Counts, Script, ScriptedCall, in_words, one_of
from conventions.errors import Illegal, Unreadable
from conventions.hand import MAX_HCP
from conventions.system.agreement import Convention, Listed
from conventions.wording import ordinal

ACE_ASK, KING_ASK = CALL["4C"], CALL["5C"]
ANSWERS = ((0, 4), (1,), (2,), (3,))  # What each step shows, for aces and kings alike.
_SCRIPT = Script("gerber")
_NONE_OR_FOUR = " The first step is read as four only when the asker holds none."


@dataclass(frozen=True)
class Gerber(Convention):
    label = "Gerber"

    min_hcp: int = 16

    @classmethod
    def mount(cls, auction: Auction, settings: Mapping[str, str]) -> Self:
        last = auction.sequence[-1] if auction.sequence else None
        if not (last and last.ours and last.call.slug in ("1N", "2N", "3N")):
            raise Illegal("Gerber belongs directly under our 1NT, 2NT or 3NT")
        for name, text in settings.items():
            if name != "min_hcp":
                raise Unreadable(f"Gerber has no setting “{name}”, only min_hcp")
            if text not in map(str, range(MAX_HCP + 1)):
                raise Unreadable(f"min_hcp is a number from 0 to {MAX_HCP}, not “{text}”")
        return cls(**{name: int(text) for name, text in settings.items()})

    def at(self, auction: Auction, start: int) -> Listed | None:
        turns = auction.sequence[start:]
        if all(turn.ours for turn in turns):
            calls = [turn.call for turn in turns]
            return _SCRIPT.walk([_ace_ask(self.min_hcp)], calls, is_final=lambda bid: True)
        if turns[0] == (ACE_ASK, True) and all(turn.ours for turn in turns[:-1]):
            return Listed((), "Gerber is off once an opponent bids or doubles.")
        return None


@cache
def _ace_ask(min_hcp: int) -> ScriptedCall:
    answers = [
        _answer(ACE_ASK, call, aces, "ace", _after_aces(call, aces))
        for call, aces in _steps(ACE_ASK)
    ]
    why = "Slam is in range. With a void the count would not say whether an ace is wasted."
    condition = f"hcp {min_hcp}+, shortest 1+"
    return _SCRIPT.ask(ACE_ASK, "Gerber: how many aces?", why, condition, answers)


def _steps(ask: Call) -> list[tuple[Call, Counts]]:
    return list(zip(BIDS[ask.rank + 1 :], ANSWERS, strict=False))


def _answer(
    ask: Call, call: Call, counts: Counts, card: str, then: Sequence[ScriptedCall]
) -> ScriptedCall:
    why = f"The {ordinal(call.rank - ask.rank)} step over {ask}: none or four, one, two, three."
    condition = one_of(f"{card}s", counts)
    return _SCRIPT.step(call, in_words(counts, card), why, condition, then, alert=True)


def _making(total: int, term: str, shown: Counts) -> str:
    """What the asker must hold for the side to have at least `total`."""
    enough = f"{term} {total - shown[0]}+"
    return f"{term} 0 or {enough}" if 4 in shown else enough


def _after_aces(answer: Call, aces: Counts) -> list[ScriptedCall]:
    reading = _NONE_OR_FOUR if 4 in aces else ""
    answers = [
        _answer(KING_ASK, call, kings, "king", _after_kings(call, aces, kings))
        for call, kings in _steps(KING_ASK)
    ]
    why = f"The side has at least three aces, so it will play a slam.{reading}"
    if aces == (3,):
        return [_SCRIPT.ask(KING_ASK, "How many kings?", why, "any", answers)]
    too_few = "aces 1-2" if 4 in aces else one_of("aces", range(3 - aces[0]))
    stop = f"The cheapest notrump bid is to play, and is never an ask.{reading}"
    return [
        _SCRIPT.ask(KING_ASK, "How many kings?", why, _making(3, "aces", aces), answers),
        _SCRIPT.sign_off(CALL["4N"], answer, "To play: two or more aces missing", stop, too_few),
    ]


def _after_kings(answer: Call, aces: Counts, kings: Counts) -> list[ScriptedCall]:
    reading = _NONE_OR_FOUR if 4 in aces + kings else ""
    everything = f"{_making(4, 'aces', aces)}, {_making(4, 'kings', kings)}"
    grand = f"The side holds all four aces and all four kings.{reading}"
    small = f"Three aces are enough for six, but seven needs every ace and king.{reading}"
    return [
        _SCRIPT.sign_off(CALL["7N"], answer, "To play: every ace and king", grand, everything),
        _SCRIPT.sign_off(CALL["6N"], answer, "To play: an ace or king missing", small, "any"),
    ]
