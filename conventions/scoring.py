"""Duplicate scoring, by Law 77."""

from conventions.auction import Contract
from conventions.call import CLUBS, DIAMONDS, DOUBLE, REDOUBLE, Strain

BOOK = 6


def _trick_value(strain: Strain) -> int:
    return 20 if strain in (CLUBS, DIAMONDS) else 30


def _trick_score(level: int, strain: Strain) -> int:
    return level * _trick_value(strain) + (10 if strain is None else 0)


def game_level(strain: Strain) -> int:
    return next(level for level in range(1, 8) if _trick_score(level, strain) >= 100)


def tricks_needed(contract: Contract) -> int:
    return BOOK + contract.bid.level


def _doubled_penalty(down: int, vulnerable: bool) -> int:
    first_three = (200, 300, 300) if vulnerable else (100, 200, 200)
    return sum(first_three[:down]) + 300 * max(down - 3, 0)


def _bonus(level: int, bid_and_made: int, vulnerable: bool) -> int:
    """The bonus for a part-score, or for a game and any slam."""
    if bid_and_made < 100:
        return 50
    game = 500 if vulnerable else 300
    slams = {6: 750, 7: 1500} if vulnerable else {6: 500, 7: 1000}
    return game + slams.get(level, 0)


def score(contract: Contract, tricks: int, vulnerable: bool) -> int:
    """What declarer's side scores for taking so many tricks; negative if the contract fails."""
    level, strain = contract.bid.level, contract.bid.suit
    doubles = {None: 0, DOUBLE: 1, REDOUBLE: 2}[contract.doubled]
    over = tricks - tricks_needed(contract)
    if over < 0:
        if doubles:
            return -doubles * _doubled_penalty(-over, vulnerable)
        return over * (100 if vulnerable else 50)
    bid_and_made = _trick_score(level, strain) * (1, 2, 4)[doubles]
    overtrick = _trick_value(strain)
    if doubles:
        overtrick = doubles * (200 if vulnerable else 100)
    insult = 50 * doubles
    return bid_and_made + _bonus(level, bid_and_made, vulnerable) + insult + over * overtrick
