"""A relay at its place in an auction, with what the teller has shown before it."""

from dataclasses import dataclass
from typing import NamedTuple

from conventions.call import Call
from conventions.hand import Shape, commonest_first
from conventions.lazy import cached_property
from conventions.relay.counted import Between, meeting_any
from conventions.relay.interference import Survives
from conventions.relay.tree import Tree
from conventions.sets.regions import Region
from conventions.sets.shows import Shows


class Roles(NamedTuple):
    """What a sentence calls the two players."""

    asker: str
    teller: str


class Placing(NamedTuple):
    """How a #USE line fits a relay to its auction."""

    last_bid: Call  # The first steps count from this.
    last_call: Call
    roles: Roles
    teller_after_opener: int  # In turns.
    asker_is_next: bool = False
    survives: Survives = Survives.DOUBLE
    survives_at_once: bool = True  # Whether that holds before the first answer, too.
    yields_to_rows: bool = False


class Rival(NamedTuple):
    """A row of a bid table that takes its hands ahead of the first answer."""

    call: Call
    shows: Shows


class Before(NamedTuple):
    """What is known of the teller's hand when the relay starts."""

    hands: Between
    rivals: tuple[Rival, ...] = ()
    has_bid: bool = False


@dataclass(frozen=True, eq=False)
class Setup:
    tree: Tree
    placing: Placing
    before: Before

    @property
    def ask(self) -> Call | None:
        """The bid that the first answer counts from."""
        bid = self.placing.last_bid
        return self.tree.definition.relay_over(bid) if self.placing.asker_is_next else bid

    @cached_property
    def _left(self) -> Between:
        """The hands that get as far as the relay."""
        rivals = (rival.shows for rival in self.before.rivals)
        return self.before.hands - meeting_any(rivals, self.tree.counting.scale)

    @cached_property
    def answering(self) -> Region:
        """The hands that give truthful answers."""
        return self._left.may & self.tree.answered

    @cached_property
    def lying(self) -> Region:
        return self._left.may & self.tree.lies.hands

    @cached_property
    def liars(self) -> dict[Shape, list[Shape]]:
        """For each shape that some others lie to, those others, commonest first."""
        liars: dict[Shape, list[Shape]] = {}
        for shape in commonest_first(self.lying.shapes):
            if (shown := self.tree.lies.shown(shape)) != shape:
                liars.setdefault(shown, []).append(shape)
        return liars

    @cached_property
    def elsewhere(self) -> Region:
        """The hands whose first call is for a bid table to give."""
        return self.before.hands.may - self.answering - self.lying

    @cached_property
    def doubtful(self) -> Region:
        """The hands that are counted, though the earlier calls rule some of them out."""
        hands = self.before.hands
        return (hands.may - hands.must) | (self._left.may - self._left.must)
