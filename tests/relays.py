"""Relays for tests: the standard one, and small ones from a few lines."""

from conventions.auction import Vulnerability
from conventions.notation import read_auction, read_hand
from conventions.relay import MountedRelay, Relays, relays_in
from conventions.tables import compile_system

_ONE_CLUB = read_auction("1C")
STANDARD = MountedRelay(_ONE_CLUB, Relays().mount(_ONE_CLUB, {}))
OVER_ONE_CLUB = "1C = Strong\n  #USE relay ask=note"


def calls_of(hand, mounted=STANDARD):
    """All our calls, from the opening, with the relayer always asking."""
    return [*(turn.call for turn in mounted.auction.sequence), *mounted.relay.bid_out(hand).calls]


def compiled(definition, table=OVER_ONE_CLUB):
    """The system and mistakes of one note. Its definition starts on line 2."""
    return compile_system([("note", f"```relay\n{definition}\n```\n```bids\n{table}\n```")])


def system_with(definition, table=OVER_ONE_CLUB):
    system, mistakes = compiled(definition, table)
    assert not mistakes, mistakes
    return system


def steps(system, auction, vul="none"):
    """The meaning of each next call."""
    options = system.options(read_auction(auction, Vulnerability(vul)))
    return {option.call.slug: option.meaning for option in options}


def bid_out(system, hand, start=""):
    """The auction of the relay that starts there, or of the system's first."""
    mounted = next(each for each in relays_in(system) if start in ("", each.auction.slug))
    return mounted.after(mounted.relay.bid_out(read_hand(hand)).calls).slug
