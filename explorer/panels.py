"""What each of our players has shown, in the form that the explorer prints."""

from typing import NamedTuple

from conventions.auction import EAST, WEST
from conventions.call import SUITS, Suit
from conventions.hand import BIT, RANKS
from conventions.inference import Picture
from conventions.ranges import Ranges
from conventions.shown import Shown
from conventions.wording import span
from explorer.place import Place

# Beyond these, a top end comes from the size of the pack and not from the bidding.
_UNLIMITED_STRENGTH = 30
_UNLIMITED_LENGTH = 8


class SuitShown(NamedTuple):
    suit: Suit
    length: str
    honours: list[tuple[str, float]]
    lower: str  # What the scan has said below the jack.


def _lower_cards(picture: Picture, suit: Suit) -> str:
    held, denied = picture.certain(suit)
    return ", ".join(
        ("no " if denied & BIT[rank] else "") + rank.replace("T", "10")
        for rank in RANKS[4:]
        if (held | denied) & BIT[rank]
    )


def relay_suits(picture: Picture) -> list[SuitShown]:
    return [
        SuitShown(
            suit,
            span(*picture.length(suit)),
            list(picture.honours(suit).items()) if picture.shape else [],
            _lower_cards(picture, suit),
        )
        for suit in SUITS
    ]


class PlayerShown(NamedTuple):
    role: str
    strength: str
    lengths: list[tuple[Suit, str]]  # Empty if no hand makes all of the calls.


def _strength(shown: Shown, ranges: Ranges) -> str:
    """In the count that the player's own conditions use, else in whichever is limited."""
    counts = {"HCP": ranges.hcp, "points": ranges.points}
    own = {"HCP": {"hcp"}, "points": {"points", "support"}}
    names = [name for name in counts if own[name] & shown.counted_in]
    if not names and not shown.by_relay:
        limited = [name for name in counts if counts[name][1] < _UNLIMITED_STRENGTH]
        names = sorted(limited, key=lambda name: counts[name][1] - counts[name][0])[:1]
    return ", ".join(f"{_open_ended(counts[name], _UNLIMITED_STRENGTH)} {name}" for name in names)


def _open_ended(extremes: tuple[int, int], unlimited: int) -> str:
    low, high = extremes
    return span(low, high if high < unlimited or low == high else None)


def players_shown(place: Place) -> list[PlayerShown]:
    """The relay responder is left to the exact picture."""
    players = []
    opener = place.auction.opener
    for seat in (EAST, WEST) if opener == EAST else (WEST, EAST):
        if place.responder and seat != opener:
            continue
        shown = Shown.by(seat, place.explained)
        if shown.calls and (ranges := shown.ranges):
            lengths = [(s, _open_ended(ranges.lengths[s], _UNLIMITED_LENGTH)) for s in SUITS]
            players.append(PlayerShown(place.role(seat), _strength(shown, ranges), lengths))
        elif shown.calls:
            players.append(PlayerShown(place.role(seat), "", []))
    return players
