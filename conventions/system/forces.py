"""What the tags of earlier calls ask of the player to call: to bid on, or to pass."""

from collections.abc import Sequence
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import PASS, Call
from conventions.condition import ANY_HAND
from conventions.scoring import is_game
from conventions.system.agreement import Force, Listed, Reading, force_of
from conventions.system.trie import Node

SIGNED_OFF = Listed((Reading(PASS, "To play", why="Partner’s call is to play.", shows=ANY_HAND),))


class Obligation(NamedTuple):
    """A call whose tag bears on this turn."""

    call: Call
    force: Force

    @property
    def bars_pass(self) -> bool:
        return self.force in (Force.FORCING, Force.GAME_FORCING)

    def __str__(self) -> str:
        if self.force is Force.GAME_FORCING:
            return f"{self.call} was forcing to game, so you may not pass."
        return f"{self.call} is {self.force}{', so you may not pass' * self.bars_pass}."


def pass_may_end_it_below_game(auction: Auction) -> bool:
    contract = auction.contract
    if contract is None or contract.doubled:
        return False
    if contract.declarer.is_ours:
        return not is_game(contract.bid)
    return auction.calls[-2:] == (PASS, PASS)  # Until then, partner has another turn.


def _has_reached_game(turns: Sequence[Turn]) -> bool:
    return any(ours and is_game(call) for call, ours in turns)


def obligation_at(path: Sequence[Node], auction: Auction) -> Obligation | None:
    """`path` has the nodes on the way. A call of theirs frees partner from all but a game force."""
    sequence = auction.sequence
    game_force = last = None
    for depth, node in enumerate(path):
        if not node.is_tagged or not sequence[depth - 1].ours:
            continue
        force = force_of([row.reading for row in node.made_by if row.scope.covers(auction)])
        if force is Force.GAME_FORCING:
            game_force = depth
        elif force is Force.TO_PLAY:
            game_force = None
        if force and depth == len(sequence):
            last = Obligation(sequence[-1].call, force)
    if auction.finished:
        return None
    if last and (last.bars_pass or game_force is None):
        return last
    if game_force is None or _has_reached_game(sequence[game_force:]):
        return last
    if pass_may_end_it_below_game(auction):
        return Obligation(sequence[game_force - 1].call, Force.GAME_FORCING)
    return last
