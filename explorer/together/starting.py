"""Stores a new table."""

from collections.abc import Sequence

from django.db import transaction

from conventions.together.dealing import turned
from conventions.together.turns import Dealt, robots_call
from explorer.models import BiddingTable, TableBoard, TableSeat
from explorer.notebooks.compiled import compiled
from explorer.together.sitting import systems_at


def start_table(table: BiddingTable, places: Sequence[TableSeat], deals: Sequence[Dealt]) -> None:
    """Saves an unsaved table and its one or two seats, with each board at a person's turn."""
    theirs = compiled(table.opponents).system if table.opponents else None
    systems = systems_at(places[0].seat, compiled(table.notebook).system, theirs)
    people = {place.seat for place in places}
    boards = []
    for number, dealt in enumerate(deals, 1):
        bidding = robots_call(systems, dealt, dealt.start, people)
        if bidding.finished:  # The system's pass would end it, so the player takes that hand.
            dealt = turned(dealt, 2)
            bidding = robots_call(systems, dealt, dealt.start, people)
        boards.append(TableBoard.of(table, number, dealt, bidding))
    with transaction.atomic():
        table.save()
        for place in places:
            place.table = table
            place.save()
        TableBoard.objects.bulk_create(boards)
