"""Hands with no call: an ordinary-looking one, and how common they are."""

from typing import NamedTuple

import numpy as np

from conventions.agreement import NO_CALL, Shows
from conventions.audit.choices import Choices
from conventions.audit.hands import Hands
from conventions.call import SUITS
from conventions.condition import read_condition
from conventions.hand import Hand
from conventions.ranges import ranges_of

_SEARCH = ((200, False), (2_000, False), (3_000, True))
_SURVEY = 1_000  # Hands dealt to tell how common a hole is.


class Hole(NamedTuple):
    hand: Hand
    how_common: str


def find_hole(choices: Choices, partner: Hands, briefly: bool = False) -> Hole | None:
    """`briefly` saves working out how common it is."""
    if not choices.may_leave_a_hand:
        return None
    found = choices.left_over(_room_opposite(partner)).search(_SEARCH)
    if found is None:
        return None
    # The first few are typical of the hole; the flattest of them distracts least.
    found = found.where(slice(8))
    flattest = np.argmin(sum(found.count("length", suit) ** 2 for suit in SUITS))
    return Hole(found.hand(int(flattest)), "Some" if briefly else _how_common(choices))


def _room_opposite(partner: Hands) -> Shows:
    """Nobody needs a call for cards that partner has shown."""
    hcp, _, lengths = ranges_of(partner.may)
    suits = [f"{suit.letter} 0-{13 - lengths[suit][0]}" for suit in SUITS]
    return read_condition(", ".join([f"hcp 0-{min(40 - hcp[0], 37)}", *suits]))


def _how_common(choices: Choices) -> str:
    dealt = choices.hands.deal(_SURVEY)
    if len(dealt) < 50:
        return "Some"
    stuck = int((choices.position.choose_all(dealt) == NO_CALL).sum())
    if stuck == len(dealt):
        return "All or nearly all"
    if stuck < 5 or stuck < len(dealt) / 100:
        return "A few"
    percent = 100 * stuck / len(dealt)
    return f"About {round(percent) if percent < 10 else min(5 * round(percent / 5), 95)}%"
