"""The calls by which a relay shows each shape, and the mirrors among them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from conventions.call import SUITS, Call, Suit
from conventions.hand import Shape
from conventions.relay.replies import Cue, replies
from conventions.relay.setup import Setup
from conventions.relay.steps import AnswerPath, Question
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.sets.regions import Region
from conventions.system.enquiry import Stage


class ShapeSequence(NamedTuple):
    """One way in which a shape is shown."""

    calls: tuple[Call, ...]  # Ours since the mount, to the lowest bid that ends the shape.
    zooms: bool  # Whether higher bids show the same shape with more strength.
    answers: AnswerPath  # Those about shape.
    hands: HandSet

    @property
    def turns_round(self) -> int:
        return sum(Topic.MIRROR in taken.answer.topics for taken in self.answers)


class Mirror(NamedTuple):
    """Swapping these two suits gives this shape."""

    high: Suit
    low: Suit
    shape: Shape


def _onward(
    setup: Setup, so_far: ShapeSequence, question: Question, ask: Call | None
) -> Iterator[ShapeSequence]:
    if ask is None:
        return
    seen = set()
    for reply in replies(setup.tree.counting, Cue(ask), question, so_far.hands):
        about_shape = tuple(t for t in reply.path if t.question.stage is Stage.SHAPE)
        if reply.question is None or about_shape in seen:
            continue
        seen.add(about_shape)
        hands = so_far.hands
        for taken in about_shape:
            hands &= taken.answer.fact
        is_made = so_far.calls or setup.placing.asker_is_next
        calls = (*so_far.calls, *([ask] if is_made else []), reply.call)
        zooms = len(about_shape) < len(reply.path)
        sequence = ShapeSequence(calls, zooms, (*so_far.answers, *about_shape), hands)
        if reply.question.stage is Stage.SHAPE:
            relay = setup.tree.definition.relay_over(reply.call)
            yield from _onward(setup, sequence, reply.question, relay)
        else:
            yield sequence


def sequences_of(setup: Setup, shape: Shape) -> list[ShapeSequence]:
    """How a truthful shape is shown: in one way, unless the answers go by strength as well."""
    tree = setup.tree
    if tree.first.stage is not Stage.SHAPE:
        return []
    hands = setup.answering & Region.of_shapes(tree.counting.scale, [shape])
    return [
        sequence
        for some in hands.sets
        for sequence in _onward(setup, ShapeSequence((), False, (), some), tree.first, setup.ask)
    ]


def mirrors_of(setup: Setup, shape: Shape) -> Iterator[Mirror]:
    """The shapes that end on the same bid, by one more or one fewer step that turns it round."""
    own = sequences_of(setup, shape)[:1]
    swaps = [(a, b) for a, b in combinations(SUITS, 2) if (shape[a] > 3) == (shape[b] > 3)]
    for high, low in sorted(swaps, key=lambda swap: shape[swap[0]] <= 3):
        other = shape.swapped(high, low)
        for ours, theirs in zip(own, sequences_of(setup, other), strict=False):
            if (
                ours.calls[-1] == theirs.calls[-1]
                and abs(ours.turns_round - theirs.turns_round) == 1
            ):
                yield Mirror(high, low, other)
