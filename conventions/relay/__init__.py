"""Relays: one player asks, and the other tells shape, then strength, then honours.

A note defines a relay, and `#USE relay` mounts it. docs/architecture.md lists the files.
"""

from conventions.relay.convention import MountedRelay, Relay, relays_in, setup_at
from conventions.relay.mounting import Relays

__all__ = ["MountedRelay", "Relay", "Relays", "relays_in", "setup_at"]
