"""Hands with no call: an ordinary-looking one, and how common they are."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from conventions.audit.candidates import Candidates
from conventions.audit.choices import Choices
from conventions.call import SUITS
from conventions.condition import Condition, read_condition
from conventions.hand import MAX_HCP, Hand
from conventions.sets.batch import Batch
from conventions.sets.cells import ranges_of
from conventions.sets.shows import Shows
from conventions.system import Row
from conventions.system.inference import Inference
from conventions.system.position import NO_CALL

_SEARCH = ((100, False), (1_000, False), (2_000, True))
_SURVEY = 400  # Hands dealt to tell how common a hole is.


class Hole(NamedTuple):
    hand: Hand
    how_common: str


def find_hole(choices: Choices, partner: Candidates, known: Hole | None = None) -> Hole | None:
    """`known` is the same agreements' hole in another situation, and stands for any here."""
    if not choices.may_leave_a_hand or _conventions_cover(choices):
        return None
    stuck = choices.left_over(_room_opposite(partner))
    if not stuck.may:
        return None
    if known:
        still = Inference(stuck.calls).test(Batch.of([known.hand])).any()
        return known if still or stuck.must or stuck.search(_SEARCH) else None
    dealt = choices.hands.deal(_SURVEY)
    without = dealt.where(choices.position.choose_all(dealt) == NO_CALL)
    found = without.where(_room_opposite(partner).test(without)) or stuck.search(_SEARCH)
    if not found:
        return None
    # The first few are typical of the hole; the flattest of them distracts least.
    found = found.where(slice(8))
    flattest = np.argmin(sum(found.count("length", suit) ** 2 for suit in SUITS))
    return Hole(found.hand(int(flattest)), _how_common(len(without), len(dealt)))


def _conventions_cover(choices: Choices) -> bool:
    """The same answers to an ask turn up in many auctions, so they are searched only once."""
    mounted = [s.shows for s in choices.shares if not (s.too_late or isinstance(s.agreement, Row))]
    listed = tuple(shows for shows in mounted if isinstance(shows, Condition))
    return bool(listed) and _cover_every_hand(listed)


@lru_cache(maxsize=1 << 8)
def _cover_every_hand(conditions: tuple[Condition, ...]) -> bool:
    hands = Candidates.all().deal(10_000, evenly=True)
    return bool(np.any([shows.test(hands) for shows in conditions], axis=0).all())


@lru_cache(maxsize=1 << 4)
def _room_opposite(partner: Candidates) -> Shows:
    """Nobody needs a call for cards that partner has shown."""
    hcp, _, lengths = ranges_of(partner.may)
    suits = [f"{suit.letter} 0-{13 - lengths[suit][0]}" for suit in SUITS]
    return read_condition(", ".join([f"hcp 0-{min(40 - hcp[0], MAX_HCP)}", *suits]))


def _how_common(stuck: int, dealt: int) -> str:
    if dealt < 40:
        return "Some"
    if stuck == dealt:
        return "All or nearly all"
    if stuck < 5:
        return "A few"
    percent = 100 * stuck / dealt
    return f"About {round(percent) if percent < 5 else min(5 * round(percent / 5), 95)}%"
