"""Who sits where: finding a seat by its link, taking it, and the seats that a visitor has."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone

from conventions.board import tidy_name
from explorer import access
from explorer.location import Location
from explorer.models import BiddingTable, Notebook, TableSeat
from explorer.models.members import new_token
from explorer.models.tables import MAX_NAME
from explorer.together.sitting import Sitting

_REMEMBERED, MOST_REMEMBERED = "seats", 50


class NoSuchSeat(Exception):
    """The link is wrong or has been replaced, or its table is deleted or has expired."""


class PrivateSystem(Exception):
    """The link is right, but the visitor may not read the table's system."""


def _live_seats() -> QuerySet[TableSeat]:
    """Those of a deleted system drop out in the join."""
    expired = BiddingTable.objects.expired(timezone.now())
    return TableSeat.objects.exclude(table__in=expired).select_related("user", "table__notebook")


def sitting_at(request: HttpRequest, token: str) -> Sitting:
    """Raises NoSuchSeat and PrivateSystem. A link outlasts a change of its system's name."""
    place = _live_seats().filter(token=token).first()
    if place is None:
        raise NoSuchSeat
    try:
        notebook = access.system_to_read(request, place.table.notebook.slug)
    except Http404:
        raise PrivateSystem from None
    named = place.table.opponents_id
    opponents, them = Notebook.objects.filter(pk=named).first() if named else None, None
    with suppress(access.NoSuchOpponents):
        them = access.opponents_to_read(request, opponents.slug if opponents else "")
    return Sitting(place, Location(notebook, them=them), opponents)


def stamps_at(tokens: list[str]) -> dict[str, str]:
    """The stamp of each seat's table. A page that showed it is up to date."""
    return dict(TableSeat.objects.filter(token__in=tokens).values_list("token", "table__stamp"))


def _remembered(request: HttpRequest) -> list[str]:
    return list(request.session.get(_REMEMBERED, []))


def remember(request: HttpRequest, place: TableSeat) -> None:
    """Notes that this browser sits there, until it signs out."""
    known = _remembered(request)
    if place.token not in known:
        request.session[_REMEMBERED] = [*known, place.token][-MOST_REMEMBERED:]


def seats_of(request: HttpRequest) -> QuerySet[TableSeat]:
    """The seats of the visitor's account, and those of guests that this browser has sat in."""
    own = Q(token__in=_remembered(request), user=None)
    if isinstance(request.user, User):
        own |= Q(user=request.user)
    elif not _remembered(request):
        return TableSeat.objects.none()
    return _live_seats().filter(own)


def _is_theirs(request: HttpRequest, place: TableSeat) -> bool:
    is_owner = place.user_id is not None and place.user_id == request.user.pk
    return is_owner or place.token in _remembered(request)


def holds_other_seat(request: HttpRequest, sitting: Sitting) -> bool:
    """Whether the visitor is known as this seat's partner."""
    return sitting.partner is not None and _is_theirs(request, sitting.partner)


def is_seated(request: HttpRequest, sitting: Sitting) -> bool:
    """Whether to show the seat's cards at once. A tap on the link sent to partner must not."""
    place = sitting.place
    if not place.is_taken:
        return False
    if _is_theirs(request, place):
        return True
    is_another_account = request.user.is_authenticated and place.user_id is not None
    return not is_another_account and not holds_other_seat(request, sitting)


def is_reserved(request: HttpRequest, place: TableSeat) -> bool:
    """Whether the seat still waits for a member who is not this visitor."""
    return not place.is_taken and place.user_id not in (None, request.user.pk)


def _account_for(request: HttpRequest, sitting: Sitting) -> User | None:
    """The visitor's account, if the seat has none and they are not its partner."""
    is_free = sitting.place.user_id is None and not holds_other_seat(request, sitting)
    return request.user if is_free and isinstance(request.user, User) else None


def guest_name(typed: str) -> str:
    return "".join(filter(str.isprintable, tidy_name(typed)))[:MAX_NAME]


@transaction.atomic
def take_seat(request: HttpRequest, sitting: Sitting, name: str = "") -> None:
    """Seats the visitor. A seat that has a name or an account keeps it."""
    own = TableSeat.objects.filter(pk=sitting.place.pk, token=sitting.place.token)
    sitting.table.touch()
    own.update(is_taken=True)
    own.filter(guest_name="").update(guest_name=name)
    own.filter(user=None).update(user=_account_for(request, sitting))
    remember(request, sitting.place)


def may_claim(request: HttpRequest, sitting: Sitting) -> bool:
    """Whether taking a guest's seat again would give it the visitor's account."""
    return _account_for(request, sitting) is not None


@transaction.atomic
def renew_partners_link(sitting: Sitting) -> None:
    """Ends a guest's link, and makes their seat wait for a new one. The calls stay."""
    sitting.table.touch()
    taken = sitting.table.seats.exclude(pk=sitting.place.pk).filter(user=None, is_taken=True)
    taken.update(token=new_token(), is_taken=False)


@transaction.atomic
def delete_table(sitting: Sitting) -> None:
    if sitting.table.touch():  # So that no comment slips in while its rows go.
        sitting.table.delete()
