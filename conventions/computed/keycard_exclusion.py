"""`answers=exclusion`: the ask shows a void, and the ace of that suit is not counted."""

from conventions.call import SUITS, Call, Suit
from conventions.computed.keycard_room import Room, steps_above
from conventions.computed.keycard_script import SCRIPT
from conventions.computed.script import ScriptedCall, in_words

EXCLUSION = "exclusion"
_STEPS = ((0, None), (1, False), (1, True), (2, False), (2, True))  # Key cards, and the queen.
_OUTSIDE = 4


def exclusion_ask(trumps: Suit, ask: Call) -> ScriptedCall:
    """The ask in the suit of the void, its five answers, and the asker's choice of contract."""
    void = ask.suit
    assert void is not None
    keycards, ace, queen = f"keycards {trumps.letter}", f"{void.letter}A", f"has {trumps.letter}Q"
    answers = []
    for call, (count, has_queen) in zip(steps_above(ask, len(_STEPS)), _STEPS, strict=True):
        more = "+" if count == 2 else ""
        meaning = in_words((count,), "key card") + (" or more" if more else "")
        shows = (
            f"({keycards} {count}{more}, not has {ace}) "
            f"or ({keycards} {count + 1}{more}, has {ace})"
        )
        if has_queen is not None:
            meaning += f", {'with' if has_queen else 'without'} the trump queen"
            shows += f", {queen}" if has_queen else f", not {queen}"
        why = f"The steps count key cards and then the queen, leaving out the {void.symbol}A."
        then = _contracts(trumps, ask, call, _OUTSIDE - count, has_queen=bool(has_queen))
        answers.append(SCRIPT.step(call, meaning, why, shows, then, alert=True))
    meaning = f"How many key cards outside {void.plural}, with {trumps.plural} as trumps?"
    return SCRIPT.ask(ask, meaning, f"The asker is void in {void.plural}.", None, answers)


def _contracts(
    trumps: Suit, ask: Call, answer: Call, rest: int, *, has_queen: bool
) -> list[ScriptedCall]:
    """The asker's choices, where `rest` key cards are not in partner's hand."""
    room, keycards = Room(trumps, ask), f"keycards {trumps.letter}"
    if answer > room.six:
        why = "The answer has passed six."
        return [SCRIPT.sign_off(room.seven, answer, "To play: no room to stop", why, "any")]
    kings = [f"has {suit.letter}K" for suit in SUITS if suit not in (trumps, ask.suit)]
    queen = [] if has_queen else [f"has {trumps.letter}Q"]
    why = "The side has every key card, the trump queen, and the kings that matter."
    solid = ", ".join([f"{keycards} {rest}+", *queen, *kings])
    calls = [SCRIPT.sign_off(room.seven, answer, "Grand slam, to play", why, solid)]
    if stop := room.stop_in_trumps(answer):
        why, few = "Two or more key cards are missing.", f"{keycards} < {rest - 1}"
        calls.append(SCRIPT.sign_off(stop, answer, "Stops below slam", why, few))
    why = "Seven is not in sight."
    return [*calls, SCRIPT.sign_off(room.six, answer, "Small slam, to play", why, "any")]
