"""The calls that an author meant by a word such as `cue`, `new` or `game`, in one auction."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conventions.auction import Seat
from conventions.call import PASS, STRAINS, SUITS, Call, Strain, Suit
from conventions.errors import Illegal
from conventions.formats.bml.suits import Shown
from conventions.formats.bml.words import Worded
from conventions.scoring import game_level
from conventions.tables.expansion import SUIT_GROUPS

_WRITE_OUT = "write the calls out, as in 3H or 4CD"
_ANY_LEVEL = re.compile(r"(?i)\b(?:any|all|every|to(?: the)?) levels?\b")
_CHEAPEST = "the cheapest bid in each suit that it may mean"


class Sense(NamedTuple):
    calls: list[Call]
    doubt: str = ""  # How it was read, if it could be read otherwise.


class _Strains(NamedTuple):
    strains: Sequence[Strain]
    doubt: str = ""


def _suits(bids: Iterable[Shown]) -> list[Suit]:
    return list(dict.fromkeys(suit for each in bids for suit in each.suits))


def _why(bids: Iterable[Shown]) -> str:
    """The doubt that arises from going by the first of these bids that is not natural."""
    for each in bids:
        if not each.is_natural:
            shows = " and ".join(suit.symbol for suit in each.suits) or "no suit"
            return f"taking {each.bid} to show {shows}"
    return ""


class Speaker:
    """The player whose call a word stands for. `is_vague` is for an auction such as `1C-(any)`."""

    def __init__(
        self, seat: Seat, legal: Sequence[Call], bids: Sequence[Shown], is_vague: bool
    ) -> None:
        self.legal, self.bids, self.is_vague = legal, bids, is_vague
        self.mine = [each for each in bids if each.seat == seat]
        self.partners = [each for each in bids if each.seat == seat.partner]
        self.ours = [each for each in bids if each.seat.is_ours == seat.is_ours]
        self.theirs = [each for each in bids if each.seat.is_ours != seat.is_ours]

    def sense(self, term: Worded, meaning: str) -> Sense:
        """Raises Illegal, with what to type instead, if the word has no clear sense here."""
        try:
            calls, doubt = self._sense(term, bool(_ANY_LEVEL.search(meaning)))
        except Illegal as error:
            raise Illegal(f"“{term.typed}” is not clear, since {error}; {_WRITE_OUT}") from None
        calls = [call for call in calls if call in self.legal and call >= (term.lowest or PASS)]
        calls = [call for call in calls if term.highest is None or call <= term.highest]
        return Sense(sorted(calls), doubt)

    def _sense(self, term: Worded, is_at_any_level: bool) -> Sense:
        bids = [call for call in self.legal if call.is_bid and term.level in (0, call.level)]
        match term.word:
            case "any" | "other":
                return Sense([call for call in self.legal if call != PASS])
            case "bid" | "other bid":
                return Sense(bids)
            case "higher":
                return Sense(bids, "" if term.lowest else "as any bid that has no row or table")
            case "suit":
                named = _suits(each for each in self.bids if each.is_natural)
                return Sense([bid for bid in bids if bid.suit not in (None, *named)])
            case "strain at any level":
                return Sense([bid for bid in bids if bid.suit == term.strain])
            case "game" | "major game" | "minor game" | "notrump game" | "slam":
                return self._contracts(term.word)
        strains, doubt = self._strains(term)
        if is_at_any_level and term.word in ("strain", "major", "minor", "new suit", "notrump"):
            doubt = "" if "cheapest" in doubt else doubt
        elif not term.level:
            start = len(STRAINS) if term.word.startswith("jump") else 0
            bids = bids[start : start + len(STRAINS)]
        return Sense([bid for bid in bids if bid.suit in strains], doubt)

    def _strains(self, term: Worded) -> _Strains:
        match word := term.word.removeprefix("jump "):
            case "raise" | "preference":
                return self._suit_of(self.partners, "partner", is_first=word == "preference")
            case "rebid":
                return self._suit_of(self.mine, "the player")
            case "original":
                return self._suit_of(self.ours, "the side", is_first=True)
            case "completion":
                last = self.partners[-1] if self.partners else None
                if last is None or last.is_natural or len(last.suits) != 1:
                    raise Illegal("partner's last bid is not known to be a transfer")
                return _Strains(last.suits)
            case "cue" | "low cue" | "high cue" | "last cue":
                return self._cue(word)
            case "notrump":
                return _Strains([None])
            case "strain":
                return _Strains([term.strain], "as the cheapest bid in each suit")
            case "other major" | "other minor":
                group = SUIT_GROUPS["M" if word == "other major" else "m"]
                others = [suit for suit in group if suit not in _suits(self.ours)]
                if len(others) != 1:
                    raise Illegal(f"the side has not shown just one {word.split()[1]}")
                return _Strains(others, "" if term.level else "as the cheapest bid in that suit")
            case "major" | "minor":
                group = SUIT_GROUPS["M" if word == "major" else "m"]
                taken = [*_suits(self.theirs), *(each.bid.suit for each in self.partners[-1:])]
                return _Strains([s for s in group if s not in taken], f"as {_CHEAPEST}")
        return self._new(term, word)

    def _suit_of(self, bids: Sequence[Shown], who: str, is_first: bool = False) -> _Strains:
        """The suit of the last of these bids, or of the first that shows one."""
        bid = next((b for b in bids if b.suits), None) if is_first else bids[-1] if bids else None
        if bid is None:
            raise Illegal(f"{who} has shown no suit")
        if len(bid.suits) != 1:
            raise Illegal(f"{bid.bid} is not known to show just one suit")
        return _Strains(bid.suits, _why([bid]) if bid.is_sure else f"taking {bid.bid} for natural")

    def _cue(self, word: str) -> _Strains:
        suits = _suits(self.theirs)
        if not suits:
            raise Illegal("the other side has shown no known suit")
        if word in ("low cue", "high cue"):
            if len(suits) != 2:
                raise Illegal("the other side has not shown two known suits")
            # Suits are numbered from spades down.
            return _Strains([max(suits) if word == "low cue" else min(suits)], _why(self.theirs))
        if word == "last cue":
            return self._suit_of(self.theirs, "the other side")
        if len(suits) == 1:
            return _Strains(suits, _why(self.theirs))
        if self.is_vague:
            last = next(each for each in reversed(self.theirs) if each.suits)
            return _Strains(last.suits, "as a bid of their last suit, where they have two")
        return _Strains(suits, "as a bid of either of their suits")

    def _unbid(self) -> _Strains:
        for each in self.bids:
            if each.hides_suits:
                raise Illegal(f"the suits that {each.bid} shows are not known")
        # The suit of a cue-bid is taken in any case, so it raises no doubt.
        taken = _suits(self.bids)
        odd = (b for b in self.bids if b.suits or b.bid.suit not in (None, *taken))
        return _Strains([suit for suit in SUITS if suit not in taken], _why(odd))

    def _new(self, term: Worded, word: str) -> _Strains:
        suits, doubt = self._unbid()
        if word == "fourth suit" and len(suits) != 1:
            raise Illegal("three suits have not been bid")
        if word in ("new major", "new minor"):
            suits = [s for s in suits if s in SUIT_GROUPS["M" if word == "new major" else "m"]]
        elif word == "jump":
            if any(each.suits and not each.is_natural for each in self.partners[-1:]):
                raise Illegal("it may be in the suit that partner has shown, or in a new one")
            doubt = doubt or "as a single jump in a new suit"
        elif word == "cheapest suit":
            doubt = doubt or "as the cheapest bid in each new suit"
        return _Strains(suits, doubt)

    def _contracts(self, word: str) -> Sense:
        """Game or slam in the suit that is agreed, or else wherever we may play."""
        agreed = [suit for suit in _suits(self.mine) if suit in _suits(self.partners)]
        strains: list[Strain] = [s for s in STRAINS if s not in _suits(self.theirs)]
        doubt = "since no suit is agreed"
        if word == "notrump game":
            strains, doubt = [None], ""
        elif word not in ("game", "slam"):
            strains = [s for s in strains if s in SUIT_GROUPS["M" if "major" in word else "m"]]
        if len(agreed) == 1 and agreed[0] in strains:
            strains, doubt = [agreed[0]], ""
        elif self.is_vague and self.partners and self.partners[-1].is_natural:
            strains = [strain for strain in strains if strain == self.partners[-1].bid.suit]
            doubt = "as a contract in partner's suit"
        return Sense([Call.bid(6 if word == "slam" else game_level(s), s) for s in strains], doubt)
