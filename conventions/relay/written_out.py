"""What exports write of a relay: its questions as far as exact shape and the exact count."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from conventions.call import Call
from conventions.relay.interference import Survives
from conventions.relay.phase import TELLER_PHASES, Phase
from conventions.relay.reasons import scanned_in
from conventions.relay.replies import Reply
from conventions.relay.steps import Question
from conventions.relay.stops import THREE_NOTRUMP
from conventions.sets.exact import HandSet
from conventions.sets.picture import Picture
from conventions.system.agreement import Kind
from conventions.system.enquiry import Stage
from conventions.system.excerpt import BriefAnswer, Excerpt
from conventions.system.option import Option

if TYPE_CHECKING:
    from conventions.relay.state import RelayState


class RelayExcerpt(Excerpt):
    """Leaves out the honour scan, and the stops that need no alert."""

    def __init__(self, state: "RelayState") -> None:
        self.state = state
        self.ignores_doubles = state.setup.placing.survives is not Survives.NONE

    def includes(self, option: Option, *, for_alerts: bool) -> bool:
        if option.kind is Kind.STOP:
            return for_alerts and (option.alert or option.call == THREE_NOTRUMP)
        if option.kind is Kind.RELAY:
            return any(map(_is_written_out, self.state.questions))
        return True

    def goes_on(self, option: Option) -> bool:
        if self.state.phase is Phase.ASK:
            return option.kind is Kind.RELAY or option.alert or self.state.is_run_from(option.call)
        return any(answer.goes_on for answer in self.answers() if answer.call == option.call)

    def answers(self) -> Sequence[BriefAnswer]:
        return _answers(self.state) if self.state.phase in TELLER_PHASES else ()


def _is_written_out(question: Question | None) -> bool:
    return question is not None and question.stage is not Stage.HONOURS


def _leaves_more(reply: Reply[HandSet]) -> bool:
    """Whether a reply leaves a question to be written, or room for the relayer to stop."""
    if reply.then is not Phase.ASK:
        return False
    return _is_written_out(reply.question) or reply.call <= THREE_NOTRUMP


@lru_cache(maxsize=1 << 6)
def _answers(state: "RelayState") -> list[BriefAnswer]:
    """The teller's calls, without the reasons and the hands that make `readings` slow."""
    by_call: dict[Call, list[Reply[HandSet]]] = {}
    for _, reply in state.ways():
        by_call.setdefault(reply.call, []).append(reply)
    answers = []
    for call in sorted(by_call):
        meanings = dict.fromkeys(reply.meaning for reply in by_call[call])
        goes_on = any(map(_leaves_more, by_call[call]))
        scans = ((reply.path and scanned_in(reply.path), reply.witness) for reply in by_call[call])
        scanned = [(scan, Picture((hands,))) for scan, hands in scans if scan]
        answers.append(BriefAnswer(call, tuple(meanings), goes_on, scanned))
    return answers
