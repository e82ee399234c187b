"""The explorer's panel of what each of our players has shown so far."""

from typing import NamedTuple

from conventions.auction import EAST, WEST, Seat
from conventions.call import SUITS, Suit
from conventions.sets.cells import Ranges
from conventions.system.inference import Inference
from conventions.wording import span
from explorer.location import Location

# Beyond these, a top end comes from the size of the pack and not from the bidding.
_UNLIMITED_STRENGTH = 30
_UNLIMITED_LENGTH = 8
_FREAK_WIDTH = 6  # Freak shapes make one count this much wider than the other, or more.
_POINTS_FOR_SHAPE = 3  # A minimum of so few points says nothing of strength.


class PlayerShown(NamedTuple):
    role: str
    strength: str
    lengths: list[tuple[Suit, str]]  # Empty where any shape is possible.


class _Count(NamedTuple):
    """A range of strength, in one way of counting."""

    unit: str
    low: int
    high: int

    @property
    def width(self) -> int:
        return self.high - self.low


def _is_open(low: int, high: int, unlimited: int) -> bool:
    return high >= unlimited and low != high


def _says_nothing(low: int, high: int, unlimited: int) -> bool:
    return low == 0 and _is_open(low, high, unlimited)


def _span(low: int, high: int, unlimited: int) -> str:
    return span(low, None if _is_open(low, high, unlimited) else high)


def _telling_counts(shown: Inference, ranges: Ranges) -> list[_Count]:
    """The counts that the player's own conditions use, or else the narrowest that is limited."""
    hcp, points = _Count("HCP", *ranges.hcp), _Count("points", *ranges.points)
    counts = []
    if "hcp" in shown.counted_in:
        counts.append(hcp)
    if shown.counted_in & {"points", "support"}:
        counts.append(points)
    if not counts:
        limited = [count for count in (hcp, points) if count.high < _UNLIMITED_STRENGTH]
        counts = sorted(limited, key=lambda count: count.width)[:1]
    narrowest = min((count.width for count in counts), default=0)
    counts = [count for count in counts if count.width <= narrowest + _FREAK_WIDTH]
    if counts == [hcp] and hcp.low == 0 and points.low > _POINTS_FOR_SHAPE:
        counts.append(points._replace(high=_UNLIMITED_STRENGTH))
    return counts


def _strength(shown: Inference, ranges: Ranges) -> str:
    texts = [
        f"{_span(low, high, _UNLIMITED_STRENGTH)} {unit}"
        for unit, low, high in _telling_counts(shown, ranges)
        if not _says_nothing(low, high, _UNLIMITED_STRENGTH)
    ]
    return ", ".join(texts + shown.slam_answers)


def _first_answer(location: Location, seat: Seat) -> str:
    """The meaning of the player's first answer to an enquiry. There must be one."""
    return next(
        made.option.meaning
        for made in location.explained
        if made.seat == seat and made.option and any(r.picture for r in made.option.readings)
    )


def _lengths(ranges: Ranges) -> list[tuple[Suit, str]]:
    if all(_says_nothing(*ranges.lengths[suit], _UNLIMITED_LENGTH) for suit in SUITS):
        return []
    return [(suit, _span(*ranges.lengths[suit], _UNLIMITED_LENGTH)) for suit in SUITS]


def _player_shown(location: Location, seat: Seat, shown: Inference) -> PlayerShown:
    role, ranges = location.role(seat), shown.ranges
    if ranges is None:
        return PlayerShown(role, "No hand makes all of these calls", [])
    if shown.has_answered and not shown.counted_in:
        # "0–7 HCP, or no control" makes no useful range.
        return PlayerShown(role, _first_answer(location, seat), _lengths(ranges))
    return PlayerShown(role, _strength(shown, ranges), _lengths(ranges))


def players_shown(location: Location) -> list[PlayerShown]:
    """What each player has shown, opener first. An enquiry's teller is left to the decoder."""
    seats = [EAST, WEST] if location.auction.opener == EAST else [WEST, EAST]
    enquiry = location.position.enquiry
    if enquiry and location.told:
        seats.remove(enquiry.teller)
    players = []
    for seat in seats:
        shown = location.position.inference(seat)
        if shown.calls:
            players.append(_player_shown(location, seat, shown))
    return players
