"""What each of our players has shown, in the form that the explorer prints."""

from typing import NamedTuple

from conventions.auction import EAST, WEST
from conventions.call import SUITS, Suit
from conventions.hand import BIT, RANKS
from conventions.sets.cells import Ranges
from conventions.sets.picture import Picture
from conventions.system.inference import Inference
from conventions.wording import span
from explorer.location import Location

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
    lengths: list[tuple[Suit, str]]  # Empty where any shape is possible.


def _strength(shown: Inference, ranges: Ranges) -> str:
    """In the count that the player's own conditions use, else in whichever is limited."""
    counts = {"HCP": ranges.hcp, "points": ranges.points}
    own = {"HCP": {"hcp"}, "points": {"points", "support"}}
    width = {name: high - low for name, (low, high) in counts.items()}
    names = [name for name in counts if own[name] & shown.counted_in]
    if not names:
        limited = [name for name in counts if counts[name][1] < _UNLIMITED_STRENGTH]
        names = sorted(limited, key=width.__getitem__)[:1]
    # Freak shapes stretch one count far beyond the other, which then says it all.
    names = [name for name in names if width[name] <= min(map(width.__getitem__, names)) + 6]
    if names == ["HCP"] and not ranges.hcp[0] and ranges.points[0] > 3:
        names, counts["points"] = [*names, "points"], (ranges.points[0], _UNLIMITED_STRENGTH)
    texts = [f"{_open_ended(counts[name], _UNLIMITED_STRENGTH)} {name}" for name in names]
    return ", ".join([text for text in texts if not text.startswith("0+")] + shown.slam_answers)


def _open_ended(extremes: tuple[int, int], unlimited: int) -> str:
    low, high = extremes
    return span(low, high if high < unlimited or low == high else None)


def players_shown(location: Location) -> list[PlayerShown]:
    """The relay responder is left to the exact picture."""
    players = []
    opener = location.auction.opener
    for seat in (EAST, WEST) if opener == EAST else (WEST, EAST):
        if location.told and seat != opener:
            continue
        shown = location.position.inference(seat)
        if not shown.calls:
            continue
        if (ranges := shown.ranges) is None:
            players.append(PlayerShown(location.role(seat), "No hand makes all of these calls", []))
            continue
        strength = _strength(shown, ranges)
        if shown.has_answered and not shown.counted_in:
            # "0–7 HCP, or no control" makes no useful range.
            options = [
                made.option for made in location.explained if made.seat == seat and made.option
            ]
            strength = next(
                o.meaning for o in options if any(isinstance(r.shows, Picture) for r in o.readings)
            )
        lengths = [(s, _open_ended(ranges.lengths[s], _UNLIMITED_LENGTH)) for s in SUITS]
        known = any(length != "0+" for _, length in lengths)
        players.append(PlayerShown(location.role(seat), strength, lengths if known else []))
    return players
