"""Finds the hands with no call: an ordinary-looking one, and how common they are."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from conventions.audit.choices import Choices
from conventions.call import SUITS
from conventions.condition import Condition, read_condition
from conventions.hand import MAX_HCP, Hand
from conventions.sets.cells import ranges_of
from conventions.sets.shows import Shows
from conventions.system import Row
from conventions.system.inference import Inference, Trawl
from conventions.system.position import NO_CALL

_SEARCH = (Trawl(100, evenly=False), Trawl(1_000, evenly=False), Trawl(2_000, evenly=True))
_SURVEY = 400  # Hands dealt to tell how common a hole is.


class Hole(NamedTuple):
    """The hands that have no call at one position."""

    hand: Hand  # One of them.
    how_common: str


def find_hole(choices: Choices, partner: Inference, known: Hole | None = None) -> Hole | None:
    """The hole, if a hand is found that has no call and leaves room for what partner has shown.

    `known` is the same agreements' hole in another situation, and stands for any here.
    """
    if not choices.may_leave_a_hand or _conventions_cover(choices):
        return None
    possible = _room_opposite(partner)
    stuck = choices.left_over(possible)
    if not stuck.cells:
        return None
    if known:
        is_still_stuck = stuck.bounds.must or stuck.allows(known.hand) or stuck.search(_SEARCH)
        return known if is_still_stuck else None
    dealt = choices.hands.trawl(_SURVEY)
    without = dealt.where(choices.position.choose_all(dealt) == NO_CALL)
    found = (without and without.where(stuck.test(without))) or stuck.search(_SEARCH)
    if not found:
        return None
    # The first few are typical of the hole; the flattest of them distracts least.
    found = found.where(slice(8))
    flattest = np.argmin(sum(found.count("length", suit) ** 2 for suit in SUITS))
    return Hole(found.hand(int(flattest)), _how_common(len(without), len(dealt)))


def _conventions_cover(choices: Choices) -> bool:
    """Whether the conventions here have a call for every hand.

    The same answers to an ask turn up in many auctions, so they are searched only once.
    """
    mounted = [s.shows for s in choices.shares if not (s.too_late or isinstance(s.agreement, Row))]
    listed = tuple(shows for shows in mounted if isinstance(shows, Condition))
    return bool(listed) and _cover_every_hand(listed)


@lru_cache(maxsize=1 << 8)
def _cover_every_hand(conditions: tuple[Condition, ...]) -> bool:
    hands = Inference().trawl(10_000, evenly=True)
    return bool(np.any([shows.test(hands) for shows in conditions], axis=0).all())


@lru_cache(maxsize=1 << 4)
def _room_opposite(partner: Inference) -> Shows:
    """The hands that leave enough points and cards for what partner has shown."""
    (least_hcp, _), _, lengths = ranges_of(partner.cells)
    limits = [f"hcp 0-{min(40 - least_hcp, MAX_HCP)}"]
    for suit in SUITS:
        shortest, _ = lengths[suit]
        limits.append(f"{suit.letter} 0-{13 - shortest}")
    return read_condition(", ".join(limits))


def _how_common(stuck: int, dealt: int) -> str:
    """So many hands out of so many, in words that claim no more than a small sample can."""
    if dealt < 40:
        return "Some"
    if stuck == dealt:
        return "All or nearly all"
    if stuck < 5:
        return "A few"
    percent = 100 * stuck / dealt
    if percent < 5:
        return f"About {round(percent)}%"
    return f"About {min(5 * round(percent / 5), 95)}%"
