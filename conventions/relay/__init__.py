"""The symmetric relay over a strong 1♣: shape, then controls, then honours."""

from conventions.relay.bidding import ONE_CLUB
from conventions.relay.convention import Relay, relay_in
from conventions.relay.responder import shown_shape
from conventions.relay.settings import Settings
from conventions.relay.state import RelayState

__all__ = ["ONE_CLUB", "Relay", "RelayState", "Settings", "relay_in", "shown_shape"]
