"""Reads calls, auctions, hands and shapes as players type and paste them.

Every failure is a BridgeError that quotes the input and names the cause.

`spellings` has the words for each call, and `symbols` the ways to write a suit. `auctions` builds
on `calls`, `grids` (columns under seats), `runs` (calls run together) and `links` (handviewer).
`hands` and `shapes` read what they say, and `text` tidies the input of them all.
"""

from conventions.notation.auctions import read_auction
from conventions.notation.calls import read_call
from conventions.notation.hands import read_hand
from conventions.notation.shapes import read_shapes
from conventions.notation.symbols import with_symbols

__all__ = ["read_auction", "read_call", "read_hand", "read_shapes", "with_symbols"]
