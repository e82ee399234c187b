"""A `steps` block: one auction, whose next calls a note prints."""

from conventions.auction import Auction
from conventions.notation import read_auction
from conventions.tables.fences import Fence


def steps_auction(fence: Fence) -> Auction:
    """An empty block stands for the openings. Raises BridgeError."""
    return read_auction(fence.content.strip())
