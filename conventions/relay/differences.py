"""How a hand differs from what a relay answer shows. A hand that has to lie goes by its lie."""

from collections.abc import Sequence

from conventions.call import SUITS, Suit
from conventions.condition.numbers import Number
from conventions.hand import ACE, BIT, KING, RANKS, Hand, card_name, ranks_of
from conventions.relay.responder import Responder
from conventions.sets.exact import HandSet, in_suit, of_suit, with_controls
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


def _wrong_cards(hands: HandSet, responder: Responder) -> int:
    cards = responder.cards
    return (hands.held & ~cards | hands.denied & cards) & ~responder.unnamed


def _against_cards(sets: Sequence[HandSet], responder: Responder) -> list[str]:
    """The cards that every one of the sets has otherwise."""
    wrong = [_wrong_cards(hands, responder) for hands in sets]
    differing = [
        (suit, asked)
        for suit in SUITS
        for asked in _SCANNED
        if all(each & in_suit(suit, asked) for each in wrong)
    ]
    # Cards held come first, or “no ♥Q and the ♣Q” could be read as denying both.
    differing.sort(key=lambda each: not responder.cards & in_suit(*each))
    return [
        _cards_in_words(suit, asked, of_suit(suit, responder.cards)) for suit, asked in differing
    ]


def against_sets(sets: Sequence[HandSet], hand: Hand) -> list[str]:
    """How the hand differs from all of a relay answer's sets."""
    responder = Responder(hand)
    shaped = [hands for hands in sets if responder.shape in hands.shapes]
    if not shaped:
        if responder.shape != hand.shape:
            return [f"the shape {hand.shape}, which shows {responder.shape}"]
        lengths = {suit: Picture(tuple(sets)).length(suit) for suit in SUITS}
        wrong = [s for s, (low, high) in lengths.items() if not low <= hand.shape[s] <= high]
        if len(wrong) == 1:
            return [f"{hand.shape[s]} {s.symbol}, not {span(*lengths[s])}" for s in wrong]
        return [f"the shape {hand.shape}"]
    if strong := [hands for hands in shaped if hands.strengths & responder.strength]:
        return _against_cards(strong, responder)
    own_controls = with_controls(hand.controls, hand.controls).strengths
    controls_fit = any(hands.strengths & own_controls for hands in shaped)
    return [Number("hcp" if controls_fit else "controls").in_words(hand)]


class Answered(Picture):
    """The hands that give one answer."""

    def differences(self, hand: Hand) -> Differences:
        """Against the set that needs the fewest cards changed."""
        responder = Responder(hand)
        return min(
            Differences(_wrong_cards(hands, responder).bit_count(), against_sets([hands], hand))
            for hands in self.sets
        )
