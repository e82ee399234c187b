"""Duplicate scoring, by Law 77."""

from bisect import bisect_right
from typing import NamedTuple

from conventions.auction import Contract
from conventions.call import CLUBS, DIAMONDS, DOUBLE, REDOUBLE, Call, Strain

BOOK = 6


class _Scale(NamedTuple):
    """The scores that depend on vulnerability."""

    game: int
    slams: dict[int, int]  # By level.
    doubled_overtrick: int
    undertrick: int
    first_doubled_undertricks: tuple[int, int, int]


_NOT_VULNERABLE = _Scale(
    game=300,
    slams={6: 500, 7: 1000},
    doubled_overtrick=100,
    undertrick=50,
    first_doubled_undertricks=(100, 200, 200),
)
_VULNERABLE = _Scale(
    game=500,
    slams={6: 750, 7: 1500},
    doubled_overtrick=200,
    undertrick=100,
    first_doubled_undertricks=(200, 300, 300),
)


def _trick_value(strain: Strain) -> int:
    return 20 if strain in (CLUBS, DIAMONDS) else 30


def _trick_score(level: int, strain: Strain) -> int:
    points = level * _trick_value(strain)
    if strain is None:
        points += 10  # The first trick in notrump is worth 40.
    return points


def game_level(strain: Strain) -> int:
    return next(level for level in range(1, 8) if _trick_score(level, strain) >= 100)


def is_game(call: Call) -> bool:
    """Whether it is a bid of game or more."""
    return call.is_bid and call.level >= game_level(call.suit)


def tricks_needed(contract: Contract) -> int:
    return BOOK + contract.bid.level


def _bonus(level: int, bid_and_made: int, scale: _Scale) -> int:
    """The bonus for a part-score, or for a game and any slam."""
    if bid_and_made < 100:
        return 50
    return scale.game + scale.slams.get(level, 0)


def _penalty(down: int, doubled: Call | None, scale: _Scale) -> int:
    if doubled is None:
        return down * scale.undertrick
    penalty = sum(scale.first_doubled_undertricks[:down]) + 300 * max(down - 3, 0)
    if doubled == REDOUBLE:
        return 2 * penalty
    return penalty


def score(contract: Contract, tricks: int, vulnerable: bool) -> int:
    """What declarer's side scores for taking so many tricks; negative if the contract fails."""
    scale = _VULNERABLE if vulnerable else _NOT_VULNERABLE
    over = tricks - tricks_needed(contract)
    if over < 0:
        return -_penalty(-over, contract.doubled, scale)
    level, strain = contract.bid.level, contract.bid.suit
    if contract.doubled == REDOUBLE:
        factor, overtrick, insult = 4, 2 * scale.doubled_overtrick, 100
    elif contract.doubled == DOUBLE:
        factor, overtrick, insult = 2, scale.doubled_overtrick, 50
    else:
        factor, overtrick, insult = 1, _trick_value(strain), 0
    bid_and_made = factor * _trick_score(level, strain)
    return bid_and_made + _bonus(level, bid_and_made, scale) + insult + over * overtrick


# The least difference in points for each IMP, by Law 78.
_IMP_STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)


def imps(difference: int) -> int:
    """
    >>> imps(620 - 170), imps(-10), imps(-20)
    (10, 0, -1)
    """
    return bisect_right(_IMP_STEPS, abs(difference)) * (1 if difference > 0 else -1)
