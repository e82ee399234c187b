"""`kings=named`: after key cards, the answers name a king instead of counting them."""

from collections.abc import Collection, Sequence

from conventions.call import BIDS, CLUBS, DIAMONDS, SUITS, Call, Strain, Suit
from conventions.computed.keycard_room import BLACKWOOD, FIVE_NOTRUMP, Room, steps_above
from conventions.computed.keycard_script import SCRIPT, KeycardScript
from conventions.computed.script import Counts, ScriptedCall


def cheapest(strain: Strain, over: Call) -> Call:
    return next(bid for bid in BIDS[over.rank + 1 :] if bid.suit == strain)


class NamedKingsRoom(Room):
    """After a lower ask, 4NT is to play, and five of the suit above trumps asks for kings."""

    def queen_ask(self, over: Call, taken: Collection[Call] = ()) -> Call | None:
        ask = next((bid for bid in self._asks(over) if bid != BLACKWOOD), None)
        if ask is None or ask in taken or ask >= self._for_kings:
            return None
        return ask

    def king_ask(self, over: Call, taken: Collection[Call] = ()) -> Call | None:
        ask = self._for_kings
        return ask if ask > over and ask not in taken else None

    @property
    def _for_kings(self) -> Call:
        return steps_above(self.five, 1)[0] if self.ask < BLACKWOOD else FIVE_NOTRUMP


