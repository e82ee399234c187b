"""Denial cue bidding: the third stage. Each honour is a question whose "yes" zooms on."""

from collections.abc import Sequence
from functools import cache

from conventions.call import SUITS, Suit
from conventions.hand import ACE, BIT, KING, RANKS, Shape, card_name, ranks_of
from conventions.lazy import cached_property
from conventions.relay.steps import Answer, Question, Step, Subject
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet, certain_cards, in_suit, of_suit
from conventions.system.enquiry import Stage

ScanOrder = tuple[Suit, ...]


def scan_order(shape: Shape) -> ScanOrder:
    """The suits to scan: longest first, the higher on a tie, and never a singleton or void.

    >>> [suit.letter for suit in scan_order(Shape(4, 5, 2, 2))]
    ['H', 'S', 'D', 'C']
    """
    return tuple(sorted((suit for suit in SUITS if shape[suit] > 1), key=lambda s: -shape[s]))


@cache
def scan(order: ScanOrder, controls: int, index: int = 0) -> Question:
    """The scan from the suit at `index`, with so many controls still to place."""
    # The last suit is skipped: the control count tells the relayer what it holds.
    if controls == 0 or index >= len(order) - 1:
        return _lower_scan(order, 0)
    return _AceKingScan(order, controls, index)


def _covers_ace_and_king(suit: Suit, pack: int) -> bool:
    return of_suit(suit, pack) & (ACE | KING) == ACE | KING


def supposing(some: Sequence[HandSet], readings: Sequence[HandSet]) -> str:
    """The aces and kings that set some readings of the earlier scan apart from the rest."""
    held, denied = certain_cards(some)
    always_held, always_denied = certain_cards(readings)
    parts = []
    for suit in SUITS:
        cards = of_suit(suit, held & ~always_held) & (ACE | KING)
        if cards:
            parts.append(suit.symbol + ranks_of(cards))
        elif _covers_ace_and_king(suit, denied) and not _covers_ace_and_king(suit, always_denied):
            parts.append(f"no {suit.symbol}A or {suit.symbol}K")
    return f" (with {', '.join(parts)})" if parts else ""


class _Scan(Question):
    subject = Subject.HONOURS
    stage = Stage.HONOURS

    def knowing(self, controls: int) -> Question:
        return self


class _AceKingScan(_Scan):
    topics = (Topic.ACE_KING_SCAN, Topic.SCAN_ORDER)

    def __init__(self, order: ScanOrder, controls: int, index: int) -> None:
        self.order, self.controls, self.index = order, controls, index
        self.ask = f"honours, from the {order[index].symbol}A and {order[index].symbol}K?"

    @cached_property
    def steps(self) -> Sequence[Step]:
        suit = self.order[self.index]
        ace, king = f"{suit.symbol}A", f"{suit.symbol}K"

        def answers(*choices: tuple[str, int, int], rule: str = "") -> tuple[Answer, ...]:
            return tuple(
                Answer(
                    text,
                    HandSet(held=in_suit(suit, cards), denied=in_suit(suit, (ACE | KING) ^ cards)),
                    scan(self.order, self.controls - controls, self.index + 1),
                    rule=rule,
                )
                for text, cards, controls in choices
                if controls <= self.controls
            )

        none, both = ((f"no {ace} or {king}", 0, 0), (f"both {ace} and {king}", ACE | KING, 3))
        denial = answers(none, both, rule="The ace-king scan stops at a suit with none or both.")
        return (
            Step(f"none or both in {suit.plural}", denial),
            Step(f"{ace} or {king}", answers((ace, ACE, 2), (king, KING, 1))),
        )


@cache
def _lower_scan(order: ScanOrder, index: int) -> Question:
    return _LowerScan(order, index)


class _LowerScan(_Scan):
    """Queens in every suit, then jacks, and so on. The bids run out long before the twos."""

    topics = (Topic.QUEENS_AND_LOWER, Topic.SCAN_ORDER)

    def __init__(self, order: ScanOrder, index: int) -> None:
        self.order, self.index = order, index
        round_, place = divmod(index, len(order))
        suit, rank = order[place], RANKS[min(2 + round_, 12)]
        self.card = in_suit(suit, BIT[rank])
        self.name = card_name(suit, rank)
        self.ask = f"honours, from the {self.name}?"

    @cached_property
    def steps(self) -> Sequence[Step]:
        then = _lower_scan(self.order, self.index + 1)
        denial = f"no {self.name}"
        return (
            Step(denial, (Answer(denial, HandSet(denied=self.card), then),)),
            Step(self.name, (Answer(self.name, HandSet(held=self.card), then),)),
        )
