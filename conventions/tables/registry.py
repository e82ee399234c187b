"""The computed conventions that `#USE name` can mount."""

from collections.abc import Callable, Mapping

from conventions.auction import Auction
from conventions.computed.agreed_keycard import mount_keycard
from conventions.computed.gerber import Gerber
from conventions.computed.judgement import Judgement
from conventions.relay import Relays
from conventions.system.agreement import Convention

# Takes the auction and the line's settings. Raises BridgeError if either is wrong for it.
Mounter = Callable[[Auction, Mapping[str, str]], Convention]


def mounters(relays: Relays) -> dict[str, Mounter]:
    """How to mount each convention, in a system that defines these relays."""
    return {
        "gerber": Gerber.mount,
        "judgement": Judgement.mount,
        "keycard": mount_keycard,
        "relay": relays.mount,
    }
