"""Boards that start from a position: its calls are given, and the hands fit them."""

from collections import defaultdict
from functools import partial

from numpy.random import Generator

from conventions.auction import NORTH, SOUTH, Auction, Vulnerability
from conventions.board import EAST_WEST, NORTH_SOUTH
from conventions.deals.dealing import Hands, NoFit, full_deals
from conventions.system import System
from conventions.system.seats import have_called
from conventions.together.dealing import BoardSet, too_few, usual_start, we_act
from conventions.together.fitting import Fitting, any_cards_for, any_hand_for, our_hcp
from conventions.wording import listed

CANDIDATES = 12  # Deals to choose each board from.
WORTH_CONTESTING = 18  # With fewer HCP, we could bid on only because the opponents are silent.
AS_THEY_COME = 0.25  # The share of boards that may call for a pass, which needs practice too.


def _merit(fitting: Fitting, wants_action: bool, hands: Hands) -> tuple[int, ...]:
    return (
        fitting.suits(hands),
        -fitting.doubts(hands),
        not wants_action or we_act(fitting.system, fitting.auction, hands),
        fitting.suits(hands, NORTH_SOUTH) if fitting.them else our_hcp(hands) >= WORTH_CONTESTING,
        fitting.strength_of(hands),
    )


def _best_deals(fitting: Fitting, count: int, rng: Generator) -> list[Hands]:
    """Up to so many, with no hand of ours twice. Raises NoFit."""
    system, auction = fitting.system, fitting.auction
    # The second search is slower, but finds hands that need nearly every honour, or says why not.
    found = fitting.deals(rng, count * CANDIDATES) or full_deals(
        system, auction, {}, rng, count, fitting.them
    )
    best: list[Hands] = []
    for first in range(min(count, len(found))):
        wants_action = auction.opener is None or rng.random() >= AS_THEY_COME
        hands = max(found[first::count], key=partial(_merit, fitting, wants_action))
        # A player who had held one of these hands would know partner's cards.
        if not any(hands[seat] == other[seat] for other in best for seat in EAST_WEST):
            best.append(hands)
    return best


def _guesses(fitting: Fitting) -> tuple[str, ...]:
    calls = [str(call) for call in fitting.guessed_calls]
    if not calls:
        return ()
    return (
        f"The notes give {listed(list(dict.fromkeys(calls)))} no condition or promise. The hands "
        "go by any words, or else by what is natural, and may not suit.",
    )


def boards_from(
    system: System,
    auction: Auction,
    count: int,
    rng: Generator,
    them: System | None = None,
    *,
    keeps_vul: bool = True,
) -> BoardSet:
    """South and North take turns to make the next call. Raises NoFit.

    Unless it is kept, the vulnerability goes by the board's number, where the calls mean the same.
    """
    if auction.finished:
        raise NoFit(f"{auction} is a finished auction, so there is nothing left to bid.")
    # Opponents who bid have yet to decide on the pass that ends a quiet start.
    is_quiet = auction.opener is not None and not have_called(auction)
    asked = Fitting(system, them, auction, leaves_reply=them is not None and is_quiet)
    at = {vul: asked if keeps_vul else asked.at(vul) for vul in Vulnerability}
    numbers = defaultdict(list)
    for number in range(1, count + 1):
        numbers[at[usual_start(number).seen_by(SOUTH).vul].auction.vul].append(number)
    found: dict[int, tuple[Fitting, Hands]] = {}
    for vul, wanted in numbers.items():
        dealt = _best_deals(at[vul], len(wanted), rng)
        found |= {number: (at[vul], hands) for number, hands in zip(wanted, dealt, strict=False)}
    boards = [
        fitting.board(hands, auction.player, (SOUTH, NORTH)[turn % 2], is_given=True)
        for turn, (fitting, hands) in enumerate(found[number] for number in sorted(found))
    ]
    caveats = (*any_hand_for(asked.unread), *_guesses(asked), *any_cards_for(asked.unexplained))
    return BoardSet(f"From {auction}", boards, too_few(boards, count), caveats)
