"""The whole system on one page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from explorer.location import Location
from explorer.notebooks.caches import per_revision
from explorer.pages.printing import whole_system
from explorer.views.common import system_page


def _everything(location: Location) -> str:
    return render_to_string("parts/whole_system.html", whole_system(location))


@require_safe
@system_page
def whole(request: HttpRequest, location: Location) -> HttpResponse:
    everything = per_revision(location.notebook, "print", lambda: _everything(location))
    return render(request, "print.html", {"location": location, "everything": everything})
