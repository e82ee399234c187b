"""4NT as Wbridge5 plays it: Roman Key Card Blackwood 0314, or aces when no suit is agreed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from conventions.auction import Auction, Turn
from conventions.call import BIDS, CALL, CLUBS, DIAMONDS, DOUBLE, SUIT_BY_NAME, Call, Strain
from conventions.computed.script import Counts, Script, ScriptedCall, in_words, one_of
from conventions.errors import Illegal, Unreadable
from conventions.system.agreement import Convention, Listed

ASK, KING_ASK, ESCAPE = CALL["4N"], CALL["5N"], CALL["5S"]
_SCRIPT = Script("key-cards")
_TRUMPS: dict[str, Strain] = {"none": None, **SUIT_BY_NAME}
# In a minor, any answer to the king ask that passes six of trumps must be enough for seven.
_KINGS_TO_ASK: dict[Strain, int] = {CLUBS: 2, DIAMONDS: 1}


@dataclass(frozen=True)
class Keycard(Convention):
    label = "Key-card answers"

    trumps: Strain
    asked: bool  # Whether it is mounted under the 4NT row, rather than at the position before.

    @classmethod
    def mount(cls, auction: Auction, settings: Mapping[str, str]) -> Self:
        for name in settings:
            if name != "trumps":
                raise Unreadable(f"keycard has no setting “{name}”, only trumps")
        if "trumps" not in settings:
            raise Unreadable("keycard needs its trumps, such as trumps=S, trumps=M or trumps=none")
        trumps = settings["trumps"].lower()
        if trumps not in _TRUMPS:
            raise Unreadable(
                "trumps is S, H, D, C, none, or a variable that an earlier call has bound; "
                f"not “{settings['trumps']}”"
            )
        asked = _without_doubles(auction.sequence)[-1:] == [Turn(ASK)]
        if not asked and not auction.allows(ASK):
            raise Illegal("keycard belongs under our 4NT, or where we can still bid it")
        return cls(_TRUMPS[trumps], asked)

    def at(self, auction: Auction, start: int) -> Listed | None:
        turns = _without_doubles(auction.sequence[start:])
        if self.asked:
            turns.insert(0, Turn(ASK))
        if all(turn.ours for turn in turns):
            return _SCRIPT.walk([_tree(self.trumps)], [t.call for t in turns], self._is_final)
        if turns[0] == Turn(ASK) and all(turn.ours for turn in turns[:-1]):
            return Listed((), f"Their {turns[-1].call} ends the 4NT enquiry.")
        return None

    def _is_final(self, bid: Call) -> bool:
        # With trumps agreed, a new suit may be a try for seven, which must not be passed.
        return self.trumps is None or bid.level == 7 or bid.suit in (self.trumps, None)


def _without_doubles(turns: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in turns if turn != Turn(DOUBLE, ours=False)]


@cache
def _tree(trumps: Strain) -> ScriptedCall:
    return _KeycardScript(trumps).ask()


class _KeycardScript:
    """Writes out 4NT and all that follows, for one trump suit or for none."""

    def __init__(self, trumps: Strain) -> None:
        self.trumps = trumps
        self.five, self.six, self.seven = (Call.bid(level, trumps) for level in (5, 6, 7))
        if trumps is None:
            self.card, self.term, self.total = "ace", "aces", 4
            self.king, self.all_kings, self.queen = "king", 4, ""
        else:
            self.card, self.term, self.total = "key card", f"keycards {trumps.letter}", 5
            self.king, self.all_kings, self.queen = "side king", 3, f"has {trumps.letter}Q"

    def ask(self) -> ScriptedCall:
        answers = [self._answer("5C", (0, 3)), self._answer("5D", (1, 4))]
        if self.trumps is None:
            answers.append(self._answer("5H", (2,)))
            why = "No suit is agreed, so only the four aces count."
            return _SCRIPT.ask(ASK, "How many aces?", why, None, answers)
        answers += [
            self._answer("5H", (2,), queen=False),
            self._answer("5S", (2,), queen=True),
            self._answer("5N", (5,)),
        ]
        why = f"The five key cards are the four aces and the {self.trumps.symbol}K."
        meaning = f"How many key cards, with {self.trumps.plural} as trumps?"
        return _SCRIPT.ask(ASK, meaning, why, None, answers)

    def _answer(self, slug: str, counts: Counts, queen: bool | None = None) -> ScriptedCall:
        call = CALL[slug]
        meaning, condition = in_words(counts, self.card), one_of(self.term, counts)
        if queen:
            meaning += ", with the trump queen"
            condition += f", {self.queen}"
        elif queen is not None:
            meaning += ", without the trump queen"
            condition += f", not {self.queen}"
        why = "The steps are none or three, one or four, then two."
        then = self._decisions(call, counts, queen)
        return _SCRIPT.step(call, meaning, why, condition, then, alert=True)

    def _decisions(self, answer: Call, counts: Counts, queen: bool | None) -> list[ScriptedCall]:
        """The asker's calls after an answer.

        The asker assumes the lower count, which is certain whenever it is enough for slam.
        """
        rest = self.total - counts[0]
        complete = f"{self.term} {rest}+"
        steps = []
        if rest >= 2:
            steps += self._stops(answer, counts, rest - 2)
        for_seven = [complete]
        if self.queen and not queen:
            for_seven.append(self.queen)
        steps += self._towards_seven(answer, for_seven)
        if self.queen and len(counts) > 1:
            steps.append(self._queen_ask(answer, f"{complete}, not {self.queen}"))
        why = f"At most one {self.card} is missing, and seven is not in sight."
        return [*steps, self._small_slam(answer, why, f"{self.term} {max(rest - 1, 0)}+")]

    def _stops(self, answer: Call, counts: Counts, most: int) -> list[ScriptedCall]:
        """The ways to stop, for an asker with `most` or fewer, who may be missing two."""
        few = f"{self.term} 0-{most}" if most else f"{self.term} 0"
        missing = f"Two or more {self.card}s are missing"
        if len(counts) > 1:
            why = f"{missing}, unless partner has the higher count."
        else:
            why = f"{missing}."
        if answer == self.five:
            stop = _SCRIPT.sign_off(answer, answer, "Stops below slam", why, few)
            return [*self._higher_count_assumed(answer, counts), stop]
        if self.trumps is not None and answer < self.five:
            replies = [*self._going_on(counts), _SCRIPT.final_pass()]
            return [_SCRIPT.step(self.five, "Stops below slam", why, few, replies)]
        if answer < ESCAPE:
            done = _SCRIPT.step(
                KING_ASK, "As asked", "Partner wants to stop here.", "any", [self._leaves_5nt()]
            )
            why += " A direct 5NT would ask for kings, so partner must bid it."
            replies = [*self._going_on(counts), done]
            return [_SCRIPT.step(ESCAPE, "Bid 5NT, to play", why, few, replies, alert=True)]
        why += f" The answer has passed {self.five}, and 5NT would ask for kings."
        return [_SCRIPT.sign_off(self.six, answer, "To play: no room to stop", why, few)]

    def _leaves_5nt(self) -> ScriptedCall:
        why = f"Two or more {self.card}s are missing."
        return _SCRIPT.sign_off(KING_ASK, KING_ASK, "Stops below slam", why, "any")

    def _higher_count_assumed(self, answer: Call, counts: Counts) -> list[ScriptedCall]:
        if len(counts) == 1:
            return []
        spare = self.total - counts[1]
        why = (
            "A pass would give partner no second turn. The lower count would leave three or more "
            "key cards missing, too many for a side with slam values, so take the higher."
        )
        return [self._small_slam(answer, why, f"{self.term} {spare - 1}-{spare}")]

    def _going_on(self, counts: Counts) -> list[ScriptedCall]:
        if len(counts) == 1:
            return []
        meaning = f"{in_words(counts[1:], self.card)}: enough for slam"
        why = "The asker signed off in case the answer was the lower count."
        passes = _SCRIPT.sign_off(self.six, self.six, "To play", "Partner has chosen six.", "any")
        return [_SCRIPT.step(self.six, meaning, why, f"{self.term} {counts[1]}", [passes])]

    def _small_slam(self, over: Call, why: str, condition: str = "any") -> ScriptedCall:
        contract = self.six if over <= self.six else CALL["6N"]
        return _SCRIPT.sign_off(contract, over, "Small slam, to play", why, condition)

    def _kings(self, count: int, or_more: bool = True) -> str:
        """The condition for so many kings, not counting the king of trumps."""
        plus = "+" if or_more else ""
        if self.trumps is None:
            return f"kings {count}{plus}"
        held = f"has {self.trumps.letter}K"
        return f"(kings {count}{plus}, not {held}) or (kings {count + 1}{plus}, {held})"

    def _with_kings(self, terms: Sequence[str], kings: int) -> str:
        """The condition for these terms, and at least so many kings."""
        if kings:
            terms = [*terms, self._kings(kings)]
        return ", ".join(terms) or "any"

    def _grand_slam(self, over: Call, terms: Sequence[str], kings_shown: int) -> ScriptedCall:
        condition = self._with_kings(terms, self.all_kings - kings_shown)
        queen = ", and the trump queen" if self.queen else ""
        why = f"The side has every ace and king{queen}."
        return _SCRIPT.sign_off(self.seven, over, "Grand slam, to play", why, condition)

    def _towards_seven(
        self, over: Call, terms: Sequence[str], kings_shown: int = 0
    ) -> list[ScriptedCall]:
        """The calls of an asker who meets these `terms`, and so has only kings to find."""
        steps = [self._grand_slam(over, terms, kings_shown)]
        if over < KING_ASK:
            condition = self._with_kings(terms, _KINGS_TO_ASK.get(self.trumps, 0))
            why = f"No {self.card} is missing, so the kings decide between six and seven."
            answers = [self._king_answer(count) for count in range(self.all_kings + 1)]
            steps.append(_SCRIPT.ask(KING_ASK, f"How many {self.king}s?", why, condition, answers))
        return steps

    def _king_answer(self, count: int) -> ScriptedCall:
        call = BIDS[KING_ASK.rank + 1 + count]
        then = [self._grand_slam(call, [], count)]
        if count < self.all_kings:
            then.append(self._small_slam(call, "A king is missing."))
        why = "The steps count up from none."
        meaning, condition = in_words((count,), self.king), self._kings(count, or_more=False)
        return _SCRIPT.step(call, meaning, why, condition, then, alert=True)

    def _queen_ask(self, answer: Call, condition: str) -> ScriptedCall:
        ask = next(bid for bid in BIDS[answer.rank + 1 :] if bid.suit != self.trumps)
        no, yes, with_king = BIDS[ask.rank + 1 : ask.rank + 4]
        denied = [self._small_slam(no, "Without the trump queen, six is enough.")]
        if no <= self.five:
            why = "A matter of judgement, for an asker who is missing a key card as well."
            denied.append(_SCRIPT.sign_off(self.five, no, "Stops below slam", why, None))

        def reply(call: Call, meaning: str, shows: str, then: list[ScriptedCall]) -> ScriptedCall:
            why = "The first step denies the queen, and a higher one shows it."
            return _SCRIPT.step(call, meaning, why, shows, then, alert=True)

        def shown(call: Call, kings: int) -> list[ScriptedCall]:
            six = self._small_slam(call, "The side may be missing a king.")
            return [*self._towards_seven(call, [], kings), six]

        answers = [reply(no, "No trump queen", f"not {self.queen}", denied)]
        if answer == CALL["5C"]:
            answers.append(reply(yes, "The trump queen", self.queen, shown(yes, 0)))
        else:  # The second step is 5NT or higher, so there will be no king ask.
            bare = f"{self.queen}, {self._kings(0, or_more=False)}"
            kings = f"{self.queen}, {self._kings(1)}"
            answers += [
                reply(yes, "The trump queen, but no side king", bare, shown(yes, 0)),
                reply(with_king, "The trump queen and a side king", kings, shown(with_king, 1)),
            ]
        why = "The cheapest bid outside trumps asks. No key card is missing, so seven is possible."
        return _SCRIPT.ask(ask, "Have you the trump queen?", why, condition, answers)
