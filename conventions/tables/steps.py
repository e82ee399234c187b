"""A `steps` block: one auction, whose next calls a note prints."""

from conventions.auction import Auction
from conventions.notation import read_auction
from conventions.system import Option, Position
from conventions.system.agreement import Kind
from conventions.tables.fences import Fence


def steps_auction(fence: Fence) -> Auction:
    """The block's auction. An empty block stands for the openings. Raises BridgeError."""
    return read_auction(fence.content.strip())


def steps_options(fence: Fence, position: Position) -> list[Option]:
    """The calls that the block prints: no stops, unless it says `all` or there is nothing else."""
    if "all" in fence.words:
        return position.options
    return [option for option in position.options if option.kind != Kind.STOP] or position.options
