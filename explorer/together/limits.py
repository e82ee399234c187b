"""How many tables may be started. Nothing is ever deleted to make room."""

from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from conventions.errors import BridgeError
from explorer.models import BiddingTable, TableBoard
from explorer.together.seating import seats_of

UNFINISHED_IN_A_BROWSER = 20
UNFINISHED_A_DAY_AT_AN_ADDRESS = 100  # A whole club may share one.
KEPT_FOR_AN_ADDRESS = 1_000  # So that no one address can fill the site.
KEPT_FOR_ALL_GUESTS = 10_000
KEPT_FOR_AN_ACCOUNT = 2_000


class TooManyTables(BridgeError):
    """A limit has been reached."""


def origin_of(request: HttpRequest) -> str:
    """Stands for a guest's network address, and does not give it away."""
    address = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        if isinstance(ip_address(address), IPv6Address):  # One household has a whole block.
            address = str(ip_network((address, 64), strict=False))
    return salted_hmac("table origin", address, algorithm="sha256").hexdigest()[:16]


def _guests_obstacle(request: HttpRequest) -> str:
    is_unfinished = Exists(TableBoard.objects.filter(table=OuterRef("pk"), to_call__isnull=False))
    own = BiddingTable.objects.filter(is_unfinished, pk__in=seats_of(request).values("table"))
    if own.count() >= UNFINISHED_IN_A_BROWSER:
        return (
            f"Without an account you can have {UNFINISHED_IN_A_BROWSER} unfinished tables. "
            "Finish or delete one, or sign in."
        )
    guests = BiddingTable.objects.of_guests()
    nearby = guests.filter(origin=origin_of(request))
    today = nearby.filter(is_unfinished, created__gt=timezone.now() - timedelta(days=1))
    if today.count() >= UNFINISHED_A_DAY_AT_AN_ADDRESS:
        return (
            f"Guests on your network have started {UNFINISHED_A_DAY_AT_AN_ADDRESS} tables in a day "
            "and not finished them. Finish or delete one, sign in, or try tomorrow."
        )
    if nearby.count() >= KEPT_FOR_AN_ADDRESS:
        return (
            f"Guests on your network have {KEPT_FOR_AN_ADDRESS:,} tables. "
            "Delete one, sign in, or wait for some to expire."
        )
    if guests.count() >= KEPT_FOR_ALL_GUESTS:
        return "This site has no room for more guests’ tables. Sign in, or wait for some to expire."
    return ""


def check_room(request: HttpRequest) -> None:
    """Raises TooManyTables unless the visitor may start another."""
    if not request.user.is_authenticated:
        if obstacle := _guests_obstacle(request):
            raise TooManyTables(obstacle)
    # A seat that somebody else has only kept for them must not use up their room.
    elif seats_of(request).filter(is_taken=True).count() >= KEPT_FOR_AN_ACCOUNT:
        raise TooManyTables(f"You have {KEPT_FOR_AN_ACCOUNT:,} tables. Delete one first.")
