"""What a club player has for a call: the sound hand, where no notes describe an opponent's.

`system/natural.py` gives the widest range instead, which is what to bid against.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from conventions.call import (
    CLUBS,
    DOUBLE,
    MAJORS,
    PASS,
    REDOUBLE,
    SUITS,
    Call,
    Suit,
)
from conventions.system.natural import Calls

NATURAL, PREEMPT = "natural", "a pre-empt"
_STRONG = 15  # HCP. Nobody comes in with a natural notrump against a side that has shown so many.


class Usual(NamedTuple):
    """Its parts are the texts of conditions, and any may be empty."""

    name: str  # As it follows "taken as".
    strength: str
    shape: str
    honours: str = ""


@dataclass(frozen=True)
class Scene:
    """What a player has heard before making a call."""

    before: Calls  # By all four seats.
    is_vulnerable: bool
    against: frozenset[Suit]  # The suits that the other side has shown.
    hcp_against: int  # The least that it has shown.

    @property
    def own(self) -> list[Call]:
        return [call for call in self.before[-4::-4] if call != PASS]

    @property
    def partners(self) -> list[Call]:
        """The latest first."""
        return [call for call in self.before[-2::-4] if call != PASS]

    @property
    def bids(self) -> list[Call]:
        return [call for call in self.before if call.is_bid]

    @property
    def unbid(self) -> list[Suit]:
        """The lowest first."""
        partners = {call.suit for call in self.partners}
        return [suit for suit in SUITS[::-1] if suit not in self.against | partners]

    @property
    def no_major(self) -> str:
        """The condition of a response that passes over those that could be bid at the one level."""
        majors = (s for s in MAJORS if s in self.unbid and Call.bid(1, s).rank > self.bids[-1].rank)
        return _each(majors, "{} 0-3")

    def steps_over_notrump(self, bid: Call) -> int | None:
        """How far a response is above an opening of 1NT or 2NT, if the next player passed."""
        opening, index = self.bids[0], self.before.index(self.bids[0])
        response, *_ = *self.before[index + 2 :], bid
        is_ours = (len(self.before) - index) % 2 == 0
        is_quiet = self.before[index + 1 : index + 2] == (PASS,) and response.is_bid
        is_notrump = opening.suit is None and opening.level < 3
        return response.rank - opening.rank if is_ours and is_quiet and is_notrump else None

    def is_jump(self, bid: Call) -> bool:
        return bid.is_jump_over(self.bids[-1])


def _each(suits: Iterable[Suit], term: str) -> str:
    return ", ".join(term.format(suit.letter) for suit in sorted(suits))


def _all(*terms: str) -> str:
    return ", ".join(filter(None, terms))


def _long_suit(suit: Suit, hcp: str, length: str, honours: int, more: str = "") -> Usual:
    shape = _all(f"{suit.letter} {length}", more)
    return Usual(NATURAL, f"hcp {hcp}", shape, f"hcp {suit.letter} {honours}+")


def _preempt(bid: Call, scene: Scene) -> Usual:
    assert bid.suit is not None
    hcp = "7-13" if bid.level > 3 else "7-10" if scene.is_vulnerable else "6-10"
    length = {2: "6", 3: "7", 4: "7+"}.get(bid.level, "8+")
    usual = _long_suit(bid.suit, hcp, length, 5 if scene.is_vulnerable or bid.level > 3 else 4)
    return usual._replace(name=PREEMPT)


def _opening(bid: Call, scene: Scene) -> Usual | None:
    if bid.suit is None:
        return {
            1: Usual(NATURAL, "hcp 15-17", "balanced"),
            2: Usual(NATURAL, "hcp 20-21", "balanced"),
            3: Usual("gambling", "hcp 9-12", "(C 7+, has CAKQ) or (D 7+, has DAKQ)"),
        }.get(bid.level)
    if bid.level == 1:
        suit, other = bid.suit.letter, "D" if bid.suit == CLUBS else "C"
        minor = f"{suit} 3+, {suit} >= {other}, S 0-4, H 0-4"
        shape = f"{suit} 5+, longest {suit}" if bid.suit in MAJORS else minor
        return Usual(NATURAL, "hcp 12-19", shape)
    if bid.level == 2 and bid.suit == CLUBS:
        return Usual("strong", "hcp 22+", "")
    return _preempt(bid, scene)


def _overcall(bid: Call, suit: Suit, scene: Scene) -> Usual:
    if scene.is_jump(bid):
        return _preempt(bid, scene)
    longest = f"longest {suit.letter}"
    if bid.level == 1:
        return _long_suit(suit, "8-16", "5-7", 4, longest)
    if bid.level == 2 and suit in MAJORS:
        return _long_suit(suit, "10-16", "5-7", 5, f"{longest}, unbalanced")
    if bid.level == 2:
        return _long_suit(suit, "10-16", "6-7", 5)
    return _long_suit(suit, "12-16", "6+", 5)


def _two_suits(name: str, suits: Iterable[Suit], bid: Call) -> Usual:
    hcp = "hcp 8-15" if bid.level < 3 else "hcp 12-17"
    return Usual(name, hcp, _each(suits, "{} 5+"), _each(suits, "hcp {} 3+"))


def _cue_bid(bid: Call, scene: Scene) -> Usual | None:
    """Only that of the opening has a usual meaning."""
    if [each.suit for each in scene.bids] != [bid.suit] or scene.is_jump(bid):
        return None
    if bid.suit not in MAJORS:
        return _two_suits("Michaels", MAJORS, bid)
    usual = _two_suits("Michaels", [suit for suit in MAJORS if suit != bid.suit], bid)
    return usual._replace(shape=f"{usual.shape}, C 5+ or D 5+")


def _notrump_overcall(bid: Call, scene: Scene) -> Usual | None:
    is_outgunned = scene.hcp_against >= _STRONG or scene.bids[0].suit is None
    if not (is_outgunned or scene.is_jump(bid)) and bid.level < 4:
        hcp = "hcp 15-18" if bid.level < 3 else "hcp 16-21"
        return Usual(NATURAL, hcp, "balanced", _each(scene.against, "stopper {}"))
    if bid.level in (1, 2, 4) and len(scene.unbid) > 1:
        return _two_suits("unusual", scene.unbid[:2], bid)
    return None


def _first_double(scene: Scene) -> Usual | None:
    bid, is_opening = scene.bids[-1], len(scene.bids) == 1
    if bid.suit is None and (is_opening or not scene.against):
        return Usual("penalty", "hcp 15+", "") if is_opening else None
    if is_opening and bid.level == 1 and scene.hcp_against >= _STRONG:
        return Usual("the majors", "hcp 8-15", _each(MAJORS, "{} 4+"), "hcp S 2+, hcp H 2+")
    is_artificial = bid.suit is not None and bid.suit not in scene.against
    if bid.suit is not None and is_artificial and (not is_opening or scene.hcp_against >= _STRONG):
        return _long_suit(bid.suit, "6-16", "5+", 6)._replace(name="lead-directing")
    short = scene.against or {suit for suit in SUITS if suit == bid.suit}
    others = [suit for suit in SUITS if suit not in short]
    if len(others) < 2:
        return None
    hcp = "hcp 12-19" if bid.level < 3 else "hcp 14-19"
    if len(others) == 2:
        return Usual("takeout", hcp, _each(others, "{} 4-5"))
    support = (f"{suit.letter} 3-{4 if suit in MAJORS else 5}" for suit in others)
    return Usual("takeout", hcp, ", ".join([_each(short, "{} 0-2"), *support]))


def _coming_in(call: Call, scene: Scene) -> Usual | None:
    if call == DOUBLE:
        return _first_double(scene)
    if call.suit is None:
        return _notrump_overcall(call, scene)
    if call.suit in scene.against:
        return _cue_bid(call, scene)
    return _overcall(call, call.suit, scene)


def _raise(bid: Call, suit: Suit, partners: Call, scene: Scene) -> Usual:
    if partners.level > 1:
        return Usual("a raise", "hcp 7-14", f"{suit.letter} 3+")
    if bid.level > 3 and scene.bids[-1] != partners:
        return Usual("a raise", "hcp 7-13", f"{suit.letter} 4+")
    length = min(bid.level + 1, 5) + (bid.level == 2 and suit not in MAJORS)
    if bid.level > 2 and not scene.is_jump(bid):
        length -= 1
    no_major = "" if suit in MAJORS else scene.no_major
    return Usual("a raise", "hcp 6-10", _all(f"{suit.letter} {length}+", no_major))


def _notrump_response(bid: Call, partners: Call, scene: Scene) -> Usual | None:
    ranges = {1: "6-10", 2: "11-12", 3: "13-16"} if partners.suit is not None else {}
    if partners.is_bid and partners.suit is None and partners.level == 1:
        ranges = {2: "8-9", 3: "10-15"}
    elif partners == DOUBLE:
        ranges = {1: "7-10", 2: "11-12", 3: "13-16"}
    if bid.level not in ranges:
        return None
    no_fit = _each([suit for suit in MAJORS if suit == partners.suit], "{} 0-2")
    stoppers = _each(scene.against, "stopper {}")
    return Usual(
        NATURAL, f"hcp {ranges[bid.level]}", _all("length 4-5", no_fit, scene.no_major), stoppers
    )


def _responsive_double(partners: Call, scene: Scene) -> Usual:
    if partners.suit is None or scene.bids[-1].suit is None:
        return Usual("values", "hcp 9+", "")
    majors = [suit for suit in scene.unbid if suit in MAJORS]
    shape = _each(majors or scene.unbid, "{} 4+")
    return Usual("takeout", "hcp 7+" if scene.bids[-1].level == 1 else "hcp 9+", shape)


def _response(call: Call, scene: Scene) -> Usual | None:
    """A player's first action, once partner has acted."""
    partners, suit = scene.partners[0], call.suit
    if call == REDOUBLE:
        return Usual("values", "hcp 10+", "")
    if call == DOUBLE:
        return _responsive_double(partners, scene)
    if suit is None:
        return _notrump_response(call, partners, scene)
    if suit == partners.suit:
        return _raise(call, suit, partners, scene)
    if suit in scene.against:
        if partners.suit is None:
            return Usual("a strong hand", "hcp 11+", "")
        return Usual("a good raise", "hcp 10+", f"{partners.suit.letter} 3+")
    longest = f"longest {suit.letter}"
    if partners == DOUBLE:
        hcp = "hcp 8-12" if scene.is_jump(call) else "hcp 0-9"
        return Usual(NATURAL, hcp, f"{suit.letter} {4 if call.level < 4 else 5}+, {longest}")
    if scene.is_jump(call) and partners.suit is not None:
        return _preempt(call, scene)
    if call.level == 1:
        return Usual(NATURAL, "hcp 6+", f"{suit.letter} 4+, {longest}")
    is_escape = partners.suit is None and call.level == 2
    hcp = "hcp 0-7" if is_escape else "hcp 10+"
    return Usual(NATURAL, hcp, f"{suit.letter} {5 if call.level < 4 else 6}+, {longest}")


