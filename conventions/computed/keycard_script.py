"""Writes out a key-card ask: the answers, and how each player goes on."""

from collections.abc import Collection, Sequence

from conventions.call import CALL, CLUBS, DIAMONDS, Call
from conventions.computed.keycard_room import FIVE_NOTRUMP, THREE_NOTRUMP, Room, steps_above
from conventions.computed.script import Counts, Script, ScriptedCall, in_words, one_of

SCRIPT = Script("key-cards")
FIRST_STEPS: dict[str, tuple[Counts, Counts]] = {
    "0314": ((0, 3), (1, 4)),
    "1430": ((1, 4), (0, 3)),
}
_STEP_NAMES: dict[Counts, str] = {(0, 3): "none or three", (1, 4): "one or four"}
_ESCAPE = CALL["5S"]
_STOPS = "Stops below slam"


class KeycardScript:
    """The calls of one ask, for one trump suit or for none."""

    def __init__(self, room: Room, answers: str) -> None:
        self.room, self.trumps, self.first_steps = room, room.trumps, FIRST_STEPS[answers]
        if self.trumps is None:
            self.card, self.term, self.total = "ace", "aces", 4
            self.king, self.all_kings, self.queen = "king", 4, ""
        else:
            self.card, self.term, self.total = "key card", f"keycards {self.trumps.letter}", 5
            self.king, self.all_kings, self.queen = "side king", 3, f"has {self.trumps.letter}Q"

    def ask(self) -> ScriptedCall:
        steps = steps_above(self.room.ask, 5)
        answers = [self._answer(steps[n], counts) for n, counts in enumerate(self.first_steps)]
        if self.trumps is None:
            answers.append(self._answer(steps[2], (2,)))
            why = "No suit is agreed, so only the four aces count."
            return SCRIPT.ask(self.room.ask, "How many aces?", why, None, answers)
        answers += [
            self._answer(steps[2], (2,), queen=False),
            self._answer(steps[3], (2,), queen=True),
            self._answer(steps[4], (5,)),
        ]
        why = f"The five key cards are the four aces and the {self.trumps.symbol}K."
        meaning = f"How many key cards, with {self.trumps.plural} as trumps?"
        return SCRIPT.ask(self.room.ask, meaning, why, None, answers)

    def _answer(self, call: Call, counts: Counts, queen: bool | None = None) -> ScriptedCall:
        meaning, condition = in_words(counts, self.card), one_of(self.term, counts)
        if queen:
            meaning += ", with the trump queen"
            condition += f", {self.queen}"
        elif queen is not None:
            meaning += ", without the trump queen"
            condition += f", not {self.queen}"
        first, second = (_STEP_NAMES[step] for step in self.first_steps)
        why = f"The steps are {first}, {second}, then two."
        then = self._decisions(call, counts, queen)
        return SCRIPT.step(call, meaning, why, condition, then, alert=True)

    def _decisions(
        self, answer: Call, counts: Counts, queen: bool | None = None
    ) -> list[ScriptedCall]:
        """The asker's calls after an answer.

        The asker assumes the lower count, which is certain whenever it is enough for slam.
        """
        rest = self.total - counts[0]
        complete = f"{self.term} {rest}+"
        stops = self._stops(answer, counts, rest - 2) if rest >= 2 else []
        # Where room is short, stopping comes first, then the queen, then the kings.
        taken = [stop.reading.call for stop in stops]
        queen_asks = []
        if self.queen and queen is None and (ask := self.room.queen_ask(answer, taken)):
            queen_asks.append(self._queen_ask(answer, ask, rest))
            taken.append(ask)
        for_seven = [complete]
        if self.queen and not queen:
            for_seven.append(self.queen)
        why = f"At most one {self.card} is missing, and seven is not in sight."
        six = self._small_slam(answer, why, f"{self.term} {max(rest - 1, 0)}+")
        return [*stops, *self._towards_seven(answer, for_seven, taken=taken), *queen_asks, six]

    def _holding(self, fewest: int, most: int) -> str:
        return f"{self.term} {fewest}-{most}" if fewest < most else f"{self.term} {most}"

    def _stops(self, answer: Call, counts: Counts, most: int) -> list[ScriptedCall]:
        """The ways to stop, for an asker with `most` or fewer, who may be missing two."""
        few = self._holding(0, most)
        missing = f"Two or more {self.card}s are missing"
        if len(counts) > 1:
            why = f"{missing}, unless partner has the higher count."
        else:
            why = f"{missing}."
        stop = self.room.stop(answer)
        if stop is None:
            return [self._stop_too_high(answer, counts, why, few)]
        if stop == answer and len(counts) > 1:
            return self._last_turn(answer, counts, most, why)
        if len(counts) > 1 and stop >= self.room.five and not self.room.is_blackwood:
            # Partner's only way on is six, so the higher count must be enough for it.
            few = self._holding(max(self.total - 1 - counts[1], 0), most)
        stops = [self._stop(stop, answer, counts, why, few)]
        if self.trumps in (CLUBS, DIAMONDS) and answer <= THREE_NOTRUMP:
            why = f"A matter of judgement, for an asker who prefers notrump to {stop}."
            stops.append(self._stop(THREE_NOTRUMP, answer, counts, why, None))
        return stops

    def _stop(
        self, contract: Call, answer: Call, counts: Counts, why: str, condition: str | None
    ) -> ScriptedCall:
        if contract == answer:
            return SCRIPT.sign_off(answer, answer, _STOPS, why, condition)
        replies = [*self._going_on(contract, counts), SCRIPT.final_pass()]
        return SCRIPT.step(contract, _STOPS, why, condition, replies)

    def _stop_too_high(self, answer: Call, counts: Counts, why: str, few: str) -> ScriptedCall:
        """The best that is left when the asker has no bid that stops below slam."""
        if answer < _ESCAPE:
            missing = f"Two or more {self.card}s are missing."
            passes = SCRIPT.sign_off(FIVE_NOTRUMP, FIVE_NOTRUMP, _STOPS, missing, "any")
            done = SCRIPT.step(
                FIVE_NOTRUMP, "As asked", "Partner wants to stop here.", "any", [passes]
            )
            why += " A direct 5NT would ask for kings, so partner must bid it."
            replies = [*self._going_on(FIVE_NOTRUMP, counts), done]
            return SCRIPT.step(_ESCAPE, "Bid 5NT, to play", why, few, replies, alert=True)
        if answer < FIVE_NOTRUMP:
            why += f" The answer has passed {self.room.five}, and 5NT would ask for kings."
        else:
            why += " The answer has passed 5NT."
        contract = self.room.small_slam(answer)
        return SCRIPT.sign_off(contract, answer, "To play: no room to stop", why, few)

    def _last_turn(self, answer: Call, counts: Counts, most: int, why: str) -> list[ScriptedCall]:
        """The ways to stop when an answer with two counts has itself named the contract."""
        spare = self.total - counts[1]
        in_doubt = range(max(spare - 1, 0), spare + 1)  # Slam is on only with the higher count.
        if self.room.is_blackwood:
            assumed = (
                "A pass would give partner no second turn. The lower count would leave three or "
                "more key cards missing, too many for a side with slam values, so take the higher."
            )
            return [
                self._small_slam(answer, assumed, self._holding(in_doubt[0], spare)),
                self._stop(answer, answer, counts, why, self._holding(0, most)),
            ]
        sure = one_of(self.term, [held for held in range(most + 1) if held not in in_doubt])
        why = (
            f"Two or more {self.card}s are missing. A pass gives partner no second turn, so it is "
            "a matter of judgement when the higher count would be enough for slam."
        )
        stops = [self._stop(answer, answer, counts, why, sure)]
        if (higher := self.room.game_above(answer)) <= self.room.five:
            why = "A matter of judgement: it risks a level to let partner show the higher count."
            stops.append(self._stop(higher, answer, counts, why, None))
        return stops

    def _going_on(self, stop: Call, counts: Counts) -> list[ScriptedCall]:
        """Partner's raise of a sign-off, with the higher of two counts."""
        if len(counts) == 1:
            return []
        call, higher = self.room.game_above(stop), counts[1]
        meaning = in_words((higher,), self.card)
        if call < self.room.six:
            then = self._decisions(call, (higher,))
        else:
            meaning += ": enough for slam"
            then = [SCRIPT.sign_off(call, call, "To play", "Partner has chosen six.", "any")]
            if not self.room.is_blackwood:  # After 4NT, the raise to six is final.
                terms = [f"{self.term} {self.total - higher}+", self.queen]
                then.insert(0, self._grand_slam(call, [term for term in terms if term], 0))
        why = "The asker signed off in case the answer was the lower count."
        return [SCRIPT.step(call, meaning, why, f"{self.term} {higher}", then)]

    def _small_slam(self, over: Call, why: str, condition: str = "any") -> ScriptedCall:
        contract = self.room.small_slam(over)
        return SCRIPT.sign_off(contract, over, "Small slam, to play", why, condition)

    def _kings(self, count: int, or_more: bool = True) -> str:
        """The condition for so many kings, not counting the king of trumps."""
        plus = "+" if or_more else ""
        if self.trumps is None:
            return f"kings {count}{plus}"
        held = f"has {self.trumps.letter}K"
        return f"(kings {count}{plus}, not {held}) or (kings {count + 1}{plus}, {held})"

    def _with_kings(self, terms: Sequence[str], kings: int) -> str:
        """The condition for these terms, and at least so many kings."""
        if kings > 0:
            terms = [*terms, self._kings(kings)]
        return ", ".join(terms) or "any"

    def _grand_slam(self, over: Call, terms: Sequence[str], kings_shown: int) -> ScriptedCall:
        condition = self._with_kings(terms, self.all_kings - kings_shown)
        queen = ", and the trump queen" if self.queen else ""
        why = f"The side has every ace and king{queen}."
        return SCRIPT.sign_off(self.room.seven, over, "Grand slam, to play", why, condition)

    def _towards_seven(
        self, over: Call, terms: Sequence[str], kings_shown: int = 0, taken: Collection[Call] = ()
    ) -> list[ScriptedCall]:
        """The calls of an asker who meets these `terms`, and so has only kings to find."""
        steps = [self._grand_slam(over, terms, kings_shown)]
        if ask := self.room.king_ask(over, taken):
            # Any answer that passes six of trumps must be enough for seven.
            fewest_past_six = self.room.six.rank - ask.rank
            condition = self._with_kings(terms, self.all_kings - fewest_past_six)
            why = f"No {self.card} is missing, so the kings decide between six and seven."
            calls = steps_above(ask, self.all_kings + 1)
            answers = [self._king_answer(call, count) for count, call in enumerate(calls)]
            steps.append(SCRIPT.ask(ask, f"How many {self.king}s?", why, condition, answers))
        return steps

    def _king_answer(self, call: Call, count: int) -> ScriptedCall:
        then = [self._grand_slam(call, [], count)]
        if count < self.all_kings:
            then.append(self._small_slam(call, "A king is missing."))
        why = "The steps count up from none."
        meaning, condition = in_words((count,), self.king), self._kings(count, or_more=False)
        return SCRIPT.step(call, meaning, why, condition, then, alert=True)

    def _queen_ask(self, answer: Call, ask: Call, rest: int) -> ScriptedCall:
        """The ask, where the asker needs `rest` key cards for the side to hold them all."""
        no, yes, with_king = steps_above(ask, 3)
        denied = [self._small_slam(no, "Without the trump queen, six is enough.")]
        if stop := self.room.stop_in_trumps(no):
            why = "A matter of judgement, for an asker who is missing a key card as well."
            denied.append(SCRIPT.sign_off(stop, no, _STOPS, why, None))

        def reply(call: Call, meaning: str, shows: str, then: list[ScriptedCall]) -> ScriptedCall:
            why = "The first step denies the queen, and a higher one shows it."
            return SCRIPT.step(call, meaning, why, shows, then, alert=True)

        def shown(call: Call, kings: int) -> list[ScriptedCall]:
            six = self._small_slam(call, "The side may be missing a king.")
            return [*self._towards_seven(call, [], kings), six]

        answers = [reply(no, "No trump queen", f"not {self.queen}", denied)]
        # Over 5♦ or higher the queen takes 5NT at least, so there will be no king ask.
        if answer >= CALL["5D"] and with_king <= self.room.six:
            bare = f"{self.queen}, {self._kings(0, or_more=False)}"
            kings = f"{self.queen}, {self._kings(1)}"
            answers += [
                reply(yes, "The trump queen, but no side king", bare, shown(yes, 0)),
                reply(with_king, "The trump queen and a side king", kings, shown(with_king, 1)),
            ]
        else:
            answers.append(reply(yes, "The trump queen", self.queen, shown(yes, 0)))
        outside = "trumps and 3NT" if answer < THREE_NOTRUMP < ask else "trumps"
        why = (
            f"The cheapest bid outside {outside} asks. "
            "No key card is missing, so seven is possible."
        )
        condition = f"{self.term} {rest}+, not {self.queen}"
        return SCRIPT.ask(ask, "Have you the trump queen?", why, condition, answers)
