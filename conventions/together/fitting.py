"""Deals for an auction that players will bid, or bid on from.

A call that has only words is dealt by what they describe, or else as natural. That is a guess,
which is good enough to choose hands by. Nothing is ever marked by it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from numpy.random import Generator

from conventions.auction import EAST, SOUTH, WEST, Auction, Seat, Vulnerability
from conventions.bidding import Bidding
from conventions.board import EAST_WEST, NORTH_SOUTH
from conventions.call import PASS, Call
from conventions.condition import Condition
from conventions.deals.bidding import is_askers_choice
from conventions.deals.dealing import Hands, check_calls, players_at
from conventions.deals.table import Table
from conventions.deals.their_calls import (
    hands_of_opponents,
    senses_of,
    usual_hands,
)
from conventions.drills.targets import next_ask
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.sets.sampling import NO_CARDS, number_in
from conventions.suggestions.guesses import (
    better_described,
    guessed,
    is_unread,
    likely_hands,
    meeting,
)
from conventions.suggestions.promised import best_kept, breadth
from conventions.suggestions.relayer import is_relayers_choice
from conventions.system import Option, Position, System
from conventions.system.agreement import Kind
from conventions.system.dealer import deals
from conventions.system.inference import Inference
from conventions.system.seats import Sense, Source, have_called
from conventions.system.words import agreement_text
from conventions.together.dealing import acts, turned
from conventions.together.turns import Dealt
from conventions.wording import listed

_SAMPLE = 100  # Hands, to see how many of those in a guess's ranges fit it.
_WORTH_ASKING = 24  # HCP between us, with which a relay would start.


class Made(NamedTuple):
    """A call by a player who has a system."""

    seat: Seat
    position: Position  # From that player's side.
    call: Call

    @property
    def option(self) -> Option | None:
        return self.position.option(self.call)

    @property
    def is_guessed(self) -> bool:
        """Whether the notes do not say which hands make it."""
        readings = self.option.readings if self.option else ()
        return self.call != PASS and not any(r.narrows or r.kind for r in readings)

    @property
    def asks_further(self) -> bool:
        """Whether it asks again, where the asker might well have stopped."""
        return self.call == next_ask(self.position) and is_askers_choice(self.position)

    def _is_as_narrow_as(self, promise: Condition | None) -> bool:
        """By its words. A hand for a splinter also keeps the promise of a new suit."""
        option = self.option
        hands = likely_hands(self.position, option) if option and not option.is_tested else None
        return bool(hands and promise and breadth(hands) <= breadth(promise))

    def suits(self, hand: Hand) -> bool:
        """Whether the notes give the hand this call, or at least no other."""
        choice = self.position.choose(hand)
        if is_relayers_choice(self.position, choice):
            return True
        if choice.call:
            return choice.call == self.call
        if kept := best_kept(self.position, hand):
            return kept.call == self.call or self._is_as_narrow_as(kept.promise)
        return self.call != PASS or not acts(self.position, hand)


@dataclass(frozen=True)
class Fitting:
    """An auction to deal for. As in any `Auction`, we are West and East."""

    system: System
    them: System | None
    auction: Auction
    leaves_reply: bool = False  # Whether their last pass is not theirs yet, but only supplied.

    @property
    def calls(self) -> tuple[Call, ...]:
        return self.auction.calls[:-1] if self.leaves_reply else self.auction.calls

    @property
    def _start(self) -> Bidding:
        vul = self.auction.vul
        vulnerable = frozenset(seat for seat in EAST_WEST | NORTH_SOUTH if vul.includes(seat))
        return Bidding(self.auction.dealer, vulnerable)

    @cached_property
    def made(self) -> list[Made]:
        table, bidding, made = Table(self.them, self.system), self._start, []
        for call in self.calls:
            if system := table.system_of(seat := bidding.player):
                made.append(Made(seat, system.position(bidding.seen_by(seat)), call))
            bidding = bidding.then(call)
        return made

    def _agreements(self) -> Iterator[str]:
        return (agreement_text(option) if (option := m.option) else "" for m in self.made)

    def at(self, vul: Vulnerability) -> "Fitting":
        """The same calls at this vulnerability, unless any would then mean something else."""
        other = replace(self, auction=replace(self.auction, vul=vul))
        is_same = vul != self.auction.vul and list(other._agreements()) == list(self._agreements())
        return other if is_same else self

    @cached_property
    def position(self) -> Position:
        return self.system.position(self.auction)

    @cached_property
    def _heard(self) -> Position:
        if self.leaves_reply:
            return self.system.position(self.auction.until(len(self.calls) - 1))
        return self.position

    @property
    def guessed_calls(self) -> list[Call]:
        """The calls whose hands go by their words, or by what is natural."""
        return [made.call for made in self.made if made.is_guessed and made not in self.unread]

    @cached_property
    def unread(self) -> list[Made]:
        """Our conventional calls for which nothing says what hand to deal."""
        ours = (made for made in self.made if made.seat.is_ours)
        return [made for made in ours if made.option and is_unread(made.position, made.option)]

    @property
    def unknown(self) -> list[Call]:
        """The calls of either side that any cards might be dealt for."""
        return [*self.unexplained, *(made.call for made in self.unread)]

    @cached_property
    def _their_senses(self) -> dict[int, Sense]:
        """Of their calls in the auction. Any that their own notes have is left out."""
        if not have_called(self.auction):
            return {}
        agreed = {len(m.position.auction.calls) for m in self.made if m.option}
        senses = senses_of(self._heard, self.them)
        return {index: senses[index] for index in sorted(senses.keys() - agreed)}

    @property
    def unexplained(self) -> list[Call]:
        """The opponents' calls for which nothing says what hand to deal."""
        return [s.call for s in self._their_senses.values() if s.source is Source.NOTHING]

    def _guessed(self, seat: Seat, shown: Inference) -> Inference:
        return guessed(shown, ((m.position, m.call) for m in self.made if m.seat == seat))

    @cached_property
    def _ours(self) -> dict[Seat, Inference]:
        return {seat: self._guessed(seat, each) for seat, each in players_at(self.position).items()}

    @cached_property
    def _players(self) -> dict[Seat, Inference]:
        players = {**self._ours, **hands_of_opponents(self._heard, self.them)}
        # A call that their own notes lack is read widely, as it may be a suggestion. This is not.
        for index, sense in self._their_senses.items() if self.them else ():
            if sense.source is Source.NATURAL:
                seat, usual = (
                    self.auction.seat_of(index),
                    usual_hands(self.system, self.auction, index),
                )
                players[seat] = meeting(players[seat], usual)
        return players | {seat: self._guessed(seat, players[seat]) for seat in NORTH_SOUTH}

    @cached_property
    def commonness(self) -> float:
        """Roughly in proportion to how often our two hands make these calls."""
        return self._hands_for(WEST) * self._hands_for(EAST)

    def _hands_for(self, seat: Seat) -> float:
        if not any(made.is_guessed for made in self.made if made.seat == seat):
            return float(number_in(self.position.inference(seat).cells, NO_CARDS))
        shown = self._ours[seat]
        share = (len(shown.trawl(_SAMPLE)) + 1) / (_SAMPLE + 1) if shown.cells else 0
        return float(number_in(shown.cells, NO_CARDS)) * share

    @cached_property
    def _rivals(self) -> list[tuple[Seat, Condition]]:
        worded = (m for m in self.made if m.seat.is_ours and m.call != PASS)
        return [
            (made.seat, hands)
            for made in worded
            if (option := made.option) and not (option.is_tested or option.kind)
            for hands in better_described(made.position, option)
        ]

    def doubts(self, hands: Hands) -> int:
        """How many other calls have words that describe a hand of ours more closely."""
        return sum(rival.allows(hands[seat]) for seat, rival in self._rivals)

    def strength_of(self, hands: Hands) -> int:
        """Our HCP, as far as more of them make the auction likelier. An ask has no condition."""
        if any(made.asks_further for made in self.made):
            return our_hcp(hands)
        return min(our_hcp(hands), _WORTH_ASKING) if self.position.enquiry else 0

    def deals(self, rng: Generator, count: int) -> list[dict[Seat, Hand]]:
        """Up to so many. Raises NoFit for an answer that no hand gives."""
        check_calls(self.position, {}, self.them)
        return deals(self._players, {}, rng, count)

    def suits(self, hands: Hands, seats: frozenset[Seat] = EAST_WEST) -> bool:
        """Whether these players would make their calls."""
        return all(made.suits(hands[made.seat]) for made in self.made if made.seat in seats)

    @property
    def _script(self) -> tuple[Call, ...]:
        """It ends before an asker's stop, which was not chosen for these cards."""
        for made in self.made:
            if made.option and made.option.kind is Kind.STOP and not made.option.is_tested:
                return made.position.auction.calls
        return self.calls

    def board(self, hands: Hands, seat: Seat, sits: Seat = SOUTH, *, is_given: bool) -> Dealt:
        """The board, turned so that our player in `seat` sits there.

        The calls are given, or else they are its script.
        """
        if is_given:
            dealt = Dealt(replace(self._start, calls=self.calls), hands)
        else:
            dealt = Dealt(self._start, hands, self._script)
        return turned(dealt, sits - seat)


def any_cards_for(unexplained: Iterable[Call]) -> tuple[str, ...]:
    """The remark for a set that has such calls by the opponents."""
    calls = [str(call) for call in dict.fromkeys(unexplained)]
    if not calls:
        return ()
    return (
        f"Nothing says which hands make the opponents’ {listed(calls)}, so theirs may not suit. "
        "A row for their call, with a promise, would say.",
    )


def any_hand_for(unread: Iterable[Made]) -> tuple[str, ...]:
    """The remark for a set that has such calls of ours."""
    calls = [str(call) for call in dict.fromkeys(made.call for made in unread)]
    if not calls:
        return ()
    return (
        f"Nothing is known of the hands that make your {listed(calls)}, so any cards may be dealt "
        f"for {'it' if len(calls) == 1 else 'them'}. A promise in the row would say.",
    )


def our_hcp(hands: Hands) -> int:
    return hands[WEST].hcp + hands[EAST].hcp
