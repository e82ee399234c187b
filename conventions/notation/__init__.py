"""Reads calls, auctions, hands and shapes as players type and paste them.

Every failure is a BridgeError that quotes the input and names the cause.
"""

from conventions.notation.auctions import read_auction
from conventions.notation.calls import read_call
from conventions.notation.hands import read_hand
from conventions.notation.shapes import read_shapes
from conventions.notation.symbols import with_symbols

__all__ = ["read_auction", "read_call", "read_hand", "read_shapes", "with_symbols"]
