"""The opponents' cards in a drill's link, in a form that only this site can read."""

from django.utils.crypto import salted_hmac

from conventions.auction import EAST, NORTH, SOUTH, WEST, Seat
from conventions.call import SUITS
from conventions.deals.dealing import Hands
from conventions.errors import Unreadable
from conventions.hand import Hand
from conventions.sets.exact import of_suit, pack_of

_DIGITS = 13  # Hexadecimal, for a bit to each card.
_PACK = (1 << 52) - 1


def secret_bits(ours: Hands, serial: str) -> int:
    """Secret bits, which differ for each asking of each deal."""
    text = f"{serial} {ours.get(WEST)} {ours.get(EAST)}"
    return int(salted_hmac("opponents", text, algorithm="sha256").hexdigest()[:_DIGITS], 16)


def sealed(theirs: Hands, ours: Hands, serial: str) -> str:
    return f"{pack_of(theirs[NORTH]) ^ secret_bits(ours, serial):0{_DIGITS}x}"


def unsealed(text: str, ours: Hands, serial: str) -> dict[Seat, Hand]:
    """Raises Unreadable unless `sealed` wrote it for these hands of ours."""
    rest = _PACK ^ sum(map(pack_of, ours.values()))
    try:
        north = int(text, 16) ^ secret_bits(ours, serial)
    except ValueError:
        north = 0
    if north & ~rest or (north.bit_count(), rest.bit_count()) != (13, 26):
        raise Unreadable("The opponents’ cards in this link cannot be read: copy it again, whole")
    return {
        seat: Hand.of_cards([of_suit(suit, pack) for suit in SUITS])
        for seat, pack in ((NORTH, north), (SOUTH, rest ^ north))
    }
