"""Says that a call is forcing or invitational, unless its own words do."""

import re
from dataclasses import replace

from conventions.summary.facts import Fact, Place
from conventions.summary.line import Summary
from conventions.system.agreement import Force

_SAID = {
    Force.FORCING: re.compile(r"(?<!not )(?<!non-)\bforc|\bf1\b|\bask|\brelay|\?", re.I),
    Force.GAME_FORCING: re.compile(r"game[- ]forc|forc\w* to game|\bgf\b|\bfg\b", re.I),
    Force.INVITATIONAL: re.compile(r"\binv|\btry\b", re.I),
}


def unsaid(force: Force | None, words: str) -> str:
    """The tag, if the words leave it out. That a contract is to play is not worth the room."""
    return force if force in _SAID and force and not _SAID[force].search(words) else ""


def with_force(summary: Summary, force: Force | None) -> Summary:
    tag = force and unsaid(force, " ".join(summary.meanings))
    if not tag:
        return summary
    first, rest = summary.facts[:2], summary.facts[2:]  # A long line loses its last facts.
    return replace(summary, facts=(*first, Fact(tag, Place.SHAPE), *rest))
