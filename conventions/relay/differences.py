"""How a hand differs from what a relay answer shows. A hand that has to lie goes by its lie."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from conventions.call import SUITS, Suit
from conventions.condition.numbers import Number
from conventions.hand import ACE, BIT, KING, QUEEN, RANKS, Hand, card_name, ranks_of
from conventions.relay.lies import Lies
from conventions.relay.teller import Teller
from conventions.sets.exact import HandSet, in_suit, of_suit, placings_in
from conventions.sets.picture import Picture
from conventions.sets.shows import Differences
from conventions.wording import listed, span

# What the scan asks about at one go.
_SCANNED = (ACE | KING, *(BIT[rank] for rank in RANKS[2:]))


def _cards_in_words(suit: Suit, asked: int, cards: int) -> str:
    held = [card_name(suit, rank) for rank in ranks_of(asked & cards)]
    if not held:
        return f"no {listed([card_name(suit, rank) for rank in ranks_of(asked)], 'or')}"
    if len(held) > 1:
        return f"the {card_name(suit, ranks_of(asked))}"
    lacks = ranks_of(asked & ~cards)
    return f"the {held[0]} without the {card_name(suit, lacks)}" if lacks else f"the {held[0]}"


def _wrong_cards(hands: HandSet, teller: Teller) -> int:
    cards = teller.cards
    barred = placings_in(cards) & hands.barred
    tops = sum(in_suit(suit, ACE | KING | QUEEN) for suit in SUITS if of_suit(suit, barred))
    return (hands.held & ~cards | hands.denied & cards | tops) & ~teller.unnamed


def _against_cards(sets: Sequence[HandSet], teller: Teller) -> list[str]:
    """The cards that every one of the sets has otherwise."""
    wrong = [_wrong_cards(hands, teller) for hands in sets]
    differing = [
        (suit, asked)
        for suit in SUITS
        for asked in _SCANNED
        if all(each & in_suit(suit, asked) for each in wrong)
    ]
    # Cards held come first, or “no ♥Q and the ♣Q” could be read as denying both.
    differing.sort(key=lambda each: not teller.cards & in_suit(*each))
    return [_cards_in_words(suit, asked, of_suit(suit, teller.cards)) for suit, asked in differing]


def against_sets(sets: Sequence[HandSet], hand: Hand, lies: Lies) -> list[str]:
    """How the hand differs from all of a relay answer's sets."""
    teller = Teller(hand, lies)
    shaped = [hands for hands in sets if teller.shape in hands.shapes]
    if not shaped:
        if teller.shape != hand.shape:
            return [f"the shape {hand.shape}, which shows {teller.shape}"]
        lengths = {suit: Picture(tuple(sets)).length(suit) for suit in SUITS}
        wrong = [s for s, (low, high) in lengths.items() if not low <= hand.shape[s] <= high]
        if len(wrong) == 1:
            return [f"{hand.shape[s]} {s.symbol}, not {span(*lengths[s])}" for s in wrong]
        return [f"the shape {hand.shape}"]
    if strong := [hands for hands in shaped if hands.strengths & teller.strength]:
        return _against_cards(strong, teller)
    count = lies.scale.count_of(hand)
    if any(hands.strengths & lies.scale.counting(count, count) for hands in shaped):
        return [Number("hcp").in_words(hand)]
    return [lies.scale.in_words(str(count))]


@dataclass(frozen=True)
class Answered(Picture):
    """The hands that give one answer."""

    lies: Lies = field(kw_only=True)

    def differences(self, hand: Hand) -> Differences:
        """Against the set that needs the fewest cards changed."""
        teller = Teller(hand, self.lies)
        wrong = ((_wrong_cards(hands, teller).bit_count(), hands) for hands in self.sets)
        return min(Differences(n, against_sets([hands], hand, self.lies)) for n, hands in wrong)
