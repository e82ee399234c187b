"""The page that starts a table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from conventions.errors import BridgeError
from explorer.location import Location
from explorer.models.tables import GUEST_TABLE_LIFE, MOST_BOARDS
from explorer.together import seating
from explorer.together.choices import THE_SYSTEM, TableForm
from explorer.together.limits import UNFINISHED_IN_A_BROWSER
from explorer.together.listing import tables_of
from explorer.together.opening import open_table
from explorer.views.common import system_page


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)  # But stored, so that Back keeps what was chosen.
@system_page
def start(request: HttpRequest, location: Location) -> HttpResponse:
    form = TableForm(request, location)
    if form.is_valid():
        try:
            place, remarks = open_table(request, form)
        except BridgeError as error:
            form.add_error(None, str(error))
        else:
            seating.remember(request, place)
            for remark in remarks:
                messages.warning(request, remark)
            if form.cleaned_data["partner"] == THE_SYSTEM:
                for caveat in place.table.caveats:  # The set's page, which has them, is skipped.
                    messages.warning(request, caveat)
                return redirect("board", location.notebook.slug, place.token, 1)
            return redirect(place)
    context = {
        "location": location,
        "form": form,
        "tables": tables_of(request, location.notebook),
        "most_boards": MOST_BOARDS,
        "most_unfinished": UNFINISHED_IN_A_BROWSER,
        "days": GUEST_TABLE_LIFE.days,
    }
    return render(request, "table/start.html", context, status=400 if form.is_bound else 200)
