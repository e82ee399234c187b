"""What can be wrong with a player's input. Every message is fit to show to that player."""


class BridgeError(ValueError):
    """Input that cannot be used. The message quotes it and names the cause."""


class Unreadable(BridgeError):
    """Text that is not a call, auction, hand or shape, such as "8♣"."""


class Illegal(BridgeError):
    """Readable, but against the laws: 1♦ over 1♠, or a hand of 12 cards."""
