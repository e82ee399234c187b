"""The page that starts a table."""

import numpy as np
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from conventions.auction import NORTH, SOUTH
from conventions.together import dealing
from explorer.location import Location
from explorer.models import BiddingTable, TableSeat
from explorer.together import seating
from explorer.together.choices import THE_SYSTEM, Source, TableForm
from explorer.together.listing import tables_of
from explorer.together.starting import start_table
from explorer.views.common import system_page


@require_http_methods(["GET", "HEAD", "POST"])
@system_page
def start(request: HttpRequest, location: Location) -> HttpResponse:
    form = TableForm(request, location)
    if form.is_valid():
        asked, rng = form.cleaned_data, np.random.default_rng()
        if asked["source"] == Source.SLAM:
            dealt = dealing.slam_boards(asked["count"], rng)
        elif asked["them"]:
            dealt = dealing.random_boards(asked["count"], rng)
        else:
            dealt = dealing.our_boards(location.system, asked["count"], rng)
        user = request.user if isinstance(request.user, User) else None
        places = [TableSeat(direction=SOUTH, user=user, guest_name=asked["name"], is_taken=True)]
        if asked["partner"] != THE_SYSTEM:
            places.append(TableSeat(direction=NORTH, user=form.members.get(asked["partner"])))
        table = BiddingTable(
            notebook=location.notebook,
            opponents=asked["them"],
            title=dealt.title,
            may_look=asked["may_look"],
        )
        start_table(table, places, dealt.boards)
        seating.remember(request, places[0])
        return redirect(places[0].get_absolute_url() + ("1/" if len(places) == 1 else ""))
    context = {"location": location, "form": form, "tables": tables_of(request, location.notebook)}
    return render(request, "table/start.html", context, status=400 if form.is_bound else 200)
