"""Calls that a row gives in words, such as `raise` or `any up to 2S`, and what they stand for."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conventions.call import (
    BIDS,
    CLUBS,
    DIAMONDS,
    DOUBLE,
    HEARTS,
    PASS,
    REDOUBLE,
    SPADES,
    STRAINS,
    Call,
    Strain,
)
from conventions.scoring import game_level
from conventions.system.named import Named

INVITATION = "invitation"  # Heads the rows that answer any call with that tag.


def _new(*among: Strain) -> Callable[[Named], Sequence[Strain]]:
    return lambda named: [s for s in among if s not in named.ours and s not in named.theirs]


def _contract(named: Named) -> Sequence[Strain]:
    """Notrump if partner has just suggested it, or else a suit: supported, partner's or my own."""
    last = named.partners_last
    if last and last.suit is None:
        return [None]
    return (named.supported or named.partners or named.mine)[-1:]


_new_suit = _new(CLUBS, DIAMONDS, HEARTS, SPADES)
# The strains of each word. It stands for the cheapest bid in each, unless it is a jump.
_STRAINS: dict[str, Callable[[Named], Sequence[Strain]]] = {
    "raise": lambda named: named.partners[-1:],
    "preference": lambda named: named.partners[:1],
    "rebid": lambda named: named.mine[-1:],
    "cue": lambda named: named.theirs[-1:],
    "new suit": _new_suit,
    "new major": _new(HEARTS, SPADES),
    "new minor": _new(CLUBS, DIAMONDS),
    "notrump": lambda named: [None],
}
_JUMPS = {"": 0, "jump ": 1}
_GAMES = {
    "game": STRAINS,
    "major game": (HEARTS, SPADES),
    "minor game": (CLUBS, DIAMONDS),
    "notrump game": (None,),
}
_RANGES = ("any", "bid", "suit")
WORDS = (
    *(jump + word for jump in _JUMPS for word in _STRAINS),
    *(*_GAMES, "slam", INVITATION, *_RANGES),
)


def declining(legal: Sequence[Call], named: Named, invitation: Call) -> Call:
    """A pass of partner's invitation if that is where we play, or else the way back to our suit."""
    for strain in _contract(named):
        if invitation != named.partners_last or invitation.suit != strain:
            return next((call for call in legal if call.is_bid and call.suit == strain), PASS)
    return PASS


@dataclass(frozen=True)
class Relative:
    """One of WORDS, cut down to the bids from `lowest` to `highest`."""

    word: str
    lowest: Call | None = None
    highest: Call | None = None

    def __str__(self) -> str:
        if self.lowest and self.highest:
            return f"{self.word} from {self.lowest} to {self.highest}"
        if self.lowest:
            return f"{self.word} from {self.lowest}"
        return f"{self.word} up to {self.highest}" if self.highest else self.word

    def _of(self, legal: Sequence[Call], named: Named) -> list[Call]:
        bids = list(legal[bisect_left(legal, BIDS[0]) :])
        match self.word:
            case "any":
                return [call for call in legal if call != PASS]
            case "bid":
                return bids
            case "suit":
                suits = _new_suit(named)
                return [bid for bid in bids if bid.suit in suits]
            case word if word in _GAMES:
                strains = [strain for strain in _contract(named) if strain in _GAMES[word]]
                return [Call.bid(game_level(strain), strain) for strain in strains]
            case "slam":
                return [Call.bid(6, strain) for strain in _contract(named)]
        jump = "jump " if self.word.startswith("jump ") else ""
        strains = list(_STRAINS[self.word.removeprefix(jump)](named))
        start = _JUMPS[jump] * len(STRAINS)
        found = [bid for bid in bids[start : start + len(STRAINS)] if bid.suit in strains]
        # Above game, notrump is no longer natural.
        return [bid for bid in found if bid.suit is not None or bid.level <= 3 or self.highest]

    @property
    def is_new_suit(self) -> bool:
        return "new " in self.word

    def candidates(self) -> list[Call]:
        """Every call that it may stand for, whatever the auction."""
        bids = [bid for bid in BIDS if (self.lowest or PASS) <= bid <= (self.highest or BIDS[-1])]
        return [DOUBLE, REDOUBLE, *bids] if self.word == "any" else bids

    def calls(self, legal: Sequence[Call], named: Named) -> list[Call]:
        """Those of the legal calls that it stands for, lowest first."""
        lowest, highest = self.lowest or PASS, self.highest or BIDS[-1]
        return [c for c in self._of(legal, named) if c in legal and lowest <= c <= highest]
