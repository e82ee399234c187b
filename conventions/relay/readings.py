"""What the teller's calls mean to the relayer, who may not know which trail the hand is on."""

from collections.abc import Iterable, Sequence

from conventions.call import Call
from conventions.relay.differences import Answered
from conventions.relay.honours import supposing
from conventions.relay.interference import Swaps
from conventions.relay.lies import Lies
from conventions.relay.replies import Trail, Way
from conventions.sets.exact import HandSet
from conventions.system.agreement import Reading


def readings_for(
    ways: Iterable[Way[HandSet]], trails: Sequence[Trail[HandSet]], lies: Lies, swaps: Swaps
) -> list[Reading]:
    """One reading for each call and meaning. If only some trails lead to it, it says which."""
    alike: dict[tuple[Call, str], list[Way[HandSet]]] = {}
    for way in ways:
        alike.setdefault((way.reply.call, way.reply.meaning), []).append(way)
    shown = [trail.hands for trail in trails]
    readings = []
    for (_, meaning), same in alike.items():
        # Only the scan leaves doubt about aces and kings, so before it this adds nothing.
        if len(same) < len(trails):
            meaning += supposing([way.trail.hands for way in same], shown)
        shows = Answered(tuple(way.reply.witness for way in same), lies=lies)
        readings += same[0].reply.readings(meaning, shows, swaps)
    return readings
