"""The explorer's panels that decode a relay: what the teller has shown, and the risk of asking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conventions.call import SUITS, Suit
from conventions.hand import BIT, RANKS, Shape, ranks_in_print
from conventions.relay import setup_at
from conventions.relay.decoder import (
    MAX_LAYOUTS,
    NoneOrBoth,
    Risk,
    none_or_both,
    risk_of_asking,
    untrue_call,
)
from conventions.sets.layouts import layouts
from conventions.sets.picture import HONOURS, Picture
from conventions.system import Enquiry, Position, Row
from conventions.system.seats import have_called
from conventions.wording import listed, span
from explorer.location import Location

FIRST_SHOWN = 6
LIARS_NAMED = 3

# A shape, or a layout of the honours such as "x.KQxxx.xxx.KQxx", with its chance.
Outcome = tuple[Shape | str, float]


class SuitShown(NamedTuple):
    suit: Suit
    length: str
    honours: dict[str, float]  # The chance of each. Empty until the shape is exact.
    lower: str  # What the scan has said below the jack.
    about: str  # "≈" if the chances are approximate.


@dataclass(frozen=True)
class Likeliest:
    """Outcomes, likeliest first: a few to show, some more to unfold, and any that are left out."""

    outcomes: Sequence[Outcome]

    @property
    def first(self) -> Sequence[Outcome]:
        return self.outcomes[:FIRST_SHOWN]

    @property
    def rest(self) -> Sequence[Outcome]:
        return self.outcomes[FIRST_SHOWN:MAX_LAYOUTS]

    @property
    def is_cut_short(self) -> bool:
        return len(self.outcomes) > MAX_LAYOUTS

    @property
    def unlisted(self) -> float:
        """The chance of all that are left out."""
        return 1 - sum(chance for _, chance in self.outcomes[:MAX_LAYOUTS])


def _lower_cards(picture: Picture, suit: Suit) -> str:
    held, denied = picture.certain(suit)
    cards = []
    for rank in RANKS[len(HONOURS) :]:
        name = ranks_in_print(rank)
        if denied & BIT[rank]:
            cards.append(f"no {name}")
        elif held & BIT[rank]:
            cards.append(name)
    return ", ".join(cards)


@dataclass(frozen=True)
class DecoderPanels:
    position: Position
    enquiry: Enquiry
    picture: Picture  # The teller's hand, given the asker's if that is known.

    @staticmethod
    def at(location: Location) -> "DecoderPanels | None":
        """The panels for a location, or None if no enquiry has found anything out."""
        position = location.position
        if position.enquiry is None or location.told is None:
            return None
        return DecoderPanels(position, position.enquiry, location.told)

    @property
    def asker(self) -> str:
        return self.position.auction.role(self.enquiry.asker)

    @property
    def teller(self) -> str:
        return self.position.auction.role(self.enquiry.teller)

    @property
    def suits(self) -> list[SuitShown]:
        picture = self.picture
        return [
            SuitShown(
                suit,
                span(*picture.length(suit)),
                picture.honours(suit) if picture.shape else {},
                _lower_cards(picture, suit),
                self.about,
            )
            for suit in SUITS
        ]

    @property
    def figures(self) -> list[tuple[str, str]]:
        """The shape, points and count, each after its label."""
        picture = self.picture
        hcp, count = picture.strength_text
        if picture.shape:
            shapes = ("shape", str(picture.shape))
        else:
            shapes = ("shapes left", str(len(picture.shapes)))
        unit = picture.scale.unit if count == "1" else picture.scale.plural
        return [shapes, ("HCP", hcp), (unit, count)]

    @property
    def impossible(self) -> str:
        """Which answer the asker's cards rule out, or "" if they rule out none."""
        if self.picture.size or self.picture.partner is None:
            return ""
        option = untrue_call(self.position, self.picture.partner)
        return (
            f"Opposite {self.asker}’s cards, {option.call} cannot be true. "
            f"It shows: {option.meaning}."
        )

    @property
    def layouts(self) -> list[tuple[str, float]]:
        """The likeliest layouts of the honours, once the shape and the asker's hand are known."""
        return layouts(self.picture)[:MAX_LAYOUTS]

    @property
    def likeliest(self) -> Likeliest | None:
        """The teller's shapes or, once there is only one, the layouts of the honours."""
        picture = self.picture
        if picture.partner is None or not picture.size:
            return None
        return Likeliest(layouts(picture) if picture.shape else picture.shapes)

    @property
    def liars(self) -> str:
        """The commonest shapes that have no sequence, and would show the teller's exact one."""
        exact, setup = self.picture.shape, setup_at(self.position)
        if exact is None or setup is None:
            return ""
        shapes = [str(shape) for shape in setup.liars.get(exact, ())]
        if len(shapes) > LIARS_NAMED:
            shapes[LIARS_NAMED:] = ["rarer shapes"]
        return listed(shapes)

    @property
    def not_allowed_for(self) -> list[str]:
        """What is known of the teller's hand, and left out of the relay's odds."""
        left_out = []
        if self.enquiry.is_rough:
            left_out.append(
                f"The chances of shapes and honours are approximate: of {self.teller}’s calls "
                "outside the relay, they allow only for the points and the suit lengths."
            )
        if have_called(self.position.auction):
            left_out.append("Only estimated odds (≈) allow for the opponents’ calls.")
        if self._has_shown_more:
            left_out.append(f"These figures leave out {self.teller}’s calls since the relay.")
        if self._yields_to_rows:
            left_out.append(
                "The relay’s odds make no allowance for the hands that a bid table takes ahead of "
                "the relay."
            )
        return left_out

    @property
    def _has_shown_more(self) -> bool:
        """Whether a table's row has told more of the hand since the relay's last answer."""
        for made in reversed(self.position.explained):
            if made.seat == self.enquiry.teller and made.option:
                if made.position.enquiry is None or made.option.readings[0].picture:
                    return False
                rows = (each for each in made.position.agreements if isinstance(each, Row))
                if any(row.reading.shows and row.reading in made.option.readings for row in rows):
                    return True
        return False

    @property
    def about(self) -> str:
        """What stands before each of its chances."""
        return "≈" if self.enquiry.is_rough else ""

    @property
    def _yields_to_rows(self) -> bool:
        """Whether a row ahead of the relay takes hands that would have given an answer so far."""
        return any(
            made.position.loses_hands(reading)
            for made in self.position.explained
            if made.option
            for reading in made.option.readings
            if reading.picture
        )

    @property
    def doubts(self) -> list[NoneOrBoth]:
        return none_or_both(self.position, self.picture)

    @property
    def risk(self) -> Risk | None:
        return risk_of_asking(self.position, self.picture)