class NamedKingsScript(KeycardScript):
    """The calls of one ask with a trump suit. No answer about kings passes six of trumps."""

    def __init__(self, trumps: Suit, ask: Call, answers: str) -> None:
        super().__init__(NamedKingsRoom(trumps, ask), answers)
        self.side_suits = [suit for suit in SUITS if suit != trumps]

    def _decisions(
        self, answer: Call, counts: Counts, queen: bool | None = None
    ) -> list[ScriptedCall]:
        calls = super()._decisions(answer, counts, queen)
        if answer < BLACKWOOD and self.trumps in (CLUBS, DIAMONDS):
            why = "A matter of judgement, for an asker who prefers notrump."
            calls.append(self._stop(BLACKWOOD, answer, counts, why, None))
        asks = (Call.bid(6, suit) for suit in self.side_suits)
        return calls + [self._side_queen_ask(ask) for ask in asks if answer < ask < self.room.six]

    def _side_queen_ask(self, ask: Call) -> ScriptedCall:
        assert ask.suit is not None
        why = "Seven shows the queen that was asked for, and a new suit another."

        def reply(call: Call, meaning: str, shows: str, *, alert: bool = False) -> ScriptedCall:
            then = [self._small_slam(call, "The queen is missing.")] if alert else []
            then = then or [SCRIPT.sign_off(call, call, "To play", "Partner has chosen.", "any")]
            return SCRIPT.step(call, meaning, why, shows, then, alert=alert)

        wanted = f"has {ask.suit.letter}Q"
        answers = [reply(self.room.seven, f"The {ask.suit.symbol}Q", wanted)]
        for call, suit in self._bids_to_name(ask):
            if suit != ask.suit:
                meaning = f"The {suit.symbol}Q instead"
                answers.append(reply(call, meaning, f"has {suit.letter}Q", alert=True))
        answers.append(reply(self.room.six, "No queen to show", "any"))
        why = "A matter of judgement, for an asker who can count twelve tricks."
        return SCRIPT.ask(ask, f"Have you the {ask.suit.symbol}Q, for seven?", why, None, answers)

    def _bids_to_name(self, ask: Call) -> list[tuple[Call, Suit]]:
        """Each side suit that can be shown below six of trumps. Notrump stands for the ask's."""
        bids = [(cheapest(None if s == ask.suit else s, ask), s) for s in self.side_suits]
        return sorted(each for each in bids if each[0] < self.room.six)

    def _holds(self, suits: Collection[Suit]) -> list[str]:
        """The terms for an asker who loses no second round of these suits."""
        return [f"(has {suit.letter}K or {suit.letter} 0-1)" for suit in suits]

    def _seven(self, over: Call, terms: Sequence[str], unknown: Collection[Suit]) -> ScriptedCall:
        why = "The side has every key card, the trump queen, and each side king or a singleton."
        condition = ", ".join([*terms, *self._holds(unknown)]) or "any"
        return SCRIPT.sign_off(self.room.seven, over, "Grand slam, to play", why, condition)

    def _towards_seven(
        self, over: Call, terms: Sequence[str], kings_shown: int = 0, taken: Collection[Call] = ()
    ) -> list[ScriptedCall]:
        steps = [self._seven(over, terms, self.side_suits)]
        if ask := self.room.king_ask(over, taken):
            why = "Partner names the cheapest side king."
            answers = [
                SCRIPT.step(
                    call,
                    f"The {suit.symbol}K",
                    why,
                    f"has {suit.letter}K",
                    self._after_king(call, suit, []),
                    alert=True,
                )
                for call, suit in self._bids_to_name(ask)
            ]
            six = self.room.six
            then = [self._small_slam(six, "A king is missing.")]
            answers.append(SCRIPT.step(six, "No king to show", why, "any", then))
            why = "No key card is missing, so the kings decide between six and seven."
            steps.append(SCRIPT.ask(ask, "Which king?", why, ", ".join(terms) or "any", answers))
        return steps

    def _after_king(self, over: Call, shown: Suit, terms: Sequence[str]) -> list[ScriptedCall]:
        """Seven, a new suit to ask for one more king, or six."""
        unknown = [suit for suit in self.side_suits if suit != shown]
        steps = [self._seven(over, terms, unknown)]
        for suit in unknown:
            if (ask := cheapest(suit, over)) < self.room.six:
                others = self._holds([other for other in unknown if other != suit])
                steps.append(self._second_king_ask(ask, suit, ", ".join([*terms, *others])))
        return [*steps, self._small_slam(over, "The side may be missing a king or a key card.")]

    def _second_king_ask(self, ask: Call, suit: Suit, condition: str) -> ScriptedCall:
        why = "Only this king is needed for seven."
        answers = [
            SCRIPT.step(
                call, meaning, why, shows, [SCRIPT.sign_off(call, call, "To play", why, "any")]
            )
            for call, meaning, shows in (
                (self.room.seven, f"The {suit.symbol}K", f"has {suit.letter}K"),
                (self.room.six, f"No {suit.symbol}K", "any"),
            )
        ]
        return SCRIPT.ask(ask, f"Have you the {suit.symbol}K?", why, condition, answers)

    def _queen_ask(self, answer: Call, ask: Call, rest: int) -> ScriptedCall:
        denial, complete = cheapest(self.trumps, ask), f"{self.term} {rest}+"
        why = "Trumps deny the queen. A side suit shows it with that king, and notrump without."
        denied = [self._small_slam(denial, "Without the trump queen, six is enough.")]
        needs = complete
        if rest and (stop := self.room.stop_in_trumps(denial)):
            assert self.trumps is not None
            # With six trumps in one hand, the queen is likely to fall.
            one_short = f"{self.term} {rest - 1}, {self.trumps.letter} 0-5"
            needs = f"{complete} or ({one_short})"
            missing = "A key card and the trump queen are both missing."
            denied.insert(0, SCRIPT.sign_off(stop, denial, "Stops below slam", missing, one_short))
        answers = [SCRIPT.step(denial, "No trump queen", why, f"not {self.queen}", denied)]
        for call, suit in sorted((cheapest(suit, ask), suit) for suit in self.side_suits):
            if call < self.room.six:
                meaning = f"The trump queen and the {suit.symbol}K"
                shows = f"{self.queen}, has {suit.letter}K"
                then = self._after_king(call, suit, [complete])
                answers.append(SCRIPT.step(call, meaning, why, shows, then, alert=True))
        notrump, meaning = cheapest(None, ask), "The trump queen, and no king to show"
        then = [
            self._seven(notrump, [complete], self.side_suits),
            self._small_slam(notrump, "The side may be missing a king or a key card."),
        ]
        answers.append(SCRIPT.step(notrump, meaning, why, self.queen, then, alert=True))
        why = "The cheapest bid outside trumps asks. The queen decides how high to go."
        condition = f"{needs}, not {self.queen}"
        return SCRIPT.ask(ask, "Have you the trump queen?", why, condition, answers)
