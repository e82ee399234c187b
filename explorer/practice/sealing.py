"""The hidden cards in a drill's link, in a form that only this site can read."""

from django.utils.crypto import salted_hmac

from conventions.auction import EAST, NORTH, SOUTH, WEST, Seat
from conventions.deals.dealing import Hands
from conventions.errors import Unreadable
from conventions.hand import Hand
from conventions.sets.exact import hand_of, left_by, pack_of

_DIGITS = 13  # Hexadecimal, for a bit to each card.


def secret_bits(ours: Hands, serial: str) -> int:
    """Secret bits, which differ for each asking of each deal."""
    text = f"{serial} {ours.get(WEST)} {ours.get(EAST)}"
    return int(salted_hmac("opponents", text, algorithm="sha256").hexdigest()[:_DIGITS], 16)


def _seal(hand: Hand, ours: Hands, serial: str) -> str:
    return f"{pack_of(hand) ^ secret_bits(ours, serial):0{_DIGITS}x}"


def _unseal(text: str, ours: Hands, serial: str, whose: str) -> int:
    """The pack of the hand that `_seal` wrote beside these, which must have no x."""
    rest = left_by(ours.values())
    try:
        pack = int(text, 16) ^ secret_bits(ours, serial)
    except ValueError:
        pack = 0
    if pack & ~rest or (pack.bit_count(), rest.bit_count()) != (13, 52 - 13 * len(ours)):
        raise Unreadable(f"{whose} cards in this link cannot be read: copy it again, whole")
    return pack


def sealed(theirs: Hands, ours: Hands, serial: str) -> str:
    return _seal(theirs[NORTH], ours, serial)


def unsealed(text: str, ours: Hands, serial: str) -> dict[Seat, Hand]:
    """Raises Unreadable unless `sealed` wrote it for these hands of ours."""
    north = _unseal(text, ours, serial, "The opponents’")
    south = left_by(ours.values()) ^ north
    return {NORTH: hand_of(north), SOUTH: hand_of(south)}


def sealed_partner(partners: Hand, own: Hands, serial: str) -> str:
    return _seal(partners, own, serial)


def unsealed_partner(text: str, own: Hands, serial: str) -> Hand:
    """Raises Unreadable unless `sealed_partner` wrote it for this hand."""
    return hand_of(_unseal(text, own, serial, "Partner’s"))
