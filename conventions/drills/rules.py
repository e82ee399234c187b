"""A rule that practice keeps track of, and the rule for each call of a bid table.

Players' histories store keys and fingerprints. A new key loses a rule's history, and a new
fingerprint tells every player that the agreement has changed.
"""

from hashlib import sha256
from typing import NamedTuple

from conventions.auction import Auction, Vulnerability
from conventions.call import CALL
from conventions.drills.targets import Target
from conventions.errors import BridgeError
from conventions.notation import read_auction
from conventions.system import System
from conventions.system.words import agreement_text


class Rule(NamedTuple):
    key: str  # Stays the same through edits: "reverser", or "none 1N 2C" for 1NT-2♣.
    name: str
    fingerprint: str  # Changes when the agreement does.
    target: Target | None = None  # None for a topic, which has many.


def digest(*parts: object) -> str:
    """A short name for these values. It goes by `repr`, so an enum is not the same as its value."""
    return sha256(repr(parts).encode()).hexdigest()[:16]


def _rule_at(system: System, target: Target) -> Rule | None:
    """The rule for a call in just this seat and vulnerability."""
    before, call = target
    option = system.position(before).option(call) if before.allows(call) else None
    if option is None:
        return None
    key = f"{before.vul} {before.slug} {call.slug}"
    return Rule(key, str(target.after), digest(agreement_text(option)), target)


def call_rule(system: System, target: Target) -> Rule | None:
    """The rule for a call, named by the first seat and vulnerability in which it means the same."""
    rule = _rule_at(system, target)
    if rule is None:
        return None
    before = target.before
    we_open = before.seat_of(before.leading_passes).is_ours
    from_opening = Auction(before.calls[before.leading_passes :], we_open)
    for seat in range(1, before.opening_seat + 1):
        for vul in Vulnerability:
            other = _rule_at(system, Target(from_opening.at_table(seat, vul), target.call))
            if other and other.fingerprint == rule.fingerprint:
                return other
    return rule


def call_rule_named(system: System, key: str) -> Rule | None:
    """The rule for the call that a key names, if the system has it."""
    try:
        vul, before, call = key.split(" ")
        return _rule_at(system, Target(read_auction(before, Vulnerability(vul)), CALL[call]))
    except (BridgeError, ValueError, KeyError):
        return None
