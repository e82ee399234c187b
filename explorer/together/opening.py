"""Opens the table that a form asks for, once however often the form is sent."""

from datetime import timedelta
from typing import NamedTuple

from django.db import IntegrityError
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from conventions.auction import SOUTH, WEST
from conventions.together.files import Side
from explorer.models import BiddingTable, TableSeat
from explorer.models.tables import MAX_TITLE
from explorer.together import limits
from explorer.together.choices import THE_SYSTEM, TableForm
from explorer.together.sets import deal_set
from explorer.together.starting import start_table

DOUBLE_TAP = timedelta(seconds=5)
_STARTED_ALREADY = (
    "That form had started this table already. For new boards, go by way of Practice."
)


class Opened(NamedTuple):
    place: TableSeat  # The starter's.
    remarks: tuple[str, ...] = ()


def _key(request: HttpRequest, form: TableForm) -> str:
    """It goes by the visitor too, so that nobody else's form can lead to their seat.

    A guest may have no session yet, but does have the secret that lets a browser post.
    """
    get_token(request)
    visitor = request.user.pk or request.META["CSRF_COOKIE"]
    sent = repr((visitor, form.location.notebook.pk, form.fingerprint()))
    return salted_hmac("table form", sent, algorithm="sha256").hexdigest()[:32]


def _starters_seat(key: str) -> TableSeat | None:
    return TableSeat.objects.filter(table__form_key=key).order_by("pk").first()


def _places(form: TableForm) -> list[TableSeat]:
    asked = form.cleaned_data
    seat = WEST if asked.get("side") == Side.EAST_WEST else SOUTH
    own = TableSeat(direction=seat, user=form.user, guest_name=asked["name"], is_taken=True)
    if asked["partner"] == THE_SYSTEM:
        return [own]
    return [own, TableSeat(direction=seat.partner, user=form.partner_account)]


def open_table(request: HttpRequest, form: TableForm) -> Opened:
    """The form must be valid. Raises BridgeError."""
    BiddingTable.objects.expired(timezone.now()).delete()
    key = _key(request, form)
    if place := _starters_seat(key):
        is_double_tap = timezone.now() - place.table.created < DOUBLE_TAP
        return Opened(place, () if is_double_tap else (_STARTED_ALREADY,))
    limits.check_room(request)
    dealt, places = deal_set(form), _places(form)
    table = BiddingTable(
        notebook=form.location.notebook,
        opponents=form.cleaned_data["them"],
        title=Truncator(dealt.title).chars(MAX_TITLE)[:MAX_TITLE],
        caveats=list(dealt.caveats),
        may_look=form.cleaned_data["may_look"],
        origin="" if form.user else limits.origin_of(request),
        form_key=key,
    )
    try:
        start_table(table, places, dealt.boards)
    except IntegrityError:
        if place := _starters_seat(key):  # The other half of a double tap got there first.
            return Opened(place, dealt.remarks)
        raise
    return Opened(places[0], dealt.remarks)
