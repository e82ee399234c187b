"""A visitor's tables, with whose turn it is at each."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest

from explorer import access
from explorer.models import Notebook, TableBoard, TableSeat
from explorer.together.seating import seats_of

MOST_LISTED = 200


class Listed(NamedTuple):
    url: str
    title: str
    system: str
    partner: str
    boards: int
    mine: int  # The boards at which it is the visitor's turn.
    finished: int

    @property
    def is_over(self) -> bool:
        return self.finished == self.boards


def tables_of(request: HttpRequest, notebook: Notebook | None = None) -> list[Listed]:
    """Those that wait for the visitor come first, then those that wait for partner."""
    seats = seats_of(request)
    if notebook:
        seats = seats.filter(table__notebook=notebook)
    else:
        seats = seats.filter(
            Q(table__notebook__in=access.readable(request.user))
            | Q(table__notebook__share_links__token__in=access.share_keys(request))
        )
    waiting = TableBoard.objects.filter(table=OuterRef("table"), to_call=OuterRef("direction"))
    unfinished = TableBoard.objects.filter(table=OuterRef("table"), to_call__isnull=False)
    in_order = Exists(waiting).desc(), Exists(unfinished).desc(), "-table__touched"
    # A second share link to one system would repeat a seat.
    places = list(dict.fromkeys(seats.order_by(*in_order)[:MOST_LISTED]))
    tables = [place.table_id for place in places]
    turns: dict[int, Counter[int | None]] = defaultdict(Counter)
    for table, to_call in TableBoard.objects.filter(table__in=tables).values_list(
        "table", "to_call"
    ):
        turns[table][to_call] += 1
    names = {
        (other.table_id, other.seat.partner): other.name or "partner"
        for other in TableSeat.objects.filter(table__in=tables).select_related("user")
    }
    return [
        Listed(
            place.get_absolute_url(),
            place.table.title,
            place.table.notebook.name,
            names.get((place.table_id, place.seat), "the system"),
            boards=turns[place.table_id].total(),
            mine=turns[place.table_id][place.direction],
            finished=turns[place.table_id][None],
        )
        for place in places
    ]