def _rebid(call: Call, scene: Scene) -> Usual | None:
    """Its strength is left to the player's first call."""
    if call.suit is None:
        return None
    suit = call.suit.letter
    if any(each.suit == call.suit for each in scene.partners):
        return Usual(NATURAL, "", f"{suit} 3+")
    if any(each.suit == call.suit for each in scene.own):
        return Usual(NATURAL, "", f"{suit} 6+")
    return None if call.suit in scene.against else Usual(NATURAL, "", f"{suit} 4+")


def _after_notrump(call: Call, steps: int, scene: Scene) -> Usual | None:
    """Stayman or a transfer, so many steps above the opening, and the opener's reply."""
    major = "H" if steps == 2 else "S"
    if len(scene.bids) == 1 and steps == 1:
        return Usual("Stayman", "hcp 8+" if call.level == 2 else "hcp 4+", "S 4 or H 4")
    if len(scene.bids) == 1:
        return Usual("a transfer", "", f"{major} 5+, longest {major}")
    if len(scene.bids) > 2 or call.suit is None:
        return None
    if steps > 1:
        return (
            Usual("completing the transfer", "", f"{major} 2+")
            if call.suit.letter == major
            else None
        )
    return Usual(
        "a reply to Stayman",
        "",
        f"{call.suit.letter} 4+" if call.suit in MAJORS else "S 0-3, H 0-3",
    )


def usual_for(call: Call, scene: Scene) -> Usual | None:
    """None where players differ too much to say. The call is not a pass."""
    if not scene.bids:
        return _opening(call, scene)
    if (steps := scene.steps_over_notrump(call)) in (1, 2, 3):
        return _after_notrump(call, steps, scene)
    if scene.own:
        return _rebid(call, scene)
    return _response(call, scene) if scene.partners else _coming_in(call, scene)
